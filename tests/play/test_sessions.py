"""Undo, real dice, shared teams, and tables that do anything at all."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from helpers import RULESETS, game, setup_for
from play.sessions import gm, log, meddle, menu, say, started, state, with_real_dice
from racedsl.files.loading import load_game
from racedsl.files.save_files import SaveFile, read_save_file
from racedsl.play.session import Session
from racedsl.play.set_up.plans import Plan
from racedsl.play.views.log import step_in_words
from racedsl.play.views.rules_help import look_up, rules_at_hand
from racedsl.runtime.questions.forms import WrongAnswer
from racedsl.runtime.records.seats import EVERYONE

GAMES = {path.stem: load_game(path.stem) for path in sorted(RULESETS.glob("*.race"))}
EXAMPLES = {name: load_game(name) for name in ("chase", "chutes", "clocks", "horses")}


def test_undoing_and_choosing_the_same_gives_the_same_game():
    session = started(GAMES["danjiri"], ["Ronin"])
    say(session, *[""] * 6)
    before = log(session), list(session.history.journal)
    session.undo(session.decisions[2])
    assert session.game.round == 3
    say(session, *[""] * 4)
    assert (log(session), session.history.journal) == before


def test_redo_lasts_until_something_else_is_chosen_and_outlives_the_program(tmp_path):
    ruleset, setup = GAMES["danjiri"], setup_for(GAMES["danjiri"], people=["Ronin"])
    with closing(SaveFile.create(tmp_path / "a", ruleset, setup)) as save:
        first = started(ruleset, setup=setup, save=save)
        say(first, "wait", "", "")
        before = log(first)
        first.undo(first.decisions[0])
    session = Session(read_save_file(tmp_path / "a"))
    session.start()
    for _ in range(3):
        session.redo()
    assert (log(session), session.can_redo) == (before, False)
    session.undo(session.decisions[0])
    say(session, "increase")
    assert not session.can_redo


def test_a_real_roll_that_is_undone_is_asked_for_again_and_suggested():
    session = started(GAMES["danjiri"], ["Ronin"], real=True)
    say(session, "", "31")
    session.undo(session.decisions[-1])
    assert (menu(session).title, menu(session).suggestion) == (
        "Ronin: Roll 6k6 for Control, against TN 15.",
        "31",
    )
    with pytest.raises(WrongAnswer, match="6"):
        say(session, "5")


def test_a_real_deck_is_typed_for_everyone_and_no_card_comes_twice():
    session = started(GAMES["quadrigarium"], ["Adventurers"], real=True)
    assert menu(session).title == "Adventurers: Draw 2 from Draw Pile for Hand."
    say(session, "7h qd")
    assert menu(session).title == "GM (Rival): Draw 2 from Draw Pile for Hand."
    with pytest.raises(WrongAnswer, match="Seven of Hearts"):
        say(session, "7h 2c")
    say(session, "8h 2c")
    assert state(session)["stats"]["Hand of Rival"] == "Eight of Hearts and Two of Clubs"


def test_people_who_share_a_team_each_answer_for_their_own_character():
    plan = Plan("fast-times", GAMES["fast-times"])
    crew = plan.members_of(plan.sheets[0])
    plan = replace(plan, characters=frozenset(("Newcomer", name) for name in crew), physical=frozenset([""]))
    session, asked = started(plan.ruleset, setup=plan.setup(1)), set()
    while session.open:
        question = session.open[0]
        if (about := question.question.about) and about.name in crew:
            assert question.seat == about.name
        asked.add(question.seat)
        say(session, "")
    assert asked >= set(crew) and len(crew) == 3


def test_a_hint_is_given_after_an_undo_on_a_course_that_was_rolled():
    session = started(load_game("danjiri", {"Course": "Winding Streets"}), ["Ronin"])
    say(session, "", "")
    first = session.hint(session.open[0].question)
    session.undo(session.decisions[0])
    assert len(session.hint(session.open[0].question)) == 3 < len(first)


def test_a_rule_that_ends_the_turn_can_be_used_between_turns():
    session = started(GAMES["rally"], ["Kestrel"])
    while menu(session).prompt != "Who goes next?":
        say(session, "")
    gm(session, "use", "drive", "mule")
    assert menu(session).prompt == "Who goes next?"
    assert state(session)["stats"]["Time Units of Mule"] != "0"


def test_the_list_of_decisions_keeps_secrets():
    session = started(GAMES["mass-battle"], ["Akira", "Warlord Gen"])
    while session.game.round < 2:
        say(session, "")
    orders = [step for step in session.decisions if step.what.name == "Order"]
    assert {step_in_words(step, EVERYONE)[1] for step in orders} == {"Order: unseen"}


@pytest.mark.parametrize("name", [*GAMES, *EXAMPLES])
def test_every_question_has_a_rule_to_explain_it(name):
    ruleset = (GAMES | EXAMPLES)[name]
    teams = ruleset.usual_teams
    session = started(ruleset, [each.name for each in teams], real=True, sheets=teams)
    for _ in range(80):
        for asked in session.open:
            assert rules_at_hand(session.game, session.seating.viewer_of(asked.seat), asked), (
                asked.question.prompt
            )
        say(session, *[""] * bool(session.open))


def test_a_secret_feature_is_explained_only_to_those_who_know_of_it():
    session = started(GAMES["fast-times"], ["Newcomer", "Iron Wind"])
    secret = next(each for each in session.ruleset.features if each.secret)
    holders = [team for team, tricks in state(session)["stats"].items() if secret.name in tricks]
    readers = [
        f"{secret.holder.name} of {seat.team}"
        for seat in session.seating.seats
        if look_up(session.game, seat.viewer, secret.name)
    ]
    assert readers == holders != []


def test_a_rule_that_breaks_can_be_undone():
    ruleset = game("""
        team
          Oars: number, starting at 2
          Speed: fraction, starting at 0
        action Row: set Speed to 6 / Oars
        each round
          each team in turn: choose Row or nothing
    """)
    session = started(ruleset)
    gm(session, "stat", "red", "oars", "0")
    say(session, "")
    assert "divides by zero" in str(session.broken)
    session.undo(session.decisions[0])
    say(session, "")
    assert (session.broken, state(session)["stats"]["Speed of Red"]) == (None, "3")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", [*GAMES, *EXAMPLES])
def test_whatever_a_table_does_its_save_opens_to_the_same_game(name, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("racedsl.lookahead.search.STEPS_AT_THE_TABLE", 1)
    ruleset, luck = (GAMES | EXAMPLES)[name], Random(seed)
    teams = ruleset.usual_teams
    setup = setup_for(ruleset, seed, [each.name for each in teams[:2]], "random", teams)
    setup = with_real_dice(setup) if seed % 2 else setup
    with closing(SaveFile.create(tmp_path / "a", ruleset, setup)) as save:
        session = started(ruleset, setup=setup, save=save)
        tickets = {session.ticket()}
        for _ in range(70):
            before = session.ticket()
            meddle(session, luck)
            assert session.ticket() == before or session.ticket() not in tickets
            tickets.add(session.ticket())
        again = Session(read_save_file(tmp_path / "a"))
        again.start()
        assert (state(again), log(again), again.history) == (state(session), log(session), session.history)
