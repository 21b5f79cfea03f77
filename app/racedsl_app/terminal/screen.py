"""Writes to the terminal. All text goes out as text, never as markup."""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import Literal

from rich.console import Console
from rich.text import Text

from racedsl_app.terminal.fitting import wrapped
from racedsl_app.terminal.grid import grid

_WIDEST = 100
# Through a pipe nothing is wrapped, and the transcript does not depend on the window.
_PIPE_WIDTH = 1000
_USUAL_WIDTH = 80


def indented(lines: Iterable[Text], indent: int) -> list[Text]:
    return [Text.assemble(" " * indent, line) for line in lines]


class Screen:
    def __init__(self) -> None:
        colours: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
        self.is_terminal = sys.stdout.isatty()
        self.console = Console(color_system=colours, width=None if self.is_terminal else _PIPE_WIDTH)
        self.live = self.is_terminal and sys.stdin.isatty() and not self.console.is_dumb_terminal
        """A person is at the keys, and the screen can be redrawn."""
        self.lines_written = 0

    @property
    def width(self) -> int:
        """The last column stays empty, since some terminals wrap as soon as it is written."""
        return max(20, min(self.console.width - 1, _WIDEST)) if self.is_terminal else _PIPE_WIDTH

    @property
    def drawing_width(self) -> int:
        return self.width if self.is_terminal else _USUAL_WIDTH

    def write(self, lines: Iterable[Text]) -> None:
        """As they are."""
        if lines := list(lines):
            for line in lines:
                line.rstrip()
            self.lines_written += len(lines)
            self.console.print(Text("\n").join(lines), soft_wrap=True)

    def paragraph(self, text: str | Text = "", style: str = "", indent: int = 0, hang: int = 0) -> list[Text]:
        styled = text if isinstance(text, Text) else Text(text, style)
        first, *rest = wrapped(styled, self.width - indent - hang)
        return [*indented([first], indent), *indented(rest, indent + hang)]

    def say(self, text: str | Text = "", style: str = "", indent: int = 0) -> None:
        self.write(self.paragraph(text, style, indent))

    def heading(self, text: str) -> None:
        self.say()
        self.say(f"── {text} ".ljust(min(self.width, _USUAL_WIDTH), "─"), "bold cyan")

    def table(
        self, headings: Sequence[str], rows: Sequence[Sequence[str | Text]], align: str = "", indent: int = 2
    ) -> None:
        blocks = grid(headings, rows, align, self.width - indent)
        if any(headings):
            blocks.insert(1, [Text("─" * max(line.cell_len for block in blocks for line in block), "dim")])
        self.write(indented((line for block in blocks for line in block), indent))

    def clear(self) -> None:
        """The screen and all that has scrolled off it."""
        self.console.clear()
        self.console.file.write("\x1b[3J")
        self.console.file.flush()
