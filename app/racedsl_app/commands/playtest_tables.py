"""A playtest in the terminal: the findings, then the figures."""

import math
from collections.abc import Mapping, Sequence

from rich.text import Text

from racedsl.diagnostics.problems import counted, listed, quoted_path
from racedsl.dice import percent
from racedsl.play.views.chronicle import rules_in_force
from racedsl.playtest.comparisons import Comparison, team_in
from racedsl.playtest.figures import Spread, figure
from racedsl.playtest.findings import Finding
from racedsl.playtest.studies import Study
from racedsl.playtest.summaries import Standing, Summary
from racedsl.playtest.usage import Usage
from racedsl_app.terminal.log_and_results import show_facts
from racedsl_app.terminal.screen import Screen

_MOST_UNFIRED = 8
_MOST_ANSWERS = 5
_MOST_ENDINGS = 12
_TEAMS_ACROSS = 4
_LONGEST_QUOTE = 70


def show_study(screen: Screen, study: Study, saves: Mapping[Finding, str]) -> None:
    summary = study.summary
    screen.heading(study.match.ruleset.title)
    show_facts(screen, rules_in_force(study.match.ruleset, secrets=True))
    screen.say(f"{counted(summary.games, 'game')}, seed {study.seed}. ± is the margin of luck, at 95%.")
    screen.heading("Findings")
    _show_findings(screen, study.findings, saves)
    if not study.findings:
        screen.say("No flaw stands out.", indent=2)
    _show_wins(screen, study)
    screen.heading("Length")
    lengths = {"Rounds": summary.rounds, "Rolls": summary.rolls, "Decisions": summary.decisions}
    screen.table(
        ["", "Mean", "Usually", "Least", "Most"],
        [
            [name, figure(it.mean), _usually(it), figure(it.least), figure(it.most)]
            for name, it in lengths.items()
        ],
        "<>>>>",
    )
    _show_stats(screen, summary)
    _show_usage(screen, summary.usage)


def _show_findings(
    screen: Screen, findings: Sequence[Finding], saves: Mapping[Finding, str], of: str = ""
) -> None:
    unfired = [each for each in findings if each.sort == "unfired"]
    for finding in findings:
        if finding in unfired[_MOST_UNFIRED:]:
            continue
        style = "bold red" if finding.recording else "" if finding.sort == "unfired" else "bold"
        screen.say(f"{of}{finding.sentence}", style, indent=2)
        if span := finding.span:
            line = " ".join(span.line_text.split())
            line = line if len(line) <= _LONGEST_QUOTE else f"{line[: _LONGEST_QUOTE - 1]}…"
            screen.say(f"{span.source.name}:{span.line}  {line}", "dim", indent=4)
        if finding.hint:
            screen.say(f"= {finding.hint}", indent=4)
        if finding in saves:
            screen.write([Text(f"    = to see the first: racedsl replay {quoted_path(saves[finding])}")])
    if more := len(unfired[_MOST_UNFIRED:]):
        screen.say(f"{more} more never fired; --report has them all.", indent=2)


def _rate(share: float, interval: tuple[float, float]) -> str:
    return f"{100 * share:.1f}% ±{50 * (interval[1] - interval[0]):.1f}"


def _wins(standing: Standing) -> str:
    return _rate(standing.win_rate, standing.win_interval)


def _shares(shares: Mapping[str, float], most: int = _MOST_ANSWERS) -> str:
    commonest = sorted(shares.items(), key=lambda each: -each[1])
    rest = [f"{more} more"] if (more := len(commonest[most:])) else []
    return ", ".join([*(f"{name} {percent(share)}" for name, share in commonest[:most]), *rest])


def _show_wins(screen: Screen, study: Study) -> None:
    summary = study.summary
    screen.heading("Wins")
    has_finishes = any(team.finish_rate for team in summary.teams)
    rows = [
        [
            team.name,
            team.strategy or "",
            _wins(team),
            _rate(team.finish_rate, team.finish_interval) * has_finishes,
            _shares(team.dropouts, 2),
        ]
        for team in summary.teams
    ]
    screen.table(["Team", "Plays", "Wins", "Finishes", "Out"], rows, "~~>>~")
    notes = {
        "Nobody wins": percent(summary.no_winner_rate) * bool(summary.no_winner_rate),
        "Sides": _shares({each.name: each.win_rate for each in summary.sides})
        * (len(summary.sides) < len(summary.teams)),
        "Endings": _shares(summary.endings, _MOST_ENDINGS),
        "The leader after a third wins": percent(summary.early_lead_wins)
        if summary.early_lead_wins is not None and len(summary.teams) > 1
        else "",
    }
    if any(notes.values()):
        screen.say()
    for label, text in notes.items():
        if text:
            screen.say(f"{label}: {text}", indent=2)
    if (rotated := study.rotated) and len(summary.sides) > 1:
        screen.say()
        screen.say(f"With the teams rotated, in {rotated.games:,} more games:", indent=2)
        screen.table(["", ""], [[each.name, _wins(each)] for each in rotated.seats], "<>", indent=4)
    mixed = study.dealt_out or summary
    if mixed.strategies:
        screen.say()
        more = f", in {mixed.games:,} more games" * (mixed is not summary)
        screen.say(f"With the strategies dealt out at random{more}:", indent=2)
        screen.table(["", ""], [[each.name, _wins(each)] for each in mixed.strategies], "<>", indent=4)


def _usually(spread: Spread) -> str:
    return (
        figure(spread.low) if spread.low == spread.high else f"{figure(spread.low)} to {figure(spread.high)}"
    )


def _stat(spread: Spread | None) -> str:
    if spread is None:
        return ""
    if spread.shares:
        return _shares(dict([max(spread.shares.items(), key=lambda each: each[1])]))
    return figure(spread.mean) + f" ({_usually(spread).replace(' to ', '…').replace(',', '')})" * (
        spread.low != spread.high
    )


def _show_stats(screen: Screen, summary: Summary) -> None:
    def varies(name: str) -> bool:
        return any(name in team.stats and team.stats[name].deviation for team in summary.teams)

    names = list(filter(varies, dict.fromkeys(name for team in summary.teams for name in team.stats)))
    shared = [[name, _stat(each)] for name, each in summary.shared_stats.items() if each.deviation]
    if names or shared:
        screen.heading("At the end: the mean, and the range of 9 games in 10")
        _show_by_team(
            screen, summary, {name: [_stat(team.stats.get(name)) for team in summary.teams] for name in names}
        )
    if shared:
        screen.table(["Shared", ""], shared, "<>")
    if titles := summary.teams[0].titles:
        screen.heading("Titles")
        _show_by_team(
            screen, summary, {name: [percent(team.titles[name]) for team in summary.teams] for name in titles}
        )


def _show_by_team(screen: Screen, summary: Summary, rows: Mapping[str, Sequence[str]]) -> None:
    """As many teams across as there is room for."""
    if not rows:
        return
    names = [team.name for team in summary.teams]
    widest = 2 + max(len(each) for cells in (" ".join(names).split(), *rows.values()) for each in cells)
    fitting = max(1, (screen.width - 2 - max(map(len, rows))) // widest)
    across = math.ceil(len(names) / math.ceil(len(names) / fitting))
    for start in range(0, len(names), across):
        some = slice(start, start + across)
        if start:
            screen.say()
        screen.table(
            ["", *names[some]], [[name, *cells[some]] for name, cells in rows.items()], "~" + ">" * across
        )


def _show_usage(screen: Screen, usage: Usage) -> None:
    if checks := [each for each in usage.checks if each.per_game]:
        screen.heading("Checks")
        rows = [
            [
                f"  in {each.used_in}" if each.used_in else each.name,
                figure(each.per_game),
                _rate(each.success_rate, each.success_interval)
                if each.success_rate is not None and each.success_interval
                else "",
                _shares(each.grades),
            ]
            for each in checks
        ]
        screen.table(["", "Per\xa0game", "Succeeds", ""], rows, "<>>~")
    options = [each for each in usage.rules if each.sort in ("action", "offer", "card") and each.per_game]
    if options or usage.questions:
        screen.heading("Choices")
        rows = [[each.name, figure(each.per_game), each.sort] for each in options]
        rows += [[each.name, figure(each.per_game), _shares(each.answers)] for each in usage.questions]
        screen.table(["", "Per\xa0game", ""], rows, "<>~")
    for table in usage.tables:
        if table.per_game:
            screen.heading(f"{table.name}: {figure(table.per_game)} rolls a game")
            rows = [[row.roll, percent(row.share), row.text] for row in table.rows]
            screen.table(["Roll", "Share", ""], rows, "<>~")


def show_comparison(screen: Screen, comparison: Comparison, saves: Mapping[Finding, str]) -> None:
    studies, focus = comparison.studies, comparison.team
    first = studies[0]
    screen.heading(f"{first.summary.game}, by {comparison.varied}" if comparison.varied else "Side by side")
    counts = listed(f"{each:,}" for each in dict.fromkeys(study.summary.games for study in studies))
    screen.say(f"{counts} games each, seed {first.seed}. ± is the margin of luck, at 95%.")
    screen.say()
    for sentence in comparison.sentences:
        screen.say(sentence, "bold", indent=2)
    for study in studies:
        _show_findings(screen, study.findings, saves, f"With {comparison.called(study)}, ")
    if focus and not all(study.label.lstrip("-").isdecimal() for study in studies):
        studies = sorted(
            studies, key=lambda study: -(team.win_rate if (team := team_in(study.summary, focus)) else 0)
        )
    names = [focus] if focus else comparison.team_names
    for start in range(0, len(names), _TEAMS_ACROSS):
        some = names[start : start + _TEAMS_ACROSS]
        headings = [
            comparison.varied or "",
            *(f"{name} wins" for name in some),
            "Finishes",
            "Nobody wins",
            "Rounds",
        ]
        screen.say()
        rows = [_compared(study, some, focus, in_full=not start) for study in studies]
        screen.table(headings, rows, "~" + ">" * len(headings))


def _compared(study: Study, names: Sequence[str], focus: str | None, *, in_full: bool) -> list[str]:
    summary = study.summary
    teams = [team_in(summary, name) for name in names]
    followed = teams[0] if focus else None
    general = [
        percent(followed.finish_rate) if followed and followed.finish_rate else "",
        percent(summary.no_winner_rate) if summary.no_winner_rate and not focus else "",
        figure(summary.rounds.mean),
    ]
    return [
        study.label,
        *(_wins(team) if team else "" for team in teams),
        *(each * in_full for each in general),
    ]
