"""Fits styled text to a width in cells. Rich's own wrapping needs a console, and is too slow for a prompt."""

import re
from collections.abc import Iterable, Iterator

from rich.cells import cell_len, chop_cells
from rich.text import Text

_WORD = re.compile(r"[^ ]+")
_BREAKS = str.maketrans("\n\t", "  ")


def flat(text: str | Text) -> Text:
    """With no tabs or line breaks, whose width can't be known."""
    if isinstance(text, str):
        return Text(text.translate(_BREAKS))
    if "\n" in text.plain or "\t" in text.plain:
        return Text(text.plain.translate(_BREAKS), text.style, spans=list(text.spans))
    return text


def clipped(text: Text, width: int) -> Text:
    text = flat(text)
    if text.cell_len > width:
        text = text.copy()
        text.truncate(max(1, width), overflow="ellipsis")
    return text


def wrapped(text: Text, width: int) -> list[Text]:
    """A word that is longer than a line is folded."""
    text = flat(text)
    if text.cell_len <= width:
        return [text]
    plain = text.plain
    breaks: list[int] = []
    start = 0
    for word in _WORD.finditer(plain):
        if cell_len(plain[start : word.end()]) <= width:
            continue
        if word.start() > start:
            start = word.start()
            breaks.append(start)
        for piece in chop_cells(word[0], max(2, width))[:-1] if cell_len(word[0]) > width else ():
            start += len(piece)
            breaks.append(start)
    lines = list(text.divide(breaks))
    for line in lines:
        line.rstrip()
    return [clipped(line, width) for line in lines]


def flowed(items: Iterable[Text], width: int, lead: Text | None = None, gap: int = 3) -> Iterator[Text]:
    """As many whole items to a line as fit. Later lines hang under the first item."""
    line = Text.assemble(clipped(lead, width // 2), " ") if lead else Text()
    used = indent = line.cell_len
    for item in items:
        for piece in wrapped(item, width - indent):
            size = piece.cell_len
            if used > indent and used + gap + size > width:
                yield line
                line, used = Text(" " * indent), indent
            if used > indent:
                line.append(" " * gap)
                used += gap
            line.append_text(piece)
            used += size
    if used > indent:
        yield line


def hanging(text: Text, width: int) -> list[Text]:
    """Wrapped, with its later lines indented."""
    first, *rest = wrapped(text, width)
    if not rest:
        return [first]
    remainder = text[len(text) - len(text.plain[len(first) :].lstrip()) :]
    return [first, *(Text.assemble("  ", line) for line in wrapped(remainder, max(2, width - 2)))]


def spaced(lines: Iterable[Text]) -> Iterator[Text]:
    """After a blank line, if there are any."""
    for number, line in enumerate(lines):
        if not number:
            yield Text()
        yield line
