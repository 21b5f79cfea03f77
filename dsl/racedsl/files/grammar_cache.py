"""Gives Lark a file in the user's cache folder, so that it need work out the grammar only once.

Lark writes its cache in place and trusts whatever unpickles. So each writer has a file of its own, which is
used only while it matches the checksum that was left beside it.
"""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import lark
import platformdirs

from racedsl.syntax import grammar


@cache
def load_grammar() -> None:
    """Call it before anything is parsed. Where no cache can be kept, the parser does without."""
    stamp = f"grammar-{_checksum(grammar.GRAMMAR.encode())}-{lark.__version__}-{sys.implementation.cache_tag}"
    # platformdirs raises RuntimeError for a user who has no home.
    with suppress(OSError, RuntimeError):
        folder = platformdirs.user_cache_path("racedsl")
        if whole := next(filter(_is_whole, folder.glob(f"{stamp}-*.cache")), None):
            grammar.lark_parser(str(whole))
            return
        folder.mkdir(parents=True, exist_ok=True)
        for damaged in folder.glob(f"{stamp}-*"):
            damaged.unlink(missing_ok=True)
        own = folder / f"{stamp}-{os.urandom(4).hex()}.cache"
        grammar.lark_parser(str(own))
        _checksum_file(own).touch()


def _is_whole(path: Path) -> bool:
    with suppress(OSError):
        return _checksum_file(path).exists()
    return False


def _checksum_file(path: Path) -> Path:
    """An empty one, whose name says it all."""
    return path.with_suffix(f".{_checksum(path.read_bytes())}")


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"
