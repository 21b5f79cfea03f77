"""Decks, and the patterns that hands of cards make."""

from __future__ import annotations

from dataclasses import dataclass, field

from racedsl.model.kinds import Declared, Field, Kind, Ladder
from racedsl.model.sheets import Sheet


@dataclass(eq=False, kw_only=True)
class Deck(Declared):
    """Also the rows under a shared list, which take that list's name and are not in `Ruleset.decks`."""

    kind: Kind
    cards: list[Sheet] = field(default_factory=list)


@dataclass(frozen=True)
class PatternPart:
    """So many cards that share a value, or follow each other in rank, or both."""

    count: int
    in_a_row: bool
    alike: Field | None


@dataclass(eq=False, kw_only=True)
class Hands(Ladder):
    """A ladder whose rungs are patterns, from the worst hand to the best."""

    size: int = 0
    rank: Field = field(init=False)
    wraps: bool = False
    """In a row, the highest rank also stands below the lowest."""
    patterns: tuple[tuple[PatternPart, ...], ...] = ()
