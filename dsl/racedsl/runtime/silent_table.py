"""The table of a game that nobody watches: bots answer, and nothing is kept."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from racedsl.dice import Dice, roll
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.chance import DrawCards, RollDice
from racedsl.runtime.questions.forms import Question
from racedsl.runtime.records.attempts import Throw
from racedsl.runtime.records.events import Event
from racedsl.runtime.strategies import bot_answer

T = TypeVar("T")


class SilentTable:
    def __init__(self) -> None:
        self.luck = Random(0)

    def answer(self, question: Question) -> Any:
        if isinstance(question, RollDice):
            return self.roll(question.dice, faces=question.faces)
        if isinstance(question, DrawCards):
            return self.draw(question.name, question.cards, question.count)
        return bot_answer(question, self.luck)

    def together(self, askings: Mapping[Team, Callable[[], T]]) -> list[T]:
        return [asking() for asking in askings.values()]

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        if faces or not (odds := dice.ready_odds or dice.get_ready()):
            fallen = roll(dice, self.luck)
            return Throw(fallen.total, fallen)
        return Throw(odds.low + bisect(odds.cumulative, self.luck.random()), None)

    def draw(self, pile: str, cards: Sequence[Piece], count: int) -> list[Piece]:
        return self.luck.sample(cards, count)

    def hear(self, event: Event) -> None:
        """Silent rules tell nothing."""
