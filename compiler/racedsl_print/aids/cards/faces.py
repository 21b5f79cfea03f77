"""What can stand on the face of a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from racedsl_print.typesetting.lines import RuleLine

Tone = Literal["strong", "dark", "light"]


@dataclass(frozen=True)
class Strip:
    """A few large figures side by side, each under a small heading."""

    caption: str
    cells: tuple[tuple[str, str], ...]
    chances: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Rows below the figures: some dice, and their chance of reaching each."""
    inline: bool = False
    """Each figure follows its heading, where there is room."""


@dataclass(frozen=True)
class Pair:
    name: str
    value: str


@dataclass(frozen=True)
class Blanks:
    """What changes on a card in play: boxes to mark, and spaces to write in."""

    boxes: tuple[str, ...]
    spaces: tuple[str, ...]


Part = RuleLine | Strip | Pair | Blanks


@dataclass(frozen=True)
class CardContent:
    title: str
    sort: str
    tone: Tone
    """Three heads that differ in grey as well: what a player picks, where they stand, what they look up."""
    body: tuple[Part, ...]
    foot: tuple[Part, ...] = ()
    brief: tuple[Part, ...] | None = None
    """In place of a body that one card can't hold."""
    family: str | None = None
    """Reference cards of one family get one shape."""
    copies: int = 1
    seal: str = ""
    """What its emblem bears, if not its initials."""


def in_strips(cells: Sequence[tuple[str, str]]) -> list[Strip]:
    """Three to a strip, or two where that leaves none alone."""
    most = 2 if len(cells) == 4 else 3
    return [Strip("", tuple(cells[first : first + most])) for first in range(0, len(cells), most)]
