"""A spreadsheet's rows and cells, whichever way it was saved."""

from dataclasses import dataclass
from typing import NamedTuple

from racedsl.diagnostics.problems import Problem
from racedsl.diagnostics.source import Source, Span

LARGEST_WORKBOOK = 10_000_000
"""In bytes, once unpacked."""
SAVE_AS = "choose File > Save As, and the type XLSX or CSV"


class Flaw(NamedTuple):
    title: str
    hint: str


@dataclass(frozen=True)
class Cell:
    text: str = ""
    flaw: Flaw | None = None
    """Why it can't be trusted. That matters only in a column that is used."""
    is_number: bool = False
    """It was saved as a number, so its text has a decimal point and no marks between thousands."""

    def __bool__(self) -> bool:
        return bool(self.text or self.flaw)


@dataclass(frozen=True)
class RosterRow:
    number: int
    span: Span
    cells: list[Cell]

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


@dataclass(frozen=True)
class RosterSheet:
    """One sheet of a workbook, or one way of splitting a text file's lines. Blank rows are left out."""

    rows: list[RosterRow]
    title: str = ""
    separator: str = ""
    problem: Problem | None = None
    """Why rows are missing from it."""


def error_in(text: str) -> Flaw:
    return Flaw(f'"{text}" is a spreadsheet\'s error, and no value', "mend its formula, or type the value")


def line_of(source: Source, index: int) -> Span:
    start = source.line_starts[index]
    return Span(source, start, start + len(Span(source, start, start).line_text))
