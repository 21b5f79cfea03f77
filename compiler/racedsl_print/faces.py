"""What can stand on the face of a card. Each part's `form` names the macro that sets it."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from racedsl_print.lines import Line


@dataclass(frozen=True)
class Strip:
    """A few large figures side by side, each under a small heading."""

    form: ClassVar[str] = "strip"
    caption: str
    cells: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Pair:
    form: ClassVar[str] = "pair"
    name: str
    value: str


@dataclass(frozen=True)
class Blanks:
    """What changes on a card in play: boxes to mark, and spaces to write in."""

    form: ClassVar[str] = "blanks"
    boxes: tuple[str, ...]
    spaces: tuple[str, ...]


Part = Line | Strip | Pair | Blanks


@dataclass(frozen=True)
class Card:
    title: str
    sort: str
    tone: Literal["strong", "dark", "light"]
    """Three heads that differ in grey as well: what a player picks, where they stand, what they look up."""
    body: tuple[Part, ...]
    foot: tuple[Part, ...] = ()
    family: str | None = None
    """Cards of one family get one shape and one size of type."""
    continued: bool = False
    """Its text goes on, on the next card."""
    copies: int = 1
