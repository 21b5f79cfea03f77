"""The papers that a kit is laid out for. Every length in this package is in millimetres."""

from dataclasses import dataclass

POINT = 25.4 / 72
TOP_MARGIN = 11
SIDE_MARGIN = 13
BOTTOM_MARGIN = 14


@dataclass(frozen=True)
class Paper:
    width: float
    height: float

    @property
    def text_width(self) -> float:
        return self.width - 2 * SIDE_MARGIN

    @property
    def text_height(self) -> float:
        return self.height - TOP_MARGIN - BOTTOM_MARGIN


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}
