"""A playtest's progress bar, and Ctrl-C."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_REDRAW_SECONDS = 0.1


class ProgressBar:
    def __init__(self, total: int, stack: ExitStack) -> None:
        self.games = 0
        self.interrupted = False
        self._drawn = 0.0
        self._bar = None
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TimeRemainingColumn

            columns = (
                "Playing",
                BarColumn(24),
                "{task.completed:,} of {task.total:,} games",
                TimeRemainingColumn(),
            )
            # With no thread of its own, it is safe beside the workers' start.
            bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
            self._bar = stack.enter_context(bar), bar.add_task("", total=total)

    def played(self, games: int) -> bool:
        self.games += games
        if self._bar and time.monotonic() > self._drawn + _REDRAW_SECONDS:
            self._drawn = time.monotonic()
            bar, task = self._bar
            bar.update(task, completed=self.games, refresh=True)
        return not self.interrupted


@contextmanager
def progress_bar(total: int) -> Iterator[ProgressBar]:
    """A first Ctrl-C asks the playtest to stop and report. A second stops it at once."""
    with ExitStack() as stack:
        progress = ProgressBar(total, stack)

        def interrupt(*_: object) -> None:
            if progress.interrupted:
                raise KeyboardInterrupt
            progress.interrupted = True

        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        yield progress
