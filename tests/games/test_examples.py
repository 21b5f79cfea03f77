"""The small games in rulesets/examples."""

from dataclasses import replace

import pytest

from helpers import played, playtest, setup_for
from racedsl.files.loading import load_game


@pytest.mark.parametrize(("name", "count"), [("chase", 2), ("clocks", 3), ("mole", 3)])
def test_every_ending_comes_up_often(name, count):
    endings = playtest(load_game(name), 1000).endings
    assert len(endings) == count
    assert min(endings.values()) > 0.15


@pytest.mark.parametrize("name", ["pig", "chutes", "horses", "chase", "clocks", "mole"])
def test_random_games_end_and_replay_from_their_journals(name):
    ruleset = load_game(name)
    for seed in range(5):
        setup = setup_for(ruleset, seed, strategy="random", sheets=ruleset.usual_teams)
        journalled, happened = played(ruleset, setup)
        assert played(ruleset, replace(setup, seed=99), journalled.journal)[1] == happened
