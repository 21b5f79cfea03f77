"""Keeps the grammar's tables in the user's cache folder, so that Lark need work them out only once.

Importing Lark and loading its own cache would take longer than reading a whole game does.
"""

import marshal
import os
import sys
import zlib
from contextlib import suppress
from functools import cache

import platformdirs

from racedsl.syntax.grammar_tables import GRAMMAR, Tables


@cache
def tables() -> Tables:
    makers = (GRAMMAR, GRAMMAR.with_name("lark_tables.py"))
    stamp = zlib.crc32(b"".join(path.read_bytes() for path in makers))
    name = f"grammar-{stamp:08x}.{sys.implementation.cache_tag}"
    # platformdirs raises RuntimeError for a user who has no home.
    with suppress(OSError, RuntimeError, EOFError, ValueError, TypeError):
        return Tables(*marshal.loads((platformdirs.user_cache_path("racedsl") / name).read_bytes()))
    from racedsl.syntax.lark_tables import work_out_tables

    made = work_out_tables()
    with suppress(OSError, RuntimeError):
        draft = platformdirs.user_cache_path("racedsl") / f"{name}.{os.getpid()}"
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(marshal.dumps(tuple(made)))
        draft.replace(draft.with_name(name))
    return made
