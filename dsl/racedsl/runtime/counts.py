"""What the rules count as they run, for a playtest to read."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from racedsl.model.courses import SpaceRule
from racedsl.model.ruleset import Check, Procedure
from racedsl.model.statements import Ask, Branch


class Common(IntEnum):
    """Each is also the number of the counter that the engine's own code adds to."""

    ROLL = 0
    DECISION = 1


class Result(NamedTuple):
    check: Check
    result: str
    """A success, a failure, a tie or a grade; "entered" in a contest among many."""
    within: Procedure | None = None


class Otherwise(NamedTuple):
    branch: Branch


class OnSpace(NamedTuple):
    rule: SpaceRule
    deed: str


Counted = Hashable
"""One of the above, or a procedure, offer, modifier, branch, outcome, trigger, card or table's row."""


@dataclass(frozen=True)
class Counters:
    stand_for: list[list[Counted]]
    """Things that always happen together share a counter, and a rule has one wherever it is written out."""
    questions: list[Ask]
    """Those whose answers are counted."""

    def totals(self, fired: Sequence[int]) -> Counter[Counted]:
        totals: Counter[Counted] = Counter()
        for things, times in zip(self.stand_for, fired, strict=True):
            for thing in things:
                totals[thing] += times
        return totals

    def places_of(self, thing: Counted) -> list[int]:
        return [place for place, things in enumerate(self.stand_for) for each in things if each == thing]
