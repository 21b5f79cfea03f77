"""A generous guess at the room that text takes, for pages that no browser or printer can be asked about."""

from unicodedata import east_asian_width

_MM_PER_POINT = 25.4 / 72
# Shares of the type size, from the bundled sans face and rounded up.
_EMS = {
    letter: ems
    for letters, ems in (
        (" ", 0.21),
        ("ijlI.,:;'’!|", 0.26),
        ("ftr()-", 0.34),
        ("scz“”", 0.4),
        ("aegkvxy", 0.47),
        ("bdhnopqu0123456789+–−", 0.53),
        ("mwMW%@", 0.85),
    )
    for letter in letters
}


def width_of(text: str, points: float) -> float:
    return sum(map(_ems, text)) * points * _MM_PER_POINT


def _ems(letter: str) -> float:
    return _EMS.get(letter) or (1.0 if east_asian_width(letter) in "WF" else 0.63)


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
