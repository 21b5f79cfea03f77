"""Checks new local names, and the stats that a statement changes."""

from racedsl.check.expressions import check_expression
from racedsl.check.names import Names, Scope
from racedsl.model import expressions as x
from racedsl.model.kinds import Audience, Basic, ListOf, Type
from racedsl.problems import fault
from racedsl.syntax import tree

_BASIC_TYPES = {
    "number": Basic.NUMBER,
    "tally": Basic.NUMBER,
    "fraction": Basic.FRACTION,
    "yes or no": Basic.YES_NO,
    "text": Basic.TEXT,
    "dice": Basic.DICE,
}


def named_type(names: Names, name: tree.Name) -> Type:
    types: dict[str, Type] = {**_BASIC_TYPES, **names.kinds, **names.ladders}
    return names.find(name, types, "a kind or ladder")


def declare_variable(
    names: Names, name: tree.Name, type_: Type, scope: Scope, audience: Audience = Audience.EVERYONE
) -> x.Variable:
    if name.text in scope.variables or any(name.text in names.fields[kind] for _, kind in scope.things()):
        raise fault(f'"{name.text}" already means something here', name.span, "give this one another name")
    return x.Variable(type_, name.text, audience)


def declare_input(names: Names, node: tree.Input, scope: Scope) -> x.Variable:
    """A parameter is a number, unless it says otherwise or has the name of a kind or ladder."""
    type_: Type = names.kinds.get(node.name.text) or names.ladders.get(node.name.text) or Basic.NUMBER
    return declare_variable(names, node.name, named_type(names, node.type) if node.type else type_, scope)


def settable(names: Names, node: tree.Expression, scope: Scope) -> x.FieldRead:
    target = check_expression(names, node, scope)
    match target:
        case x.FieldRead(field=field) if field.stored and not isinstance(field.type, ListOf):
            return target
        case x.FieldRead(field=field) if field.formula:
            hint = "it is worked out from other stats: change one of those"
        case x.Projection():
            hint = 'change them one at a time, under "each Member in Members"'
        case x.Variable():
            hint = "it keeps its first value; to keep a count, give the team a stat"
        case _:
            hint = "only a stat of a team, a member or a place can change during play"
    raise fault(f"{node.span.text} can't be changed", node.span, hint)
