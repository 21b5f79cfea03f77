"""What a table's dice can roll, modifiers included."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf, isinf
from typing import NamedTuple

from racedsl.analysis.bounds import Bounds, Inputs
from racedsl.analysis.spreads import MOST_VALUES, Spread, added, one_of
from racedsl.diagnostics.problems import listed
from racedsl.dice import Dice, DiceError, percent
from racedsl.dice.totals import Run, totals_of
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic
from racedsl.model.operators import Op
from racedsl.model.ruleset import TableRow

UNMODIFIED = one_of([0])
_COUNTING = (Op.DICE_COUNT, Op.KEEP, Op.MULTIPLY)
_MOST_PARTS = 200
_MOST_RUNS = 20_000
_MOST_RUNS_NAMED = 3


class Way(NamedTuple):
    """Dice that may be rolled, and what may be added to them."""

    dice: Dice
    modifier: Spread

    def runs(self) -> list[Run]:
        own, values = totals_of(self.dice).runs, self.modifier.values
        if values and len(own) * len(values) <= max(_MOST_RUNS, len(own)):
            return [(low + value, high + value) for value in values for low, high in own]
        return [(low + self.modifier.low, high + self.modifier.high) for low, high in own]

    def spans(self, low: float, high: float) -> bool:
        """Whether any of these totals lies between this way's lowest and highest."""
        own = totals_of(self.dice).runs
        return bool(own) and own[0][0] + self.modifier.low <= high and low <= own[-1][1] + self.modifier.high

    def likeliest(self, low: float, high: float) -> tuple[float, float]:
        """The best chance of these totals, and the modifier for it: if unbounded, the least that will do."""
        totals, modifier = totals_of(self.dice), self.modifier
        if totals.odds is None:
            return 0, 0
        just_reaching = (low - totals.runs[-1][1], high - totals.runs[0][0])
        ends = (0, 1, -1, modifier.low, modifier.high, *just_reaching)
        tried = modifier.values or [modifier.nearest(end) for end in ends if not isinf(end)]
        chances = ((totals.chance(low - each, high - each) or 0, each) for each in sorted(tried, key=abs))
        return max(chances, key=lambda each: round(each[0], 12) or each[0])


class Rolls:
    """Every total that these ways give. Unless they are `complete`, there may be others."""

    def __init__(self, ways: Iterable[Way], *, complete: bool = True) -> None:
        self.ways = list(ways)
        self.complete = complete and all(totals_of(way.dice).complete for way in self.ways)
        self.runs: list[Run] = []
        for low, high in sorted(run for way in self.ways for run in way.runs()):
            if self.runs and low <= self.runs[-1][1] + 1:
                self.runs[-1] = self.runs[-1][0], max(high, self.runs[-1][1])
            else:
                self.runs.append((low, high))

    def among(self, low: float, high: float) -> list[Run]:
        first = bisect_left(self.runs, low, key=lambda run: run[1])
        last = bisect_left(self.runs, high + 1, key=lambda run: run[0])
        return [(max(start, low), min(end, high)) for start, end in self.runs[first:last]]

    def chance_told(self, low: float, high: float) -> str:
        """Such as " (15% with a modifier of +3)", or nothing where the chance is not known."""
        reaching = [way for way in self.ways if way.spans(low, high)]
        tried = dict.fromkeys([*reaching[:2], *reaching[-2:]])
        found = [(*way.likeliest(low, high), way) for way in tried]
        if not any(chance for chance, _, _ in found):
            return ""
        chance, modifier, way = max(found, key=lambda each: each[0])
        dice = f" on {way.dice}" if any(each.dice != way.dice for each in self.ways) else ""
        if all(each.modifier == UNMODIFIED for each in self.ways):
            return f" ({percent(chance)}{dice})"
        added_to = f"a modifier of {int(modifier):+}" if modifier else "no modifier"
        return f" ({percent(chance)}{dice} with {added_to})"


def rolls_of(dice: x.Expression, bounds: Bounds) -> Rolls:
    reading = _Reading(bounds)
    ways = list(dict.fromkeys(reading.ways(dice, {})))
    return Rolls(ways[:MOST_VALUES], complete=reading.complete and len(ways) <= MOST_VALUES)


class _Reading:
    """Takes an expression apart into dice and modifiers."""

    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds
        self.complete = True
        self.parts_left = _MOST_PARTS

    def ways(self, expression: x.Expression, inputs: Inputs) -> list[Way]:
        self.parts_left -= 1
        if self.parts_left < 0:
            self.complete = False
            return []
        if expression.type is not Basic.DICE:
            return [Way(Dice.flat(0), self.bounds.of(expression, inputs))]
        match expression:
            case x.Operation(op=Op.ADD | Op.SUBTRACT as op, operands=(first, second)):
                sign = 1 if op is Op.ADD else -1
                firsts, seconds = self.ways(first, inputs), self.ways(second, inputs)
                return self._few(_sums(firsts, seconds, sign))
            case x.Operation(op=Op.CONDITIONAL):
                branches = self.bounds.branches(expression, inputs)
                return [way for branch in branches for way in self.ways(branch, inputs)]
            case x.FormulaUse(formula=formula):
                return self.ways(formula.value, self.bounds.inputs_of(expression, inputs))
            case x.FieldRead(field=stat) if stat.formula:
                return self.ways(stat.formula, {})
        if not (values := self.bounds.of(expression, inputs).values):
            self.complete = False
            values = self._with_few_dice(expression, inputs)
        return self._few(_rollable(values))

    def _with_few_dice(self, expression: x.Expression, inputs: Inputs) -> tuple[Dice, ...]:
        """Some of the dice that a count with no bounds may give."""
        if not (isinstance(expression, x.Operation) and expression.op in _COUNTING):
            return ()
        found: tuple[Dice, ...] = ()
        for count in (1, 2, 3):
            operands = tuple(
                x.Constant(each.type, int(self.bounds.of(each, inputs).nearest(count)))
                if each.type is Basic.NUMBER
                else each
                for each in expression.operands
            )
            found += self.bounds.of(replace(expression, operands=operands), inputs).values
        return found

    def _few(self, ways: Iterator[Way]) -> list[Way]:
        few = list(islice(ways, MOST_VALUES))
        self.complete &= next(ways, None) is None
        return few


def _sums(firsts: list[Way], seconds: list[Way], sign: int) -> Iterator[Way]:
    for first in firsts:
        for second in seconds:
            with suppress(DiceError):
                dice = first.dice + second.dice * sign
                dice.settled()
                yield Way(dice, added(first.modifier, second.modifier, sign))


def _rollable(values: Iterable[Dice | int]) -> Iterator[Way]:
    for value in values:
        with suppress(DiceError):
            dice = Dice.flat(0) + value
            dice.settled()
            yield Way(dice, UNMODIFIED)


def run_of(row: TableRow) -> Run:
    return -inf if row.low is None else row.low, inf if row.high is None else row.high


class Gap(NamedTuple):
    """Totals that no row is for, and the rows with the totals just under and just over them."""

    low: float
    high: float
    under: TableRow | None
    over: TableRow | None


def gaps_in(rows: Sequence[TableRow]) -> Iterator[Gap]:
    under, covered = None, -inf
    for row in sorted(rows, key=run_of):
        low, high = run_of(row)
        if low > covered + 1:
            yield Gap(covered + 1, low - 1, under, row)
        if high > covered:
            under, covered = row, high
    if covered < inf:
        yield Gap(covered + 1, inf, under, None)


def totals_told(runs: Sequence[Run]) -> str:
    """Such as "7", "15-16 and 21" or "21 and above"."""
    low, high = runs[0][0], runs[-1][1]
    if isinf(low) and isinf(high):
        return "all rolls"
    if isinf(low) or isinf(high):
        return f"{int(high)} and below" if isinf(low) else f"{int(low)} and above"
    if len(runs) > _MOST_RUNS_NAMED:
        return f"the rolls from {int(low)} to {int(high)}"
    return listed(
        f"{int(low)}" + ("" if low == high else f"{' to ' if low < 0 else '-'}{int(high)}")
        for low, high in runs
    )


def totals_have(runs: Sequence[Run]) -> str:
    """The totals with their verb: "7 has", "21 and above have"."""
    return f"{totals_told(runs)} {'have' if len(runs) > 1 or any(map(isinf, runs[0])) else 'has'}"
