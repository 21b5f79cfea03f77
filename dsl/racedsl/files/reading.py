"""Reads the files that users bring."""

import math
from pathlib import Path

from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Source, one_line, tidy
from racedsl.files.garbling import SAVE_AS_UTF8, require_one_encoding, require_western

LARGEST_FILE = 2_000_000
# What Notepad, TextEdit and Excel save. Windows-1252 is last, since nearly any bytes can be read as that.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

ZIP_START = b"PK\x03\x04"
OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
_WORD = 'in Word, choose File > Save As, and the type "Plain Text" with the encoding "Unicode (UTF-8)"'
# How each sort of document starts, what else marks it, what it is, and how it becomes plain text.
_DOCUMENTS = (
    (
        b"{\\rtf",
        b"\\cocoartf",
        "rich text (RTF)",
        "in TextEdit, choose Format > Make Plain Text, and save it",
    ),
    (
        b"{\\rtf",
        b"",
        "rich text (RTF)",
        "in WordPad or Word, choose Save As and plain text; in TextEdit, Format > Make Plain Text",
    ),
    (
        ZIP_START,
        b"opendocument.text",
        "a LibreOffice document (ODT)",
        'in Writer, choose File > Save As, and the type "Text - Choose Encoding" with UTF-8',
    ),
    (ZIP_START, b"word/document", "a Word document (DOCX)", _WORD),
    (ZIP_START, b"Index/Document.iwa", "a Pages document", "in Pages, choose File > Export To > Plain Text"),
    (
        ZIP_START,
        b"xl/workbook",
        "a spreadsheet",
        "if it is a roster, name the game first and put it after --teams",
    ),
    (OLD_OFFICE_START, b"", "an Office document", _WORD),
    (b"%PDF-", b"", "a PDF", "copy its text into Notepad or TextEdit, and save that as plain text"),
)


def read_source(path: Path, name: str) -> Source:
    """The file's tidied text, under the name by which messages will call it."""
    name = one_line(name)
    # A document's pictures can take it past the limit, and being a document is the more useful news.
    content = read_bytes(path, name, 10 * LARGEST_FILE)
    for start, mark, sort, advice in _DOCUMENTS:
        if content.startswith(start) and mark in content:
            raise fault(f'"{name}" is {sort}, and I read only plain text', hint=advice)
    return Source(name, as_text(content, name), path)


def read_bytes(path: Path, name: str, most: int) -> bytes:
    """The file's start: one byte more than `most`, if it has them."""
    try:
        if path.is_dir():
            raise fault(f'"{name}" is a folder', hint="name a file in it")
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise fault(f'I can\'t read "{name}": {(error.strerror or str(error)).lower()}') from None


def as_text(content: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    if len(content) > LARGEST_FILE:
        raise fault(f'"{name}" is too large', hint=f"the limit is {LARGEST_FILE:,} bytes")
    # A short file of names and numbers gives too little to judge by, so the first reading that fits is taken.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    encoding, text = next(
        (
            (wanted, str(each))
            for wanted in _ENCODINGS
            for each in readings
            if wanted in each.could_be_from_charset
        ),
        ("", "\0"),
    )
    if not encoding.startswith("utf") and b"\0" not in content:
        require_one_encoding(content, name)
    if "\0" in text:
        raise fault(f'"{name}" is not plain text that I can read', hint=SAVE_AS_UTF8)
    text = tidy(text)
    if encoding == "cp1252":
        require_western(text, name)
    return text
