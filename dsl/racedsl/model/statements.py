"""Checked statements."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeGuard

from racedsl.diagnostics.source import Span
from racedsl.model.expressions import Expression, FieldRead, Key, Rating, Text, Variable
from racedsl.model.kinds import Audience, Field, SymbolDie

if TYPE_CHECKING:
    from racedsl.model.cards import Hands
    from racedsl.model.ruleset import Check, Feature, Procedure, Table


@dataclass(eq=False)
class Step:
    span: Span


@dataclass(eq=False)
class Assign(Step):
    target: FieldRead | Rating
    value: Expression
    rounds: Expression | None = None
    """How long it lasts, if not for good."""


@dataclass(eq=False)
class Shift(Step):
    """Add to or subtract from a number; raise or lower a ladder. Tracks and ladders stop at their ends."""

    target: FieldRead | Rating
    sign: Literal[1, -1]
    amount: Expression
    rounds: Expression | None = None


@dataclass(eq=False)
class Let(Step):
    variable: Variable
    value: Expression


@dataclass(eq=False)
class Roll(Step):
    variable: Variable
    dice: Expression


@dataclass(eq=False)
class RollSymbols(Step):
    variable: Variable
    die: SymbolDie
    count: Expression | None
    """With a count, the answer is a list."""


@dataclass(eq=False)
class Reroll(Step):
    """Make a roll again, with the dice that it had. Its name then stands for the new result."""

    roll: Roll | RollSymbols


@dataclass(eq=False)
class PickAtRandom(Step):
    """With nothing to pick from, the rule ends there."""

    variable: Variable
    options: Expression


@dataclass(eq=False)
class Call(Step):
    procedure: Procedure
    subject: Expression | None
    arguments: tuple[Expression, ...]


@dataclass(eq=False)
class RollOn(Step):
    table: Table
    subject: Expression
    arguments: tuple[Expression, ...]


@dataclass(eq=False)
class Guard:
    condition: Expression
    unless: bool


@dataclass(eq=False)
class Outcome:
    result: Literal["success", "failure", "a tie"]
    guard: Guard | None
    block: Block
    feature: Feature | None = None
    grades: tuple[str, ...] = ()
    """Only for these grades of the result. The empty name is that of a result with no grade."""


@dataclass(eq=False)
class Make(Step):
    """Make a check, or hold a contest against `opponent`. The check's own outcomes come before these."""

    check: Check
    subject: Expression
    arguments: tuple[Expression, ...]
    opponent: Expression | None
    within: Procedure | None
    """The procedure that makes it, whose own modifiers and offers apply too."""
    outcomes: list[Outcome] = field(default_factory=list)


@dataclass(eq=False)
class Hold(Step):
    """A contest among many, whose answer is the entrants, best first. Those who tie roll again."""

    variable: Variable
    check: Check
    entrants: Expression


@dataclass(eq=False)
class Say(Step):
    text: Text
    audience: Audience
    team: Expression | None
    reveals: bool = False
    """Its audience hears it, whatever secrets it inserts."""


@dataclass(eq=False)
class Prose(Step):
    """A rule in the author's own words, which is left to the GM."""

    text: Text
    team: Expression | None


@dataclass(eq=False)
class RevealFeature(Step):
    team: Expression
    feature: Feature


@dataclass(eq=False)
class Deal(Step):
    """Cards are taken at random: a zone has no order to peek at."""

    count: Expression
    source: FieldRead
    target: FieldRead
    variable: Variable | None = None
    """The card dealt, or a list of them."""
    up_to: bool = False


@dataclass(eq=False)
class Put(Step):
    """Move things to a zone, or to a place in a list: after one of its items, or else at its end."""

    things: Expression
    after: Expression | None
    target: FieldRead
    rounds: Expression | None = None


@dataclass(eq=False)
class Take(Step):
    things: Expression
    target: FieldRead


@dataclass(eq=False)
class Gather(Step):
    """Bring back every card that the zone started with, as it was then."""

    zone: FieldRead


@dataclass(eq=False)
class Play(Step):
    team: Expression
    card: Expression


@dataclass(eq=False)
class Skip(Step):
    """Ends the rule, or the pass through an "each" or "for" block."""


@dataclass(eq=False)
class EndTurn(Step):
    """Outside a turn, it ends only its own rule."""


@dataclass(eq=False)
class LoseTurns(Step):
    team: Expression
    count: Expression


@dataclass(eq=False)
class GoTo(Step):
    """Straight to a space of the board, with no landing or passing."""

    team: Expression
    space: Expression


@dataclass(eq=False)
class Move(Step):
    team: Expression
    distance: Expression
    backward: bool = False
    stops: bool = False
    stops_where: Expression | None = None
    """Which places stop the move, asked of each as an Item. None is all of them."""
    toward: Expression | None = None
    """Forward or back, and no farther than this team."""


@dataclass(eq=False)
class Halt(Step):
    """Ends the move that is passing a space."""

    team: Expression


@dataclass(eq=False)
class Clear(Step):
    team: Expression


@dataclass(eq=False)
class Leave(Step):
    """Finish, or with a reason drop out."""

    team: Expression
    reason: Text | None


@dataclass(eq=False)
class EndGame(Step):
    ending: Text | None
    winners: Expression | None = None
    """A team or a list of them, who are placed above all the others."""


@dataclass(eq=False)
class Menu(Step):
    team: Expression
    subject: Expression
    """Who acts: the team, or one of its members."""
    actions: tuple[Procedure, ...]
    secret: bool
    prompt: Text | None = None
    optional: bool = False
    """The team may do nothing instead."""


@dataclass(eq=False)
class OneOf:
    options: Expression


@dataclass(eq=False)
class SomeOf:
    options: Expression
    count: Expression
    exactly: bool


@dataclass(eq=False)
class Forming:
    """Exactly the cards of one of these patterns."""

    options: Expression
    hands: Hands
    patterns: tuple[int, ...]


@dataclass(eq=False)
class NumberFrom:
    low: Expression
    high: Expression


@dataclass(eq=False)
class YesOrNo:
    pass


@dataclass(eq=False)
class FreeText:
    pass


@dataclass(eq=False)
class Ask(Step):
    """A question. With nothing to choose from, the rule that asks it ends there."""

    variable: Variable
    form: OneOf | SomeOf | Forming | NumberFrom | YesOrNo | FreeText
    team: Expression | None
    """The team that it is about, whose player answers unless the GM does."""
    gm_answers: bool
    prompt: Text | None
    usually: Expression | None
    about: Expression | None = None
    """The member or thing in view, which a strategy may look at."""
    secret: bool = False


@dataclass(eq=False)
class AskEach(Step):
    """Choose a rung for one stat of each thing. All are set, and told, after the last is chosen."""

    team: Expression
    field: Field
    things: Expression
    different: bool
    secret: bool


@dataclass(eq=False)
class Vote(Step):
    """Teams vote at once. With no voter or no candidate, the rule ends there."""

    variable: Variable
    voters: Expression
    candidates: Expression
    tie_break: Key
    prompt: Text | None


@dataclass(eq=False)
class Split:
    """A ready way to share: each point in turn goes to the holder that the keys put first."""

    name: str
    keys: tuple[Key, ...]


@dataclass(eq=False)
class Share(Step):
    team: Expression
    amount: Expression
    holders: Expression
    field: Field
    splits: tuple[Split, ...]


@dataclass(eq=False)
class Branch(Step):
    guard: Guard
    block: Block
    otherwise: Block


@dataclass(eq=False)
class EachTeam(Step):
    """Every team still playing, as the subject; once the game is over, every team."""

    order: Literal["in turn", "in any order", "at once"] | None
    """With an order, the block is a turn. At once, all answer its opening questions first."""
    block: Block
    teams: Expression | None
    keys: tuple[Key, ...]


@dataclass(eq=False)
class Each(Step):
    variable: Variable | None
    """None when each item is the block's subject."""
    source: Expression
    block: Block
    keys: tuple[Key, ...]


@dataclass(eq=False)
class Focus(Step):
    subject: Expression
    block: Block


@dataclass(eq=False)
class Repeat(Step):
    times: Expression
    block: Block


@dataclass(eq=False)
class RepeatUntil(Step):
    condition: Expression | None
    """None for "until the turn ends"."""
    block: Block


@dataclass(eq=False)
class Every(Step):
    rounds: Expression
    block: Block


Statement = (
    (Assign | Shift | Let | Call | Say | Prose)
    | (Roll | RollSymbols | Reroll | PickAtRandom | RollOn | Make)
    | (Move | Halt | GoTo | Clear | EndTurn | LoseTurns | Leave | EndGame)
    | (Hold | RevealFeature | Deal | Put | Take | Gather | Play | Skip)
    | (Menu | Ask | AskEach | Vote | Share)
    | (Branch | EachTeam | Each | Focus | Repeat | RepeatUntil | Every)
)
Block = tuple[Statement, ...]


def is_step(part: object) -> TypeGuard[Statement]:
    """Far quicker than testing against each sort of statement."""
    return isinstance(part, Step)
