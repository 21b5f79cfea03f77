"""Refusing, before any work is done, odds that would take more than a few seconds."""

from collections.abc import Iterable
from math import log, sqrt

from racedsl.dice.chances import NEGLIGIBLE
from racedsl.dice.errors import DiceError
from racedsl.dice.limits import MOST_DICE_TO_CHOOSE_FROM, MOST_STEPS, QUICK_RANGE, QUICK_STEPS, WIDEST_RANGE
from racedsl.dice.terms import Term

_STILL_ROLLS = "they can still be rolled"


def check_effort(terms: list[Term]) -> None:
    """Raise DiceError unless the odds of these settled terms, added in this order, are within reach."""
    for term in terms:
        if term.kept < term.rolled > MOST_DICE_TO_CHOOSE_FROM:
            raise DiceError(
                f"{term.notation()} has too many dice to choose from for exact odds",
                f"the limit is {MOST_DICE_TO_CHOOSE_FROM} when some are kept or dropped; {_STILL_ROLLS}",
            )
    steps, width = _effort(terms)
    if width > WIDEST_RANGE:
        raise DiceError(
            "the totals of these dice lie too far apart for exact odds",
            f"the limit is a range of {WIDEST_RANGE:,}; {_STILL_ROLLS}",
        )
    if steps > MOST_STEPS:
        raise DiceError(
            "exact odds for these dice would take too long",
            f"use fewer dice or fewer sides; {_STILL_ROLLS}",
        )


def is_quick(terms: Iterable[Term]) -> bool:
    """Whether the odds of these settled terms take so little time that many can be worked out."""
    in_order = sorted(terms, key=lambda term: abs(term.times))
    steps, width = _effort(in_order)
    choosing = any(term.kept < term.rolled > MOST_DICE_TO_CHOOSE_FROM for term in in_order)
    return steps <= QUICK_STEPS and width <= QUICK_RANGE and not choosing


def steps_for(terms: Iterable[Term]) -> float:
    return _effort(sorted(terms, key=lambda term: abs(term.times)))[0]


def _effort(terms: list[Term]) -> tuple[float, float]:
    """About how many multiplications it takes, and how many totals there are."""
    steps, width = 0.0, 1.0
    for term in terms:
        totals = _totals(term, term.kept)
        steps += _steps(term) + width * totals
        width += (totals - 1) * abs(term.times)
    return steps, width


def _totals(term: Term, count: int) -> float:
    """About how many totals `count` of the term's dice need."""
    totals: float = count * (term.faces[-1] - term.faces[0]) + 1
    if term.explosion:
        usual = count / (term.sides - 1)
        totals += term.sides * (usual + 10 * sqrt(usual) - log(NEGLIGIBLE, term.sides))
    return totals


def _steps(term: Term) -> float:
    """About how many multiplications `term_chances` makes."""
    rolled, kept = term.rolled, term.kept
    sides = term.faces[-1] - term.faces[0] + 1
    # The numbers between a die's own faces take room, but are never multiplied by.
    filled = len(set(term.faces)) / sides if term.style == "own" else 1
    if rolled == 1 and not term.explosion:
        return sides
    if kept == rolled:
        passes = 2 if term.explosion and term.rerolls else 1
        return passes * (rolled - 0.9) * (sides * filled + 4) * _totals(term, (rolled + 1) // 2)
    size = _totals(term, 1) if term.explosion and term.keeps_lowest else sides
    powers = (kept - 1) * (kept - 2) * size**3 * filled**2 / 6
    choosing = (kept * size) ** 2 * filled / 2 + 15 * size * kept * (rolled - kept + 3)
    if not term.explosion or term.keeps_lowest:
        return powers + choosing
    pools = rolled - kept + 2
    each_pool = kept * choosing / 2 + (kept * (sides + 4) + pools) * _totals(term, kept)
    return 2 * powers + pools * each_pool
