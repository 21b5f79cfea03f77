"""The question that picks the cards of a pattern."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from racedsl.cards.patterns import MOST_WAYS, HandRanking
from racedsl.diagnostics.problems import listed
from racedsl.runtime.questions.forms import PickSome, WrongAnswer, flattened


@dataclass(kw_only=True)
class PickCards(PickSome):
    ranking: HandRanking
    patterns: Sequence[int]
    fewest: int = 0
    most: int = 0

    def __post_init__(self) -> None:
        held = (pattern for pattern in self.patterns if self.ranking.holds(self.options, pattern))
        ways = (way for pattern in held for way in self.ranking.ways(self.options, pattern))
        # The cheapest first.
        ranked = sorted(islice(ways, MOST_WAYS), key=lambda way: sum(rank for rank, _ in way))
        self._ways = list({frozenset(cards := [card for _, card in way]): cards for way in ranked}.values())
        useful = {card for way in self._ways for card in way}
        self.options = [card for card in self.options if card in useful]
        self.fewest, self.most = (extreme(map(len, self._ways), default=0) for extreme in (min, max))

    @property
    def answers(self) -> int:
        return min(2, len(self._ways))

    def usual(self) -> list[Any]:
        return self._ways[0]

    def at_random(self, luck: Random) -> list[Any]:
        return luck.choice(self._ways)

    def advised(self, preferences: Iterable[Any]) -> list[Any]:
        preferred = set(flattened(preferences))
        return max(self._ways, key=lambda way: len(preferred.intersection(way)))

    def restored(self, written: Any) -> list[Any]:
        cards = super().restored(written)
        ways = (way for pattern in self.patterns for way in self.ranking.ways(cards, pattern))
        if not any(len(way) == len(cards) for way in ways):
            names = listed((self.ranking.names[pattern] for pattern in self.patterns), "or")
            raise WrongAnswer(f"Those cards do not make {names}. {self.shown(self.usual())} would.")
        return cards
