"""The journal: everything that came into a game from outside its rules, in order."""

from dataclasses import dataclass
from typing import Any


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


@dataclass(frozen=True)
class Dealt:
    pile: str
    cards: list[str]


@dataclass(frozen=True)
class Intervention:
    """One of the ruleset's GM actions, taken while a question was open."""

    question: str
    gm_action: str


Entry = Answer | Draw | Dealt | Intervention
