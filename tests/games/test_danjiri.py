from itertools import combinations
from math import sqrt
from statistics import mean, stdev

import pytest

from helpers import played, roster, setup_for, stat
from racedsl.engine import events
from racedsl.loading import load_game
from racedsl.playtest.batches import play_batch
from racedsl.problems import WrongUsage

DANJIRI = load_game("danjiri")
OPTIONS = [overlay.name for overlay in DANJIRI.overlays if overlay.word == "optional rule"]
COURSES = [overlay.name for overlay in DANJIRI.overlays if overlay.word == "course"]

# From 150,000 races of a separate model: wins, finishes, and mean Wear, Decoration and Collateral.
PUBLISHED = {
    "Crane": (0.419, 0.722, 88.0, 39.5, 9.4),
    "Crab": (0.184, 0.332, 88.2, 39.7, 9.2),
    "Hare": (0.318, 0.576, 85.9, 37.7, 11.1),
    "Ox": (0.015, 0.170, 72.6, 26.4, 21.4),
}


def test_steady_races_match_the_published_values():
    races = 20_000
    batch = play_batch(DANJIRI, roster(DANJIRI, "danjiri.csv"), ["Steady"] * 4, races, seed=1)
    for team in batch.teams:
        wins, finishes, *means = PUBLISHED[team.name]
        for rate, published in ((team.win_rate, wins), (team.finish_rate, finishes)):
            assert rate == pytest.approx(published, abs=3.5 * sqrt(published * (1 - published) / races))
        # These stats spread by about 15, so the error of their means is about 0.1.
        assert [team.means[name] for name in ("Wear", "Decoration", "Collateral")] == pytest.approx(
            means, abs=0.4
        )
    assert 1 - sum(team.win_rate for team in batch.teams) == pytest.approx(0.065, abs=0.006)


def test_narrated_races_agree_with_silent_ones():
    sheets = roster(DANJIRI, "danjiri.csv")
    sittings = [
        played(DANJIRI, setup_for(DANJIRI, seed, strategy="Steady", sheets=sheets))[0] for seed in range(80)
    ]
    wear = [stat(sitting, "Ox", "Wear") for sitting in sittings]
    assert mean(wear) == pytest.approx(PUBLISHED["Ox"][2], abs=3.5 * stdev(wear) / sqrt(len(wear)))


def test_the_ready_teams_make_a_close_race():
    teams = DANJIRI.ready_teams
    batch = play_batch(DANJIRI, teams, [team.strategy for team in teams], 2000, seed=1)
    assert all(0.15 < team.win_rate < 0.35 for team in batch.teams)


@pytest.mark.parametrize("course", COURSES)
@pytest.mark.parametrize("option", [None, *OPTIONS])
def test_races_end_under_every_optional_rule_on_every_course(option, course):
    ruleset = load_game("danjiri", {"Course": course} | ({option: "on"} if option else {}))
    teams = ruleset.ready_teams
    sensible = play_batch(ruleset, teams, [team.strategy for team in teams], 30, seed=1)
    assert sensible.stuck == 0
    assert mean(team.finish_rate for team in sensible.teams) > 0.4
    assert play_batch(ruleset, teams, ["random"] * 4, 10, seed=1).stuck == 0
    assert isinstance(played(ruleset, setup_for(ruleset, strategy="random"))[1][-1], events.GameEnded)


@pytest.mark.parametrize("pair", list(combinations(OPTIONS, 2)), ids=" + ".join)
def test_optional_rules_combine(pair):
    choices = dict.fromkeys(pair, "on")
    if set(pair) == {"Attrition Only", "Structural Only"}:
        with pytest.raises(WrongUsage, match="can't both be on"):
            load_game("danjiri", choices)
    else:
        assert isinstance(played(load_game("danjiri", choices))[1][-1], events.GameEnded)


def test_random_bots_fire_every_action_and_every_row():
    batch = play_batch(DANJIRI, DANJIRI.ready_teams, ["random"] * 4, 200, seed=1)
    actions = [times for each, times in batch.fired.items() if each.detail == "action"]
    rows = [times for each, times in batch.fired.items() if each.name == "Damage Table"]
    assert (len(actions), len(rows)) == (7, 15)
    assert all(actions + rows)


def test_a_setting_changes_the_race():
    _, happened = played(load_game("danjiri", {"Starting Wear": "137"}))
    first = next(event for event in happened if isinstance(event, events.Changed) and event.field == "Wear")
    assert first.before == "137"
