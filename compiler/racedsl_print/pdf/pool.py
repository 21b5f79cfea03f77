"""Renderers in processes of their own, so that a kit's documents are laid out side by side."""

import signal
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache

from racedsl.collector import collect_in_short_pauses
from racedsl_print.pdf.renderer import RenderedPdf, Renderer


class PdfPool:
    def __init__(self, processes: int) -> None:
        self._pool = ProcessPoolExecutor(max(1, processes), initializer=_start)
        for _ in range(processes):
            self._pool.submit(_warm_up)

    def print(self, html: str) -> Future[RenderedPdf]:
        return self._pool.submit(_print, html)

    def __enter__(self) -> "PdfPool":
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)


def _start() -> None:
    # Ctrl-C is for the process that asked.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@cache
def _renderer() -> Renderer:
    return Renderer()


def _warm_up() -> None:
    _renderer()
    collect_in_short_pauses()


def _print(html: str) -> RenderedPdf:
    return _renderer().print(html)
