"""Places cards on pages. They touch, so that one cut serves two."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from racedsl_print.aids.cards.fitting import FittedFace
from racedsl_print.aids.cards.marks import Mark, Shape
from racedsl_print.typesetting.look import Look

_Item = TypeVar("_Item")

_LEAST_MARGIN = 6
_MARK = 3
"""How far a mark runs into the margin: enough to find, and well short of the paper's edge."""
_CROSS = 1.2
"""The arm of a cross at a card's corner, which is still there when the margins have been cut off."""


class PlacedCard(NamedTuple):
    marks: Sequence[Mark]
    left: float
    top: float
    width: float
    height: float


class CardPage(NamedTuple):
    cards: list[PlacedCard]
    guides: list[Shape]
    """Where to cut and fold."""


class PlayingCard(NamedTuple):
    front: FittedFace
    back: Sequence[Mark]


def reference_pages(faces: Sequence[FittedFace], look: Look) -> list[CardPage]:
    width, height = look.card_size
    pages = []
    for slots in _in_pages(_slots(faces), width, look):
        cards = [
            PlacedCard(face.marks, left, top + place * height / 2, width, height / 2 if face.half else height)
            for slot, left, top in slots
            for place, face in enumerate(slot)
        ]
        pages.append(CardPage(cards, _cuts(cards, look)))
    return pages


def deck_pages(cards: Sequence[PlayingCard], look: Look) -> Iterator[CardPage]:
    """For duplex, each page of fronts is followed by its backs."""
    width, height = look.card_size
    folded = look.backs == "fold"
    for slots in _in_pages(cards, width * (1 + folded), look):
        fronts = [
            PlacedCard(card.front.marks, left + width * folded, top, width, height)
            for card, left, top in slots
        ]
        # Turned over on its long edge, a sheet has its left and right exchanged.
        backs = [
            PlacedCard(card.back, left if folded else look.paper.width - left - width, top, width, height)
            for card, left, top in slots
        ]
        if folded:
            folds = [
                Shape("fold", ((each.left, each.top), (each.left, each.top + height))) for each in fronts
            ]
            cuts = _cuts([each._replace(width=2 * width) for each in backs], look)
            yield CardPage([*fronts, *backs], [*cuts, *folds])
        else:
            yield CardPage(fronts, _cuts(fronts, look))
        if look.backs == "duplex":
            yield CardPage(backs, [])


def _in_pages(items: Sequence[_Item], width: float, look: Look) -> Iterator[list[tuple[_Item, float, float]]]:
    """Each with its left and top, in a grid that is centred on the page however few fill it."""
    paper, height = look.paper, look.card_size.height
    columns = int((paper.width - 2 * _LEAST_MARGIN) // width)
    rows = int((paper.height - 2 * _LEAST_MARGIN) // height)
    left, top = (paper.width - columns * width) / 2, (paper.height - rows * height) / 2
    places = [(left + column * width, top + row * height) for row in range(rows) for column in range(columns)]
    for first in range(0, len(items), len(places)):
        yield [(item, *place) for item, place in zip(items[first:], places, strict=False)]


def _slots(faces: Sequence[FittedFace]) -> list[list[FittedFace]]:
    """A slot holds one whole card or two halves. A half fills a gap, unless it continues another card."""
    slots: list[list[FittedFace]] = []
    half_full: list[FittedFace] = []
    for face in faces:
        if face.half and len(half_full) == 1 and not face.continuation:
            half_full.append(face)
        else:
            slots.append([face])
            half_full = slots[-1] if face.half else half_full
    return slots


def _cuts(cards: list[PlacedCard], look: Look) -> list[Shape]:
    """Each card's outline, or with crop marks only its corners. Both run on into the margins."""
    edges = [
        [round(each, 2) for each in (card.left, card.top, card.left + card.width, card.top + card.height)]
        for card in cards
    ]
    lefts, tops, rights, bottoms = zip(*edges, strict=True)

    def strokes(start: float, end: float, first: float, last: float) -> list[tuple[float, float]]:
        before, after = start - _MARK * (start == first), end + _MARK * (end == last)
        return [(before, start + _CROSS), (end - _CROSS, after)] if look.crop_marks else [(before, after)]

    lines = []
    for left, top, right, bottom in edges:
        for start, end in strokes(top, bottom, min(tops), max(bottoms)):
            lines += [((side, start), (side, end)) for side in (left, right)]
        for start, end in strokes(left, right, min(lefts), max(rights)):
            lines += [((start, side), (end, side)) for side in (top, bottom)]
    return [Shape("crop" if look.crop_marks else "cut", each) for each in dict.fromkeys(lines)]
