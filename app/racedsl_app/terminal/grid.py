"""Rows of cells in columns, within a width."""

from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from racedsl_app.terminal.fitting import clipped, flat, wrapped

GAP = 2
_NARROWEST_WRAPPED = 10


def grid(
    headings: Sequence[str], rows: Sequence[Sequence[str | Text]], align: str, width: int
) -> list[list[Text]]:
    """The lines of the heading, if any is given, and then those of each row.

    `align` has a sign for each column: > right, < left, ~ left and free to wrap. Empty columns go.
    """
    return TextGrid(headings, rows, align).blocks(width)


def across(widths: Sequence[int]) -> int:
    return sum(widths) + GAP * (len(widths) - 1)


class TextGrid:
    """For a caller who wants to know what room the columns need before they are drawn."""

    def __init__(self, headings: Sequence[str], rows: Sequence[Sequence[str | Text]], align: str) -> None:
        used = {at: cells for at, cells in enumerate(zip_longest(*rows, fillvalue="")) if any(cells)}
        self._headed, self._row_count = any(headings), len(rows)
        self._columns = [[flat(cell) for cell in cells] for cells in used.values()]
        self._titles = [headings[at] if at < len(headings) else "" for at in used]
        self._signs = [align[at : at + 1] for at in used]
        cells = [max(1, *(cell.cell_len for cell in column)) for column in self._columns]
        self.natural = list(map(max, cells, map(cell_len, self._titles)))
        self.stacked = list(map(max, cells, map(_longest_word, self._titles)))
        """With the words of each heading above one another."""

    @cached_property
    def _words(self) -> list[int]:
        return [
            _longest_word(" ".join((title, *(cell.plain for cell in column))))
            for title, column in zip(self._titles, self._columns, strict=True)
        ]

    @property
    def narrowed(self) -> list[int]:
        """With the free columns wrapped too."""
        return [
            min(size, max(word, _NARROWEST_WRAPPED)) if sign == "~" else size
            for size, word, sign in zip(self.stacked, self._words, self._signs, strict=True)
        ]

    def _widths(self, width: int) -> list[int]:
        """Headings stack first, then free columns wrap, then all wrap, and at last words are folded."""
        if across(self.natural) <= width:
            return self.natural
        narrowed = self.narrowed
        folded = [
            min(size, _NARROWEST_WRAPPED) if sign == "~" else size
            for size, sign in zip(narrowed, self._signs, strict=True)
        ]
        widths = [min(size, width) for size in self.natural]
        for floors in (self.stacked, narrowed, folded, self._words, [2] * len(widths)):
            while across(widths) > width and (
                wide := [at for at, size in enumerate(widths) if size > floors[at]]
            ):
                widths[max(wide, key=widths.__getitem__)] -= 1
        return widths

    def blocks(self, width: int) -> list[list[Text]]:
        widths = self._widths(width)
        blocks = []
        if self._headed:
            stacks = list(map(wrapped, (Text(title, "dim") for title in self._titles), widths))
            tallest = max(map(len, stacks), default=0)
            blocks.append([[Text()] * (tallest - len(stack)) + stack for stack in stacks])
        for number in range(self._row_count):
            blocks.append(list(map(wrapped, (column[number] for column in self._columns), widths)))
        return [
            [clipped(self._line(cells, widths), width) for cells in zip_longest(*block)] for block in blocks
        ]

    def _line(self, cells: Sequence[Text | None], widths: list[int]) -> Text:
        line, owed = Text(), 0
        for cell, size, sign in zip(cells, widths, self._signs, strict=True):
            if cell:
                spare = size - cell.cell_len
                line.append(" " * (owed + spare * (sign == ">")))
                line.append_text(cell)
                owed = GAP + spare * (sign != ">")
            else:
                owed += size + GAP
        return line


def _longest_word(text: str) -> int:
    return max(map(cell_len, text.split()), default=0)
