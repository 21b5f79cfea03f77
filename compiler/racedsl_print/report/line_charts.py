"""Line charts, each line named at its end so that colour is never the only key."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from racedsl.playtest.figures import figure
from racedsl_print.report.scales import AxisTick, Scale, scale_over

_MOST_POINTS = 240
_MOST_DOTS = 25
_MOST_OWN_TICKS = 8
_LONGEST_LABEL = 14
_LABEL_HEIGHT = 18
_LEAST_HEIGHT = 190


class ChartPoint(NamedTuple):
    x: float
    y: float
    interval: tuple[float, float] | None = None


class Series(NamedTuple):
    name: str
    points: Sequence[ChartPoint]
    pen: int | None
    """Its colour and dashes, or None for a line that is only there to measure others by."""


@dataclass
class ChartLine:
    name: str
    pen: int | None
    label: str
    label_place: float
    places: list[ChartPoint]
    """From the top left."""

    @property
    def path(self) -> str:
        return _path((each.x, each.y) for each in self.places)

    @property
    def band(self) -> str:
        edges = [(each.x, each.interval) for each in self.places if each.interval]
        return _path([*((x, low) for x, (low, _) in edges), *((x, high) for x, (_, high) in edges[::-1])])

    @property
    def dots(self) -> list[ChartPoint]:
        is_measured = self.places[0].interval and len(self.places) <= _MOST_DOTS
        return self.places if is_measured else self.places[-1:] * (self.pen is not None)


@dataclass
class LineChart:
    title: str
    across: str
    lines: list[ChartLine]
    x_ticks: list[AxisTick]
    y_ticks: list[AxisTick]
    height: int
    needs_key: bool
    """The names are too long to stand by the lines, which are numbered instead."""
    description: str

    @property
    def label_length(self) -> int:
        return max(len(line.label) for line in self.lines)


def line_chart(
    title: str,
    across: str,
    series: Sequence[Series],
    written: Callable[[float], str] = figure,
    beside: Sequence[Series] = (),
) -> LineChart:
    """The scales also make room for what is drawn `beside` it, so that the charts can be compared."""
    points = [point for each in (*series, *beside) for point in each.points]
    xs = sorted({point.x for point in points})
    x_scale = scale_over(xs, finest=1 if all(float(x).is_integer() for x in xs) else 0.01, tight=True)
    ys = [y for point in points for y in (point.y, *(point.interval or ()))]
    # Tracks that stay far from 0 would be squashed together by showing it.
    is_far_from_zero = not points[0].interval and min(ys) > max(ys) / 2
    y_scale = scale_over(ys if is_far_from_zero else [0, *ys])

    def placed(point: ChartPoint) -> ChartPoint:
        y, *ends = (100 - y_scale.place(each) for each in (point.y, *(point.interval or ())))
        return ChartPoint(x_scale.place(point.x), y, (ends[0], ends[1]) if ends else None)

    height = max(_LEAST_HEIGHT, _LABEL_HEIGHT * len(series))
    needs_key = any(len(each.name) > _LONGEST_LABEL for each in series)
    label_places = _kept_apart([placed(each.points[-1]).y for each in series], 100 * _LABEL_HEIGHT / height)
    lines = [
        ChartLine(
            each.name,
            each.pen,
            str(number) if needs_key else each.name,
            place,
            [placed(point) for point in _thinned(each.points)],
        )
        for number, (each, place) in enumerate(zip(series, label_places, strict=True), 1)
    ]
    description = " ".join([f"{title}, by {across}.", *(_described(each, written) for each in series)])
    return LineChart(
        title, across, lines, _x_ticks(x_scale, xs), y_scale.ticks(written), height, needs_key, description
    )


def _x_ticks(scale: Scale, xs: Sequence[float]) -> list[AxisTick]:
    """The values themselves, where they have room."""
    ticks = [AxisTick(scale.place(x), figure(x)) for x in xs[: _MOST_OWN_TICKS + 1]]
    gaps = (right.place - left.place - 4 * len(right.text) for left, right in pairwise(ticks))
    return ticks if len(xs) <= _MOST_OWN_TICKS and all(gap > 4 for gap in gaps) else scale.ticks_across()


def _path(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{y:.1f}" for x, y in corners)


def _thinned(points: Sequence[ChartPoint]) -> list[ChartPoint]:
    # Each point of a sweep may be the odd one out, so none of them is dropped.
    stride = 1 if points[0].interval else math.ceil(len(points) / _MOST_POINTS)
    return [*points[:-1:stride], points[-1]]


def _kept_apart(wanted: Sequence[float], gap: float) -> list[float]:
    """Labels that would overlap are spread evenly about their middle, in the same order."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)

    def top_of(cluster: list[int]) -> float:
        extent = gap * (len(cluster) - 1)
        return max(0.0, min(100 - extent, sum(wanted[each] for each in cluster) / len(cluster) - extent / 2))

    clusters: list[list[int]] = []
    for number in order:
        cluster = [number]
        while clusters and top_of(clusters[-1]) + gap * len(clusters[-1]) > top_of(cluster):
            cluster = clusters.pop() + cluster
        clusters.append(cluster)
    places = {each: top_of(cluster) + gap * row for cluster in clusters for row, each in enumerate(cluster)}
    return [places[number] for number in range(len(wanted))]


def _described(series: Series, written: Callable[[float], str]) -> str:
    first, last = series.points[0], series.points[-1]
    peak = max(series.points, key=lambda point: point.y)
    stops = dict.fromkeys((first, peak, last))
    return f"{series.name}: {', '.join(f'{written(each.y)} at {figure(each.x)}' for each in stops)}."
