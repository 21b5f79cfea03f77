"""The hands of the poker library, as the engine ranks them."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from random import Random

import pytest
import treys

from helpers import game
from racedsl.cards.patterns import HandRanking
from racedsl.codegen.compiler import compile_rules
from racedsl.runtime.game import Game
from racedsl.runtime.silent_table import SilentTable

RULESET = game(
    'use "poker"\nshared\n  Pile: zone of Card, starting with Playing Cards\neach round: end the game'
)
PROGRAM = compile_rules(RULESET, narrated=False)
TABLE = Game(PROGRAM, [], [], SilentTable())
RANKING = next(each for each in PROGRAM.constants.values() if isinstance(each, HandRanking))
CODES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
DECK = dict(zip(CODES, TABLE.maker.read(TABLE.shared, RULESET.shared.fields["Pile"]), strict=True))


def best(codes):
    return RANKING.best([DECK[code] for code in codes])


def sort_of(hand):
    return str(hand).partition(" (")[0]


@pytest.mark.parametrize("size", [5, 6, 7])
def test_hands_are_in_the_order_that_treys_gives(size):
    luck, oracle = Random(size), treys.Evaluator()
    # Hands from a few ranks and suits bring up the rare sorts.
    piles = [CODES, CODES[:20] + CODES[-4:], CODES[::2], CODES[::4]]
    hands = [luck.sample(luck.choice(piles), size) for _ in range(4000)]
    pairs = {(int(best(hand)), -oracle.evaluate(list(map(treys.Card.new, hand)), [])) for hand in hands}
    ours, theirs = zip(*sorted(pairs), strict=True)
    assert len(set(ours)) == len(pairs)
    assert list(theirs) == sorted(set(theirs))


def test_all_seven_card_hands_come_to_the_published_counts():
    """Hands with the same ranks, and the same ranks in a flush, rank alike; so one of each is weighed."""
    counts = Counter()
    for ranks in combinations_with_replacement(range(13), 7):
        copies = Counter(ranks)
        if max(copies.values()) > 4:
            continue
        flushes = 0
        for suited in (each for size in (5, 6, 7) for each in combinations(copies, size)):
            flushes += 4 * prod(comb(3, number - (rank in suited)) for rank, number in copies.items())
        # Suits in rotation never make a flush.
        hand = [CODES[4 * rank + place % 4] for place, rank in enumerate(ranks)]
        counts[sort_of(best(hand))] += prod(comb(4, number) for number in copies.values()) - flushes
    # Beside five of a suit, seven cards have no room for a full house or four of a kind.
    for size in (5, 6, 7):
        for suited in combinations(CODES[::4], size):
            counts[sort_of(best(suited))] += 4 * comb(39, 7 - size)
    assert counts == {
        "Straight Flush": 41_584,
        "Four of a Kind": 224_848,
        "Full House": 3_473_184,
        "Flush": 4_047_644,
        "Straight": 6_180_020,
        "Three of a Kind": 6_461_620,
        "Two Pair": 31_433_400,
        "Pair": 58_627_800,
        "High Card": 23_294_460,
    }


def test_a_missing_kicker_loses_and_a_short_hand_has_no_straight():
    assert best(["Kc", "Kd", "2c"]) > best(["Kh", "Ks"]) > best(["Qc", "Qd", "Ac", "Kc", "Jc"]) > best([])
    assert sort_of(best(["2c", "3c", "4c", "5c"])) == "High Card"
    assert sort_of(best(["Qc", "Kd", "Ac", "2c", "3c"])) == "High Card"
