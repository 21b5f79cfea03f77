"""Time the exact odds of the 55 pools from 1k1 to 10k10, beside icepool.

    python benchmarks/odds.py [--repeats N]

Every timing is of a new process, so both start with empty caches and may share work between pools.
Imports are not timed. icepool gets the fewest explosions that keep it within 1e-9 of the answer,
and is asked in both of its ways. It counts in exact fractions, where racedsl uses floats.
"""

import argparse
import multiprocessing
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import icepool  # type: ignore[import-untyped]

from racedsl.dice import keep

POOLS = [(rolled, kept) for rolled in range(1, 11) for kept in range(1, rolled + 1)]
TN = 25
TOLERANCE = 1e-9
DEPTH = 10

# The mean, and the chance to reach TN.
Answer = tuple[float, float]
Method = Callable[[], list[Answer]]


def with_racedsl() -> list[Answer]:
    all_odds = [keep(rolled, kept).odds for rolled, kept in POOLS]
    return [(odds.mean, odds.at_least(TN)) for odds in all_odds]


def with_icepool(*, as_pool: bool) -> list[Answer]:
    die = icepool.d10.explode(depth=DEPTH)
    totals: list[Any] = [
        die.pool(rolled).highest(kept).sum() if as_pool else die.highest(rolled, kept)
        for rolled, kept in POOLS
    ]
    return [(float(total.mean()), float(total.probability(">=", TN))) for total in totals]


def timed(method: Method) -> tuple[float, list[Answer]]:
    start = time.perf_counter()
    answers = method()
    return time.perf_counter() - start, answers


def best_cold_run(method: Method, repeats: int) -> tuple[float, list[Answer]]:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as workers:
        return min(workers.apply(timed, (method,)) for _ in range(repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time exact odds beside icepool.")
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats

    ours, our_answers = best_cold_run(with_racedsl, repeats)
    print(f"{'racedsl':<22}{ours:8.3f} s")
    for name, as_pool in (("icepool Die.highest", False), ("icepool Pool.highest", True)):
        theirs, their_answers = best_cold_run(partial(with_icepool, as_pool=as_pool), repeats)
        gap = max(
            abs(mine - other)
            for pair in zip(our_answers, their_answers, strict=True)
            for mine, other in zip(*pair, strict=True)
        )
        print(f"{name:<22}{theirs:8.3f} s  {theirs / ours:.0f} times as long; answers within {gap:.1e}")
        if gap > TOLERANCE:
            raise SystemExit("The answers differ, so the times do not compare.")


if __name__ == "__main__":
    main()
