"""Checked expressions. An expression never asks or changes anything, and only a step's amount is rolled."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Literal

from racedsl.diagnostics.source import Span
from racedsl.model.kinds import Audience, Column, Field, Kind, Type, Value
from racedsl.model.operators import Op

if TYPE_CHECKING:
    from racedsl.model.cards import Hands
    from racedsl.model.ruleset import Chart, Formula, Procedure, Setting


@dataclass(eq=False)
class Typed:
    type: Type


@dataclass(eq=False)
class Constant(Typed):
    value: Value | tuple[Value, ...]


@dataclass(eq=False)
class CardName(Constant):
    """A card's name, written without quotes. It is text, and is compared with the names of cards."""


@dataclass(eq=False)
class CardsCalled(Typed):
    """In a strategy: every card of this name, wherever it lies."""

    name: str


@dataclass(eq=False)
class SettingValue(Typed):
    setting: Setting


@dataclass(eq=False)
class Variable(Typed):
    """A parameter, an answer, a `let`, or the margin. Every use is the very object that was declared."""

    name: str
    audience: Audience = Audience.EVERYONE
    """At its most secret, for the team in view where it is declared."""
    faces: Variable | None = None
    """For a total whose single dice some rule reads: the kept dice, highest first."""


@dataclass(eq=False)
class Subject(Typed):
    """The innermost thing of this kind that the rule is about: "this team", or a member."""

    type: Kind


@dataclass(eq=False)
class Item(Typed):
    """The item that the innermost selection, projection or sort over this kind is looking at."""

    type: Kind


@dataclass(eq=False)
class OwnerOf(Typed):
    """A member's team."""

    member: Expression


@dataclass(eq=False)
class FieldRead(Typed):
    owner: Expression
    field: Field


@dataclass(eq=False)
class ColumnRead(Typed):
    rung: Expression
    """Or a list of them."""
    column: Column


class Fact(Enum):
    """What the language knows about a game."""

    SHARED = "shared"
    """The one thing that holds the stats that belong to no team."""
    ROUND = "round"
    TEAMS = "teams"
    ACTIVE_TEAMS = "active teams"
    FINISHERS = "finishers"
    DROPOUTS = "dropouts"
    PLACES = "places"
    STRETCHES = "stretches"
    FINISH_LINE = "finish line"
    """The finish, once nothing else is left to visit; else none. Needs a team."""
    RIVALS = "rivals"
    """Needs a team."""
    CHANCE = "chance"
    """In a strategy: the chance of the roll that is about to be made."""
    LAST_TARGET = "target"
    """In an example: the target of the latest check."""
    LAST_DICE = "dice"


@dataclass(eq=False)
class FactRead(Typed):
    fact: Fact
    team: Expression | None = None


@dataclass(eq=False)
class Operation(Typed):
    op: Op
    operands: tuple[Expression, ...]


@dataclass(eq=False)
class Text(Typed):
    parts: tuple[str | Expression, ...]
    spans: tuple[Span, ...] = ()
    """Where each insert is written."""


@dataclass(eq=False)
class FormulaUse(Typed):
    formula: Formula
    arguments: tuple[Expression, ...]


@dataclass(eq=False)
class Projection(Typed):
    """One value from each Item: "Strength of Members". Lists are run together."""

    source: Expression
    value: Expression


@dataclass(eq=False)
class Key:
    """One step of a sort order, best first, measured on each Item."""

    word: Literal["most", "least", "whose"]
    measure: Expression


@dataclass(eq=False)
class Selection(Typed):
    """The items for which a "whose" key holds, or which tie for the most or least."""

    source: Expression
    key: Key


@dataclass(eq=False)
class Matching(Typed):
    """The plain values of a list that pass a comparison."""

    source: Expression
    op: Op
    value: Expression


@dataclass(eq=False)
class Rolled(Typed):
    """Dice that stand as the whole amount of a step, which rolls them: "move 2d6"."""

    dice: Expression


@dataclass(eq=False)
class Within(Typed):
    source: Expression
    team: Expression
    distance: Expression


@dataclass(eq=False)
class Distance(Typed):
    team: Expression
    other: Expression


@dataclass(eq=False)
class ActionChance(Typed):
    """The chance of an action's check; the best one, where the action starts with a choice."""

    team: Expression
    action: Procedure


@dataclass(eq=False)
class Rating(Typed):
    """The stat that has the name of a rung: "the rating in Ring Used of Order"."""

    choice: Expression
    stats: tuple[FieldRead, ...]
    """One for each rung of the choice's ladder."""


@dataclass(eq=False)
class ChartRead(Typed):
    chart: Chart
    row: Expression
    column: Expression


@dataclass(eq=False)
class Holds(Typed):
    cards: Expression
    hands: Hands
    pattern: int


@dataclass(eq=False)
class BestHand(Typed):
    cards: Expression
    hands: Hands


@dataclass(eq=False)
class TeamNamed(Typed):
    """In an example: one of the given teams."""

    name: str


Expression = (
    (Constant | SettingValue | Variable | Subject | Item | OwnerOf | FieldRead | ColumnRead | FactRead)
    | (Operation | Text | FormulaUse | Projection | Selection | Within | Distance | ActionChance | TeamNamed)
    | (Rating | ChartRead | Holds | BestHand | Matching | Rolled | CardsCalled)
)
