"""A checksum inside each file that we write, by which a later run knows it as ours and unedited.

It is in the file, not in a list elsewhere, so it holds when the folder is moved or shared.
"""

import re
import zlib
from hashlib import sha256
from typing import Literal, assert_never

Form = Literal["html", "pdf", "png", "csv"]

_SEAL = re.compile(rb"racedsl-([0-9a-f]{8})-[0-9a-f]{16}")
_PNG_ENDING = 12


def sealed(content: bytes, form: Form, game: str = "") -> bytes:
    """A CSV file must end in an empty cell, which takes the seal."""
    return _sealed(content, form, _digest(game.encode(errors="replace"), 8))


def _sealed(content: bytes, form: Form, game: bytes) -> bytes:
    place = _place(content, form)
    return content[:place] + _wrapped(b"racedsl-%s-%s" % (game, _digest(content, 16)), form) + content[place:]


def is_intact(content: bytes, form: Form, game: str | None = None) -> bool:
    """With `game`, it must also have been sealed for that one."""
    if not (seals := list(_SEAL.finditer(content))):
        return False
    start, _, rest = content.rpartition(_wrapped(seals[-1][0], form))
    again = _sealed(start + rest, form, seals[-1][1]) if game is None else sealed(start + rest, form, game)
    return again == content


def _digest(content: bytes, digits: int) -> bytes:
    return sha256(content).hexdigest()[:digits].encode()


def _place(content: bytes, form: Form) -> int:
    match form:
        case "html":
            return len(content)
        case "pdf":
            # No object lies after this, so no offset in the file moves.
            return content.rfind(b"startxref")
        case "png":
            return len(content) - _PNG_ENDING
        case "csv":
            return len(content.rstrip(b"\r\n"))
    assert_never(form)


def _wrapped(seal: bytes, form: Form) -> bytes:
    match form:
        case "html":
            return b"<!-- %s -->\n" % seal
        case "pdf":
            return b"%% %s\n" % seal
        case "png":
            text = b"Software\0" + seal
            return len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
        case "csv":
            return seal
    assert_never(form)
