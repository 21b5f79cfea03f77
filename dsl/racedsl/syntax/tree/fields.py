"""Fields, and the sheets that give their values."""

from __future__ import annotations

from typing import Literal

from racedsl.syntax.tree.expressions import Expression, Name, Number, Text
from racedsl.syntax.tree.node import Node
from racedsl.syntax.tree.parts import ListType, Notes, Row, Unit


class Pick(Node):
    count: Number
    item: Name


class StartWith(Node):
    deck: Name


class StartEmpty(Node):
    pass


class Refill(Node):
    zone: Name


class Track(Node):
    start: Expression | None
    direction: Literal["up", "down"]
    end: Expression | None


class Start(Node):
    word: Literal["starting at", "usually"]
    value: Expression


class Secrecy(Node):
    word: Literal["secret", "hidden", "quiet"]


FieldOptions = tuple[Start | StartWith | StartEmpty | Refill | Secrecy | Unit, ...]


class StoredField(Node):
    name: Name
    type: Name | ListType | Pick | Track
    options: FieldOptions
    notes: Notes
    rows: tuple[Row, ...] | None


class DerivedField(Node):
    name: Name
    value: Expression
    options: FieldOptions
    notes: Notes


class FieldReplacement(Node):
    field: StoredField | DerivedField


class Parent(Node):
    name: Name


class Requirement(Node):
    condition: Expression
    reason: Text


KindLine = StoredField | DerivedField | FieldReplacement | Parent | Requirement


class SheetValue(Node):
    name: Name
    value: Expression


class SheetNames(Node):
    name: Name
    names: tuple[Name, ...]


class SheetRows(Node):
    name: Name
    rows: tuple[Row, ...]


SheetEntries = tuple[SheetValue | SheetNames | SheetRows, ...]
