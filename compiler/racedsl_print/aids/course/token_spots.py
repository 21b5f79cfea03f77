"""Where tokens stand so that none hides another."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from racedsl_print.aids.course.geometry import Box, Point

# In quarters of a token, forward and sideways. A step aside keeps a token's distance true, so it comes first.
_STEPS = sorted(
    ((forward, aside) for forward in range(-16, 17, 2) for aside in range(-12, 13)),
    key=lambda step: (math.hypot(1.4 * step[0], step[1]), step),
)


class TokenSpot(NamedTuple):
    spot: Point
    heading: float = -90


def spread(stands: Sequence[TokenSpot], pitch: float, room: Box, abreast: int = 0) -> list[Point]:
    """Those that are close form ranks, and any that still meet take the nearest free spot."""
    groups: dict[TokenSpot, list[int]] = defaultdict(list)
    for number, stand in enumerate(stands):
        near = (each for each in groups if math.dist(each.spot, stand.spot) < 0.8 * pitch)
        groups[next(near, stand)].append(number)
    placed: dict[int, Point] = {}
    for members in groups.values():
        across = abreast or math.ceil(math.sqrt(len(members)))
        ranks = [members[first : first + across] for first in range(0, len(members), across)]
        for row, rank in enumerate(ranks):
            for column, number in enumerate(rank):
                spot, heading = stands[number]
                spot = spot.toward(heading, ((len(ranks) - 1) / 2 - row) * pitch)
                spot = spot.toward(heading + 90, (column - (len(rank) - 1) / 2) * pitch)
                placed[number] = _free_spot(TokenSpot(spot, heading), list(placed.values()), pitch, room)
    return [placed[number] for number in range(len(stands))]


def _free_spot(stand: TokenSpot, taken: Sequence[Point], pitch: float, room: Box) -> Point:
    (x, y), (east, south) = stand.spot, Point(0, 0).toward(stand.heading, pitch / 4)
    for forward, aside in _STEPS:
        spot = Point(x + forward * east - aside * south, y + forward * south + aside * east)
        if all(math.dist(spot, each) > 0.95 * pitch for each in taken) and room.holds(spot):
            return spot
    return stand.spot
