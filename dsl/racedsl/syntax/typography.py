"""The characters that word processors put in place of plain ones, and text in quotation marks."""

import re
from functools import lru_cache

_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—﹣－", "-") | dict.fromkeys("’‘ʼ", "'"))
_SIGNS = str.maketrans("×÷", "*/")
# Each opening mark, and those that close it. The first group is tried before the second.
_CLOSED_BY = {
    '"': ('"', "”"),
    **dict.fromkeys("“”„‟", ('"“”',)),
    **dict.fromkeys("«»", ("«»",)),
    **dict.fromkeys("‹›", ("‹›",)),
    "「": ("」",),
    "＂": ("＂",),
}
QUOTES = "".join(_CLOSED_BY) + "」"
_PAIRS = (('"', '"'), ("«", "»"), ("‹", "›"), ("「", "」"), ("＂", "＂"))
_TEXTS = {
    opening: [re.compile(rf"(?:[^{marks}{opening}\n]|\n(?=\s))*+[{marks}](?!\w)") for marks in closings]
    for opening, closings in _CLOSED_BY.items()
}
_OPENS_ANOTHER = re.compile(r"\s.[^\s,]")
_QUOTE_OR_END = re.compile(rf"[{''.join(_CLOSED_BY)}#\n]|\Z")
MASKED_TEXT = re.compile(r'"_*"')


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """The one spelling of a name, whatever its hyphens, apostrophes and spaces."""
    return " ".join(name.translate(_PLAIN).split())


def is_quoted(text: str) -> bool:
    return len(text) > 1 and text[-1] in "".join(_CLOSED_BY.get(text[0], ()))


def quoted(text: str) -> str:
    """Between the plainest quotation marks that the text itself does not use."""
    opening, closing = next((pair for pair in _PAIRS if set(pair).isdisjoint(text)), _PAIRS[0])
    return opening + text + closing


def masked_line(text: str, start: int) -> str:
    """The line from here in plain characters, with its comment blanked and each text as "___".

    It keeps its length, so places in it are places in the file. A text may run on through indented lines.
    One that is never closed leaves a single quotation mark.
    """
    pieces = []
    while mark := _QUOTE_OR_END.search(text, start):
        pieces.append(text[start : mark.start()].translate(_PLAIN).translate(_SIGNS))
        if mark[0] in ("", "\n"):
            break
        start = _text_end(text, mark.start()) if mark[0] != "#" else 0
        if not start:
            line_end = text.find("\n", mark.start())
            rest = (len(text) if line_end < 0 else line_end) - mark.start()
            pieces.append(" " * rest if mark[0] == "#" else '"'.ljust(rest, "_"))
            break
        pieces.append('"'.ljust(start - mark.start() - 1, "_") + '"')
    return "".join(pieces)


def _text_end(text: str, start: int) -> int:
    """Where the text that opens here ends, or 0 if it never does."""
    for pattern in _TEXTS[text[start]]:
        found = pattern.match(text, start + 1)
        if found and not ("\n" in found[0] and _OPENS_ANOTHER.match(text, found.end() - 2)):
            return found.end()
    return 0
