"""Answers questions for seats that no person plays."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from racedsl.engine.pieces import Piece, Team
from racedsl.engine.questions import PickOne, Question
from racedsl.engine.sharing import ShareOut

RANDOM = "random"
# What a strategy takes a chance to be when it rests on a secret that its team may not see.
UNKNOWN_CHANCE = 0.5
# The splits that a strategy prefers are kept under a name that no author's question can have.
SPLITS = "splits"

Action = Callable[[Piece], None]
MenuPicker = Callable[[Piece], Action]
# Given the team, the chance of the roll at hand and the thing in view, yields preferred answers, best first.
Advice = Callable[[Team, float, Piece | None], Iterable[Any]]


@dataclass(frozen=True)
class Bot:
    name: str | None
    """None for the bot that gives every question its usual answer."""
    menus: list[MenuPicker]
    advice: Mapping[str, Advice]

    def preferences(
        self, name: str, team: Team, chance: float = 0.0, about: Piece | None = None
    ) -> Iterable[Any]:
        return self.advice[name](team, chance, about) if name in self.advice else ()


def suggested_answer(question: Question) -> Any:
    """What the team's strategy would answer. For the GM, the usual answer."""
    team = question.team
    if team is None or question.gm_answers or question.settled:
        return question.usual()
    if question.follow:
        return question.follow()
    name = SPLITS if isinstance(question, ShareOut) else question.name
    return question.advised(team.bot.preferences(name, team, about=question.about))


def bot_answer(question: Question, luck: Random) -> Any:
    if question.team and question.team.bot.name == RANDOM and not (question.gm_answers or question.settled):
        return question.at_random(luck)
    if question.gm_answers and isinstance(question, PickOne) and question.usually is None:
        return question.at_random(luck)
    return suggested_answer(question)
