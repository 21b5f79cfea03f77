from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from racedsl.runtime.questions.forms import WrongAnswer
from racedsl.runtime.questions.typed_cards import read_cards

RANKS = (
    "Two",
    "Three",
    "Four",
    "Five",
    "Six",
    "Seven",
    "Eight",
    "Nine",
    "Ten",
    "Jack",
    "Queen",
    "King",
    "Ace",
)
SHORT = {
    f"{rank} of {suit}": f"{number if number <= 10 else rank[0]}{suit[0]}"
    for number, rank in enumerate(RANKS, 2)
    for suit in ("Hearts", "Spades", "Clubs", "Diamonds")
}
ODD = (
    "Gale",
    "Gale Force",
    "Force Ten",
    "Smoke Screen",
    "Wait, What?",
    "Cut and Run",
    "+1",
    "-1",
    "Level 10",
)
KNOWN = [*SHORT, *ODD, "Thief's Luck"]


def read(typed, count, held=KNOWN * 4):
    return read_cards(typed, count, "the Deck", held, KNOWN)


def refusal(typed, count, held=KNOWN):
    with pytest.raises(WrongAnswer) as caught:
        read(typed, count, held)
    return str(caught.value)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("sev hea", ["Seven of Hearts"]),
        ("the ７ of hearts.", ["Seven of Hearts"]),
        ("7h 2d", ["Seven of Hearts", "Two of Diamonds"]),
        ("10s, qd and as", ["Ten of Spades", "Queen of Diamonds", "Ace of Spades"]),
        ("SMOKE", ["Smoke Screen"]),
        ("gale", ["Gale"]),
        ("Gale x2, smoke × 2", ["Gale", "Gale", "Smoke Screen", "Smoke Screen"]),
        ("wait, what, cut and run and gale", ["Wait, What?", "Cut and Run", "Gale"]),
        ("−1 +1", ["-1", "+1"]),
        ("level ten, thiefs", ["Level 10", "Thief's Luck"]),
    ],
)
def test_what_is_accepted(typed, cards):
    assert read(typed, len(cards)) == cards


@pytest.mark.parametrize(
    ("typed", "count", "message"),
    [
        ("fh", 1, '"fh" could be Four of Hearts or Five of Hearts. Type more of the name.'),
        (
            "hearts",
            1,
            '"hearts" could be Two of Hearts, Three of Hearts, Four of Hearts, Five of Hearts, '
            "Six of Hearts or 8 others. Type more of the name.",
        ),
        ("seven of harts", 1, 'No card fits "harts". Did you mean Seven of Hearts?'),
        ("level 1", 1, 'No card fits "1". Did you mean Level 10?'),
        ("zzz", 1, 'No card fits "zzz". Type a card\'s name, or the starts of its words.'),
        ("smoke screen", 2, "I need 2 cards, and that is 1: Smoke Screen. Put commas between the cards."),
        ("gale x9999", 1, "I need 1 card, and that is 9,999: Gale x9999. Type its name."),
        ("", 1, "I need 1 card, and that is none. Type its name."),
        ("gale x2", 2, "Gale is not in the Deck 2 times. Check what was drawn."),
        pytest.param("a " * 10**6, 1, "That is too long. Type the name alone.", id="huge"),
    ],
)
def test_what_is_refused(typed, count, message):
    assert refusal(typed, count) == message


def test_words_that_part_in_two_ways_are_refused():
    known = ["Red", "Red Moon", "Moon Rise", "Rise"]
    with pytest.raises(WrongAnswer) as caught:
        read_cards("red moon rise", 2, "the Deck", known, known)
    assert str(caught.value) == (
        "That could be Red and Moon Rise, or else Red Moon and Rise. Put commas between the cards."
    )


def test_the_pile_has_no_say_in_what_a_name_means():
    assert refusal("fh", 1, ["Four of Hearts"]) == refusal("fh", 1, [])
    assert refusal("7h", 1, ["Gale"]) == "Seven of Hearts is not in the Deck. Check what was drawn."


@given(st.lists(st.sampled_from(KNOWN), max_size=4), st.sampled_from([", ", " and "]))
def test_any_draw_reads_back_from_its_names(cards, between):
    assert read(between.join(cards), len(cards)) == cards


@given(st.lists(st.sampled_from(list(SHORT)), max_size=4))
def test_any_draw_reads_back_from_its_short_forms(cards):
    assert read(" ".join(SHORT[card] for card in cards), len(cards)) == cards


@given(st.text() | st.lists(st.sampled_from([*"7hs, x2-", "and", "gale"]), max_size=6).map("".join))
def test_any_text_gives_a_card_or_a_refusal(typed):
    with suppress(WrongAnswer):
        assert read(typed, 1, ["Gale"]) == ["Gale"]
