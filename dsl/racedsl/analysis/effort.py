"""How much work a part of the rules is. A game has a budget of it, so that no ruleset runs for ever."""

from functools import lru_cache

from racedsl.analysis.effects import effects_of
from racedsl.analysis.walk import parts_of
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Declared

STEP = 100
"""The effort of a step. Each word of a sum is 1."""
MOST_FOR_A_VALUE = 5000


@lru_cache(maxsize=50_000)
def effort_of(part: object) -> int:
    """With the definitions that it uses, but not the rules that it calls or the passes of its loops."""
    match part:
        case x.FormulaUse(formula=formula):
            return effort_of(formula.value) + _of_parts(part)
        case x.FieldRead(field=field) if field.formula:
            return effort_of(field.formula) + _of_parts(part)
        case s.Make(check=check) | s.Hold(check=check):
            return STEP + _of_parts(part) + _of_parts([check.dice, check.modifiers, check.allowances])
        case s.Reroll():
            return STEP
    return STEP * isinstance(part, s.Step) + _of_parts(part)


def _of_parts(whole: object) -> int:
    left_out = (Declared, s.Step) if s.is_step(whole) and effects_of(whole).repeats else Declared
    return 1 + sum(effort_of(part) for part in parts_of(whole) if not isinstance(part, left_out))
