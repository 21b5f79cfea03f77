"""Warns of rolls that a table may have no row for, and of rows that can never come up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import inf, isinf

from racedsl.analysis.bounds import Bounds, Origins
from racedsl.analysis.effects import effects_of
from racedsl.analysis.table_rolls import Gap, Rolls, gaps_in, rolls_of, run_of, totals_have, totals_told
from racedsl.analysis.walk import within
from racedsl.diagnostics.problems import Problem, listed
from racedsl.dice.totals import totals_of
from racedsl.lint.variants import Variant, warning
from racedsl.model.kinds import Field
from racedsl.model.ruleset import Setting, Table, TableRow
from racedsl.model.sheets import Sheet
from racedsl.model.values import shown

_Row = tuple[int, int | None]


def rows_against_dice(variants: Sequence[Variant]) -> Iterator[Problem]:
    """A hole between rows that only the whole game shows to be within reach is an error."""
    missing: dict[object, Problem] = {}
    own_tables: dict[int, tuple[Table, Rolls]] = {}
    come_up: set[_Row] = set()
    for variant in (variant for variant in variants if variant.ruleset.tables):
        bounds = Bounds(_origins(variant))
        for table in variant.ruleset.tables:
            if not table.span or (table.parameters and table not in variant.in_play):
                continue
            rolls = rolls_of(table.dice, bounds)
            for gap in gaps_in(table.rows):
                key = table.span.source.name, table.span.start, gap.low
                if key not in missing and rolls.among(gap.low, gap.high):
                    problem = _no_row(gap, rolls)
                    missing[key] = replace(problem, title=variant.circumstance + problem.title)
            if variant.is_own(table.span):
                own_tables.setdefault(table.span.start, (table, rolls))
                come_up.update(
                    _identity(row) for row in table.rows if not rolls.complete or rolls.among(*run_of(row))
                )
    yield from missing.values()
    for table, rolls in own_tables.values():
        in_order = sorted(table.rows, key=run_of)
        for comes_up, rows in groupby(in_order, lambda row: _identity(row) in come_up):
            if not comes_up:
                yield _never_come_up(list(rows), table, rolls)


def _identity(row: TableRow) -> _Row:
    return row.span.start, row.low


def _origins(variant: Variant) -> Origins:
    origins = Origins(changes=variant.survey.changes)
    for sheet in variant.survey.each(Sheet):
        for stat, value in sheet.values.items():
            origins.on_sheets.setdefault(stat, []).append(value)
    for step in variant.survey.steps:
        effects = effects_of(step)
        if effects.names:
            origins.named_by.setdefault(effects.names, step)
        for used in effects.calls if effects.arguments else ():
            for parameter, argument in zip(used.parameters, effects.arguments, strict=True):
                origins.arguments.setdefault(parameter.variable, []).append(argument)
    return origins


def _no_row(gap: Gap, rolls: Rolls) -> Problem:
    runs, chance = rolls.among(gap.low, gap.high), rolls.chance_told(gap.low, gap.high)
    if gap.under and gap.over:
        # Dice that skip numbers may well have a modifier that skips the same ones.
        sure = all(way.modifier.values or len(totals_of(way.dice).runs) == 1 for way in rolls.ways)
        title = f"{totals_have(runs)} no row" if sure else f"{totals_told(runs)} may have no row"
        hint = "every roll needs a row: add one, or widen one"
        return Problem(title + chance, gap.over.span, hint, "error" if sure else "warning")
    row = gap.under or gap.over
    assert row
    form = f"{row.low}+" if gap.under else f"{row.high} or less"
    hint = f'write this row as "{form}"' if row.low is not None and row.high is not None else "add a row"
    title = f"{totals_told(runs)} may have no row{chance}"
    return warning(title, row.span, f"such a roll would stop the game: {hint}")


def _never_come_up(rows: list[TableRow], table: Table, rolls: Rolls) -> Problem:
    (low, _), (_, high) = run_of(rows[0]), run_of(rows[-1])
    if len(rows) == 1:
        named = f"row {rows[0].span.text if rows[0].span.text.isdigit() else totals_told([(low, high)])}"
    else:
        named = f"rows {totals_told([(low, high)]) if isinf(low) or isinf(high) else f'{low} to {high}'}"
    least, most = rolls.runs[0][0], rolls.runs[-1][1]
    if high < least:
        cause = f"the lowest roll is {int(least)}"
    elif low > most:
        cause = f"the highest roll is {int(most)}"
    else:
        before, after = rolls.among(-inf, low)[-1][1], rolls.among(high, inf)[0][0]
        cause = f"the roll skips from {int(before)} to {int(after)}"
    hint = f"{_supposing(table)}{cause}: change the dice, or the rows"
    return warning(f"{named} can never come up", rows[0].span, hint)


def _supposing(table: Table) -> str:
    """What the bounds rest on, that a group may change when it plays."""
    parts = dict.fromkeys(part for part in within(table.dice) if isinstance(part, Setting | Field))
    terms = [
        f"{part.name} at {shown(part.value, part.type)}"
        if isinstance(part, Setting)
        else f"{part.name} as the ready teams have it"
        for part in parts
        if isinstance(part, Setting) or (part.given and (part.kind.is_team or part.kind.member))
    ]
    return f"with {listed(terms)}, " if terms else ""
