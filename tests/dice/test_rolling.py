from collections import Counter
from math import sqrt
from random import Random
from types import SimpleNamespace

import pytest

from racedsl.dice import DiceError, Die, keep, parse_dice, read_faces, roll


@pytest.mark.parametrize(
    ("text", "faces", "total", "shown"),
    [
        ("5k3", [10, 4, 10, 5, 8, 5, 1], 37, "10+4, 10+5, 8, (5), (1)"),
        ("2d20kh1 + 5", [3, 17], 22, "17, (3)"),
        ("1d3-2", [2], 0, "2"),
        ("2d20kl1", [17, 3], 3, "3, (17)"),
        ("2d6!", [6, 6, 2, 3], 17, "6, 6, 2, 3"),
        ("2d6!!", [6, 6, 2, 3], 17, "6+6+2, 3"),
        ("2k2ne", [10, 4], 14, "10, 4"),
        ("2k2ro1", [1, 1, 1, 10, 1], 12, "1->1, 1->10+1"),
        ("2d6*10-1d4", [2, 5, 3], 67, "2d6: 2, 5; 1d4: 3"),
        ("4dF", [-1, 0, 1, -1], -1, "-1, 0, 1, -1"),
        ("3d[-1,0,0,4]dl1", [0, -1, 4], 4, "0, 4, (-1)"),
        ("d66", [35], 35, "35"),
        ("11k10", [1] * 10, 12, ", ".join("1" * 10)),
        ("3k0+4", [], 4, "no dice"),
    ],
)
def test_reading_faces(text, faces, total, shown):
    result = read_faces(parse_dice(text), faces)
    assert (result.total, result.shown(), result.flat_faces) == (total, shown, faces)


def test_a_roll_holds_each_die_in_the_order_rolled():
    result = read_faces(keep(2, 1).rerolling_ones(), [1, 3, 10, 2])
    assert result.faces == ((Die((3,), kept=False, rerolled=1), Die((10, 2), kept=True, rerolled=None)),)


@pytest.mark.parametrize(
    ("text", "faces", "message"),
    [
        ("1d10", [13], "a d10 can't show 13"),
        ("d66", [17], "a d66 can't show 17"),
        ("d[2,2,5]", [3], "a d[2,2,5] can't show 3"),
        ("1d6", ["3"], "a d6 can't show '3'"),
        ("2k2", [10, 4], "2k2 needs more faces than the 2 given"),
        ("2d6", [1, 2, 3], "2d6 uses only 2 of the 3 faces given"),
    ],
)
def test_faces_that_do_not_fit(text, faces, message):
    with pytest.raises(DiceError) as refusal:
        read_faces(parse_dice(text), faces)
    assert refusal.value.message == message


def test_a_die_with_its_own_faces_keeps_their_repeats_at_any_count():
    (term,) = parse_dice("d[5,3,-1,3]").with_count(4).terms
    assert (term.rolled, term.faces) == (4, (-1, 3, 3, 5))


def test_each_face_comes_from_one_call_of_random():
    generator = SimpleNamespace(random=iter([0.0, 0.5, 1 - 2**-53, 0.25]).__next__)
    assert roll(keep(3, 3), generator).flat_faces == [1, 6, 10, 3]


@pytest.mark.parametrize(
    "text", ["5k3", "4k2ro1", "3k2ne", "2d4!ro1", "3d4!!kl2", "4dF", "d66", "d8*2-d4!", "3d[0,1,1,1,5]ro1kh2"]
)
def test_rolled_frequencies_match_the_odds(text):
    dice, generator, rolls = parse_dice(text), Random(1), 5000
    seen = Counter(roll(dice, generator).total for _ in range(rolls))
    assert all(dice.odds.can_roll(total) for total in seen)
    gap = max(abs(sum(seen[n] for n in seen if n >= tn) / rolls - dice.odds.at_least(tn)) for tn in seen)
    # Kolmogorov and Smirnov's bound, which fair dice pass 999 times in 1,000.
    assert gap < 1.95 / sqrt(rolls)
