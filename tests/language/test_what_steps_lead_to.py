"""Whoever asks what a step writes or leads to gets the same answer, however it comes about."""

import pytest

from helpers import game
from racedsl.analysis.setting_up import SetUp
from racedsl.diagnostics.problems import Fault
from racedsl.model.secrets import Asked

ASKS = """
team
  Stash: number, starting at 7, secret
  Coins: number, starting at 0
rule Borrow
  choose Loan from 1 to 5
  add Loan to Coins
board Ring, 5 spaces
  | Space | Landing |
  | 2     | Borrow  |
offer Luck
  gives +1 to the roll
  subtract 1 from Coins
contest Dash
  roll d6
  allow Luck
each round: end the game
"""


def test_a_move_under_a_secret_leads_to_the_questions_on_its_spaces():
    with pytest.raises(Fault) as found:
        game(ASKS + "when Stash is 0: move 2")
    assert [each.title for each in found.value.problems] == [
        "everyone would see who is asked here, and so learn a secret, Stash"
    ]


def test_a_held_contest_under_a_secret_may_put_its_offers_to_any_team():
    ruleset = game(ASKS + "rule Go\n  if Stash is 0: hold Dash among the teams as Order")
    assert [each.asks for each in ruleset.secrets.conditions.values()] == [{Asked.ANY_TEAM}]


def test_set_up_takes_in_the_steps_before_each_turn():
    ruleset = game("""
        team
          Coins: number, starting at 0
          Luck: number, starting at 0
        before each turn: add 1d6 to Luck
        setup
          each team in turn: set Coins to 3
        each round: end the game
    """)
    set_up = SetUp(ruleset)
    assert {each.name for each in set_up.changed} == {"Coins", "Luck"}
    assert {each.name for each in set_up.unsure} == {"Luck"}
