"""Statements."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from racedsl.syntax.tree.expressions import Expression, Name, Text
from racedsl.syntax.tree.node import Node
from racedsl.syntax.tree.parts import Argument, Beside, Guard, Key, Notes, Once


@dataclass(frozen=True, eq=False)
class Call(Node):
    name: Name
    arguments: tuple[Argument, ...]


@dataclass(frozen=True, eq=False)
class Make(Node):
    call: Call
    roller: Expression | None


@dataclass(frozen=True, eq=False)
class Outcome(Node):
    result: str | tuple[Name, ...]
    """Words such as "a tie" or "any other success", or the names of grades."""
    rolls: tuple[Name, ...] | None
    guard: Guard | None
    block: Block


@dataclass(frozen=True, eq=False)
class Lasting(Node):
    rounds: Expression


@dataclass(frozen=True, eq=False)
class Assign(Node):
    target: Expression
    value: Expression
    lasting: Lasting | None


@dataclass(frozen=True, eq=False)
class Add(Node):
    amount: Expression
    target: Expression
    lasting: Lasting | None


@dataclass(frozen=True, eq=False)
class Subtract(Node):
    amount: Expression
    target: Expression
    lasting: Lasting | None


@dataclass(frozen=True, eq=False)
class Climb(Node):
    word: Literal["raise", "lower"]
    target: Expression
    amount: Expression
    lasting: Lasting | None


@dataclass(frozen=True, eq=False)
class Let(Node):
    name: Name
    value: Expression


@dataclass(frozen=True, eq=False)
class Roll(Node):
    dice: Expression
    name: Name


@dataclass(frozen=True, eq=False)
class RollSeveral(Node):
    count: Expression
    die: Name
    name: Name


@dataclass(frozen=True, eq=False)
class Reroll(Node):
    name: Name


@dataclass(frozen=True, eq=False)
class PickAtRandom(Node):
    name: Name
    options: Expression


@dataclass(frozen=True, eq=False)
class RollOn(Node):
    call: Call


@dataclass(frozen=True, eq=False)
class Move(Node):
    back: str | None
    distance: Expression


@dataclass(frozen=True, eq=False)
class MoveToward(Node):
    distance: Expression
    other: Expression


@dataclass(frozen=True, eq=False)
class Halt(Node):
    pass


@dataclass(frozen=True, eq=False)
class Stops(Node):
    condition: Expression | None


@dataclass(frozen=True, eq=False)
class MoveToStop(Node):
    back: str | None
    distance: Expression
    stops: Stops


@dataclass(frozen=True, eq=False)
class GoTo(Node):
    space: Expression


@dataclass(frozen=True, eq=False)
class Clear(Node):
    pass


@dataclass(frozen=True, eq=False)
class Say(Node):
    word: Literal["say", "reveal"]
    text: Text
    audience: Literal["privately", "to GM"] | None


@dataclass(frozen=True, eq=False)
class Prose(Node):
    text: Text


@dataclass(frozen=True, eq=False)
class Reveal(Node):
    secret: Name


@dataclass(frozen=True, eq=False)
class Hold(Node):
    contest: Name
    entrants: Expression
    name: Name


@dataclass(frozen=True, eq=False)
class Deal(Node):
    up_to: str | None
    count: Expression
    source: Expression
    target: Expression
    name: Name | None


@dataclass(frozen=True, eq=False)
class Put(Node):
    things: Expression
    source: Expression | None
    after: Expression | None
    target: Expression
    lasting: Lasting | None


@dataclass(frozen=True, eq=False)
class Take(Node):
    things: Expression
    target: Expression


@dataclass(frozen=True, eq=False)
class Gather(Node):
    zone: Expression


@dataclass(frozen=True, eq=False)
class Play(Node):
    card: Expression


@dataclass(frozen=True, eq=False)
class Skip(Node):
    pass


@dataclass(frozen=True, eq=False)
class EndTurn(Node):
    pass


@dataclass(frozen=True, eq=False)
class LoseTurns(Node):
    count: Expression | None


@dataclass(frozen=True, eq=False)
class Finish(Node):
    pass


@dataclass(frozen=True, eq=False)
class DropOut(Node):
    reason: Text


@dataclass(frozen=True, eq=False)
class EndGame(Node):
    ending: Text | None
    winners: Expression | None


@dataclass(frozen=True, eq=False)
class Menu(Node):
    chooser: str
    actions: tuple[Name, ...]
    asking: Asking | None


@dataclass(frozen=True, eq=False)
class OneOf(Node):
    name: Name
    options: Expression


@dataclass(frozen=True, eq=False)
class SomeOf(Node):
    up_to: str | None
    count: Expression
    name: Name
    options: Expression


@dataclass(frozen=True, eq=False)
class NumberFrom(Node):
    name: Name
    low: Expression
    high: Expression


@dataclass(frozen=True, eq=False)
class AnswerAs(Node):
    name: Name
    type: Name


@dataclass(frozen=True, eq=False)
class AnswerAmong(Node):
    name: Name
    answers: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Forming(Node):
    name: Name
    cards: Expression
    patterns: tuple[Name, ...]


@dataclass(frozen=True, eq=False)
class ForEach(Node):
    different: str | None
    name: Name
    things: Expression


@dataclass(frozen=True, eq=False)
class Asking(Node):
    prompt: Text


@dataclass(frozen=True, eq=False)
class Usually(Node):
    answer: Expression


@dataclass(frozen=True, eq=False)
class Question(Node):
    chooser: str
    form: OneOf | SomeOf | Forming | NumberFrom | AnswerAs | AnswerAmong | ForEach
    options: tuple[Asking | Usually, ...]


@dataclass(frozen=True, eq=False)
class Vote(Node):
    voters: Expression
    name: Name
    candidates: Expression
    tie_break: Key
    options: tuple[Asking | Usually, ...]


@dataclass(frozen=True, eq=False)
class Split(Node):
    name: Name
    keys: tuple[Key, ...]


@dataclass(frozen=True, eq=False)
class Share(Node):
    amount: Expression
    holders: Expression
    field: Name
    splits: tuple[Split, ...]


@dataclass(frozen=True, eq=False)
class Branch(Node):
    guard: Guard
    block: Block
    otherwise: Block | Branch | None


@dataclass(frozen=True, eq=False)
class EachTeam(Node):
    teams: Expression | None
    order: Literal["in turn", "in any order", "at once"] | None
    keys: tuple[Key, ...] | None
    block: Block


@dataclass(frozen=True, eq=False)
class Each(Node):
    name: Name
    source: Expression
    keys: tuple[Key, ...] | None
    block: Block


@dataclass(frozen=True, eq=False)
class Focus(Node):
    subject: Expression
    block: Block


@dataclass(frozen=True, eq=False)
class Repeat(Node):
    times: Expression
    block: Block


@dataclass(frozen=True, eq=False)
class RepeatUntil(Node):
    condition: Expression | Literal["turn ends"]
    block: Block


@dataclass(frozen=True, eq=False)
class Every(Node):
    rounds: Expression
    block: Block


Statement = (
    (Call | Make | Outcome | Assign | Add | Subtract | Climb | Let | Say | Prose)
    | (Roll | RollSeveral | Reroll | PickAtRandom | RollOn)
    | (
        Move
        | MoveToStop
        | MoveToward
        | Halt
        | GoTo
        | Clear
        | EndTurn
        | LoseTurns
        | Finish
        | DropOut
        | EndGame
    )
    | (Reveal | Hold | Deal | Put | Take | Gather | Play | Skip)
    | (Menu | Question | Vote | Share)
    | (Branch | EachTeam | Each | Focus | Repeat | RepeatUntil | Every)
)
Block = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Body(Node):
    notes: Notes
    requirements: tuple[Expression | Once | Beside, ...]
    steps: Block
