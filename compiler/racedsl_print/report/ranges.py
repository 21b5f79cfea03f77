"""Several spreads of one thing, one under another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from racedsl.playtest.figures import Spread
from racedsl_print.report.scales import Scale, scale_over


@dataclass
class RangeChart:
    title: str
    spreads: Sequence[tuple[str, Spread]]
    scale: Scale

    @property
    def label_length(self) -> int:
        return max(len(label) for label, _ in self.spreads)


@dataclass
class ShareTable:
    """Shares of games, shaded by size."""

    title: str
    columns: list[str]
    shares: dict[str, list[float]]


def range_chart(title: str, spreads: Sequence[tuple[str, Spread]]) -> RangeChart:
    ends = [end for _, each in spreads for end in (each.least, each.most)]
    is_whole = all(float(end).is_integer() for end in ends)
    return RangeChart(title, spreads, scale_over(ends, finest=1 if is_whole else 0.1, tight=True))


def rung_table(title: str, spreads: Mapping[str, Spread]) -> ShareTable:
    """For a ladder or a yes or no, whose average would mean nothing."""
    heights = {
        rung: height
        for each in spreads.values()
        for rung, (height, _) in zip(each.shares or {}, each.histogram, strict=False)
    }
    rungs = sorted(heights, key=heights.__getitem__)
    shares = {name: [(each.shares or {}).get(rung, 0.0) for rung in rungs] for name, each in spreads.items()}
    return ShareTable(title, rungs, shares)
