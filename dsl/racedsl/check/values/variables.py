"""Checks new local names, and the stats that a statement changes."""

from racedsl.check.names import Names, Scope
from racedsl.check.values.expressions import check_amount, check_expression
from racedsl.diagnostics.problems import fault
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Field, ListOf, Type
from racedsl.syntax import tree

_BASIC_TYPES = {
    "number": Basic.NUMBER,
    "tally": Basic.NUMBER,
    "fraction": Basic.FRACTION,
    "yes or no": Basic.YES_NO,
    "text": Basic.TEXT,
    "dice": Basic.DICE,
}


def named_type(names: Names, name: tree.Name | tree.ListType) -> Type:
    if isinstance(name, tree.ListType):
        return ListOf(named_type(names, name.item))
    types: dict[str, Type] = {**_BASIC_TYPES, **names.kinds, **names.ladders}
    return names.find(name, types, "a kind or ladder")


def declare_variable(names: Names, name: tree.Name, type_: Type, scope: Scope) -> x.Variable:
    kinds = [names.ruleset.shared, *(kind for _, kind in scope.things())]
    if name.text in scope.variables or any(name.text in names.fields[kind] for kind in kinds):
        raise fault(f'"{name.text}" already means something here', name.span, "give this one another name")
    names.local_names[name.text] = name.span
    return x.Variable(type_, name.text)


def declare_input(names: Names, node: tree.Input, scope: Scope) -> x.Variable:
    """A parameter is a number, unless it says otherwise or has the name of a kind or ladder."""
    type_: Type = names.kinds.get(node.name.text) or names.ladders.get(node.name.text) or Basic.NUMBER
    return declare_variable(names, node.name, named_type(names, node.type) if node.type else type_, scope)


def zone(names: Names, node: tree.Expression, scope: Scope) -> x.FieldRead:
    target = check_expression(names, node, scope)
    if not (isinstance(target, x.FieldRead) and target.field.zone):
        raise fault(
            f"{node.span.text} is not a zone", node.span, 'declare one like this: "Hand: zone of Card"'
        )
    return target


def check_lasting(names: Names, node: tree.Lasting | None, scope: Scope) -> x.Expression | None:
    """For how many rounds a change holds, if not for good."""
    if node is None:
        return None
    names.ruleset.counts_turns = True
    return check_amount(names, node.rounds, scope, Basic.NUMBER)


def _can_change(field: Field) -> bool:
    return field.stored and not (field.zone or field.members or field.contents)


def settable(names: Names, node: tree.Expression, scope: Scope) -> x.FieldRead | x.Rating:
    target = check_expression(names, node, scope)
    match target:
        case x.FieldRead(field=field) if _can_change(field):
            return target
        case x.Rating(stats=stats) if all(_can_change(each.field) for each in stats):
            return target
        case x.FieldRead(field=field) if field.zone:
            hint = 'move its cards with "deal", "put" or "gather"'
        case x.FieldRead(field=field) if field.formula:
            hint = "it is worked out from other stats: change one of those"
        case x.Projection():
            hint = 'change them one at a time, under "each Member in Members"'
        case x.Variable():
            hint = "it keeps its first value; to keep a count, give the team a stat"
        case _:
            hint = "only a stat of a team, a member or a place can change during play"
    raise fault(f"{node.span.text} can't be changed", node.span, hint)
