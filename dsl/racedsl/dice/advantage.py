"""Advantage and disadvantage: one die of a roll is rolled twice, and one of the two is kept."""

from functools import lru_cache

from racedsl.dice.dice import Dice, combine
from racedsl.dice.terms import Choice, Term


def single_die(dice: Dice) -> Term | None:
    match dice.settled().terms:
        case (Term(rolled=1, choice="") as die,) if die.times > 0:
            return die
    return None


@lru_cache(1024)
def keeping(dice: Dice, die: Term, before: Choice, after: Choice) -> Dice:
    """These dice, among which `die` is rolled as `before` says, with it rolled as `after` says."""
    terms, old = list(dice.terms), _twice(die, before)
    place = next(place for place, term in enumerate(terms) if term._replace(rolled=old.rolled) == old)
    # A modifier's dice of the same sort have joined it, and are still rolled once.
    rest = terms[place]._replace(rolled=terms[place].rolled - old.rolled)
    terms[place : place + 1] = [_twice(die, after), *[rest] * bool(rest.rolled)]
    return combine(terms, dice.bonus)


def _twice(die: Term, choice: Choice) -> Term:
    # The extra dice of an explosion must stay with the die that they came from.
    return (
        die._replace(rolled=2, choice=choice, chosen=1, explosion="!!" if die.explosion else "")
        if choice
        else die
    )
