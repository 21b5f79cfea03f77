"""Types, and the things in a game that have fields."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, IntEnum
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from racedsl.diagnostics.problems import article, plural
from racedsl.diagnostics.source import Span
from racedsl.dice import Dice
from racedsl.model.built_ins import BuiltInField, BuiltInKind

if TYPE_CHECKING:
    from racedsl.model.cards import Deck
    from racedsl.model.expressions import Expression, Text


class Basic(Enum):
    NUMBER = "a whole number"
    FRACTION = "a number"
    CHANCE = "a chance"
    YES_NO = "yes or no"
    TEXT = "text"
    DICE = "dice"
    HAND = "a hand of cards"
    NONE = "none"


class Audience(IntEnum):
    """Who may see a value. Later members are narrower."""

    EVERYONE = 0
    TEAM = 1
    """The team that it belongs to, and the GM."""
    GM = 2


# A rung of a ladder is held as its position, counted from 0.
Value = int | Fraction | float | bool | str | Dice | tuple[int, ...] | None


@dataclass(eq=False)
class Notes:
    """What the author wrote beside a rule."""

    flavour: list[Text] = field(default_factory=list)
    rulings: list[Text] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Declared:
    name: str
    span: Span | None = None
    """None for what the language itself provides; those have lower-case names."""
    notes: Notes = field(default_factory=Notes)
    origin: str | None = None
    """The optional rule, course or library that brought this in."""

    def __init_subclass__(cls) -> None:
        # Rules name each other, so a dataclass's own repr would go on until the memory is full.
        cls.__repr__ = Declared.brief  # type: ignore[method-assign,assignment]

    def brief(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


@dataclass(eq=False)
class Column:
    name: str
    type: Type
    values: tuple[Value, ...]
    signed: bool
    """The author wrote the numbers as bonuses: +5."""


@dataclass(eq=False, kw_only=True)
class Ladder(Declared):
    rungs: tuple[str, ...] = ()
    columns: dict[str, Column] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class SymbolDie(Ladder):
    """A ladder whose rungs are the symbols on a die."""

    faces: tuple[int, ...] = ()
    """The rung on each face. They are numbered in this order, so that a common die can stand in."""


@dataclass(eq=False, kw_only=True)
class Kind(Declared):
    fields: dict[str, Field] = field(default_factory=dict)
    """In the order declared, those of its parents included."""
    parents: list[Kind] = field(default_factory=list)
    owner: Kind | None = None
    """The team, for a kind that teams have a list or a zone of."""
    member: bool = False
    """Each belongs to one team for the whole game."""
    requirements: list[tuple[Expression, Text]] = field(default_factory=list)
    """What must hold of each as its sheet gives it, and why."""
    built_in: BuiltInKind | None = None

    @property
    def is_team(self) -> bool:
        return self.built_in is BuiltInKind.TEAM

    def is_a(self, other: Kind) -> bool:
        return self is other or any(parent.is_a(other) for parent in self.parents)


@dataclass(frozen=True)
class ListOf:
    item: Type


Type = Basic | Ladder | Kind | ListOf


def kind_of(type_: Type) -> Kind | None:
    """That of a thing, or of the things in a list."""
    item = type_.item if isinstance(type_, ListOf) else type_
    return item if isinstance(item, Kind) else None


@dataclass(eq=False)
class Track:
    """A number held between where it starts and its end."""

    direction: Literal["up", "down"]
    end: Expression | None


class Side(NamedTuple):
    """The teams that have this rung for this stat."""

    stat: Field
    rung: int
    usual: bool
    """A sheet that does not say is on this side too."""


@dataclass(eq=False, kw_only=True)
class Field(Declared):
    kind: Kind
    type: Type
    formula: Expression | None = None
    """Set for a derived field, which is read-only."""
    start: Expression | None = None
    given: bool = False
    """A team's sheet or roster gives the value; `start` is then the usual one, if there is one."""
    track: Track | None = None
    tally: bool = False
    """A count from 0, which is quiet."""
    quiet: bool = False
    """The log and the terminal's sheets leave it out."""
    zone: bool = False
    """A list of cards. A card lies in one zone at a time."""
    contents: Deck | None = None
    """What a zone or a shared list starts with."""
    refill: Field | None = None
    """The zone whose cards come into this one when a deal needs more."""
    side: Side | None = None
    """Only these teams show it and need give it."""
    pick: int | None = None
    """For a loadout, how many rungs of a ladder are picked."""
    audience: Audience = Audience.EVERYONE
    unit: str = ""
    built_in: BuiltInField | None = None

    @property
    def members(self) -> Kind | None:
        """The kind of a team's members, if this is the list that its sheet gives."""
        item = self.type.item if isinstance(self.type, ListOf) else None
        return item if self.given and self.kind.is_team and isinstance(item, Kind) else None

    @property
    def is_name(self) -> bool:
        """An author may declare the stat "Name" to stand for the built-in one."""
        return self.built_in is BuiltInField.NAME or self.name == "Name"

    @property
    def stored(self) -> bool:
        return self.formula is None and not self.built_in


_SEVERAL = {
    Basic.NUMBER: "whole numbers",
    Basic.FRACTION: "numbers",
    Basic.CHANCE: "chances",
    Basic.YES_NO: "yeses and noes",
    Basic.TEXT: "texts",
    Basic.HAND: "hands of cards",
}


def _several(type_: Type) -> str:
    if isinstance(type_, Basic | ListOf):
        return _SEVERAL.get(type_, type_.value) if isinstance(type_, Basic) else "lists"
    return plural(type_.name)


def describe(type_: Type) -> str:
    """The type as a message names it."""
    match type_:
        case Basic():
            return type_.value
        case ListOf(item):
            return "an empty list" if item is Basic.NONE else f"a list of {_several(item)}"
        case Ladder() | Kind():
            return f"{article(type_.name)} {type_.name}"
