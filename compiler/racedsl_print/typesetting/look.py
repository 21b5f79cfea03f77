"""How a kit is to look: its paper, its cards and its colours."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from racedsl_print.typesetting.paper import PAPERS, Paper

USUAL_ACCENT = "#8c2a1e"
# The contrast with white that small text needs.
_LEAST_CONTRAST = 4.5

Backs = Literal["none", "duplex", "fold"]
BACKS: dict[str, Backs] = {name: name for name in get_args(Backs)}


class CardSize(NamedTuple):
    width: float
    height: float


CARD_SIZES = {"poker": CardSize(63, 88), "index": CardSize(76.2, 127)}


@dataclass(frozen=True)
class Look:
    paper: Paper = PAPERS["a4"]
    card_size: CardSize = CARD_SIZES["poker"]
    crop_marks: bool = False
    """Marks in the margins, in place of lines between the cards."""
    backs: Backs = "duplex"
    """For the game's own decks. Reference cards have none."""
    low_ink: bool = False
    css: str = ""
    """The user's own, which comes after ours."""


@dataclass(frozen=True)
class Palette:
    """Styles name these as `var(--accent)`, and templates as `palette.accent`."""

    accent: str
    """Dark enough for text."""
    tint: str
    """A pale ground."""
    accent_fill: str
    on_accent: str
    """A solid band, and the text on it. With low ink it is white, so give it a border or a rule too."""
    ink_fill: str
    on_ink: str
    ink: str = "#211d1a"
    soft: str = "#5f5852"
    line: str = "#b9b1a8"

    @staticmethod
    def of(accent: str | None, *, low_ink: bool) -> "Palette":
        channels = _dark_enough(bytes.fromhex((accent or USUAL_ACCENT)[1:]))
        dark, white, ink = f"#{channels.hex()}", "#ffffff", Palette.ink
        if low_ink:
            return Palette(dark, white, white, dark, white, ink)
        tint = (
            f"#{bytes(round(245 - (245 - each) * 0.07) for each in channels).hex()}" if accent else "#f3eee6"
        )
        return Palette(dark, tint, dark, white, ink, white)


def _dark_enough(channels: bytes) -> bytes:
    def luminance() -> float:
        return sum(
            share * (each / 255) ** 2.2
            for share, each in zip((0.2126, 0.7152, 0.0722), channels, strict=True)
        )

    while 1.05 / (luminance() + 0.05) < _LEAST_CONTRAST:
        channels = bytes(int(each * 0.95) for each in channels)
    return channels
