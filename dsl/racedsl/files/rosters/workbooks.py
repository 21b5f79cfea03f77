"""The sheets of an XLSX file, with each cell as the text that it stands for."""

import datetime
import io
import posixpath
import re
import warnings
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from racedsl.diagnostics.problems import Fault, fault
from racedsl.diagnostics.source import Source, one_line
from racedsl.files.rosters.sheet_rows import (
    LARGEST_WORKBOOK,
    SAVE_AS,
    Cell,
    Flaw,
    RosterRow,
    RosterSheet,
    error_in,
    line_of,
)

MOST_CELLS = 200_000
_UNCALCULATED = Flaw(
    "this formula was saved without its result",
    "type the value in its place, or have a spreadsheet program recalculate the file and save it again",
)
# In a number's format: quoted text, an escaped character, padding, and a colour or currency.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


def workbook_pages(content: bytes, name: str) -> list[RosterSheet]:
    try:
        if len(content) > LARGEST_WORKBOOK or (
            sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > LARGEST_WORKBOOK
        ):
            raise _too_large(name, f"{LARGEST_WORKBOOK:,} bytes unpacked")
        # openpyxl warns of each feature that it would lose on saving, and nothing is saved here.
        with warnings.catch_warnings(action="ignore"):
            return _Workbook(content, name).pages()
    except Fault:
        raise
    except Exception:
        # A damaged file can fail anywhere in the zip and XML readers, with any exception.
        hint = f"open it in a spreadsheet program, {SAVE_AS}"
        raise fault(f'"{name}" is damaged, or is not a workbook', hint=hint) from None


def _too_large(name: str, limit: str) -> Fault:
    return fault(f'"{name}" is too large', hint=f"the limit is {limit}; copy the roster to a new workbook")


@dataclass(frozen=True)
class _Relation:
    sort: str
    path: str


class _Package:
    """What openpyxl does not tell, read from the file's own XML.

    It gives merged cells only by making an object for each, and a range can hold billions. It also reports
    `fullCalcOnLoad` as set where the file leaves it out.
    """

    def __init__(self, content: bytes) -> None:
        self._parts = ZipFile(io.BytesIO(content))
        path = next(each.path for each in self._relations("").values() if each.sort == "officeDocument")
        book, relations = fromstring(self._parts.read(path)), self._relations(path)
        self.awaits_calculation = any(
            each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr")
        )
        self._sheets = {
            sheet.get("name"): relations[value].path
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id") and value in relations
        }

    def _relations(self, path: str) -> dict[str, _Relation]:
        folder, file = posixpath.split(path)
        return {
            each.get("Id"): _Relation(
                posixpath.basename(each.get("Type")),
                posixpath.normpath(posixpath.join(folder, each.get("Target"))).lstrip("/"),
            )
            for each in fromstring(self._parts.read(posixpath.join(folder, "_rels", f"{file}.rels")))
        }

    def merged_ranges(self, title: str) -> list[str]:
        sheet = fromstring(self._parts.read(self._sheets[title]))
        return [each.get("ref") for each in sheet.iterfind("{*}mergeCells/{*}mergeCell")]


class _Workbook:
    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        self.cells_left = MOST_CELLS
        self.package = _Package(content)
        # Only the formulas tell an empty cell from one whose result was never saved.
        self.results, self.formulas = (
            load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )

    def pages(self) -> list[RosterSheet]:
        sheets = zip(self.results.worksheets, self.formulas.worksheets, strict=True)
        return [
            self._page(results, formulas) for results, formulas in sheets if results.sheet_state == "visible"
        ]

    def _spend(self, cells: int) -> None:
        self.cells_left -= cells
        if self.cells_left < 0:
            raise _too_large(self.name, f"{MOST_CELLS:,} cells")

    def _page(self, results: Any, formulas: Any) -> RosterSheet:
        # Some programs state a sheet's size wrongly.
        results.reset_dimensions()
        formulas.reset_dimensions()
        grid: list[list[Cell]] = []
        for cells, written in zip_longest(results.rows, formulas.rows, fillvalue=()):
            grid.append([self._cell(cell, written[place]) for place, cell in enumerate(cells)])
            self._spend(1 + len(cells) + sum(len(cell.text) for cell in grid[-1]) // 100)
        self._fill_merged(results.title, grid)
        lines = (" | ".join(cell.text for cell in cells).rstrip(" |") for cells in grid)
        source = Source(self.name, "\n".join(lines))
        rows = [
            RosterRow(index + 1, line_of(source, index), cells)
            for index, cells in enumerate(grid)
            if any(cells)
        ]
        return RosterSheet(rows, title=one_line(results.title))

    def _fill_merged(self, title: str, grid: list[list[Cell]]) -> None:
        """A cell that is merged down a column speaks for each row that has anything else in it."""
        for each in self.package.merged_ranges(title):
            left, top, _, bottom = range_boundaries(each)
            first, *below = grid[top - 1 : bottom] or [[]]
            self._spend(1 + len(below) * left)
            for cells in filter(any, below) if len(first) >= left else ():
                cells += [Cell()] * (left - len(cells))
                cells[left - 1] = first[left - 1]

    def _cell(self, cell: Any, written: Any) -> Cell:
        if written.data_type == "f" and self._lacks_result(cell):
            return Cell(flaw=_UNCALCULATED)
        match value := cell.value:
            case None:
                return Cell()
            case bool():
                return Cell("yes" if value else "no")
            case int() | float():
                return Cell(_number_text(value, cell.number_format), is_number=True)
            case datetime.date() | datetime.time() | datetime.timedelta():
                text = str(value).removesuffix(" 00:00:00")
                hint = "1/2 and May 1 turn into dates: type it again, with an apostrophe first"
                return Cell(text, Flaw(f'"{text}" is a date or a time', hint))
        text = " ".join(one_line(unescape(value)).split())
        return Cell(text, error_in(text) if cell.data_type == "e" else None)

    def _lacks_result(self, cell: Any) -> bool:
        """A program that can't calculate saves nothing, or saves 0 and asks for calculation on opening."""
        if cell.value is None:
            return bool(cell.data_type != "str")
        return self.package.awaits_calculation and cell.data_type == "n" and cell.value == 0


def _number_text(value: float, number_format: str) -> str:
    if "%" in _LITERAL.sub("", number_format):
        return f"{value * 100:.13g}%"
    return (f"{value:.15g}" if isinstance(value, float) else str(value)) + "%" * ("%" in number_format)
