"""Keeps a test of one side's stat from taking in the other sides."""

from collections.abc import Iterator
from dataclasses import replace

from racedsl.analysis.walk import parts_of
from racedsl.check.names import Names
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Field, Ladder
from racedsl.model.operators import Op

_Side = tuple[Field, object]


def selection(names: Names, source: x.Expression, key: x.Key) -> x.Selection:
    settled = set(_settled_by(source))
    if key.word == "whose":
        return x.Selection(source.type, source, x.Key("whose", _guarded(names, key.measure, settled)))
    for test in _tests(names, key.measure, settled):
        source = x.Selection(source.type, source, x.Key("whose", test))
    return x.Selection(source.type, source, key)


def stats_of_items(part: object) -> Iterator[Field]:
    """The stats that a key reads of what it looks at, and not of the items of some list inside it."""
    match part:
        case x.FieldRead(owner=x.Item(), field=field):
            yield field
        case x.Selection(source=source) | x.Projection(source=source):
            yield from stats_of_items(source)
        case x.Typed():
            for each in parts_of(part):
                yield from stats_of_items(each)


def on_side(team: x.Expression, stat: Field, rung: int) -> x.Expression:
    return x.Operation(Basic.YES_NO, Op.IS, (x.FieldRead(stat.type, team, stat), x.Constant(stat.type, rung)))


def _guarded(names: Names, condition: x.Expression, settled: set[_Side]) -> x.Expression:
    if isinstance(condition, x.Operation) and condition.op in (Op.AND, Op.OR):
        settled = settled | set(_settled_by(condition))
        operands = []
        for each in condition.operands:
            operands.append(_guarded(names, each, settled))
            settled |= set(_settled_by(operands[-1]) if condition.op is Op.AND else ())
        return replace(condition, operands=tuple(operands))
    tests = _tests(names, condition, settled)
    return x.Operation(Basic.YES_NO, Op.AND, (*tests, condition)) if tests else condition


def _settled_by(part: x.Expression) -> Iterator[_Side]:
    """The sides that a list or a condition is already limited to."""
    match part:
        case x.Selection(source=source, key=key):
            yield from _settled_by(source)
            yield from _settled_by(key.measure) if key.word == "whose" else ()
        case x.Operation(op=Op.AND, operands=operands):
            yield from (side for each in operands for side in _settled_by(each))
        case x.Operation(
            op=Op.IS, operands=(x.FieldRead(owner=x.Item(), field=stat), x.Constant(value=rung))
        ):
            yield stat, rung


def _tests(names: Names, measure: x.Expression, settled: set[_Side]) -> list[x.Expression]:
    team = names.ruleset.team
    tests: dict[_Side, x.Expression] = {}
    for field in stats_of_items(measure):
        if field.kind is not team or field.name not in names.sides:
            continue
        marker, side = names.sides[field.name]
        # A side that is wrongly declared is reported with its stats.
        stat = pending.get(marker.span) if (pending := names.fields[team].get(marker.text)) else None
        if stat and isinstance(stat.type, Ladder) and side.text in stat.type.rungs:
            rung = stat.type.rungs.index(side.text)
            tests[stat, rung] = on_side(x.Item(team), stat, rung)
    return [test for side, test in tests.items() if side not in settled]
