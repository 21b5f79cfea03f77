import pytest

from racedsl.dice import parse_dice
from racedsl.english.rules.dice_key import notation
from racedsl.english.values.dice_words import dice_in_words

NONE = "No dice count, so the total is 0."
ONE = "Roll one die with {} sides. Other dice are written in the same way."


def key(*written):
    terms = [term for each in written for term in parse_dice(each).terms]
    return {str(each.label): str(each.text) for each in notation(terms)}


def test_no_dice_are_not_one_die():
    assert key("0d4", "d6") == {"1d4": ONE.format(4), "0d4": NONE}


@pytest.mark.parametrize(
    ("written", "label", "meaning"),
    [
        ("4d6kh0", "4d6kh0", NONE),
        ("0d6kh1", "2d6kh1", "Roll 2 and keep the highest 1."),
        ("2d6kh3", "2d6kh3", "Roll 2 and keep the highest 2."),
    ],
)
def test_the_key_keeps_no_more_than_is_rolled(written, label, meaning):
    assert key(written)[label] == meaning


@pytest.mark.parametrize(
    ("written", "words"), [("0d6kh1", "0d6kh1"), ("3d6kh5", "three d6s, keeping the highest 3")]
)
def test_dice_are_worded_as_they_are_rolled(written, words):
    assert str(dice_in_words(parse_dice(written))) == words
