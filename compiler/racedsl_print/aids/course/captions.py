"""Text on a drawing. Its lines are broken here, so that every printer gives it the same room."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from racedsl_print.aids.course.geometry import Point, TurnedBox
from racedsl_print.typesetting.line_breaking import Font, width_of, wrapped
from racedsl_print.typesetting.paper import POINT

Style = Literal["plain", "bold", "title", "aside"]

_LEADING = 1.15
# In ems below the middle of a line.
_BASELINE = 0.31
_FONTS: dict[Style, Font] = {
    "plain": "AlegreyaSans-Regular",
    "aside": "AlegreyaSans-Italic",
    "bold": "AlegreyaSans-Bold",
    "title": "Alegreya-Bold",
}


@dataclass(frozen=True)
class Words:
    """A paragraph."""

    text: str
    points: float = 9
    style: Style = "plain"
    colour: str = "ink"
    """Its name in the palette."""

    def width_of(self, text: str) -> float:
        return width_of(text, self.points, _FONTS[self.style])

    @property
    def em(self) -> float:
        return self.points * POINT

    @property
    def line_height(self) -> float:
        return self.em * _LEADING

    def lines(self, width: float) -> list[str]:
        paragraphs = filter(str.strip, self.text.splitlines())
        return [line for each in paragraphs for line in wrapped(each, self.points, width, _FONTS[self.style])]


class Caption:
    """Paragraphs, one under another."""

    def __init__(self, *parts: Words, within: float = 1000) -> None:
        self.parts = [(part, lines) for part in parts if (lines := part.lines(within))]
        self.width = max((part.width_of(line) for part, lines in self.parts for line in lines), default=0)
        self.height = sum(part.line_height * len(lines) for part, lines in self.parts)
        self.splits_a_word = any(
            part.width_of(word) > within for part in parts for word in part.text.split() if word.isascii()
        )

    @staticmethod
    def fitted(words: Words, width: float, height: float) -> "Caption":
        """In smaller type, if that is what it takes."""
        points = words.points
        while True:
            caption = Caption(Words(words.text, points, words.style, words.colour), within=width)
            if caption.height <= height and (not caption.splits_a_word or points < 6):
                return caption
            points *= 0.92


@dataclass(frozen=True)
class PlacedCaption:
    caption: Caption
    centre: Point
    heading: float = 0
    align: Literal["left", "center", "right"] = "center"

    @property
    def patch(self) -> TurnedBox:
        return TurnedBox(self.centre, self.caption.width, self.caption.height, self.heading)

    def lines(self) -> Iterator[tuple[Words, str, Point]]:
        """Each with the point of its baseline that it is aligned on, before the label is turned."""
        x = self.centre.x + {"left": -0.5, "center": 0, "right": 0.5}[self.align] * self.caption.width
        top = self.centre.y - self.caption.height / 2
        for words, lines in self.caption.parts:
            for line in lines:
                yield words, line, Point(x, top + words.line_height / 2 + _BASELINE * words.em)
                top += words.line_height
