"""A board in play: which space each team is on, and what its moves set off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from racedsl.engine import events
from racedsl.engine.pieces import Place, Stretch, Team
from racedsl.engine.signals import RuleError
from racedsl.model.courses import Course

if TYPE_CHECKING:
    from racedsl.engine.game import Game

Effect = Callable[[Team], None]


class Board:
    def __init__(self, game: Game, course: Course) -> None:
        self.game = game
        self.unit = course.unit
        self.size, self.laps = course.finish, course.laps
        self.length = self.size * self.laps
        self.places = [game.workshop.make(Place, game.ruleset.place, each.sheet) for each in course.places]
        self.stretches: list[Stretch] = []
        self._landing: list[list[Effect]] = [[] for _ in self.places]
        self._passing: list[list[Effect]] = [[] for _ in self.places]
        for rule, effects in game.rules.spaces.items():
            for by_space, effect in zip((self._landing, self._passing), effects, strict=True):
                for space in rule.spaces if effect else ():
                    by_space[space].append(effect)
        self._has_passing = any(self._passing)

    def line_up(self, team: Team) -> None:
        self._stand(team, 0)

    def _space_at(self, travelled: int) -> int:
        return (travelled - 1) % self.size + 1 if travelled else 0

    def _stand(self, team: Team, travelled: int) -> None:
        """A team that runs past the finish stands on the last space."""
        team.travelled, team.cleared = travelled, False
        team.space = self._space_at(min(travelled, self.length))
        team.place = self.places[team.space]
        team.next_place = self.places[self._space_at(min(travelled + 1, self.length))]
        team.ahead = min(1, self.length - travelled)
        team.beyond = self.length - travelled - team.ahead

    def _step_to(self, team: Team, travelled: int, *, jump: bool = False) -> None:
        distance = travelled - team.travelled
        self._stand(team, travelled)
        if distance and self.game.program.narrated:
            self.game.narrator.tell(events.Stepped(distance, team.place.name, jump, team=team.name))

    def _set_off(self, effects: Sequence[Effect], team: Team) -> bool:
        """Says whether the team is still there, and still playing."""
        here, playing = team.travelled, team.playing
        for effect in effects:
            effect(team)
            if team.travelled != here or team.playing != playing:
                return False
        return True

    def move(self, team: Team, distance: int, stops: Callable[[Place], bool] | None) -> None:
        start, goal = team.travelled, max(0, team.travelled + distance)
        if stops or self._has_passing:
            cleared = start + 1 if team.cleared else None
            on_the_way = range(start + 1, min(goal, self.length))
            for travelled in self.game.budget.walk(on_the_way, 10):
                space = self._space_at(travelled)
                if stops and travelled != cleared and stops(self.places[space]):
                    goal = travelled
                    break
                if self._passing[space]:
                    self._step_to(team, travelled)
                    if not self._set_off(self._passing[space], team):
                        return
        if goal != start:
            self._step_to(team, goal)
            self._set_off(self._landing[team.space], team)

    def go_to(self, team: Team, space: int) -> None:
        if not 0 <= space <= self.size:
            raise RuleError(f"there is no space {space}", f"the spaces run from 0 to {self.size}")
        self._step_to(team, min(team.travelled, self.length) - team.space + space, jump=True)

    def lap(self, team: Team) -> int:
        return min(self.laps, max(0, team.travelled - 1) // self.size + 1)

    def finish_line(self, team: Team) -> Place | None:
        return self.places[-1] if self.lap(team) == self.laps else None

    def between(self, team: Team, other: Team) -> int:
        """Round a circuit, the shorter way."""
        gap = abs(team.space - other.space)
        return min(gap, self.size - gap) if self.laps > 1 else gap
