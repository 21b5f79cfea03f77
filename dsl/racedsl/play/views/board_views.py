"""What a board shows. It is plain values with no layout, and holds only what its viewer may see."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """How full a bar is."""

    filled: int
    steps: int
    top: int | None
    """A track's upper end. A ladder has none, and its lowest rung fills one step."""


@dataclass(frozen=True)
class Stat:
    name: str
    text: str
    numeric: bool = False
    blank: bool = False
    """It is no, none or empty, so a card can leave it out."""
    level: Level | None = None
    cards: tuple[Card, ...] | None = None
    """None unless it is a zone."""
    unseen: int = 0
    """How many of a zone's cards lie face down."""


@dataclass(frozen=True)
class Card:
    """A card in a zone, a thing in a listing, or a feature."""

    name: str
    copies: int = 1
    facts: tuple[Stat, ...] = ()
    effect: str = ""
    flavour: str = ""


@dataclass(frozen=True)
class Landmark:
    name: str
    share: float
    """Of the way, from 0 to 1."""


@dataclass(frozen=True)
class CourseView:
    name: str
    unit: str
    places: tuple[Landmark, ...]
    current: int | None = None
    """Where a ladder serves as the course, the place that all the teams are at."""


@dataclass(frozen=True)
class TeamRow:
    name: str
    """On its sheet, which never changes."""
    title: str
    """What it is called in play."""
    seat: int
    """From 0, in the order of the sheets."""
    place: str
    """Such as "2nd". Empty where there is none to tell."""
    status: str
    """Such as "120 to go", "finished, round 9" or "out: Wrecked"."""
    out: bool
    share: float | None
    """Of the course, from 0 to 1."""
    where: str
    """Words that can follow "it is", for a team that is still on the course."""
    stats: tuple[Stat, ...]


@dataclass(frozen=True)
class ListingView:
    name: str
    things: tuple[Card, ...]
    """Each has the same facts, in the same order."""


@dataclass(frozen=True)
class BoardView:
    round: int
    """0 during set-up."""
    course: CourseView | None
    columns: tuple[str, ...]
    """The stats to compare. A team lacks those of other sides, and may have its hands besides."""
    teams: tuple[TeamRow, ...]
    shared: tuple[Stat, ...]
    listings: tuple[ListingView, ...]
    features: tuple[Card, ...]


@dataclass(frozen=True)
class MembersView:
    name: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    """A name, and then a value for each column."""


@dataclass(frozen=True)
class SheetView:
    name: str
    title: str
    seat: int
    where: str
    stats: tuple[Stat, ...]
    zones: tuple[Stat, ...]
    members: tuple[MembersView, ...]
    features: tuple[Card, ...]
