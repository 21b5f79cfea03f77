"""Checks the "given" lines of an example."""

from racedsl.check.data.sheets import fill_sheet
from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.values.expressions import check_as, check_constant, check_expression
from racedsl.check.values.typing_rules import item_type
from racedsl.check.values.variables import settable
from racedsl.diagnostics.problems import did_you_mean, fault
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Field, Kind, ListOf
from racedsl.model.operators import Op
from racedsl.model.ruleset import Given
from racedsl.model.sheets import Sheet
from racedsl.syntax import tree


def give_to_sheet(names: Names, sheet: Sheet, node: tree.GivenLine) -> bool:
    """Put the line on the first team's sheet, if that is where it belongs."""
    stat = node.stat if isinstance(node, tree.GivenValue) else node.name
    field = names.ruleset.team.fields.get(stat.text) if isinstance(stat, tree.Name) else None
    held = field and (field.type.item if isinstance(field.type, ListOf) else field.type)
    is_plain = bool(field and not field.built_in and not isinstance(held, Kind))
    if not isinstance(node, tree.SheetRows) and not is_plain:
        return False
    assert isinstance(stat, tree.Name)
    fill_sheet(
        names,
        sheet,
        (tree.SheetValue(node.span, stat, node.value) if isinstance(node, tree.GivenValue) else node,),
    )
    return True


def check_given(names: Names, node: tree.GivenValue | tree.SheetNames, scope: Scope) -> Given:
    """Anything else is put in place before the example begins, with no rule set off."""
    stat = node.stat if isinstance(node, tree.GivenValue) else node.name
    values = (node.value,) if isinstance(node, tree.GivenValue) else node.names
    target = check_expression(names, stat, scope)
    match target:
        case x.FactRead(fact=x.Fact.ROUND):
            return Given(node.span, target, check_as(names, values[0], scope, Basic.NUMBER))
        case x.FieldRead(field=Field(built_in=BuiltInField.SPACE | BuiltInField.DISTANCE_TRAVELLED)):
            return Given(node.span, target, check_as(names, values[0], scope, Basic.NUMBER))
        case x.FieldRead(field=field) if field.zone:
            return Given(
                node.span, target, x.Constant(Basic.TEXT, ", ".join(_card(names, each) for each in values))
            )
    target = settable(names, stat, scope)
    if isinstance(node, tree.GivenValue):
        return Given(node.span, target, check_as(names, node.value, scope, target.type))
    items = tuple(check_as(names, each, scope, item_type(target, stat.span)) for each in values)
    return Given(node.span, target, x.Operation(target.type, Op.LIST, items))


def _card(names: Names, node: tree.Expression) -> str:
    name: str = node.text if isinstance(node, tree.Name) else check_constant(names, node, Basic.TEXT)
    known = [card.name for deck in names.ruleset.decks for card in deck.cards]
    if name not in known:
        if name in names.dormant:
            raise SwitchedOff
        raise fault(
            f'no card is called "{name}"', node.span, did_you_mean(name, known) or "name a row of a deck"
        )
    return name
