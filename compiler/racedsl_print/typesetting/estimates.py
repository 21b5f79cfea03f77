"""The room that text takes where the printer breaks its lines, in whichever of our fonts it is set."""

import math
from functools import lru_cache
from unicodedata import east_asian_width

from racedsl_print.typesetting.paper import POINT

_NARROW = frozenset(" ijlftrI.,:;'’!()")


@lru_cache(maxsize=20_000)
def rough_width(text: str, points: float) -> float:
    """A little more than the kit's own fonts need."""
    return sum(map(_ems, text)) * points * POINT


def _ems(letter: str) -> float:
    if letter in _NARROW:
        return 0.25
    if east_asian_width(letter) in "WF" or letter in "MW":
        return 1.0
    return 0.8 if letter in "mw" else 0.62 if letter.isupper() or letter > "\u024f" else 0.46


def line_count(text: str, points: float, width: float, *, after: float = 0) -> int:
    """`after` is the width of what stands before it on its first line."""
    lines, used = 1, after
    for word in text.split():
        needed = rough_width(f"{word} ", points)
        if used and used + needed > width:
            lines, used = lines + max(1, math.ceil(used / width)), 0
        used += needed
    return lines + max(0, math.ceil(used / width) - 1)
