from collections import Counter
from itertools import product

import pytest

from racedsl.dice import parse_dice, read_faces
from racedsl.dice.falls import can_list_falls, falls, kept_faces, sides_of


@pytest.mark.parametrize("notation", ["3d6", "4d4kh2+1", "2d6kl1", "d20-d4", "3d[0,0,1,2]", "2dF"])
def test_the_falls_are_those_of_every_ordered_roll(notation):
    dice = parse_dice(notation)
    ordered = list(product(*(term.faces for term in dice.terms for _ in range(term.rolled))))
    rolls = (read_faces(dice, faces) for faces in ordered)
    counted = Counter((each.total, tuple(kept_faces(each))) for each in rolls)
    listed = Counter()
    for fall in falls(dice, sides_of(dice)):
        listed[fall.total, tuple(fall.faces)] += fall.chance
    assert listed == pytest.approx({way: count / len(ordered) for way, count in counted.items()})


@pytest.mark.parametrize(("notation", "tolerance"), [("3d6ro1", 1e-12), ("5k3", 0.03), ("12d10", 0.03)])
def test_the_falls_agree_with_the_odds_of_the_total(notation, tolerance):
    dice = parse_dice(notation)
    middle = round(dice.odds.mean)
    chance = sum(fall.chance for fall in falls(dice, sides_of(dice)) if fall.total >= middle)
    assert chance == pytest.approx(dice.odds.at_least(middle), abs=tolerance)
    assert can_list_falls(dice) == (tolerance < 0.01)
