"""Checks rules, actions, checks, offers, and what is attached to them from outside."""

from typing import Any

from racedsl.check.expressions import check_as, check_expression, check_guard, check_optional, check_text
from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.statements import check_block, check_outcome
from racedsl.check.tables import check_table
from racedsl.check.typing_rules import require
from racedsl.check.variables import declare_input
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, ListOf, Notes
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import (
    Adjustable,
    Allowance,
    Bonus,
    Check,
    Headed,
    Modifier,
    Offer,
    Parameter,
    Passage,
    Procedure,
    Table,
    Trigger,
)
from racedsl.problems import fault
from racedsl.syntax import tree

HeadedNode = tree.Procedure | tree.Check | tree.Offer | tree.Table


def declare_heading(names: Names, node: HeadedNode, origin: str | None) -> Headed:
    """Make the name, subject and parameters known, so that rules may use each other in any order."""
    heading = node.heading
    name = heading.name.text
    word = node.word if isinstance(node, tree.Procedure) else "offer" if isinstance(node, tree.Offer) else ""
    if heading.parameters and word in ("action", "GM action", "offer"):
        hint = 'ask for it as the first step: "choose Rival from the rivals"' if word != "offer" else ""
        raise fault(f"{name} can't be given anything", heading.parameters[0].span, hint)
    if heading.subject and word in ("phase", "GM action"):
        raise fault(f"a {word} is about no one in particular", heading.subject.span, 'use "rule" instead')
    subject = None if word in ("phase", "GM action") else names.ruleset.team
    if heading.subject:
        subject = names.find(heading.subject, names.kinds, "a kind")
    scope = Scope().about(subject)
    parameters = []
    for each in heading.parameters:
        parameters.append(Parameter(each.preposition, declare_input(names, each.input, scope)))
        scope = scope.knowing({each.input.name.text: parameters[-1].variable})
    shared: dict[str, Any] = {"name": name, "span": heading.name.span, "origin": origin}
    shared |= {"subject": subject, "parameters": tuple(parameters)}
    match node:
        case tree.Procedure():
            names.procedures[name] = Procedure(**shared, word=node.word)
            return names.noted(names.procedures[name], node.body.notes)
        case tree.Check():
            margin = x.Variable(Basic.NUMBER, "margin")
            names.checks[name] = Check(**shared, contest=node.word == "contest", margin=margin)
            return names.noted(names.checks[name], node.notes)
        case tree.Offer():
            names.offers[name] = Offer(**shared, taken=x.Variable(Basic.NUMBER, name))
            return names.noted(names.offers[name], node.notes)
        case tree.Table():
            names.tables[name] = Table(**shared)
            return names.noted(names.tables[name], node.notes)


def _scope_of(declared: Headed) -> Scope:
    gm_answers = isinstance(declared, Procedure) and declared.word == "GM action"
    parameters = {each.variable.name: each.variable for each in declared.parameters}
    return Scope(variables=parameters, gm_answers=gm_answers).about(declared.subject)


def check_body(names: Names, declared: Headed, node: HeadedNode) -> None:
    """Raises SwitchedOff if what is left of it is no longer a rule."""
    scope = _scope_of(declared)
    match declared, node:
        case Procedure(), tree.Procedure(body=body):
            if body.requirements and "action" not in declared.word:
                raise fault(
                    'only an action has "only if"', body.requirements[0].span, 'put the steps under an "if"'
                )
            declared.requirements = _requirements(names, body.requirements, scope)
            inner = Scope(scope.subjects, scope.variables, declared, scope.gm_answers)
            declared.block = check_block(names, body.steps, inner)
            if body.steps and not declared.block:
                raise SwitchedOff
        case Check(), tree.Check():
            _check_check(names, declared, node, scope)
        case Offer(), tree.Offer():
            declared.requirements = _requirements(names, node.requirements, scope)
            declared.most = check_optional(names, node.most, scope, Basic.NUMBER)
            declared.bonus = _bonus(names, node.bonus, scope)
            declared.cost = check_block(names, node.cost, scope)
        case Table(), tree.Table():
            check_table(names, declared, node, scope)


def _requirements(names: Names, nodes: tuple[tree.Expression, ...], scope: Scope) -> tuple[x.Expression, ...]:
    requirements = []
    for node in nodes:
        with names.report.gathering():
            requirements.append(check_as(names, node, scope, Basic.YES_NO))
    return tuple(requirements)


def _check_check(names: Names, check: Check, node: tree.Check, scope: Scope) -> None:
    with names.report.gathering():
        check.dice = check_as(names, node.dice, scope, Basic.DICE)
    with names.report.gathering():
        if check.contest and node.target:
            raise fault("a contest has no target", node.target.span, "each side's roll is the other's target")
        if not check.contest and not node.target:
            raise fault(
                f"{check.name} has no target", check.span, 'add a line under the roll, such as "target 15"'
            )
        check.target = check_optional(names, node.target, scope, Basic.NUMBER)
    for line in node.lines:
        with names.line():
            if isinstance(line, tree.Outcome):
                check.outcomes.append(check_outcome(names, line, scope, check))
            elif line.rolls:
                raise fault(
                    f"inside {check.name}, this is about {check.name}", line.rolls[0].span, "leave this out"
                )
            else:
                _adjust(names, check, line, scope, check.origin)


def _bonus(names: Names, node: tree.Bonus, scope: Scope) -> Bonus:
    amount = check_expression(names, node.amount, scope)
    if node.part == "target" or amount.type is not Basic.DICE:
        require(amount, Basic.NUMBER, node.amount.span)
    return Bonus(amount, node.part)


def attach_adjustment(names: Names, node: tree.Modifier | tree.Allowance, origin: str | None) -> None:
    if not node.rolls:
        form = "... to the roll of Control" if isinstance(node, tree.Modifier) else "... on Control"
        raise fault("I can't tell which rolls this is for", node.span, f"name a check or an action: {form}")
    for name in node.rolls:
        with names.line():
            adjusted: Adjustable = names.find(name, {**names.procedures, **names.checks}, "a check or action")
            _adjust(names, adjusted, node, Scope().about(adjusted.subject), origin)


def _adjust(
    names: Names, adjusted: Adjustable, node: tree.Modifier | tree.Allowance, scope: Scope, origin: str | None
) -> None:
    guard = check_guard(names, node.guard, scope)
    if isinstance(node, tree.Modifier):
        if node.bonus.part == "target" and isinstance(adjusted, Check) and adjusted.contest:
            raise fault(
                f"{adjusted.name} is a contest, and has no target", node.bonus.span, "change the roll instead"
            )
        label = check_text(names, node.label, scope)
        adjusted.modifiers.append(Modifier(label, _bonus(names, node.bonus, scope), guard, origin))
        return
    offer = names.find(node.offer, names.offers, "an offer")
    assert offer.subject
    givers = check_expression(names, node.givers, scope) if node.givers else scope.subject_of(offer.subject)
    if givers is None:
        hint = f'say who gives it, as in "allow {offer.name} from Members"'
        raise fault(f"{offer.name} is taken by a {offer.subject.name}", node.offer.span, hint)
    wanted = ListOf(offer.subject) if isinstance(givers.type, ListOf) else offer.subject
    require(givers, wanted, (node.givers or node.offer).span)
    adjusted.allowances.append(Allowance(offer, givers, guard, origin))


def check_passage(
    names: Names, node: tree.Node, body: tree.Body, origin: str | None, scope: Scope
) -> Passage:
    if body.requirements:
        raise fault('only an action has "only if"', body.requirements[0].span, 'put the steps under an "if"')
    block = check_block(names, body.steps, scope)
    if body.steps and not block:
        raise SwitchedOff
    return names.noted(Passage(node.span, Notes(), origin, block), body.notes)


def attach_hook(names: Names, node: tree.Hook, origin: str | None) -> None:
    procedure = names.find(node.procedure, names.procedures, "a rule")
    hooks = procedure.before if node.word == "before" else procedure.after
    hooks.append(check_passage(names, node, node.body, origin, _scope_of(procedure)))


def check_trigger(names: Names, node: tree.Trigger, origin: str | None) -> Trigger:
    scope = Scope().about(names.ruleset.team)
    condition = check_as(names, node.condition, scope, Basic.YES_NO)
    about_team = reads_of(condition).subject
    return Trigger(
        condition, about_team, check_passage(names, node, node.body, origin, scope if about_team else Scope())
    )
