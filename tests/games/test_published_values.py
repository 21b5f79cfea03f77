"""Whole games against exact values that were worked out apart from racedsl."""

from math import sqrt

import pytest

from helpers import roster
from racedsl.loading import load_game
from racedsl.playtest.batches import play_batch


def near(rate, games):
    return pytest.approx(rate, abs=3.5 * sqrt(rate * (1 - rate) / games))


@pytest.mark.parametrize(
    ("strategy", "exact"),
    [
        # Finishes, mean Time Units, mean Wear Points.
        (
            "Steady",
            {
                "Ace": (0.7604, 20.696, 4.047),
                "Rookie": (0.1878, 25.618, 4.651),
                "Tank": (0.5052, 23.593, 4.198),
            },
        ),
        (
            "Bold",
            {
                "Ace": (0.4777, 19.407, 4.418),
                "Rookie": (0.0458, 27.429, 6.609),
                "Tank": (0.2513, 23.062, 4.963),
            },
        ),
    ],
)
def test_the_rally(strategy, exact):
    ruleset, games = load_game("rally"), 6000
    for team in play_batch(ruleset, roster(ruleset, "rally.csv"), [strategy] * 3, games, seed=2).teams:
        finishes, time, wear = exact[team.name]
        assert team.finish_rate == near(finishes, games)
        # Time Units spread by up to 5 and Wear Points by up to 2.
        assert team.means["Time Units"] == pytest.approx(time, abs=3.5 * 5 / sqrt(games))
        assert team.means["Wear Points"] == pytest.approx(wear, abs=3.5 * 2 / sqrt(games))


@pytest.mark.parametrize(
    ("secrets", "exact"),
    [
        ("off", {"Iron Wind": (0.4777, 0.9403), "M.O.P.": (0.2488, 0.8325), "Newcomer": (0.2735, 0.8966)}),
        ("on", {"Iron Wind": (0.2515, 0.6751), "M.O.P.": (0.3567, 0.9083), "Newcomer": (0.3918, 0.9069)}),
    ],
)
def test_fast_times(secrets, exact):
    ruleset, games = load_game("fast-times", {"Secrets": secrets}), 20_000
    for team in play_batch(ruleset, ruleset.ready_teams, ["Pilots Only"] * 3, games, seed=2).teams:
        wins, finishes = exact[team.name]
        assert (team.win_rate, team.finish_rate) == (near(wins, games), near(finishes, games))


def test_passive_duelists_win_half_each():
    ruleset, games = load_game("quadrigarium"), 2000
    batch = play_batch(ruleset, ruleset.ready_teams, ["Passive"] * 2, games, seed=2)
    assert [team.win_rate for team in batch.teams] == [near(0.5, games)] * 2
