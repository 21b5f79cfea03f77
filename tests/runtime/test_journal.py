"""A game is a function of its ruleset, its set-up and its journal."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import game, played, setup_for, stat, through_a_save
from racedsl.diagnostics.problems import Fault
from racedsl.files.loading import load_game
from racedsl.runners.journalled import JournalledGame, Suspended
from racedsl.runtime.records.journal import Answer, Draw
from racedsl.runtime.records.rulings import GmAction
from racedsl.runtime.strategies import suggested_answer

DANJIRI = load_game("danjiri", {"Terrain": "on", "Encouragement": "on", "Course": "Winding Streets"})

BIDS = game("""
    team
      Bid: number, starting at 0
    each round
      each team at once
        secretly choose Coins from 0 to 9
        choose Sure as yes or no
        set Bid to Coins
      end the game
""")


@settings(max_examples=15)
@given(seed=st.integers(0, 10**6), strategy=st.sampled_from([None, "random"]), cut=st.floats(0, 1))
def test_a_game_resumed_from_any_step_is_the_unbroken_game(seed, strategy, cut):
    setup = setup_for(DANJIRI, seed, strategy=strategy)
    whole, events = played(DANJIRI, setup)
    kept = whole.journal[: int(cut * len(whole.journal))]
    saved = through_a_save(DANJIRI, setup, kept)
    resumed, resumed_events = played(saved.ruleset, saved.setup, saved.history.journal)
    assert resumed.journal == whole.journal
    assert resumed_events == events


def open_questions(journalled):
    with pytest.raises(Suspended) as suspended:
        journalled.play()
    return {asked.seat: asked for asked in suspended.value.questions}


def test_teams_that_answer_at_once_are_all_asked_and_hear_nothing_until_all_have_answered():
    events = []
    journalled = JournalledGame(BIDS, setup_for(BIDS, people=["Red", "Blue"]), listen=events.append)
    assert list(open_questions(journalled)) == ["Red", "Blue"]
    for seat, answer in [("Blue", 7), ("Red", 2), ("Blue", True)]:
        journalled.journal.append(open_questions(journalled)[seat].entry(answer))
    last = open_questions(journalled)
    assert [(seat, asked.question.name) for seat, asked in last.items()] == [("Red", "Sure")]
    assert {type(event).__name__ for event in events} == {"RoundBegan"}
    assert stat(journalled, "Blue", "Bid") == 0
    journalled.journal.append(last["Red"].entry(False))
    journalled.play()
    assert (stat(journalled, "Red", "Bid"), stat(journalled, "Blue", "Bid")) == (2, 7)


def take_gm_action_first(name, answers):
    """A person who has the GM act at the first chance, and otherwise takes every suggestion."""
    asked_so_far = []

    def ask(asked):
        asked_so_far.append(asked.question)
        if len(asked_so_far) == 1:
            return GmAction(name)
        if asked.seat == "GM" and answers:
            return asked.question.read(answers.pop(0))
        return suggested_answer(asked.question)

    return ask, asked_so_far


def test_a_gm_action_is_journalled_and_the_question_is_asked_afresh():
    ruleset = load_game("danjiri")
    setup = setup_for(ruleset, people=["Ronin"])
    ask, questions = take_gm_action_first("Hack At A Float", ["Brewers", "100"])
    journalled, events = played(ruleset, setup, ask_person=ask)
    assert journalled.journal[0] == GmAction("Hack At A Float")
    assert [question.name for question in questions[:4]] == ["action", "Victim", "Wounds", "action"]
    assert next(team for team in journalled.game.teams if team.name == "Brewers").out_because == "Wrecked"
    assert played(ruleset, setup, journalled.journal)[1] == events


def test_a_team_that_the_gm_takes_out_is_asked_no_more():
    ruleset = load_game("danjiri")
    ask, questions = take_gm_action_first("Hack At A Float", ["Ronin", "100"])
    played(ruleset, setup_for(ruleset, people=["Ronin"]), ask_person=ask)
    assert len(questions) == 3


@pytest.mark.parametrize(
    ("sort", "change"),
    [
        (Answer, {"answer": "Fly"}),
        (Answer, {"team": "Nobody"}),
        (Draw, {"total": 999}),
        (Draw, {"dice": "1d4"}),
    ],
)
def test_a_journal_that_does_not_fit_is_refused(sort, change):
    ruleset = load_game("danjiri")
    journal = played(ruleset)[0].journal
    place = next(place for place, entry in enumerate(journal) if isinstance(entry, sort))
    journal[place] = replace(journal[place], **change)
    with pytest.raises(Fault, match=f"step {place + 1} of the saved game does not fit"):
        played(ruleset, journal=journal)
