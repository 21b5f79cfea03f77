"""The commands with no home to write to, no UTF-8 locale, and no fork."""

import multiprocessing
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from racedsl.playtest import processes, workers
from racedsl_app.browser.forms import Form
from racedsl_app.browser.host import Host, Reply
from racedsl_app.browser.keys import THE_GMS
from racedsl_app.browser.pages import RolePage
from racedsl_app.commands.options import open_plan
from racedsl_app.terminal.setting_up import typed_path

GAME = """game "Mulés" for 2 teams
team
  Miles: tally
ready team Éclair
ready team Zoë
each round
  each team in turn: choose Walk or Trot
action Walk: add 1d4 to Miles
action Trot: add 2d6 to Miles
when the round is above 3: end the game
"""
SAVED_HERE = "saved in the current one"


@pytest.fixture
def mules(racedsl):
    Path("mules.race").write_text(GAME, "utf-8")
    return "mules.race"


def no_home(*_, **__):
    raise RuntimeError("could not determine the home directory")


@pytest.fixture(params=["unwritable", "missing"])
def homeless(request, saves_folder, monkeypatch):
    if request.param == "missing":
        monkeypatch.setattr("platformdirs.user_data_path", no_home)
    else:
        # Unlike a mode, a file in the way stops root too.
        saves_folder.parent.touch()


def test_without_a_home_a_game_is_saved_here_and_found_again(racedsl, mules, homeless):
    Path("notes.save").touch()
    assert SAVED_HERE in " ".join(racedsl("play", mules, typed="\n").out.split())
    (save,) = Path().glob("mules-*.save")
    assert "── Results" in racedsl("resume", "--auto").out
    assert "── Results" in racedsl("replay", save.stem).out
    assert "no unfinished game" in racedsl("resume").err


def test_with_a_home_nothing_is_saved_here(racedsl, mules):
    assert SAVED_HERE not in " ".join(racedsl("play", mules, typed="\n").out.split())
    assert not list(Path().glob("*.save"))


def test_without_a_home_the_gms_page_says_where_the_game_is_saved(mules, homeless):
    with closing(Host(open_plan(mules, None, None, None, None, None), 1, None)) as host:
        teams = [("team", "Éclair"), ("team", "Zoë"), ("player", "a person"), ("player", "a person")]
        host.set_up(Form([*teams, ("start", "")]))
        page = RolePage(host, THE_GMS, "", set()).whole("key", Reply())
    (save,) = Path().glob("*.save")
    assert SAVED_HERE in page and save.name in page


def test_without_a_home_a_playtest_keeps_its_broken_games_here(racedsl, homeless):
    Path("lame.race").write_text(GAME.replace("add 1d4", "add (6 / Miles rounded down)"), "utf-8")
    racedsl("simulate", "lame.race", "-n", 10)
    assert list(Path("playtests").glob("lame-*.save"))


@pytest.mark.skipif(os.name == "nt", reason="Windows makes up a home for any name")
def test_a_typed_path_may_name_a_home_that_is_not_there():
    assert typed_path("~no-such-user/teams.csv") == Path("~no-such-user/teams.csv")


@pytest.mark.parametrize(
    ("locale", "more"),
    [
        ({}, ["--strategy", "Zoë=random"]),
        # Python then leaves arguments undecoded, which does for files' names but not for teams'.
        ({"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, []),
    ],
)
def test_accents_survive_an_ascii_locale(racedsl, locale, more):
    Path("mulé.race").write_text(GAME, "utf-8")
    ascii_only = {"LC_ALL": "C"} | locale
    python = [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    play = ["play", "mulé", "--auto", *more, "--save", "été.save"]
    run = subprocess.run(
        [*python, "-m", "racedsl_app", *play], env=os.environ | ascii_only, capture_output=True
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert "Éclair" in run.stdout.decode() and Path("été.save").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_game_whose_files_name_is_not_utf_8_is_saved(racedsl):
    name = os.fsdecode(b"mul\xe9.race")
    Path(name).write_text(GAME, "utf-8")
    assert racedsl("play", name, "--auto", "--save", "a.save").status == 0
    assert "── Results" in racedsl("replay", "a.save").out


def test_spawned_workers_give_the_same_figures(racedsl, mules, monkeypatch):
    simulate = ("simulate", mules, "-n", 40, "--seed", 1, "--csv")
    racedsl(*simulate, "alone.csv", "--jobs", 1)
    monkeypatch.setattr(processes, "multiprocessing", multiprocessing.get_context("spawn"))
    monkeypatch.setattr(workers, "_is_worth_sharing", lambda _: True)
    racedsl(*simulate, "shared.csv", "--jobs", 2)
    assert Path("shared.csv").read_bytes() == Path("alone.csv").read_bytes()
