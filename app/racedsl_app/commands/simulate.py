"""The `simulate` command."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from racedsl.diagnostics.problems import Problem, WrongUsage
from racedsl.diagnostics.source import one_line
from racedsl_app.commands.options import (
    GamesArgument,
    SetOption,
    TeamsOption,
    WithOption,
    number_option,
    path_option,
)
from racedsl_app.messages import say

if TYPE_CHECKING:
    from racedsl.playtest.matches import Match

USUAL_GAMES = 10_000
MOST_GAMES = 10**9
MOST_JOBS = 256
_IN_A_COMPARISON = 40_000
_FEWEST_EACH = 1000
_LOOKING_AHEAD = 100


def simulate(
    games: GamesArgument,
    count: Annotated[
        int | None, number_option("-n", f"How many games; usually {USUAL_GAMES:,}.", range(1, MOST_GAMES + 1))
    ] = None,
    seed: Annotated[int | None, number_option("--seed", "The same seed gives the same result.")] = None,
    jobs: Annotated[
        int | None, number_option("--jobs", "How many cores to use; usually all.", range(1, MOST_JOBS + 1))
    ] = None,
    strategy: Annotated[
        list[str] | None,
        Option(
            "--strategy",
            metavar="[TEAM=]NAME",
            help='How bots play: a strategy, "random" or "lookahead". Several meet each other.',
        ),
    ] = None,
    sweep: Annotated[
        str | None,
        Option(
            "--sweep",
            metavar='"NAME=VALUES"',
            help='Try each value of a setting, optional rule, "teams", or "STAT of TEAM", as in "Laps=3..7".',
        ),
    ] = None,
    set_: SetOption = None,
    teams: TeamsOption = None,
    with_: WithOption = None,
    report: Annotated[Path | None, path_option("--report", "FILE", "Write a web page with charts.")] = None,
    csv: Annotated[
        Path | None, path_option("--csv", "FILE", "Write each team's results for a spreadsheet.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Give every figure, for a program to read.")] = False,
) -> None:
    """Playtest a game with bots: is it fair, how long is it, and where does it break?"""
    from racedsl.playtest.comparisons import Comparison
    from racedsl.playtest.studies import CutOff, carry_out, plan_for
    from racedsl.playtest.sweeps import read_sweep
    from racedsl.playtest.workers import usable_cores
    from racedsl_app.commands.playtest_output import PlaytestOutput
    from racedsl_app.commands.progress import progress_bar
    from racedsl_app.messages import INTERRUPTED

    def match_of(game: str, more: Mapping[str, str]) -> Match:
        changed = [*(set_ or []), *(f"{name}={value}" for name, value in more.items())]
        return _match(game, changed, teams, with_, strategy or [])

    if sweep and len(games) > 1:
        raise WrongUsage(
            Problem("a sweep is of one game", hint="leave out --sweep to set games side by side")
        )
    points = [(one_line(game), match_of(game, {})) for game in games]
    sources = (source.path for _, match in points for source in match.ruleset.sources)
    output = PlaytestOutput(report, csv, [teams, *sources], as_json=as_json)
    swept = read_sweep(sweep, points[0][1], lambda more: match_of(games[0], more)) if sweep else None
    points = swept.points if swept else points
    is_alone = len(points) == 1 and not swept
    usual = min(USUAL_GAMES, max(_FEWEST_EACH, _IN_A_COMPARISON // len(points)))
    plans = [
        plan_for(
            match,
            count or (_LOOKING_AHEAD if match.looks_ahead else usual),
            seats=is_alone,
            strategies=is_alone and not strategy,
            label=label,
        )
        for label, match in points
    ]
    cut_off = None
    with progress_bar(sum(run.games for plan in plans for run in plan.runs)) as progress:
        try:
            studies = carry_out(plans, seed, jobs or usable_cores(), progress.played, give_up=count is None)
        except CutOff as stop:
            studies, cut_off = stop.studies, stop
    if studies:
        comparison = Comparison(swept.name, swept.team, studies) if swept else Comparison(None, None, studies)
        output.deliver(comparison, is_alone=is_alone)
    if progress.interrupted:
        say(f"Stopped after {progress.games:,} games.", err=True)
        raise SystemExit(INTERRUPTED)
    if cut_off:
        raise cut_off


def _match(
    game: str, set_: list[str], teams: Path | None, with_: list[str] | None, asked: Sequence[str]
) -> Match:
    from racedsl.playtest.matches import Match
    from racedsl.runners.entrants import require_playable
    from racedsl.runtime.pieces import RANDOM
    from racedsl_app.commands.options import open_game
    from racedsl_app.commands.strategy_option import Strategies

    ruleset, sheets = open_game(game, set_, teams, with_)
    require_playable(ruleset, sheets)
    chosen = Strategies(ruleset, sheets, asked)
    rivals = tuple(chosen.for_all) if len(chosen.for_all) > 1 else ()
    if rivals and chosen.by_team:
        hint = "name the strategies alone, or give each team its own"
        raise WrongUsage(Problem("strategies that meet each other are dealt out to all the teams", hint=hint))
    strategies = (
        (None if rivals else chosen.asked_of(sheet)) or chosen.usual_for(sheet) or RANDOM for sheet in sheets
    )
    return Match(ruleset, tuple(sheets), tuple(strategies), dealt_out=rivals)
