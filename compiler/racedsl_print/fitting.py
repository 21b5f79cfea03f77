"""Gives each card a shape and a size of type that its text fills, and never overflows.

A browser cuts off overflow in silence, so each candidate is laid out at its natural height and measured.
"""

from dataclasses import dataclass, replace

from racedsl.english.prose import NOTHING, Phrase, phrase
from racedsl_print.faces import Blanks, Card, Pair, Part, Strip
from racedsl_print.job import Measure
from racedsl_print.lines import Line
from racedsl_print.markup import fill

CARD_WIDTH = 63
CARD_HEIGHT = 88

_LONGEST_TITLE = 60
_ABOVE_FOOT = 1
_BELOW_TEXT = 3.1
"""The card's own padding, which the last part must leave."""


@dataclass(frozen=True)
class Format:
    height: int
    points: float


# Best first. Whatever fits one of these fits all that follow it.
FORMATS = (
    *(Format(CARD_HEIGHT // 2, points) for points in (9.5, 8.5, 7.75)),
    *(Format(CARD_HEIGHT, points) for points in (10, 9.25, 8.5, 7.75, 7)),
)
# A continuation stays near the small type of the card before it.
_CONTINUED = (Format(CARD_HEIGHT // 2, 7.75), Format(CARD_HEIGHT // 2, 7), *FORMATS[-2:])
_FIRST_TRY = Format(CARD_HEIGHT, 8.5)


@dataclass
class Fitted:
    card: Card
    format: Format = _FIRST_TRY
    formats: tuple[Format, ...] = FORMATS
    settled: bool = False


def fit(cards: list[Card], measure: Measure) -> list[Fitted]:
    """A card that overflows the smallest type continues on another."""
    if not cards:
        return []
    fitted = [Fitted(_with_short_title(card)) for card in cards]
    for each, bottoms in zip(fitted, _bottoms(fitted, measure), strict=True):
        height = _height(bottoms)
        each.format = next((one for one in FORMATS if _guess(height, one) <= one.height), FORMATS[-1])
        each.settled = each.format.points == _FIRST_TRY.points and height <= each.format.height
    while trying := [each for each in fitted if not each.settled]:
        for each, bottoms in zip(trying, _bottoms(trying, measure), strict=True):
            if _height(bottoms) <= each.format.height:
                each.settled = True
            elif each.format != FORMATS[-1]:
                each.format = each.formats[each.formats.index(each.format) + 1]
            else:
                each.card, rest = _divided(each.card, bottoms)
                if rest:
                    place = next(place for place, other in enumerate(fitted) if other is each)
                    fitted.insert(place + 1, Fitted(rest, _CONTINUED[0], _CONTINUED))
    for each in fitted:
        if each.card.family:
            family = (other.format for other in fitted if other.card.family == each.card.family)
            each.format = max(family, key=FORMATS.index)
    return fitted


def _height(bottoms: list[float]) -> float:
    """A card of a deck may have nothing but its name."""
    return max(bottoms, default=0) + _BELOW_TEXT


def _guess(height: float, format_: Format) -> float:
    """Larger type makes both taller lines and more of them. This only saves measuring hopeless formats."""
    return float(height * (format_.points / _FIRST_TRY.points) ** 1.15)


def _bottoms(fitted: list[Fitted], measure: Measure) -> list[list[float]]:
    """How far down its card each part ends."""
    places = measure(fill("measuring.html", cards=fitted))
    return [
        [
            places[f"part-{number}-{part}"][1] - places[f"card-{number}"][0]
            for part in range(len(each.card.body) + len(each.card.foot))
        ]
        for number, each in enumerate(fitted)
    ]


def _with_short_title(card: Card) -> Card:
    """A head must leave room for text, so a very long name is given in full below it."""
    title, sort = (
        text if len(text) <= _LONGEST_TITLE else f"{text[:_LONGEST_TITLE]}…"
        for text in (card.title, card.sort)
    )
    in_full = (Line(phrase(card.title)),) if title != card.title else ()
    return replace(card, title=title, sort=sort, body=(*in_full, *card.body))


def _divided(card: Card, bottoms: list[float]) -> tuple[Card, Card | None]:
    """The parts that fit, and a card for the rest. A first part that is too tall is itself divided."""
    parts = (*card.body, *card.foot)
    # The strips are what a player looks for, so they stay on the first card unless they would crowd it.
    strips = tuple(each for each in card.foot if isinstance(each, Strip))
    reserved = bottoms[-1] - bottoms[-1 - len(strips)] if card.body else CARD_HEIGHT
    if reserved > CARD_HEIGHT / 3:
        strips, reserved = (), 0
    flowing = parts[: len(parts) - len(strips)]
    room = CARD_HEIGHT - _BELOW_TEXT - _ABOVE_FOOT - reserved
    fitting = sum(bottom <= room for bottom in bottoms[: len(flowing)])
    while fitting > 1 and _leads_on(flowing[fitting - 1]):
        fitting -= 1
    if not fitting:
        return replace(card, body=(*_pieces(flowing[0]), *flowing[1:]), foot=strips), None
    rest = (
        Card(card.title, "continued", card.tone, flowing[fitting:], copies=card.copies)
        if flowing[fitting:]
        else None
    )
    continued = card.continued or rest is not None
    return replace(card, body=flowing[:fitting], foot=strips, continued=continued, family=None), rest


def _leads_on(part: Part) -> bool:
    return isinstance(part, Line) and (
        part.style == "heading" or not part.text or str(part.text).endswith(":")
    )


def _pieces(part: Part) -> list[Part]:
    match part:
        case Pair():
            return [Line(phrase(part.value), phrase(part.name))]
        case Blanks():
            return [Line(phrase(f"{each}:")) for each in (*part.boxes, *part.spaces)]
        case Strip():
            return [Line(phrase(part.caption)), *(Pair(*cell) for cell in part.cells)]
    text = phrase(part.label, ": ", part.text) if part.label else part.text
    whole = str(text)
    middle = whole.rfind(" ", len(whole) // 4, len(whole) // 2) + 1 or len(whole) // 2
    return [
        replace(part, text=_slice(text, 0, middle), label=NOTHING),
        replace(part, text=_slice(text, middle, len(whole)), label=NOTHING, marker=""),
    ]


def _slice(text: Phrase, start: int, end: int) -> Phrase:
    runs = []
    for run in text.runs:
        runs.append(replace(run, text=run.text[max(start, 0) : max(end, 0)]))
        start, end = start - len(run.text), end - len(run.text)
    return phrase(Phrase(tuple(runs)))
