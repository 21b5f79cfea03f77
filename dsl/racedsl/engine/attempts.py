"""A roll that is about to be made, with where each part of it comes from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple

from racedsl.dice import Dice, Roll, roll, versus
from racedsl.dice.falls import can_list_falls, falls, kept_faces
from racedsl.dice.odds import uncertain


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
    aim: Literal["at least", "at most"] | None = "at least"
    """How the total must stand to the target, if there is one."""
    sides: frozenset[int] = frozenset()
    """The kinds of dice whose faces the rules read. A d4 that is added to a d20 is not among them."""
    adds_up: bool = True
    """Whether any rule reads its total."""
    standing_faces: Sequence[int] = ()
    """In a second try, the faces that are not rolled again."""
    grades: tuple[tuple[str, bool], ...] = ()
    """Each grade's name, and whether it is a success."""
    grade_of: Callable[[int, Sequence[int], int], int | None] | None = field(default=None, compare=False)
    """Which grade a total and faces get, against a target."""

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
        if self.against:
            return self._chance_of_winning(self.against.dice)
        if not self.grades and self.is_exact:
            odds = self.dice.odds
            return odds.between(None, self.target) if self.aim == "at most" else odds.at_least(self.target)
        target, ways = self.target, falls(self.dice, self.sides)
        good = [way.chance for way in ways if self._reading(way.total, way.faces, target).margin >= 0]
        return (
            float(bool(good))
            if len(good) in (0, len(ways)) and self.is_exact
            else uncertain(round(sum(good), 12))
        )

    @property
    def is_exact(self) -> bool:
        """Whether its chance is worked out, and not sampled."""
        if self.grades:
            return can_list_falls(self.dice)
        return all(side.dice.ready_odds or side.dice.get_ready() for side in (self, self.against) if side)

    def _chance_of_winning(self, theirs: Dice) -> float:
        if self.is_exact:
            return versus(self.dice, theirs).win
        ours, luck = self.dice, Random(0)
        return uncertain(sum(roll(ours, luck).total > roll(theirs, luck).total for _ in range(100)) / 100)

    def read(self, throw: Throw) -> Reading:
        return self._reading(throw.total, throw.faces(self.sides) if self.sides else [], self.target)

    def _reading(self, total: int, faces: list[int], target: int) -> Reading:
        if self.standing_faces:
            faces = sorted([*faces, *self.standing_faces], reverse=True)
        margin = -1 if self.aim is None else target - total if self.aim == "at most" else total - target
        place = self.grade_of(total, faces, target) if self.grade_of else None
        grade, success = ("", margin >= 0) if place is None else self.grades[place]
        if self.results and success != (self.fate > 0):
            # With no target, every result has a grade: the plainest is listed last.
            success = not success
            plainest = (name for name, good in reversed(self.grades) if good == success and not self.aim)
            grade = next(plainest, "")
        return Reading(total, faces, max(margin, 0) if success else min(margin, -1), grade)

    def to_beat(self, other: Attempt, total: int) -> Attempt:
        """One side of a contest, once the other has rolled."""
        results = self.results or tuple(Part(part.label, not part.amount) for part in other.results)
        return replace(self, target_parts=(Part("To win", total + 1),), aim="at least", results=results)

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
    fallen: Roll | None

    def faces(self, sides: frozenset[int] | None = None) -> list[int]:
        return kept_faces(self.fallen, sides) if self.fallen else []


class Reading(NamedTuple):
    """What a roll comes to."""

    total: int
    faces: list[int]
    margin: int
    """Below 0 is a failure."""
    grade: str
