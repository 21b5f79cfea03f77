"""Checks what settles a check: its dice, its target and its grades."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from racedsl.check.names import Names, Scope
from racedsl.check.values.expressions import check_as, check_guard
from racedsl.diagnostics.problems import fault, listed
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic
from racedsl.model.ruleset import Check, Grade
from racedsl.syntax import tree


def declare_check(node: tree.Check, heading: dict[str, Any]) -> Check:
    grades = (each for each in node.lines if isinstance(each, tree.Grade))
    return Check(
        **heading,
        contest=node.word == "contest",
        margin=x.Variable(Basic.NUMBER, "margin"),
        total=x.Variable(Basic.NUMBER, "roll"),
        aim=x.Variable(Basic.NUMBER, "target"),
        grade=x.Variable(Basic.TEXT, "grade"),
        results={each.name.text: each.result == "success" for each in grades if each.name},
        has_target=node.word == "check" and node.target is not None,
    )


def check_roll_and_target(names: Names, check: Check, node: tree.Check, scope: Scope) -> None:
    with names.report.gathering():
        check.dice = check_as(names, node.dice, scope, Basic.DICE)
    with names.report.gathering():
        if check.contest and node.target:
            raise fault(
                "a contest has no target",
                node.target.span,
                "each side's roll is the other's target, so delete this line",
            )
        if node.target:
            check.target = check_as(names, node.target.value, scope, Basic.NUMBER)
            check.under = bool(node.target.at_most)
        elif not check.contest and not any(isinstance(each, tree.Grade) for each in node.lines):
            hint = 'add a line under the roll, such as "target 15" or "success if 6 is in the faces"'
            raise fault(f"{check.name} has no target", check.span, hint)


def check_grade(names: Names, check: Check, node: tree.Grade, scope: Scope) -> Grade:
    if check.contest:
        hint = 'read the dice in an outcome: "on success if 20 is in the faces"'
        raise fault("a contest has no grades: the higher roll wins", node.span, hint)
    if check.grades and check.grades[-1].guard is None:
        hint = 'the first grade that fits is the result, so the one with no "if" goes last'
        raise fault("this grade can never come up", node.span, hint)
    name, success = node.name.text if node.name else "", node.result == "success"
    if check.results.get(name, success) != success:
        raise fault(f"{name} can't be both a success and a failure", node.span, "give one another name")
    known = {"roll": check.total} | ({"target": check.aim} if check.has_target else {})
    return Grade(name, success, check_guard(names, node.guard, scope.knowing(known)))


def grades_covered(
    node: tree.Outcome, words: str, check: Check, beside: Sequence[object]
) -> tuple[Literal["success", "failure", "a tie"], tuple[str, ...]]:
    """The result that these words are about, and its grades if not all of them."""
    if words == "a tie":
        return "a tie", ()
    result: Literal["success", "failure"] = "success" if words.endswith("success") else "failure"
    alike = [name for name, success in check.results.items() if success == (result == "success")]
    named = (
        each.result for each in beside if isinstance(each, tree.Outcome) and not isinstance(each.result, str)
    )
    own_lines = [name.text for each in named for name in each if name.text in alike]
    if own_lines and words == result:
        hint = f'write "on any {result}" if it does, or "on any other {result}" if it does not'
        raise fault(f"I can't tell whether this also happens on {listed(own_lines, 'or')}", node.span, hint)
    return result, (
        "",
        *(name for name in alike if name not in own_lines),
    ) if "other" in words and own_lines else ()


def with_check_apart(names: Names, node: tree.Outcome) -> tree.Outcome:
    """In "on Triumph of Climb", the grade and the check are read as one name."""
    if isinstance(node.result, str) or node.rolls:
        return node
    *others, last = node.result
    for gap in re.finditer(r" of (the )?", last.text):
        if (check := last.text[gap.end() :]) in names.checks or check in names.dormant:
            grade = tree.Name(last.span, last.text[: gap.start()])
            return replace(node, result=(*others, grade), rolls=(tree.Name(last.span, check),))
    return node
