"""Reads the text files that users bring."""

from pathlib import Path

from racedsl.problems import fault
from racedsl.source import Source, tidy

LARGEST_FILE = 2_000_000
# What Notepad, TextEdit and Excel save.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_source(path: Path, name: str) -> Source:
    """The file's tidied text, under the name by which messages will call it."""
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise fault(f'I can\'t read "{name}": {(error.strerror or str(error)).lower()}') from None
    if len(content) > LARGEST_FILE:
        raise fault(f'"{name}" is too large', hint=f"the limit is {LARGEST_FILE:,} bytes")
    decoded = from_bytes(content, cp_isolation=_ENCODINGS).best()
    if decoded is None:
        raise fault(f'"{name}" is not plain text', hint="save it as plain text, in UTF-8")
    return Source(name, tidy(str(decoded)))
