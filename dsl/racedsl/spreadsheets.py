"""A spreadsheet's file as rows of text, whether it was saved as CSV or as a workbook."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from racedsl.problems import Fault, fault
from racedsl.reading import OLD_OFFICE_START, ZIP_START, as_text, read_bytes
from racedsl.source import Source, Span, one_line

LARGEST_WORKBOOK = 10_000_000
"""In bytes, once unpacked."""
MOST_CELLS = 200_000
_SEPARATORS = ",;\t|"
_SAVE_AS = "choose File > Save As, and the type XLSX or CSV"
# How each sort of file starts, what else marks it, what it is, and how it becomes a roster.
_UNREADABLE = (
    (
        OLD_OFFICE_START,
        b"",
        "an old Excel file (XLS), or has a password",
        f"in Excel, {_SAVE_AS}, with no password",
    ),
    (ZIP_START, b"opendocument.spreadsheet", "a LibreOffice spreadsheet (ODS)", f"in Calc, {_SAVE_AS}"),
    (
        ZIP_START,
        b"Index/Document.iwa",
        "a Numbers file",
        "in Numbers, choose File > Export To > Excel or CSV",
    ),
    (ZIP_START, b"xl/workbook.bin", "a binary workbook (XLSB)", f"in Excel, {_SAVE_AS}"),
    (b"{\\rtf", b"", "rich text (RTF)", "paste its table into a spreadsheet, and save that as XLSX or CSV"),
    (b"%PDF-", b"", "a PDF", "paste its table into a spreadsheet, and save that as XLSX or CSV"),
)


@dataclass(frozen=True)
class Row:
    number: int
    span: Span
    cells: list[str]
    uncalculated: frozenset[int] = frozenset()
    """The places of formulas that were saved without their results."""


@dataclass(frozen=True)
class Page:
    """One sheet of a workbook, or one way of splitting a text file's lines. Blank rows are left out."""

    rows: list[Row]
    title: str = ""


def read_pages(path: Path) -> list[Page]:
    name = one_line(path)
    return pages_in(read_bytes(path, name, LARGEST_WORKBOOK), name, path)


def pages_in(content: bytes, name: str, path: Path | None = None) -> list[Page]:
    for start, mark, sort, advice in _UNREADABLE:
        if content.startswith(start) and mark in content:
            raise fault(f'"{name}" is {sort}, which I can\'t read', hint=advice)
    if content.startswith(ZIP_START):
        return _workbook_pages(content, name)
    return text_pages(Source(name, as_text(content, name), path))


def text_pages(source: Source) -> list[Page]:
    if not source.text.strip():
        raise fault(f'"{source.name}" is empty', hint='"racedsl new GAME --roster" writes one to fill in')
    separators = [each for each in _SEPARATORS if each in source.text] or [","]
    return [Page(list(_text_rows(source, separator))) for separator in separators]


def _text_rows(source: Source, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(source.text), delimiter=separator, skipinitialspace=True)
    line = 0
    try:
        for number, cells in enumerate(reader, 1):
            span, line = _line(source, line), reader.line_num
            if any(cell.strip() for cell in cells):
                yield Row(number, span, [" ".join(cell.split()) for cell in cells])
    except csv.Error as error:
        raise fault(f'I can\'t read "{source.name}" as CSV: {error}') from None


def _line(source: Source, index: int) -> Span:
    start = source.line_starts[index]
    return Span(source, start, start + len(Span(source, start, start).line_text))


def _workbook_pages(content: bytes, name: str) -> list[Page]:
    from zipfile import ZipFile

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
        hint = f"open it in a spreadsheet program, {_SAVE_AS}"
        raise fault(f'"{name}" is damaged, or is not a workbook', hint=hint) from None


def _too_large(name: str, limit: str) -> Fault:
    return fault(f'"{name}" is too large', hint=f"the limit is {limit}; copy the roster to a new workbook")


class _Workbook:
    def __init__(self, content: bytes, name: str) -> None:
        from openpyxl import load_workbook

        self.name = name
        self.cells_left = MOST_CELLS
        # Only the formulas tell an empty cell from one whose result was never saved.
        self.results, self.formulas = (
            load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )

    def pages(self) -> list[Page]:
        sheets = zip(self.results.worksheets, self.formulas.worksheets, strict=True)
        return [
            self._page(results, formulas) for results, formulas in sheets if results.sheet_state == "visible"
        ]

    def _spend(self, cells: int) -> None:
        self.cells_left -= cells
        if self.cells_left < 0:
            raise _too_large(self.name, f"{MOST_CELLS:,} cells")

    def _page(self, results: Any, formulas: Any) -> Page:
        # Some programs state a sheet's size wrongly.
        results.reset_dimensions()
        formulas.reset_dimensions()
        grid: list[list[str]] = []
        uncalculated: list[frozenset[int]] = []
        for cells, written in zip_longest(results.rows, formulas.rows, fillvalue=()):
            grid.append([_cell_text(cell) for cell in cells])
            self._spend(1 + len(cells) + sum(map(len, grid[-1])) // 100)
            uncalculated.append(
                frozenset(
                    place
                    for place, cell in enumerate(cells)
                    if written[place].data_type == "f" and cell.value is None and cell.data_type != "str"
                )
            )
        self._fill_merged(results, grid)
        title = one_line(results.title)
        source = Source(self.name, "\n".join(" | ".join(cells).rstrip(" |") for cells in grid))
        rows = [
            Row(index + 1, _line(source, index), cells, uncalculated[index])
            for index, cells in enumerate(grid)
            if any(cells) or uncalculated[index]
        ]
        return Page(rows, title)

    def _fill_merged(self, sheet: Any, grid: list[list[str]]) -> None:
        """A cell that is merged down a column speaks for each row that has anything else in it."""
        from openpyxl.utils import range_boundaries

        # openpyxl gives merged cells only by making an object for each, and a range can hold billions.
        with sheet._get_source() as xml:
            ranges = re.findall(rb"""mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""", xml.read())
        for each in ranges:
            left, top, _, bottom = range_boundaries(each.decode())
            first, *below = grid[top - 1 : bottom] or [[]]
            self._spend(1 + len(below) * left)
            for cells in filter(any, below) if len(first) >= left else ():
                cells += [""] * (left - len(cells))
                cells[left - 1] = first[left - 1]


def _cell_text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool():
            return "yes" if cell.value else "no"
        case int() | float() if "%" in cell.number_format:
            return f"{cell.value * 100:.13g}%"
        case float():
            return f"{cell.value:.15g}"
    return " ".join(one_line(cell.value).split())
