"""Python for expressions."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import assert_never

from racedsl.analysis.effort import STEP, effort_of
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Field, Kind, ListOf
from racedsl.model.operators import COMPARATORS, Op
from racedsl.model.ruleset import Feature
from racedsl.model.statements import Guard

_RIVALS = (BuiltInField.RIVAL_AHEAD, BuiltInField.RIVAL_BEHIND)
_FACTS = {
    x.Fact.SHARED: "g.shared",
    x.Fact.ROUND: "g.round",
    x.Fact.TEAMS: "g.teams",
    x.Fact.ACTIVE_TEAMS: "g.active",
    x.Fact.FINISHERS: "g.finishers()",
    x.Fact.DROPOUTS: "[each for each in g.teams if each.out_because is not None]",
    x.Fact.PLACES: "g.streets.places",
    x.Fact.STRETCHES: "g.streets.stretches",
    x.Fact.FINISH_LINE: "g.streets.finish_line({0})",
    x.Fact.RIVALS: "[each for each in g.active if each is not {0}]",
    x.Fact.CHANCE: "chance",
    x.Fact.LAST_TARGET: "g.table.last_attempt().target",
    x.Fact.LAST_DICE: "g.table.last_attempt().dice",
}
_OPERATIONS = {
    Op.ADD: "({0} + {1})",
    Op.SUBTRACT: "({0} - {1})",
    Op.MULTIPLY: "sized_number({0} * {1})",
    Op.DIVIDE: "sized_number(Fraction({0}, {1}))",
    Op.NEGATIVE: "(-{0})",
    Op.ROUND_DOWN: "floor({0})",
    Op.ROUND_UP: "ceil({0})",
    Op.LARGER: "max({0}, {1})",
    Op.SMALLER: "min({0}, {1})",
    Op.KEEP: "keep({0}, {1})",
    Op.DICE_COUNT: "{1}.with_count({0})",
    Op.WITHOUT_EXPLODING: "{0}.without_exploding()",
    Op.REROLLING_ONES: "{0}.rerolling_ones()",
    Op.IS: "({0} == {1})",
    Op.IS_NOT: "({0} != {1})",
    Op.ABOVE: "({0} > {1})",
    Op.BELOW: "({0} < {1})",
    Op.AT_LEAST: "({0} >= {1})",
    Op.AT_MOST: "({0} <= {1})",
    Op.IN: "({0} in {1})",
    Op.NOT_IN: "({0} not in {1})",
    Op.NOT: "(not {0})",
    Op.CONDITIONAL: "({0} if {1} else {2})",
    Op.TOTAL: "sum({0})",
    Op.HIGHEST: "max(not_empty({0}))",
    Op.LOWEST: "min(not_empty({0}))",
    Op.COUNT: "len({0})",
    Op.FIRST: "not_empty({0})[0]",
    Op.LAST: "not_empty({0})[-1]",
    Op.REVERSE: "{0}[::-1]",
    Op.POSITION: "([*{1}, {0}].index({0}) + 1)",
    Op.NEXT: "next_playing({0}, {1})",
    Op.SPACE: "g.streets.space({0})",
    Op.DOUBLES: "(most_alike({0}) >= 2)",
    Op.TRIPLES: "(most_alike({0}) >= 3)",
    Op.JOIN: "sized_list(as_list({0}) + as_list({1}))",
    Op.WITHOUT: "without({0}, {1})",
}


def code(w: Writer, expression: x.Expression, frame: Frame) -> str:
    """Python that needs no brackets round it."""
    match expression:
        case x.Constant(value=value):
            return w.constant(list(value) if isinstance(value, tuple) else value)
        case x.SettingValue(setting=setting):
            return w.constant(setting.value)
        case x.Variable():
            return frame.variables[expression]
        case x.Subject(type=kind):
            return frame.subjects[kind]
        case x.Item(type=kind):
            return frame.items[kind]
        case x.OwnerOf(member=member):
            return f"{code(w, member, frame)}.owner"
        case x.FieldRead(owner=owner, field=field) if field.type is Basic.YES_NO:
            return _unless_none(w, expression, field_code(w, code(w, owner, frame), field, owner.type), frame)
        case x.FieldRead(owner=owner, field=field):
            return field_code(w, present(w, owner, frame), field, owner.type)
        case x.ColumnRead(rung=rung, column=column) if isinstance(rung.type, ListOf):
            return f"[{w.constant(column.values)}[each] for each in {walked(w, rung, frame)}]"
        case x.ColumnRead(rung=rung, column=column):
            return f"{w.constant(column.values)}[{code(w, rung, frame)}]"
        case x.FactRead(fact=fact, team=team):
            return _FACTS[fact].format(code(w, team, frame) if team else "")
        case x.Operation(op=op) if op in COMPARATORS.values() or op is Op.EITHER:
            return _unless_none(w, expression, _operation(w, expression, frame), frame)
        case x.Operation():
            return _operation(w, expression, frame)
        case x.Text(parts=parts):
            pieces = [
                w.constant(part)
                if isinstance(part, str)
                else f"shown({code(w, part, frame)}, {w.constant(part.type)})"
                for part in parts
            ]
            if all(isinstance(part, str) for part in parts):
                return w.constant("".join(map(str, parts)))
            return f"sized_text(''.join([{', '.join(pieces)}]))"
        case x.FormulaUse(formula=formula, arguments=arguments):
            return f"{w.name('formula', formula)}({codes(w, arguments, frame)})"
        case x.Projection(source=source, value=value):
            item, inner = item_frame(w, source, frame)
            items = walked(w, source, frame, value)
            if isinstance(value.type, ListOf):
                return (
                    f"sized_list([each for {item} in {items} for each in {walked(w, value, inner, value)}])"
                )
            return f"[{code(w, value, inner)} for {item} in {items}]"
        case x.Matching(source=source, op=op, value=value):
            test = _OPERATIONS[op].format(item := w.fresh("item"), code(w, value, frame))
            return f"[{item} for {item} in {walked(w, source, frame, value)} if {test}]"
        case x.Rolled(dice=dice):
            secret = w.constant(w.secrets.values.get(expression))
            return f"g.roll_amount({code(w, dice, frame)}, {team_code(w, frame)}, {secret})"
        case x.Rating(choice=choice, stats=stats):
            return f"({codes(w, stats, frame)},)[{code(w, choice, frame)}]"
        case x.ChartRead(chart=chart, row=row, column=column):
            return f"{w.constant(chart.cells)}[{code(w, row, frame)}][{code(w, column, frame)}]"
        case x.Holds(cards=cards, hands=hands, pattern=pattern):
            return f"{w.name('hands', hands)}.holds(walk({code(w, cards, frame)}, {STEP}), {pattern})"
        case x.BestHand(cards=cards, hands=hands):
            return f"{w.name('hands', hands)}.best(walk({code(w, cards, frame)}, {STEP}))"
        case x.Selection(source=source, key=key):
            items = walked(w, source, frame, key)
            item, inner = item_frame(w, source, frame)
            if key.word != "whose":
                extreme = "max" if key.word == "most" else "min"
                measure = code(w, key.measure, inner)
                slot = measure.removeprefix(f"{item}.")
                read = (
                    w.constant(attrgetter(slot))
                    if slot.isidentifier() and slot != measure
                    else f"lambda {item}: {measure}"
                )
                return f"best({items}, {read}, {extreme})"
            return f"[{item} for {item} in {items} if {code(w, key.measure, inner)}]"
        case x.Within(source=source, team=team, distance=distance):
            item = w.fresh("item")
            near = f"g.streets.between({code(w, team, frame)}, {item}) <= {code(w, distance, frame)}"
            return f"[{item} for {item} in {walked(w, source, frame, expression)} if {near}]"
        case x.Distance(team=team, other=other):
            return f"g.streets.between({code(w, team, frame)}, {present(w, other, frame)})"
        case x.ActionChance(team=team, action=action):
            return f"{w.name('chance', action)}({code(w, team, frame)})"
        case x.CardsCalled(name=name):
            return f"g.cards_called[{w.constant(name)}]"
        case x.TeamNamed(name=name):
            return f"g.teams_by_name[{w.constant(name)}]"
        case _:
            assert_never(expression)


def may_be_none(thing: x.Expression) -> bool:
    match thing:
        case x.FieldRead(field=field):
            return not field.built_in or field.built_in in _RIVALS
    return not isinstance(thing, x.Subject | x.Item | x.OwnerOf | x.FactRead | x.TeamNamed)


def present(w: Writer, thing: x.Expression, frame: Frame) -> str:
    """A thing that is needed. If it is none, the error says which."""
    if not may_be_none(thing):
        return code(w, thing, frame)
    named = thing.field if isinstance(thing, x.FieldRead) else getattr(thing, "formula", thing)
    name = getattr(named, "name", "")
    name = f"the {name}" if isinstance(named, Field) and named.built_in in _RIVALS else name
    return f"({code(w, thing, frame)} or missing({w.constant(name)}))"


def _needed_by(expression: x.Expression) -> Iterator[x.Expression]:
    """The things that may be none, and whose stats are surely read; the innermost first."""
    match expression:
        case x.FieldRead(owner=thing) | x.Distance(other=thing):
            yield from _needed_by(thing)
            yield from [thing] * may_be_none(thing)
        case x.ColumnRead(rung=inner) | x.OwnerOf(member=inner):
            yield from _needed_by(inner)
        case x.Operation(op=op, operands=operands) if op not in (Op.CONDITIONAL, Op.AND, Op.OR, Op.NOT):
            yield from (each for operand in operands for each in _needed_by(operand))


def _unless_none(w: Writer, condition: x.Expression, python: str, frame: Frame) -> str:
    """A stat of something that is not there is none: it is nothing else, and neither above nor below."""
    tests = [f"{code(w, each, frame)} is not None" for each in _needed_by(condition)]
    if not tests:
        return python
    # In language 1, every question about it was answered no.
    if isinstance(condition, x.Operation) and w.ruleset.language > 1:
        is_with_none = any(each.type is Basic.NONE for each in condition.operands)
        if condition.op in ((Op.IS,) if is_with_none else (Op.IS_NOT, Op.NOT_IN)):
            return f"(not ({' and '.join(tests)}) or {python})"
    return f"({' and '.join([*tests, python])})"


def walked(w: Writer, items: x.Expression, frame: Frame, for_each: object = None) -> str:
    """A list that is gone through, which takes effort from the game's budget."""
    is_paid_for = for_each is None and isinstance(items, x.Selection | x.Projection | x.Matching | x.Within)
    if is_paid_for or not isinstance(items.type, ListOf):
        return code(w, items, frame)
    return f"walk({code(w, items, frame)}, {effort_of(for_each) if for_each else 1})"


def codes(w: Writer, expressions: Sequence[x.Expression | None], frame: Frame) -> str:
    return ", ".join(code(w, each, frame) for each in expressions if each is not None)


def _built_in_code(owner: str, field: BuiltInField) -> str:
    match field:
        case BuiltInField.DISTANCE_AHEAD:
            return f"{owner}.ahead"
        case BuiltInField.DISTANCE_LEFT:
            return f"({owner}.ahead + {owner}.beyond)"
        case BuiltInField.DISTANCE_TRAVELLED:
            return f"{owner}.travelled"
        case BuiltInField.NEXT_PLACE:
            return f"{owner}.next_place"
        case BuiltInField.STRETCH:
            return f"{owner}.stretch"
        case BuiltInField.SPACE:
            return f"{owner}.space"
        case BuiltInField.PLACE:
            return f"{owner}.place"
        case BuiltInField.LAP:
            return f"g.streets.lap({owner})"
        case BuiltInField.RIVAL_AHEAD:
            return f"g.nearest_rival({owner}, ahead=True)"
        case BuiltInField.RIVAL_BEHIND:
            return f"g.nearest_rival({owner}, ahead=False)"
        case BuiltInField.RACE_POSITION:
            return f"g.race_position({owner})"
        case BuiltInField.NAME:
            return f"{owner}.group"
        case BuiltInField.FINISHING_ROUND:
            return f"finishing_round(g, {owner})"
        case BuiltInField.STANDING:
            return f"g.standing({owner})"
        case BuiltInField.GROUP_SIZE:
            return f"{owner}.group_size"
        case BuiltInField.PLAYABLE:
            return f"({owner}.effect is not None)"
        case _:
            assert_never(field)


def field_code(w: Writer, owner: str, field: Field, kind: object) -> str:
    if field.built_in:
        return _built_in_code(owner, field.built_in)
    slot = f"{owner}.{w.slot(field)}"
    if field.formula is None:
        return slot
    derived = f"{w.name('derive', field)}({owner})"
    if field in w.caches.in_tables:
        return f"{w.name('kept', field)}[{owner}]"
    if field in w.caches.in_slots and kind is w.ruleset.team and owner.isidentifier():
        return f"({slot} if {slot} is not None else {w.name('refresh', field)}({owner}))"
    return derived


def zone_code(w: Writer, zone: x.FieldRead, frame: Frame) -> str:
    return f"{code(w, zone, frame)}_zone"


def team_code(w: Writer, frame: Frame) -> str:
    """The team in view: the subject, or the subject's owner."""
    return frame.subjects.get(w.ruleset.team) or next(
        (f"{each}.owner" for each in frame.subjects.values()), "None"
    )


def feature_code(w: Writer, feature: Feature | None, frame: Frame) -> str:
    """Whether the team in view has the feature, if there is one."""
    return code(w, feature.held, Frame().about(w.ruleset.team, team_code(w, frame))) if feature else "True"


def holding_code(w: Writer, feature: Feature, team: str) -> str:
    """A feature with its holder, which is how a game knows that it has been revealed."""
    return f"({team if feature.holder.kind is w.ruleset.team else 'g.shared'}, {w.constant(feature)})"


def guard_code(w: Writer, guard: Guard | None, frame: Frame) -> str:
    if guard is None:
        return "True"
    return f"(not {code(w, guard.condition, frame)})" if guard.unless else code(w, guard.condition, frame)


def item_frame(w: Writer, source: x.Expression, frame: Frame) -> tuple[str, Frame]:
    assert isinstance(source.type, ListOf) and isinstance(source.type.item, Kind)
    item = w.fresh("item")
    return item, frame.looking_at(source.type.item, item)


def sort_key(w: Writer, source: x.Expression, keys: Sequence[x.Key], frame: Frame) -> str:
    """A function by which the best of the source's items sorts first."""
    item, inner = item_frame(w, source, frame)
    signs = {"most": "-", "least": "", "whose": "not "}
    measures = ", ".join(signs[key.word] + code(w, key.measure, inner) for key in keys)
    return f"(lambda {item}: ({measures}))"


def in_order(w: Writer, things: x.Expression, keys: Sequence[x.Key], frame: Frame) -> str:
    if not keys:
        return code(w, things, frame)
    return f"sorted({walked(w, things, frame, keys[0])}, key={sort_key(w, things, keys, frame)})"


def _is_plain(python: str) -> bool:
    """Whether it costs next to nothing to work out twice."""
    return all(part.isalnum() for part in python.split("."))


def _operation(w: Writer, operation: x.Operation, frame: Frame) -> str:
    match operation.op, operation.operands:
        case Op.ROUND_DOWN, (x.Operation(op=Op.DIVIDE, operands=(above, below)),):
            return f"({code(w, above, frame)} // {code(w, below, frame)})"
        case (Op.FIRST | Op.LAST, (things,)) if isinstance(operation.type, Kind):
            return f"({code(w, things, frame)} or [None])[{0 if operation.op is Op.FIRST else -1}]"
        case Op.DIVIDE, (above, below) if operation.type is Basic.CHANCE:
            return f"({code(w, above, frame)} / {code(w, below, frame)})"
        case Op.MULTIPLY, (left, right) if operation.type is Basic.DICE:
            return f"({code(w, left, frame)} * {code(w, right, frame)})"
        case Op.EITHER, (value, *options):
            return f"({code(w, value, frame)} in ({codes(w, options, frame)}))"
        case Op.LIST, options:
            return f"[{codes(w, options, frame)}]"
    # Counting a list, or taking one end of it, does not go through it.
    python = code if operation.op in (Op.COUNT, Op.FIRST, Op.LAST, Op.CONDITIONAL) else walked
    operands = [python(w, each, frame) for each in operation.operands]
    if operation.op in (Op.LARGER, Op.SMALLER) and all(map(_is_plain, operands)):
        return "({0} if {0} {2} {1} else {1})".format(*operands, ">=" if operation.op is Op.LARGER else "<=")
    if operation.op in (Op.AND, Op.OR):
        return f"({f' {operation.op.name.lower()} '.join(operands)})"
    result = _OPERATIONS[operation.op].format(*operands)
    # Adding fractions multiplies their denominators.
    return (
        f"sized_number{result}"
        if operation.op in (Op.ADD, Op.SUBTRACT) and operation.type is Basic.FRACTION
        else result
    )


def owner_code(w: Writer, subject: x.Expression | None, frame: Frame) -> str:
    """The team in view in a rule about this subject."""
    return f"{present(w, subject, frame)}.owner" if subject else team_code(w, frame)
