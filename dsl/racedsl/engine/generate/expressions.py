"""Python for expressions."""

from collections.abc import Sequence
from typing import assert_never

from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Field, Kind, ListOf
from racedsl.model.ruleset import Feature
from racedsl.model.statements import Guard
from racedsl.syntax.operators import Op

_BUILT_IN_FIELDS = {
    "distance ahead": "{0}.ahead",
    "distance left": "({0}.ahead + {0}.beyond)",
    "distance travelled": "{0}.travelled",
    "next place": "{0}.next_place",
    "stretch": "{0}.stretch",
    "finishing round": "finishing_round(g, {0})",
    "standing": "g.standing({0})",
    "group size": "{0}.group_size",
    "playable": "({0}.effect is not None)",
}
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
    Op.MULTIPLY: "({0} * {1})",
    Op.DIVIDE: "Fraction({0}, {1})",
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
    Op.EITHER: "({0} in ({1}, {2}))",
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
    Op.JOIN: "(as_list({0}) + as_list({1}))",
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
            return frame.variables[expression.same_as or expression]
        case x.Subject(type=kind):
            return frame.subjects[kind]
        case x.Item(type=kind):
            return frame.items[kind]
        case x.OwnerOf(member=member):
            return f"{code(w, member, frame)}.owner"
        case x.FieldRead(owner=owner, field=field):
            return field_code(w, code(w, owner, frame), field, owner.type)
        case x.ColumnRead(rung=rung, column=column):
            return f"{w.constant(column.values)}[{code(w, rung, frame)}]"
        case x.FactRead(fact=fact, team=team):
            return _FACTS[fact].format(code(w, team, frame) if team else "")
        case x.Operation():
            return _operation(w, expression, frame)
        case x.Text(parts=parts):
            pieces = [
                w.constant(part)
                if isinstance(part, str)
                else f"shown({code(w, part, frame)}, {w.constant(part.type)})"
                for part in parts
            ]
            return f"({' + '.join(pieces) or w.constant('')})"
        case x.FormulaUse(formula=formula, arguments=arguments):
            return f"{w.name('formula', formula)}({codes(w, arguments, frame)})"
        case x.Projection(source=source, value=value):
            item, inner = item_frame(w, source, frame)
            if isinstance(value.type, ListOf):
                return f"[each for {item} in {code(w, source, frame)} for each in {code(w, value, inner)}]"
            return f"[{code(w, value, inner)} for {item} in {code(w, source, frame)}]"
        case x.Rating(choice=choice, stats=stats):
            return f"({codes(w, stats, frame)},)[{code(w, choice, frame)}]"
        case x.ChartRead(chart=chart, row=row, column=column):
            return f"{w.constant(chart.cells)}[{code(w, row, frame)}][{code(w, column, frame)}]"
        case x.Holds(cards=cards, hands=hands, pattern=pattern):
            return f"{w.name('hands', hands)}.holds({code(w, cards, frame)}, {pattern})"
        case x.BestHand(cards=cards, hands=hands):
            return f"{w.name('hands', hands)}.best({code(w, cards, frame)})"
        case x.Selection(source=source, key=key):
            if key.word != "whose":
                return f"best({code(w, source, frame)}, {sort_key(w, source, [key], frame)})"
            item, inner = item_frame(w, source, frame)
            return f"[{item} for {item} in {code(w, source, frame)} if {code(w, key.measure, inner)}]"
        case x.Within(source=source, team=team, distance=distance):
            item = w.fresh("item")
            near = f"g.streets.between({code(w, team, frame)}, {item}) <= {code(w, distance, frame)}"
            return f"[{item} for {item} in {code(w, source, frame)} if {near}]"
        case x.Distance(team=team, other=other):
            return f"g.streets.between({codes(w, (team, other), frame)})"
        case x.ActionChance(team=team, action=action):
            return f"{w.name('chance', action)}({code(w, team, frame)})"
        case x.TeamNamed(name=name):
            return f"next(each for each in g.teams if each.name == {w.constant(name)})"
        case _:
            assert_never(expression)


def codes(w: Writer, expressions: Sequence[x.Expression | None], frame: Frame) -> str:
    return ", ".join(code(w, each, frame) for each in expressions if each is not None)


def field_code(w: Writer, owner: str, field: Field, kind: object) -> str:
    if field.built_in:
        return _BUILT_IN_FIELDS[field.name].format(owner)
    slot = f"{owner}.{w.slot(field)}"
    if field.formula is None:
        return slot
    derived = f"{w.name('derive', field)}({owner})"
    if field in w.cached and kind is w.ruleset.team and owner.isidentifier():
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


def _operation(w: Writer, operation: x.Operation, frame: Frame) -> str:
    match operation.op, operation.operands:
        case Op.ROUND_DOWN, (x.Operation(op=Op.DIVIDE, operands=(above, below)),):
            return f"({code(w, above, frame)} // {code(w, below, frame)})"
        case (Op.FIRST | Op.LAST, (things,)) if isinstance(operation.type, Kind):
            return f"({code(w, things, frame)} or [None])[{0 if operation.op is Op.FIRST else -1}]"
        case Op.DIVIDE, (above, below) if operation.type is Basic.CHANCE:
            return f"({code(w, above, frame)} / {code(w, below, frame)})"
    operands = [code(w, each, frame) for each in operation.operands]
    if operation.op in (Op.AND, Op.OR):
        return f"({f' {operation.op.name.lower()} '.join(operands)})"
    return _OPERATIONS[operation.op].format(*operands)
