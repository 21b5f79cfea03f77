"""A whole playtest: the games as set up, the side trials that explain them, and the findings."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from racedsl.diagnostics.problems import Fault, Problem
from racedsl.playtest import findings
from racedsl.playtest.batches import Batch
from racedsl.playtest.findings import Finding
from racedsl.playtest.matches import Match
from racedsl.playtest.processes import WorkerDied
from racedsl.playtest.summaries import Summary, summarise
from racedsl.playtest.usage import totals_of
from racedsl.playtest.workers import Progress, Run, play_runs
from racedsl.runtime.pieces import RANDOM

_SIDE_SHARE = 4
_MOST_SIDE_GAMES = 10_000
_FEWEST_SIDE_GAMES = 100
_SEEDS = 10**6
_HOPELESS_AFTER = 20
_REHEARSALS = 3


@dataclass
class Study:
    label: str
    match: Match
    seed: int
    summary: Summary
    findings: list[Finding]
    rotated: Summary | None = None
    """More games, with the teams moving round the seats."""
    dealt_out: Summary | None = None
    """More games, with the strategies dealt out at random."""


class CutOff(Fault):
    """A worker has died."""

    def __init__(self, studies: list[Study]) -> None:
        games = sum(study.summary.games for study in studies)
        title = f"a process that was playing games has died, so the playtest stopped after {games:,} games"
        super().__init__(Problem(title, hint="the computer may be short of memory; try fewer jobs"))
        self.studies = studies
        """Of the games so far."""


@dataclass
class Plan:
    label: str
    main: Run
    rotated: Run | None = None
    dealt_out: Run | None = None
    runs: list[Run] = field(init=False)

    def __post_init__(self) -> None:
        self.runs = [run for run in (self.main, self.rotated, self.dealt_out) if run]


def plan_for(
    match: Match, games: int, *, seats: bool = True, strategies: bool = True, label: str = ""
) -> Plan:
    extra = min(_MOST_SIDE_GAMES, games // _SIDE_SHARE)
    is_worth_it = extra >= _FEWEST_SIDE_GAMES and not match.looks_ahead
    rotated = dealt_out = None
    if seats and is_worth_it and len(match.sheets) > 1 and not match.teams_are_alike:
        rotated = Run(replace(match, rotated=True), extra - extra % len(match.sheets))
    if strategies and is_worth_it and match.ruleset.strategies and not match.dealt_out:
        names = (*(each.name for each in match.ruleset.strategies), RANDOM)
        dealt_out = Run(replace(match, dealt_out=names), extra)
    return Plan(label or match.ruleset.title, Run(match, games), rotated, dealt_out)


def carry_out(
    plans: Sequence[Plan],
    seed: int | None,
    jobs: int = 1,
    progress: Progress = lambda _: True,
    *,
    give_up: bool = False,
) -> list[Study]:
    """A study for each plan that got any games played. With `give_up`, none goes on whose games all break."""
    seed = secrets.randbelow(_SEEDS) if seed is None else seed

    def studies() -> list[Study]:
        return [_study(plan, seed, in_full=len(plans) == 1) for plan in plans if plan.main.tally.games]

    try:
        _play(plans, seed, jobs, progress, give_up=give_up)
    except WorkerDied:
        raise CutOff(studies()) from None
    return studies()


def _play(plans: Sequence[Plan], seed: int, jobs: int, progress: Progress, *, give_up: bool) -> None:
    going = True
    if give_up:
        wanted = [plan.main.games for plan in plans]
        for plan in plans:
            plan.main.games = min(plan.main.games, _HOPELESS_AFTER)
        going = play_runs([plan.main for plan in plans], seed, jobs, progress)
        for plan, games in zip(plans, wanted, strict=True):
            if plan.main.tally.broken.total() < _HOPELESS_AFTER:
                plan.main.games = games
            else:
                plan.runs = [plan.main]
    if going:
        play_runs([run for plan in plans for run in plan.runs], seed, jobs, progress)


def _study(plan: Plan, seed: int, *, in_full: bool) -> Study:
    main = plan.main
    rotated, dealt_out = (run if run and run.tally.games else None for run in (plan.rotated, plan.dealt_out))
    study = Study(
        plan.label,
        main.match,
        seed,
        summarise(main.match, main.tally),
        list(findings.breakdowns(main.match, main.tally, seed)),
        summarise(rotated.match, rotated.tally) if rotated else None,
        summarise(dealt_out.match, dealt_out.tally) if dealt_out else None,
    )
    found = study.findings
    known = set(main.tally.broken)
    for run, setting in ((rotated, " with the seats rotated"), (dealt_out, " with other strategies")):
        if run:
            new = {each: game for each, game in run.tally.first_broken.items() if each not in known}
            found += findings.breakdowns(run.match, replace(run.tally, first_broken=new), seed, setting)
            known |= new.keys()
    found += _rehearse(main.match, seed) if in_full and not found else []
    found += findings.without_a_value(main.match, main.tally)
    if not in_full:
        return study
    found += findings.no_winner(main.match, main.tally)
    found += _fairness(study, rotated)
    if mixed := dealt_out or (main if main.match.dealt_out else None):
        found += findings.strategies(mixed.match, study.dealt_out or study.summary)
    found += findings.decided_early(main.match, main.tally)
    found += findings.unfired(
        main.match, main.tally, totals_of(dealt_out.match, dealt_out.tally) if dealt_out else Counter()
    )
    return study


def _fairness(study: Study, rotated: Run | None) -> list[Finding]:
    match = study.match
    if match.teams_are_alike:
        return list(findings.seat_advantage(match, study.summary))
    if rotated and study.rotated and (seats := list(findings.seat_advantage(rotated.match, study.rotated))):
        return [*seats, *findings.imbalance(rotated.match, study.rotated)]
    return list(findings.imbalance(match, study.summary))


def _rehearse(match: Match, seed: int) -> list[Finding]:
    """Silent games skip the texts and prompts that only people read, so a few are played aloud."""
    if match.looks_ahead:
        return []
    batch = Batch(match, seed)
    recordings = (batch.record(number * match.block) for number in range(_REHEARSALS))
    failed = next((each for each in recordings if each.problem), None)
    return [findings.broken("error", "Played aloud, a game stops with an error", failed)] if failed else []
