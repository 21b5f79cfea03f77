"""Checks expressions."""

from dataclasses import replace
from typing import Any, assert_never

from racedsl.check.lookup import read_phrase, require_course, this_team
from racedsl.check.names import Names, Scope
from racedsl.check.typing_rules import item_kind, require, require_ordered, result_type
from racedsl.dice import DiceError, parse_dice
from racedsl.model import expressions as x
from racedsl.model.constants import NotConstant, constant_value
from racedsl.model.kinds import Basic, Kind, ListOf, Notes, Type
from racedsl.model.ruleset import Formula
from racedsl.model.statements import Guard
from racedsl.problems import fault
from racedsl.source import Span
from racedsl.syntax import tree
from racedsl.syntax.operators import AGGREGATES, Op


def check_as(names: Names, node: tree.Expression, scope: Scope, wanted: Type) -> x.Expression:
    value = check_expression(names, node, scope, wanted)
    require(value, wanted, node.span)
    return value


def check_optional(
    names: Names, node: tree.Expression | None, scope: Scope, wanted: Type
) -> x.Expression | None:
    return check_as(names, node, scope, wanted) if node else None


def check_expression(
    names: Names, node: tree.Expression, scope: Scope, expected: Type | None = None
) -> x.Expression:
    """`expected` only settles which of several things a name means."""
    team = names.ruleset.team
    match node:
        case tree.Name():
            return read_phrase(names, node, scope, expected)
        case tree.FieldOf():
            return read_phrase(names, node.field, scope, expected, check_expression(names, node.owner, scope))
        case tree.Number(value=value):
            return x.Constant(Basic.NUMBER if isinstance(value, int) else Basic.FRACTION, value)
        case tree.Percent(value=value):
            return x.Constant(Basic.CHANCE, float(value / 100))
        case tree.Dice():
            try:
                return x.Constant(Basic.DICE, parse_dice(node.notation))
            except DiceError as error:
                raise fault(error.message, node.span, error.hint) from None
        case tree.Text():
            return check_text(names, node, scope)
        case tree.Operation():
            return _operation(names, node, scope, expected)
        case tree.FormulaUse():
            return _formula_use(names, node, scope)
        case tree.WhoseFilter() | tree.ExtremeFilter() | tree.WithinFilter():
            return _filter(names, node, scope)
        case tree.DistanceTo():
            require_course(names, node.span)
            other = check_as(names, node.other, scope, team)
            return x.Distance(Basic.NUMBER, this_team(names, scope, node.span), other)
        case tree.ActionChance():
            action = names.find(node.action, names.procedures, "an action")
            names.chances_asked.append((action, node.span))
            return x.ActionChance(Basic.CHANCE, this_team(names, scope, node.span), action)
        case tree.TableChances():
            chances = names.find(node.table, names.tables, "a table").chances
            if chances is None:
                raise fault("only an example can ask this, of a table whose dice never change", node.span)
            return x.Constant(ListOf(Basic.CHANCE), tuple(round(chance, 12) for chance in chances))
        case _:
            assert_never(node)


def check_text(names: Names, node: tree.Text, scope: Scope) -> x.Text:
    parts = (part if isinstance(part, str) else check_expression(names, part, scope) for part in node.parts)
    return x.Text(Basic.TEXT, tuple(parts))


def check_guard(names: Names, node: tree.Guard | None, scope: Scope) -> Guard | None:
    if node is None:
        return None
    return Guard(check_as(names, node.condition, scope, Basic.YES_NO), node.word == "unless")


def check_key(names: Names, node: tree.Key, scope: Scope, kind: Kind) -> x.Key:
    measure = check_expression(names, node.measure, scope.looking_at(kind))
    if node.word == "whose":
        require(measure, Basic.YES_NO, node.measure.span)
    else:
        require_ordered(measure.type, node.measure.span)
    return x.Key(node.word, measure)


def check_notes(names: Names, nodes: tree.Notes, into: Notes) -> None:
    """Flavour and rulings are printed before play, so they may insert only what is known by then."""
    for node in nodes:
        with names.line():
            text = check_text(names, node.text, Scope())
            fixed_value(text, node.text.span)
            (into.rulings if isinstance(node, tree.Ruling) else into.flavour).append(text)


def check_constant(names: Names, node: tree.Expression, wanted: Type) -> Any:
    return fixed_value(check_as(names, node, Scope(), wanted), node.span)


def fixed_value(value: x.Expression, span: Span) -> Any:
    try:
        return constant_value(value)
    except NotConstant:
        raise fault("this must be known before play", span, "use plain values and settings") from None
    except ZeroDivisionError:
        raise fault("this divides by zero", span) from None
    except DiceError as error:
        raise fault(error.message, span, error.hint) from None


def _operation(names: Names, node: tree.Operation, scope: Scope, expected: Type | None) -> x.Expression:
    values: list[x.Expression] = []
    for operand in node.operands:
        keeps_type = node.op in (Op.CONDITIONAL, Op.LARGER, Op.SMALLER)
        like = values[0].type if values else expected if keeps_type else None
        values.append(check_expression(names, operand, scope, like))
    return x.Operation(
        result_type(node.op, values, [each.span for each in node.operands]), node.op, tuple(values)
    )


def _formula_use(names: Names, node: tree.FormulaUse, scope: Scope) -> x.Expression:
    if node.name.text not in names.values:
        known = {name: each.name.span for name, each in names.values.items()}
        raise names.unknown(node.name, "a definition", known)
    formula = names.values[node.name.text].get(node.name.span)
    inputs = formula.inputs if isinstance(formula, Formula) else ()
    if not isinstance(formula, Formula) or len(inputs) != len(node.arguments):
        form = " using ".join(filter(None, (formula.name, " and ".join(each.name for each in inputs))))
        raise fault(f"{formula.name} is not used with these", node.span, f"write it like this: {form}")
    arguments = (
        check_as(names, given, scope, each.type) for given, each in zip(node.arguments, inputs, strict=True)
    )
    return x.FormulaUse(formula.value.type, formula, tuple(arguments))


def _filter(names: Names, node: tree.Filter, scope: Scope) -> x.Expression:
    def narrow(source: x.Expression) -> x.Expression:
        # In "total Strength of Members whose ...", it is the Members that are narrowed.
        match source:
            case x.Operation(op=op, operands=(inner,)) if op in AGGREGATES:
                return replace(source, operands=(narrow(inner),))
            case x.Projection(source=inner):
                return replace(source, source=narrow(inner))
        kind = item_kind(source, node.source.span)
        match node:
            case tree.WhoseFilter():
                key = tree.Key(node.span, "whose", node.condition)
            case tree.ExtremeFilter():
                key = tree.Key(node.span, node.extreme, node.measure)
            case tree.WithinFilter():
                require_course(names, node.span)
                require(source, ListOf(names.ruleset.team), node.source.span)
                distance = check_as(names, node.distance, scope, Basic.NUMBER)
                return x.Within(source.type, source, this_team(names, scope, node.span), distance)
        return x.Selection(source.type, source, check_key(names, key, scope, kind))

    return narrow(check_expression(names, node.source, scope))
