import io
import json
import shlex
from contextlib import redirect_stdout
from random import Random

import pytest

from racedsl.dice import DiceError, keep, roll
from racedsl_app import cli


def run(line):
    with redirect_stdout(io.StringIO()) as out:
        cli.run(shlex.split(line))
    return out.getvalue().splitlines()


def test_a_small_roll_shows_every_total():
    assert run("odds d3 + 1") == [
        "1d3+1: mean 3, totals 2 to 4",
        "",
        "At least  Chance",
        "       2    100%  ##############################",
        "       3   66.7%  ####################",
        "       4   33.3%  ##########",
    ]


@pytest.mark.parametrize("dice", ["10k10", "100d6", "d10000", "d100*1000", "-3d6!", "d666"])
def test_a_wide_roll_shows_a_short_table(dice):
    assert 5 <= len(run(f"odds {dice}")[3:]) <= 20


def test_chance_to_reach_a_tn():
    assert run("odds 5k3 --tn 30") == ["5k3: mean 24.51, totals 3 and up", "5k3 reaches 30: 23.7%"]
    assert run("odds 100d6 --tn 101")[-1].endswith(">99.9%")
    assert run("odds 1k1 --tn 900")[-1].endswith("<0.1%")


def test_contest():
    assert run("odds d6 --vs d4")[-1] == "1d6 against 1d4: wins 58.3%, ties 16.7%, loses 25%"


def test_json():
    (line,) = run("odds 2d6 -2 --tn 5 --vs 5 --json")
    report = json.loads(line)
    assert (report["mean"], report["chance"]) == pytest.approx((5, 21 / 36))
    assert report["versus"]["tie"] == pytest.approx(1 / 6)


@pytest.mark.parametrize("command", ["odds", "roll"])
def test_says_when_other_dice_are_rolled(command):
    assert run(f"{command} 14k12")[0] == "The Ten Dice Rule makes 14k12 into 10k10+12."
    assert run(f"{command} 4k5")[0] == "4k5 is rolled as 4k4."


def test_a_seed_fixes_the_roll():
    expected = roll(keep(5, 3), Random(7))
    assert run("roll 5k3 --seed 7") == [f"5k3 = {expected.total}  [{expected.shown()}]"]


def test_bad_dice_are_left_for_main_to_report():
    with pytest.raises(DiceError, match="disagree"):
        run("odds 5d10!k3")


def test_a_mistyped_option_is_wrong_usage(racedsl):
    assert racedsl("odds", "2d6", "--target", 7).status == 2
