"""The rolls that really come up, found by letting bots play a few games with fixed luck."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from racedsl.analysis.constants import Known, value_if_known
from racedsl.analysis.reads import reads_of
from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Fault
from racedsl.dice import Dice, DiceError
from racedsl.model.kinds import Audience, ListOf
from racedsl.model.ruleset import Check
from racedsl.model.sheets import Sheet
from racedsl.runners.lineup import line_up
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.records import events
from racedsl.runtime.records.attempts import Attempt
from racedsl.runtime.silent_table import SilentTable
from racedsl.runtime.strategies import usual_strategy
from racedsl_print.job import Job

_GAMES = 12
_MOST_EVENTS_A_GAME = 2000
_SURE_TO_SHOW = 10_000
"""Counted for what a team rolls at the start, so that no commoner roll crowds it out."""


@dataclass
class SampledCheck:
    """How often each pool and each target came up for one check."""

    dice: Counter[Dice] = field(default_factory=Counter)
    targets: Counter[int] = field(default_factory=Counter)
    attempts: dict[Dice, Attempt] = field(default_factory=dict)


class SampledRolls(NamedTuple):
    checks: dict[Check, SampledCheck]
    plain: Counter[Dice]


class _LongEnough(Exception):
    pass


class _Listener(SilentTable):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.rolls = SampledRolls(
            {each: SampledCheck() for each in job.ruleset.checks if each in job.entries}, Counter()
        )
        self.events_left = 0
        self._by_name = {check.name: seen for check, seen in self.rolls.checks.items()}
        self._tables = {each.name for each in job.ruleset.tables}

    def hear(self, event: events.Event) -> None:
        self.events_left -= 1
        if self.events_left < 0:
            raise _LongEnough
        if event.audience is not Audience.EVERYONE:
            return
        match event:
            case events.Checked(attempt=attempt, offer="") | events.Entered(attempt=attempt):
                self._count(attempt)
            case events.Contested(attempts=attempts):
                for attempt in attempts:
                    self._count(attempt)
            case events.Rolled(dice=dice, purpose=purpose) if purpose not in self._tables:
                self.rolls.plain[dice.settled()] += 1

    def _count(self, attempt: Attempt) -> None:
        if not attempt.fate and (seen := self._by_name.get(attempt.check)):
            seen.dice[attempt.dice.settled()] += 1
            seen.targets[attempt.target] += 1
            seen.attempts[attempt.dice.settled()] = attempt


def rehearse(job: Job) -> SampledRolls:
    """Bots that choose at random take the offers and risks that the strategies never do."""
    ruleset, listener = job.ruleset, _Listener(job)
    teams = [_without_secrets(each) for each in job.teams or ruleset.usual_teams]
    # A game that breaks, or is unfinished, still shows what was rolled until then.
    with suppress(Fault, DiceError):
        _count_starting_rolls(teams, listener.rolls, job)
        game = Game(compile_rules(ruleset, narrated=True), teams, [None] * len(teams), listener)
        for number in range(_GAMES if teams and ruleset.round else 0):
            game.hand_to_bots([(number % 3 and usual_strategy(ruleset, each)) or RANDOM for each in teams])
            listener.events_left = _MOST_EVENTS_A_GAME
            with suppress(_LongEnough):
                game.play()
    return listener.rolls


def _without_secrets(team: Sheet) -> Sheet:
    """A secret with no usual value must stay, and then the rolls that read it are not heard."""
    values = {
        stat: value
        for stat, value in team.values.items()
        if not stat.audience or not (stat.start or isinstance(stat.type, ListOf))
    }
    lists = {stat: list(map(_without_secrets, members)) for stat, members in team.lists.items()}
    return replace(team, values=values, lists=lists)


def _count_starting_rolls(teams: list[Sheet], rolls: SampledRolls, job: Job) -> None:
    for values in [line_up(job.ruleset, each).values for each in teams] or [{}]:
        known: Known = dict(values.items())
        for check, seen in rolls.checks.items():
            if reads_of(check.dice, check.target).audience:
                continue
            if isinstance(dice := value_if_known(check.dice, known), Dice):
                seen.dice[dice.settled()] += _SURE_TO_SHOW
            if isinstance(target := value_if_known(check.target, known), int):
                seen.targets[target] += _SURE_TO_SHOW
