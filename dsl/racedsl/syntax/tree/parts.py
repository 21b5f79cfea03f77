"""The parts that statements and declarations share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from racedsl.diagnostics.source import Span
from racedsl.syntax.tree.expressions import Expression, Name, Text
from racedsl.syntax.tree.node import Node


@dataclass(frozen=True, eq=False)
class ListType(Node):
    word: Literal["list", "zone"]
    item: Name


@dataclass(frozen=True, eq=False)
class Flavour(Node):
    text: Text


@dataclass(frozen=True, eq=False)
class Ruling(Node):
    text: Text


Notes = tuple[Flavour | Ruling, ...]


@dataclass(frozen=True, eq=False)
class Row(Node):
    """A table's line. Cells stay as text until the checker knows what each column holds."""

    cells: tuple[Span, ...]


@dataclass(frozen=True, eq=False)
class Guard(Node):
    word: Literal["if", "unless"]
    condition: Expression


@dataclass(frozen=True, eq=False)
class Key(Node):
    word: Literal["most", "least", "whose"]
    measure: Expression


@dataclass(frozen=True, eq=False)
class Argument(Node):
    preposition: str
    value: Expression


@dataclass(frozen=True, eq=False)
class Input(Node):
    name: Name
    type: Name | ListType | None


@dataclass(frozen=True, eq=False)
class Parameter(Node):
    preposition: str
    input: Input


@dataclass(frozen=True, eq=False)
class Heading(Node):
    name: Name
    subject: Name | None
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True, eq=False)
class Bonus(Node):
    amount: Expression
    part: Literal["roll", "target"]


@dataclass(frozen=True, eq=False)
class Automatic(Node):
    result: Literal["success", "failure"]


@dataclass(frozen=True, eq=False)
class Advantage(Node):
    word: Literal["advantage", "disadvantage"]


@dataclass(frozen=True, eq=False)
class Once(Node):
    period: Literal["game", "round"]


@dataclass(frozen=True, eq=False)
class Beside(Node):
    action: Name


@dataclass(frozen=True, eq=False)
class Unit(Node):
    name: Name | Text
