"""A spread as columns."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from racedsl.playtest.figures import Spread
from racedsl_print.report.scales import AxisTick, Scale, round_step, scale_over
from racedsl_print.report.wording import between

_MOST_COLUMNS = 36
_FEWEST_COLUMNS = 7


class HistogramColumn(NamedTuple):
    left: float
    width: float
    height: float
    values: str
    share: float
    is_usual: bool


@dataclass
class Histogram:
    noun: str
    spread: Spread
    columns: list[HistogramColumn]
    ticks: list[AxisTick]
    off_the_chart: float
    """The share of games so long that drawing them would squash the rest."""


def histogram_of(noun: str, spread: Spread) -> Histogram:
    """The spread is of whole numbers, from 0 up."""
    furthest = spread.high + 2 * (spread.high - spread.low) + _FEWEST_COLUMNS
    drawn = [(value, share) for value, share in spread.histogram if value <= furthest] or spread.histogram
    least, most = drawn[0][0], drawn[-1][0]
    # Long values come rounded to three digits, and narrower columns would have gaps between them.
    grain = 10 ** max(0, len(str(int(most))) - 3)
    width = round(round_step(max(grain, (most - least + 1) / _MOST_COLUMNS)))
    first, last = int(least // width), int(most // width)
    spare = math.ceil(max(0, _FEWEST_COLUMNS - (last - first + 1)) / 2)
    first = max(0, first - spare)
    last = max(last + spare, first + _FEWEST_COLUMNS - 1)
    shares = dict.fromkeys(range(first, last + 1), 0.0)
    for value, share in drawn:
        shares[int(value // width)] += share
    start, end = first * width - 0.5, (last + 1) * width - 0.5
    scale = Scale(start, end, scale_over([start, end], finest=width).step)
    first_usual, last_usual = (float(f"{end:.3g}") // width for end in (spread.low, spread.high))
    tallest = max(shares.values())
    columns = [
        HistogramColumn(
            scale.place(number * width - 0.5),
            100 / len(shares),
            max(1.0, 100 * share / tallest),
            between(number * width, (number + 1) * width - 1),
            share,
            first_usual <= number <= last_usual,
        )
        for number, share in shares.items()
        if share
    ]
    beyond = sum(share for _, share in spread.histogram[len(drawn) :])
    return Histogram(noun, spread, columns, scale.ticks_across(), beyond)
