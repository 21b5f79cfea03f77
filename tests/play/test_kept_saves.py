"""Saves that were made once, and that every later release must open to the same state. Never remake them."""

import json

import pytest

from helpers import DATA, RULESETS
from play.sessions import say, state
from racedsl.play.save_files import read_save_file
from racedsl.play.session import Session

SAVES = sorted((DATA / "saves").glob("*.save"))
# Language 2 refuses these games, or plays them differently.
CHANGED = sorted((DATA / "saves" / "language-1").glob("*.save"))


def test_each_game_has_a_finished_and_an_unfinished_save():
    wanted = {f"{game.stem}-{end}" for game in RULESETS.glob("*.race") for end in ("finished", "unfinished")}
    assert wanted <= {path.stem for path in SAVES}


def opened_to_the_same_state(path):
    saved = read_save_file(path)
    steps, session = len(saved.history.journal), Session(saved)
    session.start()
    assert len(session.history.journal) == steps
    assert state(session) == json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    return session


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_it_opens_to_the_same_state_and_plays_on(path):
    session = opened_to_the_same_state(path)
    assert session.over == path.stem.endswith("-finished")
    while session.open:
        say(session, "")
    assert session.over


@pytest.mark.parametrize("path", CHANGED, ids=lambda path: path.stem)
def test_it_keeps_the_meaning_that_its_rules_had(path):
    assert opened_to_the_same_state(path).ruleset.language == 1
