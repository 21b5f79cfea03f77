"""The Python API gives what the commands do."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import racedsl as api
from helpers import DATA

PIG = api.load("pig")


def test_the_manuals_example_runs(racedsl, capsys):
    page = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "1. Increase Speed (6k6 vs TN 15, 99.7%): Go one speed faster." in capsys.readouterr().out
    assert Path("handouts/danjiri-tables.pdf").read_bytes().startswith(b"%PDF")


def test_a_playtest_and_a_game_are_those_of_the_commands(racedsl):
    game = api.load("rally", {"rugged survival": True}, roster=DATA / "rally.csv", with_teams="mule")
    options = [
        "rally",
        "--set",
        "rugged survival=on",
        "--teams",
        DATA / "rally.csv",
        "--with",
        "mule",
        "--seed",
        3,
    ]
    told = json.loads(
        racedsl("simulate", *options, "-n", 50, "--jobs", 1, "--strategy", "bold", "--json").out
    )
    assert json.loads(json.dumps(game.simulate(50, seed=3, strategy="bold"))) | {"label": "rally"} == told
    racedsl("play", *options, "--auto", "--save", "a.save")
    game.play(seed=3, save="b.save").close()
    assert Path("a.save").read_bytes() == Path("b.save").read_bytes()


def test_an_answer_is_taken_once_from_any_thread_and_a_save_goes_on(tmp_path):
    with PIG.play(PIG.teams, seed=1, save=tmp_path / "a") as table, ThreadPoolExecutor(4) as threads:
        [question] = table.questions
        tries = [threads.submit(table.answer, question, "roll") for _ in range(4)]
        assert [type(each.exception()) for each in tries].count(api.WrongAnswer) == 3
        log = table.log()
    with api.resume(tmp_path / "a") as table:
        assert table.log() == log
        table.undo()
        assert str(table.questions[0]) == str(question)


def test_the_log_and_the_board_are_public_unless_a_seat_is_named():
    with api.load("quadrigarium").play("adventurers", seed=1) as table:
        hands = [
            next(stat.text for stat in table.board(seat).teams[0].stats if stat.name == "Hand")
            for seat in ("everyone", "Rival", "Adventurers", "GM")
        ]
        assert hands[:2] == ["2 unseen"] * 2 and hands[2] == hands[3]
        assert hands[2] in "\n".join(table.log("Adventurers")) and hands[2] not in "\n".join(table.log())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: api.load("danjri"), 'did you mean "danjiri.race"'),
        (lambda: api.load("poker"), "can't find|is a library"),
        (lambda: api.load("pig", {"Gaol": 5}), 'did you mean "Goal"'),
        (lambda: api.odds("5d10!k3"), "5k3"),
        (lambda: PIG.play(["Nobody"]), 'no team called "Nobody"'),
        (lambda: PIG.simulate(0), "1 or more"),
        (lambda: api.resume("nope.save"), "can't read"),
    ],
    ids=range(7),
)
def test_a_mistake_is_a_fault(call, message):
    with pytest.raises(api.Fault, match=message):
        call()


def test_odds_load_no_parser():
    script = "import racedsl, sys; print(racedsl.odds('2d6').at_least(12) * 36, 'lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1.0", "False"]


@pytest.mark.parametrize("name", ["Everyone", "Gm"])
def test_a_team_cannot_take_the_name_of_a_view(tmp_path, name):
    (tmp_path / "g.race").write_text(
        f'game "Plots" for 2 teams\nteam\n  Plan: number, starting at 0, secret\n'
        f"ready team {name}\nready team Blue\neach round\n  each team at once\n"
        "    secretly choose Plot from 700 to 799\n    set Plan to Plot\n"
        "when Plan is 799: finish\n",
        encoding="utf-8",
    )
    with api.load(tmp_path / "g.race").play([name, "Blue"], seed=1) as table:
        own, blue = table.questions
        table.answer(own, "711")
        table.answer(blue, "722")
        told = "\n".join(table.log(own.seat))
        assert "711" in told and "722" not in told
        assert "711" not in "\n".join(table.log())
