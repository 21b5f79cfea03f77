"""Presses in processes of their own, so that a kit's documents are laid out side by side."""

import signal
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache

from racedsl.collector import collect_in_short_pauses
from racedsl_print.pdf.renderer import Printed, Renderer


class PdfPool:
    def __init__(self, presses: int) -> None:
        self._pool = ProcessPoolExecutor(max(1, presses), initializer=_start)
        for _ in range(presses):
            self._pool.submit(_warm_up)

    def print(self, html: str) -> Future[Printed]:
        return self._pool.submit(_print, html)

    def __enter__(self) -> "PdfPool":
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)


def _start() -> None:
    # Ctrl-C is for the process that asked.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@cache
def _press() -> Renderer:
    return Renderer()


def _warm_up() -> None:
    _press()
    collect_in_short_pauses()


def _print(html: str) -> Printed:
    return _press().print(html)
