"""A bot for any game: it tries each answer in imagined games, and gives the one that does best."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Any

from racedsl.analysis.effort import STEP
from racedsl.lookahead.rollout import Rollout
from racedsl.model.ruleset import Ruleset
from racedsl.runtime.questions.chance import Chance
from racedsl.runtime.questions.forms import Question
from racedsl.runtime.records.journal import Answer, Entry
from racedsl.runtime.records.rulings import Ruling
from racedsl.runtime.records.seats import GM, Setup
from racedsl.runtime.strategies import suggested_answer
from racedsl.runtime.talking.pauses import PAUSE

# Counted in steps and not in seconds, so that a seed gives the same game on any machine.
STEPS_AT_THE_TABLE = 600_000
STEPS_IN_BULK = 60_000
_STEPS_TO_IMAGINE = 150
_GAMES_TO_GUESS_FROM = 12
_SURE_AFTER, _SURE = 30, 3.5
# A win outweighs these two, which steer a team that is far ahead, far behind or alone.
_FOR_PLACING, _FOR_RANK = 0.2, 0.1


@dataclass
class Tried:
    answer: Any
    written: Any
    wins: list[float] = field(default_factory=list)
    placings: list[float] = field(default_factory=list)
    """The share of the rivals that it beat."""
    ranks: list[Any] = field(default_factory=list)
    """What the ranking sorts the team by, or None where it is left out."""
    scores: list[float] = field(default_factory=list)

    @property
    def chance(self) -> float:
        return fmean(self.wins)


class Lookahead:
    def __init__(self, ruleset: Ruleset, setup: Setup, steps: int = STEPS_AT_THE_TABLE) -> None:
        self._ruleset, self._setup, self._steps = ruleset, setup, steps
        self._rollouts: dict[bool, Rollout] = {}

    def answer(self, journal: Sequence[Entry], question: Question) -> Any:
        tried = [] if question.settled else self.weigh(journal, question)
        return tried[0].answer if tried else suggested_answer(question)

    def weigh(self, journal: Sequence[Entry], question: Question) -> list[Tried]:
        """The answers that were tried, the best first. Empty if there is nothing to choose between."""
        team = question.team
        journal = [each for each in journal if not (isinstance(each, Answer) and each.question == PAUSE)]
        if team is None or question.gm_answers or isinstance(question, Chance):
            return []
        # The length of the journal would tell how much has happened in secret.
        own = sum(isinstance(each, Answer) and each.team == team.name and each.seat != GM for each in journal)
        luck = Random(f"{self._setup.seed} ahead {team.name} {own}")
        advised = [] if team.bot.is_random or team.bot.name is None else [suggested_answer(question)]
        by_name: dict[str, Tried] = {}
        for answer in (*advised, *question.worth_trying(luck)):
            written = question.written(answer)
            by_name.setdefault(
                str(sorted(written) if isinstance(written, list) else written), Tried(answer, written)
            )
        if len(everyone := list(by_name.values())) < 2:
            return []
        # Rules that are ready for rulings are slower, so they are used only once there is one.
        ruled = any(isinstance(entry, Ruling) for entry in journal)
        if ruled not in self._rollouts:
            self._rollouts[ruled] = Rollout(self._ruleset, self._setup, ruled=ruled)
        rollout = self._rollouts[ruled]
        rollout.catch_up(journal, team.name)
        effort = self._steps * STEP
        effort -= min(effort // 2, rollout.study_secrets(luck.getrandbits(32), _GAMES_TO_GUESS_FROM))
        favourite = everyone[0] if advised else None
        best = self._halve(rollout, everyone, favourite, effort, luck)
        return [best, *sorted((each for each in everyone if each is not best), key=lambda each: -each.chance)]

    def _halve(
        self, rollout: Rollout, running: list[Tried], favourite: Tried | None, effort: int, luck: Random
    ) -> Tried:
        """Spend the effort in stages, and drop the worse half after each. The favourite stays to the end."""
        stages = math.ceil(math.log2(len(running)))
        for stage in range(stages, 0, -1):
            keep, sure_after = effort - effort // stage, len(running[0].wins) + _SURE_AFTER
            while effort > keep:
                # All meet the same luck and the same guesses, so that chance tells less between them.
                seed = luck.getrandbits(32)
                effort -= sum(_try(rollout, each, seed) for each in running)
                if len(running[0].wins) >= sure_after:
                    sure_after *= 2
                    leader, *others = _scored(running)
                    if all(_lead(leader, each) > _SURE or leader.scores == each.scores for each in others):
                        effort = 0
            running = _scored(running)
            running = [
                each for place, each in enumerate(running) if 2 * place < len(running) or each is favourite
            ]
        # A strategy's answer stands unless the games speak against it.
        return favourite if favourite and _lead(running[0], favourite) < 1 else running[0]


def _try(rollout: Rollout, tried: Tried, seed: int) -> int:
    game = rollout.game
    places, rank = rollout.play_out(seed, tried.written)
    last = len(game.teams) + 1
    ours = places.get(rollout.team, last)
    tried.wins.append(1 / list(places.values()).count(1) if ours == 1 else 0)
    tried.placings.append(sum(places.get(each, last) > ours for each in game.teams) / len(game.teams))
    tried.ranks.append(rank)
    return game.budget.spent + _STEPS_TO_IMAGINE * STEP


def _scored(running: list[Tried]) -> list[Tried]:
    ranks = sorted(rank for each in running for rank in each.ranks if rank is not None)
    for each in running:
        bettered = (
            0
            if rank is None
            else 1 - (bisect_left(ranks, rank) + bisect_right(ranks, rank)) / (3 * len(ranks))
            for rank in each.ranks
        )
        each.scores = [
            win + _FOR_PLACING * placing + _FOR_RANK * rank
            for win, placing, rank in zip(each.wins, each.placings, bettered, strict=True)
        ]
    return sorted(running, key=lambda each: -sum(each.scores))


def _lead(one: Tried, other: Tried) -> float:
    """In standard errors."""
    gaps = [ours - theirs for ours, theirs in zip(one.scores, other.scores, strict=True)]
    mean = fmean(gaps)
    spread = math.sqrt(fmean([(gap - mean) ** 2 for gap in gaps]))
    return mean * math.sqrt(len(gaps)) / (spread + 1e-9)
