"""Keeps the rolls, questions and answers that rest on a secret from those who may not know it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from racedsl.model.kinds import Audience
from racedsl.model.secrets import Extent, Level, Secret
from racedsl.runtime.pieces import Team
from racedsl.runtime.questions.chance import Chance
from racedsl.runtime.questions.forms import Question
from racedsl.runtime.records import events
from racedsl.runtime.state import GameState
from racedsl.runtime.talking.pauses import Pauses

Q = TypeVar("Q", bound=Question)

_ROLLS = (events.Checked, events.Chanced, events.Contested, events.Entered, events.Rolled)
_WORKINGS = (*_ROLLS, events.Answered, events.Acted, events.SatOut, events.LeftToGm)
"""How the rules come to do something. Every other event is of something done."""


class _Known(NamedTuple):
    audience: Audience
    team: Team | None

    def for_team(self, team: Team | None) -> Audience:
        return Audience.GM if self.audience and (team is None or team is not self.team) else self.audience


@dataclass(eq=False)
class _InForce:
    secret: Secret
    known: _Known
    is_out: bool = False


class Mark(NamedTuple):
    depth: int
    handed: Mapping[object, _Known]


class Secrecy:
    """Only narrated rules tell it anything."""

    def __init__(self, game: GameState, pauses: Pauses) -> None:
        self.game, self._pauses = game, pauses
        self.chances_of_news = 0
        """How often, for all that everyone knows, a team may have been told something in private."""
        self.reset()

    def reset(self) -> None:
        self._in_force: list[_InForce] = []
        self._handed: Mapping[object, _Known] = {}

    def remember(self) -> Callable[[], None]:
        """Between two rounds no secret is in force."""
        chances = self.chances_of_news

        def restore() -> None:
            self.chances_of_news = chances
            self.reset()

        return restore

    def mark(self) -> Mark:
        return Mark(len(self._in_force), self._handed)

    def leave(self, mark: Mark, extent: Extent = Extent.STEPS) -> None:
        """Drop what came into force since the mark, unless it reaches farther."""
        since, self._handed = self._in_force[mark.depth :], mark.handed
        self._in_force[mark.depth :] = [each for each in since if each.secret.extent > extent]
        for each in since:
            if each.secret.extent <= extent:
                self._pauses.close(each)

    def back_to(self, mark: Mark) -> None:
        del self._in_force[mark.depth :]
        self._handed = mark.handed

    def _known(self, level: Level, team: Team | None) -> _Known:
        handed = (self._handed[name].for_team(team) for name in level.given if name in self._handed)
        return _Known(max((level.always, *handed)), team)

    def enter(self, secret: Secret, team: Team | None) -> bool:
        """Always true, so that it can stand in a condition."""
        known = self._known(secret.level, team)
        is_kept = secret.extent and any((each.secret, each.known) == (secret, known) for each in self._kept())
        if known.audience and not is_kept:
            self.chances_of_news += secret.is_condition and not self.hides_the_steps
            self._in_force.append(entered := _InForce(secret, known))
            self._pauses.open(entered, secret.asks, team)
        return True

    def begin_pass(self, secret: Secret, team: Team | None) -> None:
        """Each of a secret list is a secret of its own."""
        if entered := next((each for each in reversed(self._in_force) if each.secret is secret), None):
            audience = Audience.TEAM if secret.known_to_each else entered.known.for_team(team)
            entered.known, entered.is_out = _Known(audience, team), False

    def hand(self, levels: Mapping[object, Level], team: Team | None) -> None:
        self._handed = {**self._handed, **{name: self._known(level, team) for name, level in levels.items()}}

    def announce(self, step: object, team: Team | None) -> None:
        for each in self._kept():
            is_about_it = each.known.team is team or not each.secret.level.of_teams
            each.is_out = is_about_it and step in each.secret.announcers

    def in_the_open(self, steps: Callable[..., None]) -> Callable[..., None]:
        """For steps that follow from the state of play, whatever brought it about."""

        def carry_out(*given: Any) -> None:
            outer = self._in_force, self._handed
            self.reset()
            try:
                steps(*given)
            finally:
                inner, (self._in_force, self._handed) = self._in_force, outer
                for each in inner:
                    self._pauses.drop(each)

        return carry_out

    def _kept(self) -> list[_InForce]:
        """Steps about a team that has been named tell nothing of whoever singled it out."""
        latest_first = takewhile(
            lambda each: not (each.is_out and each.secret.level.of_teams), reversed(self._in_force)
        )
        return [each for each in latest_first if not each.is_out]

    def _audience(self, team: Team | None) -> Audience:
        return max((each.known.for_team(team) for each in self._kept()), default=Audience.EVERYONE)

    @property
    def hides_the_steps(self) -> bool:
        """Whether it is a secret that the steps at hand are carried out at all."""
        return any(each.secret.is_condition for each in self._kept())

    def covered(self, question: Q) -> Q:
        if self._in_force and (audience := self._audience(question.team)):
            question.secret, question.plain = True, False
            question.unknown |= self.hides_the_steps
            if isinstance(question, Chance):
                question.audience, question.gm_answers = audience, audience is Audience.GM
            if question.told_of_none is not None:
                question.told_of_none = max(question.told_of_none, audience)
        return question

    def as_told(self, event: events.Event) -> events.Event:
        if not self._in_force:
            return event
        if isinstance(event, _WORKINGS):
            audience = self._audience(self.game.teams_by_name.get(event.team or ""))
            if isinstance(event, events.Acted) or (isinstance(event, events.Answered) and not event.by_gm):
                audience = min(audience, Audience.TEAM)
            return replace(event, audience=max(event.audience, audience))
        if not self.hides_the_steps:
            return event
        tells_who = any(each.secret.is_condition and each.secret.level.of_teams for each in self._kept())
        is_nameless = tells_who and isinstance(event, events.Said) and not event.audience
        team = None if is_nameless else event.team
        return replace(event, team=team, actor=team if team == event.actor else None)
