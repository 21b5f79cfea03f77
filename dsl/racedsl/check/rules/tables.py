"""Checks the tables that are rolled on."""

from contextlib import suppress
from dataclasses import replace

from racedsl.analysis.constants import value_if_known
from racedsl.check.data.grids import Grid, grid_of
from racedsl.check.data.ranges import Range, read_ranges
from racedsl.check.names import Names, Scope
from racedsl.check.rules.coverage import check_coverage
from racedsl.check.rules.table_layout import in_one_run
from racedsl.check.steps.statements import check_block
from racedsl.check.values.expressions import check_as, check_text
from racedsl.diagnostics.problems import Fault, Problem, closest, fault
from racedsl.diagnostics.source import Span
from racedsl.dice import parse_dice
from racedsl.model.expressions import Text
from racedsl.model.kinds import Basic
from racedsl.model.ruleset import Table, TableRow
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_effects, parse_text

# The dice whose highest face is marked with zeros.
_ZERO_MEANS = {parse_dice(f"d{sides}"): sides for sides in (10, 100, 1000)}
_AS_WORDS = (
    'if this is for the GM to read, put it in quotes, or give the column another name, such as "Result"'
)


def check_table(names: Names, table: Table, node: tree.Table, scope: Scope) -> None:
    table.dice = check_as(names, node.dice, scope, Basic.DICE)
    grid = grid_of(in_one_run(node.rows, value_if_known(table.dice)), blanks_allowed=True)
    effect = _effect_column(names, grid)
    texts = [place for place in range(1, len(grid.headings)) if place != effect]
    table.text_headings = tuple(grid.headings[place].text for place in texts)
    steps = _read_effects(names, [row.cells[effect] for row in grid.rows]) if effect else {}
    rolls = _read_rolls(names, table, [row.cells[0] for row in grid.rows])
    for row in grid.rows:
        written = tuple(_text(names, row.cells[place], scope) for place in texts)
        own_steps = steps.get(row.cells[effect], ()) if effect else ()
        effects = check_block(names, tuple(_hand_on(names, step, table) for step in own_steps), scope)
        for low, high in rolls.get(row.cells[0], ()):
            table.rows.append(TableRow(row.cells[0], low, high, written, effects))
    if len(rolls) == len(grid.rows):
        check_coverage(table, node.dice.span, {row.cells[0]: row.span for row in grid.rows})


def _read_rolls(names: Names, table: Table, cells: list[Span]) -> dict[Span, list[Range]]:
    top = _ZERO_MEANS.get(value_if_known(table.dice))
    rolls = {}
    for cell in cells:
        with names.line():
            rolls[cell] = read_ranges(cell, zero_is_ten=top == 10)
    if top is None or any(high is None or high >= top for ranges in rolls.values() for _, high in ranges):
        return rolls
    for ranges in rolls.values():
        for low, high in [each for each in ranges if each[0] == 0]:
            ranges.remove((low, high))
            ranges += [(1, high), (top, top)] if high else [(top, top)]
    return rolls


def _text(names: Names, cell: Span, scope: Scope) -> Text:
    """A cell that is switched off is left blank, since its roll still needs a row."""
    with names.line():
        text = parse_text(cell)
        with names.line(text, scope=scope):
            return check_text(names, text, scope)
    return Text(Basic.TEXT, ())


def _effect_column(names: Names, grid: Grid) -> int | None:
    """`Effects` will do for `Effect`. So will `Affect` if it holds steps, but not `Defect` over text."""
    if exact := grid.column("Effect"):
        return exact
    for place, heading in enumerate(grid.headings[1:], 1):
        if closest(heading.text, ["Effect"]) and (
            heading.text.casefold() in ("effect", "effects", "effect(s)")
            or any(_holds_steps(names, row.cells[place]) for row in grid.rows)
        ):
            return place
    return None


def _holds_steps(names: Names, cell: Span) -> bool:
    with suppress(Fault):
        return not cell.text.startswith(('"', "“")) and not _unknown_rules(names, parse_effects(cell))
    return False


def _unknown_rules(names: Names, steps: tree.Block) -> list[tree.Name]:
    called = [step.name for step in steps if isinstance(step, tree.Call)]
    sorts = (names.procedures, names.checks, names.tables, names.dormant)
    return [name for name in called if not any(name.text in sort for sort in sorts)]


def _read_effects(names: Names, cells: list[Span]) -> dict[Span, tree.Block]:
    steps: dict[Span, tree.Block] = {}
    unread: list[Problem] = []
    for cell in (cell for cell in cells if cell.text.strip("-–—")):
        try:
            steps[cell] = _read_effect(names, cell)
        except Fault as found:
            unread += found.problems[:1]
    if len(unread) > max(2, len(steps)):
        title = f"this and {len(unread) - 1} more of the table's effects are not steps that I can read"
        unread = [Problem(title, unread[0].span, _AS_WORDS)]
    with names.line():
        if unread:
            raise Fault(*unread)
    return steps


def _read_effect(names: Names, cell: Span) -> tree.Block:
    try:
        steps = parse_effects(cell)
    except Fault as found:
        problem = found.problems[0]
        if cell.text.startswith(('"', "“")):
            raise
        if cell.text[0].islower():
            hint = f"{problem.hint} ({_AS_WORDS})" if problem.hint else _AS_WORDS
            raise Fault(replace(problem, hint=hint)) from None
        raise fault("I can't read this effect as steps", cell, _AS_WORDS) from None
    for name in _unknown_rules(names, steps):
        if not closest(name.text, names.procedures):
            raise fault(f'I don\'t know a rule called "{name.text}"', name.span, _AS_WORDS)
    return steps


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
