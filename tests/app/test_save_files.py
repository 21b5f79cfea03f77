"""Saves that are torn, damaged, foreign, read-only or in use, and saves under corrected rules."""

import io
import json
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

import portalocker
import pytest

from helpers import game
from racedsl.diagnostics.problems import Fault
from racedsl.files.save_files import read_save_file
from racedsl.files.saved_teams import corrected_sheets
from racedsl_app.commands.play import resume
from racedsl_app.commands.replay import replay

pytestmark = pytest.mark.usefixtures("rules_read_once")

GAME = """game "Mules" for 2 teams
team
  Miles: tally
ready team Éclair
ready team Dobbin
each round
  each team in turn: choose Walk or Trot
action Walk: add 1d4 to Miles
action Trot: add 2d6 to Miles
when the round is above 3: end the game
rank the teams by the most Miles
"""
SAVE, RULES = Path("a.save"), Path("mules.race")
ENTER = "\n" * 20
NOBODY = 65534


def begin(racedsl, typed="\n\n\n", rules=GAME):
    RULES.write_text(rules, "utf-8")
    return racedsl("play", RULES, "--seed", 1, "--strategy", "Dobbin=random", "--save", SAVE, typed=typed)


def status_of(command, typed="", **options):
    """For runs by the hundred, which would spend their time on the command line's parser."""
    try:
        with patch.object(sys, "stdin", io.StringIO(typed)):
            command(SAVE, **options)
    except (Fault, SystemExit) as stop:
        return getattr(stop, "code", 1)
    return 0


def journal_of(save):
    return [json.loads(line) for line in save.decode("utf-8-sig").splitlines() if line.strip()]


def test_a_save_that_is_torn_at_any_byte_of_its_last_lines_ends_the_same(racedsl):
    begin(racedsl, ENTER)
    whole = SAVE.read_bytes()
    # From a person's answer, whose name has a letter of two bytes.
    for end in range(whole.rindex('{"seat": "É'.encode()), len(whole) - 1):
        SAVE.write_bytes(whole[:end])
        assert status_of(resume, ENTER) == 0
        assert SAVE.read_bytes() == whole


@pytest.mark.parametrize(
    "resaved",
    [
        lambda save: save.replace(b"\n", b"\r\n"),
        lambda save: b"\xef\xbb\xbf" + save,
        lambda save: save.rstrip(),
        lambda save: b"\n" + save.replace(b"\n", b"\n \n"),
        lambda save: save + b"\0" * 300,
    ],
    ids=["CRLF", "BOM", "no last line end", "blank lines", "zeros after a power cut"],
)
def test_a_save_goes_on_after_an_editor_or_a_power_cut_has_been_at_it(racedsl, saves_folder, resaved):
    begin(racedsl)
    saves_folder.mkdir(parents=True)
    copy = saves_folder / "copy.save"
    copy.write_bytes(resaved(SAVE.read_bytes()))
    (saves_folder / "junk.save").write_text("[" * 5000)
    assert "Mules, with Éclair" in racedsl("resume", typed="copy\n" + ENTER).out
    racedsl("resume", SAVE, typed=ENTER)
    assert journal_of(copy.read_bytes()) == journal_of(SAVE.read_bytes())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (None, b"", "is not a saved game"),
        (None, b"%PDF-1.7\n\xff\xfe", "is not a saved game"),
        (None, b'{"name": "another program"}\n', "is not a saved game"),
        (b'"racedsl_save": 2', b'"racedsl_save": 3', "saved by a newer racedsl"),
        (b'"language": 2', b'"language": 3', "saved by a newer racedsl"),
        (b'"seats": [', b'"seats": ', 'line 2 of "a.save" is damaged'),
        (b'"answer": "', b'"answer": ', 'line 5 of "a.save" is damaged'),
        (b"each round", b"each rund", 'the rules in "a.save" are damaged'),
        (b'"answer": "', b'"answer": "Fly, not ', "step 1 of the saved game does not fit"),
    ],
)
def test_a_bad_save_is_explained_and_left_as_it_is(racedsl, old, new, message):
    begin(racedsl)
    SAVE.write_bytes(bad := SAVE.read_bytes().replace(old, new, 1) if old else new)
    for command in ("resume", "replay"):
        run = racedsl(command, SAVE, typed=ENTER)
        assert run.status == 1
        assert message in run.err
        assert SAVE.read_bytes() == bad


def test_a_newer_save_is_called_newer_even_if_its_steps_are_strange(racedsl):
    begin(racedsl)
    SAVE.write_bytes(SAVE.read_bytes().replace(b'"language": 2', b'"language": 3') + b'{"omen": 3}\n')
    assert "newer racedsl" in racedsl("resume", SAVE).err


ODD_VALUES = [None, True, -1, 0, 7, 10**30, 1.5, "", "x", "GM", "Dobbin", [], [0], ["x"], [[]], {}, {"x": 1}]
RULINGS = [
    {"ruling": "set a stat", "holder": "Dobbin", "stat": "Miles", "value": "5"},
    {"ruling": "adjust", "team": "Dobbin", "part": "roll", "amount": "+1d4"},
    {"ruling": "judge", "team": "Dobbin", "text": "A ford", "dice": "1d6", "target": 3},
    {"ruling": "use a rule", "rule": "Trot", "team": "Dobbin", "numbers": []},
    {"ruling": "switch dice", "seat": "GM", "physical": False},
    {"ruling": "hand over", "seat": "Dobbin", "bot": "random"},
    {"ruling": "note", "text": "Rain", "private": True},
    {"ruling": "pass over", "team": "Éclair"},
    {"ruling": "withdraw", "team": "Dobbin"},
    {"ruling": "call the game", "winners": ["Dobbin"]},
    {"ruling": "move a team", "team": "Dobbin", "distance": 3},
    {"ruling": "move a card", "card": "Ace", "holder": "Dobbin", "zone": "Miles"},
    {"ruling": "GM action", "action": "Trot"},
    {"ruling": "reroll", "was": "3"},
    {"undo_to": 2},
]


def with_one_change(content, luck):
    if not (content and isinstance(content, dict | list)) or luck.random() < 0.1:
        return luck.choice(ODD_VALUES)
    content = content.copy()
    key = luck.choice(list(content) if isinstance(content, dict) else range(len(content)))
    if luck.random() < 0.15:
        del content[key]
    else:
        content[key] = with_one_change(content[key], luck)
    return content


def with_one_bad_line(lines, luck):
    place = luck.randrange(len(lines))
    line, byte = lines[place], luck.randrange(len(lines[place]))
    changes = [
        [],
        [line, luck.choice(lines)],
        [line[:byte]],
        [line[:byte] + luck.randbytes(1) + line[byte + 1 :]],
        *[[json.dumps(with_one_change(json.loads(line), luck)).encode()]] * 6,
    ]
    if luck.random() < 0.3:
        ruling = luck.choice(RULINGS)
        return [*lines, json.dumps(luck.choice([ruling, *[with_one_change(ruling, luck)] * 5])).encode()]
    return [*lines[:place], *luck.choice(changes), *lines[place + 1 :]]


def test_any_one_bad_line_gives_the_game_or_a_message(racedsl):
    begin(racedsl, "\n\nundo\nnote Rain\ntrot\n")
    lines, statuses = SAVE.read_bytes().splitlines(), set()
    for seed in range(400):
        bad = b"\n".join([*with_one_bad_line(lines, Random(seed)), b""])
        SAVE.write_bytes(bad)
        statuses |= {status_of(replay, format_="markdown"), status_of(resume, "\n")}
        assert SAVE.read_bytes().startswith(bad), seed
    assert statuses == {0, 1}


def test_a_new_game_never_takes_the_place_of_a_file(racedsl, saves_folder):
    begin(racedsl)
    before = SAVE.read_bytes()
    again = begin(racedsl, ENTER)
    assert (again.status, SAVE.read_bytes()) == (2, before)
    assert "never overwrites" in again.err
    for _ in range(2):
        racedsl("play", RULES, typed="\n")
    assert len(list(saves_folder.iterdir())) == 2


@pytest.mark.parametrize("holder", [("resume", SAVE), ("play", RULES, "--save", SAVE)])
def test_a_save_has_one_writer_until_that_one_dies(racedsl, forked, holder):
    begin(racedsl, "\n")
    if "play" in holder:
        SAVE.unlink()
    reading, writing = os.pipe()
    with os.fdopen(reading) as keys, os.fdopen(writing, "w") as typing:
        print(file=typing, flush=True)
        first = forked(*holder, typed=keys)
        first.read_until("[Enter: ")
        first.read_until("What do you do?")
        before = SAVE.read_bytes()
        second = racedsl("resume", SAVE, typed=ENTER)
        assert (second.status, SAVE.read_bytes()) == (1, before)
        assert "open in another racedsl" in second.err
        assert racedsl("replay", SAVE).status == 0
        first.process.kill()
        first.finish()
    assert "── Results" in racedsl("resume", SAVE, typed=ENTER).out


def as_an_ordinary_user():
    if os.getuid() == 0:
        os.setgid(NOBODY)
        os.setuid(NOBODY)


def test_a_read_only_folder_is_explained_and_its_save_can_still_be_read(racedsl, forked, monkeypatch):
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as folder, monkeypatch.context() as patch:
        patch.chdir(folder)
        begin(racedsl)
        before, told = SAVE.read_bytes(), racedsl("replay", SAVE).out
        for path in (SAVE, RULES, Path()):
            path.chmod(0o555)

        def run(*arguments):
            return forked(*arguments, typed=ENTER, first=as_an_ordinary_user).finish()

        status, shown = run("play", RULES, "--save", "b.save")
        assert status == 1 and 'I can\'t save to "b.save": permission denied' in shown
        status, shown = run("resume", SAVE)
        assert status == 1 and 'I can\'t write to "a.save": permission denied' in shown
        assert run("replay", SAVE) == (0, told)
        assert (SAVE.read_bytes(), set(Path().iterdir())) == (before, {SAVE, RULES})


def test_a_game_goes_on_under_rules_that_fit(racedsl):
    begin(racedsl)
    RULES.write_text(GAME.replace("above 3", "above 5"), "utf-8")
    assert "--rules" in racedsl("resume", SAVE).out
    assert "goes on under" in racedsl("resume", SAVE, "--rules", RULES).out
    RULES.unlink()
    assert "── Round 5" in racedsl("resume", SAVE, typed=ENTER).out
    assert "── Round 5" in racedsl("replay", SAVE).out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Walk: add 1d4", "Walk: add 1d8", "does not fit mules.race, from round 1 on"),
        ("ready team Éclair\nready team Dobbin", "  Legs: number", "the saved teams do not fit these rules"),
        ("each round", "each rund", "mules.race:6"),
    ],
)
def test_rules_that_do_not_fit_are_refused(racedsl, old, new, message):
    begin(racedsl, "\nwalk\nwalk\n")
    before = SAVE.read_bytes()
    RULES.write_text(GAME.replace(old, new), "utf-8")
    run = racedsl("resume", SAVE, "--rules", RULES, typed=ENTER)
    assert (run.status, SAVE.read_bytes()) == (1, before)
    assert message in run.err


def test_corrected_rules_repair_a_game_whose_rule_broke(racedsl):
    broken = begin(racedsl, ENTER, GAME.replace("or Trot", 'or Trot\n  say "{6 / (2 - the round)}"'))
    assert broken.status == 1
    assert "divides by zero" in broken.err
    assert "racedsl resume a.save --rules" in broken.out
    assert "divides by zero" in racedsl("resume", SAVE).err
    RULES.write_text(GAME, "utf-8")
    repaired = racedsl("resume", SAVE, "--rules", RULES, typed=ENTER)
    assert (repaired.status, racedsl("replay", SAVE).status) == (0, 0)
    assert "── Results" in repaired.out


def test_rules_that_change_the_game_so_far_show_how_and_ask(racedsl):
    route = "route Lane, in yards\n  | Place | At |\n  | Gate | 0 |\n  | Barn | 500 |\n"
    rules = GAME.replace("add 1d4 to Miles", "move 25") + route
    begin(racedsl, "\nwalk\nwalk\n", rules)
    before = SAVE.read_bytes()
    RULES.write_text(rules.replace("move 25", "move 40"), "utf-8")
    for options, typed in (([], "no\n"), ([], ""), ([], ENTER), ([], "1\n1\n"), (["--auto"], "")):
        run = racedsl("resume", SAVE, "--rules", RULES, *options, typed=typed)
        assert "Distance travelled by Éclair: 50 yards → 80 yards" in run.out
        assert (run.status, SAVE.read_bytes()) == (1, before) and "--yes" in run.err
    for options, typed in (([], "yes\n"), (["--yes", "--auto"], "")):
        SAVE.write_bytes(before)
        run = racedsl("resume", SAVE, "--rules", RULES, *options, typed=typed)
        assert run.status == 0 and "50 yards → 80 yards" in run.out and "goes on under" in run.out


def test_a_correction_to_a_ready_team_is_taken_and_kept(racedsl):
    rules = GAME.replace("tally", "tally\n  Pace: number").replace("1d4", "Pace")
    rules = rules.replace("Éclair", "Éclair\n  Pace is 2").replace("Dobbin", "Dobbin\n  Pace is 1")
    begin(racedsl, "\nwalk\n", rules)
    RULES.write_text(rules.replace("Pace is 2", "Pace is 7"), "utf-8")
    assert "Miles of Éclair: 2 → 7" in racedsl("resume", SAVE, "--rules", RULES, typed="yes\n").out
    saved = read_save_file(SAVE)
    assert [sheet.values[saved.ruleset.team.fields["Pace"]] for sheet in saved.setup.sheets] == [7, 1]


def test_a_correction_leaves_what_the_table_chose_for_a_ready_team():
    rules = "team\n  Pace: number\n  Hay: number\nready team Red\n  Pace is {0}\n  Hay is {0}\n"
    old, new = game(rules.format(1)), game(rules.format(2))
    red = old.ready_teams[0]
    [corrected] = corrected_sheets([replace(red, values=red.values | {old.team.fields["Hay"]: 9})], old, new)
    assert {stat.name: value for stat, value in corrected.values.items()} == {"Pace": 2, "Hay": 9}


def test_a_secret_that_corrected_rules_change_is_not_shown(racedsl):
    rules = GAME.replace(
        "ready team Éclair", "shared\n  Code: number, starting at 8642, hidden\nready team Éclair"
    )
    begin(racedsl, rules=rules)
    RULES.write_text(rules.replace("8642", "9753"), "utf-8")
    shown = racedsl("resume", SAVE, "--rules", RULES).out
    assert "Something secret changes." in shown and "8642" not in shown and "9753" not in shown


@pytest.mark.parametrize(("fee", "said"), [(2, "goes on under"), (3, "Miles of Éclair: 2 → 3")])
def test_mending_a_broken_step_is_no_change_but_altering_an_earlier_one_is(racedsl, fee, said):
    walk = 'action Walk\n  add {} to Miles\n  if the round is 2: say "{{6 / {}}}"'
    rules = GAME.replace("action Walk: add 1d4 to Miles", walk)
    assert "divides by zero" in begin(racedsl, "\nwalk\nwalk\n", rules.format(2, "(Miles - 4)")).err
    RULES.write_text(rules.format(fee, "Miles"), "utf-8")
    assert said in racedsl("resume", SAVE, "--rules", RULES).out


@pytest.mark.parametrize(
    ("trot", "said"), [("2d6", "2d6 rolls"), ("2d8", "does not fit the rules as they are now")]
)
def test_redo_outlives_a_correction_where_it_fits(racedsl, trot, said):
    begin(racedsl, "\ntrot\nundo\n")
    RULES.write_text(GAME.replace("above 3", "above 5").replace("2d6", trot), "utf-8")
    assert said in racedsl("resume", SAVE, "--rules", RULES, typed="redo\n").out
    assert racedsl("replay", SAVE).status == 0


def test_a_drive_without_locks_is_not_taken_for_another_racedsl(racedsl):
    with patch("portalocker.lock", side_effect=portalocker.LockException("no locks available")):
        assert begin(racedsl).status == 0
        assert "── Results" in racedsl("resume", SAVE, typed=ENTER).out


def test_a_save_in_use_is_called_so_where_a_lock_also_stops_reading(racedsl):
    begin(racedsl)
    with (
        patch("portalocker.lock", side_effect=portalocker.AlreadyLocked()),
        patch.object(Path, "read_bytes", side_effect=PermissionError(13, "Permission denied")),
    ):
        assert "open in another racedsl" in racedsl("resume", SAVE).err
