"""The odds of one roll against another."""

from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from racedsl.dice.dice import Dice
from racedsl.dice.odds import Odds, uncertain


class Matchup(NamedTuple):
    """The first side's chances, where the higher total wins."""

    win: float
    tie: float
    lose: float


@lru_cache(1024)
def versus(a: Dice, b: Dice) -> Matchup:
    """Roll `a` against `b`. A chance is exactly 0 or 1 only for the impossible or the certain."""
    ours, theirs = a.odds, b.odds
    chances = (_beats(ours, theirs), _ties(ours, theirs), _beats(theirs, ours))
    only_one_outcome = chances.count(0.0) == 2
    return Matchup(*(chance and (1.0 if only_one_outcome else uncertain(chance)) for chance in chances))


def _totals(odds: Odds) -> range:
    return range(odds.low, odds.low + len(odds.chances))


def _beats(ours: Odds, theirs: Odds) -> float:
    if ours.high is not None and not theirs.bottomless and ours.high <= theirs.low:
        return 0.0
    below = list(accumulate(theirs.chances, initial=0.0))
    return uncertain(
        sum(
            chance * below[min(place, len(below) - 1)]
            for place, chance in enumerate(ours.chances, ours.low - theirs.low)
            if place > 0 and chance
        )
    )


def _ties(ours: Odds, theirs: Odds) -> float:
    chance = sum(
        chance * theirs.chances[place]
        for place, chance in enumerate(ours.chances, ours.low - theirs.low)
        if 0 <= place < len(theirs.chances)
    )
    # A tie far out in an exploding tail is too rare to count, but it can happen.
    totals = chain(_totals(ours), _totals(theirs))
    possible = chance or any(ours.can_roll(total) and theirs.can_roll(total) for total in totals)
    return uncertain(chance) if possible else 0.0
