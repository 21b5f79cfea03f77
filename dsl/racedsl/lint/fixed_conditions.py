"""Warns of a `when` or `repeat until` that waits for a stat which nothing changes."""

from collections.abc import Iterator, Sequence

from racedsl.analysis.call_graph import reached
from racedsl.analysis.survey import Holder
from racedsl.analysis.walk import within
from racedsl.diagnostics.problems import Problem, listed
from racedsl.diagnostics.source import Span
from racedsl.lint.mentions import NameFinder, first_line, prose_in
from racedsl.lint.variants import Variant, identity, warning
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Field, Kind
from racedsl.model.operators import Op

_STEADY_FACTS = (x.Fact.SHARED, x.Fact.TEAMS, x.Fact.PLACES, x.Fact.STRETCHES)
_STEADY = (
    (x.Constant | x.SettingValue | x.Subject | x.Item | x.OwnerOf | x.FieldRead | x.ColumnRead | x.Operation)
    | (x.Text | x.FormulaUse | x.Projection | x.Selection | x.Rating | x.ChartRead | x.Holds | x.BestHand)
    | x.Matching
)


def fixed_conditions(variants: Sequence[Variant]) -> Iterator[Problem]:
    changed = {
        identity(stat)
        for variant in variants
        for stat in (*variant.survey.changes, *_left_to_the_gm(variant))
    }
    for variant in variants:
        moving = _moving(variant, changed)
        waits: list[tuple[x.Expression, Span]] = [
            *((trigger.condition, trigger.passage.span) for trigger in variant.ruleset.triggers),
            *((loop.condition, loop.span) for loop in variant.survey.each(s.RepeatUntil) if loop.condition),
        ]
        for condition, span in waits:
            if variant.is_own(span) and (stats := _waited_for_in_vain(condition, moving)):
                yield _never_changes(stats, span)


def _left_to_the_gm(variant: Variant) -> list[Field]:
    """The stats that a rule in prose names, and so may change."""
    stats = variant.survey.each(Field)
    finder = NameFinder(stat.name for stat in stats)
    sentences = prose_in(step.text for step in variant.survey.each(s.Prose))
    named = {name for sentence in sentences for name in finder.names_in(sentence)}
    return [stat for stat in stats if stat.name in named]


def _moving(variant: Variant, changed: set[tuple[str, str]]) -> set[Holder]:
    """The stats and definitions whose values may change in play."""
    feeds: dict[Holder, list[Holder]] = {}
    sources: list[Holder] = []
    for holder in variant.survey.held_by:
        formula = getattr(holder, "formula", None) or getattr(holder, "value", None)
        if isinstance(formula, x.Typed):
            parts = [formula, *within(formula)]
            for read in _read_by(parts):
                feeds.setdefault(read, []).append(holder)
            if any(_moves_by_itself(part) for part in parts if not isinstance(part, x.Variable)):
                sources.append(holder)
        elif isinstance(holder, Field) and (holder.built_in or holder.zone or identity(holder) in changed):
            sources.append(holder)
    return set(reached(sources, lambda holder: feeds.get(holder, ())))


def _read_by(parts: list[object]) -> list[Holder]:
    return [
        part.field if isinstance(part, x.FieldRead) else part.formula
        for part in parts
        if isinstance(part, x.FieldRead | x.FormulaUse)
    ]


def _moves_by_itself(part: object) -> bool:
    if isinstance(part, x.FactRead):
        return part.fact not in _STEADY_FACTS
    if isinstance(part, x.Operation):
        # Who is next depends on who is still playing.
        return part.op is Op.NEXT
    if isinstance(part, x.Variable):
        # Dice that were named can be rolled again.
        return not isinstance(part.type, Kind)
    return isinstance(part, x.Typed) and not isinstance(part, _STEADY)


def _waited_for_in_vain(condition: x.Expression, moving: set[Holder]) -> list[Field]:
    parts = [condition, *within(condition)]
    read = _read_by(parts)
    if not any(map(_moves_by_itself, parts)) and moving.isdisjoint(read):
        return [stat for stat in dict.fromkeys(read) if isinstance(stat, Field)]
    if isinstance(condition, x.Operation) and condition.op in (Op.AND, Op.OR, Op.NOT):
        # Beside one that changes, a stat from a team's sheet only says which teams are meant.
        fixed = [_waited_for_in_vain(each, moving) for each in condition.operands]
        alike = [stats for stats in fixed if not any(stat.given or stat.formula for stat in stats)]
        return list(dict.fromkeys(stat for stats in alike for stat in stats))
    return []


def _never_changes(stats: list[Field], span: Span) -> Problem:
    first = next((stat for stat in reversed(stats) if stat.stored and not stat.members), None)
    if first is None:
        advice = "no step changes the stats behind it: add one that does"
    elif first.type is Basic.NUMBER:
        down = first.track and first.track.direction == "down"
        advice = f'add a step such as "{"subtract 1 from" if down else "add 1 to"} {first.name}"'
    else:
        advice = f'add a step such as "set {first.name} to ..."'
    names = listed(stat.name for stat in stats if not stat.members) or stats[0].name
    return warning(f"this waits for a change in {names}, which nothing changes", first_line(span), advice)
