"""Measures text by the bundled fonts' own widths, and breaks it into lines."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import Literal, NamedTuple

from fontTools.ttLib import TTFont

from racedsl_print.typesetting.paper import POINT

Font = Literal["AlegreyaSans-Regular", "AlegreyaSans-Bold", "AlegreyaSans-Italic", "Alegreya-Bold"]
BOLD: Font = "AlegreyaSans-Bold"
DISPLAY: Font = "Alegreya-Bold"

_MM_AN_EM = 1.04 * POINT
_APOSTROPHE = re.compile(r"(?<=\w)'")
_WORD_OR_SPACE = re.compile(r"\s+|\S+")
_EM_SPACE = "\u2003"
"""Our fonts lack it, but every shaper makes one of just that width."""
_HAIR_SPACE = "\u200a"
_FIRST_BROAD_SCRIPT = "\u0900"


class TextRun(NamedTuple):
    text: str
    stress: Literal["", "bold", "marker"] = ""


TextRuns = tuple[TextRun, ...]


@lru_cache(maxsize=20_000)
def ems(pieces: TextRuns, font: Font) -> float:
    """The width with no kerning, which the cards' styles turn off."""
    return sum(_ems(text, BOLD if stress else font) for text, stress in pieces)


def width_of(text: str, points: float, font: Font = "AlegreyaSans-Regular") -> float:
    """In millimetres, with a little to spare for text that the printer breaks itself."""
    return _ems(text, font) * points * _MM_AN_EM


def wrapped(text: str, points: float, width: float, font: Font = "AlegreyaSans-Regular") -> list[str]:
    lines = broken([TextRun(text)], font, width / points / _MM_AN_EM)
    return ["".join(piece.text for piece in line) for line in lines] or [""]


def line_count(
    text: str, points: float, width: float, font: Font = "AlegreyaSans-Regular", *, after: float = 0
) -> int:
    """`after` is the width of what stands before it in its paragraph."""
    above, used = divmod(after, width) if after else (0, 0)
    em = points * _MM_AN_EM
    return int(above) + max(1, len(broken([TextRun(text)], font, width / em, used / em)))


def curled(text: str) -> str:
    """With a printer's apostrophes."""
    return _APOSTROPHE.sub("’", text)


def is_bundled(pieces: Iterable[TextRun], font: Font) -> bool:
    """Whether the width is exact. Any other character comes from a font that we know nothing of."""
    known = _advances(font).keys()
    return all(known >= set(each.text) for each in pieces)


def spaces(width: float, font: Font) -> str:
    """Blanks that come as near as they can to so many ems."""
    space = _advances(font)[" "]
    # A plain space comes first, since a PDF takes the first use of a glyph as its meaning.
    wide = max(int(width - space), 0)
    plain = round((width - wide) / space)
    return " " * plain + _EM_SPACE * wide


def exact_spaces(width: float, font: Font) -> str:
    """Nearer still, for the gap after a list's number. Hair spaces vary too much to fill a long gap."""
    plain, rest = divmod(width, _advances(font)[" "])
    return " " * int(plain) + _HAIR_SPACE * round(rest / _advances(font)[_HAIR_SPACE])


def broken(pieces: Iterable[TextRun], font: Font, width: float, used: float = 0) -> list[TextRuns]:
    """Lines of at most so many ems, of which the first has `used` some. Only an overlong word is divided."""
    lines: list[list[TextRun]] = [[TextRun("")] if used else []]
    space = _advances(font)[" "]
    for word in _words(pieces):
        needed = ems(word, font)
        if lines[-1]:
            if used + space + min(needed, width) > width and (needed <= width or used > width / 2):
                lines.append([])
                used = 0
            else:
                stress = word[0].stress if word[0].stress == lines[-1][-1].stress else ""
                lines[-1].append(TextRun(" ", stress))
                used += ems((lines[-1][-1],), font)
        if needed <= width:
            lines[-1] += word
            used += needed
            continue
        for letter in (TextRun(each, stress) for text, stress in word for each in text):
            needed = ems((letter,), font)
            if used + needed > width and lines[-1] and not unicodedata.combining(letter.text):
                lines.append([])
                used = 0
            lines[-1].append(letter)
            used += needed
    return [joined(each) for each in lines if each]


def joined(pieces: Iterable[TextRun]) -> TextRuns:
    """As few pieces as will do, since each costs an element."""
    whole: list[TextRun] = []
    for each in pieces:
        if whole and whole[-1].stress == each.stress:
            whole[-1] = TextRun(whole[-1].text + each.text, each.stress)
        elif each.text:
            whole.append(each)
    return tuple(whole)


def _words(pieces: Iterable[TextRun]) -> Iterator[TextRuns]:
    word: list[TextRun] = []
    for text, stress in joined(pieces):
        for part in _WORD_OR_SPACE.findall(curled(text)):
            if not part.isspace():
                word.append(TextRun(part, stress))
            elif word:
                yield tuple(word)
                word = []
    if word:
        yield tuple(word)


def _ems(text: str, font: Font) -> float:
    advances = _advances(font)
    return sum(advances[each] if each in advances else _allowance(each) for each in text)


def _allowance(character: str) -> float:
    """More than the character takes in any common font."""
    if unicodedata.category(character) == "Mn":
        return 0.2
    if character.isalpha() and unicodedata.east_asian_width(character) in "WF":
        return 1.1
    return 1.1 if character < _FIRST_BROAD_SCRIPT else 1.6


@cache
def _advances(font: Font) -> dict[str, float]:
    read = TTFont(BytesIO(files("racedsl_print").joinpath(f"fonts/{font}.ttf").read_bytes()))
    # Working out the glyphs' real names is most of the cost of reading a font.
    read.setGlyphOrder([str(number) for number in range(read["maxp"].numGlyphs)])
    metrics, em = read["hmtx"], read["head"].unitsPerEm
    return {
        _EM_SPACE: 1,
        _HAIR_SPACE: 1 / 16,
        **{chr(code): metrics[glyph][0] / em for code, glyph in read.getBestCmap().items()},
    }
