"""The GM has the last word, at a question, a roll or a deal."""

from contextlib import closing

import pytest

from helpers import game, setup_for
from play.sessions import gm, log, menu, say, started, state
from racedsl.diagnostics.problems import Problem
from racedsl.files.loading import load_game
from racedsl.files.save_files import SaveFile, read_save_file
from racedsl.runners.saving import NotSaved
from racedsl.runtime.records.seats import EVERYONE, Viewer

RACE = game("""
    kind Rower
      Stamina: track from 3 down to 0
    kind Card
    deck Pack, each a Card
      | Name  | Count |
      | Gale  | 2     |
      | Squall | 1    |
    team
      Crew: list of Rower
      Wear: track from 10 down to 0
      Plan: number, starting at 0, secret
      Quarry: team
      Hand: zone of Card, secret
      Pull = total Stamina of Crew
    shared
      Pile: zone of Card, starting with Pack, hidden
    ready team Red
      Crew
        | Name |
        | Ann  |
        | Bo   |
    ready team Blue
      Crew
        | Name |
        | Cy   |
    route River, in yards
      | Place | At  |
      | Dock  | 0   |
      | Weir  | 100 |
    check Row
      roll 2d6
      target 8
    table Mishaps, roll 1d6
      | Roll | Mishap | Effect               |
      | 1-5  | Splash |                      |
      | 6    | Crunch | subtract 4 from Wear |
    action Stroke
      make Row
      on success: move 10
    action Risk It: roll on the Mishaps
    action Rummage: deal up to 1 from Pile to Hand
    each round
      each team in turn: choose Stroke, Risk It or Rummage
    when Wear is 0: drop out as "Sunk"
    when Pull is 0: drop out as "Spent"
    when the distance left is at most 0: finish
    standings show Wear and Pull
""")

BIDS = game("""
    team
      Purse: number, starting at 9
      Bid: number, starting at 0
    each round
      each team at once
        secretly choose Coins from 0 to Purse
        set Bid to Coins
      end the game
""")


def test_a_changed_stat_sets_off_its_trigger_and_the_team_is_asked_no_more():
    session = started(RACE)
    gm(session, "stat", "red", "wear", "-25")
    assert log(session)[1:] == ["GM: Wear of Red 10 → 0", "Red", "Out: Sunk"]
    assert menu(session).whose == "Blue"


def test_a_members_stat_changes_what_is_worked_out_from_it():
    session = started(RACE)
    gm(session, "stat", "blue", "crew", "stamina", "0")
    assert log(session)[1:] == ["GM: Stamina of Cy of Blue 3 → 0", "Blue", "Pull 3 → 0", "Out: Spent"]


def test_a_stat_can_be_set_to_a_thing_and_back_to_none():
    session = started(RACE)
    gm(session, "stat", "red", "quarry", "blue")
    gm(session, "stat", "red", "quarry", "none")
    assert log(session)[1:] == ["GM: Quarry of Red none → Blue", "GM: Quarry of Red Blue → none"]


def test_a_ruling_is_as_secret_as_what_it_changes():
    session = started(RACE)
    gm(session, "stat", "red", "plan", "77")
    gm(session, "note", "Bo is a spy", "only")
    gm(session, "card", "pile", "squall", "hand of red")
    assert log(session, Viewer(frozenset(["Red"])))[1:] == [
        "GM: Plan of Red 0 → 77",
        "GM: A card goes to Hand of Red",
        "Red",
        "To Hand: Squall",
    ]
    assert log(session, EVERYONE)[1:] == ["GM: A card goes to Hand of Red", "Red", "To Hand: 1 unseen"]
    assert "GM: Private note: Bo is a spy" in log(session)


@pytest.mark.parametrize(
    ("lines", "roll", "chance", "told"),
    [
        (["add", "2"], "2d6+2 vs TN 8", "72.2%", "GM's ruling +2, so 2d6+2"),
        (["add", "-1d4"], "2d6-1d4 vs TN 8", "13.9%", "GM's ruling -1d4"),
        (["change", "+4"], "2d6 vs TN 12", "2.8%", "TN 12 (Base 8, GM's ruling +4)"),
        (["automatic success"], "2d6 vs TN 8", "100%", "automatic success (GM's ruling)"),
    ],
)
def test_an_adjustment_shows_in_the_odds_and_lasts_one_roll_of_that_team(lines, roll, chance, told):
    session = started(RACE)
    gm(session, "adjust", "blue", *lines)
    assert menu(session).options[0].odds[0].chance == "41.7%"
    say(session, "stroke")
    odds = menu(session).options[0].odds[0]
    assert (odds.roll, odds.chance) == (roll, chance)
    say(session, "stroke", "stroke")
    assert sum(told in line for line in log(session)) == 1
    assert menu(session).options[0].odds[0].chance == "41.7%"


def test_a_roll_that_is_pushed_off_a_table_takes_the_nearest_row():
    session = started(RACE)
    gm(session, "adjust", "red", "add", "50")
    say(session, "risk")
    assert "Wear 10 → 6" in log(session)


def test_a_real_roll_can_be_adjusted_as_it_is_asked_for():
    session = started(RACE, real=True)
    say(session, "stroke")
    gm(session, "adjust", "red", "add", "3")
    assert menu(session).title == "Red: Roll 2d6+3 for Row, against TN 8."
    say(session, "2 3")
    assert "Row against TN 8: just made" in log(session)


def test_a_team_that_is_withdrawn_at_its_roll_does_not_make_it():
    session = started(RACE, real=True)
    say(session, "stroke")
    gm(session, "withdraw", "red")
    assert (menu(session).title, log(session)[-1]) == ("Blue: What do you do?", "Out: Withdrawn")


def test_a_reroll_gives_new_dice_and_asks_later_choices_again():
    totals = set()
    session = started(RACE)
    say(session, "stroke")
    for _ in range(8):
        say(session, "rummage")
        was = session.chances[0].reply
        gm(session, "reroll", "red", "reroll")
        totals.add(session.chances[0].reply)
        assert f"GM: Row again, in place of {was}" in log(session)
        assert (menu(session).whose, state(session)["stats"]["Hand of Blue"]) == ("Blue", "none")
    assert len(totals) > 2


def test_something_that_the_rules_do_not_list_can_take_the_place_of_an_action():
    session = started(RACE, real=True)
    gm(session, "judge", "red", "Ann leaps aboard", "d20+2", "15")
    say(session, "14")
    gm(session, "pass")
    assert log(session)[1:] == [
        "GM: Ann leaps aboard (Red)",
        "Red",
        "GM's ruling against TN 15: success by 1",
        "1d20+2 rolls [14] +2 = 16",
        "GM: That takes the place of Red's action",
    ]
    assert menu(session).whose == "Blue"


def test_the_gm_moves_a_team_calls_for_a_table_and_ends_the_game():
    session = started(RACE, real=True)
    gm(session, "move", "blue", "100")
    assert log(session)[-1] == "Finished!"
    gm(session, "use", "mishaps", "red")
    say(session, "6")
    assert log(session)[-1] == "Wear 10 → 6"
    gm(session, "end", "red")
    assert state(session)["winners"] == ["Red"]


def test_a_seat_goes_to_a_bot_and_comes_back_between_rounds():
    session = started(RACE, ["Red"])
    gm(session, "seat", "red", "random")
    assert menu(session).title == "GM: Round 2."
    gm(session, "seat", "blue", "person")
    say(session, "")
    assert menu(session).title == "Blue: What do you do?"


def test_dice_become_real_in_the_middle_of_a_game():
    session = started(RACE)
    gm(session, "dice", "red")
    say(session, "stroke")
    assert menu(session).sort == "chance"
    say(session, "", "stroke")
    assert menu(session).title == "Red: What do you do?"


@pytest.mark.parametrize(("purse", "asked"), [("8", ["Blue"]), ("3", ["Red", "Blue"])])
def test_answers_given_at_once_stand_after_a_ruling_if_they_still_fit(purse, asked):
    session = started(BIDS)
    say(session, "7", seat="Red")
    gm(session, "stat", "red", "purse", purse)
    assert [each.seat for each in session.open] == asked
    say(session, *["2"] * len(asked))
    assert state(session)["stats"]["Bid of Red"] == ("7" if purse == "8" else "2")


def test_a_hint_takes_rulings_into_account():
    ruleset = load_game("pig")
    session = started(ruleset, [ruleset.usual_teams[0].name], sheets=ruleset.usual_teams)
    gm(session, "stat", "1", "turn points", "100")
    assert {each.written: each.chance for each in session.hint(session.open[0].question)}["Hold"] == 1


def test_a_ruling_and_the_answers_that_stand_after_it_are_saved_together_or_not_at_all(tmp_path):
    setup = setup_for(BIDS, people=["Red", "Blue"])
    with closing(SaveFile.create(tmp_path / "a", BIDS, setup)) as save:
        session = started(BIDS, setup=setup, save=save)
        say(session, "7", seat="Red")
        writes, write = [], save.append

        def fail_once(lines):
            writes.append(lines)
            if len(writes) == 1:
                raise NotSaved(Problem("the disk is full"))
            write(lines)

        save.append = fail_once
        with pytest.raises(NotSaved):
            gm(session, "note", "first", "")
        gm(session, "note", "second", "")
        assert [lines.count("\n") for lines in writes] == [1, 1]
        assert read_save_file(tmp_path / "a").history == session.history
        assert ([each.seat for each in session.open], log(session)[1:]) == (["Blue"], ["GM: Note: second"])


def test_a_games_own_action_does_not_hide_a_usual_ruling():
    session = started(
        game("""
        team
          Purse: number, starting at 9
        GM action Note: say "Bells ring."
        action Spend: subtract 1 from Purse
        action Earn: add 1 to Purse
        each round
          each team in turn: choose Spend or Earn
          end the game
    """)
    )
    gm(session, "Note", "Fog rolls in", "Everyone")
    gm(session, "Note (2)")
    told = "\n".join(log(session))
    assert "Fog rolls in" in told and "Bells ring." in told
