"""A route or a map in play: where teams are, how they move, and how far things are."""

import math
from collections.abc import Callable
from heapq import heappop, heappush

from racedsl.model.courses import Course, CourseStretch
from racedsl.model.sheets import Sheet
from racedsl.runtime.pieces import Place, Stretch, Team, Trail
from racedsl.runtime.questions.forms import Details, PickOne
from racedsl.runtime.talking.asking import AskingGame

_Links = dict[Place, list[tuple[Place, int]]]


class Streets:
    def __init__(self, game: AskingGame, course: Course) -> None:
        self.game = game
        self.unit = course.unit
        self.places = [self._new_place(place.sheet) for place in course.places]
        self.start, self.finish = self.places[course.start], self.places[course.finish]
        self.visits = frozenset(self.places[number] for number in course.visits) - {self.start, self.finish}
        self.stretches: list[Stretch] = []
        for plan in course.stretches:
            self._lay(course, plan, self.places[plan.start], self.places[plan.end])
        self._inward: _Links = {place: [] for place in self.places}
        self._both_ways: _Links = {place: [] for place in self.places}
        for stretch in self.stretches:
            self._inward[stretch.end].append((stretch.start, stretch.length))
            self._both_ways[stretch.end].append((stretch.start, stretch.length))
            self._both_ways[stretch.start].append((stretch.end, stretch.length))
        self._to_goal = {goal: _distances(goal, self._inward) for goal in (self.finish, *self.visits)}
        self._tours: dict[tuple[Place, frozenset[Place]], int] = {}
        self._from_place: dict[Place, dict[Place, int]] = {}

    def _new_place(self, sheet: Sheet) -> Place:
        place = self.game.maker.make(Place, self.game.ruleset.place, sheet)
        place.exits = []
        return place

    def _lay(self, course: Course, plan: CourseStretch, start: Place, end: Place) -> None:
        """Add the stretch, cut into pieces by any places that are scattered along it."""
        left = plan.length
        while course.scatter and (gap := self.game.roll(course.scatter.gap).total) < left:
            number = len(self.places) - len(course.places) + 1
            place = self._new_place(Sheet(name=f"{course.scatter.name} {number}"))
            self.places.append(place)
            self._join(plan, start, place, gap, renamed=True)
            start, left = place, left - gap
        self._join(plan, start, end, left, renamed=left < plan.length)

    def _join(self, plan: CourseStretch, start: Place, end: Place, length: int, *, renamed: bool) -> None:
        stretch = self.game.maker.make(Stretch, self.game.ruleset.stretch, plan.sheet)
        stretch.start, stretch.end, stretch.length = start, end, length
        if renamed:
            stretch.name = f"{start.name} to {end.name}"
        start.exits.append(stretch)
        self.stretches.append(stretch)

    def _tour(self, place: Place, to_visit: frozenset[Place]) -> int:
        """The shortest way from a place to the finish, through all of these."""
        if not to_visit:
            return self._to_goal[self.finish][place]
        if (place, to_visit) not in self._tours:
            self._tours[place, to_visit] = min(
                self._to_goal[goal][place] + self._tour(goal, to_visit - {goal}) for goal in to_visit
            )
        return self._tours[place, to_visit]

    def line_up(self, team: Team) -> None:
        team.travelled, team.to_visit = 0, self.visits
        self._enter(team, self.start.exits[0], None)

    def set_off(self, team: Team, place: Place) -> None:
        """Put the team at the start of a stretch that leaves this place, asking which at a fork."""
        exits = self.game.budget.walk(place.exits, 20)
        stretch = exits[0] if len(exits) == 1 else self.game.ask(lambda: self._which_way(team, place))
        self._enter(team, stretch, team.trail)

    def _enter(self, team: Team, stretch: Stretch, earlier: Trail | None) -> None:
        team.trail = Trail(stretch, team.to_visit, earlier)
        team.stretch, team.next_place, team.ahead, team.cleared = stretch, stretch.end, stretch.length, False
        team.beyond = self._tour(stretch.end, team.to_visit)

    def _which_way(self, team: Team, place: Place) -> PickOne:
        def way_home(stretch: Stretch) -> int:
            return stretch.length + self._tour(stretch.end, team.to_visit)

        def details(stretch: Stretch) -> Details:
            facts = [f"{stretch.length} {self.unit}", *self.game.maker.peculiarities(stretch, stretch.end)]
            facts += ["still to visit"] if stretch.end in team.to_visit else []
            return Details(f"{', '.join(facts)}; the race is then {way_home(stretch)} {self.unit} at best")

        options = sorted(place.exits, key=way_home)
        return PickOne(
            name="way", prompt=f"Which way from {place.name}?", team=team, options=options, details=details
        )

    def move(self, team: Team, distance: int, stops: Callable[[Place], bool] | None) -> None:
        before = team.travelled
        self.travel(team, distance, stops)
        self.game.narrator.moved(team, before, self.unit)

    def place_at(self, team: Team, travelled: int) -> None:
        """For an example."""
        self.travel(team, travelled - team.travelled, None)

    def travel(self, team: Team, distance: int, stops: Callable[[Place], bool] | None) -> None:
        """A move that is not told."""
        # At the finish nothing lies beyond, and a move runs on past the line.
        while distance >= team.ahead and team.beyond:
            place = team.next_place
            distance -= team.ahead
            team.travelled += team.ahead
            team.ahead = 0
            if place in team.to_visit:
                team.to_visit -= {place}
            if not team.cleared and (not distance or (stops and stops(place))):
                return
            self.set_off(team, place)
        while distance < (to_last_place := team.ahead - team.stretch.length):
            earlier = team.trail.earlier
            # In language 1, every place stopped a move back.
            if not earlier or (stops and stops(team.stretch.start)) or self.game.ruleset.language == 1:
                distance = to_last_place
                break
            distance -= to_last_place
            team.travelled += to_last_place
            team.to_visit = earlier.to_visit
            self._enter(team, earlier.stretch, earlier.earlier)
            team.ahead = 0
        team.ahead -= distance
        team.travelled += distance

    def finish_line(self, team: Team) -> Place | None:
        return None if team.to_visit else self.finish

    def between(self, team: Team, other: Team) -> int:
        """The shortest way from one team to another, in either direction along any stretch."""
        ours, theirs = team.stretch, other.stretch
        if ours is theirs:
            return abs(team.ahead - other.ahead)
        if (ours.start, ours.end, ours.length) == (theirs.end, theirs.start, theirs.length):
            return abs(team.ahead + other.ahead - ours.length)
        shortest = math.inf
        for place, near in ((ours.end, abs(team.ahead)), (ours.start, ours.length - team.ahead)):
            if place not in self._from_place:
                self._from_place[place] = _distances(place, self._both_ways)
            reach = self._from_place[place]
            far = min(reach[theirs.end] + abs(other.ahead), reach[theirs.start] + theirs.length - other.ahead)
            shortest = min(shortest, near + far)
        return int(shortest)


def _distances(origin: Place, links: _Links) -> dict[Place, int]:
    distances: dict[Place, int] = {}
    frontier = [(0, id(origin), origin)]
    while frontier:
        distance, _, place = heappop(frontier)
        if place not in distances:
            distances[place] = distance
            for neighbour, length in links[place]:
                heappush(frontier, (distance + length, id(neighbour), neighbour))
    return distances
