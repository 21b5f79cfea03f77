"""Dice as values: what a rule names, adds to and finally rolls."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NoReturn

from racedsl.dice.effort import is_quick
from racedsl.dice.errors import DiceError
from racedsl.dice.limits import LARGEST_NUMBER, MOST_DICE, MOST_TERMS
from racedsl.dice.odds import Odds
from racedsl.dice.terms import Term, pool

_REMEMBERED = 8192


class Dice:
    """Terms plus a flat bonus. Immutable and equal by value; nothing is clamped until `settled`."""

    terms: tuple[Term, ...]
    bonus: int
    _hash: int
    ready_odds: Odds | None = None
    """The odds, once `get_ready` has found them quick to work out."""

    def __init__(self, terms: tuple[Term, ...], bonus: int = 0) -> None:
        """Prefer `parse_dice`, `keep` and `Dice.flat`, whose results share their odds."""
        vars(self).update(terms=terms, bonus=bonus, _hash=hash((terms, bonus)))

    @staticmethod
    def flat(bonus: int) -> "Dice":
        return _shared((), bonus)

    @cached_property
    def odds(self) -> Odds:
        settled = self.settled()
        return Odds(settled.terms, settled.bonus)

    def get_ready(self) -> Odds | None:
        if is_quick(self.settled().terms):
            self.odds.make_guide()
            vars(self)["ready_odds"] = self.odds
        return self.ready_odds

    def settled(self) -> "Dice":
        """What is really rolled, after the Ten Dice Rule and clamping. Settling again changes nothing."""
        return self._settled

    @cached_property
    def _settled(self) -> "Dice":
        parts = [term.settled() for term in self.terms]
        dice = combine((term for term, _ in parts if term), self.bonus + sum(bonus for _, bonus in parts))
        if max([abs(dice.bonus), *(abs(term.times) for term in dice.terms)]) > LARGEST_NUMBER:
            raise DiceError(
                "the bonus or multiplier of these dice is too large", f"the limit is {LARGEST_NUMBER:,}"
            )
        if sum(term.rolled for term in dice.terms) > MOST_DICE:
            raise DiceError("that is too many dice for one roll", f"the limit is {MOST_DICE:,} dice")
        return dice

    @property
    def meets_ten_dice_rule(self) -> bool:
        """Whether the Ten Dice Rule, and not mere clamping, changes a pool here."""
        return any(term.style == "pool" and (term.rolled, term.chosen) > (10, 10) for term in self.terms)

    def with_count(self, count: int) -> "Dice":
        """The same dice, `count` of them; zero or fewer roll nothing."""
        return _recounted(self, count)

    def without_exploding(self) -> "Dice":
        return _without_exploding(self)

    def rerolling_ones(self) -> "Dice":
        """Each numbered die that first shows 1 is rolled again, once."""
        return _rerolling_ones(self)

    def __add__(self, other: "Dice | int") -> "Dice":
        if not isinstance(other, (Dice, int)):
            return NotImplemented
        return _sum(self, other) if other else self

    __radd__ = __add__

    def __sub__(self, other: "Dice | int") -> "Dice":
        return _sum(self, -other) if isinstance(other, (Dice, int)) else NotImplemented

    def __rsub__(self, other: int) -> "Dice":
        return (-self).__add__(other)

    def __neg__(self) -> "Dice":
        return _product(self, -1)

    def __mul__(self, times: int) -> "Dice":
        return _product(self, times) if isinstance(times, int) else NotImplemented

    def __rmul__(self, times: int) -> "Dice":
        return self.__mul__(times)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.terms == other.terms and self.bonus == other.bonus

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("dice cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("dice cannot be changed")

    def __reduce__(self) -> tuple[Callable[..., "Dice"], tuple[object, ...]]:
        # Another process hashes strings differently, and has no use for our cached odds.
        return _shared, (self.terms, self.bonus)

    def __str__(self) -> str:
        text = ""
        for term in self.terms:
            multiplier = f"*{abs(term.times)}" if abs(term.times) != 1 else ""
            text += f"{'-' if term.times < 0 else '+'}{term.notation()}{multiplier}"
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")

    def __repr__(self) -> str:
        return f"<Dice {self}>"


@lru_cache(_REMEMBERED)
def keep(rolled: int, kept: int) -> Dice:
    """The pool XkY: roll exploding d10s and add the highest."""
    return _shared((pool(rolled, kept),), 0)


def combine(terms: Iterable[Term], bonus: int = 0) -> Dice:
    """Add terms up, merging those that make one handful."""
    apart: list[Term] = []
    for term in terms:
        for place, earlier in enumerate(apart):
            if merged := earlier.merged(term):
                apart[place] = merged
                break
        else:
            apart.append(term)
    if len(apart) > MOST_TERMS:
        raise DiceError("that is too many kinds of dice for one roll", f"the limit is {MOST_TERMS} kinds")
    return _shared(tuple(apart), bonus)


# A simulation builds the same few dice millions of times, so each way to make them is remembered.


@lru_cache(_REMEMBERED)
def _shared(terms: tuple[Term, ...], bonus: int) -> Dice:
    counts = (count for term in terms for count in (term.rolled, term.chosen, term.times))
    if max(map(abs, (bonus, *counts))) > LARGEST_NUMBER**2:
        raise DiceError("these dice have grown too large", f"one roll can have {MOST_DICE:,} dice")
    return Dice(terms, bonus)


@lru_cache(_REMEMBERED)
def _sum(dice: Dice, other: Dice | int) -> Dice:
    if isinstance(other, int):
        return _shared(dice.terms, dice.bonus + other)
    return combine(dice.terms + other.terms, dice.bonus + other.bonus)


@lru_cache(_REMEMBERED)
def _product(dice: Dice, times: int) -> Dice:
    terms = tuple(term._replace(times=term.times * times) for term in dice.terms if times)
    return _shared(terms, dice.bonus * times)


@lru_cache(_REMEMBERED)
def _recounted(dice: Dice, count: int) -> Dice:
    if len(dice.terms) != 1:
        raise DiceError(
            f"I can't tell which dice to count in {dice}",
            "a count goes with one kind of dice, as in (Rank)d6",
        )
    return _shared((dice.terms[0]._replace(rolled=count),), dice.bonus)


@lru_cache(_REMEMBERED)
def _without_exploding(dice: Dice) -> Dice:
    return combine((term._replace(explosion="") for term in dice.terms), dice.bonus)


@lru_cache(_REMEMBERED)
def _rerolling_ones(dice: Dice) -> Dice:
    terms = (
        term._replace(rerolls=tuple(sorted({1, *term.rerolls})))
        if term.style != "fudge" and 1 in term.faces
        else term
        for term in dice.terms
    )
    return combine(terms, dice.bonus)
