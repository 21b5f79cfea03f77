"""Playtests beside their yardsticks, in one run. OpenSpiel comes with `pip install ".[bench]"`.

Ours is timed from the text of the ruleset to the findings: reading, checking, generating, every statistic.
"""

import argparse
import platform
import random
import time
from pathlib import Path

import handwritten_danjiri
import pyspiel

from racedsl.files.loading import load_game
from racedsl.files.reading import read_source
from racedsl.files.rosters.teams import read_roster
from racedsl.playtest.matches import Match
from racedsl.playtest.studies import carry_out, plan_for

ROSTER = Path(__file__).parent.parent / "tests" / "data" / "danjiri.csv"
GAMES = ("danjiri", "rally", "fast-times", "quadrigarium", "mass-battle")


def playtest(name: str, games: int, seed: int, strategy: str | None = None, jobs: int = 1) -> list[float]:
    ruleset = load_game(name)
    teams = read_roster(read_source(ROSTER, ROSTER.name), ruleset).teams if strategy == "Steady" else []
    plan = plan_for(Match.of(ruleset, teams, strategy), games, seats=False, strategies=False)
    return [team.win_rate for team in carry_out([plan], seed, jobs)[0].summary.teams]


def danjiri_by_hand(games: int, seed: int) -> list[float]:
    summary = handwritten_danjiri.play_races(handwritten_danjiri.load_roster(ROSTER), games, seed)
    return [team.win_share for team in summary.teams.values()]


def pig_from_python(games: int, seed: int) -> list[float]:
    game, luck, wins = pyspiel.load_game("pig"), random.Random(seed), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(luck.choices(outcomes, chances)[0])
            else:
                state.apply_action(luck.choice(state.legal_actions()))
        wins += state.returns()[0] > 0
    return [wins / games, 1 - wins / games]


def pig_in_cpp(games: int, seed: int) -> list[float]:
    game = pyspiel.load_game("pig")
    bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(2)]
    wins = sum(pyspiel.evaluate_bots(game.new_initial_state(), bots, each)[0] > 0 for each in range(games))
    return [wins / games, 1 - wins / games]


def compare(title: str, games: int, runs: int, entrants: dict) -> None:
    """The last is the yardstick."""
    rates, wins = dict.fromkeys(entrants, 0.0), {}
    for seed in range(runs):
        for name, play in entrants.items():
            start = time.perf_counter()
            wins[name] = play(games, seed)
            rates[name] = max(rates[name], games / (time.perf_counter() - start))
    print(f"\n{title}, {games:,} games")
    for name, rate in rates.items():
        shares = " ".join(f"{share:.3f}" for share in wins[name])
        print(f"  {name:24}{rate:8,.0f} a second {rate / [*rates.values()][-1]:5.1f}×   wins {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    print(f"Python {platform.python_version()} on {platform.machine()}, best of {runs} runs")
    steady = {"racedsl": lambda *each: playtest("danjiri", *each, "Steady"), "by hand": danjiri_by_hand}
    compare("Danjiri under Steady, one core", 20_000, runs, steady)
    pigs = {
        "racedsl": lambda *each: playtest("pig", *each, "random"),
        "OpenSpiel, all in C++": pig_in_cpp,
        "OpenSpiel from Python": pig_from_python,
    }
    compare("Pig with random bots, one core", 50_000, runs, pigs)
    cores = {
        "two cores": lambda *each: playtest("danjiri", *each, jobs=2),
        "one core": lambda *each: playtest("danjiri", *each),
    }
    compare("Danjiri as shipped", 50_000, runs, cores)
    for name in GAMES:
        compare(
            f"{name} as shipped, one core", 5000, 1, {"racedsl": lambda *each, it=name: playtest(it, *each)}
        )


if __name__ == "__main__":
    main()
