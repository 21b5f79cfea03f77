"""Rulesets as people save them, and what a stranger's may reach."""

import io
import os
import zipfile
from pathlib import Path

import pytest

from helpers import RULESETS, played
from racedsl.diagnostics.problems import Fault
from racedsl.files.loading import MOST_FILES, load_game
from racedsl.files.reading import read_source

# The command's fixture also moves each test to an empty folder.
pytestmark = pytest.mark.usefixtures("racedsl")

GAME = 'game "Sled" for 2 teams\neach round: end the game\n'
posix = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes or odd names")


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def library(setting, *used):
    return f'library "{setting}"\nsetting {setting} = 1\n' + "".join(f'use "{each}"\n' for each in used)


def settings_using(*used):
    write("home/game.race", GAME + "".join(f'use "{each}"\n' for each in used))
    return sorted(setting.name for setting in load_game("home/game").settings)


def zipped(name, content=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["×", "…", "Þór ½", "Çà,Müller", "Team\n“Ox” × São\n", 'game "Café"\n'])
def test_a_short_file_is_not_misread(text, encoding):
    write("a", text.replace("\n", "\r\n").encode(encoding))
    assert read_source(Path("a"), "a").text == text


@pytest.mark.parametrize("saved", ["sled.race.txt", "SLED.RACE", "Sled.Race.TXT", "sled.race.race"])
def test_a_game_opens_under_the_name_that_an_editor_gave_it(racedsl, saved):
    write(saved, GAME)
    assert {load_game(typed).title for typed in ("sled", "sled.race", saved)} == {"Sled"}
    for typed in ("sled", "sled.race", saved):
        write("icy.race", f'game "Icy" for 2 teams\nuse "{typed}"\n')
        Path("a.save").unlink(missing_ok=True)
        assert racedsl("play", "icy", "--auto", "--save", "a.save").status == 0
        assert racedsl("replay", "a.save").status == 0


def test_what_is_made_from_a_notepad_file_has_the_games_name(racedsl):
    write("sled.race.txt", GAME + "team\n  Grip: track from 5 down to 0\n")
    racedsl("print", "sled.race.txt", "--only", "sheets")
    racedsl("new", "sled", "--roster")
    assert Path("output/sled-sheets.pdf").exists()
    assert Path("sled-roster.csv").exists()


@pytest.mark.parametrize(
    ("ending", "content", "advice"),
    [
        (".rtf", rb"{\rtf1\ansi\cocoartf2761 game}", "in TextEdit, choose Format > Make Plain Text"),
        (".rtf", rb"{\rtf1\ansi game}", "WordPad"),
        (".docx", zipped("word/document.xml"), "in Word, choose File > Save As"),
        (".odt", zipped("mimetype", "application/vnd.oasis.opendocument.text"), "in Writer"),
        (".pdf", b"%PDF-1.7\n", "copy its text"),
    ],
    ids=["textedit", "wordpad", "docx", "odt", "pdf"],
)
@pytest.mark.parametrize("name", ["sled.race", "sled.race{}", "sled{}"])
def test_a_document_is_told_how_to_become_plain_text(racedsl, name, ending, content, advice):
    write(name.format(ending), content)
    assert advice in racedsl("check", "sled.race").err


def test_a_printed_kit_does_not_hide_a_bundled_game():
    write("rally.pdf", b"%PDF-1.7\n")
    assert "Rally" in load_game("rally").title


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("sled.race", "", "is empty"),
        ("sled.race", b"\xef\xbb\xbf \r\n", "is empty"),
        ("sled/run.race", GAME, 'is a folder\n  = name a game in it, such as "sled'),
        ("sled.txt", GAME, 'did you mean "sled.txt"'),
        ("sled.race", b"\x89PNG\0\0\0", "is not plain text"),
        ("sled.race", GAME.encode("utf-16-le"), "is not plain text"),
        ("sled.race", b"#" * 2_000_001, "is too large"),
    ],
    ids=range(7),
)
def test_what_is_no_game_is_named_for_what_it_is(racedsl, name, content, message):
    write(name, content)
    assert message in racedsl("play", "sled").err


def test_a_file_in_a_folder_uses_those_beside_it_and_each_comes_in_once(racedsl):
    write("home/parts/a.race", library("A", "b", "../c", "d"))
    write("home/parts/b.race", library("B"))
    write("home/c.race", library("C"))
    write("home/d.race", library("D"))
    assert settings_using("parts\\a", "parts/b", "./c") == ["A", "B", "C", "D"]
    racedsl("play", "home/game", "--auto", "--save", "a.save")
    assert racedsl("replay", "a.save").status == 0


def test_one_name_for_two_files_is_refused():
    write("home/parts/a.race", library("A", "b"))
    write("home/parts/b.race", library("Inner"))
    write("home/b.race", library("Outer"))
    with pytest.raises(Fault, match='two files called "b"'):
        settings_using("parts/a", "b")


def test_a_circle_is_found_however_its_names_are_spelt():
    write("home/parts/a.race", library("A", "../GAME"))
    with pytest.raises(Fault, match="in a circle"):
        settings_using("parts/a")


@pytest.mark.parametrize(
    "used",
    [
        "../secret",
        "../missing",
        "..\\secret",
        "parts/../../secret",
        "{root}/secret",
        "C:/secret",
        "../home2/a",
    ],
)
def test_use_reaches_nothing_outside_the_games_folder(used, tmp_path):
    write("secret.race", library("Secret"))
    write("home2/a.race", library("Secret"))
    with pytest.raises(Fault, match="only files in its own folder"):
        settings_using(used.format(root=tmp_path))


@posix
@pytest.mark.parametrize("used", ["file", "folder/secret", "notes", "loop", "pipe", "dir"])
def test_use_follows_no_link_out_and_opens_only_ordinary_race_files(used, tmp_path):
    write("secret.race", library("Secret"))
    write("home/notes.txt", library("Secret"))
    links = {
        "file.race": "../secret.race",
        "folder": tmp_path,
        "notes.race": "notes.txt",
        "loop.race": "loop.race",
    }
    for name, target in links.items():
        Path("home", name).symlink_to(target)
    os.mkfifo("home/pipe.race")
    Path("home/dir.race").mkdir()
    with pytest.raises(Fault, match=r"own folder|not an ordinary"):
        settings_using(used)


@pytest.mark.parametrize(
    "used",
    ["", ".", "..", "*", "~/a", "a\0b", "a\x1b[2Jb", "con", "a" * 5000, "é" * 240 + "/a"],
    ids=range(10),
)
def test_an_odd_name_in_use_is_a_plain_mistake(used):
    with pytest.raises(Fault) as found:
        settings_using(used)
    assert "\x1b" not in str(found.value)


@pytest.mark.parametrize("chained", [True, False])
def test_a_game_has_a_limit_on_its_files(chained):
    names = [f"part{number}" for number in range(MOST_FILES)]
    for number, name in enumerate(names):
        write(f"home/{name}.race", library(name.title(), *names[number + 1 : number + 1 + chained]))
    assert len(settings_using(*names[1 : 2 if chained else None])) == MOST_FILES - 1
    with pytest.raises(Fault, match="too many files"):
        settings_using(*names[: 1 if chained else None])


def test_a_games_files_have_a_limit_together():
    for name in "ab":
        write(f"home/{name}.race", "#" * 1_200_000 + "\n" + library(name.title()))
    with pytest.raises(Fault, match="bytes in all"):
        settings_using("a", "b")


@posix
@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "bad{}.race"],
        ["check", "bad{}.race", "good{}", "gone{}", "--json"],
        ["play", "gone{}"],
        ["play", "x" * 5000 + "{}"],
        ["print", "good{}", "-o", "out{}", "--only", "sheets"],
        ["new", "good{}", "--roster", "--set", "Motto={}"],
        ["play", "good{}", "--auto", "--set", "Motto=a{}"],
        ["play", "good{}", "--set", "No{}"],
        ["play", "good{}", "--with", "No{}"],
        ["play", "good{}", "--teams", "gone{}.csv"],
        ["play", "good{}", "--auto", "--teams", "teams{}.csv"],
    ],
    ids=lambda arguments: " ".join(arguments)[:40],
)
def test_control_characters_never_reach_the_terminal(racedsl, arguments):
    nasty = "\x1b]0;x\x07\x9b2J\u202e"
    write(f"bad{nasty}.race", GAME + "setup: Nonsense\n")
    write(
        f"good{nasty}.race",
        GAME + 'setting Motto = "a"\nsetup: say "{Motto}"\nteam\n  Grip: track from 5 down to 0\n',
    )
    write(f"teams{nasty}.csv", f"Team,Odd{nasty}\nRed{nasty},1\nBlue,2\n")
    run = racedsl(*(each.format(nasty) for each in arguments))
    assert run.out + run.err
    assert not set(run.out + run.err) & set("\x1b\x07\x9b\u202e")


def test_the_harbour_variant_is_ten_lines_and_plays_on_its_own_route():
    text = (RULESETS / "examples/danjiri-harbour.race").read_text(encoding="utf-8")
    assert len([line for line in text.splitlines() if line]) <= 10
    ruleset = load_game("danjiri-harbour")
    assert ruleset.course.name == "Harbour Run"
    assert played(ruleset)[0].game.finishers()


def test_a_variant_replaces_and_adds_each_sort_of_thing(racedsl):
    racedsl("new", "base")
    rows = '  | Roll | Effect |\n  | 1-6 | say "{}" |\n'
    write(
        "mine.race",
        'game "Mine" for 2 to 6 teams\nuse "base"\n'
        "replace setting Starting Stamina = 9\nsetting Stride = 7\n"
        f"replace table Stumble Table, roll 1d6\n{rows.format('Old table')}"
        f"table Crowd Table, roll 1d6\n{rows.format('New table')}"
        "route Long Way, in yards\n  | Place | At |\n  | Gate | 0 |\n  | Inn | 300 |\n"
        "replace ready team Foxes\n  plays Daring\n  Skill is 2\nready team Moles\n  plays Plodding\n"
        "strategy Plodding\n  prefer Jog\n"
        "replace action Jog\n  move Stride\n  Wave\nrule Wave: roll on the Crowd Table\n",
    )
    log = racedsl("play", "mine", "--auto", "--seed", 1).out
    for words in ("Old table", "New table", "Long Way", "Moles", "Moves 7 yards", "2d6+2"):
        assert words in log
    assert load_game("mine").settings[0].value == 9


def test_a_replaced_course_keeps_its_place_among_the_courses(racedsl):
    rows = "  | Place | At |\n  | Gate | 0 |\n  | Inn | 300 |\n"
    for name, choices in (("Festival Route", {}), ("City Streets", {"Course": "City Streets"})):
        write("mine.race", f'game "Mine" for 4 teams\nuse "danjiri"\nreplace route {name}, in feet\n{rows}')
        assert load_game("mine").course.name == "Festival Route"
        assert [place.sheet.name for place in load_game("mine", choices).course.places] == ["Gate", "Inn"]
        assert racedsl("check", "mine").status == 0
