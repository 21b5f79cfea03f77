"""A spreadsheet's file as rows of text, whether it was saved as CSV or as a workbook."""

import csv
import io
import re
from pathlib import Path

from racedsl.diagnostics.problems import Problem, fault
from racedsl.diagnostics.source import Source, Span, one_line
from racedsl.files.reading import OLD_OFFICE_START, ZIP_START, as_text, read_bytes
from racedsl.files.rosters.sheet_rows import (
    LARGEST_WORKBOOK,
    SAVE_AS,
    Cell,
    RosterRow,
    RosterSheet,
    error_in,
    line_of,
)

_SEPARATORS = ",;\t|"
# What Excel, Calc and Sheets export for a formula that failed.
_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)|Err:5\d\d")
# How each sort of file starts, what else marks it, what it is, and how it becomes a roster.
_UNREADABLE = (
    (
        OLD_OFFICE_START,
        b"",
        "an old Excel file (XLS), or has a password",
        f"in Excel, {SAVE_AS}, with no password",
    ),
    (ZIP_START, b"opendocument.spreadsheet", "a LibreOffice spreadsheet (ODS)", f"in Calc, {SAVE_AS}"),
    (
        ZIP_START,
        b"Index/Document.iwa",
        "a Numbers file",
        "in Numbers, choose File > Export To > Excel or CSV",
    ),
    (ZIP_START, b"xl/workbook.bin", "a binary workbook (XLSB)", f"in Excel, {SAVE_AS}"),
    (b"{\\rtf", b"", "rich text (RTF)", "paste its table into a spreadsheet, and save that as XLSX or CSV"),
    (b"%PDF-", b"", "a PDF", "paste its table into a spreadsheet, and save that as XLSX or CSV"),
)


def read_pages(path: Path) -> list[RosterSheet]:
    name = one_line(path)
    return pages_in(read_bytes(path, name, LARGEST_WORKBOOK), name, path)


def pages_in(content: bytes, name: str, path: Path | None = None) -> list[RosterSheet]:
    for start, mark, sort, advice in _UNREADABLE:
        if content.startswith(start) and mark in content:
            raise fault(f'"{name}" is {sort}, which I can\'t read', hint=advice)
    if content.startswith(ZIP_START):
        # openpyxl is slow to import.
        from racedsl.files.rosters.workbooks import workbook_pages

        return workbook_pages(content, name)
    return text_pages(Source(name, as_text(content, name), path))


def text_pages(source: Source) -> list[RosterSheet]:
    if not source.text.strip():
        raise fault(f'"{source.name}" is empty', hint='"racedsl new GAME --roster" writes one to fill in')
    separators = [each for each in _SEPARATORS if each in source.text] or [","]
    return [_text_page(source, separator) for separator in separators]


def _text_page(source: Source, separator: str) -> RosterSheet:
    lines = io.StringIO(source.text.removesuffix("\n") + "\n").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[RosterRow] = []
    start = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any("\n" in cell for cell in cells) and _runs_on(
                lines[start : reader.line_num], separator, rows
            ):
                return RosterSheet(
                    rows, separator=separator, problem=_open_quote(line_of(source, start), separator)
                )
            if any(cell.strip() for cell in cells):
                rows.append(RosterRow(number, line_of(source, start), list(map(_cell, cells))))
            start = reader.line_num
    except csv.Error as error:
        hint = "look for a quote that is never closed"
        problem = Problem(f"I can't read this row as CSV: {error}", line_of(source, start), hint)
        return RosterSheet(rows, separator=separator, problem=problem)
    return RosterSheet(rows, separator=separator)


def _cell(saved: str) -> Cell:
    text = " ".join(saved.split())
    return Cell(text, error_in(text) if _ERROR.fullmatch(text) else None)


def _runs_on(lines: list[str], separator: str, above: list[RosterRow]) -> bool:
    """Whether a quoted cell over several lines is never closed, or has taken in rows up to another quote."""
    # A space after a closing quote does no harm, but a strict reader would stop at it.
    tight = (re.sub(f'" +(?=[{separator}\\n])', '"', line) for line in lines)
    try:
        next(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    widths = {line.count(separator) + 1 for line in lines}
    return len(widths) == 1 and widths != {1} and any({len(row.cells)} == widths for row in above)


def _open_quote(line: Span, separator: str) -> Problem:
    opening = re.search(rf'(?:^|[{separator}]) *("(?:[^"]|"")*+)$', line.text)
    return Problem(
        "this quote is not closed on its row, so it would take in the rows below",
        line.part(*opening.span(1)) if opening else line,
        "close it, or take it out",
    )
