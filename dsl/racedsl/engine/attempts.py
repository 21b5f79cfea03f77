"""A roll that is about to be made, with where each part of it comes from."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from racedsl.dice import Dice, versus


class Part(NamedTuple):
    label: str
    amount: int | Dice


@dataclass(frozen=True)
class Attempt:
    check: str
    roller: str
    dice_parts: tuple[Part, ...]
    target_parts: tuple[Part, ...] = ()
    results: tuple[Part, ...] = ()
    """What makes it succeed or fail whatever is rolled."""
    against: Attempt | None = None
    """In a contest, the other side's."""

    @property
    def dice(self) -> Dice:
        first, *rest = (part.amount for part in self.dice_parts)
        dice = first if isinstance(first, Dice) else Dice.flat(first)
        for amount in rest:
            dice += amount
        return dice

    @property
    def target(self) -> int:
        return sum(part.amount for part in self.target_parts if isinstance(part.amount, int))

    @property
    def fate(self) -> int:
        """1 for automatic success, -1 for automatic failure, which prevails, and else 0."""
        return min((1 if part.amount else -1 for part in self.results), default=0)

    @property
    def chance(self) -> float:
        if lead := self.fate - (self.against.fate if self.against else 0):
            return float(lead > 0)
        return (
            versus(self.dice, self.against.dice).win if self.against else self.dice.odds.at_least(self.target)
        )

    def margin(self, total: int) -> int:
        """How far the total is above the target. Below 0 is a failure."""
        margin = total - self.target
        return margin if not self.fate else max(margin, 0) if self.fate > 0 else min(margin, -1)

    def margin_over(self, other: Attempt, difference: int) -> int:
        """In a contest, the lead that this difference between the totals comes to. 0 is a tie."""
        lead = self.fate - other.fate
        return difference if not lead else max(difference, 1) if lead > 0 else min(difference, -1)

    def plus(self, part: Part, to: str) -> Attempt:
        if to == "roll":
            return replace(self, dice_parts=(*self.dice_parts, part))
        return replace(self, target_parts=(*self.target_parts, part))


class Prospect(NamedTuple):
    """What an answer would lead to. The label tells it from the answer's other prospects."""

    label: str
    attempt: Attempt


class Throw(NamedTuple):
    """A roll's total, and its dice as they fell if anyone saw them."""

    total: int
    faces: str | None
