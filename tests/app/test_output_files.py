"""Only our own unedited output is ever replaced or removed."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pypdfium2
import pytest
from PIL import Image

from racedsl import Fault, load
from racedsl_app.browser.keys import Keys
from racedsl_print import print_kit

GAME = 'game "X" for 1 to 4 teams\neach round\n  each team in turn: finish\n'
DECK = """kind Card
  Force: number
deck Pack, each a Card
  | Name | Force |
  | Gale | 3     |
shared
  Pile: zone of Card, starting with Pack, hidden
"""
SIMULATE = ("simulate", "x.race", "-n", 10)
SHEETS = ("print", "x.race", "--only", "sheets", "-o", ".", "--format")
COMMANDS = {
    "r.csv": (*SIMULATE, "--csv", "r.csv"),
    "r.html": (*SIMULATE, "--report", "r.html"),
    "x-sheets.html": (*SHEETS, "html"),
    "x-sheets.pdf": (*SHEETS, "pdf"),
    "x-sheets-1.png": (*SHEETS, "png"),
}


@pytest.fixture(autouse=True)
def game(racedsl):
    Path("x.race").write_text(GAME, "utf-8")


def files(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


@pytest.mark.parametrize("name", COMMANDS)
def test_our_own_file_is_replaced_until_it_is_edited(racedsl, name):
    path = Path(name)
    racedsl(*COMMANDS[name])
    first = path.read_bytes()
    Path("x.race").write_text(GAME.replace('"X"', '"Y"').replace("finish", 'drop out as "Late"'), "utf-8")
    assert racedsl(*COMMANDS[name]).status == 0 and path.read_bytes() != first
    middle = len(first) // 2
    for theirs in (b"Mine", first + b"\n", first[:middle] + b"!" + first[middle:], first[:-60]):
        path.write_bytes(theirs)
        before, run = files(), racedsl(*COMMANDS[name])
        assert (run.status, run.out, files()) == (2, "", before)
        assert f'I won\'t write over "{name}"' in run.err


def test_sealed_files_are_still_well_formed(racedsl):
    racedsl(*SHEETS, "pdf,png")
    Image.open("x-sheets-1.png").verify()
    assert Image.open("x-sheets-1.png").text["Software"].startswith("racedsl")
    assert Path("x-sheets.pdf").read_bytes().endswith(b"%%EOF\n") and pypdfium2.PdfDocument("x-sheets.pdf")


@pytest.mark.parametrize("csv", ["party.csv", "./data/../party.csv"])
def test_a_roster_is_never_replaced_even_if_we_wrote_it(racedsl, csv):
    Path("data").mkdir()
    racedsl(*SIMULATE, "--csv", "party.csv")
    before = files()
    with patch("racedsl.playtest.studies.carry_out") as play:
        run = racedsl(*SIMULATE, "--teams", "party.csv", "--sweep", "teams=1,2", "--csv", csv)
    assert "this command reads" in run.err and files() == before and not play.called


def test_the_report_and_the_csv_cannot_share_a_file(racedsl):
    assert "both name" in racedsl(*SIMULATE, "--csv", "a", "--report", "./a").err


def test_a_write_that_fails_leaves_the_earlier_file_and_shows_the_figures(racedsl):
    racedsl(*COMMANDS["r.html"])
    before = files()
    with patch.object(Path, "replace", side_effect=OSError(28, "No space left on device")):
        run = racedsl(*COMMANDS["r.html"])
    assert (run.status, files()) == (1, before) and "no space left" in run.err and "Wins" in run.out


def test_files_in_the_way_are_all_named_and_stop_the_whole_kit():
    for name in ("x-rulebook.html", "x-gm.html"):
        Path(name).write_bytes(b"Mine")
    before = files()
    with pytest.raises(Fault, match=r'write over "x-rulebook\.html" or "x-gm\.html"'):
        print_kit(load("x.race"), ".", format="html")
    assert files() == before


@pytest.mark.parametrize(
    ("only", "names"),
    [
        ("sheets,rulebook", {"x-sheets.html", "x-rulebook.html"}),
        ("sheets,decks,rulebook", {"x-sheets.html", "x-decks.html", "x-rulebook.html"}),
    ],
)
def test_each_document_has_a_name_of_its_own(racedsl, only, names):
    Path("x.race").write_text(GAME + DECK, "utf-8")
    racedsl("print", "x.race", "--only", only, "--format", "html")
    print_kit(load("x.race"), "api", only=only.split(","), format="html")
    assert {name for name in files("output") if "-gm" not in name} == names
    assert files("api") == files("output")


def test_no_stale_page_stays_but_an_edited_one_does(racedsl):
    Path("many.csv").write_text("Team\nA\nB\nC\nD\n", "utf-8")
    Path("few.csv").write_text("Team\nA\n", "utf-8")
    command = ("print", "x.race", "--only", "sheets", "--format", "png")
    racedsl(*command, "--teams", "many.csv")
    *_, last = many = sorted(files("output"))
    Path("output", last).write_bytes(Path("output", last).read_bytes() + b"Mine")
    run = racedsl(*command, "--teams", "few.csv")
    racedsl(*command, "--teams", "few.csv", "-o", "fresh")
    assert files("output").keys() == {*files("fresh"), last} < set(many) and "Removed" in run.out


def test_a_document_that_the_game_no_longer_has_goes_and_other_kits_stay(racedsl):
    Path("x.race").write_text(GAME + DECK, "utf-8")
    Path("x-decks-gm.race").write_text(GAME, "utf-8")
    for arguments in (["x.race"], ["x.race", "--only", "sheets"], ["x-decks-gm.race"]):
        racedsl("print", *arguments, "--format", "html")
    before = files("output").keys()
    Path("x.race").write_text(GAME, "utf-8")
    racedsl("print", "x.race", "--only", "rulebook", "--format", "html")
    assert files("output").keys() == before
    racedsl("print", "x.race", "--format", "html")
    assert before - files("output").keys() == {"x-decks.html"}


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ((*SIMULATE, "--report", "r.html", "--csv", "r.csv"), {"r.html", "r.csv"}),
        (("print", "x.race", "--format", "html", "-o", "."), {"x.html", "x-rulebook.html", "x-gm.html"}),
    ],
)
def test_files_are_written_though_nobody_reads_the_output(arguments, wanted):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "racedsl_app", *map(str, arguments)]
    subprocess.run(command, stdout=writing, stderr=writing, check=False)
    os.close(writing)
    assert files().keys() == {"x.race", *wanted}


def test_a_playtest_keeps_the_broken_games_of_earlier_ones(racedsl):
    Path("x.race").write_text(GAME + "  if 1 / (the round - 1) is 1: end the game\n", "utf-8")
    racedsl(*SIMULATE, "--seed", 1)
    first = files("data/playtests")
    for seed in (1, 2):
        racedsl(*SIMULATE, "--seed", seed)
    assert first.items() < files("data/playtests").items() and len(files("data/playtests")) == 2


def test_the_keys_of_a_served_game_replace_only_keys():
    for _ in range(2):
        Keys().keep_beside(Path("a.save"), 1)
    Path("a.save.keys").write_bytes(b"Mine")
    with pytest.raises(Fault, match="won't write over"):
        Keys().keep_beside(Path("a.save"), 1)
    assert Path("a.save.keys").read_bytes() == b"Mine"


def test_an_export_says_whose_view_it_holds(racedsl):
    racedsl("play", "x.race", "--auto", "--save", "a.save")
    gms, public = (
        racedsl("replay", "a.save", "-o", "a.md"),
        racedsl("replay", "a.save", "-o", "b.md", "--seat", "everyone"),
    )
    assert "every secret" in gms.err and "--seat everyone" in gms.err
    assert "**As seen by:** the GM, with every secret" in Path("a.md").read_text("utf-8")
    assert public.err == "Wrote b.md, as seen by everyone.\n"


def test_print_says_once_what_it_left_out_of_the_users_styles(racedsl):
    Path("ignored.css").write_text(
        '@import "house.css";\nbody { background: url(crest.png); colr: red }\n', "utf-8"
    )
    run = racedsl("print", "x.race", "--only", "sheets,rulebook", "--css", "ignored.css")
    assert run.status == 0 and [run.err.count(each) for each in ("house.css", "crest.png", "colr")] == [
        1,
        1,
        1,
    ]
