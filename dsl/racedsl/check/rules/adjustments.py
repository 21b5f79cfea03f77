"""Checks what changes a roll or follows from it: modifiers, offers that are allowed, and outcomes."""

from collections.abc import Sequence
from dataclasses import replace

from racedsl.check.names import Names, Scope, scope_of
from racedsl.check.rules.grades import with_check_apart
from racedsl.check.steps.statements import check_outcome
from racedsl.check.values.expressions import (
    check_as,
    check_expression,
    check_guard,
    check_optional,
    check_text,
)
from racedsl.check.values.lookup import this_team
from racedsl.check.values.typing_rules import require
from racedsl.diagnostics.problems import fault
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, ListOf
from racedsl.model.ruleset import (
    Adjustable,
    Allowance,
    Bonus,
    Check,
    Feature,
    Modifier,
)
from racedsl.syntax import tree

AdjustmentNode = tree.Modifier | tree.Allowance | tree.Outcome


def check_bonus(
    names: Names, node: tree.Bonus | tree.Automatic | tree.FreshRoll | tree.Advantage, scope: Scope
) -> Bonus:
    if isinstance(node, tree.Advantage):
        return Bonus(x.Constant(Basic.YES_NO, node.word == "advantage"), "advantage", node.span)
    if isinstance(node, tree.FreshRoll):
        below = check_optional(names, node.below, scope, Basic.NUMBER)
        return Bonus(below or x.Constant(Basic.NONE, None), "reroll")
    if isinstance(node, tree.Automatic):
        return Bonus(x.Constant(Basic.YES_NO, node.result == "success"), "result")
    amount = check_expression(names, node.amount, scope)
    if node.part == "target" or amount.type is not Basic.DICE:
        require(amount, Basic.NUMBER, node.amount.span)
    return Bonus(amount, node.part)


def adjustment_about(node: AdjustmentNode | tree.Grade) -> tuple[tree.Node | None, ...]:
    """The parts that take the line along, if they are switched off."""
    match node:
        case tree.Modifier():
            amount = node.bonus.amount if isinstance(node.bonus, tree.Bonus) else None
            return amount, node.guard.condition if node.guard else None
        case tree.Allowance():
            return (node.offer,)
    return ()


def attach_adjustment(
    names: Names, node: AdjustmentNode, origin: str | None, feature: Feature | None = None
) -> None:
    if isinstance(node, tree.Outcome):
        node = with_check_apart(names, node)
    if not node.rolls:
        form = {tree.Modifier: "... to the roll of Control", tree.Allowance: "... on Control"}.get(
            type(node), "on failure of Control"
        )
        if isinstance(node, tree.Modifier) and isinstance(node.bonus, tree.Advantage):
            form = f"{node.bonus.word} on Control"
        raise fault("I can't tell which rolls this is for", node.span, f"name a check or an action: {form}")
    for name in node.rolls:
        with names.line(name, *adjustment_about(node)):
            rolls: dict[str, Adjustable] = {
                **({} if isinstance(node, tree.Outcome) else names.procedures),
                **names.checks,
            }
            adjust(names, names.find(name, rolls, "a check or action"), node, origin, feature)


def adjust(
    names: Names,
    adjusted: Adjustable,
    node: AdjustmentNode,
    origin: str | None,
    feature: Feature | None,
    beside: Sequence[object] = (),
) -> None:
    scope = scope_of(adjusted)
    against = None
    if isinstance(node, tree.Modifier) and node.against_holder:
        against = next(
            (each.variable for each in adjusted.parameters if each.variable.type is names.ruleset.team), None
        )
        if against is None or not isinstance(adjusted, Check):
            hint = f'give it one: "check {adjusted.name} against Mark (a team)"'
            raise fault(f"{adjusted.name} is not a check that is made against a team", node.span, hint)
        scope = Scope().about(names.ruleset.team)
    if feature and feature.holder.kind is names.ruleset.team:
        this_team(names, scope, node.span)
    match node:
        case tree.Outcome():
            assert isinstance(adjusted, Check)
            outcomes = check_outcome(names, node, scope, adjusted, beside)
            adjusted.outcomes += [replace(each, feature=feature) for each in outcomes]
        case tree.Modifier():
            bonus = check_bonus(names, node.bonus, scope)
            if bonus.part == "target" and isinstance(adjusted, Check) and not adjusted.has_target:
                raise fault(f"{adjusted.name} has no target", node.bonus.span, 'write "to the roll" instead')
            label, guard = check_text(names, node.label, scope), check_guard(names, node.guard, scope)
            adjusted.modifiers.append(Modifier(node.span, label, bonus, guard, origin, feature, against))
        case tree.Allowance():
            adjusted.allowances.append(
                replace(_allowance(names, node, scope), origin=origin, feature=feature)
            )


def _allowance(names: Names, node: tree.Allowance, scope: Scope) -> Allowance:
    offer = names.find(node.offer, names.offers, "an offer")
    assert offer.subject
    givers = check_expression(names, node.givers, scope) if node.givers else scope.subject_of(offer.subject)
    if givers is None:
        hint = f'say who gives it, as in "allow {offer.name} from Members"'
        raise fault(f"{offer.name} is taken by a {offer.subject.name}", node.offer.span, hint)
    wanted = ListOf(offer.subject) if isinstance(givers.type, ListOf) else offer.subject
    require(givers, wanted, (node.givers or node.offer).span)
    allowance = Allowance(node.span, offer, givers, check_guard(names, node.guard, scope), None)
    for option in node.options:
        if isinstance(option, tree.Asking):
            allowance.prompt = check_text(names, option.prompt, scope)
        elif option.word == "least":
            allowance.fewest = check_as(names, option.value, scope, Basic.NUMBER)
        else:
            allowance.most = check_as(names, option.value, scope, Basic.NUMBER)
    return allowance
