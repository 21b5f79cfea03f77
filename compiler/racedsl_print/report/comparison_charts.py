"""Charts that set several studies against each other."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from racedsl.dice import percent
from racedsl.playtest.comparisons import Comparison, team_in
from racedsl.playtest.figures import Rate
from racedsl.playtest.studies import Study
from racedsl.playtest.summaries import TeamSummary
from racedsl_print.report.bars import BarChart, on_one_scale, rate_bar
from racedsl_print.report.fairness import broken_share
from racedsl_print.report.line_charts import ChartPoint, LineChart, Series, line_chart
from racedsl_print.report.ranges import RangeChart, range_chart
from racedsl_print.report.wording import as_heading

_NUMBER = re.compile(r"[-+]?\d{1,15}(\.\d+)?")
_LENGTHS = ("rounds", "rolls", "decisions")
_FEW_STUDIES = 4
_MOST_BANDS = 4
"""More would blur together, so each gets a chart of its own."""
_FEW_TO_CHART_IN_FULL = 12

RateIn = Callable[[Study], Rate | None]


@dataclass
class ComparisonSection:
    heading: str
    note: str
    lines: list[LineChart] = field(default_factory=list)
    bars: list[BarChart] = field(default_factory=list)
    ranges: list[RangeChart] = field(default_factory=list)


def is_numeric(comparison: Comparison) -> bool:
    labels = [study.label for study in comparison.studies]
    return bool(comparison.varied) and len(labels) > 1 and all(map(_NUMBER.fullmatch, labels))


def in_order(comparison: Comparison) -> list[Study]:
    """Numbers by size, a team's choices from its best, and all else as given."""
    if is_numeric(comparison):
        return sorted(comparison.studies, key=lambda study: float(study.label))
    if comparison.team:
        wins = _of_team(comparison.team, _wins)
        return sorted(comparison.studies, key=lambda study: -(rate.share if (rate := wins(study)) else 0))
    return comparison.studies


def sections_of(comparison: Comparison) -> list[ComparisonSection]:
    studies = in_order(comparison)
    names = [comparison.team] if comparison.team else comparison.team_names
    wins = {name: _of_team(name, _wins) for name in names}
    finishes = {name: _of_team(name, _finishes) for name in names}
    failures: dict[str, RateIn] = {
        "Nobody wins": lambda study: _in_games(study, study.summary.no_winner_rate),
        "It breaks": lambda study: _in_games(study, broken_share(study.summary)),
    }
    failures = {name: rate for name, rate in failures.items() if _ever(studies, rate)}
    asked = [
        ("Who wins?", "Share of games won. A shared win is split among the winners.", wins),
        ("Who finishes?", "Share of games in which a team got to the end.", finishes),
        ("When is there no winner?", "Share of games.", failures),
    ]
    if len(studies) > _FEW_TO_CHART_IN_FULL and not is_numeric(comparison):
        # Each would be as long again as the first, and the table has their figures.
        asked = asked[:1]
    sections = [
        (_as_lines if is_numeric(comparison) else _as_bars)(
            comparison, ComparisonSection(heading, note), rates, rates is wins
        )
        for heading, note, rates in asked
        if any(_ever(studies, rate) for rate in rates.values())
    ]
    if is_numeric(comparison) or len(studies) <= _FEW_TO_CHART_IN_FULL:
        sections.append(_length(comparison, studies))
    return sections


def _wins(team: TeamSummary) -> Rate:
    return team.wins


def _finishes(team: TeamSummary) -> Rate:
    return Rate(team.finish_rate * team.games, team.games)


def _in_games(study: Study, share: float) -> Rate:
    return Rate(share * study.summary.games, study.summary.games)


def _of_team(name: str, rate_of: Callable[[TeamSummary], Rate]) -> RateIn:
    return lambda study: rate_of(team) if (team := team_in(study.summary, name)) else None


def _ever(studies: Sequence[Study], rate_in: RateIn) -> bool:
    return any(rate and rate.hits for rate in map(rate_in, studies))


def _fair_shares(studies: Sequence[Study]) -> list[float]:
    """None are given where teams have allies, since a side's share is not its teams'."""
    if any(len(study.summary.sides) < len(study.summary.teams) for study in studies):
        return []
    return [sum(team.win_rate for team in each.summary.teams) / len(each.summary.teams) for each in studies]


def _as_lines(
    comparison: Comparison, section: ComparisonSection, rates: dict[str, RateIn], are_wins: bool
) -> ComparisonSection:
    studies = in_order(comparison)
    series = [
        Series(
            name,
            [
                ChartPoint(float(each.label), rate.share, rate.interval)
                for each in studies
                if (rate := rate_in(each))
            ],
            pen,
        )
        for pen, (name, rate_in) in enumerate(rates.items())
    ]
    guides = []
    if are_wins and len(comparison.team_names) > 1 and (shares := _fair_shares(studies)):
        fair = [ChartPoint(float(study.label), share) for study, share in zip(studies, shares, strict=True)]
        guides.append(Series("Fair share", fair, None))
    section.note += " The shading is the margin of luck, at 95%."
    across = comparison.varied or ""
    if len(series) <= _MOST_BANDS:
        section.lines = [line_chart(section.heading, across, [*series, *guides], percent)]
    else:
        verb = "Wins" if are_wins else "Finishes"
        section.lines = [
            line_chart(each.name, across, [Series(verb, each.points, 0), *guides], percent, beside=series)
            for each in series
        ]
    return section


def _as_bars(
    comparison: Comparison, section: ComparisonSection, rates: dict[str, RateIn], are_wins: bool
) -> ComparisonSection:
    studies = comparison.studies
    is_paired = len(studies) <= _FEW_STUDIES and not comparison.team
    shares = _fair_shares(studies) if are_wins and len(comparison.team_names) > 1 else []
    # One mark can stand for all only if they would put it in much the same place.
    fair = sum(shares) / len(shares) if shares and max(shares) - min(shares) < 0.02 else None
    charts = []
    for name, rate_in in rates.items():
        bars = [
            rate_bar(study.label, rate.share, rate.interval, pen=pen if is_paired else None)
            for pen, study in enumerate(studies)
            if (rate := rate_in(study))
        ]
        charts.append(
            BarChart(name, bars if is_paired else sorted(bars, key=lambda bar: -bar.value), "", fair)
        )
    section.bars = on_one_scale(charts)
    return section


def _length(comparison: Comparison, studies: Sequence[Study]) -> ComparisonSection:
    section = ComparisonSection("How long does it take?", "")
    for noun in _LENGTHS:
        spreads = [(study.label, getattr(study.summary, noun)) for study in studies]
        if not any(spread.most for _, spread in spreads):
            continue
        if is_numeric(comparison):
            points = [ChartPoint(float(label), each.mean, (each.low, each.high)) for label, each in spreads]
            section.lines.append(
                line_chart(as_heading(noun), comparison.varied or "", [Series("Average", points, 0)])
            )
        else:
            section.ranges.append(range_chart(as_heading(noun), spreads))
    section.note = "The shading holds 9 games in 10." if section.lines else ""
    return section
