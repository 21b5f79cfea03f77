"""Turn order, lost turns, changes that wear off, and named winners."""

import pytest

from helpers import game, played, setup_for
from racedsl.runtime.records import events

TEAMS = """
team
  Speed: number
  Dazed: yes or no, starting at no
  Marks: list of Mark, starting empty
ladder Mark: Wet, Cold
ready team Red
  Speed is 1
ready team Blue
  Speed is 3
ready team Green
  Speed is 2
"""


def said(rules, **options):
    ruleset = game(TEAMS + rules)
    happened = played(ruleset, setup_for(ruleset, people=["Red"] if options else ()), **options)[1]
    return " ".join(
        "|" if isinstance(event, events.RoundEnded) else event.text
        for event in happened
        if isinstance(event, events.Said | events.RoundEnded)
    )


def test_the_order_is_redone_each_round():
    rules = """
each round
  each team in turn, by the most Speed
    say "{this team}"
    if Speed is 1: set Speed to 9
  if the round is 2: end the game
"""
    assert said(rules) == "Blue Green Red | Red Blue Green"


def test_in_any_order_the_gm_says_who_is_next():
    rules = 'each round\n  each team in any order: say "{this team}"\n  end the game'
    assert said(rules, ask_person=lambda asked: asked.question.options[-1]) == "Green Blue Red"


def test_a_lost_turn_is_the_next_that_the_team_would_take():
    rules = """
each round
  each team in turn
    say "{this team}"
    if the round is 1 and Speed is 3
      each Other in the rivals
        for Other: lose a turn
  each team in the teams whose Speed is 2: say "upkeep"
  if the round is 3: end the game
"""
    assert said(rules) == "Red Blue upkeep | Blue Green upkeep | Red Blue Green upkeep"


def test_ending_a_turn_leaves_its_loops_and_rules():
    rules = """
each round
  each team in turn
    repeat until the turn ends
      Tire
      say "{this team}"
  end the game
rule Tire
  subtract 1 from Speed
  if Speed is 0: end the turn
after Tire: say "{Speed}"
"""
    assert said(rules) == "0 2 Blue 1 Blue 0 1 Green 0"


@pytest.mark.parametrize(
    ("change", "test"),
    [
        ("set Dazed to yes", "Dazed"),
        ("add 10 to Speed", "Speed is above 10"),
        ("put Wet in Marks", "Wet is in Marks"),
    ],
)
def test_a_change_lasts_for_so_many_of_its_holders_turns(change, test):
    rules = f"""
each round
  each team in turn
    if {test}: say "{{this team}}"
    if the round is 1 and Speed is 3
      each Other in the rivals
        for Other: {change} for 2 rounds
  if the round is 4: end the game
"""
    assert said(rules) == "Green | Red Green | Red |"


def test_changes_stack_and_wear_off_one_by_one():
    rules = """
each round
  each team in the teams whose Dazed is no, in turn
    say "{Speed}"
    if the round is below 3: add 10 to Speed for 2 rounds
  if the round is 5: end the game
setup
  each team in the teams whose Speed is above 1: set Dazed to yes
"""
    assert said(rules) == "1 | 11 | 21 | 11 | 1"


def test_teams_that_have_left_are_passed_over_until_the_end():
    rules = """
each round
  each team in turn
    if Speed is 3: drop out as "Out"
  each team in the teams: say "{this team}"
  each team in the dropouts: say "({this team})"
  end the game
at the end
  each team: say "{Speed}"
"""
    assert said(rules) == "Red Green (Blue) 1 3 2"


@pytest.mark.parametrize(
    ("winners", "places"),
    [
        ("the teams whose Speed is below 3", {"Red": 1, "Green": 1, "Blue": 3}),
        ("none", {}),
    ],
)
def test_named_winners_come_before_the_ranking(winners, places):
    rules = f'each round: end the game as "Over", won by {winners}\nrank the teams by the most Speed'
    journalled, happened = played(game(TEAMS + rules))
    assert {team.name: place for team, place in journalled.game.places().items()} == places
    assert set(happened[-1].winners) == {name for name, place in places.items() if place == 1}


def test_a_rule_in_prose_is_left_to_the_gm():
    rules = """
each round
  Storm
  "Anyone who swears loses {1 + 1} sails."
  end the game
phase Storm
  "The GM describes the storm."
"""
    happened = played(game(TEAMS + rules))[1]
    left = [event.rule for event in happened if isinstance(event, events.LeftToGm)]
    assert left == ["The GM describes the storm.", "Anyone who swears loses 2 sails."]


def test_steps_around_each_turn_skip_a_turn_that_is_lost():
    rules = """
setup
  each team whose Speed is 2: lose a turn
before each turn: say "{this team}"
after each turn: say "done"
each round
  each player in turn
    if Speed is 1: end the turn
    say "acts"
  end the game
"""
    assert said(rules).startswith("Red done Blue acts done") and "Green" not in said(rules)


def test_a_trigger_waits_until_set_up_is_over():
    rules = """
setup
  each team whose Speed is 1
    set Speed to 0
    say "set"
when Speed is 0: say "stalled"
each round: end the game
"""
    assert said(rules).startswith("set stalled")


def test_one_trigger_runs_to_its_end_before_another_begins():
    rules = """
shared
  Wrecks: track from 0 up
when Speed is 0
  add 1 to Wrecks
  say "sinks"
when Wrecks is 1
  say "over"
  end the game
each round
  each team in turn: set Speed to 0
"""
    assert said(rules) == "sinks over"
