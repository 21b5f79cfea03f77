"""A roll that is about to be made, with where each part of it comes from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from random import Random
from typing import Any, Literal, NamedTuple

from racedsl.dice import Dice, Roll, roll, versus
from racedsl.dice.advantage import keeping, single_die
from racedsl.dice.falls import can_list_falls, falls, kept_faces
from racedsl.dice.odds import uncertain
from racedsl.dice.terms import Choice
from racedsl.runtime.records.signals import RuleError


class Part(NamedTuple):
    label: str
    amount: int | Dice


@dataclass(slots=True)
class Attempt:
    check: str
    dice: Dice
    target: int
    fate: int = 0
    """1 for automatic success, -1 for automatic failure, which prevails, and else 0."""
    against: Attempt | None = None
    """In a contest, the other side's."""
    roller: str = ""
    dice_parts: tuple[Part, ...] = ()
    target_parts: tuple[Part, ...] = ()
    results: tuple[Part, ...] = ()
    """Where the dice, the target and the fate come from. Only narrated rules say."""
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
    grades_are_fixed: bool = False
    """They rest on the roll and the target alone."""
    own_dice: Dice | None = None
    """The dice of its "roll" line, where advantage may apply to them."""
    advantages: tuple[Part, ...] = ()
    """Each amount is yes for advantage, and no for disadvantage."""

    @property
    def _kept(self) -> Choice:
        """Which of two dice is kept. Neither sort stacks, and one of each cancels."""
        sorts = {bool(part.amount) for part in self.advantages}
        if len(sorts) != 1:
            return ""
        return "kh" if sorts.pop() != (self.aim == "at most") else "kl"

    def with_advantages(self, parts: tuple[Part, ...]) -> Attempt:
        if not parts:
            return self
        if not (die := self.own_dice and single_die(self.own_dice)):
            raise RuleError(
                f"{self.check} rolls {self.own_dice}, which is no single die to roll twice",
                'give the advantage or disadvantage an "if", so that it holds only for one die',
            )
        more = Attempt(*_FIELDS(self))
        more.advantages += parts
        more.dice = keeping(self.dice, die, self._kept, more._kept)
        return more

    @property
    def chance(self) -> float:
        if lead := self.fate - (self.against.fate if self.against else 0):
            return float(lead > 0)
        if self.against:
            return self._chance_of_winning(self.against.dice)
        if not self.grades and (odds := self.dice.ready_odds or self.dice.get_ready()):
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
        if self.fate and success != (self.fate > 0):
            # With no target, every result has a grade: the plainest is listed last.
            success = not success
            plainest = (name for name, good in reversed(self.grades) if good == success and not self.aim)
            grade = next(plainest, "")
        return Reading(total, faces, max(margin, 0) if success else min(margin, -1), grade)

    def to_beat(self, other: Attempt, total: int) -> Attempt:
        """One side of a contest, once the other has rolled."""
        results = self.results or tuple(Part(part.label, not part.amount) for part in other.results)
        to_win, fate = Part("To win", total + 1), self.fate or -other.fate
        return replace(
            self, target=total + 1, target_parts=(to_win,), aim="at least", fate=fate, results=results
        )

    def margin_over(self, other: Attempt, difference: int) -> int:
        """In a contest, the lead that this difference between the totals comes to. 0 is a tie."""
        lead = self.fate - other.fate
        return difference if not lead else max(difference, 1) if lead > 0 else min(difference, -1)

    def plus(self, label: str, amount: Any, to: str) -> Attempt:
        if to == "advantage":
            return self.with_advantages((Part(label, amount),))
        more = Attempt(*_FIELDS(self))
        if to == "roll":
            more.dice += amount
            more.dice_parts += (Part(label, amount),) if self.roller else ()
        else:
            more.target += amount
            more.target_parts += (Part(label, amount),) if self.roller else ()
        return more

    def fated(self, result: Part) -> Attempt:
        """With a success or failure that prevails over any other."""
        return replace(self, fate=1 if result.amount else -1, results=(result,))

    def rolling(self, parts: tuple[Part, ...], standing_faces: Sequence[int]) -> Attempt:
        """A second try, with these in place of its dice."""
        again = Attempt(*_FIELDS(self))
        again.dice = Dice.flat(0) + sum(part.amount for part in parts)
        again.dice_parts, again.standing_faces, again.advantages = parts, standing_faces, ()
        return again


# Bots weigh several versions of each roll, and this copies one five times as fast as `replace`.
_FIELDS = attrgetter(*(each.name for each in fields(Attempt)))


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
