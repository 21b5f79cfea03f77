"""The parts that statements and declarations share."""

from __future__ import annotations

from typing import Literal

from racedsl.diagnostics.source import Span
from racedsl.syntax.tree.expressions import Expression, Name, Text
from racedsl.syntax.tree.node import Node


class ListType(Node):
    word: Literal["list", "zone"]
    item: Name


class Flavour(Node):
    text: Text


class Ruling(Node):
    text: Text


Notes = tuple[Flavour | Ruling, ...]


class Row(Node):
    """A table's line. Cells stay as text until the checker knows what each column holds."""

    cells: tuple[Span, ...]


class Guard(Node):
    word: Literal["if", "unless"]
    condition: Expression


class Key(Node):
    word: Literal["most", "least", "whose"]
    measure: Expression


class Argument(Node):
    preposition: str
    value: Expression


class Input(Node):
    name: Name
    type: Name | ListType | None


class Parameter(Node):
    preposition: str
    input: Input


class Heading(Node):
    name: Name
    subject: Name | None
    parameters: tuple[Parameter, ...]


class Bonus(Node):
    amount: Expression
    part: Literal["roll", "target"]


class Automatic(Node):
    result: Literal["success", "failure"]


class Advantage(Node):
    word: Literal["advantage", "disadvantage"]


class Once(Node):
    period: Literal["game", "round"]


class Beside(Node):
    action: Name


class Unit(Node):
    name: Name | Text
