"""Rows of cells in columns, within a width."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from racedsl_app.terminal.fitting import clipped, flat, wrapped

GAP = 2
_NARROWEST_WRAPPED = 10

Rows = Sequence[Sequence[str | Text]]


def grid(headings: Sequence[str], rows: Rows, align: str, width: int) -> list[list[Text]]:
    """The lines of the heading, if any is given, and then those of each row.

    `align` has a sign for each column: > right, < left, ~ left and free to wrap. Empty columns go.
    """
    columns = _columns(headings, rows)
    signs = [align[place : place + 1] for place in columns]
    titles = [headings[place] if place < len(headings) else "" for place in columns]
    widths = _widths(titles, list(columns.values()), signs, width)
    blocks = []
    if any(headings):
        stacks = [wrapped(Text(title, "dim"), size) for title, size in zip(titles, widths, strict=True)]
        tallest = max(map(len, stacks), default=0)
        blocks.append([[Text()] * (tallest - len(stack)) + stack for stack in stacks])
    for number in range(len(rows)):
        cells = (column[number] for column in columns.values())
        blocks.append([wrapped(cell, size) for cell, size in zip(cells, widths, strict=True)])
    return [[_line(cells, widths, signs, width) for cells in zip_longest(*block)] for block in blocks]


def unwrapped_width(headings: Sequence[str], rows: Rows, *, stacked: bool = True) -> int:
    """The least in which no cell wraps, with the words of a heading above each other or side by side."""
    measure = _longest_word if stacked else cell_len
    columns = _columns(headings, rows)
    return sum(max(measure(headings[place]), _widest(cells)) + GAP for place, cells in columns.items()) - GAP


def _columns(headings: Sequence[str], rows: Rows) -> dict[int, list[Text]]:
    columns = enumerate(zip_longest(*rows, fillvalue=""))
    return {place: [flat(cell) for cell in cells] for place, cells in columns if any(cells)}


def _widest(cells: Sequence[Text]) -> int:
    return max(cell.cell_len for cell in cells)


def _longest_word(text: str) -> int:
    return max(map(cell_len, text.split()), default=0)


def _widths(titles: list[str], columns: list[list[Text]], signs: list[str], width: int) -> list[int]:
    """Headings stack first, then free columns wrap, then all wrap, and at last words are folded."""
    room = width - GAP * (len(columns) - 1)
    cells = [_widest(column) for column in columns]
    widths = [max(size, cell_len(title)) for size, title in zip(cells, titles, strict=True)]
    if sum(widths) <= room:
        return widths
    stacked = [max(size, _longest_word(title)) for size, title in zip(cells, titles, strict=True)]
    words = [
        _longest_word(" ".join((title, *(cell.plain for cell in column))))
        for title, column in zip(titles, columns, strict=True)
    ]
    free = [
        min(size, max(word, _NARROWEST_WRAPPED)) if sign == "~" else size
        for size, word, sign in zip(stacked, words, signs, strict=True)
    ]
    folded = [
        min(size, _NARROWEST_WRAPPED) if sign == "~" else size
        for size, sign in zip(words, signs, strict=True)
    ]
    widths = [min(size, max(1, room)) for size in widths]
    for floors in (stacked, free, words, folded, [2] * len(widths)):
        while sum(widths) > room and (spare := [at for at, size in enumerate(widths) if size > floors[at]]):
            widths[max(spare, key=widths.__getitem__)] -= 1
    return widths


def _line(cells: Sequence[Text | None], widths: list[int], signs: list[str], width: int) -> Text:
    line, owed = Text(), 0
    for cell, size, sign in zip(cells, widths, signs, strict=True):
        if cell:
            spare = size - cell.cell_len
            line.append(" " * (owed + spare * (sign == ">")))
            line.append_text(cell)
            owed = GAP + spare * (sign != ">")
        else:
            owed += size + GAP
    return clipped(line, width)
