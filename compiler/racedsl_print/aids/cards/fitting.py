"""Gives each card a shape and a size of type that its text fills, and never overflows.

Every line is broken and placed here, so a browser and WeasyPrint have nothing left to decide.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from racedsl.english.grammar.prose import phrase
from racedsl_print.aids.cards.art import LONGEST_NAME, emblem, playing_head, reference_head
from racedsl_print.aids.cards.faces import CardContent, Strip
from racedsl_print.aids.cards.marks import Align, Mark, PlacedText, TypeStyle, in_paragraphs, plaque
from racedsl_print.aids.cards.rows import CardRow, height_of, rows_of, stacked
from racedsl_print.typesetting.line_breaking import TextRun
from racedsl_print.typesetting.lines import RuleLine
from racedsl_print.typesetting.look import CARD_SIZES, CardSize

SMALLEST_POINTS = 7

_POINTS = (12, 11, 10.25, 9.5, 8.75, 8, 7.5, SMALLEST_POINTS)
_SMALLEST_ON_HALF = 8
_SMALLEST_TO_MATCH = 10.25
"""A card's type shrinks to match its family's, but no further than this."""
_FRAME = 2.6
_MOST_STRETCH = 2.2
_LEAST_EMBLEM = 14
_MOST_CENTRED = 3


class FittedFace(NamedTuple):
    marks: tuple[Mark, ...]
    half: bool = False
    continuation: bool = False
    """It holds what the face before had no room for."""


class _Design(NamedTuple):
    head: Callable[[CardContent, float], CardRow]
    margin: float
    playing: bool


_REFERENCE = _Design(reference_head, 3.2, playing=False)
_PLAYING = _Design(playing_head, 4.4, playing=True)


class _Setting(NamedTuple):
    """A card's rows in one size of type."""

    head: CardRow
    body: list[CardRow]
    foot: list[CardRow]
    points: float = SMALLEST_POINTS

    @property
    def height(self) -> float:
        return height_of((self.head, *self.body, *self.foot))


def reference_faces(cards: Sequence[CardContent], size: CardSize) -> list[FittedFace]:
    """A card with little to say is half as tall, if all of its family are."""
    half = CardSize(size.width, size.height / 2)
    cards = [_with_whole_name(each) for each in cards]
    halves = [_largest(each, _REFERENCE, half, _SMALLEST_ON_HALF) for each in cards]
    tall = {card.family for card, setting in zip(cards, halves, strict=True) if card.family and not setting}
    shapes = [
        half if setting and card.family not in tall else size
        for card, setting in zip(cards, halves, strict=True)
    ]
    most: dict[str | None, float] = defaultdict(lambda: inf)
    for card, shape in zip(cards, shapes, strict=True):
        if card.family and shape is size and (setting := _largest(card, _REFERENCE, shape)):
            most[card.family] = min(most[card.family], max(setting.points, _SMALLEST_TO_MATCH))
    return [
        face._replace(half=face.half or shape is half)
        for card, shape in zip(cards, shapes, strict=True)
        for face in _faces(card, _REFERENCE, shape, most[card.family])
    ]


def playing_faces(card: CardContent, size: CardSize) -> list[FittedFace]:
    return _faces(_with_whole_name(card), _PLAYING, size)


def _with_whole_name(card: CardContent) -> CardContent:
    """A head must leave room for text, so a very long name is given in full below it."""
    if len(card.title) <= LONGEST_NAME:
        return card
    name = RuleLine(phrase(card.title))
    return replace(card, body=(name, *card.body), brief=card.brief and (name, *card.brief))


def _faces(card: CardContent, design: _Design, size: CardSize, most: float = inf) -> list[FittedFace]:
    """What a reader can best do without is given up before the card goes on to another."""
    plain = tuple(replace(each, chances=()) if isinstance(each, Strip) else each for each in card.foot)
    shortest = replace(card, body=card.brief or card.body, foot=plain)
    for each in (card, replace(card, foot=plain), shortest):
        if setting := _largest(each, design, size, most=most):
            return [_face(each, setting, design, size)]
    return list(_continued(replace(shortest, foot=card.foot), design, size))


def _largest(
    card: CardContent, design: _Design, size: CardSize, least: float = SMALLEST_POINTS, most: float = inf
) -> _Setting | None:
    width, room = size.width - 2 * design.margin, size.height - 2 * design.margin
    head = design.head(card, width)
    larger = (14, 13) if size.width > CARD_SIZES["poker"].width else ()
    for points in (*larger, *_POINTS[design.playing :]):
        if points < least or points > max(most, least):
            continue
        setting = _set(card, head, design, width, points)
        # A playing card gives up a little size to keep its emblem.
        wanted = setting.height + _LEAST_EMBLEM * 1.2 * (design.playing and points > _POINTS[3])
        if wanted <= room:
            return setting
        # Height goes about as the square of the size, so far larger sizes are not worth trying.
        most = max(points * (room / setting.height) ** 0.7 + 0.5, least)
    return None


def _set(card: CardContent, head: CardRow, design: _Design, width: float, points: float) -> _Setting:
    lines = [each for each in card.body if isinstance(each, RuleLine)]
    plain = len(lines) <= _MOST_CENTRED and not any(each.indent or each.label for each in lines)
    align: Align = "centre" if design.playing and plain else "left"
    foot = rows_of(
        card.foot, width, max(min(points, 10), SMALLEST_POINTS), "centre" if design.playing else "left"
    )
    if foot and card.body:
        foot.insert(0, CardRow([], 0.6))
    return _Setting(head, rows_of(card.body, width, points, align), foot, points)


def _face(
    card: CardContent, setting: _Setting, design: _Design, size: CardSize, *, filled: bool = True
) -> FittedFace:
    """Spare room goes between the parts, and any more to an emblem."""
    margin, (head, body, foot, _) = design.margin, setting
    width, spare = size.width - 2 * margin, size.height - 2 * margin - setting.height
    gaps = sum(bool(each.gap) for each in body)
    stretch = min(spare / (gaps + 1), _MOST_STRETCH) if filled else 0
    if filled and design.playing and spare >= _LEAST_EMBLEM + 1.2:
        stretch = min(stretch, (spare - _LEAST_EMBLEM - 1.2) / (gaps + 1), 1)
        body = [CardRow([], 1.2), emblem(card, width, spare - 1.2 - stretch * (gaps + 1)), *body]
    elif filled and (left := spare - stretch * (gaps + 1)) >= _LEAST_EMBLEM * 1.3:
        body = [*body, CardRow([], stretch), emblem(card, width, left)]
    marks = stacked([head, *body], margin, margin, stretch)[0]
    marks += stacked(foot, margin, size.height - margin - height_of(foot))[0]
    if design.playing:
        marks.append(plaque("frame", _FRAME, _FRAME, size.width - 2 * _FRAME, size.height - 2 * _FRAME, 2.2))
    return FittedFace(in_paragraphs(marks))


def _continued(card: CardContent, design: _Design, size: CardSize) -> Iterator[FittedFace]:
    width, room = size.width - 2 * design.margin, size.height - 2 * design.margin
    head = design.head(card, width)
    rows = rows_of(card.body, width, SMALLEST_POINTS)
    foot = rows_of(card.foot, width, SMALLEST_POINTS)
    # Strips are what a player looks for, so they stay on the first card unless they would crowd it.
    if height_of(foot) > room * 0.4 or not all(isinstance(each, Strip) for each in card.foot):
        rows, foot = rows + foot, []
    note = TypeStyle("flavour", 6, 1.4)
    more = CardRow(
        [PlacedText(0, 0, width, note, ((TextRun("continues on the next card"),),), "right")], note.leading
    )
    continuation = False
    while rows:
        last = height_of((head, *rows, *foot)) <= room
        foot = foot if last else [*foot, more]
        count = len(rows) if last else _fitting(rows, room - height_of((head, *foot)))
        setting = _Setting(head, rows[:count], foot)
        half = last and not design.playing and setting.height <= room - size.height / 2
        shape = CardSize(size.width, size.height / 2) if half else size
        yield _face(card, setting, design, shape, filled=False)._replace(half=half, continuation=continuation)
        head = design.head(replace(card, sort="continued"), width)
        head = head._replace(height=head.height + 1)
        rows, foot, continuation = rows[count:], [], True


def _fitting(rows: list[CardRow], room: float) -> int:
    """How many rows go on this card. It ends with a whole part, where that wastes little."""
    count = 1
    while count < len(rows) - 1 and height_of(rows[: count + 1]) <= room:
        count += 1
    near = range(count, max(count - 5, 0), -1)
    return next(
        (each for each in near if each < len(rows) and rows[each].gap and not rows[each - 1].leads_on), count
    )
