"""Points, boxes and lines on a page, in millimetres from its top left corner."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, pairwise, product
from typing import NamedTuple

_SQUARE = 8


class Point(NamedTuple):
    x: float
    y: float

    def toward(self, heading: float, distance: float) -> "Point":
        """Headings are in degrees, clockwise from the right."""
        angle = math.radians(heading)
        return Point(self.x + distance * math.cos(angle), self.y + distance * math.sin(angle))

    def heading_to(self, other: "Point") -> float:
        return math.degrees(math.atan2(other.y - self.y, other.x - self.x))


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return Point(self.x + self.width / 2, self.y + self.height / 2)

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def holds(self, point: Point) -> bool:
        return self.x <= point.x <= self.right and self.y <= point.y <= self.bottom


class TurnedBox(NamedTuple):
    """A rectangle at any angle."""

    centre: Point
    width: float
    height: float
    heading: float = 0

    @property
    def corners(self) -> list[Point]:
        ends = (self.centre.toward(self.heading, way * self.width / 2) for way in (-1, 1))
        return [end.toward(self.heading + 90, way * self.height / 2) for end in ends for way in (-1, 1)]

    def overlaps(self, other: "TurnedBox") -> bool:
        apart = math.dist(self.centre, other.centre)
        if 2 * apart > self.width + self.height + other.width + other.height:
            return False
        between = self.centre.heading_to(other.centre)
        return all(
            abs(apart * math.cos(math.radians(between - axis))) < self._reach(axis) + other._reach(axis)
            for axis in (self.heading, self.heading + 90, other.heading, other.heading + 90)
        )

    def bounds(self) -> Box:
        across, down = self._reach(0), self._reach(90)
        return Box(self.centre.x - across, self.centre.y - down, 2 * across, 2 * down)

    def _reach(self, heading: float) -> float:
        angle = math.radians(heading - self.heading)
        return (self.width * abs(math.cos(angle)) + self.height * abs(math.sin(angle))) / 2


class TurnedBoxes:
    """Filed by the squares of the page that they reach, so that a search meets only those nearby."""

    def __init__(self) -> None:
        self._squares: dict[tuple[int, int], list[TurnedBox]] = defaultdict(list)

    def add(self, *patches: TurnedBox) -> None:
        for patch in patches:
            for square in _squares_under(patch.bounds()):
                self._squares[square].append(patch)

    def overlap(self, patch: TurnedBox, but: Container[TurnedBox] = ()) -> bool:
        near = (each for square in _squares_under(patch.bounds()) for each in self._squares[square])
        return any(each not in but and patch.overlaps(each) for each in near)


@dataclass(frozen=True)
class Polyline:
    """Points joined by straight lines."""

    points: tuple[Point, ...]

    @cached_property
    def _reached(self) -> list[float]:
        return [0, *accumulate(math.dist(*leg) for leg in pairwise(self.points))]

    @property
    def length(self) -> float:
        return self._reached[-1]

    def _leg(self, along: float) -> int:
        return max(0, min(bisect_right(self._reached, along), len(self.points) - 1) - 1)

    def heading_at(self, along: float) -> float:
        leg = self._leg(along)
        return self.points[leg].heading_to(self.points[leg + 1])

    def point_at(self, along: float) -> Point:
        leg = self._leg(along)
        return self.points[leg].toward(self.heading_at(along), along - self._reached[leg])

    def between(self, start: float, end: float) -> list[Point]:
        passed = self.points[self._leg(start) + 1 : self._leg(end) + 1]
        return [self.point_at(start), *passed, self.point_at(end)]

    def patches(self, width: float) -> list[TurnedBox]:
        return [
            TurnedBox(Box.around((a, b)).centre, math.dist(a, b), width, a.heading_to(b))
            for a, b in pairwise(self.points)
        ]


def _squares_under(box: Box) -> Iterable[tuple[int, int]]:
    spans = ((box.x, box.right), (box.y, box.bottom))
    across, down = (range(int(low // _SQUARE), int(high // _SQUARE) + 1) for low, high in spans)
    return product(across, down)


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    steps = max(2, round(abs(end - start) / 9))
    return [centre.toward(start + (end - start) * step / steps, radius) for step in range(steps + 1)]


def gap_to_leg(point: Point, leg: Sequence[Point]) -> float:
    a, b = leg
    across, down = b.x - a.x, b.y - a.y
    share = ((point.x - a.x) * across + (point.y - a.y) * down) / (across**2 + down**2 or 1)
    share = min(1, max(0, share))
    return math.dist(point, (a.x + share * across, a.y + share * down))


def gap_between_legs(one: Sequence[Point], other: Sequence[Point]) -> float:
    def straddles(leg: Sequence[Point], ends: Sequence[Point]) -> bool:
        a, b = leg
        first, second = ((b.x - a.x) * (end.y - a.y) - (b.y - a.y) * (end.x - a.x) for end in ends)
        return first * second < -1e-6

    if straddles(one, other) and straddles(other, one):
        return 0
    return min(*(gap_to_leg(end, other) for end in one), *(gap_to_leg(end, one) for end in other))


def scale_to_fit(points: Iterable[Point], room: Box) -> float:
    spread = Box.around(points)
    return min(room.width / (spread.width or 1e-9), room.height / (spread.height or 1e-9))


def centred(points: Sequence[Point], scale: float, room: Box) -> tuple[Point, ...]:
    old, new = Box.around(points).centre, room.centre
    return tuple(Point(new.x + (x - old.x) * scale, new.y + (y - old.y) * scale) for x, y in points)


def round_number(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is large enough."""
    return next(int(each) for power in count() for lead in (1, 2, 5) if (each := lead * 10**power) >= least)
