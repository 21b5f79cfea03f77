"""A ladder drawn as a dial: a half circle with a sector for each rung, and a ring in each for a token."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from racedsl_print.typesetting.line_breaking import BOLD, width_of
from racedsl_print.typesetting.paper import POINT

_MOST_RUNGS = 9
_LARGEST_TYPE, _SMALLEST_TYPE = 11.0, 7.5
_EDGE = 0.4
_LARGEST_RING = 7
# As shares of the radius.
_HUB, _RINGS, _NAMES, _RIM = 0.3, 0.5, 0.79, 0.965


@dataclass(frozen=True)
class DialLabel:
    text: str
    turn: float
    """In degrees about the hub, from upright."""
    top: float


@dataclass(frozen=True)
class Dial:
    """Its paths are drawn about the hub, which is at 0, 0."""

    radius: float
    sectors: str
    rim: str
    rings: str
    start: str
    needle: str
    labels: list[DialLabel]
    type_size: float

    @property
    def height(self) -> float:
        return self.radius + 3.5


def dial(rungs: Sequence[str], start: int | None, radius: float) -> Dial | None:
    """None where the rungs are too many, or their names too long, to stand round it."""
    if not 2 <= len(rungs) <= _MOST_RUNGS:
        return None
    outer, sweep = radius - _EDGE, math.pi / len(rungs)
    room = min(2 * 0.74 * outer * math.tan(sweep / 2) - 1.2, 0.75 * outer)
    names = [_broken(name, room) for name in rungs]
    widest = max(width_of(line, 1, BOLD) for name in names for line in name)
    points = min(_LARGEST_TYPE, room / widest, outer / 3.3)
    if points < _SMALLEST_TYPE:
        return None
    size = points * POINT

    def sector(rung: int, near: float, far: float) -> str:
        first, last = rung * sweep, (rung + 1) * sweep
        return (
            f"M{_at(first, near)}L{_at(first, far)}A{far:.2f} {far:.2f} 0 0 1 {_at(last, far)}"
            f"L{_at(last, near)}A{near:.2f} {near:.2f} 0 0 0 {_at(first, near)}z"
        )

    ring = min(_RINGS * outer * math.sin(sweep / 2) - 0.7, 0.15 * outer, _LARGEST_RING)
    each_rung = range(len(rungs))
    labels = [
        DialLabel(
            line, math.degrees((rung + 0.5) * sweep) - 90, size * (row + 0.8 - len(name) / 2) - _NAMES * outer
        )
        for rung, name in enumerate(names)
        for row, line in enumerate(name)
    ]
    needle = _circle(0, 0, 1.8)
    if start is not None:
        angle = (start + 0.5) * sweep
        sides = (_at(angle + turn * math.pi / 2, 1.3) for turn in (1, -1))
        needle += f"M{_at(angle, _RINGS * outer - ring)}L{'L'.join(sides)}z"
    return Dial(
        radius,
        sectors="".join(sector(rung, _HUB * outer, outer) for rung in each_rung),
        # The rim thickens up the ladder.
        rim="".join(
            sector(rung, outer * (1 - (1 - _RIM) * 2 * (rung + 1) / len(rungs)), outer) for rung in each_rung
        ),
        rings="".join(_circle((rung + 0.5) * sweep, _RINGS * outer, ring) for rung in each_rung),
        start="" if start is None else sector(start, _HUB * outer, outer),
        needle=needle,
        labels=labels,
        type_size=size,
    )


def _broken(name: str, room: float) -> list[str]:
    """In two lines as even as can be, if one would need small type."""
    words = name.split()
    if len(words) == 1 or width_of(name, 9, BOLD) <= room:
        return [name]
    ways = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
    return min(ways, key=lambda lines: max(map(len, lines)))


def _at(angle: float, distance: float) -> str:
    """Angles run clockwise from the left."""
    return f"{-distance * math.cos(angle):.2f} {-distance * math.sin(angle):.2f}"


def _circle(angle: float, distance: float, radius: float) -> str:
    half = f"a{radius:.2f} {radius:.2f} 0 1 1"
    return f"M{_at(angle, distance)}m-{radius:.2f} 0{half} {2 * radius:.2f} 0{half} -{2 * radius:.2f} 0z"
