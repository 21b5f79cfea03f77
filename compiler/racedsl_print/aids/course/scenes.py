"""A picture for a screen: what stands still, and where the moving pieces are in a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from racedsl.runtime.game import Game
from racedsl_print.aids.course.drawing import TOKEN, Drawing
from racedsl_print.aids.course.geometry import Box, Point

WIDTH = 184
HEIGHT = 108
"""The kit's millimetres. A small sheet that fills a screen has large lettering."""
NARROWEST = 1.5
_WIDEST = 16 / 9
_BORDER = 3


class TokenLook(NamedTuple):
    """How a moving piece looks: a team's emblem, a racer's marker, or else a ring round a figure."""

    seat: int | None = None
    racer: str = ""
    size: float = TOKEN


class Token(NamedTuple):
    face: TokenLook
    spot: Point
    told: str
    """For someone who cannot see the picture."""
    dimmed: bool = False


Mover = Callable[[Game], list[Token]]


@dataclass(eq=False)
class Scene:
    """Drawings, one under another."""

    title: str
    width: float
    height: float = 0
    drawings: list[tuple[float, Drawing]] = field(default_factory=list)
    """Each with its top."""
    movers: list[Mover] = field(default_factory=list)

    def add(self, drawings: Sequence[Drawing], gap: float = 0) -> list[Point]:
        """Gives their slots, as they now lie."""
        slots = []
        for drawing in drawings:
            top = self.height + gap * bool(self.drawings)
            self.drawings.append((top, drawing))
            slots += [Point(x, y + top) for x, y in drawing.slots]
            self.height = top + drawing.height
        return slots

    @property
    def view(self) -> Box:
        width, height = self.width + 2 * _BORDER, self.height + 2 * _BORDER
        width, height = max(width, height * NARROWEST), max(height, width / _WIDEST)
        return Box((self.width - width) / 2, (self.height - height) / 2, width, height)
