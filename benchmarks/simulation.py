"""Silent Danjiri races beside the same rules in hand-written Python, on one core, in one run.

Both count which rules fire and add up each team's results. Ours is timed from the text of the ruleset,
so parsing, checking and generating are included.
"""

import argparse
import platform
import time
from pathlib import Path

import handwritten_danjiri

from racedsl.loading import load_game
from racedsl.playtest.batches import play_batch
from racedsl.reading import read_source
from racedsl.roster import read_roster

ROSTER = Path(__file__).parent.parent / "tests" / "data" / "danjiri.csv"


def ours(races: int, seed: int) -> dict[str, float]:
    ruleset = load_game("danjiri")
    teams = read_roster(read_source(ROSTER, ROSTER.name), ruleset).teams
    batch = play_batch(ruleset, teams, ["Steady"] * len(teams), races, seed)
    return {team.name: team.win_rate for team in batch.teams}


def by_hand(races: int, seed: int) -> dict[str, float]:
    summary = handwritten_danjiri.play_races(handwritten_danjiri.load_roster(ROSTER), races, seed)
    return {name: team.win_share for name, team in summary.teams.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    rates = {"racedsl": 0.0, "by hand": 0.0}
    wins = {}
    for seed in range(options.runs):
        for name, play in (("racedsl", ours), ("by hand", by_hand)):
            start = time.perf_counter()
            wins[name] = play(options.races, seed)
            rates[name] = max(rates[name], options.races / (time.perf_counter() - start))
    print(f"Python {platform.python_version()} on {platform.machine()}, best of {options.runs} runs")
    for name, rate in rates.items():
        shares = ", ".join(f"{team} {share:.3f}" for team, share in wins[name].items())
        print(f"{name:8} {rate:6,.0f} races a second   wins: {shares}")
    print(f"racedsl is {rates['racedsl'] / rates['by hand']:.1f} times as fast")


if __name__ == "__main__":
    main()
