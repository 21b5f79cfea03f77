"""Refuses advantage and disadvantage that could do nothing: on a roll with no single die, or twice."""

from racedsl.analysis.call_graph import steps_in
from racedsl.analysis.constants import value_if_known
from racedsl.check.names import Names
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span
from racedsl.dice import Dice, DiceError
from racedsl.dice.advantage import single_die
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, ListOf
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Check, Offer
from racedsl.model.statements import Make


def require_once(offer: Offer, most: x.Expression | None, span: Span, hint: str) -> None:
    # Language 1 took the cost each time.
    if span.source.language > 1 and value_if_known(most) not in (0, 1):
        raise fault(
            f"{offer.name} could be paid for twice, but it counts only once",
            span,
            f'{hint}; or give a bonus that adds up, such as "+2 to the roll"',
        )


def check_advantages(names: Names) -> None:
    """Dice that a stat holds are not known yet, and are refused in play."""
    if names.has_mistakes:
        return
    for adjusted in (*names.ruleset.checks, *names.ruleset.procedures):
        for each in adjusted.allowances:
            bonus = getattr(each.offer, "bonus", None)
            if bonus and bonus.part == "advantage" and isinstance(each.givers.type, ListOf):
                with names.line():
                    hint = f'add ", at most 1" to the line that allows it on {adjusted.name}'
                    require_once(each.offer, each.most, bonus.span, hint)
    for check in names.ruleset.checks:
        _require(names, check, check)
    for procedure in names.ruleset.procedures:
        if procedure.modifiers or procedure.allowances:
            for make in steps_in(procedure.block):
                if isinstance(make, Make) and make.within is procedure:
                    _require(names, procedure, make.check)


def _require(names: Names, adjusted: Adjustable, check: Check) -> None:
    offered = (each.offer.bonus for each in adjusted.allowances if hasattr(each.offer, "bonus"))
    for bonus in (*(each.bonus for each in adjusted.modifiers), *offered):
        with names.line():
            if bonus.part == "advantage" and not _may_be_one_die(check.dice):
                raise fault(
                    f"{check.name} has no single die to roll twice",
                    bonus.span,
                    'this takes a line such as "roll d20 + 3", with any other dice as modifiers; '
                    'or else give a bonus, such as "+2 to the roll"',
                )


def _may_be_one_die(dice: x.Expression) -> bool:
    if isinstance(known := value_if_known(dice), Dice):
        try:
            return single_die(known) is not None
        except DiceError:
            return False
    match dice:
        case x.Operation(op=Op.ADD | Op.SUBTRACT, operands=operands):
            rolled = [each for each in operands if each.type is Basic.DICE]
            return len(rolled) == 1 and _may_be_one_die(rolled[0])
        case x.Operation(op=Op.CONDITIONAL, operands=(value, _, otherwise)):
            return _may_be_one_die(value) or _may_be_one_die(otherwise)
        case x.Operation(op=Op.KEEP | Op.DICE_COUNT):
            return False
        case x.FormulaUse(formula=formula):
            return _may_be_one_die(formula.value)
    return True
