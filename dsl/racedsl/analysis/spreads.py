"""A spread: the values that something may have in play, one by one where they are few."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import inf, isinf
from typing import Any

MOST_VALUES = 64
_HUGE = 10**12


@dataclass(frozen=True)
class Spread:
    low: float = -inf
    high: float = inf
    values: tuple[Any, ...] = ()
    """All of them, or none if they are many or not known. The bounds mean nothing except for numbers."""

    def nearest(self, number: float) -> float:
        if self.values:
            closest: float = min(self.values, key=lambda value: abs(value - number))
            return closest
        return min(max(number, self.low), self.high)


ANYTHING = Spread()


def one_of(values: Iterable[Any]) -> Spread:
    distinct = tuple(dict.fromkeys(values))
    few = distinct if len(distinct) <= MOST_VALUES else ()
    if not distinct or not all(isinstance(value, int | Fraction) for value in distinct):
        return Spread(values=few)
    low, high = min(distinct), max(distinct)
    return Spread(low, high, few) if low > -_HUGE and high < _HUGE else ANYTHING


def between(low: float, high: float) -> Spread:
    """Any number from one to the other. A bound that is out of all reason is no bound."""
    return Spread(low if abs(low) < _HUGE else -inf, high if abs(high) < _HUGE else inf)


def whole_numbers(low: float, high: float) -> Spread:
    if isinf(low) or isinf(high) or high - low >= MOST_VALUES:
        return between(low, high)
    return one_of(range(int(low), int(high) + 1))


def any_of(spreads: Iterable[Spread]) -> Spread:
    each = list(spreads)
    if all(spread.values for spread in each):
        return one_of(value for spread in each for value in spread.values)
    return between(min(spread.low for spread in each), max(spread.high for spread in each))


def added(first: Spread, second: Spread, sign: int = 1) -> Spread:
    if first.values and second.values:
        return one_of(a + sign * b for a in first.values for b in second.values)
    low, high = sorted((sign * second.low, sign * second.high))
    return between(first.low + low, first.high + high)


def multiplied(first: Spread, second: Spread) -> Spread:
    corners = [a * b if a and b else 0 for a in (first.low, first.high) for b in (second.low, second.high)]
    return between(min(corners), max(corners))
