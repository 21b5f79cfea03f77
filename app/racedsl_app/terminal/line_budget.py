"""Shares too few lines among the parts of a board."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from rich.text import Text


class Priority(IntEnum):
    """The order in which parts are given lines."""

    OWN_ROW = auto()
    OWN_HAND = auto()
    OWN_STATS = auto()
    STAGES = auto()
    OPEN_CARDS = auto()
    SHARED = auto()
    WHERE = auto()
    RIVALS = auto()
    LISTINGS = auto()
    PLACE_NAMES = auto()
    OTHER_HANDS = auto()
    TITLE = auto()


class BoardPart(NamedTuple):
    turn: Priority
    forms: Sequence[list[Text]]
    """From the richest."""
    most: int | None = None
    """For a part that is of use when cut short, the most lines that it may take."""
    least: int = 1


def rationed(parts: Sequence[BoardPart], height: int) -> list[Text]:
    given: dict[int, list[Text]] = {}
    for at in sorted(range(len(parts)), key=lambda at: parts[at].turn):
        given[at] = _fitted(parts[at], height)
        height -= len(given[at])
    return [line for at in sorted(given) for line in given[at]]


def _fitted(part: BoardPart, room: int) -> list[Text]:
    room = min(room, part.most or room)
    for form in part.forms:
        if len(form) <= room:
            return form
    if not part.most or room < part.least:
        return []
    *whole, last = part.forms[-1][:room]
    return [*whole, Text.assemble(last, (" …", "dim"))]
