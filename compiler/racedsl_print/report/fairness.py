"""Who wins, who finishes, and how games end."""

from collections.abc import Sequence
from dataclasses import dataclass

from racedsl.dice import percent
from racedsl.playtest.studies import Study
from racedsl.playtest.summaries import Standing, Summary
from racedsl_print.report.bars import Bar, BarChart, rate_bar, share_chart, win_bar
from racedsl_print.report.wording import counted

_MOST_ENDINGS = 14


@dataclass
class Fairness:
    lead: str
    wins: BarChart
    others: list[BarChart]
    dropouts: list[BarChart]


def fairness_of(study: Study) -> Fairness:
    summary = study.summary
    teams = [win_bar(team, f"plays {team.strategy}" if team.strategy else "") for team in summary.teams]
    unwon = [_minor("Nobody", summary.no_winner_rate), _minor("Game broke", broken_share(summary))]
    unwon = [bar for bar in unwon if bar.value]
    note = "Share of games won. A shared win is split among the winners."
    others = []
    if has_alliances(summary):
        sides = [*map(win_bar, summary.sides), *unwon]
        note = "Share of games won. Teams that the rules always named as winners together count as one side."
        wins = BarChart("Wins by side", sides, note, fair_share(summary.sides))
        others.append(BarChart("Wins by team", teams, "A shared win is split among the winners."))
    else:
        wins = BarChart("Wins by team", [*teams, *unwon], note, fair_share(summary.teams))
    if rotated := study.rotated:
        note = f"From {rotated.games:,} more games, with the teams taking each seat in turn."
        others.append(
            BarChart("Wins by seat", [*map(win_bar, rotated.seats)], note, fair_share(rotated.seats))
        )
    if any(team.finish_rate for team in summary.teams):
        finishes = [rate_bar(team.name, team.finish_rate, team.finish_interval) for team in summary.teams]
        others.append(
            BarChart("Finishes", finishes, "Share of games in which the team got to the end.", full=1)
        )
    if summary.endings:
        others.append(_endings(summary))
    return Fairness(_lead(summary), wins, others, _dropouts(summary))


def fair_share(standings: Sequence[Standing]) -> float | None:
    """An even split of the games that somebody won."""
    won = sum(each.wins.hits for each in standings)
    return won / sum(each.games for each in standings) if won and len(standings) > 1 else None


def has_alliances(summary: Summary) -> bool:
    return 1 < len(summary.sides) < len(summary.teams)


def broken_share(summary: Summary) -> float:
    return (summary.stuck + summary.errors) / summary.games


def _minor(label: str, share: float) -> Bar:
    return Bar(label, share, percent(share), is_minor=True)


def _lead(summary: Summary) -> str:
    rivals: Sequence[Standing] = summary.sides if has_alliances(summary) else summary.teams
    best, worst = (extreme(rivals, key=lambda each: each.win_rate) for extreme in (max, min))
    if not best.win_rate:
        return "Nobody won a game."
    if len(rivals) == 1:
        return f"{best.name} plays alone, and wins {percent(best.win_rate)} of games."
    if best.win_rate == worst.win_rate:
        return f"Each wins {percent(best.win_rate)} of games."
    gap = (
        f"{best.name} wins most, at {percent(best.win_rate)}, "
        f"and {worst.name} least, at {percent(worst.win_rate)}."
    )
    if best.wins.beats(worst.wins, same_games=True):
        return f"{gap} That is more than luck."
    return f"{gap} In {counted(summary.games, 'game')}, that could be luck."


def _endings(summary: Summary) -> BarChart:
    bars = [rate_bar(*each) for each in summary.endings.items()]
    if len(rest := bars[_MOST_ENDINGS:]) > 1:
        bars[_MOST_ENDINGS:] = [_minor(f"{len(rest):,} other endings", sum(bar.value for bar in rest))]
    return BarChart("How games end", bars, "Share of games.")


def _dropouts(summary: Summary) -> list[BarChart]:
    reasons = dict.fromkeys(reason for team in summary.teams for reason in team.dropouts)
    return [
        share_chart(
            f"Dropping out: {reason}" if reason else "Dropping out",
            {team.name: team.dropouts.get(reason, 0.0) for team in summary.teams},
            "Share of games in which the team went out this way.",
            full=1,
        )
        for reason in reasons
    ]
