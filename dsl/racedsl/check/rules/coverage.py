"""Holds a table's rows against its dice: every roll needs one row, and no more."""

import re
from collections.abc import Iterator, Mapping
from math import isinf

from racedsl.analysis.bounds import Bounds
from racedsl.analysis.constants import NotConstant, constant_value
from racedsl.analysis.spreads import one_of
from racedsl.analysis.table_rolls import UNMODIFIED, Gap, Rolls, Way, gaps_in, rolls_of, run_of, totals_have
from racedsl.diagnostics.problems import Fault, Problem, fault
from racedsl.diagnostics.source import Span
from racedsl.dice import DiceError
from racedsl.dice.totals import totals_of
from racedsl.model.ruleset import Table, TableRow


def check_coverage(table: Table, dice_span: Span, lines: Mapping[Span, Span]) -> None:
    """`lines` has each row's whole line. What takes the whole game to tell is left to the warnings."""
    try:
        dice = constant_value(table.dice)
        rolls = Rolls([Way(dice, UNMODIFIED)])
    except (NotConstant, ArithmeticError):
        dice, rolls = None, _sure_rolls(table)
    except DiceError as error:
        raise fault(error.message, dice_span, error.hint) from None
    problems = list(_overlaps(table.rows, rolls))
    for gap in gaps_in(table.rows):
        if (dice or (gap.under and gap.over)) and rolls.among(gap.low, gap.high):
            problems.append(_swallowed(gap, rolls, lines) or _missing(gap, rolls, dice_span))
    if problems:
        raise Fault(*problems)
    if dice and (odds := totals_of(dice).odds):
        table.chances = tuple(odds.between(row.low, row.high) for row in table.rows)


def _sure_rolls(table: Table) -> Rolls:
    """A modifier whose values are not all known yet is taken at its mildest."""
    return Rolls(
        Way(dice, modifier if modifier.values else one_of([int(modifier.nearest(0))]))
        for dice, modifier in rolls_of(table.dice, Bounds()).ways
    )


def _overlaps(rows: list[TableRow], rolls: Rolls) -> Iterator[Problem]:
    farthest, *others = sorted(rows, key=run_of)
    for row in others:
        (low, high), (_, covered) = run_of(row), run_of(farthest)
        if low <= covered:
            shared = low, min(high, covered)
            first, second = sorted((farthest.span, row.span), key=lambda span: span.start)
            other = "this row gives it twice" if first == second else f"the other is on line {first.line}"
            named = rolls.among(*shared) if not any(map(isinf, shared)) else []
            title = f"{totals_have(named or [shared])} two rows{rolls.chance_told(*shared)}"
            yield Problem(title, second, f"{other}; each roll needs exactly one")
        if high > covered:
            farthest = row


def _missing(gap: Gap, rolls: Rolls, dice_span: Span) -> Problem:
    runs = rolls.among(gap.low, gap.high)
    beside = gap.over or gap.under
    assert beside
    wider = "widen one"
    if gap.over is None and isinf(runs[-1][1]) and beside.low is not None:
        wider = f"write this one as {beside.low}+"
    title = f"{totals_have(runs)} no row{rolls.chance_told(gap.low, gap.high)}"
    return Problem(title, beside.span, f"every roll of {dice_span.text} needs a row: add one, or {wider}")


def _swallowed(gap: Gap, rolls: Rolls, lines: Mapping[Span, Span]) -> Problem | None:
    """Pasting from a PDF often runs two rows together."""
    runs = rolls.among(gap.low, gap.high)
    if gap.under is None:
        return None
    line, first = lines[gap.under.span], f"0*{int(runs[0][0])}"
    as_range = rf"(?<![\w-]){first}(?: ?(?:[-‒–—−]|to) ?\d+\b|\+)"
    as_sentence = rf"(?<=[.!?”\"] ){first}\b|(?<= ){first}(?=[.):] +\w)"
    found = re.compile(f"{as_range}|{as_sentence}").search(line.text, gap.under.span.end - line.start)
    if not found:
        return None
    title = f"{totals_have(runs)} no row, and seems to stand inside the row above"
    hint = f'start a new line here, as in "| {found[0]} | ..."'
    return Problem(title + rolls.chance_told(gap.low, gap.high), line.part(*found.span()), hint)
