"""Asks people nothing, wherever it would be telling that only one of them is asked something."""

from collections.abc import Callable, Container

from racedsl.model.kinds import Audience
from racedsl.model.secrets import Asked
from racedsl.runtime.pieces import Team
from racedsl.runtime.questions.forms import PickOne, Question
from racedsl.runtime.state import GameState

PAUSE = "pause"

Asker = Team | None
"""None is the GM."""


class Pauses:
    """Under a secret condition, all who might be asked are called on, in the order of their seats."""

    def __init__(self, game: GameState, ask: Callable[[Callable[[], Question]], object]) -> None:
        self.game, self._ask = game, ask
        self.is_for: Callable[[Asker], bool] = lambda _: False
        """Whether a person sits there, with other people looking on."""
        self.reset()

    def reset(self) -> None:
        self._condition: object = None
        self._all: list[Asker] = []
        self._due: list[Asker] = []
        self._has_asked = False
        self._latest: list[Asker] = []
        """Who was asked last, if the others have seen nothing since."""

    def remember(self) -> Callable[[], None]:
        kept, due = (self._condition, self._all, self._has_asked, self._latest), [*self._due]

        def restore() -> None:
            (self._condition, self._all, self._has_asked, self._latest), self._due = kept, [*due]

        return restore

    def open(self, condition: object, asks: Container[Asked], team: Team | None) -> None:
        if self._condition is None:
            teams = self.game.teams if self.game.over else self.game.active
            own = [team] if team and Asked.THIS_TEAM in asks else []
            self._all = [*(teams if Asked.ANY_TEAM in asks else own), *[None] * (Asked.GM in asks)]
            self._condition, self._due, self._has_asked = (
                condition if self._all else None,
                [*self._all],
                False,
            )

    def close(self, condition: object) -> None:
        if condition is self._condition:
            self._call_on_the_rest()
            self.drop(condition)

    def drop(self, condition: object) -> None:
        if condition is self._condition:
            self._condition, self._all, self._due = None, [], []

    def _call_on_the_rest(self) -> None:
        while self._due:
            self.pause(self._due.pop(0))

    def pause(self, asker: Asker) -> None:
        """Unless they have only just been asked something."""
        if self._latest != [asker] and self.is_for(asker):
            self._ask(lambda: _nothing_to_decide(asker))

    def before_question(self, question: Question, *, at_once: bool) -> None:
        asker = None if question.gm_answers else question.team
        if question.name == PAUSE or at_once:
            pass
        elif not question.unknown:
            self.before_deed(Audience.EVERYONE, None)
        elif asker in self._all:
            if asker not in self._due and self._latest != [asker]:
                self._call_on_the_rest()
                self._due = [*self._all]
            while asker in self._due and (first := self._due.pop(0)) is not asker:
                self.pause(first)
            self._has_asked = True
        self._latest = [] if question.plain else [asker]

    def before_deed(self, audience: Audience, team: Team | None) -> None:
        """If it were seen straight after an answer, it would tell whose answer was the real one."""
        if self._has_asked and not (audience is Audience.TEAM and self._latest == [team]):
            self._call_on_the_rest()

    def after_news(self) -> None:
        self._latest = []

    def all_at_once(self, *, unknown: bool) -> list[Asker]:
        """Who else is to be called on, while some teams are asked at the same time."""
        others = self._all if unknown else []
        self.before_deed(Audience.EVERYONE, None)
        self._due = [] if others else self._due
        return others


def _nothing_to_decide(asker: Asker) -> Question:
    return PickOne(
        name=PAUSE,
        prompt="Nothing for you to decide this time. Keep that to yourself.",
        team=asker,
        gm_answers=asker is None,
        options=["Go on"],
        always_asked=True,
        secret=True,
        unknown=True,
        audience=None,
    )
