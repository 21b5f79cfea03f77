"""Shares games out among processes. The tallies are the same however many there are."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from racedsl.collector import collector_paused
from racedsl.playtest.batches import Batch
from racedsl.playtest.matches import Match
from racedsl.playtest.processes import Workers
from racedsl.playtest.tallies import Tally

_TASK_SECONDS = 0.15
# Starting processes takes longer than this much play.
_WORTH_SHARING = 0.5

Progress = Callable[[int], bool]
"""Told now and then how many more games have been played. Says whether to go on."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class Run:
    match: Match
    games: int
    tally: Tally = field(default_factory=Tally)
    given_out: int = 0
    seconds: float = 0.0


class _Task(NamedTuple):
    run: int
    first: int
    games: int


class _Hand:
    """Plays tasks, in this process or in a worker."""

    def __init__(self, matches: Sequence[Match], seed: int) -> None:
        self.matches, self.seed = matches, seed
        self._batch: Batch | None = None

    def play(self, task: _Task) -> tuple[_Task, Tally, float]:
        if self._batch is None or self._batch.match is not self.matches[task.run]:
            self._batch = Batch(self.matches[task.run], self.seed)
        start = time.perf_counter()
        # The collector would go through the whole ruleset again and again, and find nothing.
        with collector_paused():
            return task, self._batch.play(task.first, task.games), time.perf_counter() - start


def play_runs(runs: Sequence[Run], seed: int, jobs: int = 1, progress: Progress = lambda _: True) -> bool:
    """Bring each run's tally up to its number of games. False if told to stop first. Raises WorkerDied."""
    hand = _Hand([run.match for run in runs], seed)
    done = _finished(runs, progress)
    while jobs == 1 or not _is_worth_sharing(runs):
        if (task := _next_task(runs)) is None:
            return True
        if not done(*hand.play(task)):
            return False
    # A new hand holds no game, so it can be sent to a worker that does not share our memory.
    with closing(Workers(_Hand(hand.matches, seed).play)) as workers:
        workers.start(jobs)
        while progress(0):
            while workers.have_room and (task := _next_task(runs)):
                workers.give(task)
            if not workers.are_busy:
                return True
            if not all(done(*result) for result in workers.results(_TASK_SECONDS)):
                break
    return False


def _finished(runs: Sequence[Run], progress: Progress) -> Callable[[_Task, Tally, float], bool]:
    def done(task: _Task, tally: Tally, seconds: float) -> bool:
        runs[task.run].tally.add(tally)
        runs[task.run].seconds += seconds
        return progress(task.games)

    return done


def _is_worth_sharing(runs: Sequence[Run]) -> bool:
    played, left = sum(run.tally.games for run in runs), sum(run.games - run.given_out for run in runs)
    return bool(played) and sum(run.seconds for run in runs) / played * left > _WORTH_SHARING


def _next_task(runs: Sequence[Run]) -> _Task | None:
    for number, run in enumerate(runs):
        if left := run.games - run.given_out:
            block = run.match.block
            paced = run if run.seconds or not number else runs[number - 1]
            fitting = _TASK_SECONDS * paced.tally.games / paced.seconds if paced.seconds else 0
            count = min(left, max(1, int(fitting) // block) * block)
            run.given_out += count
            return _Task(number, run.given_out - count, count)
    return None
