"""The ways in which rules reach the outside: a question, a roll or a draw, and an event."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from racedsl.dice import Dice
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.forms import Question
from racedsl.runtime.records.attempts import Throw
from racedsl.runtime.records.events import Event
from racedsl.runtime.records.rulings import Ruling

T = TypeVar("T")


class GameTable(Protocol):
    def answer(self, question: Question) -> Any | Ruling:
        """The answer, or a ruling that the GM makes first, after which the question is asked afresh."""

    def together(self, askings: Mapping[Team, Callable[[], T]]) -> list[T]:
        """Run each team's questions, none waiting on another's answers."""

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        """With `faces`, a total alone will not do."""

    def draw(self, pile: str, cards: Sequence[Piece], count: int) -> list[Piece]: ...

    def hear(self, event: Event) -> None: ...
