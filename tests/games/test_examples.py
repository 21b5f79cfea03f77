"""The small games in rulesets/examples, against their published results. Bounds are four standard errors."""

from dataclasses import replace
from math import sqrt

import pytest

from helpers import RULESETS, played, setup_for
from racedsl.engine.game import Game
from racedsl.engine.generate.program import compile_rules
from racedsl.engine.silence import SilentTable
from racedsl.loading import load_game, load_texts
from racedsl.playtest.batches import play_batch


def batch_of(ruleset, games):
    teams = ruleset.ready_teams
    first = ruleset.strategies[0].name if ruleset.strategies else None
    return play_batch(ruleset, teams, [team.strategy or first for team in teams], games, seed=1)


def near(chance, games):
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / games))


def test_the_first_player_wins_pig_a_little_more_often():
    assert batch_of(load_game("pig"), 20_000).teams[0].win_rate == near(0.5347, 20_000)


def test_most_turns_of_pig_score_nothing():
    one_turn = 'game "One turn" for 1 player\nuse "pig"\nremove Second Player\n'
    one_turn += 'when the round is 2: end the game as "{Score of the first of the teams}"'
    ruleset = load_texts(
        {"a.race": one_turn, "pig.race": (RULESETS / "examples/pig.race").read_text("utf-8")}
    )
    assert batch_of(ruleset, 50_000).endings["0"] / 50_000 == near(0.624541, 50_000)


def test_chutes_takes_forty_rounds_and_seven_at_least():
    ruleset, table = load_game("chutes"), SilentTable()
    game = Game(compile_rules(ruleset, narrated=False), ruleset.ready_teams, [None], table, table.luck)
    lengths = []
    for _ in range(20_000):
        game.play()
        lengths.append(game.round)
    # The lengths' standard deviation is about 25.6.
    assert sum(lengths) / 20_000 == pytest.approx(39.5984, abs=4 * 25.6 / sqrt(20_000))
    assert min(lengths) == 7


def test_the_outside_horses_win_most():
    endings = batch_of(load_game("horses"), 12_000).endings
    names = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve"]
    published = [0.2025, 0.0955, 0.0961, 0.0569, 0.0366, 0.0249]
    for name, chance in zip(names, published + published[-2::-1], strict=True):
        assert endings[f"Horse {name} is first past the post"] / 12_000 == near(chance, 12_000)


@pytest.mark.parametrize(("name", "count"), [("chase", 2), ("clocks", 3)])
def test_every_ending_comes_up_often(name, count):
    endings = batch_of(load_game(name), 1000).endings
    assert len(endings) == count
    assert min(endings.values()) > 150


@pytest.mark.parametrize("name", ["pig", "chutes", "horses", "chase", "clocks"])
def test_random_games_end_and_replay_from_their_journals(name):
    ruleset = load_game(name)
    for seed in range(5):
        setup = setup_for(ruleset, seed, strategy="random")
        sitting, happened = played(ruleset, setup)
        assert played(ruleset, replace(setup, seed=99), sitting.journal)[1] == happened
