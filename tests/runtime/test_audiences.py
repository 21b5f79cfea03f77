"""What a seat is shown holds nothing that it may not see."""

import pytest

from helpers import game, played, setup_for
from racedsl.diagnostics.problems import Fault
from racedsl.runners.journalled import JournalledGame, Suspended
from racedsl.runtime import views
from racedsl.runtime.records.seats import Viewer

SECRETS = """
    setting Hoard = 7001
    setting Curse = 9001
    team
      Gold: number, starting at 0, secret
      Doom: number, starting at 0, hidden
      Half = Gold / 2 rounded down
    standings show Gold, Doom and Half
    each round
      each team in turn
        set Gold to Hoard
        set Doom to Curse
        say "Gold is {Gold}" privately
        say "A whisper" privately
        choose Bribe, Pray or Wrestle
      end the game
    action Bribe: make Test against Gold
    action Pray: make Test against Doom
    action Wrestle
      choose Foe from the rivals
      make Brawl against Foe
    check Test against Need
      roll d20
      target Need
    contest Brawl
      roll d6 + Gold
"""
RED, BLUE, GM = Viewer(frozenset({"Red"})), Viewer(frozenset({"Blue"})), Viewer(gm=True)


def seen_by(viewer, **choices):
    journalled, happened = played(game(SECRETS, choices))
    red = journalled.game.teams_by_name["Red"]
    stats = [
        views.stat(journalled.game, viewer, red, field) for field in journalled.game.ruleset.standings_fields
    ]
    return stats, [event for event in happened if event.team == "Red" and viewer.hears(event)]


def test_each_viewer_sees_its_own_share():
    assert seen_by(BLUE)[0] == ["?", "?", "?"]
    assert seen_by(RED)[0] == ["7001", "?", "3500"]
    assert seen_by(GM)[0] == ["7001", "9001", "3500"]


def test_changing_a_secret_changes_nothing_for_those_who_cannot_see_it():
    assert seen_by(BLUE, Hoard="5", Curse="6") == seen_by(BLUE)
    assert seen_by(RED, Curse="6") == seen_by(RED)
    assert seen_by(RED, Hoard="5") != seen_by(RED)


def test_odds_are_shown_only_where_the_seat_could_work_them_out():
    ruleset = game(SECRETS)
    with pytest.raises(Suspended) as suspended:
        JournalledGame(ruleset, setup_for(ruleset, people=["Red"])).play()
    menu = suspended.value.questions[0].question
    has_odds = {menu.label(option): bool(menu.details(option).prospects) for option in menu.options}
    assert has_odds == {"Bribe": True, "Pray": False, "Wrestle": False}


def test_a_secret_answer_stays_secret_in_lines_about_another_team():
    with pytest.raises(Fault, match="would show a secret"):
        game("""
            each round
              each team in turn
                secretly choose Bid from 7001 to 7002
                for the first of the rivals: say "They bid {Bid}" privately
              end the game
        """)


def test_everyone_can_count_a_secret_hand():
    rules = """
        kind Card
        team
          Hand: zone of Card, secret
        each round
          each team: say "{the number of Hand} and {the rivals whose Hand is empty}"
          end the game
    """
    said = [event for event in played(game(rules))[1] if BLUE.hears(event) and event.team == "Red"]
    assert [event.text for event in said] == ["0 and Blue"]


def test_only_the_thief_and_the_victim_learn_which_card_is_stolen():
    rules = """
        kind Card
        deck Loot, each a Card
          | Name |
          | Hook |
        team
          Hand: zone of Card, starting with Loot, secret
        each round
          for the first of the teams: deal 1 from Hand of the last of the teams to Hand
          end the game
    """
    happened = played(game(rules))[1]
    knows = ["Hook" in str(list(filter(viewer.hears, happened))) for viewer in (RED, BLUE, Viewer())]
    assert knows == [True, True, False]
