"""The game's own numbers: how they move, and where they end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from racedsl.playtest.figures import Spread, figure
from racedsl.playtest.summaries import Summary
from racedsl_print.report.line_charts import ChartPoint, LineChart, Series, line_chart
from racedsl_print.report.ranges import RangeChart, ShareTable, range_chart, rung_table
from racedsl_print.report.wording import as_heading

_SHARED = "Shared"


@dataclass
class Tracks:
    charts: list[LineChart] = field(default_factory=list)
    level: list[str] = field(default_factory=list)
    """Those that are the same after every round."""


@dataclass
class FinalStats:
    ranges: list[RangeChart] = field(default_factory=list)
    ladders: list[ShareTable] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)
    """Those that end the same in every game, and for every team."""


def tracks_of(summary: Summary) -> Tracks:
    tracks = Tracks()
    for name, series in _series_by_track(summary):
        if any(point.y != each.points[0].y for each in series for point in each.points):
            tracks.charts.append(line_chart(as_heading(name), "round", series))
        else:
            tracks.level.append(name)
    return tracks


def _series_by_track(summary: Summary) -> Iterator[tuple[str, list[Series]]]:
    def points(means: Sequence[float]) -> list[ChartPoint]:
        return [ChartPoint(*each) for each in enumerate(means)]

    for name in dict.fromkeys(name for team in summary.teams for name in team.tracks):
        holders = ((pen, team) for pen, team in enumerate(summary.teams) if name in team.tracks)
        yield name, [Series(team.name, points(team.tracks[name]), pen) for pen, team in holders]
    for name, means in summary.shared_tracks.items():
        yield name, [Series(_SHARED, points(means), 0)]


def final_stats_of(summary: Summary) -> FinalStats:
    stats = FinalStats()
    for name, spreads in _spreads_by_stat(summary):
        if len({end for each in spreads.values() for end in (each.least, each.most)}) == 1:
            only = next(iter(spreads.values()))
            stats.fixed.append(f"{name} is {next(iter(only.shares)) if only.shares else figure(only.least)}")
        elif any(each.shares for each in spreads.values()):
            stats.ladders.append(rung_table(as_heading(name), spreads))
        else:
            stats.ranges.append(range_chart(as_heading(name), list(spreads.items())))
    # What play changes comes before what the sheets gave.
    stats.ranges.sort(key=lambda chart: not any(each.deviation for _, each in chart.spreads))
    return stats


def _spreads_by_stat(summary: Summary) -> Iterator[tuple[str, Mapping[str, Spread]]]:
    for name in dict.fromkeys(name for team in summary.teams for name in team.stats):
        yield name, {team.name: team.stats[name] for team in summary.teams if name in team.stats}
    for name, spread in summary.shared_stats.items():
        yield name, {_SHARED: spread}


def title_table(summary: Summary) -> ShareTable | None:
    """The longer list runs down the page."""
    teams, titles = summary.teams, list(summary.teams[0].titles)
    if not titles:
        return None
    if len(teams) > len(titles):
        return ShareTable("Titles", titles, {team.name: list(team.titles.values()) for team in teams})
    shares = {title: [team.titles[title] for team in teams] for title in titles}
    return ShareTable("Titles", [team.name for team in teams], shares)
