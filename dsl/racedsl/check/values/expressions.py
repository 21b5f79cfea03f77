"""Checks expressions."""

from dataclasses import replace
from typing import Any, assert_never

from racedsl.analysis.constants import NotConstant, constant_value
from racedsl.analysis.effort import MOST_FOR_A_VALUE, effort_of
from racedsl.analysis.walk import within
from racedsl.check.names import Names, Scope
from racedsl.check.values.card_names import card_name, is_among, is_called
from racedsl.check.values.lookup import read_phrase, read_rating, require_board, require_course, this_team
from racedsl.check.values.sides import selection
from racedsl.check.values.typing_rules import item_kind, item_type, require, require_ordered, result_type
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span
from racedsl.dice import Dice, DiceError, parse_dice
from racedsl.model import expressions as x
from racedsl.model.cards import Hands
from racedsl.model.kinds import Basic, Kind, ListOf, Notes, Type
from racedsl.model.operators import AGGREGATES, COMPARATORS, Op
from racedsl.model.ruleset import Chart, Formula
from racedsl.model.statements import Guard, Roll
from racedsl.syntax import tree

_FACE_TESTS = {
    Op.IS: "{} is in the faces",
    Op.IS_NOT: "{} is not in the faces",
    Op.ABOVE: "the highest face is above {}",
    Op.AT_LEAST: "the highest face is at least {}",
    Op.BELOW: "the lowest face is below {}",
    Op.AT_MOST: "the lowest face is at most {}",
}


def check_as(names: Names, node: tree.Expression, scope: Scope, wanted: Type) -> x.Expression:
    value = check_expression(names, node, scope, wanted)
    require(value, wanted, node.span)
    return value


def check_amount(names: Names, node: tree.Expression, scope: Scope, wanted: Type) -> x.Expression:
    """A step's amount. Dice that stand for a number are rolled by the step."""
    value = check_expression(names, node, scope, wanted)
    if value.type is Basic.DICE and wanted in (Basic.NUMBER, Basic.FRACTION):
        return x.Rolled(Basic.NUMBER, value)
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
            actor = scope.subject_of(action.subject or team) or this_team(names, Scope(), node.span)
            return x.ActionChance(Basic.CHANCE, actor, action)
        case tree.TableChances():
            chances = names.find(node.table, names.tables, "a table").chances
            if chances is None:
                raise fault(
                    "only an example can ask this, of a table whose dice never change",
                    node.span,
                    f'use it in an example: "then the chances of {node.table.text} are 50%, 50%"',
                )
            return x.Constant(ListOf(Basic.CHANCE), tuple(round(chance, 12) for chance in chances))
        case tree.This():
            kind = names.find(node.kind, names.kinds, "a kind")
            if subject := scope.subject_of(kind):
                return subject
            raise fault(
                f"no {kind.name} is in view here",
                node.span,
                f'put this line under "each {kind.name} in ...", or in a rule "by a {kind.name}"',
            )
        case tree.Rating():
            owner = check_expression(names, node.owner, scope) if node.owner else None
            return read_rating(names, node, check_expression(names, node.choice, scope), scope, owner)
        case tree.PositionIn():
            operands = (this_team(names, scope, node.span), check_as(names, node.source, scope, ListOf(team)))
            return x.Operation(Basic.NUMBER, Op.POSITION, operands)
        case tree.NextIn():
            operands = (this_team(names, scope, node.span), check_as(names, node.source, scope, ListOf(team)))
            return x.Operation(team, Op.NEXT, operands)
        case tree.SpaceNumbered():
            require_board(names, node.span)
            return x.Operation(
                names.ruleset.place, Op.SPACE, (check_as(names, node.number, scope, Basic.NUMBER),)
            )
        case tree.Faces():
            return _faces(names, node, scope)
        case tree.Matching():
            return _matching(names, node, scope)
        case tree.Holds():
            if node.pattern.text not in names.rungs and card_name(names, node.pattern, scope):
                return _operation(
                    names, tree.Operation(node.span, Op.IN, (node.pattern, node.cards)), scope, None
                )
            hands, pattern = find_pattern(names, node.pattern)
            cards = check_as(names, node.cards, scope, ListOf(hands.rank.kind))
            return x.Holds(Basic.YES_NO, cards, hands, pattern)
        case tree.BestHand():
            hands = _settled(names, names.find(node.hands, _all_hands(names), "a list of hands"), node.span)
            return x.BestHand(Basic.HAND, check_as(names, node.cards, scope, ListOf(hands.rank.kind)), hands)
        case _:
            assert_never(node)


def _faces(names: Names, node: tree.Faces, scope: Scope) -> x.Expression:
    if node.roll is None and "roll" not in scope.variables:
        hint = 'name the roll: "roll 2d6 as Pips", and then "the faces of Pips"'
        raise fault("I can't tell which roll these faces are of", node.span, hint)
    name = node.roll or tree.Name(node.span, "roll")
    total = read_phrase(names, name, scope, None)
    if node.roll and not isinstance(scope.rolls.get(name.text), Roll):
        hint = f'only a roll of numbered dice has them: "roll 2d6 as {name.text}"'
        raise fault(f"{name.text} has no faces to read", name.span, hint)
    assert isinstance(total, x.Variable)
    called = f"faces of the {name.text}" if node.roll else "faces"
    total.faces = total.faces or x.Variable(ListOf(Basic.NUMBER), called)
    return total.faces


def _matching(names: Names, node: tree.Matching, scope: Scope) -> x.Expression:
    op = COMPARATORS[node.test.replace("are", "is")]

    def narrow(source: x.Expression) -> x.Expression:
        if isinstance(source, x.Operation) and source.op in AGGREGATES:
            return replace(source, operands=(narrow(source.operands[0]),))
        item = x.Constant(item_type(source, node.source.span), None)
        value = check_expression(names, node.value, scope, item.type)
        result_type(op, (item, value), (node.source.span, node.value.span))
        return x.Matching(source.type, source, op, value)

    return narrow(check_expression(names, node.source, scope))


def _all_hands(names: Names) -> dict[str, Hands]:
    return {name: ladder for name, ladder in names.ladders.items() if isinstance(ladder, Hands)}


def _settled(names: Names, hands: Hands, used_at: Span) -> Hands:
    names.columns[hands].get(used_at)
    return hands


def find_pattern(names: Names, name: tree.Name) -> tuple[Hands, int]:
    patterns = {rung: hands for hands in _all_hands(names).values() for rung in hands.rungs}
    hands = _settled(names, names.find(name, patterns, "a pattern of cards"), name.span)
    return hands, hands.rungs.index(name.text)


def require_modest(value: x.Expression, span: Span) -> None:
    """Definitions that each use the last one twice soon come to more work than any game could do."""
    if effort_of(value) > MOST_FOR_A_VALUE:
        hint = f"with all that it uses, a value can have {MOST_FOR_A_VALUE:,} parts; keep some in a stat"
        raise fault("this takes too much working out", span, hint)


def check_text(names: Names, node: tree.Text, scope: Scope) -> x.Text:
    parts = (part if isinstance(part, str) else check_expression(names, part, scope) for part in node.parts)
    spans = (part.span for part in node.parts if not isinstance(part, str))
    return x.Text(Basic.TEXT, tuple(parts), tuple(spans))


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
    # Language 1 let such a test take all or none.
    if node.span.source.language > 1 and not _reads_the_item(measure):
        raise fault(
            f"this is the same for every {kind.name}, so it can't tell them apart",
            node.measure.span,
            f'name a stat of each {kind.name}; to test anything else, put an "if" above this line',
        )
    return x.Key(node.word, measure)


def _reads_the_item(measure: x.Expression) -> bool:
    return any(isinstance(each, x.Item) for each in within([measure]))


def check_keys(names: Names, nodes: tuple[tree.Key, ...], scope: Scope, kind: Kind) -> tuple[x.Key, ...]:
    """One that is switched off tells no two things apart, so the others do without it."""
    keys = []
    for node in nodes:
        if node.span.source.language == 1:
            # Language 1 left out the whole line.
            keys.append(check_key(names, node, scope, kind))
            continue
        with names.line(node.measure, scope=scope):
            keys.append(check_key(names, node, scope, kind))
    return tuple(keys)


def check_notes(names: Names, nodes: tree.Notes, into: Notes) -> None:
    """Flavour and rulings are printed before play, so they may insert only what is known by then."""
    for node in nodes:
        with names.line(node.text):
            text = check_text(names, node.text, Scope())
            fixed_value(text, node.text.span)
            (into.rulings if isinstance(node, tree.Ruling) else into.flavour).append(text)


def check_constant(names: Names, node: tree.Expression, wanted: Type) -> Any:
    return fixed_value(check_as(names, node, Scope(), wanted), node.span)


def fixed_value(value: x.Expression, span: Span) -> Any:
    try:
        known = constant_value(value)
        if isinstance(known, Dice):
            known.settled()
        return known
    except NotConstant:
        raise fault(
            "this must be known before play",
            span,
            "it can't depend on a stat or the round: use a plain value such as 3, or a setting",
        ) from None
    except OverflowError as error:
        raise fault("this has grown too long", span, str(error)) from None
    except ZeroDivisionError:
        raise fault("this divides by zero", span, 'what comes after the "/" must not be 0') from None
    except DiceError as error:
        raise fault(error.message, span, error.hint) from None


def _operation(names: Names, node: tree.Operation, scope: Scope, expected: Type | None) -> x.Expression:
    op, operands = node.op, node.operands
    if about_cards := _card_test(names, node, scope):
        return about_cards
    values: list[x.Expression] = []
    for operand in operands:
        keeps_type = op in (Op.CONDITIONAL, Op.LARGER, Op.SMALLER)
        like = values[0].type if values else expected if keeps_type else None
        # A condition, and the list after "is in", are of another type than the first operand.
        other = (op, len(values)) in ((Op.CONDITIONAL, 1), (Op.IN, 1), (Op.NOT_IN, 1))
        values.append(check_expression(names, operand, scope, None if other else like))
    first = values[0].type
    if op in _FACE_TESTS and isinstance(operands[0], tree.Dice) and values[1].type is Basic.NUMBER:
        hint = 'roll them first, on a line of its own: "roll 2d6 as Result"'
        if "roll" in scope.variables:
            form = _FACE_TESTS[op].format(operands[1].span.text)
            hint = f'for a die as it fell, write "{form}"; the total is "the roll"'
        raise fault(f"{operands[0].span.text} is dice to roll, not what they showed", operands[0].span, hint)
    if op in (Op.ADD, Op.SUBTRACT) and isinstance(first, Kind) and values[1].type is Basic.NUMBER:
        require(values[0], Basic.NUMBER, operands[0].span)
    if op in (Op.ADD, Op.SUBTRACT) and isinstance(first, ListOf | Kind):
        op = Op.JOIN if op is Op.ADD else Op.WITHOUT
    return x.Operation(result_type(op, values, [each.span for each in operands]), op, tuple(values))


def _card_test(names: Names, node: tree.Operation, scope: Scope) -> x.Expression | None:
    """A comparison with a card's name: "Fog is in Hand", "Chosen is Fog"."""
    if node.op not in (Op.IN, Op.NOT_IN, Op.IS, Op.IS_NOT, Op.EITHER):
        return None
    other, *named = node.operands
    in_a_list = node.op in (Op.IN, Op.NOT_IN)
    if in_a_list or (node.op is not Op.EITHER and not card_name(names, named[0], scope)):
        other, named = named[0], [other]
    if not all(card_name(names, each, scope) for each in named) or card_name(names, other, scope):
        return None
    # Beside a stat, a rung may have a card's name.
    if (
        not in_a_list
        and isinstance(other, tree.Name)
        and other.text in names.rungs.keys() - scope.variables.keys()
    ):
        return None
    cards = check_expression(names, other, scope)
    called = [name for each in named if (name := card_name(names, each, scope, cards.type))]
    if len(called) < len(named) or isinstance(cards.type, ListOf) != in_a_list:
        return None
    test = is_among(names, called[0], cards) if in_a_list else is_called(names, cards, called)
    return x.Operation(Basic.YES_NO, Op.NOT, (test,)) if node.op in (Op.NOT_IN, Op.IS_NOT) else test


def _formula_use(names: Names, node: tree.FormulaUse, scope: Scope) -> x.Expression:
    if node.name.text not in names.values:
        known = {name: each.name.span for name, each in names.values.items()}
        raise names.unknown(node.name, "a definition", known)
    formula = names.values[node.name.text].get(node.name.span)
    if isinstance(formula, Chart) and len(node.arguments) == 2:
        row = check_as(names, node.arguments[0], scope, formula.rows)
        return x.ChartRead(
            formula.type, formula, row, check_as(names, node.arguments[1], scope, formula.columns)
        )
    inputs = formula.inputs if isinstance(formula, Formula) else ()
    if not isinstance(formula, Formula) or len(inputs) != len(node.arguments):
        form = " using ".join(filter(None, (formula.name, " and ".join(each.name for each in inputs))))
        if isinstance(formula, Chart):
            form += f" using {formula.rows.rungs[0]} and {formula.columns.rungs[0]}"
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
        return selection(names, source, check_key(names, key, scope, kind))

    return narrow(check_expression(names, node.source, scope))
