"""The tables that authors draw with bars: their headings, rows and cells."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from racedsl.check.names import Names
from racedsl.check.values.expressions import check_constant
from racedsl.diagnostics.problems import Fault, fault
from racedsl.diagnostics.source import Span
from racedsl.dice.notation import from_language_1
from racedsl.model.kinds import Basic, Kind, ListOf, Type, describe
from racedsl.model.pasted_numbers import UnclearNumber, plain_number
from racedsl.model.values import read_value
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_text, parse_value
from racedsl.syntax.rows import is_rule, is_split_by_tabs
from racedsl.syntax.typography import QUOTES, is_quoted, plain_name

# The language's own columns, by the one that shows what sort of table it is.
_BUILT_IN_COLUMNS = {
    "Name": ("Name",),
    "Count": ("Count",),
    "Effect": ("Effect",),
    "Text": ("Text",),
    "Pattern": ("Pattern",),
    "Place": ("Place", "At", "Turn", "East", "North"),
    "Space": ("Space", "Landing", "Passing"),
    "Stretch": ("Stretch", "From", "To", "Length"),
}


@dataclass(frozen=True)
class Grid:
    headings: tuple[tree.Name, ...]
    rows: tuple[tree.Row, ...]
    """Each has a cell under every heading."""

    def column(self, heading: str) -> int | None:
        return next((place for place, each in enumerate(self.headings) if each.text == heading), None)

    def needed_column(self, heading: str, example: str) -> int:
        if (place := self.column(heading)) is None:
            raise fault(f'this table needs a column called "{heading}"', self.headings[0].span, example)
        return place


def cell_name(cell: Span) -> tree.Name:
    return tree.Name(cell, plain_name(cell.text.strip(QUOTES + "*").replace("\\|", "|")))


def member_name(cell: Span) -> str:
    """In quotes it is taken letter for letter, since no rule has to spell it."""
    return cell.text[1:-1].replace("\\|", "|") if is_quoted(cell.text) else cell_name(cell).text


def read_grid(rows: tuple[tree.Row, ...]) -> Grid:
    return grid_of(lined_up_rows(rows))


def lined_up_rows(rows: tuple[tree.Row, ...]) -> list[tree.Row]:
    return _lined_up([row for row in rows if not is_rule(row.span.text)] or list(rows))


def grid_of(rows: list[tree.Row], *, blanks_allowed: bool = False) -> Grid:
    """`blanks_allowed` is for a table whose columns need no headings, since no rule names them."""
    header, *body = rows
    if not body or not header.cells:
        raise fault(
            "this table has headings but no rows",
            header.span,
            "the first row names the columns: add the others under it",
        )
    headings = _headings(header, blanks_allowed)
    full = []
    for row in body:
        cells = row.cells[: len(headings)]
        if extra := [cell for cell in row.cells[len(headings) :] if cell.text and cell.text[0] != "#"]:
            title = f"this row has {len(row.cells)} cells, but the table has {len(headings)} columns"
            raise fault(title, extra[0], "give each column a heading. A bar inside a cell is written \\|")
        end = len(row.span.text)
        full.append(tree.Row(row.span, cells + (row.span.part(end, end),) * (len(headings) - len(cells))))
    return Grid(headings, tuple(full))


def row_names(rows: tuple[tree.Row, ...] | None) -> list[str]:
    """What stands under "Name". A faulty table has none, and is reported when it is read in full."""
    with suppress(Fault):
        if rows and (column := (grid := read_grid(rows)).column("Name")) is not None:
            return [cell_name(row.cells[column]).text for row in grid.rows]
    return []


def _headings(header: tree.Row, blanks_allowed: bool) -> tuple[tree.Name, ...]:
    """Those that the language itself reads may be in any case."""
    typed = [cell_name(cell) for cell in header.cells]
    titles = {heading.text.title() for heading in typed}
    built_in = {each for sign, group in _BUILT_IN_COLUMNS.items() if sign in titles for each in group}
    headings: list[tree.Name] = []
    for heading in typed:
        text = heading.text.title() if heading.text.title() in built_in else heading.text
        if (text or not blanks_allowed) and any(text == each.text for each in headings):
            title = f'two columns are called "{text}"' if text else "two columns have no heading"
            raise fault(title, heading.span, "give each its own name")
        headings.append(tree.Name(heading.span, text))
    return tuple(headings)


def _lined_up(rows: list[tree.Row]) -> list[tree.Row]:
    """Among tabs, an empty first cell looks like indentation, and lining up looks like empty cells."""
    if not is_split_by_tabs(rows[0].span.text) or "\t" not in rows[0].span.line_text:
        return rows
    if not all(cell.text for cell in rows[0].cells):
        return [tree.Row(row.span, tuple(cell for cell in row.cells if cell.text)) for row in rows]
    filled = [tuple(cell for cell in row.cells if cell.text) for row in rows]
    width = max(map(len, filled))
    leads = [row.span.line_text[: row.span.column - 1].count("\t") for row in rows]
    least = min(leads)
    lined_up = []
    for row, lead, cells in zip(rows, leads, filled, strict=True):
        if lead > least and len(row.cells) < width and row.span.line_text.count("\t") - lead + 2 == width:
            cells = (row.span.part(0, 0), *row.cells)
        elif len(row.cells) <= width or len(cells) < width:
            cells = row.cells
        lined_up.append(tree.Row(row.span, cells))
    return lined_up


def cell_value(names: Names, cell: Span, type_: Type) -> Any:
    """A plain value as a spreadsheet would hold it, or a sum of settings."""
    if type_ is Basic.TEXT:
        return check_constant(names, parse_text(cell), type_)
    if isinstance(type_.item if isinstance(type_, ListOf) else type_, Kind):
        raise fault(
            "this can only be set during play",
            cell,
            "leave it empty, and use a step such as: set Driver to Rival",
        )
    if not cell.text:
        raise fault("this cell is empty", cell, f"fill it in with {describe(type_)}")
    text = plain_name(cell.text)
    if cell.source.language == 1:
        text = from_language_1(text) if type_ is Basic.DICE else text
    elif type_ is Basic.NUMBER:
        try:
            text = plain_number(text, likely_mark=",")
        except UnclearNumber as unclear:
            raise fault(unclear.title, cell, unclear.hint) from None
    try:
        return read_value(text, type_)
    except ValueError:
        return check_constant(names, parse_value(cell), type_)
