from contextlib import suppress
from dataclasses import replace

import pytest

from helpers import game, played, playtest, setup_for
from racedsl.files.loading import load_game
from racedsl.lookahead.search import Lookahead
from racedsl.playtest import batches
from racedsl.runners.journalled import JournalledGame, Suspended
from racedsl.runtime.records.rulings import GmAction

TEAMS = "ready team Red\nready team Blue\n"
GUESS = "  for the last of the teams\n    choose Guess from 1 to 4\n"
JUDGE = "    if Guess is {}: end the game, won by this team\n  end the game, won by the first of the teams\n"
CARDS = """\
kind Card
  Value: number
deck Cards, each a Card
  | Name  | Value |
  | One   | 1     |
  | Two   | 2     |
  | Three | 3     |
  | Four  | 4     |
shared
  Pile: zone of Card, starting with Cards, hidden
"""
RED = "the first of the teams"

# Blue wins by guessing a number of Red's. Each has a place for the word that makes it a secret.
GUESSING = {
    "a stat": (
        f"team\n  Plan: number, starting at 0«, secret»\neach round\n  for {RED}: set Plan to d4\n",
        f"Plan of {RED}",
    ),
    "a shared stat": (
        "shared\n  Plan: number, starting at 0«, hidden»\neach round\n  set Plan to d4\n",
        "Plan",
    ),
    "a hand": (
        f"{CARDS}team\n  Hand: zone of Card«, secret»\neach round\n  for {RED}: deal 1 from Pile to Hand\n",
        f"the total Value of Hand of {RED}",
    ),
    "a card that was named": (
        f"{CARDS}  Aside: zone of Card«, hidden»\neach round\n  deal 1 from Pile to Aside as Drawn\n",
        "Value of Drawn",
    ),
    "an answer of the GM": ("each round\n  the GM «secretly »chooses Plan as 1, 2, 3 or 4\n", "Plan"),
    "a value worked out": (
        "shared\n  Plan: number, starting at 0«, hidden»\neach round\n  set Plan to d4\n  let Copy = Plan\n",
        "Copy",
    ),
}


def guessed(text, *, secret, monkeypatch, games=60):
    monkeypatch.setattr(batches, "STEPS_IN_BULK", 3000)
    text = (
        text.replace("«", "").replace("»", "") if secret else text.partition("«")[0] + text.partition("»")[2]
    )
    summary = playtest(game(TEAMS + text), games, ["random", "lookahead"])
    assert summary.errors == 0
    return summary.teams[1].win_rate


@pytest.mark.parametrize("name", GUESSING)
def test_it_uses_what_is_in_the_open_and_not_what_is_secret(name, monkeypatch):
    opening, truth = GUESSING[name]
    text = opening + GUESS + JUDGE.format(truth)
    assert guessed(text, secret=False, monkeypatch=monkeypatch) == 1
    assert guessed(text, secret=True, monkeypatch=monkeypatch) < 0.45


def test_it_does_not_see_a_rivals_secret_answer(monkeypatch):
    text = f"each round\n  for {RED}\n    «secretly »choose Plan from 1 to 4\n    for the last of the teams\n"
    text += "      choose Guess from 1 to 4\n      if Guess is Plan: end the game, won by this team\n"
    text += "    end the game, won by this team\n"
    assert guessed(text, secret=False, monkeypatch=monkeypatch) == 1
    assert guessed(text, secret=True, monkeypatch=monkeypatch) < 0.45


@pytest.mark.parametrize(("order", "peeks"), [("in turn", True), ("at once", False)])
def test_it_does_not_see_answers_that_are_given_at_once(monkeypatch, order, peeks):
    text = (
        f"team\n  Plan: number, starting at 0\neach round\n  each team {order}\n    choose Pick from 1 to 4\n"
    )
    text += f"    set Plan to Pick\n  if Plan of {RED} is Plan of the last of the teams\n"
    text += f"    end the game, won by the last of the teams\n  end the game, won by {RED}\n"
    rate = guessed(text, secret=True, monkeypatch=monkeypatch)
    assert rate == 1 if peeks else rate < 0.45


def test_it_does_not_see_the_next_roll(monkeypatch):
    text = f"each round\n{GUESS}    roll d4 as Pips\n" + JUDGE.format("Pips")
    assert guessed(text, secret=True, monkeypatch=monkeypatch) < 0.45


def first_weighing(ruleset, person, seed=1):
    setup = setup_for(ruleset, seed, people=[person])
    journalled = JournalledGame(ruleset, setup)
    with pytest.raises(Suspended) as waiting:
        journalled.play()
    tried = Lookahead(ruleset, setup, 20_000).weigh(journalled.journal, waiting.value.questions[0].question)
    return [(each.written, each.wins) for each in tried]


def test_what_a_rivals_sheet_says_in_secret_changes_nothing_that_it_imagines():
    def weighed(plan):
        sheets = (
            f"team\n  Plan: number, usually 1, secret\nready team Red\n  Plan is {plan}\nready team Blue\n"
        )
        return first_weighing(game(f"{sheets}each round\n{GUESS}" + JUDGE.format(f"Plan of {RED}")), "Blue")

    assert weighed(3) == weighed(4) != []


def test_it_takes_the_safe_points_that_win_at_pig():
    ruleset = load_game("pig", {"Goal": "2"})
    assert first_weighing(ruleset, "First Player")[0][0] == "Roll"


@pytest.mark.parametrize("name", ["danjiri", "rally", "fast-times", "quadrigarium", "mass-battle"])
def test_it_beats_random(name, monkeypatch):
    monkeypatch.setattr(batches, "STEPS_IN_BULK", 1)
    ruleset = load_game(name)
    others = ["random"] * (len(ruleset.ready_teams) - 1)
    summary = playtest(ruleset, 12 if name != "fast-times" else 60, [*others, "lookahead"])
    careless = playtest(ruleset, 300, "random")
    # With so small a budget, it gains only about 6 points at Fast Times.
    margin = 0.1 if name != "fast-times" else 0.03
    assert summary.errors == 0 and summary.teams[-1].win_rate > careless.teams[-1].win_rate + margin


@pytest.mark.parametrize("name", ["rally", "horses"])
def test_a_resumed_game_goes_as_an_unbroken_one(name):
    ruleset = load_game(name)
    setup = setup_for(ruleset, strategy="lookahead")
    whole, happened = played(ruleset, setup, look_ahead=Lookahead(ruleset, setup, 5000).answer)
    for part in (0.05, 0.5):
        journal = whole.journal[: int(part * len(whole.journal))]
        assert (
            played(ruleset, setup, journal, look_ahead=Lookahead(ruleset, setup, 5000).answer)[1] == happened
        )


def test_it_follows_a_game_in_which_the_gm_steps_in():
    ruleset = load_game("danjiri")
    setup = replace(setup_for(ruleset, strategy="lookahead"), gm_is_bot=False)
    asked = []

    def gm(open_question):
        asked.append(open_question.question.name)
        if len(asked) > 12:
            raise EOFError
        return GmAction("Deface A Float") if len(asked) == 2 else open_question.question.usual()

    with suppress(EOFError):
        played(ruleset, setup, ask_person=gm, look_ahead=Lookahead(ruleset, setup, 1).answer)
    assert asked[:6] == ["round", "round", "Victim", "Wounds", "round", "round"] and len(asked) == 13
