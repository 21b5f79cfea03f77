"""The heads, emblems and backs of cards."""

from zlib import crc32

from racedsl_print.aids.cards.faces import CardContent
from racedsl_print.aids.cards.marks import Mark, PlacedText, TypeStyle, plaque, star
from racedsl_print.aids.cards.rows import CardRow, height_of, stacked, text_rows
from racedsl_print.typesetting.line_breaking import TextRun
from racedsl_print.typesetting.look import CardSize
from racedsl_print.typesetting.paper import POINT

LONGEST_NAME = 60

_INSIDE_HEAD = 1.8
_BACK_MARGIN = 5
"""Wide, so that a back which prints a millimetre or two astray still looks whole."""
_TIPS = (8, 5, 6, 10, 7, 4)
_DEPTHS = (0.3, 0.14, 0)


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"


def reference_head(card: CardContent, width: float) -> CardRow:
    """The sort stands beside the name where both fit, and otherwise below it."""
    title, sort, room = shortened(card.title), shortened(card.sort).upper(), width - 2 * _INSIDE_HEAD
    small = TypeStyle(f"sort on-{card.tone}", 6.25)
    beside = room - small.width((TextRun(sort),)) - 2
    large = TypeStyle(f"name on-{card.tone}", 12.5, 1.1)
    squeezed = large.shrunk([title], max(beside, 1), 10.5)
    if squeezed.width((TextRun(title),)) < beside:
        rows, top = text_rows(title, squeezed, beside), (squeezed.leading - small.leading) / 2 + 0.3
        label = PlacedText(beside, top, room - beside, small, tuple(small.lines(sort, room)), "right")
        rows = [each._replace(marks=[*each.marks, label]) for each in rows]
    else:
        rows = text_rows(title, large.shrunk([title], room, 9.5), room) + text_rows(sort, small, room)
    marks, bottom = stacked(rows, _INSIDE_HEAD, 1.2)
    return CardRow([plaque(card.tone, 0, 0, width, bottom + 1.1, 0.8), *marks], bottom + 1.1)


def playing_head(card: CardContent, width: float) -> CardRow:
    title, room = shortened(card.title), width - 2 * _INSIDE_HEAD
    large = TypeStyle(f"name on-{card.tone}", width * 0.27, 1.1).shrunk([title], room, 10)
    rows = text_rows(title, large, room, "centre")
    rows += text_rows(shortened(card.sort).upper(), TypeStyle(f"sort on-{card.tone}", 6.5), room, "centre")
    marks, bottom = stacked(rows, _INSIDE_HEAD, 1.4)
    return CardRow([plaque(card.tone, 0, 0, width, bottom + 1.2, 1.4), *marks], bottom + 1.2)


def emblem(card: CardContent, width: float, height: float) -> CardRow:
    """A seal whose shape comes from the name, so that copies of a card can be told at a glance."""
    seed = crc32(card.title.encode(errors="replace"))
    radius, centre = min(height * 0.42, width * 0.3), (width / 2, height / 2)
    tips, depth = _TIPS[seed % len(_TIPS)], _DEPTHS[seed // len(_TIPS) % len(_DEPTHS)]
    type_ = TypeStyle("initial", round(radius * 0.68 / POINT), 1)
    capitals = "".join(word[0] for word in card.title.split() if word[0].isupper() or word[0].isdigit())
    initials = TextRun(card.seal or capitals[-2:] or card.title[:1])
    type_ = type_.shrunk([initials.text], radius * 1.2, 6)
    letter = PlacedText(0, (height - type_.leading) / 2, width, type_, ((initials,),), "centre")
    panel = plaque("tint", 0, 0, width, height)
    return CardRow([panel, star("emblem", centre, radius, tips, depth), letter], height)


def back(deck: str, game: str, number: int, size: CardSize) -> tuple[Mark, ...]:
    """In lines alone, to spare ink. Each deck of a game has a star of its own."""
    width, height = size.width - 2 * _BACK_MARGIN, size.height - 2 * _BACK_MARGIN
    room, name = width - 8, shortened(deck)
    large = TypeStyle("initial", width * 0.36, 1.1).shrunk([name], room, 12 if len(name) < 30 else 9)
    rows = text_rows(name, large, room, "centre")
    rows += [
        CardRow([], 1.5),
        *text_rows(shortened(game).upper(), TypeStyle("sort soft", 6.5), room, "centre"),
    ]
    radius = min(width * 0.38, (height - height_of(rows) - 12) / 2)
    top = (size.height - 2 * radius - 4 - height_of(rows)) / 2
    centre, tips = (size.width / 2, top + radius), _TIPS[number % len(_TIPS)]
    return (
        plaque("frame", _BACK_MARGIN, _BACK_MARGIN, width, height, 3),
        plaque("rule", _BACK_MARGIN + 1.2, _BACK_MARGIN + 1.2, width - 2.4, height - 2.4, 2.5),
        *(star("frame", centre, radius * share, tips, 0.32) for share in (1, 0.78, 0.56, 0.34)),
        *stacked(rows, _BACK_MARGIN + 4, top + 2 * radius + 4)[0],
    )
