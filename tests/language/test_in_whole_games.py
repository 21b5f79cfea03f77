"""Named cards and advantage, as bots play them with and without a log."""

from pathlib import Path

import pytest

from helpers import game, played
from racedsl.codegen.compiler import compile_rules
from racedsl.english.log.narration import narrate
from racedsl.files.loading import load_game
from racedsl.runtime.game import Game
from racedsl.runtime.silent_table import SilentTable

CARDS = """
kind Card
deck Pack, each a Card
  | Name   | Count | Effect         |
  | Breeze | 9     |                |
  | Gale   | 1     | add 1 to Score |
team
  Hand: zone of Card, starting with Pack
  Score: tally
ready team Red
each round
  each team in turn
    choose Chosen from Hand
    play Chosen
  end the game
strategy Bold
  prefer Gale as Chosen
"""
SAVE = """
team
  Score: tally
  Average = 10 / Score
ready team Red
check Save
  roll d20
  target 11
  modifier "Luck": advantage
  modifier "Gloom": disadvantage if the round is 2
  on success: add 1 to Score
each round
  each team
    repeat {times} times: make Save
  if the round is {rounds}: end the game
rank the teams by the least Average
"""


def silent_score(ruleset, strategy=None):
    table = SilentTable()
    silent = Game(compile_rules(ruleset, narrated=False), ruleset.ready_teams, [strategy], table, table.luck)
    silent.skip_the_table(True)
    silent.play()
    return silent.maker.read(silent.teams[0], ruleset.team.fields["Score"])


def test_a_bot_prefers_a_card_by_its_name():
    assert silent_score(game(CARDS), "Bold") == 1


def test_silent_rolls_have_advantage():
    assert 700 < silent_score(game(SAVE.format(times=1000, rounds=1))) < 800


def test_the_log_says_why_two_dice_were_rolled():
    _, events = played(game(SAVE.format(times=5, rounds=2)))
    log = "\n".join(line.text for event in events for line in narrate(event))
    assert "1d20, advantage (Luck), so 2d20kh1 rolls [" in log
    assert "1d20, advantage (Luck) cancelled by disadvantage (Gloom), so 1d20 rolls " in log


@pytest.mark.parametrize("name", ["card_names", "advantage"])
def test_the_game_plays(name):
    assert played(load_game(str(Path(__file__).with_name(f"{name}.race"))))[0].game.over
