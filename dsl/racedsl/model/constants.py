"""Values that are known before play: literals, settings, and sums of those."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from racedsl.dice import Dice, keep
from racedsl.model import expressions as x
from racedsl.model.ruleset import Setting
from racedsl.model.values import shown
from racedsl.syntax.operators import Op

_ARITHMETIC: dict[Op, Callable[..., Any]] = {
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
}


class NotConstant(Exception):
    pass


def constant_value(expression: x.Expression) -> Any:
    """The expression's value. Raises NotConstant if it depends on the state of play."""
    match expression:
        case x.Constant(value=value) | x.SettingValue(setting=Setting(value=value)):
            return value
        case x.ColumnRead(rung=rung, column=column):
            return column.values[constant_value(rung)]
        case x.FormulaUse(formula=formula, arguments=()):
            return constant_value(formula.value)
        case x.Operation(op=op, operands=operands) if op in _ARITHMETIC:
            return _ARITHMETIC[op](*map(constant_value, operands))
        case x.Text(parts=parts):
            return "".join(
                part if isinstance(part, str) else shown(constant_value(part), part.type) for part in parts
            )
    raise NotConstant
