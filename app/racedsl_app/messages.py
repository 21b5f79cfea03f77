"""Problems and lists, as the commands show them."""

import sys
import textwrap
from collections.abc import Sequence

from racedsl.diagnostics.problems import Problem
from racedsl.diagnostics.source import tidy

INTERRUPTED = 130
MOST_SHOWN = 20
_WIDTH = 80


def say(text: str = "", *, err: bool = False, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr if err else sys.stdout, flush=True)


def show_problems(problems: Sequence[Problem]) -> None:
    sys.stdout.flush()
    shown = [str(problem) for problem in problems[:MOST_SHOWN]]
    if more := len(problems) - len(shown):
        shown.append(f"... and {more:,} more.")
    # A message may quote anything that was typed.
    say(tidy("\n\n".join(shown)), err=True)


def say_wrapped(text: str, first: str, later: str, *, err: bool = False) -> None:
    """The text within the screen's width, after `first` on its first line and `later` on the others."""
    say(
        textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False),
        err=err,
    )
