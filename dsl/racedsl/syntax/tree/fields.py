"""Fields, and the sheets that give their values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from racedsl.syntax.tree.expressions import Expression, Name, Number, Text
from racedsl.syntax.tree.node import Node
from racedsl.syntax.tree.parts import ListType, Notes, Row, Unit


@dataclass(frozen=True, eq=False)
class Pick(Node):
    count: Number
    item: Name


@dataclass(frozen=True, eq=False)
class StartWith(Node):
    deck: Name


@dataclass(frozen=True, eq=False)
class StartEmpty(Node):
    pass


@dataclass(frozen=True, eq=False)
class Refill(Node):
    zone: Name


@dataclass(frozen=True, eq=False)
class Track(Node):
    start: Expression | None
    direction: Literal["up", "down"]
    end: Expression | None


@dataclass(frozen=True, eq=False)
class Start(Node):
    word: Literal["starting at", "usually"]
    value: Expression


@dataclass(frozen=True, eq=False)
class Secrecy(Node):
    word: Literal["secret", "hidden", "quiet"]


FieldOptions = tuple[Start | StartWith | StartEmpty | Refill | Secrecy | Unit, ...]


@dataclass(frozen=True, eq=False)
class StoredField(Node):
    name: Name
    type: Name | ListType | Pick | Track
    options: FieldOptions
    notes: Notes
    rows: tuple[Row, ...] | None


@dataclass(frozen=True, eq=False)
class DerivedField(Node):
    name: Name
    value: Expression
    options: FieldOptions
    notes: Notes


@dataclass(frozen=True, eq=False)
class FieldReplacement(Node):
    field: StoredField | DerivedField


@dataclass(frozen=True, eq=False)
class Parent(Node):
    name: Name


@dataclass(frozen=True, eq=False)
class Requirement(Node):
    condition: Expression
    reason: Text


KindLine = StoredField | DerivedField | FieldReplacement | Parent | Requirement


@dataclass(frozen=True, eq=False)
class SheetValue(Node):
    name: Name
    value: Expression


@dataclass(frozen=True, eq=False)
class SheetNames(Node):
    name: Name
    names: tuple[Name, ...]


@dataclass(frozen=True, eq=False)
class SheetRows(Node):
    name: Name
    rows: tuple[Row, ...]


SheetEntries = tuple[SheetValue | SheetNames | SheetRows, ...]
