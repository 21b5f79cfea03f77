"""What is on the table during play. Generated subclasses add a slot for each of the author's fields."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from racedsl.model.kinds import Field
from racedsl.model.sheets import Sheet

RANDOM = "random"


class Piece:
    __slots__ = ("effect", "group", "group_size", "listed_in", "name", "owner", "sheet", "zone")

    name: str
    owner: Team | None
    """The team that it belongs to. A team owns itself."""
    group: str
    """The name of its row on the team's sheet."""
    group_size: int
    sheet: Sheet
    zone: Zone | None
    listed_in: Field | None
    """For a member, its team's list."""
    effect: Callable[[Team], None] | None
    """What playing it as a card does."""

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False)
class Zone:
    holder: Piece
    field: Field
    slot: str
    deck: list[Piece] = dataclasses.field(default_factory=list)
    """The cards that it starts with."""
    renew: Callable[[], None] = lambda: None
    """Makes those cards as they were at the start."""
    stale: Sequence[dict[Piece, Any]] = ()
    """The tables of derived stats that rest on what it holds."""

    def cards(self) -> list[Piece]:
        cards: list[Piece] = getattr(self.holder, self.slot)
        return cards

    def lay(self, cards: list[Piece]) -> None:
        setattr(self.holder, self.slot, cards)
        for kept in self.stale:
            kept.clear()


class Place(Piece):
    __slots__ = ("exits", "space")

    exits: list[Stretch]
    space: int
    """On a board, its number."""


class Stretch(Piece):
    __slots__ = ("end", "length", "start")

    start: Place
    end: Place
    length: int


class Trail(NamedTuple):
    """The stretches that a team has entered, the latest first, so that it can go back the way it came."""

    stretch: Stretch
    to_visit: frozenset[Place]
    earlier: Trail | None


class Team(Piece):
    __slots__ = (
        *("bot", "menus", "playing", "finishing_round", "out_because"),
        *("stretch", "next_place", "ahead", "beyond", "travelled", "cleared", "to_visit"),
        *("trail", "space", "place"),
    )

    bot: Bot
    """Who plays it, or who suggests answers to the person who does."""
    menus: list[MenuPicker]
    """The bot's own, one step nearer for the hottest call in a simulation."""
    playing: bool
    finishing_round: int | None
    out_because: str | None

    stretch: Stretch
    next_place: Place
    ahead: int
    """The distance to the next place. Below 0 past the finish line."""
    beyond: int
    """The shortest way from the next place to the finish, through all that is left to visit."""
    travelled: int
    cleared: bool
    to_visit: frozenset[Place]
    trail: Trail
    space: int
    """On a board, the number of the place where it stands."""
    place: Place


Action = Callable[[Piece], None]
MenuPicker = Callable[[Piece], Action]
# Given the team, the chance of the roll at hand and the thing in view, yields preferred answers, best first.
Advice = Callable[[Team, float, Piece | None], Iterable[Any]]


@dataclass(frozen=True)
class Bot:
    name: str | None
    """None for the bot that gives every question its usual answer."""
    menus: list[MenuPicker]
    advice: Mapping[str, Advice]

    @cached_property
    def is_random(self) -> bool:
        return self.name == RANDOM

    def preferences(
        self, name: str, team: Team, chance: float = 0.0, about: Piece | None = None
    ) -> Iterable[Any]:
        return self.advice[name](team, chance, about) if name in self.advice else ()
