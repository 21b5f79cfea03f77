"""A course: places joined by one-way stretches. A route is a chain of them; a map's streets run both ways.

A board needs no stretches: its places are its spaces, from 0, one step apart.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from racedsl.dice import Dice
from racedsl.model.kinds import Declared
from racedsl.model.sheets import Sheet
from racedsl.model.statements import Block


@dataclass(eq=False)
class CoursePlace:
    sheet: Sheet
    turn: Literal["left", "right"] | None = None
    """Which way a route bends here, for drawing."""
    position: tuple[int, int] | None = None
    """East and north on a map, for drawing."""


@dataclass(eq=False)
class CourseStretch:
    sheet: Sheet
    start: int
    end: int
    """Positions in the course's list of places."""
    length: int


@dataclass(eq=False)
class Scatter:
    """Places to be added along a route when the game starts, a rolled gap apart."""

    name: str
    gap: Dice


@dataclass(eq=False)
class SpaceRule:
    """What a row of a board says of its spaces. Where rows overlap, each applies in turn."""

    sheet: Sheet
    """The row's name and the stats that it gives."""
    spaces: tuple[int, ...]
    landing: Block = ()
    passing: Block = ()


@dataclass(eq=False, kw_only=True)
class Course(Declared):
    word: Literal["route", "map", "board"]
    unit: str
    places: list[CoursePlace]
    stretches: list[CourseStretch]
    start: int
    finish: int
    visits: tuple[int, ...] = ()
    scatter: Scatter | None = None
    laps: int = 1
    rules: list[SpaceRule] = field(default_factory=list)

    @property
    def named_spaces(self) -> dict[int, str]:
        """In order. Of a run of spaces with one name, the first."""
        names = {space: rule.sheet.name for rule in self.rules if rule.sheet.name for space in rule.spaces}
        return {space: names[space] for space in sorted(names) if names.get(space - 1) != names[space]}
