"""Sets, runs and suits in any deck: short hands and duplicate cards too."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, islice, product
from operator import itemgetter
from typing import Any, NamedTuple

# Ways come highest first, so a hand of dozens of cards loses nothing that matters by this limit.
MOST_WAYS = 5000
_MOST_SHAPES = 20_000

Card = Any
Reader = Callable[[Card], Any]
# The cards of a pattern in the order that ranks it, each with the rank that it counts as.
Way = tuple[tuple[int, Card], ...]


class Part(NamedTuple):
    size: int
    in_a_row: bool
    alike: Reader | None


class Hand(int):
    """A hand's worth: a better hand is a larger number."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class HandRanking:
    names: Sequence[str]
    patterns: Sequence[Sequence[Part]]
    """From the worst to the best."""
    size: int
    rank: Reader
    rank_names: Sequence[str]
    wraps: bool
    _known: dict[object, bool] = field(default_factory=dict, compare=False)

    def holds(self, cards: Sequence[Card], pattern: int) -> bool:
        shape = self._shape(cards, pattern)
        if shape is None:
            return self._is_possible(cards, pattern) and next(self.ways(cards, pattern), None) is not None
        if (held := self._known.get(key := (pattern, shape))) is None:
            if len(self._known) > _MOST_SHAPES:
                self._known.clear()
            held = self._known[key] = next(self.ways(cards, pattern), None) is not None
        return held

    def _shape(self, cards: Sequence[Card], pattern: int) -> object:
        """All that the pattern can tell about these cards, where many hands share that."""
        parts = self.patterns[pattern]
        if len(parts) == 1 and parts[0].in_a_row and not parts[0].alike:
            return frozenset(map(self.rank, cards))
        if alike := self._only_stats[pattern]:
            values = list(map(alike, cards))
            return tuple(sorted(map(values.count, set(values))))
        return None

    @cached_property
    def _only_stats(self) -> list[Reader | None]:
        """For each pattern that is only sets of one stat, that stat."""
        stats = ({None if part.in_a_row else part.alike for part in parts} for parts in self.patterns)
        return [each.pop() if len(each) == 1 else None for each in stats]

    def _is_possible(self, cards: Sequence[Card], pattern: int) -> bool:
        for size, _, alike in self.patterns[pattern]:
            if alike and max(map((values := list(map(alike, cards))).count, set(values)), default=0) < size:
                return False
        return True

    def ways(self, cards: Sequence[Card], pattern: int) -> Iterator[Way]:
        """Every way to make the pattern. Within one set or run, higher cards come first."""
        ranked = self._ranked(cards)
        return self._ways(ranked, self.patterns[pattern], frozenset())

    def _ranked(self, cards: Sequence[Card]) -> list[tuple[int, Card]]:
        return sorted(zip(map(self.rank, cards), cards, strict=True), key=itemgetter(0), reverse=True)

    def _ways(
        self, cards: Sequence[tuple[int, Card]], parts: Sequence[Part], used: frozenset[Any]
    ) -> Iterator[Way]:
        if not parts:
            yield ()
            return
        count, in_a_row, alike = parts[0]
        groups: dict[Any, list[tuple[int, Card]]] = {}
        for each in cards:
            groups.setdefault(alike(each[1]) if alike else None, []).append(each)
        for value, group in groups.items():
            # Two parts that are alike in the same stat need different values of it.
            if len(group) < count or (alike and (alike, value) in used):
                continue
            for way in self._runs(group, count) if in_a_row else combinations(group, count):
                taken = {id(card) for _, card in way}
                rest = [each for each in cards if id(each[1]) not in taken] if parts[1:] else ()
                for more in self._ways(rest, parts[1:], used | {(alike, value)}):
                    yield way + more

    def _runs(self, cards: Sequence[tuple[int, Card]], length: int) -> Iterator[Way]:
        by_rank: dict[int, list[tuple[int, Card]]] = {}
        for each in cards:
            by_rank.setdefault(each[0], []).append(each)
        if self.wraps and length < len(self.rank_names):
            by_rank[-1] = [(-1, card) for _, card in by_rank.get(len(self.rank_names) - 1, ())]
        for top in by_rank:
            if top - length + 1 in by_rank:
                yield from product(*(by_rank.get(top - step, ()) for step in range(length)))

    def best(self, cards: Sequence[Card]) -> Hand:
        ranked = self._ranked(cards)
        for pattern in reversed(range(len(self.patterns))):
            if self.holds(cards, pattern):
                ways = self._first_ways(ranked, pattern)
                return self._hand(pattern, max(self._with_kickers(way, ranked) for way in ways))
        return self._hand(-1, self._with_kickers((), ranked))

    def _first_ways(self, ranked: Sequence[tuple[int, Card]], pattern: int) -> Iterator[Way]:
        return islice(self._ways(ranked, self.patterns[pattern], frozenset()), MOST_WAYS)

    def _with_kickers(self, way: Way, ranked: Sequence[tuple[int, Card]]) -> list[int]:
        taken = {id(card) for _, card in way}
        return [rank for rank, _ in (*way, *(each for each in ranked if id(each[1]) not in taken))][
            : self.size
        ]

    def _hand(self, pattern: int, ranks: list[int]) -> Hand:
        # A missing card counts below the lowest, and so does the highest rank at the foot of a run.
        worth = pattern + 1
        for rank in [*ranks, *[-2] * (self.size - len(ranks))]:
            worth = worth * (len(self.rank_names) + 2) + rank + 2
        hand = Hand(worth)
        cards = ", ".join(self.rank_names[rank] for rank in ranks)
        hand.name = f"{self.names[pattern] if pattern >= 0 else 'Nothing'} ({cards})" if ranks else "no cards"
        return hand
