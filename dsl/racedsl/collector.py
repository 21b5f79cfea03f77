"""When Python looks for garbage. No other file tunes the collector."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()
_OBJECTS_BETWEEN_COLLECTIONS = 300_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that keeps nearly all it makes, which the collector would search again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def collect_seldom() -> None:
    """What a command makes as it starts is nearly all kept, so looking among it for garbage is wasted."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # This spares the last collection, of a process that is ending anyway.
    atexit.register(gc.freeze)


def collect_in_short_pauses() -> None:
    """For a process that has finished starting. What it has made so far is never searched again."""
    gc.freeze()
    gc.set_threshold(*_USUAL)
