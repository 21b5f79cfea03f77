"""When Python looks for garbage."""

import atexit
import gc

_USUAL = gc.get_threshold()
_OBJECTS_BETWEEN_COLLECTIONS = 300_000


def collect_seldom() -> None:
    """What a command makes as it starts is nearly all kept, so looking among it for garbage is wasted."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # This spares the last collection, of a process that is ending anyway.
    atexit.register(gc.freeze)


def collect_in_short_pauses() -> None:
    """For a table that people are waiting at, once it has started."""
    gc.freeze()
    gc.set_threshold(*_USUAL)
