"""The totals that dice can make, as unbroken runs, for dice of any size."""

from functools import lru_cache
from itertools import groupby
from math import inf
from typing import NamedTuple

from racedsl.dice.dice import Dice
from racedsl.dice.effort import is_quick
from racedsl.dice.odds import Odds
from racedsl.dice.reach import Reach
from racedsl.dice.terms import Term

Run = tuple[float, float]
"""The whole numbers from one to another. An open end is infinite."""


class Totals(NamedTuple):
    runs: tuple[Run, ...]
    """Lowest first."""
    complete: bool
    """If not, only the two ends are given."""
    odds: Odds | None
    """None where they would be slow to work out."""

    def chance(self, low: float, high: float) -> float | None:
        if self.odds is None:
            return None
        return self.odds.between(None if low == -inf else int(low), None if high == inf else int(high))


@lru_cache(1024)
def totals_of(dice: Dice) -> Totals:
    settled = dice.settled()
    reach = Reach(settled.terms)
    low = -inf if reach.low is None else reach.low + settled.bonus
    high = inf if reach.high is None else reach.high + settled.bonus
    odds = settled.odds if is_quick(settled.terms) else None
    if all(map(_is_unbroken, settled.terms)):
        return Totals(((low, high),), True, odds)
    if odds is None:
        return Totals(tuple((end, end) for end in (low, high) if abs(end) < inf), False, None)
    stretches = groupby(range(odds.low, odds.low + len(odds.chances)), odds.can_roll)
    runs: list[Run] = [(each[0], each[-1]) for can, totals in stretches if can for each in [list(totals)]]
    # Far out in an exploding tail, every total is taken to be possible.
    runs[0] = low, runs[0][1]
    runs[-1] = runs[-1][0], high
    return Totals(tuple(runs), True, odds)


def _is_unbroken(term: Term) -> bool:
    # One exploding die never rests on its top face, but a second makes up for that.
    skips = term.explosion and (term.kept == 1 or term.sides == 2)
    return abs(term.times) == 1 and not skips and term.style not in ("digits", "own")
