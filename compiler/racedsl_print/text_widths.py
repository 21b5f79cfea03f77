"""A generous guess at the room that text takes, for pages that no browser or printer can be asked about."""

from unicodedata import east_asian_width

_MM_PER_POINT = 25.4 / 72
_NARROW = frozenset(" ijlI.,:;'’!()|ftr")


def width_of(text: str, points: float) -> float:
    return sum(map(_ems, text)) * points * _MM_PER_POINT


def _ems(letter: str) -> float:
    if letter in _NARROW:
        return 0.28
    if letter in "mwMW%" or not letter.isascii():
        return 1.0 if east_asian_width(letter) in "WF" else 0.8 if letter.isascii() else 0.62
    return 0.6 if letter.isupper() else 0.475


def wrapped(text: str, points: float, width: float) -> list[str]:
    """Breaks between words, and within one that is wider than a line."""
    lines, used, space = [""], 0.0, width_of(" ", points)
    for word in text.split():
        fits = width_of(word, points) <= width
        for place, piece in enumerate([word] if fits else word):
            gap, size = bool(lines[-1]) and not place, width_of(piece, points)
            if lines[-1] and used + gap * space + size > width:
                lines.append(piece)
                used = size
            else:
                lines[-1] += " " * gap + piece
                used += gap * space + size
    return lines
