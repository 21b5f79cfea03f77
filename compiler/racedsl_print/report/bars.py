"""Bar charts: a row for each thing, with its name and its figure in plain text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from racedsl.dice import percent
from racedsl.playtest.summaries import Standing

_LONG_LABEL = 24


@dataclass
class Bar:
    label: str
    value: float
    text: str
    interval: tuple[float, float] | None = None
    note: str = ""
    pen: int | None = None
    """Which of the colours, where bars are to be told apart."""
    is_minor: bool = False


@dataclass
class BarChart:
    title: str
    bars: list[Bar]
    note: str = ""
    fair_share: float | None = None
    full: float | None = None
    """The value that fills the width; without one, the largest does."""
    fair_share_name: str = "Fair share"

    def __post_init__(self) -> None:
        # Notes are in smaller type.
        lengths = (max(len(bar.label), len(bar.note) * 3 // 4) for bar in self.bars)
        self.label_length = max(lengths, default=0)
        self.reach = max(
            [self.fair_share or 0, *(bar.interval[1] if bar.interval else bar.value for bar in self.bars)]
        )

    @property
    def has_long_labels(self) -> bool:
        return self.label_length > _LONG_LABEL

    @property
    def has_intervals(self) -> bool:
        return any(bar.interval for bar in self.bars)

    def place(self, value: float) -> float:
        return 100 * value / (self.full or self.reach or 1)


def rate_bar(
    label: str,
    share: float,
    interval: tuple[float, float] | None = None,
    note: str = "",
    pen: int | None = None,
) -> Bar:
    return Bar(label, share, percent(share), interval, note, pen)


def win_bar(standing: Standing, note: str = "") -> Bar:
    return rate_bar(standing.name, standing.win_rate, standing.win_interval, note)


def share_chart(
    title: str, shares: Mapping[str, float], note: str = "", full: float | None = None
) -> BarChart:
    return BarChart(title, [rate_bar(*each) for each in shares.items()], note, full=full)


def on_one_scale(charts: Iterable[BarChart]) -> list[BarChart]:
    """Charts that stand side by side get compared by eye. Those with no bars are left out."""
    drawn = [chart for chart in charts if chart.bars]
    full = max((chart.reach for chart in drawn), default=0)
    label_length = max((chart.label_length for chart in drawn), default=0)
    for chart in drawn:
        chart.full, chart.label_length = full, label_length
    return drawn
