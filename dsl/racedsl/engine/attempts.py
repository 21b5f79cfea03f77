"""A roll that is about to be made, with where each part of it comes from."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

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
    against: Dice | None = None
    """In a contest, the other side's dice."""

    @property
    def dice(self) -> Dice:
        dice = Dice.flat(0)
        for part in self.dice_parts:
            dice += part.amount
        return dice

    @property
    def target(self) -> int:
        return sum(part.amount for part in self.target_parts if isinstance(part.amount, int))

    @property
    def chance(self) -> float:
        return (
            self.dice.odds.at_least(self.target)
            if self.against is None
            else versus(self.dice, self.against).win
        )

    def plus(self, part: Part, to: Literal["roll", "target"]) -> "Attempt":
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
