"""The exact odds of a roll, and the questions that a table asks of them."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate, pairwise
from math import fsum, nextafter
from operator import mul
from typing import NamedTuple

from racedsl.dice.chances import convolve, term_chances
from racedsl.dice.effort import check_effort
from racedsl.dice.reach import Reach
from racedsl.dice.terms import Term

GUIDE_CELLS = 1024
_MOST_KEPT = 100
_ALMOST_NEVER = nextafter(0.0, 1.0)
_ALMOST_ALWAYS = nextafter(1.0, 0.0)


class Odds:
    """The chance of every total. A chance is exactly 0 or 1 only for the impossible or the certain.

    `high` is None when dice explode upward. When exploding dice are subtracted there is no lowest
    total either: `bottomless` is then true, and `low` is where the negligible tail was cut.

    `chances` and `cumulative` start at `low`, and are shared: do not change them. To draw a total,
    take `low + bisect.bisect(cumulative, random.random())`.
    """

    __slots__ = (
        "_at_least",
        "_bonus",
        "_reach",
        "_terms",
        "bottomless",
        "chances",
        "cumulative",
        "guide",
        "high",
        "low",
        "mean",
    )

    def __init__(self, terms: tuple[Term, ...], bonus: int) -> None:
        """Use `Dice.odds`, which settles the terms first."""
        table = _table(terms)
        self._terms, self._bonus = terms, bonus
        self._at_least: dict[int, float] = {}
        self._reach = table.reach
        self.low: int = table.low + bonus
        self.high: int | None = None if table.reach.high is None else table.reach.high + bonus
        self.bottomless: bool = table.reach.low is None
        self.mean: float = table.mean + bonus
        self.chances: list[float] = table.chances
        self.cumulative: list[float] = table.cumulative

    def make_guide(self) -> None:
        """`guide[floor(luck * GUIDE_CELLS)]` is then that bisection's answer, or 0 where it must be made."""
        self.guide = _guide(self._terms)

    def can_roll(self, total: int) -> bool:
        return total - self._bonus in self._reach

    def chance_of(self, total: int) -> float:
        return self.between(total, total)

    def at_least(self, total: int) -> float:
        if total not in self._at_least:
            if len(self._at_least) > _MOST_KEPT:
                self._at_least.clear()
            self._at_least[total] = self.between(total, None)
        return self._at_least[total]

    def between(self, low: int | None, high: int | None) -> float:
        """The chance of a total from `low` to `high`, both included; None leaves that end open."""
        from_bottom = low is None or (not self.bottomless and low <= self.low)
        to_top = high is None or (self.high is not None and high >= self.high)
        if from_bottom and to_top:
            return 1.0
        start = 0 if low is None else max(low - self.low, 0)
        stop = None if high is None else max(high - self.low + 1, 0)
        chance = sum(self.chances[start:stop])
        return uncertain(chance) if chance or self._can_roll_between(low, high) else 0.0

    def _can_roll_between(self, low: int | None, high: int | None) -> bool:
        if not self.bottomless:
            low = self.low if low is None else max(low, self.low)
        if self.high is not None:
            high = self.high if high is None else min(high, self.high)
        return low is None or high is None or any(map(self.can_roll, range(low, high + 1)))


def uncertain(chance: float) -> float:
    """Undo rounding to 0 or 1, for something known to be possible and not certain."""
    return min(max(chance, _ALMOST_NEVER), _ALMOST_ALWAYS)


def percent(chance: float) -> str:
    """`72%` or `7.2%`; what is not certain never shows as 0% or 100%."""
    figure = f"{100 * chance:.1f}".removesuffix(".0")
    if figure == "0" and chance > 0:
        return "<0.1%"
    if figure == "100" and chance < 1:
        return ">99.9%"
    return f"{figure}%"


class _Table(NamedTuple):
    """The odds of terms with no bonus, which all bonuses share."""

    low: int
    mean: float
    chances: list[float]
    cumulative: list[float]
    reach: Reach


@lru_cache(1024)
def _guide(terms: tuple[Term, ...]) -> list[int]:
    cumulative = _table(terms).cumulative
    edges = [bisect(cumulative, cell / GUIDE_CELLS) for cell in range(GUIDE_CELLS + 1)]
    return [start if start == end else 0 for start, end in pairwise(edges)]


@lru_cache(1024)
def _table(terms: tuple[Term, ...]) -> _Table:
    # Large multipliers go last, which keeps the lists short for longest.
    in_order = sorted(terms, key=lambda term: abs(term.times))
    check_effort(in_order)
    low, mean, chances = 0, 0.0, [1.0]
    for term in in_order:
        part = term_chances(term)
        totals = range(term.kept * term.faces[0], term.kept * term.faces[0] + len(part))
        mean += term.times * fsum(map(mul, totals, part)) / fsum(part)
        low += term.times * totals[0 if term.times > 0 else -1]
        chances = convolve(chances, part if term.times > 0 else part[::-1], abs(term.times))
    running = list(accumulate(chances))
    # Dividing makes the last entry exactly 1, so that no draw can run past it.
    cumulative = [so_far / running[-1] for so_far in running]
    return _Table(low, mean, chances, cumulative, Reach(terms))
