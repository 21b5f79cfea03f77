"""Expressions."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from racedsl.model.operators import Op
from racedsl.syntax.tree.node import Node


class Name(Node):
    """An author's name, or in lower case one of the language's own, such as "distance left"."""

    text: str


class Number(Node):
    value: int | Fraction


class Percent(Node):
    value: int | Fraction


class Dice(Node):
    notation: str


class Text(Node):
    parts: tuple[str | Expression, ...]


class Operation(Node):
    op: Op
    operands: tuple[Expression, ...]


class FieldOf(Node):
    field: Name
    owner: Expression


class FormulaUse(Node):
    name: Name
    arguments: tuple[Expression, ...]


class WhoseFilter(Node):
    source: Expression
    condition: Expression


class ExtremeFilter(Node):
    source: Expression
    extreme: Literal["most", "least"]
    measure: Expression


class WithinFilter(Node):
    source: Expression
    distance: Expression


class DistanceTo(Node):
    other: Expression


class ActionChance(Node):
    action: Name


class TableChances(Node):
    table: Name


class This(Node):
    kind: Name


class Rating(Node):
    owner: Expression | None
    choice: Expression


class PositionIn(Node):
    source: Expression


class NextIn(Node):
    source: Expression


class SpaceNumbered(Node):
    number: Expression


class Faces(Node):
    roll: Name | None


class Matching(Node):
    source: Expression
    test: str
    value: Expression


class Holds(Node):
    cards: Expression
    pattern: Name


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
