"""What the bots chose, and how well each way of choosing did."""

from dataclasses import dataclass

from racedsl.dice import percent
from racedsl.playtest.figures import figure
from racedsl.playtest.studies import Study
from racedsl.playtest.summaries import Summary
from racedsl.playtest.usage import Usage
from racedsl_print.report.bars import Bar, BarChart, on_one_scale, share_chart, win_bar
from racedsl_print.report.fairness import fair_share
from racedsl_print.report.wording import counted

_OPTIONS = {"action": "Actions taken", "offer": "Offers taken", "card": "Cards played"}


@dataclass
class Choices:
    lead: str
    strategies: BarChart | None
    strategies_by_team: list[BarChart]
    options: list[BarChart]
    questions: list[BarChart]


def choices_of(study: Study) -> Choices | None:
    mixed, usage = study.dealt_out or study.summary, study.summary.usage
    has_winners = any(each.win_rate for each in mixed.strategies)
    games = f"{mixed.games:,} more games" if study.dealt_out else "these games"
    note = f"How often a team wins when it plays this way. From {games}, with strategies dealt out at random."
    strategies = BarChart(
        "Wins by strategy",
        [*map(win_bar, mixed.strategies)],
        note,
        fair_share(mixed.strategies),
        fair_share_name="Average",
    )
    questions = [
        share_chart(
            each.name, each.answers, f"Line {each.line}, asked {counted(each.per_game, 'time')} a game.", 1
        )
        for each in usage.questions
    ]
    options = _options(usage)
    if not (has_winners or options or questions):
        return None
    if not has_winners:
        return Choices("", None, [], options, questions)
    return Choices(_lead(mixed), strategies, _by_team(mixed), options, questions)


def _lead(mixed: Summary) -> str:
    best, worst = mixed.strategies[0], mixed.strategies[-1]
    if best is worst:
        return ""
    if not best.wins.beats(worst.wins, same_games=True):
        return f"In {counted(mixed.games, 'game')}, the gaps between the strategies could be luck."
    return (
        f"A team that plays {best.name} wins {percent(best.win_rate)} of games. "
        f"One that plays {worst.name} wins {percent(worst.win_rate)}."
    )


def _by_team(mixed: Summary) -> list[BarChart]:
    order = [each.name for each in mixed.strategies]
    charts = on_one_scale(
        BarChart(
            team.name,
            [win_bar(each) for each in sorted(team.by_strategy, key=lambda it: order.index(it.name))],
        )
        for team in mixed.teams
    )
    return charts if len(charts) > 1 else []


def _options(usage: Usage) -> list[BarChart]:
    commonest = sorted(usage.rules, key=lambda each: -each.per_game)
    charts = (
        BarChart(
            title,
            [
                Bar(each.name, each.per_game, figure(each.per_game) if each.per_game else "never")
                for each in commonest
                if each.sort == sort
            ],
            "Times a game, by all teams together.",
        )
        for sort, title in _OPTIONS.items()
    )
    return [chart for chart in charts if chart.bars]
