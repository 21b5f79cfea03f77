"""A session that goes on from the starts of rounds is the game that one straight run of its journal gives."""

from dataclasses import replace
from random import Random

import pytest

from helpers import game, setup_for
from play.sessions import meddle, say, started, state, with_real_dice
from properties.secret_invention import TURN, invent
from racedsl.check.texts import load_texts
from racedsl.files.loading import load_game
from racedsl.play.session import Session
from racedsl.runners.history import History
from racedsl.runners.saving import SavedGame
from racedsl.runtime.records.rulings import HandOver, Note

# Changes that wear off, lost turns, a derived stat that is told, and questions in set-up and at once.
LONG = game("""
    team
      Miles: tally
      Pace: number, starting at 1
      Leagues = Miles * 3
    standings show Leagues
    setup
      each team
        choose Lead from 1 to 3
        add Lead to Miles
    each round
      each team at once
        secretly choose Bid from 0 to 2
        add Bid to Miles
      each team in turn: choose Walk, Spur or Nap
    action Walk: add 1d4 + Pace to Miles
    action Spur: add 1 to Pace for 2 rounds
    action Nap: lose a turn
""")


def offered(menu):
    """Less the suggestion, which a random strategy draws afresh."""
    return replace(menu, suggestion="", options=[(each.label, each.odds) for each in menu.options])


def all_about(session):
    played = session.game
    return {
        "journal": session.history.journal,
        "events": session.events,
        "state": state(session),
        "steps": [replace(step, what=None).__dict__ for step in session.journalled.steps],
        "questions": [(offered(session.menu(each)), each.rules) for each in session.open],
        "ending": (session.over, str(session.broken)),
        "at once": session.journalled.all_at_once,
        "seats": (session.seating, [team.bot.name for team in played.teams]),
        "luck": (played.gm.rerolls, played.roller.waiting),
        "news": played.secrecy.chances_of_news,
    }


def meddle_and_compare(ruleset, seed, times):
    luck, teams, heard = Random(seed), ruleset.usual_teams, []
    setup = setup_for(ruleset, seed, [each.name for each in teams[:2]] or ["Red"], "random", teams)
    setup = with_real_dice(setup) if seed % 2 else setup
    session = Session(SavedGame(ruleset, setup), on_event=heard.append, pauses=True)
    session.start()
    for _ in range(times):
        starts, told = session.starts, len(session.events)
        heard.clear()
        meddle(session, luck)
        assert session.starts > starts or heard == session.events[told:]
        straight = Session(SavedGame(ruleset, setup, History([*session.history.journal])), pauses=True)
        straight.start()
        assert all_about(session) == all_about(straight)


@pytest.fixture(autouse=True)
def hasty_bots(monkeypatch):
    monkeypatch.setattr("racedsl.lookahead.search.STEPS_AT_THE_TABLE", 1)


@pytest.mark.parametrize(
    ("seed", "name"),
    list(enumerate(["danjiri", "rally", "fast-times", "quadrigarium", "mass-battle", "chutes"])),
)
def test_a_bundled_game(seed, name):
    meddle_and_compare(load_game(name), seed, 30)


@pytest.mark.parametrize("seed", range(4))
def test_a_game_of_secrets(seed):
    luck = Random(seed)
    meddle_and_compare(load_texts({"game.race": invent(luck, luck.choice(TURN))[0]}), seed, 40)


@pytest.mark.parametrize("seed", range(2))
def test_a_game_of_more_rounds_than_are_kept(seed, monkeypatch):
    monkeypatch.setattr("racedsl.runners.journalled._STARTS_KEPT", 2)
    meddle_and_compare(LONG, seed, 70)


def test_undoing_a_hand_over_brings_back_the_strategy_that_suggests():
    session = started(load_game("danjiri"), ["Ronin", "Brewers"])
    ronin = session.game.teams_by_name["Ronin"]
    usual = ronin.bot
    session.rule(HandOver("Ronin", "random"))
    assert ronin.bot is not usual
    session.undo_latest()
    assert ronin.bot is usual


def test_a_step_late_in_a_game_plays_only_the_latest_rounds_again(monkeypatch):
    session, asked = started(LONG, ["Red"], strategy="random"), []
    answer = type(session.journalled).answer
    monkeypatch.setattr(type(session.journalled), "answer", lambda *given: asked.append(1) or answer(*given))
    while session.game.round < 60:
        say(session, "")
    session.rule(Note("The copy of the game catches up once.", False))
    session.undo_latest()
    for step in (lambda: say(session, ""), session.undo_latest, session.redo):
        asked.clear()
        step()
        assert 0 < len(asked) < 30
    assert len(session.journalled.round_starts) < 30


def test_the_limit_on_steps_is_for_the_whole_game(monkeypatch):
    monkeypatch.setattr("racedsl.runtime.limits.MOST_STEPS_A_GAME", 1)
    session = started(
        game("""
        team
          Miles: tally
        each round
          each team
            choose Lead from 1 to 3
            repeat 500 times: add Lead to Miles
        """)
    )
    while session.open and session.game.round < 50:
        say(session, "")
    assert "steps in one game" in str(session.broken) and session.game.round > 2
