"""Checks the tables that are rolled on."""

from itertools import pairwise

from racedsl.check.expressions import check_as, check_text
from racedsl.check.grids import read_grid
from racedsl.check.names import Names, Scope
from racedsl.check.ranges import read_range
from racedsl.check.statements import check_block
from racedsl.dice import Dice, DiceError, percent
from racedsl.model.constants import NotConstant, constant_value
from racedsl.model.kinds import Basic
from racedsl.model.ruleset import Table, TableRow
from racedsl.problems import closest, fault
from racedsl.source import Span
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_effects, parse_text


def check_table(names: Names, table: Table, node: tree.Table, scope: Scope) -> None:
    table.dice = check_as(names, node.dice, scope, Basic.DICE)
    grid = read_grid(node.rows)
    effect = grid.column("Effect")
    for heading in grid.headings:
        if effect is None and closest(heading.text, ["Effect"]):
            raise fault("what a row does goes in a column called Effect", heading.span)
    texts = [place for place in range(1, len(grid.headings)) if place != effect]
    table.text_headings = tuple(grid.headings[place].text for place in texts)
    for row in grid.rows:
        with names.line():
            low, high = read_range(row.cells[0])
            written = tuple(check_text(names, parse_text(row.cells[place]), scope) for place in texts)
            steps = parse_effects(row.cells[effect]) if effect and row.cells[effect].text else ()
            effects = check_block(names, tuple(_hand_on(names, step, table) for step in steps), scope)
            table.rows.append(TableRow(row.cells[0], low, high, written, effects))
    if len(table.rows) == len(grid.rows):
        _check_coverage(table, node.dice.span)


def _hand_on(names: Names, step: tree.Statement, table: Table) -> tree.Statement:
    """A rule named alone in a cell is given the table's own parameters of the same names."""
    if isinstance(step, tree.Call) and not step.arguments and (rule := names.procedures.get(step.name.text)):
        own = {each.variable.name for each in table.parameters}
        arguments = tuple(
            tree.Argument(step.span, each.preposition, tree.Name(step.span, each.variable.name))
            for each in rule.parameters
            if each.variable.name in own
        )
        return tree.Call(step.span, step.name, arguments)
    return step


def _check_coverage(table: Table, dice_span: Span) -> None:
    rows = sorted(table.rows, key=lambda row: -float("inf") if row.low is None else row.low)
    for above, below in pairwise(rows):
        if above.high is None or below.low is None or below.low <= above.high:
            shared = below.low if below.low is not None else min(above.high or 0, below.high or 0)
            raise fault(f"{shared} has two rows", below.span, f"the other is on line {above.span.line}")
    try:
        dice: Dice = constant_value(table.dice)
        odds = dice.odds
    except (NotConstant, ZeroDivisionError):
        return
    except DiceError as error:
        raise fault(error.message, dice_span, error.hint) from None
    edges = [None, *(edge for row in rows for edge in (row.low, row.high)), None]
    for place, row in enumerate([*rows, rows[-1]]):
        after, before = edges[2 * place : 2 * place + 2]
        if (place == 0 and before is None) or (place == len(rows) and after is None):
            continue
        low, high = odds.low if after is None else after + 1, odds.high if before is None else before - 1
        if (high is None or low <= high) and (chance := odds.between(low, high)):
            gap = (
                f"{low} and above have"
                if high is None
                else f"{low} has"
                if low == high
                else f"{low}-{high} has"
            )
            raise fault(f"{gap} no row ({percent(chance)})", row.span, f"every roll of {dice} needs one")
    table.chances = tuple(odds.between(row.low, row.high) for row in table.rows)
