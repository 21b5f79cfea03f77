import pickle

import pytest

from racedsl.dice import Dice, DiceError, keep, parse_dice


@pytest.mark.parametrize(
    ("pool", "rolled_as"),
    [
        ("11k4", "10k4"),
        ("12k4", "10k5"),
        ("11k9", "10k9"),
        ("12k9", "10k10"),
        ("13k9", "10k10+2"),
        ("10k12", "10k10+4"),
        ("14k12", "10k10+12"),
        ("25k4", "10k10+6"),
        ("13k9*2+1", "10k10*2+5"),
        ("13k9ro1", "10k10ro1+2"),
    ],
)
def test_ten_dice_rule(pool, rolled_as):
    assert parse_dice(pool).settled() == parse_dice(rolled_as)
    assert parse_dice(pool).meets_ten_dice_rule


@pytest.mark.parametrize(
    ("dice", "rolled_as"),
    [("4k5", "4k4"), ("9k12", "9k9"), ("10k10", "10k10"), ("5k0+2", "2"), ("0k3", "0"), ("2d6dl3", "0")],
)
def test_clamping(dice, rolled_as):
    assert parse_dice(dice).settled() == parse_dice(rolled_as)
    assert not parse_dice(dice).meets_ten_dice_rule


def test_counts_are_clamped_once_at_the_end():
    assert (keep(1, 1) - keep(2, 2) + keep(2, 2)).settled() == keep(1, 1)
    die = parse_dice("d6")
    assert (die + die.with_count(-2) + die.with_count(2)).settled() == die


def test_ten_dice_rule_waits_for_every_modifier():
    assert (keep(9, 4) + keep(3, 0) - keep(2, 0)).settled() == keep(10, 4)


def test_pools_change_each_other():
    assert keep(5, 3) + keep(1, 1) == keep(6, 4)
    assert keep(5, 3) + keep(1, 0) == keep(6, 3)
    assert keep(5, 3) - keep(1, 1) == keep(4, 2)


def test_modifiers_may_be_summed_before_they_meet_the_pool():
    modifiers = Dice.flat(0) - keep(1, 1) + keep(2, 0) + 3
    assert keep(5, 3) + modifiers == modifiers + keep(5, 3) == keep(6, 2) + 3


def test_the_first_pool_keeps_its_options():
    assert str(keep(3, 3).without_exploding() + keep(1, 1)) == "4k4ne"
    assert str(keep(5, 3).rerolling_ones() - keep(1, 0)) == "4k3ro1"


@pytest.mark.parametrize(
    ("first", "second", "total"),
    [
        ("3d6", "d6", "4d6"),
        ("3d6", "-d6", "3d6-1d6"),
        ("3d6", "d6!", "3d6+1d6!"),
        ("3d6", "d6*10", "3d6+1d6*10"),
        ("2d20kh1", "2d20kh1", "2d20kh1+2d20kh1"),
        ("5k3", "d10", "5k3+1d10"),
    ],
)
def test_only_like_dice_merge(first, second, total):
    assert str(parse_dice(first) + parse_dice(second)) == total


def test_whole_numbers_on_either_side():
    dice = parse_dice("2d6+1")
    results = [dice + 2, 2 + dice, dice - 2, 2 - dice, -dice, dice * 3, 3 * dice]
    assert " ".join(map(str, results)) == "2d6+3 2d6+3 2d6-1 -2d6+1 -2d6-1 2d6*3+3 2d6*3+3"
    with pytest.raises(TypeError):
        dice + 2.0


def test_computed_counts():
    assert str(parse_dice("4d6dl1+2").with_count(5)) == "5d6dl1+2"
    assert parse_dice("d6+2").with_count(-1).settled() == Dice.flat(2)
    with pytest.raises(DiceError, match="which dice to count"):
        parse_dice("d6+d8").with_count(2)
    with pytest.raises(DiceError, match="grown too large"):
        parse_dice("d6").with_count(10**30).settled()


def test_equal_pools_share_one_object_and_its_odds():
    assert keep(5, 3) + keep(1, 1) is keep(6, 4)
    assert keep(6, 4).odds is keep(6, 4).odds


def test_dice_are_values():
    dice = parse_dice("5k3+3")
    assert {dice: "found"}[Dice(dice.terms, 3)] == "found"
    assert dice != dice + 1
    assert pickle.loads(pickle.dumps(dice)) == dice
    with pytest.raises(AttributeError):
        dice.bonus = 4
