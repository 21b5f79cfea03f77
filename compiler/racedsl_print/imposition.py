"""Places cards on pages. They touch, so that one cut serves two."""

from dataclasses import dataclass
from math import isclose

from racedsl_print.fitting import CARD_HEIGHT, CARD_WIDTH, Fitted
from racedsl_print.paper import Paper

_LEAST_MARGIN = 6
_MARK = 2.5
"""How far a cutting line runs on past a card: enough to find, and well short of the paper's edge."""


@dataclass(frozen=True)
class Placed:
    fitted: Fitted
    left: float
    top: float

    @property
    def bottom(self) -> float:
        return self.top + self.fitted.format.height


@dataclass(frozen=True)
class CardPage:
    cards: list[Placed]
    cuts: str
    """An SVG path."""


def impose(cards: list[Fitted], paper: Paper) -> list[CardPage]:
    columns = int((paper.width - 2 * _LEAST_MARGIN) // CARD_WIDTH)
    rows = int((paper.height - 2 * _LEAST_MARGIN) // CARD_HEIGHT)
    left, top = (paper.width - columns * CARD_WIDTH) / 2, (paper.height - rows * CARD_HEIGHT) / 2
    slots = _slots([each for each in cards for _ in range(each.card.copies)])
    pages = []
    for first in range(0, len(slots), columns * rows):
        placed = []
        for place, slot in enumerate(slots[first : first + columns * rows]):
            row, column = divmod(place, columns)
            for half, card in enumerate(slot):
                placed.append(Placed(card, left + column * CARD_WIDTH, top + (row + half / 2) * CARD_HEIGHT))
        pages.append(CardPage(placed, _cuts(placed)))
    return pages


def _slots(cards: list[Fitted]) -> list[list[Fitted]]:
    """A slot holds one whole card or two halves. A half card fills a gap, unless it continues another."""
    slots: list[list[Fitted]] = []
    half_full: list[list[Fitted]] = []
    continues = False
    for card in cards:
        half = card.format.height < CARD_HEIGHT
        if half and half_full and not continues:
            half_full.pop(0).append(card)
        else:
            slots.append([card])
            half_full += [slots[-1]] if half else []
        continues = card.card.continued
    return slots


def _cuts(cards: list[Placed]) -> str:
    """Each card's outline, with marks outside the block where a cut starts."""
    left, right = cards[0].left, max(each.left for each in cards) + CARD_WIDTH
    top, bottom = cards[0].top, max(each.bottom for each in cards)
    cuts = []
    for card in cards:
        start = card.top - _MARK * isclose(card.top, top)
        end = card.bottom + _MARK * isclose(card.bottom, bottom)
        cuts += [f"M{side:.2f} {start:.2f}V{end:.2f}" for side in (card.left, card.left + CARD_WIDTH)]
        start = card.left - _MARK * isclose(card.left, left)
        end = card.left + CARD_WIDTH + _MARK * isclose(card.left + CARD_WIDTH, right)
        cuts += [f"M{start:.2f} {side:.2f}H{end:.2f}" for side in (card.top, card.bottom)]
    return "".join(dict.fromkeys(cuts))
