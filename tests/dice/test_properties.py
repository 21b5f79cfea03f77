from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from racedsl.dice import Dice, DiceError, keep, parse_dice, read_faces, roll, versus
from racedsl.dice.totals import totals_of

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)

pools = st.builds(keep, st.integers(-2, 14), st.integers(-2, 13))
plain = st.builds(
    "{}d{}{}".format,
    st.integers(0, 3),
    st.sampled_from(["2", "6", "F", "66", "4!!", "3!!ro1", "6ro6", "[-2,0,1,1,5]", "[2,2,3]ro2"]),
    st.sampled_from(["", "kh2", "kl1", "dl1", "dh1"]),
).map(parse_dice)
options = st.sampled_from([lambda dice: dice, Dice.without_exploding, Dice.rerolling_ones])
terms = st.builds(
    lambda dice, option, times: option(dice) * times, pools | plain, options, st.integers(-2, 3)
)
any_dice = st.builds(sum, st.lists(terms, max_size=3), st.integers(-9, 9).map(Dice.flat))


@seeded
@given(any_dice, options)
def test_notation_reads_back(dice, option):
    assert parse_dice(str(option(dice))) == option(dice)


@seeded
@given(any_dice)
def test_settling_twice_changes_nothing(dice):
    assert dice.settled().settled() == dice.settled()


@seeded
@given(pools, pools, pools)
def test_the_order_of_pool_modifiers_does_not_matter(pool, bonus, penalty):
    assert pool + bonus - penalty == pool - penalty + bonus == pool + (bonus - penalty)


@seeded
@given(any_dice, st.integers(0, 1000))
def test_a_roll_is_possible_and_its_faces_give_it_back(dice, seed):
    result = roll(dice, Random(seed))
    assert dice.odds.can_roll(result.total)
    assert read_faces(dice, result.flat_faces) == result


@seeded
@given(any_dice)
def test_the_table_and_the_possible_totals_agree(dice):
    odds = dice.odds
    assert sum(odds.chances) == pytest.approx(1, abs=1e-12)
    table = list(enumerate(odds.chances, odds.low))
    assert sum(total * chance for total, chance in table) == pytest.approx(odds.mean, abs=1e-9)
    assert all(odds.can_roll(total) for total, chance in table if chance)
    near_the_mean = [(total, chance) for total, chance in table if abs(total - odds.mean) < 20]
    assert all(chance for total, chance in near_the_mean if odds.can_roll(total))


@seeded
@given(any_dice)
def test_the_runs_of_totals_are_those_that_can_be_rolled(dice):
    totals = totals_of(dice)
    near_the_mean = range(int(dice.odds.mean) - 30, int(dice.odds.mean) + 30)
    for total in near_the_mean if totals.complete else ():
        assert any(low <= total <= high for low, high in totals.runs) == dice.odds.can_roll(total)


@seeded
@given(any_dice, any_dice)
def test_a_contest_has_one_outcome(ours, theirs):
    assert sum(versus(ours, theirs)) == pytest.approx(1, abs=1e-12)


@settings(seeded, max_examples=300)
@given(st.text("0126dkhlrofne![],%+-*x() .İ²٣", max_size=9))
def test_any_text_is_dice_or_a_plain_refusal(text):
    try:
        dice = parse_dice(text)
    except DiceError as refusal:
        assert refusal.hint
    else:
        assert parse_dice(str(dice)) == dice
