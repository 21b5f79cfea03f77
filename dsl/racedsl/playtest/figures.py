"""Rates and spreads, and whether two of them differ by more than luck."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from racedsl.playtest.tallies import PARTS, Values

_INTERVAL = 1.96
BEYOND_LUCK = 3.3
"""Standard errors. Luck alone goes so far once in a thousand tries, and a playtest makes a few dozen."""


class Rate(NamedTuple):
    hits: float
    games: int

    @property
    def share(self) -> float:
        return self.hits / self.games

    @property
    def error(self) -> float:
        # Two hits and two misses are thrown in, so that a rate of 0 or 1 is not taken for certain.
        share = (self.hits + 2) / (self.games + 4)
        return math.sqrt(share * (1 - share) / (self.games + 4))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        share, room = min(1.0, self.share), _INTERVAL**2 / self.games
        middle, half = share + room / 2, math.sqrt(room * share * (1 - share) + room**2 / 4)
        return max(0.0, (middle - half) / (1 + room)), min(1.0, (middle + half) / (1 + room))

    def is_above(self, share: float) -> bool:
        return self.share - BEYOND_LUCK * self.error > share

    def beats(self, other: "Rate", *, same_games: bool = False) -> bool:
        """In the same games one's win is the other's loss, which makes the gap swing more."""
        error = self.error + other.error if same_games else math.hypot(self.error, other.error)
        return self.share - other.share > BEYOND_LUCK * error


@dataclass
class Spread:
    games: int
    mean: float
    deviation: float
    least: float
    low: float
    """One game in 20 is below `low`, and one in 20 above `high`."""
    median: float
    high: float
    most: float
    histogram: list[tuple[float, float]]
    """Each value, and its share of the games."""
    shares: dict[str, float] | None = None
    """For a ladder or a yes or no, the histogram by name. The figures above count rungs from 0."""

    def differs_from(self, other: "Spread") -> bool:
        error = math.sqrt(self.deviation**2 / self.games + other.deviation**2 / other.games)
        return abs(self.mean - other.mean) > BEYOND_LUCK * error


def spread_of(values: Values) -> Spread:
    counts = sorted(values.counts.items())
    so_far = list(accumulate(times for _, times in counts))
    games = so_far[-1]
    deviation = math.sqrt(values.squares * games - values.total**2) / games / PARTS
    least, most = (int(end) if end.denominator == 1 else float(end) for end in values.ends)
    low, median, high = (
        max(least, min(most, counts[bisect_left(so_far, share * games)][0])) for share in (0.05, 0.5, 0.95)
    )
    histogram = [(value, times / games) for value, times in counts]
    return Spread(games, values.total / games / PARTS, deviation, least, low, median, high, most, histogram)


def figure(number: float) -> str:
    """A mean, to about three digits."""
    places = 0 if abs(number) >= 100 else 1 if abs(number) >= 1 else 2 if abs(number) >= 0.1 else 3
    text = f"{number:,.{places}f}"
    if not float(text.replace(",", "")):
        return "<0.001" if number > 0 else "0"
    return text.rstrip("0").rstrip(".") if places else text
