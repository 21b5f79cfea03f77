"""The journal: everything that came into a game from outside its rules, in order."""

from dataclasses import dataclass
from typing import Any

from racedsl.runtime.records.rulings import Ruling


@dataclass(frozen=True)
class Answer:
    seat: str
    team: str | None
    question: str
    answer: Any


@dataclass(frozen=True)
class Draw:
    dice: str
    total: int
    faces: list[int] | None = None
    seat: str | None = None
    """Who was asked for it, if the dice were real."""


@dataclass(frozen=True)
class Dealt:
    pile: str
    cards: list[str]
    seat: str | None = None


Entry = Answer | Draw | Dealt | Ruling
