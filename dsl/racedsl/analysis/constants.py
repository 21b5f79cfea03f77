"""Values that are known before play: literals, settings, and sums of those."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any

from racedsl.dice import Dice, DiceError, keep
from racedsl.model import expressions as x
from racedsl.model.kinds import Field, ListOf
from racedsl.model.operators import Op
from racedsl.model.ruleset import Setting
from racedsl.model.values import LARGEST_NUMBER, LONGEST_TEXT, shortened, shown

Known = Mapping[Field | x.Variable, Any]

_OPERATIONS: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: Fraction,
    Op.NEGATIVE: operator.neg,
    Op.ROUND_DOWN: math.floor,
    Op.ROUND_UP: math.ceil,
    Op.LARGER: max,
    Op.SMALLER: min,
    Op.KEEP: keep,
    Op.DICE_COUNT: lambda count, dice: dice.with_count(count),
    Op.WITHOUT_EXPLODING: Dice.without_exploding,
    Op.REROLLING_ONES: Dice.rerolling_ones,
    Op.IS: operator.eq,
    Op.IS_NOT: operator.ne,
    Op.ABOVE: operator.gt,
    Op.BELOW: operator.lt,
    Op.AT_LEAST: operator.ge,
    Op.AT_MOST: operator.le,
    Op.EITHER: lambda value, *options: value in options,
    Op.NOT: operator.not_,
    Op.LIST: lambda *values: values,
}


class NotConstant(Exception):
    pass


def constant_value(expression: x.Expression, known: Known = MappingProxyType({})) -> Any:
    """The expression's value. Raises NotConstant if it depends on the state of play.

    `known` supposes values for variables, and for the fields of the subject and its team.
    """

    def value_of(part: x.Expression) -> Any:
        return constant_value(part, known)

    match expression:
        case x.Constant(value=value) | x.SettingValue(setting=Setting(value=value)):
            return value
        case x.Variable() if expression in known:
            return known[expression]
        case x.FieldRead(
            owner=x.Subject() | x.OwnerOf(member=x.Subject()) | x.FactRead(fact=x.Fact.SHARED), field=field
        ) if known:
            if field in known:
                return known[field]
            if field.formula:
                return value_of(field.formula)
        case x.ColumnRead(rung=rung, column=column) if not isinstance(rung.type, ListOf):
            return column.values[value_of(rung)]
        case x.ChartRead(chart=chart, row=row, column=column):
            return chart.cells[value_of(row)][value_of(column)]
        case x.Rating(choice=choice, stats=stats):
            return value_of(stats[value_of(choice)])
        case x.FormulaUse(formula=formula, arguments=arguments):
            inputs = zip(formula.inputs, map(value_of, arguments), strict=True)
            return constant_value(formula.value, {**known, **dict(inputs)})
        case x.Operation(op=Op.CONDITIONAL, operands=(value, condition, otherwise)):
            return value_of(value if value_of(condition) else otherwise)
        case x.Operation(op=Op.AND | Op.OR as op, operands=operands):
            return _either_or_both(operands, known, decisive=op is Op.OR)
        case x.Operation(op=op, operands=operands) if op in _OPERATIONS:
            return _sized(_OPERATIONS[op](*map(value_of, operands)))
        case x.Text(parts=parts):
            pieces = (part if isinstance(part, str) else shown(value_of(part), part.type) for part in parts)
            return _sized("".join(pieces))
    raise NotConstant


def _sized(value: Any) -> Any:
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise OverflowError(f"the limit for a text is {LONGEST_TEXT:,} characters")
    if isinstance(value, int | Fraction) and abs(Fraction(value)) > LARGEST_NUMBER:
        raise OverflowError("the limit for a number is 15 digits")
    return shortened(value) if isinstance(value, Fraction) else value


def value_if_known(expression: x.Expression | None, known: Known = MappingProxyType({})) -> Any:
    """The expression's value, or None where there is none to be had before play."""
    try:
        return None if expression is None else constant_value(expression, known)
    except (NotConstant, ArithmeticError, DiceError):
        return None


def _either_or_both(conditions: tuple[x.Expression, ...], known: Known, *, decisive: bool) -> bool:
    """One decisive condition settles it, even if the others are not known."""
    values = [value_if_known(condition, known) for condition in conditions]
    if decisive in values:
        return decisive
    if None in values:
        raise NotConstant
    return not decisive
