import json
from bisect import bisect
from collections import Counter
from itertools import product
from math import nextafter
from pathlib import Path

import icepool
import pytest
from icepool import d6, d10, d20

from racedsl.dice import Dice, DiceError, keep, parse_dice, percent, versus

REFERENCE = json.loads((Path(__file__).parents[1] / "data" / "odds.json").read_text(encoding="utf-8"))


def close(value, within=1e-9):
    return pytest.approx(value, abs=within, rel=0)


def odds_of(text):
    return parse_dice(text).odds


@pytest.mark.parametrize("entry", REFERENCE, ids=lambda entry: entry["dice"])
def test_reference_odds(entry):
    odds = odds_of(entry["dice"])
    assert odds.mean == close(entry["mean"])
    assert {tn: odds.at_least(int(tn)) for tn in entry["at_least"]} == close(entry["at_least"])


def exploding(die, *, reroll=None):
    fresh = die.explode(depth=16)
    first = die if reroll is None else die.reroll([reroll], depth=1)
    return first.map({die.max_outcome(): die.max_outcome() + fresh})


ORACLES = {
    "6k3": lambda: exploding(d10).highest(6, 3),
    "5k3ro1": lambda: exploding(d10, reroll=1).highest(5, 3),
    "3k3ro1": lambda: 3 @ exploding(d10, reroll=1),
    "7k4ne": lambda: d10.highest(7, 4),
    "4k2nero1": lambda: d10.reroll([1], depth=1).highest(4, 2),
    "3d6!": lambda: 3 @ exploding(d6),
    "3d6!!ro6kh2": lambda: exploding(d6, reroll=6).highest(3, 2),
    "4d6!!kl3": lambda: exploding(d6).lowest(4, 3),
    "3d6!!ro1dh1": lambda: exploding(d6, reroll=1).lowest(3, 2),
    "4d6ro1ro2dl1": lambda: d6.reroll([1, 2], depth=1).highest(4, 3),
    "30d6kh4": lambda: d6.highest(30, 4),
    "1d20-1d6!": lambda: d20 - exploding(d6),
    "1d6!*3-2k1": lambda: exploding(d6) * 3 - exploding(d10).highest(2, 1),
}


@pytest.mark.parametrize("text", ORACLES)
def test_agrees_with_icepool(text):
    odds, oracle = odds_of(text), ORACLES[text]()
    assert odds.mean == close(float(oracle.mean()))
    totals = range(oracle.min_outcome() - 1, oracle.max_outcome() + 2)
    assert [odds.chance_of(n) for n in totals] == close([float(oracle.probability(n)) for n in totals], 1e-12)


D4, D6, FUDGE = range(1, 5), range(1, 7), (-1, 0, 1)
AVERAGE, LOPSIDED = (2, 3, 3, 4, 4, 5), (-3, 0, 0, 1, 1, 7)


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("5d4kl2", [D4] * 5, lambda *faces: sum(sorted(faces)[:2])),
        ("4d6dl1", [D6] * 4, lambda *faces: sum(faces) - min(faces)),
        ("4dFkh2", [FUDGE] * 4, lambda *faces: sum(sorted(faces)[2:])),
        ("d66", [D6] * 2, lambda tens, units: 10 * tens + units),
        ("d666", [D6] * 3, lambda a, b, c: 100 * a + 10 * b + c),
        ("2d66kl1", [D6] * 4, lambda a, b, c, d: min(10 * a + b, 10 * c + d)),
        ("3-d66", [D6] * 2, lambda tens, units: 3 - 10 * tens - units),
        ("2d6*10-1d4*3+1", [D6, D6, D4], lambda a, b, c: 10 * (a + b) - 3 * c + 1),
        ("2d[2,3,3,4,4,5]", [AVERAGE] * 2, lambda a, b: a + b),
        ("4d[-3,0,0,1,1,7]kh3", [LOPSIDED] * 4, lambda *faces: sum(faces) - min(faces)),
        ("4d[-3,0,0,1,1,7]dh2", [LOPSIDED] * 4, lambda *faces: sum(sorted(faces)[:2])),
        ("d4-d[-3,0,0,1,1,7]*2", [D4, LOPSIDED], lambda a, b: a - 2 * b),
        ("d[2,3,3,4,4,5]ro3", [AVERAGE] * 2, lambda first, second: second if first == 3 else first),
        ("3d[4,4]kl2", [(4, 4)] * 3, lambda *faces: 8),
        ("1d6ro2", [D6] * 2, lambda first, second: second if first == 2 else first),
    ],
)
def test_agrees_with_counting_every_roll(text, dice, total):
    odds = odds_of(text)
    ways = Counter(total(*faces) for faces in product(*dice))
    assert (odds.low, odds.high) == (min(ways), max(ways))
    for n in range(odds.low - 2, odds.high + 3):
        assert odds.chance_of(n) == close(ways[n] / ways.total(), 1e-14)
        assert odds.can_roll(n) == (n in ways)
        assert odds.between(n, n + 3) == close(sum(ways[n + step] for step in range(4)) / ways.total())
        assert odds.between(None, n) == close(sum(ways[m] for m in ways if m <= n) / ways.total())


def test_a_few_faces_far_apart_have_odds():
    assert odds_of("3d[0,100,10000]").chance_of(10100) == close(6 / 27)
    assert odds_of("4d[0,100,10000]kh3").chance_of(30000) == close(9 / 81)


def test_dice_explode_before_they_are_kept():
    assert keep(10, 1).odds.mean == close(14.185, 5e-4)


def test_one_die_never_stops_on_ten():
    odds = keep(1, 1).odds
    assert odds.at_least(10) == odds.at_least(11) == close(0.1)
    assert not odds.can_roll(10)
    assert odds.chance_of(10) == 0


def test_a_total_off_the_table_is_not_moved_to_the_nearest_row():
    assert not odds_of("1d10").can_roll(13)
    assert odds_of("1d10").chance_of(13) == 0


@pytest.mark.parametrize(
    ("text", "possible", "impossible"),
    [
        ("1k1", [1, 11, 10**12 + 1], [0, -9, 10**12]),
        ("2k2", [2, 10, 20, 10**12], [1]),
        ("1d2!*3+1d2!*5", [8, 14, 18, 20, 24, 10**9], [10, 12, 16, 22, 10**9 + 1]),
        ("-1d6!", [-1, -7, -6001], [0, 5, -6, -6000]),
        ("1d2!-1d2!", [0, 5000, -5000], [1, -4999]),
        ("1000d2", [1000, 2000], [999, 2001]),
    ],
)
def test_what_can_be_rolled_does_not_depend_on_the_cut_tail(text, possible, impossible):
    odds = odds_of(text)
    assert [n for n in possible + impossible if odds.can_roll(n)] == possible
    assert [n for n in possible + impossible if odds.chance_of(n) > 0] == possible


def test_only_the_certain_has_a_chance_of_one():
    assert odds_of("100d6").at_least(100) == 1
    assert odds_of("100d6").at_least(101) < 1
    assert odds_of("1k1").between(None, 5000) < 1
    assert odds_of("1k1").at_least(5000) > 0
    assert odds_of("-1k1").at_least(-5000) < 1
    assert odds_of("2d6").between(8, 6) == 0


@pytest.mark.parametrize("text", ["1k1", "10k10", "10k1ro1", "1d2!", "100d6!", "-3d6!"])
def test_the_cut_tail_loses_next_to_nothing(text):
    odds = odds_of(text)
    assert sum(odds.chances[:3] if odds.bottomless else odds.chances[-3:]) < 1e-16
    assert sum(odds.chances) == close(1, 1e-13)


@pytest.mark.parametrize("text", ["1k1", "10k10", "d66", "2d6*10", "100d6", "1d4-1d6!", "7"])
def test_every_draw_from_the_cumulative_table_is_possible(text):
    odds = odds_of(text)
    edges = [0.0, nextafter(1, 0), *(edge for edge in odds.cumulative if edge < 1)]
    assert all(odds.can_roll(odds.low + bisect(odds.cumulative, edge)) for edge in edges)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1000d1000", "would take too long"), ("201d6kh3", "too many dice to choose"), ("2d6*1000000", "apart")],
)
def test_odds_out_of_reach_are_refused(text, cause):
    dice = parse_dice(text)
    with pytest.raises(DiceError, match=cause) as refusal:
        _ = dice.odds
    assert "can still be rolled" in refusal.value.hint


def test_versus_agrees_with_icepool():
    difference = exploding(d10).highest(3, 2) + 5 - exploding(d10).highest(4, 2)
    expected = [float(difference.probability(sign, 0)) for sign in (">", "==", "<")]
    assert list(versus(keep(3, 2) + 5, keep(4, 2))) == close(expected)
    assert versus(parse_dice("d6"), parse_dice("d4")) == close(
        [float(side.probability(True)) for side in (d6 > icepool.d4, d6 == icepool.d4, d6 < icepool.d4)]
    )


def test_versus_is_certain_only_when_it_is():
    assert versus(parse_dice("3d6+18"), parse_dice("3d6")) == (1, 0, 0)
    assert versus(Dice.flat(3), Dice.flat(3)) == (0, 1, 0)
    assert versus(parse_dice("d6*2"), parse_dice("d6*2+1")).tie == 0
    assert all(0 < chance < 1 for chance in versus(keep(1, 1) + 5000, keep(1, 1)))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1e-300, "<0.1%"),
        (0.001, "0.1%"),
        (0.072, "7.2%"),
        (0.1, "10%"),
        (0.118, "11.8%"),
        (0.7200001, "72%"),
        (0.999, "99.9%"),
        (0.9996, ">99.9%"),
        (1, "100%"),
    ],
)
def test_percent(chance, shown):
    assert percent(chance) == shown
