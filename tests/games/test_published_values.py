"""`simulate --json` against values from outside racedsl. Bounds are 3.5 standard errors."""

import json
from math import sqrt

import pytest

from helpers import DATA


@pytest.fixture
def simulate(racedsl):
    def run(game, games, *options):
        result = racedsl("simulate", game, "-n", games, "--seed", 2, "--jobs", 1, "--json", *options)
        found = json.loads(result.out)
        assert (result.status, found["games"], found["stuck"], found["errors"]) == (0, games, 0, 0)
        return found

    return run


def near(rate, games):
    return pytest.approx(rate, abs=3.5 * sqrt(rate * (1 - rate) / games))


def has_mean(spread, mean, rounded_by=0.0):
    return spread["mean"] == pytest.approx(
        mean, abs=3.5 * spread["deviation"] / sqrt(spread["games"]) + rounded_by
    )


def test_danjiri(simulate):
    # From 150,000 races of a separate model: wins, finishes, and mean Wear, Decoration and Collateral.
    published = {
        "Crane": (0.419, 0.722, 88.0, 39.5, 9.4),
        "Crab": (0.184, 0.332, 88.2, 39.7, 9.2),
        "Hare": (0.318, 0.576, 85.9, 37.7, 11.1),
        "Ox": (0.015, 0.170, 72.6, 26.4, 21.4),
    }
    found = simulate("danjiri", 15_000, "--teams", DATA / "danjiri.csv", "--strategy", "Steady")
    assert [team["name"] for team in found["teams"]] == list(published)
    for team in found["teams"]:
        wins, finishes, *means = published[team["name"]]
        assert (team["win_rate"], team["finish_rate"]) == (near(wins, 15_000), near(finishes, 15_000))
        for name, mean in zip(("Wear", "Decoration", "Collateral"), means, strict=True):
            assert has_mean(team["stats"][name], mean, rounded_by=0.05)
    assert found["no_winner_rate"] == near(0.065, 15_000)


# Finishes, mean Time Units, mean Wear Points.
RALLY = {
    "Steady": {
        "Ace": (0.7604, 20.696, 4.047),
        "Rookie": (0.1878, 25.618, 4.651),
        "Tank": (0.5052, 23.593, 4.198),
    },
    "Bold": {
        "Ace": (0.4777, 19.407, 4.418),
        "Rookie": (0.0458, 27.429, 6.609),
        "Tank": (0.2513, 23.062, 4.963),
    },
}


@pytest.mark.parametrize("strategy", RALLY)
def test_the_rally(simulate, strategy):
    for team in simulate("rally", 6000, "--teams", DATA / "rally.csv", "--strategy", strategy)["teams"]:
        finishes, time, wear = RALLY[strategy][team["name"]]
        assert team["finish_rate"] == near(finishes, 6000)
        assert has_mean(team["stats"]["Time Units"], time) and has_mean(team["stats"]["Wear Points"], wear)


@pytest.mark.parametrize(
    ("secrets", "exact"),
    [
        ("off", {"Iron Wind": (0.4777, 0.9403), "M.O.P.": (0.2488, 0.8325), "Newcomer": (0.2735, 0.8966)}),
        ("on", {"Iron Wind": (0.2515, 0.6751), "M.O.P.": (0.3567, 0.9083), "Newcomer": (0.3918, 0.9069)}),
    ],
)
def test_fast_times(simulate, secrets, exact):
    found = simulate("fast-times", 15_000, "--set", f"Secrets={secrets}", "--strategy", "Pilots Only")
    for team in found["teams"]:
        wins, finishes = exact[team["name"]]
        assert (team["win_rate"], team["finish_rate"]) == (near(wins, 15_000), near(finishes, 15_000))
    assert 'The modifier "Useless part" never applied to a roll.' in [
        each["message"] for each in found["findings"]
    ]


def test_passive_duelists_win_half_each(simulate):
    teams = simulate("quadrigarium", 1500, "--strategy", "Passive")["teams"]
    assert [team["win_rate"] for team in teams] == [near(0.5, 1500)] * 2


def test_the_first_player_wins_pig_a_little_more_often(simulate):
    assert simulate("pig", 20_000)["teams"][0]["win_rate"] == near(0.5347, 20_000)


def test_most_turns_of_pig_score_nothing(simulate):
    # With so far to go, hardly any turn is cut short by reaching the goal.
    rules = simulate("pig", 100, "--set", "Goal=5000")["usage"]["rules"]
    per_game = {each["name"]: each["per_game"] for each in rules}
    turns = per_game["if Pips is 1"] + per_game["Hold"]
    assert per_game["if Pips is 1"] / turns == near(0.624541, 100 * turns)


def test_chutes_takes_forty_rounds_and_seven_at_least(simulate):
    rounds = simulate("chutes", 20_000)["rounds"]
    assert has_mean(rounds, 39.5984) and rounds["least"] == 7


def test_the_outside_horses_win_most(simulate):
    endings = simulate("horses", 12_000)["endings"]
    names = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve"]
    published = [0.2025, 0.0955, 0.0961, 0.0569, 0.0366, 0.0249]
    for name, chance in zip(names, published + published[-2::-1], strict=True):
        assert endings[f"Horse {name} is first past the post"] == near(chance, 12_000)
