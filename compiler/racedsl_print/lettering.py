"""Text on a drawing. Its lines are broken here, so that every printer gives it the same room."""

from dataclasses import dataclass
from functools import cache
from typing import Literal
from unicodedata import combining, east_asian_width

from racedsl_print.geometry import Patch, Point

Style = Literal["plain", "bold", "title", "aside"]

_MM_PER_POINT = 25.4 / 72
_LEADING = 1.15
_STOUTNESS = {"plain": 1, "aside": 0.96, "bold": 1.06, "title": 1.13}


@cache
def _ems(letter: str) -> float:
    """A little more than the kit's fonts need."""
    if combining(letter):
        return 0
    if letter in " iljI.,:;'’!|·":
        return 0.26
    if letter in "frt()-":
        return 0.35
    if letter in "mwMW%@&":
        return 0.86
    if letter.isascii():
        return 0.63 if letter.isupper() else 0.49
    if east_asian_width(letter) in "WF" or letter > "\u052f":
        return 1.05
    return 0.82 if letter.isupper() else 0.6


@dataclass(frozen=True)
class Words:
    """A paragraph."""

    text: str
    points: float = 9
    style: Style = "plain"
    colour: str = "ink"
    """Its name in the palette."""

    def width_of(self, text: str) -> float:
        return sum(map(_ems, text)) * self.points * _MM_PER_POINT * _STOUTNESS[self.style]

    @property
    def line_height(self) -> float:
        return self.points * _MM_PER_POINT * _LEADING

    def lines(self, width: float) -> list[str]:
        lines: list[str] = []
        for paragraph in self.text.splitlines():
            line = ""
            for word in paragraph.split():
                if line and self.width_of(f"{line} {word}") <= width:
                    line += f" {word}"
                    continue
                lines += [line] if line else []
                line = ""
                for letter in word:
                    if line and self.width_of(line + letter) > width:
                        lines.append(line)
                        line = ""
                    line += letter
            lines += [line] if line else []
        return lines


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
class Label:
    caption: Caption
    centre: Point
    heading: float = 0
    align: Literal["left", "center", "right"] = "center"

    @property
    def patch(self) -> Patch:
        return Patch(self.centre, self.caption.width, self.caption.height, self.heading)
