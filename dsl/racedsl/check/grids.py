"""The tables that authors draw with bars: their headings, rows and cells."""

import re
from dataclasses import dataclass
from typing import Any

from racedsl.check.expressions import check_constant
from racedsl.check.names import Names
from racedsl.model.kinds import Basic, Kind, ListOf, Type
from racedsl.model.values import read_value
from racedsl.problems import fault
from racedsl.source import Span
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_text, parse_value

_MARKDOWN_RULE = re.compile(r"[|:\s]*-{2,}[-|:\s]*")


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
    return tree.Name(cell, " ".join(cell.text.strip('"“”*').replace("’", "'").split()))


def read_grid(rows: tuple[tree.Row, ...]) -> Grid:
    header, *body = [row for row in rows if not _MARKDOWN_RULE.fullmatch(row.span.text)] or rows
    if not body or not header.cells:
        raise fault("this table has headings but no rows", header.span, "the first row names the columns")
    headings = tuple(map(cell_name, header.cells))
    for place, heading in enumerate(headings):
        if heading.text in (earlier.text for earlier in headings[:place]):
            raise fault(f'two columns are called "{heading.text}"', heading.span)
    full = []
    for row in body:
        if len(row.cells) > len(headings):
            title = f"this row has {len(row.cells)} cells, but the table has {len(headings)} columns"
            raise fault(title, row.cells[len(headings)])
        end = len(row.span.text)
        full.append(
            tree.Row(row.span, row.cells + (row.span.part(end, end),) * (len(headings) - len(row.cells)))
        )
    return Grid(headings, tuple(full))


def cell_value(names: Names, cell: Span, type_: Type) -> Any:
    """A plain value as a spreadsheet would hold it, or a sum of settings."""
    if type_ is Basic.TEXT:
        return check_constant(names, parse_text(cell), type_)
    if isinstance(type_.item if isinstance(type_, ListOf) else type_, Kind):
        raise fault("this can only be set during play", cell)
    if not cell.text:
        raise fault("this cell is empty", cell)
    try:
        return read_value(cell.text, type_)
    except ValueError:
        return check_constant(names, parse_value(cell), type_)
