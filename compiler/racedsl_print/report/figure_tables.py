"""A comparison's figures as tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from racedsl.dice import percent
from racedsl.playtest.comparisons import Comparison, team_in
from racedsl.playtest.figures import figure
from racedsl.playtest.studies import Study
from racedsl.playtest.summaries import Summary, TeamSummary
from racedsl_print.report.comparison_charts import in_order
from racedsl_print.report.fairness import broken_share
from racedsl_print.report.wording import as_heading, margin


class FigureCell(NamedTuple):
    text: str
    aside: str = ""


Measure = tuple[str, list[FigureCell]]
"""A heading, and a cell for each study."""
_ABSENT = FigureCell("–")
_FEW_COLUMNS = 9


@dataclass
class FigureTable:
    title: str
    corner: str
    headings: list[str]
    rows: list[tuple[str, list[FigureCell]]]


def tables_of(comparison: Comparison) -> list[FigureTable]:
    """Rulesets have a column each. A sweep's values have a row each, unless that would be wider."""
    studies = in_order(comparison)
    labels = [study.label for study in studies]
    measures = list(_measures(studies, [comparison.team] if comparison.team else comparison.team_names))
    if comparison.varied and len(measures) > max(_FEW_COLUMNS, len(studies)):
        return [FigureTable("", as_heading(comparison.varied), labels, measures)]
    if comparison.varied:
        rows = [(label, [cells[number] for _, cells in measures]) for number, label in enumerate(labels)]
        return [FigureTable("", as_heading(comparison.varied), [heading for heading, _ in measures], rows)]
    stats = (
        FigureTable(f"{name}: averages at the end", "", labels, list(_changed_stats(studies, name)))
        for name in comparison.team_names
    )
    return [FigureTable("", "", labels, measures), *(each for each in stats if each.rows)]


def _measures(studies: Sequence[Study], names: Sequence[str]) -> Iterator[Measure]:
    summaries = [study.summary for study in studies]

    def of_team(name: str, cell: Callable[[TeamSummary], FigureCell]) -> list[FigureCell]:
        return [cell(team) if (team := team_in(each, name)) else _ABSENT for each in summaries]

    for name in names:
        yield (
            f"{name} wins",
            of_team(name, lambda it: FigureCell(percent(it.win_rate), margin(it.win_interval))),
        )
    for name in names:
        if any((team := team_in(each, name)) and team.finish_rate for each in summaries):
            yield f"{name} finishes", of_team(name, lambda team: FigureCell(percent(team.finish_rate)))
    overall: list[tuple[str, Callable[[Summary], float], Callable[[float], str]]] = [
        ("Nobody wins", lambda summary: summary.no_winner_rate, percent),
        ("It breaks", broken_share, percent),
        ("Rounds", lambda summary: summary.rounds.mean, figure),
        ("Rolls", lambda summary: summary.rolls.mean, figure),
        ("Decisions", lambda summary: summary.decisions.mean, figure),
    ]
    for heading, value_in, written in overall:
        if any(map(value_in, summaries)):
            yield heading, [FigureCell(written(value_in(each))) for each in summaries]
    if len({each.games for each in summaries}) > 1:
        yield "Games", [FigureCell(figure(each.games)) for each in summaries]


def _changed_stats(studies: Sequence[Study], name: str) -> Iterator[Measure]:
    stats = [team.stats if (team := team_in(study.summary, name)) else {} for study in studies]
    for stat in dict.fromkeys(stat for each in stats for stat in each):
        first, *others = [each[stat] for each in stats if stat in each]
        if not first.shares and any(first.differs_from(other) for other in others):
            yield (
                as_heading(stat),
                [FigureCell(figure(each[stat].mean)) if stat in each else _ABSENT for each in stats],
            )
