"""Saves that were made once, and that every later release must open to the same state. Never remake them."""

import json
import shutil
from contextlib import closing

import pytest

from helpers import DATA, RULESETS
from play.sessions import gm, log, say, state
from racedsl.files.save_files import SaveFile, read_save_file
from racedsl.play.session import Session

SAVES = sorted((DATA / "saves").glob("*.save"))
# Language 2 refuses these games, or plays them differently.
CHANGED = sorted((DATA / "saves" / "language-1").glob("*.save"))
# These have undos, rerolls and rulings, which format 2 writes in other ways.
FORMAT_1 = sorted((DATA / "saves" / "format-1").glob("*.save"))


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


@pytest.mark.parametrize("path", FORMAT_1, ids=lambda path: path.stem)
def test_a_format_1_save_goes_on_and_can_be_undone_to_its_start_and_redone(path, tmp_path):
    opened_to_the_same_state(path)
    shutil.copy(path, tmp_path / "a")
    save, saved = SaveFile.open(tmp_path / "a")
    with closing(save):
        session = Session(saved, save)
        session.start()
        gm(session, "note", "Years later", "")
        before = log(session)
        session.undo_latest(999)
        assert session.decisions == []
    reopened = Session(read_save_file(tmp_path / "a"))
    reopened.start()
    reopened.redo(999)
    assert log(reopened) == before


def test_what_a_format_1_reroll_took_away_comes_back_with_undo():
    session = opened_to_the_same_state(DATA / "saves" / "format-1" / "rerolled.save")
    assert "GM: Note: Mud" not in log(session)
    session.undo_latest()
    assert "GM: Note: Mud" in log(session) and state(session)["stats"]["Miles of Blue"] == "50"
