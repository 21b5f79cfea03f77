"""Rolls read die by die: the faces of one roll, and all the ways in which some dice can fall."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from random import Random
from typing import NamedTuple

from racedsl.dice.dice import Dice
from racedsl.dice.rolling import Roll, roll
from racedsl.dice.terms import Term

MOST_FALLS = 5000
SAMPLED_DICE = 20_000


class Fall(NamedTuple):
    total: int
    faces: list[int]
    chance: float


def sides_of(dice: Dice) -> frozenset[int]:
    return frozenset(term.sides for term in dice.terms)


def kept_faces(rolled: Roll, sides: Collection[int] | None = None) -> list[int]:
    """Highest first. With `sides`, only of the dice that have so many."""
    handfuls = zip(rolled.dice.terms, rolled.faces, strict=True)
    counted = (handful for term, handful in handfuls if sides is None or term.sides in sides)
    return sorted((die.value for handful in counted for die in handful if die.kept), reverse=True)


def can_list_falls(dice: Dice) -> bool:
    terms = dice.settled().terms
    ways = math.prod(math.comb(len(set(term.faces)) + term.rolled - 1, term.rolled) for term in terms)
    return ways <= MOST_FALLS and not any(term.explosion for term in terms)


@lru_cache(256)
def falls(dice: Dice, sides: frozenset[int]) -> list[Fall]:
    """Every way that the dice can fall, or where there are too many to list, a fixed sample."""
    dice = dice.settled()
    if not can_list_falls(dice):
        luck, count = Random(0), max(100, SAMPLED_DICE // sum(term.rolled for term in dice.terms))
        rolls = (roll(dice, luck) for _ in range(min(count, MOST_FALLS)))
        return [Fall(each.total, kept_faces(each, sides), 1 / min(count, MOST_FALLS)) for each in rolls]
    return [
        Fall(
            dice.bonus + sum(each.total for each in handfuls),
            sorted((face for each in handfuls for face in each.faces), reverse=True),
            math.prod(each.chance for each in handfuls),
        )
        for handfuls in product(*(list(_term_falls(term, term.sides in sides)) for term in dice.terms))
    ]


def _term_falls(term: Term, read: bool) -> Iterator[Fall]:
    counts, size = Counter(term.faces), len(term.faces)
    again = sum(counts[face] for face in term.rerolls) / size
    chances = {face: count / size * (again + (face not in term.rerolls)) for face, count in counts.items()}
    for faces in combinations_with_replacement(sorted(chances, reverse=not term.keeps_lowest), term.rolled):
        # In logarithms, since a thousand coins have more orders than a float can hold.
        weight = math.lgamma(term.rolled + 1) + sum(
            times * math.log(chances[face]) - math.lgamma(times + 1) for face, times in Counter(faces).items()
        )
        kept = list(faces[: term.kept])
        yield Fall(term.times * sum(kept), kept if read else [], math.exp(weight))
