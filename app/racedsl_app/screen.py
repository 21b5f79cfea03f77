"""Writes to the terminal. All text goes out as text, never as markup."""

import sys
from collections.abc import Sequence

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
        self.console = Console(
            highlight=False, markup=False, emoji=False, width=None if self.live else _PIPE_WIDTH
        )
        if self.console.no_color:
            self.console = Console(color_system=None, width=None if self.live else _PIPE_WIDTH)

    def say(self, text: str | Text = "", style: str = "", indent: int = 0) -> None:
        """Print a paragraph, with its wrapped lines indented like its first."""
        styled = text if isinstance(text, Text) else Text(text, style)
        for line in styled.wrap(
            self.console, max(20, min(self.console.width, _WIDEST if self.live else _PIPE_WIDTH) - indent)
        ):
            line.rstrip()
            self.console.print(Text(" " * indent) + line, soft_wrap=True)

    def heading(self, text: str) -> None:
        width = min(self.console.width, _PROSE_WIDTH)
        self.say()
        self.say(f"── {text} ".ljust(width, "─"), "bold cyan")

    def log(self, line: Line) -> None:
        self.say(line.text, _STYLES[line.tone], indent=4 if line.tone == "detail" else 2)

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[str | Text]], align: str = "") -> None:
        """`align` has a letter for each column: > right, < left, and ~ left and free to wrap."""
        table = Table(
            box=box.SIMPLE_HEAD if any(headings) else None,
            show_header=any(headings),
            show_edge=False,
            pad_edge=False,
            collapse_padding=any(headings),
        )
        for place, heading in enumerate(headings):
            how = align[place : place + 1] or "<"
            cells = [row[place] for row in rows]
            if not any(cells):
                continue
            # A heading of several words is stacked, which keeps a wide table within 80 columns.
            table.add_column(
                Text(heading.replace(" ", "\n")),
                justify="right" if how == ">" else "left",
                no_wrap=how != "~",
                overflow="fold",
            )
        used = [place for place in range(len(headings)) if any(row[place] for row in rows)]
        for row in rows:
            table.add_row(*(cell if isinstance(cell := row[place], Text) else Text(cell) for place in used))
        for segments in self.console.render_lines(Padding(table, (0, 0, 0, 2), expand=False), pad=False):
            self.say_as_is(Text.assemble(*((segment.text, segment.style or "") for segment in segments)))

    def say_as_is(self, line: Text) -> None:
        line.rstrip()
        self.console.print(line, soft_wrap=True)

    def welcome(self, ruleset: Ruleset) -> None:
        self.heading(ruleset.title)
        for text in ruleset.notes.flavour[:1]:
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
