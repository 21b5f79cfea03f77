"""Checks settings, definitions and titles."""

from racedsl.check.names import Names, Scope
from racedsl.check.values.expressions import (
    check_as,
    check_constant,
    check_expression,
    fixed_value,
    require_modest,
)
from racedsl.check.values.typing_rules import require_ordered
from racedsl.check.values.variables import declare_input
from racedsl.diagnostics.problems import Problem, WrongUsage, fault
from racedsl.model.kinds import ListOf
from racedsl.model.ruleset import Formula, Setting
from racedsl.model.values import read_value, shown
from racedsl.syntax import tree


def check_setting(
    names: Names, node: tree.Setting, origin: str | None, said: tree.Expression | None, asked: str | None
) -> Setting:
    """Its value is the one `asked` for, or else the one `said` in a line of "usually", or else its own."""
    written = check_expression(names, node.value, Scope())
    name, type_ = node.name.text, written.type
    value = usual = check_constant(names, said, type_) if said else fixed_value(written, node.value.span)
    if asked is not None:
        try:
            value = read_value(asked, type_)
        except ValueError as needed:
            raise WrongUsage(Problem(f'{name} must be {needed}, not "{asked}"')) from None
    for limit in node.limits:
        require_ordered(type_, limit.span)
        bound = check_constant(names, limit.value, type_)
        if value < bound if limit.word == "least" else value > bound:
            title = f"{name} must be at {limit.word} {shown(bound, type_)}"
            hint = f'change it, or the limit "{limit.span.text}"'
            raise (
                fault(title, (said or node.value).span, hint) if asked is None else WrongUsage(Problem(title))
            )
    setting = Setting(name=name, span=node.name.span, origin=origin, type=type_, value=value, usual=usual)
    return names.noted(setting, node.notes)


def check_formula(names: Names, node: tree.Definition | tree.Title, origin: str | None) -> Formula:
    scope = Scope()
    inputs = []
    if isinstance(node, tree.Title):
        value = check_as(names, node.holders, scope, ListOf(names.ruleset.team))
    else:
        for each in node.inputs:
            inputs.append(declare_input(names, each, scope))
            scope = scope.knowing({each.name.text: inputs[-1]})
        value = check_expression(names, node.value, scope)
    require_modest(value, node.name.span)
    formula = Formula(
        name=node.name.text, span=node.name.span, origin=origin, inputs=tuple(inputs), value=value
    )
    return names.noted(formula, node.notes)
