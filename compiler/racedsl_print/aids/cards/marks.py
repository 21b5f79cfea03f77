"""What a card comes to once it is laid out: lines of text and shapes, each at its place."""

from collections.abc import Iterable, Sequence
from math import cos, pi, sin
from typing import Literal, NamedTuple

from racedsl_print.typesetting.line_breaking import (
    Font,
    TextRun,
    TextRuns,
    broken,
    ems,
    is_bundled,
    joined,
    spaces,
)
from racedsl_print.typesetting.paper import POINT

Align = Literal["left", "centre", "right"]
Paint = Literal["tint", "light", "strong", "dark", "frame", "emblem", "rule", "box", "cut", "crop", "fold"]
Point = tuple[float, float]

_SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}
# The fonts that cards.css gives its classes. Any other class is regular.
_FONTS: dict[str, Font] = {
    "name": "Alegreya-Bold",
    "initial": "Alegreya-Bold",
    "flavour": "AlegreyaSans-Italic",
    "figure": "AlegreyaSans-Bold",
    "lead": "AlegreyaSans-Bold",
    "sort": "AlegreyaSans-Bold",
}


class TypeStyle(NamedTuple):
    style: str
    """Classes in cards.css, of which the first gives the font."""
    points: float
    spacing: float = 1.16

    @property
    def font(self) -> Font:
        return _FONTS.get(self.style.partition(" ")[0], "AlegreyaSans-Regular")

    @property
    def em(self) -> float:
        return self.points * POINT

    @property
    def leading(self) -> float:
        return self.em * self.spacing

    def width(self, pieces: TextRuns) -> float:
        return ems(pieces, self.font) * self.em

    def lines(self, text: str | TextRuns, width: float) -> list[TextRuns]:
        return broken((TextRun(text),) if isinstance(text, str) else text, self.font, width / self.em)

    def shrunk(self, texts: Iterable[str], width: float, least: float) -> "TypeStyle":
        """Small enough for each text to stay on one line, as far as the least size allows."""
        widest = max((self.width((TextRun(each),)) for each in texts), default=0)
        if widest < width:
            return self
        return self._replace(points=min(self.points, max(least, int(self.points * width / widest * 4) / 4)))

    def blank(self, width: float) -> TextRun:
        return TextRun(spaces(width / self.em, self.font))


class PlacedText(NamedTuple):
    left: float
    top: float
    width: float
    type: TypeStyle
    lines: tuple[TextRuns, ...]
    align: Align = "left"

    def moved(self, right: float, down: float) -> "PlacedText":
        return PlacedText(self.left + right, self.top + down, *self[2:])


class Shape(NamedTuple):
    paint: Paint
    points: tuple[Point, ...]
    """Two make a line, and more a closed figure."""

    def moved(self, right: float, down: float) -> "Shape":
        return Shape(self.paint, tuple((x + right, y + down) for x, y in self.points))


Mark = PlacedText | Shape


def plaque(paint: Paint, left: float, top: float, width: float, height: float, corner: float = 0) -> Shape:
    """A rectangle, with its corners cut off by so much."""
    right, bottom = left + width, top + height
    if not corner:
        return Shape(paint, ((left, top), (right, top), (right, bottom), (left, bottom)))
    upper = ((left, top + corner), (left + corner, top), (right - corner, top), (right, top + corner))
    return Shape(paint, (*upper, *((x, top + bottom - y) for x, y in reversed(upper))))


def star(paint: Paint, centre: Point, radius: float, tips: int, depth: float) -> Shape:
    """With no depth it is a polygon."""
    corners = tips * 2 if depth else tips
    rays = ((2 * pi * each / corners, radius * (1 - depth * (each % 2))) for each in range(corners))
    return Shape(paint, tuple((centre[0] + far * sin(way), centre[1] - far * cos(way)) for way, far in rays))


def side_by_side(cells: Sequence[PlacedText]) -> list[PlacedText]:
    """Single lines at one height as one line, spaced with blanks: a printer's time goes by the element."""
    if all(is_bundled(each.lines[0], each.type.font) for each in cells):
        cells = [_as_one(cells)]
    return [each for each in cells if each.lines[0]]


def in_paragraphs(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Lines that follow each other become one element, unless another font could make one of them taller."""
    merged: list[Mark] = []
    open_: dict[object, int] = {}
    for mark in marks:
        if isinstance(mark, Shape) or not all(is_bundled(each, mark.type.font) for each in mark.lines):
            merged.append(mark)
            continue
        column = (mark.left, mark.width, mark.type, mark.align)
        above = merged[open_[column]] if column in open_ else None
        if (
            isinstance(above, PlacedText)
            and abs(above.top + len(above.lines) * mark.type.leading - mark.top) < 0.01
        ):
            merged[open_[column]] = above._replace(lines=above.lines + mark.lines)
        else:
            open_[column] = len(merged)
            merged.append(mark)
    return tuple(merged)


def across_cards(texts: Iterable[PlacedText]) -> list[PlacedText]:
    """Texts that end at one height on neighbouring cards become one, which halves a large deck's time."""
    rows: dict[object, list[PlacedText]] = {}
    for number, text in enumerate(texts):
        exact = all(is_bundled(each, text.type.font) for each in text.lines)
        bottom = round(text.top + len(text.lines) * text.type.leading, 2)
        rows.setdefault((bottom, text.type) if exact else number, []).append(text)
    return [_as_one(sorted(row, key=lambda each: each.left)) if row[1:] else row[0] for row in rows.values()]


def _as_one(texts: Sequence[PlacedText]) -> PlacedText:
    """Of texts in one type, from left to right, whose last lines are level."""
    first, last, type_ = texts[0], texts[-1], texts[0].type
    tallest = max(texts, key=lambda each: len(each.lines))
    lines = []
    for up in range(len(tallest.lines), 0, -1):
        line: list[TextRun] = []
        reached = first.left
        for text in texts:
            if up <= len(text.lines) and (width := type_.width(text.lines[-up])):
                blank = type_.blank(text.left + (text.width - width) * _SHARE_BEFORE[text.align] - reached)
                line += [blank, *text.lines[-up]]
                reached += type_.width((blank,)) + width
        lines.append(joined(line))
    return PlacedText(first.left, tallest.top, last.left + last.width - first.left, type_, tuple(lines))
