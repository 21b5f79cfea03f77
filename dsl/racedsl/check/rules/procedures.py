"""Checks rules, actions, checks and offers, and the hooks and triggers that run beside them."""

from typing import Any, Literal

from racedsl.analysis.reads import reads_of
from racedsl.analysis.walk import within
from racedsl.check.names import Names, Scope, SwitchedOff, scope_of
from racedsl.check.rules.adjustments import adjust, adjustment_about, attach_adjustment, check_bonus
from racedsl.check.rules.advantage import require_once
from racedsl.check.rules.grades import check_grade, check_roll_and_target, declare_check
from racedsl.check.rules.tables import check_table
from racedsl.check.steps.statements import check_block, heading_of
from racedsl.check.values.expressions import check_as, check_optional
from racedsl.check.values.lookup import this_team
from racedsl.check.values.sides import on_side
from racedsl.check.values.variables import declare_input
from racedsl.diagnostics.problems import Fault, fault
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Notes
from racedsl.model.operators import Op
from racedsl.model.ruleset import (
    Check,
    Feature,
    Headed,
    Offer,
    Parameter,
    Passage,
    Procedure,
    Table,
    Trigger,
)
from racedsl.syntax import tree

HeadedNode = tree.Procedure | tree.Check | tree.Offer | tree.Table


def kinds_named(node: HeadedNode) -> list[tree.Node | None]:
    """A rule goes with the kind that it is about, or that it is given."""
    inputs = [each.input for each in node.heading.parameters]
    return [node.heading.subject, *(each.type for each in inputs)]


def waited_for(node: tree.Node) -> tree.Node | None:
    """What sets off a "when", "before" or "after". Once that is switched off, it never runs."""
    if isinstance(node, tree.Trigger):
        return node.condition
    return node.procedure if isinstance(node, tree.Hook) else None


def declare_heading(names: Names, node: HeadedNode, origin: str | None) -> Headed:
    """Make the name, subject and parameters known, so that rules may use each other in any order."""
    heading = node.heading
    name = heading.name.text
    word = node.word if isinstance(node, tree.Procedure) else "offer" if isinstance(node, tree.Offer) else ""
    if heading.parameters and word in ("action", "GM action", "offer"):
        hint = 'ask for it as the first step: "choose Rival from the rivals"'
        if word == "offer":
            hint = 'leave this out; to let it be taken several times, add a line such as "up to 3"'
        raise fault(f"{name} can't be given anything", heading.parameters[0].span, hint)
    if heading.subject and word in ("phase", "GM action"):
        raise fault(
            f"a {word} is about no one in particular",
            heading.subject.span,
            f'write "{"rule" if word == "phase" else "action"}" in place of "{word}"',
        )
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
            return names.noted(names.procedures[name], _body_of(node).notes)
        case tree.Check():
            names.checks[name] = declare_check(node, shared)
            return names.noted(names.checks[name], node.notes)
        case tree.Offer():
            names.offers[name] = Offer(**shared, taken=x.Variable(Basic.NUMBER, name))
            return names.noted(names.offers[name], node.notes)
        case tree.Table():
            names.tables[name] = Table(**shared)
            return names.noted(names.tables[name], node.notes)


def offer_beside(names: Names, declared: Headed, node: HeadedNode) -> None:
    for line in (
        node.body.requirements if isinstance(node, tree.Procedure) else getattr(node, "requirements", ())
    ):
        if not isinstance(line, tree.Beside):
            continue
        if line.span.source.language == 1 and line.action.text in names.dormant - names.procedures.keys():
            # Language 1 left out the lines after such a one as well.
            return
        with names.line(line.action):
            other = names.find(line.action, names.procedures, "an action")
            if not (
                isinstance(declared, Procedure)
                and declared.word == other.word == "action"
                and declared.subject is other.subject
            ):
                raise fault(
                    "these two can't share a menu", line.span, "both must be actions, taken by the same one"
                )
            names.beside.setdefault(other, []).append(declared)


def _in_prose(body: tree.Body) -> tree.Body:
    """With no steps under it, a rule's text is the rule, for the GM to judge."""
    if body.steps:
        return body
    prose = tuple(tree.Prose(each.span, each.text) for each in body.notes if isinstance(each, tree.Flavour))
    rulings = tuple(each for each in body.notes if isinstance(each, tree.Ruling))
    return tree.Body(body.span, rulings, body.requirements, prose)


def _body_of(node: tree.Procedure) -> tree.Body:
    # An action's text is shown in its menu, and may well say that it does nothing.
    return node.body if node.word == "action" else _in_prose(node.body)


def is_left_empty(declared: Headed, node: HeadedNode) -> bool:
    """Whether a rule has lost all its steps, and has none before or after it either."""
    if not (isinstance(declared, Procedure) and isinstance(node, tree.Procedure)) or declared.block:
        return False
    # Language 1 left those out with the rule.
    has_hooks = bool(declared.before or declared.after) and node.span.source.language > 1
    return bool(_body_of(node).steps) and not has_hooks


def check_body(names: Names, declared: Headed, node: HeadedNode) -> None:
    """Raises SwitchedOff if a part that makes it a rule, such as a check's dice, is not there."""
    scope = scope_of(declared)
    match declared, node:
        case Procedure(), tree.Procedure():
            body = _body_of(node)
            if body.requirements and "action" not in declared.word:
                raise _only_for_actions(body.requirements[0])
            with heading_of(names, body.steps, scope):
                declared.requirements = _requirements(names, body.requirements, scope)
            declared.once_per = _once_per(declared, body.requirements)
            declared.block = check_block(names, body.steps, scope._replace(within=declared))
        case Check(), tree.Check():
            _check_check(names, declared, node, scope)
        case Offer(), tree.Offer():
            with heading_of(names, node.cost, scope):
                declared.requirements = _requirements(names, node.requirements, scope)
            declared.once_per = _once_per(declared, node.requirements)
            declared.most = check_optional(names, node.most, scope, Basic.NUMBER)
            declared.bonus = check_bonus(names, node.bonus, scope)
            if isinstance(node.bonus, tree.Advantage) and node.afterwards:
                hint = f'leave out ", {node.afterwards}", or write "gives a reroll"'
                raise fault(f"{node.bonus.word} is taken before the roll", node.bonus.span, hint)
            if isinstance(node.bonus, tree.Advantage) and node.most:
                require_once(declared, declared.most, node.most.span, f'delete "up to {node.most.span.text}"')
            declared.afterwards = node.afterwards or (
                "after a failure" if declared.bonus.part == "reroll" else None
            )
            declared.cost = check_block(names, node.cost, scope)
        case Table(), tree.Table():
            check_table(names, declared, node, scope)


def _only_for_actions(line: tree.Expression | tree.Once | tree.Beside) -> Fault:
    if isinstance(line, tree.Once | tree.Beside):
        return fault("only an action has this line", line.span, 'delete it, or move the steps to an "action"')
    hint = f'write "if {line.span.text}", and indent the steps under it'
    return fault('only an action has "only if"', line.span, hint)


def _requirements(
    names: Names, nodes: tuple[tree.Expression | tree.Once | tree.Beside, ...], scope: Scope
) -> tuple[x.Expression, ...]:
    requirements = []
    for node in nodes:
        with names.report.gathering():
            if not isinstance(node, tree.Once | tree.Beside):
                requirements.append(check_as(names, node, scope, Basic.YES_NO))
    return tuple(requirements)


def _once_per(
    declared: Headed, nodes: tuple[tree.Expression | tree.Once | tree.Beside, ...]
) -> Literal["game", "round"] | None:
    once = next((node for node in nodes if isinstance(node, tree.Once)), None)
    if once and declared.subject is None:
        raise fault(
            "uses are counted for each team, and the GM is no team",
            once.span,
            'delete this line; to limit the GM, test a shared stat with "only if"',
        )
    return once.period if once else None


def _check_check(names: Names, check: Check, node: tree.Check, scope: Scope) -> None:
    check_roll_and_target(names, check, node, scope)
    for line in node.lines:
        with names.line(*adjustment_about(line), scope=scope):
            if isinstance(line, tree.Grade):
                check.grades.append(check_grade(names, check, line, scope))
                continue
            if line.rolls:
                word = "on" if isinstance(line, tree.Allowance) else "of"
                raise fault(
                    f"a line under {check.name} is always about {check.name}",
                    line.rolls[0].span,
                    f'leave out "{word} {line.rolls[0].text}", or move this line to the left margin',
                )
            adjust(names, check, line, check.origin, None, node.lines)


def check_passage(
    names: Names, node: tree.Node, body: tree.Body, origin: str | None, scope: Scope
) -> Passage:
    if body.requirements:
        raise _only_for_actions(body.requirements[0])
    body = _in_prose(body)
    block = check_block(names, body.steps, scope)
    if body.steps and not block:
        raise SwitchedOff
    return names.noted(Passage(node.span, Notes(), origin, block), body.notes)


def attach_hook(names: Names, node: tree.Hook, origin: str | None, feature: Feature | None = None) -> None:
    if node.word == "after" and node.procedure.text in names.checks.keys() - names.procedures.keys():
        results = ("any success", "any failure", "a tie")[: 2 + names.checks[node.procedure.text].contest]
        for result in results:
            outcome = tree.Outcome(node.span, result, (node.procedure,), None, _in_prose(node.body).steps)
            attach_adjustment(names, outcome, origin, feature)
        return
    procedure = (
        names.find(node.procedure, names.procedures, "a rule")
        if node.procedure.text != "each turn"
        else names.ruleset.turn
    )
    hooks = procedure.before if node.word == "before" else procedure.after
    scope = scope_of(procedure)
    if feature and feature.holder.kind is names.ruleset.team:
        scope = scope if procedure.subject else scope.about(names.ruleset.team)
        this_team(names, scope, node.span)
    hooks.append(check_passage(names, node, node.body, origin, scope))
    hooks[-1].feature = feature


def check_trigger(names: Names, node: tree.Trigger, origin: str | None) -> Trigger:
    scope = Scope().about(names.ruleset.team)
    with heading_of(names, node.body.steps, scope):
        condition = check_as(names, node.condition, scope, Basic.YES_NO)
    about_team = reads_of(condition).subject
    # A stat of one side means nothing to the others.
    own = (
        each
        for each in within([condition])
        if isinstance(each, x.FieldRead) and isinstance(each.owner, x.Subject)
    )
    for side in dict.fromkeys(each.field.side for each in own if each.field.side):
        on_it = on_side(x.Subject(names.ruleset.team), side.stat, side.rung)
        condition = x.Operation(Basic.YES_NO, Op.AND, (on_it, condition))
    return Trigger(
        condition, about_team, check_passage(names, node, node.body, origin, scope if about_team else Scope())
    )
