"""Checks worked examples."""

from dataclasses import replace

from racedsl.check.data.sheets import require_complete
from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.rules.givens import check_given, give_to_sheet
from racedsl.check.steps.statements import check_block
from racedsl.check.values.expressions import check_as, check_constant, check_expression
from racedsl.check.values.typing_rules import item_type
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic
from racedsl.model.operators import Op
from racedsl.model.ruleset import Example, Expectation, ListExpectation, Trial
from racedsl.model.sheets import Sheet
from racedsl.syntax import tree


def check_example(names: Names, node: tree.Example, origin: str | None) -> Example:
    ruleset = names.ruleset
    ready = {sheet.name: sheet for sheet in (*ruleset.ready_teams, *ruleset.spare_teams)}
    named = {
        name.text: names.find(name, ready, "a ready team")
        for line in node.givens
        if isinstance(line, tree.GivenTeams)
        for name in line.names
    }
    first, *others = named.values() or [Sheet(name="The team")]
    lines = [each for each in node.givens if not isinstance(each, tree.GivenTeams)]
    first = replace(first, values=dict(first.values), lists=dict(first.lists))
    others_given = [each for each in lines if not give_to_sheet(names, first, each)]
    needs_team = node.givens or any(isinstance(step, tree.Trial) for step in node.steps)
    teams = (first, *others) if needs_team else ()
    if teams:
        require_complete(first, ruleset.team, node.title.span)

    scope = Scope().about(ruleset.team if teams else None)
    scope = scope.knowing({sheet.name: x.TeamNamed(ruleset.team, sheet.name) for sheet in teams})
    scope = scope.knowing({"target": x.FactRead(Basic.NUMBER, x.Fact.LAST_TARGET)})
    scope = scope.knowing({"dice": x.FactRead(Basic.DICE, x.Fact.LAST_DICE)})
    givens = (
        check_given(names, each, scope) for each in others_given if not isinstance(each, tree.SheetRows)
    )
    met = len(names.met)
    steps = (*givens, *(_step(names, step, scope) for step in node.steps))
    # An example holds only for the rules that it names, so none of it is run without them.
    if names.met[met:]:
        raise SwitchedOff
    title = check_constant(names, node.title, Basic.TEXT)
    return names.noted(
        Example(name=title, span=node.title.span, origin=origin, teams=teams, steps=steps), node.notes
    )


def _step(
    names: Names, node: tree.Trial | tree.Expectation | tree.ListExpectation, scope: Scope
) -> Trial | Expectation | ListExpectation:
    match node:
        case tree.Trial():
            block = check_block(names, node.steps, scope)
            if not block:
                raise SwitchedOff
            rolls: list[int | tuple[int, ...]] = []
            script = []
            for line in node.script or ():
                if isinstance(line, tree.Rolling):
                    rolls += [check_constant(names, total, Basic.NUMBER) for total in line.totals]
                elif isinstance(line, tree.Showing):
                    rolls.append(tuple(check_constant(names, face, Basic.NUMBER) for face in line.faces))
                else:
                    script.append((line.word, check_constant(names, line.text, Basic.TEXT)))
            return Trial(node.span, block, tuple(rolls), tuple(script))
        case tree.Expectation():
            whole = node.condition
            parts = whole.operands if isinstance(whole, tree.Operation) and whole.op is Op.AND else (whole,)
            return Expectation(
                whole.span, tuple((each.span, check_as(names, each, scope, Basic.YES_NO)) for each in parts)
            )
        case tree.ListExpectation():
            actual = check_expression(names, node.actual, scope)
            item = item_type(actual, node.actual.span)
            return ListExpectation(
                node.actual.span, actual, tuple(check_as(names, each, scope, item) for each in node.expected)
            )
