"""Python for rolling on a table."""

import math
from collections.abc import Sequence

from racedsl.analysis.constants import value_if_known
from racedsl.codegen.declarations import inputs_of, steps
from racedsl.codegen.expressions import code, team_code
from racedsl.codegen.rolls.draws import Purpose, write_draw
from racedsl.codegen.secrecy import write_secret_condition, write_secret_value
from racedsl.codegen.steps.statements import write_block
from racedsl.codegen.writer import Frame, Writer
from racedsl.model.ruleset import Table, TableRow

_MOST_ROWS_TRIED = 5


def write_table(w: Writer, table: Table) -> None:
    w.span = table.span
    with steps(w, w.name("table", table), table.subject, inputs_of(table)) as frame:
        purpose = Purpose(table.name, "it" if table.subject else "None", table)
        if table in w.secrets.values:
            w.line("unrolled = secrecy.mark()")
        write_secret_value(w, table, team_code(w, frame))
        write_draw(w, code(w, table.dice, frame), "total", purpose)
        # Once the lower rows are ruled out, a row's top is enough to know it by.
        lowest = min((row.low for row in table.rows if row.low is not None), default=0)
        ruled_out = lowest - 1 if table.chances and lowest <= _least_total(table) else None
        rows = sorted(table.rows, key=lambda row: -math.inf if row.low is None else row.low)
        _write_rows(w, table, rows, ruled_out, frame)
        w.span = table.span
        hint = w.constant(
            'add a row for it, or open the ends of the table, as in "2 or less" and "12 or more"'
        )
        w.line(f"raise RuleError({w.constant(f'{table.name} has no row for ')} + str(total), {hint})")


def _write_rows(
    w: Writer, table: Table, rows: Sequence[TableRow], ruled_out: int | None, frame: Frame
) -> int | None:
    """Long runs are halved. The total is known to be above `ruled_out`, whose next value is returned."""
    lower, upper = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    tops = [row.high for row in lower if row.high is not None]
    if len(rows) > _MOST_ROWS_TRIED and len(tops) == len(lower):
        with w.block(f"if total <= {max(tops)}"):
            ruled_out = _write_rows(w, table, lower, ruled_out, frame)
        return _write_rows(w, table, upper, ruled_out, frame)
    for row in rows:
        w.span = row.span
        is_next = row.low is None or row.low - 1 == ruled_out
        within = f"total <= {row.high}" if row.high is not None else "True"
        within += f" and total >= {row.low}" * (not is_next)
        ruled_out = row.high if is_next else None
        with w.block(f"if {within}"):
            w.count(row)
            w.spend([row], len(table.rows).bit_length())
            text = f"' '.join([{', '.join(code(w, each, frame) for each in row.texts)}])"
            w.tell("Rolled", w.constant(table.name), "dice", "throw", text, about="it")
            if table in w.secrets.values:
                w.line("secrecy.back_to(unrolled)")
            write_secret_condition(w, table, team_code(w, frame))
            write_block(w, row.effects, frame, last=True)
            w.line(frame.way_out)
    return ruled_out


def _least_total(table: Table) -> float:
    dice = value_if_known(table.dice)
    return dice.odds.low if dice and not dice.odds.bottomless else -math.inf
