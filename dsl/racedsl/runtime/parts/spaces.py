"""A board in play: which space each team is on, and what its moves set off."""

from bisect import bisect
from collections.abc import Callable, Sequence

from racedsl.model.courses import Course
from racedsl.runtime.pieces import Place, Stretch, Team
from racedsl.runtime.records import events
from racedsl.runtime.records.signals import RuleError
from racedsl.runtime.talking.asking import AskingGame

Effect = Callable[[Team], None]


class Spaces:
    def __init__(self, game: AskingGame, course: Course) -> None:
        self.game = game
        self.unit = course.unit
        self.size, self.laps = course.finish, course.laps
        self.length = self.size * self.laps
        self.places = [game.maker.make(Place, game.ruleset.place, each.sheet) for each in course.places]
        for number, place in enumerate(self.places):
            place.space = number
        self.stretches: list[Stretch] = []
        self._landing: list[list[Effect]] = [[] for _ in self.places]
        self._passing: list[list[Effect]] = [[] for _ in self.places]
        for rule, effects in game.rules.spaces.items():
            for by_space, effect in zip((self._landing, self._passing), effects, strict=True):
                for space in rule.spaces if effect else ():
                    by_space[space].append(effect)
        self._has_passing = any(self._passing)
        # In language 1, the next place was always the next space.
        named = [*course.named_spaces] if game.ruleset.language > 1 else range(1, self.size + 1)
        ahead = [*named, named[0] + self.size] if named else [self.length + self.size]
        self._gaps = [ahead[min(bisect(ahead, each), len(ahead) - 1)] - each for each in range(self.size + 1)]
        """From each space to the next that has a name."""
        self.halted: set[Team] = set()

    def line_up(self, team: Team) -> None:
        self._stand(team, 0)

    def _space_at(self, travelled: int) -> int:
        return (travelled - 1) % self.size + 1 if travelled else 0

    def _stand(self, team: Team, travelled: int) -> None:
        """A team that runs past the finish stands on the last space."""
        team.travelled, team.cleared = travelled, False
        team.space = self._space_at(min(travelled, self.length))
        team.place = self.places[team.space]
        team.ahead = min(self._gaps[team.space], self.length - travelled)
        team.next_place = self.places[self._space_at(travelled + team.ahead)]
        team.beyond = self.length - travelled - team.ahead

    def place_at(self, team: Team, travelled: int) -> None:
        """For an example."""
        self._stand(team, max(0, travelled))

    def _tell(self, team: Team, told: int, cause: str, *, jump: bool = False, at_once: bool = True) -> None:
        narrator = self.game.narrator
        if self.game.program.narrated and told != team.travelled:
            past = max(0, team.travelled - self.length)
            step = events.Stepped(
                team.travelled - told, team.place.name, past, jump, team=team.name, cause=cause
            )
            if at_once:
                narrator.tell(step)
            else:
                narrator.waiting = step

    def _set_off(self, effects: Sequence[Effect], team: Team) -> bool:
        """Says whether the team is still there, and still playing."""
        here, playing = team.travelled, team.playing
        for effect in effects:
            effect(team)
            if team.travelled != here or team.playing != playing:
                return False
        return True

    def move(self, team: Team, distance: int, stops: Callable[[Place], bool] | None) -> None:
        narrator = self.game.narrator
        start, goal = team.travelled, max(0, team.travelled + distance)
        told, cause = start, narrator.cause
        if stops or self._has_passing:
            cleared = start + team.ahead if team.cleared else None
            self.halted.discard(team)
            for travelled in self.game.budget.walk(range(start + 1, min(goal, self.length) + 1), 10):
                space = self._space_at(travelled)
                if self._passing[space]:
                    self._stand(team, travelled)
                    # The log breaks the move only where something happens.
                    self._tell(team, told, cause, at_once=False)
                    goes_on = self._set_off(self._passing[space], team)
                    told, narrator.waiting = told if narrator.waiting else travelled, None
                    if not goes_on:
                        return
                if team in self.halted or (stops and travelled != cleared and stops(self.places[space])):
                    goal = travelled
                    break
        # In language 1, nothing stopped a move back.
        if stops and goal < start and self.game.ruleset.language > 1:
            passed = self.game.budget.walk(range(min(start, self.length) - 1, goal, -1), 10)
            goal = next((each for each in passed if stops(self.places[self._space_at(each)])), goal)
        if goal != start:
            self._stand(team, goal)
            self._tell(team, told, cause)
        if goal > start:
            self._set_off(self._landing[team.space], team)

    def space(self, number: int) -> Place:
        if not 0 <= number <= self.size:
            raise RuleError(f"there is no space {number}", f"the spaces run from 0 to {self.size}")
        return self.places[number]

    def go_to(self, team: Team, space: int) -> None:
        self.space(space)
        told = team.travelled
        self._stand(team, min(told, self.length) - team.space + space)
        self._tell(team, told, self.game.narrator.cause, jump=True)

    def lap(self, team: Team) -> int:
        return min(self.laps, max(0, team.travelled - 1) // self.size + 1)

    def finish_line(self, team: Team) -> Place | None:
        return self.places[-1] if self.lap(team) == self.laps else None

    def between(self, team: Team, other: Team) -> int:
        """Round a circuit, the shorter way."""
        gap = abs(team.travelled - other.travelled)
        return min(gap % self.size, -gap % self.size) if self.laps > 1 else gap
