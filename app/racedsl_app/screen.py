"""Writes to the terminal. All text goes out as text, never as markup."""

import os
import sys
from collections.abc import Sequence
from typing import Literal

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from racedsl.english.narration import Line
from racedsl.model.constants import constant_value
from racedsl.model.ruleset import Ruleset
from racedsl.model.values import shown
from racedsl.problems import listed
from racedsl.source import tidy

_STYLES = {"plain": "", "good": "green", "bad": "red", "detail": "dim", "story": "italic yellow"}
_WIDEST = 100
# Through a pipe nothing is wrapped, and the transcript does not depend on the window.
_PIPE_WIDTH = 1000
_PROSE_WIDTH = 80


class Screen:
    def __init__(self) -> None:
        self.live = sys.stdout.isatty()
        colours: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
        self.console = Console(color_system=colours, width=None if self.live else _PIPE_WIDTH)

    @property
    def width(self) -> int:
        return min(self.console.width, _WIDEST)

    def say(self, text: str | Text = "", style: str = "", indent: int = 0) -> None:
        """Print a paragraph, with its wrapped lines indented like its first."""
        styled = text if isinstance(text, Text) else Text(text, style)
        width = self.width if self.live else _PIPE_WIDTH
        for line in styled.wrap(self.console, max(20, width - indent)):
            self.say_as_is(Text(" " * indent) + line)

    def heading(self, text: str) -> None:
        width = min(self.console.width, _PROSE_WIDTH)
        self.say()
        self.say(f"── {text} ".ljust(width, "─"), "bold cyan")

    def log(self, line: Line, *, indented: bool) -> None:
        self.say(line.text, _STYLES[line.tone], indent=2 * indented + 2 * (line.tone == "detail"))

    def table(
        self, headings: Sequence[str], rows: Sequence[Sequence[str | Text]], align: str = "", indent: int = 2
    ) -> None:
        """`align` has a sign for each column: > right, < left, ~ left and free to wrap. Empty ones go."""
        headed = any(headings)
        table = Table(
            box=box.SIMPLE_HEAD if headed else None,
            show_header=headed,
            show_edge=False,
            pad_edge=False,
            collapse_padding=headed,
        )
        used = [place for place in range(len(headings)) if any(row[place] for row in rows)]
        for place in used:
            sign = align[place : place + 1]
            # A heading of several words is stacked, which keeps a wide table within 80 columns.
            heading = Text(headings[place].replace(" ", "\n"))
            table.add_column(
                heading, justify="right" if sign == ">" else "left", no_wrap=sign != "~", overflow="fold"
            )
        for row in rows:
            table.add_row(*(Text.assemble(row[place]) for place in used))
        for segments in self.console.render_lines(Padding.indent(table, indent), pad=False):
            self.say_as_is(Text.assemble(*((segment.text, segment.style or "") for segment in segments)))

    def say_as_is(self, line: Text) -> None:
        line.rstrip()
        self.console.print(line, soft_wrap=True)

    def welcome(self, ruleset: Ruleset, *, flavour: bool = True) -> None:
        self.heading(ruleset.title)
        for text in ruleset.notes.flavour[:flavour]:
            self.say(constant_value(text))
        options = [each.name for each in ruleset.overlays if each.on and each.word == "optional rule"]
        changed = [
            f"{each.name} {shown(each.value, each.type)}"
            for each in ruleset.settings
            if each.value != each.usual
        ]
        course = [ruleset.course.name] if ruleset.course else []
        for label, names in (("Course", course), ("Optional rules", options), ("Settings", changed)):
            if names:
                self.say(f"{label}: {listed(names)}")
        if flavour:
            self.say()

    def read_line(self, cue: str) -> str:
        """Raises EOFError at the end of input."""
        if sys.stdin.isatty() and self.live:
            return input(cue)
        typed = sys.stdin.readline()
        if not typed:
            raise EOFError
        self.say_as_is(Text(cue + tidy(typed).strip()))
        return typed
