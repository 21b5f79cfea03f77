"""Works out, before play, what values an expression may have."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from math import ceil, floor, inf, isinf, prod

from racedsl.analysis.constants import NotConstant, constant_value
from racedsl.analysis.spreads import (
    ANYTHING,
    MOST_VALUES,
    Spread,
    added,
    any_of,
    between,
    multiplied,
    one_of,
    whole_numbers,
)
from racedsl.dice import DiceError
from racedsl.dice.totals import totals_of
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Field, Ladder, Value
from racedsl.model.operators import Op

# Past these a value counts as unknown, so that no tangle of definitions makes this slow.
_DEEPEST = 40
_MOST_FORMULA_USES = 2000
_LEAST_OF_BUILT_IN = {
    BuiltInField.STANDING: 1,
    BuiltInField.GROUP_SIZE: 1,
    BuiltInField.DISTANCE_AHEAD: 0,
    BuiltInField.DISTANCE_TRAVELLED: 0,
}

Inputs = Mapping[x.Variable, Spread]


@dataclass
class Origins:
    """Where the stats and local names of a whole game get their values."""

    on_sheets: dict[Field, list[Value]] = field(default_factory=dict)
    changes: dict[Field, list[s.Step]] = field(default_factory=dict)
    named_by: dict[x.Variable, s.Step] = field(default_factory=dict)
    arguments: dict[x.Variable, list[x.Expression]] = field(default_factory=dict)


class Bounds:
    """Without origins, a stat may be whatever its declaration allows."""

    def __init__(self, origins: Origins | None = None) -> None:
        self._origins = origins
        self._known: dict[object, Spread] = {}
        self._depth = self._formula_uses = 0

    def of(self, expression: x.Expression, inputs: Inputs) -> Spread:
        if self._depth == _DEEPEST:
            return ANYTHING
        if self._depth == 0:
            self._formula_uses = 0
        self._depth += 1
        spread = self._work_out(expression, inputs)
        self._depth -= 1
        if isinstance(expression.type, Ladder) and not spread.values:
            return whole_numbers(0, len(expression.type.rungs) - 1)
        return spread

    def branches(self, conditional: x.Operation, inputs: Inputs) -> list[x.Expression]:
        """Those of a conditional's two values that it may take."""
        value, condition, otherwise = conditional.operands
        answers = self.of(condition, inputs).values or (True, False)
        return [value if answer else otherwise for answer in answers]

    def inputs_of(self, use: x.FormulaUse, inputs: Inputs) -> Inputs:
        given = zip(use.formula.inputs, use.arguments, strict=True)
        return {variable: self.of(argument, inputs) for variable, argument in given}

    def _work_out(self, expression: x.Expression, inputs: Inputs) -> Spread:
        match expression:
            case x.Constant() | x.SettingValue():
                return one_of([constant_value(expression)])
            case x.Variable() if expression in inputs:
                return inputs[expression]
            case x.Variable():
                variable = expression
                return self._once(variable, lambda: self._of_variable(variable))
            case x.FieldRead(field=stat):
                return self._once(stat, lambda: self._of_stat(stat))
            case x.Rating(stats=stats):
                return self._of_any(stats, inputs)
            case x.ColumnRead(rung=rung, column=column) if isinstance(rung.type, Ladder):
                rungs = self.of(rung, inputs).values
                return one_of((column.values[each] for each in rungs) if rungs else column.values)
            case x.ChartRead(chart=chart):
                return self._once(chart, lambda: one_of(cell for row in chart.cells for cell in row))
            case x.FactRead(fact=x.Fact.ROUND):
                return between(1, inf)
            case x.Rolled(dice=dice):
                return _of_totals(self.of(dice, inputs))
            case x.Distance():
                return between(0, inf)
            case x.FormulaUse(formula=formula) if self._formula_uses < _MOST_FORMULA_USES:
                self._formula_uses += 1
                given = self.inputs_of(expression, inputs)
                return self._once((formula, *given.values()), lambda: self.of(formula.value, given))
            case x.Operation(op=Op.CONDITIONAL):
                return self._of_any(self.branches(expression, inputs), inputs)
            case x.Operation(op=Op.HIGHEST | Op.LOWEST | Op.TOTAL, operands=(x.Projection(value=value),)):
                each = self.of(value, inputs)
                return multiplied(each, between(1, inf)) if expression.op is Op.TOTAL else each
            case x.Operation():
                return _of_operation(expression, [self.of(each, inputs) for each in expression.operands])
        return ANYTHING

    def _once(self, key: object, work: Callable[[], Spread]) -> Spread:
        if key not in self._known:
            # What is worked out from itself finds this.
            self._known[key] = ANYTHING
            self._known[key] = work()
        return self._known[key]

    def _of_any(self, expressions: Iterable[x.Expression], inputs: Inputs) -> Spread:
        return any_of(self.of(each, inputs) for each in expressions)

    def _of_variable(self, variable: x.Variable) -> Spread:
        if variable.name == "margin":
            return between(0, inf)
        if self._origins is None:
            return ANYTHING
        match self._origins.named_by.get(variable):
            case s.Let(value=value):
                return self.of(value, {})
            case s.Roll(dice=dice) if variable.type is Basic.NUMBER:
                return _of_totals(self.of(dice, {}))
            case s.Ask(form=s.NumberFrom(low=low, high=high)):
                return whole_numbers(self.of(low, {}).low, self.of(high, {}).high)
        return self._of_any(self._origins.arguments.get(variable, ()), {})

    def _of_stat(self, stat: Field) -> Spread:
        if stat.formula:
            return self.of(stat.formula, {})
        if stat.built_in:
            return between(_LEAST_OF_BUILT_IN.get(stat.built_in, -inf), inf)
        start = self.of(stat.start, {}) if stat.start else ANYTHING
        if self._origins is None:
            return self._on_track(stat, ANYTHING, ANYTHING if stat.given else start)
        if given := self._origins.on_sheets.get(stat):
            start = any_of([one_of(given), *([start] if stat.start else [])])
        changes = self._origins.changes.get(stat, ())
        return self._on_track(stat, any_of([start, *(self._after(step, start) for step in changes)]), start)

    def _after(self, change: s.Step, start: Spread) -> Spread:
        match change:
            case s.Assign(value=value):
                return self.of(value, {})
            case s.Shift(sign=sign, amount=amount) if amount.type is not Basic.DICE:
                step = multiplied(self.of(amount, {}), one_of([sign]))
                return between(-inf if step.low < 0 else start.low, inf if step.high > 0 else start.high)
            case s.Share():
                return between(min(0, start.low), start.high)
        return ANYTHING

    def _on_track(self, stat: Field, spread: Spread, start: Spread) -> Spread:
        if not stat.track:
            return spread
        end = self.of(stat.track.end, {}) if stat.track.end else ANYTHING
        lower, upper = (start, end) if stat.track.direction == "up" else (end, start)
        track = between(lower.low, upper.high)
        if spread.values:
            return one_of(map(track.nearest, spread.values))
        return whole_numbers(track.nearest(spread.low), track.nearest(spread.high))


def _of_totals(dice: Spread) -> Spread:
    with suppress(DiceError):
        totals = [totals_of(each) for each in dice.values]
        if all(each.complete for each in totals):
            return any_of(whole_numbers(*run) for each in totals for run in each.runs)
    return ANYTHING


def _of_operation(operation: x.Operation, operands: list[Spread]) -> Spread:
    if 0 < prod(len(each.values) for each in operands) <= 4 * MOST_VALUES:
        return _tried_in_turn(operation, operands)
    if operation.type not in (Basic.NUMBER, Basic.FRACTION):
        return ANYTHING
    match operation.op, operands:
        case Op.ADD | Op.SUBTRACT, [first, second]:
            return added(first, second, 1 if operation.op is Op.ADD else -1)
        case Op.NEGATIVE, [only]:
            return added(one_of([0]), only, -1)
        case Op.MULTIPLY, [first, second]:
            return multiplied(first, second)
        case Op.DIVIDE, [first, second] if second.low > 0 or second.high < 0:
            return multiplied(first, between(1 / second.high, 1 / second.low))
        case Op.ROUND_DOWN | Op.ROUND_UP, [only]:
            rounded = floor if operation.op is Op.ROUND_DOWN else ceil
            # A bound that came through a division may be a hair off a whole number.
            low, high = (end if isinf(end) else rounded(round(end, 9)) for end in (only.low, only.high))
            return whole_numbers(low, high)
        case Op.LARGER | Op.SMALLER, _:
            pick = max if operation.op is Op.LARGER else min
            low, high = pick(each.low for each in operands), pick(each.high for each in operands)
            return whole_numbers(low, high) if operation.type is Basic.NUMBER else between(low, high)
        case Op.COUNT, _:
            return between(0, inf)
        case Op.POSITION, _:
            return between(1, inf)
    return ANYTHING


def _tried_in_turn(operation: x.Operation, operands: list[Spread]) -> Spread:
    results = []
    for values in product(*(each.values for each in operands)):
        constants = tuple(map(x.Constant, (each.type for each in operation.operands), values))
        with suppress(NotConstant, ArithmeticError, DiceError):
            results.append(constant_value(x.Operation(operation.type, operation.op, constants)))
    return one_of(results)
