"""The arithmetic of exact odds.

Everything here is a list of chances, where place 0 is the lowest total. Chances are only multiplied
and added, never subtracted, so small ones stay accurate and impossible ones stay exactly zero.
Lists come from caches: never change one that you were given.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb

from racedsl.dice.terms import Term

Chances = Sequence[float]
Weights = tuple[float, ...]

# What one cut of an exploding tail may lose; a thousand cuts lose less than 1e-15.
NEGLIGIBLE = 1e-19


def term_chances(term: Term) -> Chances:
    """The totals of a settled term, before its multiplier."""
    die, rolled, kept = _first_roll(term), term.rolled, term.kept
    if term.explosion and (kept == rolled or not term.keeps_lowest):
        return _highest_exploding(die, rolled, kept)
    if term.explosion:
        die = tuple(_add_exploding_die([1.0], die))
    if term.keeps_lowest:
        return _highest(die[::-1], rolled, kept)[::-1]
    return _highest(die, rolled, kept)


def convolve(first: Chances, second: Chances, stride: int = 1) -> list[float]:
    """The chances of a sum, in which `second` counts `stride` times over."""
    if stride == 1 and len(second) > len(first):
        first, second = second, first
    total = [0.0] * (len(first) + stride * (len(second) - 1))
    for place, weight in enumerate(second):
        if weight:
            _mix_in(total, first, weight, place * stride)
    return total


def _mix_in(total: list[float], part: Chances, weight: float, start: int) -> None:
    end = start + len(part)
    if end > len(total):
        total += [0.0] * (end - len(total))
    total[start:end] = [old + weight * new for old, new in zip(total[start:end], part, strict=True)]


def _first_roll(term: Term) -> Weights:
    """One die after its reroll and before any explosion."""
    faces = term.faces
    each = 1 / len(faces)
    on_second_try = sum(map(faces.count, term.rerolls)) * each * each
    weights = [0.0] * (faces[-1] - faces[0] + 1)
    for face in faces:
        weights[face - faces[0]] += on_second_try + (0 if face in term.rerolls else each)
    return tuple(weights)


@lru_cache(4096)
def _power(die: Weights, count: int) -> Chances:
    return convolve(_power(die, count - 1), die) if count else [1.0]


def _highest(die: Weights, rolled: int, kept: int) -> Chances:
    """The best `kept` of `rolled` dice, by the lowest kept face and the number of dice above it.

    When `die` leaves out a face, these are the chances of each total with no die showing that face.
    """
    if kept == rolled:
        total = [1.0]
        for _ in range(rolled):
            total = convolve(total, die)
        return total
    total = [0.0] * (kept * (len(die) - 1) + 1)
    for face, (level, under) in enumerate(zip(die, accumulate(die, initial=0.0), strict=False)):
        if not level:
            continue
        higher = die[face + 1 :]
        for above in range(kept if higher else 1):
            rest = rolled - above
            ways = 0.0
            for below in range(rolled - kept + 1):
                ways += comb(rest, below) * under**below * level ** (rest - below)
            _mix_in(total, _power(higher, above), comb(rolled, above) * ways, kept * face + above)
    return total


@lru_cache(512)
def _highest_exploding(die: Weights, rolled: int, kept: int) -> Chances:
    """The best `kept` of `rolled` exploding dice, by the number that explode on their first roll.

    A die that exploded beats all that did not, and is worth its top face plus a fresh die.
    """
    total: list[float] = []
    if kept == rolled:
        total = [1.0]
        for _ in range(rolled):
            total = _add_exploding_die(total, die)
        return total

    sides, calm, top = len(die), die[:-1], die[-1]
    fresh = (1 / sides,) * sides
    # Too few explode to fill the kept dice, so the best calm dice make up the number.
    for exploded in reversed(range(kept)):
        if total:
            total = [0.0] * sides + _add_exploding_die(total, fresh)
        best_calm = _highest(calm, rolled - exploded, kept - exploded)
        _mix_in(total, best_calm, comb(rolled, exploded) * top**exploded, 0)
    # Enough explode, and the same question arises among those alone.
    for exploded in range(kept, rolled + 1):
        chance = comb(rolled, exploded) * top**exploded * (1 - top) ** (rolled - exploded)
        if exploded == rolled and die == fresh:
            return _echoed(total, chance, kept * sides)
        _mix_in(total, _highest_exploding(fresh, exploded, kept), chance, kept * sides)
    return total


def _add_exploding_die(total: Chances, die: Weights) -> list[float]:
    sides = len(die)
    each = 1 / sides
    with_fresh_die = _echoed(convolve(total, (each,) * (sides - 1)), each, sides)
    if die == (each,) * sides:
        return with_fresh_die
    rerolled = convolve(total, die[:-1])
    _mix_in(rerolled, with_fresh_die, die[-1], sides)
    return rerolled


def _echoed(chances: Iterable[float], again: float, gap: int) -> list[float]:
    """Allow for the chance `again` of adding `gap` and starting over, any number of times."""
    total = list(chances)
    total += [0.0] * (gap - len(total))
    for place in range(gap, len(total)):
        total[place] += again * total[place - gap]
    while again * sum(total[-gap:]) > NEGLIGIBLE / 4:
        total += [again * chance for chance in total[-gap:]]
    lost = 0.0
    while total and (lost := lost + total[-1]) < NEGLIGIBLE / 2 and len(total) > 1:
        total.pop()
    return total
