"""Shares games out among processes. The tallies are the same however many there are."""

import gc
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import NamedTuple

from racedsl.playtest.batches import Batch
from racedsl.playtest.matches import Match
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
        gc.disable()
        try:
            return task, self._batch.play(task.first, task.games), time.perf_counter() - start
        finally:
            gc.enable()


_hand: _Hand


def _start_worker(matches: Sequence[Match], seed: int) -> None:
    global _hand
    # Ctrl-C is for the process that reports.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _hand = _Hand(matches, seed)


def _play_in_worker(task: _Task) -> tuple[_Task, Tally, float]:
    return _hand.play(task)


def play_runs(runs: Sequence[Run], seed: int, jobs: int = 1, progress: Progress = lambda _: True) -> bool:
    """Bring each run's tally up to its number of games. False if told to stop first."""
    hand = _Hand([run.match for run in runs], seed)
    done = _finished(runs, progress)
    while jobs == 1 or not _is_worth_sharing(runs):
        if (task := _next_task(runs)) is None:
            return True
        if not done(*hand.play(task)):
            return False
    results: SimpleQueue[tuple[_Task, Tally, float] | BaseException] = SimpleQueue()
    with multiprocessing.Pool(jobs, _start_worker, (hand.matches, seed)) as pool:
        under_way = 0
        while True:
            while under_way < 2 * jobs and (task := _next_task(runs)):
                pool.apply_async(_play_in_worker, (task,), callback=results.put, error_callback=results.put)
                under_way += 1
            if not under_way:
                return True
            try:
                result = results.get(timeout=_TASK_SECONDS)
            except Empty:
                if progress(0):
                    continue
                return False
            if isinstance(result, BaseException):
                raise result
            under_way -= 1
            if not done(*result):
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
