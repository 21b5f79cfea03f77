"""Places numbers along an axis. Places are percentages, so a chart stretches and its text does not."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from racedsl.playtest.figures import figure

_MOST_STEPS = 6
_LETTERS_ACROSS = 21


class AxisTick(NamedTuple):
    place: float
    text: str


@dataclass(frozen=True)
class Scale:
    start: float
    end: float
    step: float

    def place(self, value: float) -> float:
        return 100 * (value - self.start) / (self.end - self.start)

    def ticks(self, written: Callable[[float], str] = figure) -> list[AxisTick]:
        first, last = math.ceil(self.start / self.step - 1e-9), math.floor(self.end / self.step + 1e-9)
        values = (number * self.step for number in range(first, last + 1))
        return [AxisTick(self.place(value), written(value)) for value in values]

    def ticks_across(self) -> list[AxisTick]:
        """Long numbers need more room side by side than one above another."""
        ticks = self.ticks()
        is_crowded = sum(len(each.text) + 1 for each in ticks) > _LETTERS_ACROSS
        return ticks[::2] if is_crowded else ticks


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10 and so on, or of their tenths, that is at least so large."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(times * power for times in (1, 2, 5, 10) if times * power >= least * (1 - 1e-9))


def scale_over(values: Iterable[float], *, finest: float = 0.01, tight: bool = False) -> Scale:
    """It runs on to round numbers, unless it is `tight`."""
    seen = list(values)
    low, high = min(seen), max(seen)
    if low == high:
        high = low + max(1, abs(low) / 10)
    step = round_step(max(finest, (high - low) / _MOST_STEPS))
    if tight:
        return Scale(low, high, step)
    start = math.floor(low / step + 1e-9) * step
    return Scale(start, max(start + step, math.ceil(high / step - 1e-9) * step), step)
