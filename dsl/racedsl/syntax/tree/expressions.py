"""Expressions."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from racedsl.model.operators import Op
from racedsl.syntax.tree.node import Node


@dataclass(frozen=True, eq=False)
class Name(Node):
    """An author's name, or in lower case one of the language's own, such as "distance left"."""

    text: str


@dataclass(frozen=True, eq=False)
class Number(Node):
    value: int | Fraction


@dataclass(frozen=True, eq=False)
class Percent(Node):
    value: int | Fraction


@dataclass(frozen=True, eq=False)
class Dice(Node):
    notation: str


@dataclass(frozen=True, eq=False)
class Text(Node):
    parts: tuple[str | Expression, ...]


@dataclass(frozen=True, eq=False)
class Operation(Node):
    op: Op
    operands: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class FieldOf(Node):
    field: Name
    owner: Expression


@dataclass(frozen=True, eq=False)
class FormulaUse(Node):
    name: Name
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class WhoseFilter(Node):
    source: Expression
    condition: Expression


@dataclass(frozen=True, eq=False)
class ExtremeFilter(Node):
    source: Expression
    extreme: Literal["most", "least"]
    measure: Expression


@dataclass(frozen=True, eq=False)
class WithinFilter(Node):
    source: Expression
    distance: Expression


@dataclass(frozen=True, eq=False)
class DistanceTo(Node):
    other: Expression


@dataclass(frozen=True, eq=False)
class ActionChance(Node):
    action: Name


@dataclass(frozen=True, eq=False)
class TableChances(Node):
    table: Name


@dataclass(frozen=True, eq=False)
class This(Node):
    kind: Name


@dataclass(frozen=True, eq=False)
class Rating(Node):
    owner: Expression | None
    choice: Expression


@dataclass(frozen=True, eq=False)
class PositionIn(Node):
    source: Expression


@dataclass(frozen=True, eq=False)
class NextIn(Node):
    source: Expression


@dataclass(frozen=True, eq=False)
class SpaceNumbered(Node):
    number: Expression


@dataclass(frozen=True, eq=False)
class Faces(Node):
    roll: Name | None


@dataclass(frozen=True, eq=False)
class Matching(Node):
    source: Expression
    test: str
    value: Expression


@dataclass(frozen=True, eq=False)
class Holds(Node):
    cards: Expression
    pattern: Name


@dataclass(frozen=True, eq=False)
class BestHand(Node):
    hands: Name
    cards: Expression


Filter = WhoseFilter | ExtremeFilter | WithinFilter
Expression = (
    Name | Number | Percent | Dice | Text | Operation | FieldOf | FormulaUse | Filter | DistanceTo
) | (
    ActionChance
    | TableChances
    | This
    | Rating
    | PositionIn
    | NextIn
    | SpaceNumbered
    | Faces
    | Matching
    | Holds
    | BestHand
)
