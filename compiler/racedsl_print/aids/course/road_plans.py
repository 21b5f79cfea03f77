"""Where the roads of a route or a street map lie on the page."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise

from racedsl.model.courses import Course, CourseStretch
from racedsl_print.aids.course.geometry import (
    Box,
    Point,
    Polyline,
    arc,
    centred,
    gap_between_legs,
    gap_to_leg,
    scale_to_fit,
)

ROAD_WIDTH = 12
STREET_WIDTH = 9

_MARGIN = 13
_LANE_PITCH = 36
_ANGLES = (90, 120, 60, 135, 30, 10)
_MOST_TURNS = 16
# Below this share of a winding road's scale, true turns cost too much room.
_LEAST_SHARE = 0.18
_PLACE_GAP = 17


@dataclass(frozen=True)
class Road:
    trail: Polyline
    length: int
    """In the course's unit."""

    @property
    def scale(self) -> float:
        return self.trail.length / self.length

    def point_at(self, distance: float) -> Point:
        return self.trail.point_at(distance * self.scale)

    def heading_at(self, distance: float) -> float:
        return self.trail.heading_at(distance * self.scale)


@dataclass(frozen=True)
class RoutePlan:
    road: Road
    distances: tuple[int, ...]
    """Of each place from the start."""
    shows_turns: bool


@dataclass(frozen=True)
class MapPlan:
    places: tuple[Point, ...]
    roads: dict[CourseStretch, Road]
    """Each street is here twice, once each way."""


def plan_route(course: Course, room: Box) -> RoutePlan:
    distances = (0, *accumulate(each.length for each in course.stretches))
    # A name of two lines needs more room above the road than beside it.
    inner = Box(room.x, room.y + 4, room.width, room.height - 6).inset(_MARGIN)
    winding = _winding(inner)
    turning = _turning(course, distances, inner)
    if turning and turning.length >= _LEAST_SHARE * winding.length:
        return RoutePlan(Road(turning, distances[-1]), distances, True)
    return RoutePlan(Road(winding, distances[-1]), distances, False)


def _winding(room: Box) -> Polyline:
    bends = max(1, int(room.height // _LANE_PITCH))
    radius = room.height / bends / 2
    points = [Point(room.x, room.y)]
    for bend in range(bends):
        y = room.y + radius * (2 * bend + 1)
        if bend % 2:
            points += arc(Point(room.x + radius - 5, y), radius, 270, 90)
        else:
            points += arc(Point(room.right - radius + 5, y), radius, -90, 90)
    return Polyline((*points, Point(room.x if bends % 2 else room.right, room.bottom)))


def _turning(course: Course, distances: Sequence[int], room: Box) -> Polyline | None:
    """The rules give only each turn's side, so its angle is whichever lets the road be largest."""
    corners = [(at, place.turn) for at, place in zip(distances, course.places, strict=True) if place.turn]
    corners = [(at, turn) for at, turn in corners if 0 < at < distances[-1]]
    if not 0 < len(corners) <= _MOST_TURNS:
        return None
    legs = [end - start for start, end in pairwise((0, *(at for at, _ in corners), distances[-1]))]
    sides = [1 if turn == "right" else -1 for _, turn in corners]

    def walk(angles: Sequence[int], heading: int) -> list[Point]:
        points = [Point(0, 0)]
        for leg, turned in zip(legs, (0, *map(math.prod, zip(angles, sides, strict=True))), strict=True):
            heading += int(turned)
            points.append(points[-1].toward(heading, leg))
        return points

    def laid(angles: Sequence[int], to_beat: float = 0) -> tuple[float, Polyline | None]:
        def worth(heading: int) -> float:
            # Square corners and level roads look more like streets.
            odd = sum(abs(each - 90) for each in angles) / len(angles)
            return scale_to_fit(walk(angles, heading), room) * (1 - odd / 200) * (0.9 if heading % 90 else 1)

        heading = max(range(0, -180, -15), key=worth)
        if worth(heading) <= to_beat:
            return 0, None
        points = walk(angles, heading)
        trail = Polyline(centred(points, scale_to_fit(points, room), room))
        return (worth(heading), trail) if _keeps_clear(trail) else (0, None)

    angles = max(([each] * len(corners) for each in _ANGLES), key=lambda each: laid(each)[0])
    best, trail = laid(angles)
    for corner in [*range(len(corners))] * 2:
        for angle in _ANGLES[:4]:
            tried = [*angles[:corner], angle, *angles[corner + 1 :]]
            score, better = laid(tried, best)
            if better:
                angles, best, trail = tried, score, better
    return trail


def _keeps_clear(trail: Polyline) -> bool:
    legs = list(pairwise(trail.points))
    return all(math.dist(*leg) >= ROAD_WIDTH for leg in legs) and all(
        gap_between_legs(leg, later) >= ROAD_WIDTH + 4
        for number, leg in enumerate(legs)
        for later in legs[number + 2 :]
    )


def streets(course: Course) -> list[tuple[CourseStretch, CourseStretch]]:
    """There and back."""
    return list(zip(course.stretches[::2], course.stretches[1::2], strict=True))


def plan_map(course: Course, room: Box) -> MapPlan:
    inner = room.inset(_MARGIN)
    given = [Point(east, -north) for east, north in (each.position or (0, 0) for each in course.places)]
    places = _spread(centred(given, scale_to_fit(given, inner), inner), inner)
    roads: dict[CourseStretch, Road] = {}
    joined: Counter[frozenset[int]] = Counter()
    for there, back in streets(course):
        low, high = sorted((there.start, there.end))
        ends, pair = (places[low], places[high]), frozenset((low, high))
        blocked = any(gap_to_leg(each, ends) < STREET_WIDTH for each in places if each not in ends)
        points = _bowed(*ends, joined[pair] + blocked, room.inset(STREET_WIDTH))
        joined[pair] += 1
        for way in (there, back):
            roads[way] = Road(Polyline(points if way.start == low else points[::-1]), way.length)
    return MapPlan(places, roads)


def _bowed(start: Point, end: Point, rank: int, room: Box) -> tuple[Point, ...]:
    """A street swings aside for another between the same places, or for a place that is in its way."""
    if not rank:
        return start, end
    heading, length = start.heading_to(end), math.dist(start, end)
    middle = Box.around((start, end)).centre
    inward = min((90, -90), key=lambda side: math.dist(middle.toward(heading + side, 1), room.centre))
    swing = (rank + 1) // 2 * 22 * (1 if rank % 2 else -1)
    bends = (start.toward(heading, length * share).toward(heading + inward, swing) for share in (0.22, 0.78))
    return start, *(_kept_in(each, room) for each in bends), end


def _kept_in(point: Point, room: Box) -> Point:
    return Point(min(room.right, max(room.x, point.x)), min(room.bottom, max(room.y, point.y)))


def _spread(given: Sequence[Point], room: Box) -> tuple[Point, ...]:
    """Pushes apart any places that would cover each other."""
    places = list(given)
    gap = min(_PLACE_GAP, 0.8 * math.sqrt(room.width * room.height / len(places)))
    for _ in range(min(40, 2_000_000 // len(places) ** 2)):
        moved = False
        for one, other in combinations(range(len(places)), 2):
            if (apart := math.dist(places[one], places[other])) < gap:
                heading = places[one].heading_to(places[other]) if apart else 137.5 * other
                push, moved = (gap - apart) / 2 + 0.3, True
                places[one] = _kept_in(places[one].toward(heading, -push), room)
                places[other] = _kept_in(places[other].toward(heading, push), room)
        if not moved:
            break
    return tuple(places)
