"""Pages of cards as HTML: one drawing for all the shapes of a page, and an element for each paragraph."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup, escape

from racedsl_print.aids.cards.marks import Paint, PlacedText, Shape, across_cards
from racedsl_print.aids.cards.placement import CardPage
from racedsl_print.job import Job
from racedsl_print.markup import fill
from racedsl_print.typesetting.look import Palette

FOR_THE_GM = "For the GM only"

_TAGS = {"": "{}", "bold": "<b>{}</b>", "marker": "<strong>{}</strong>"}


class _PathStyle(NamedTuple):
    fill: str
    stroke: str = "none"
    width: float = 0


class _DrawnPage(NamedTuple):
    paths: list[tuple[Paint, _PathStyle, str]]
    texts: list[Markup]
    top: float


def pages_html(
    pages: Iterable[CardPage], job: Job, title: str, warning: str = "", *, playing: bool = False
) -> str:
    pens = _pens(job.palette, low_ink=job.look.low_ink)
    drawn = [_page(each, pens, playing=playing) for each in pages]
    if not drawn:
        return ""
    duplex = playing and job.look.backs == "duplex"
    return fill("cards.html", pages=drawn, paper=job.paper, title=title, warning=warning, duplex=duplex)


def _pens(palette: Palette, *, low_ink: bool) -> dict[Paint, _PathStyle]:
    """In the order that they are drawn. With low ink, a line stands in for each fill."""

    def ground(colour: str, line: str, width: float) -> _PathStyle:
        return _PathStyle("none", line, width) if low_ink else _PathStyle(colour)

    return {
        "tint": ground(palette.tint, palette.line, 0.15),
        "light": _PathStyle(palette.tint, palette.line, 0.25),
        "strong": ground(palette.accent_fill, palette.accent, 0.5),
        "dark": ground(palette.ink_fill, palette.ink, 0.5),
        "emblem": _PathStyle("white", palette.accent, 0.4),
        "frame": _PathStyle("none", palette.accent, 0.35),
        "rule": _PathStyle("none", palette.line, 0.15),
        "box": _PathStyle("none", palette.soft, 0.2),
        "cut": _PathStyle("none", palette.line, 0.15),
        "crop": _PathStyle("none", palette.ink, 0.12),
        "fold": _PathStyle("none", palette.line, 0.15),
    }


def _page(page: CardPage, pens: dict[Paint, _PathStyle], *, playing: bool) -> _DrawnPage:
    paths: dict[Paint, list[str]] = defaultdict(list)
    shapes = [
        (each, card.left, card.top) for card in page.cards for each in card.marks if isinstance(each, Shape)
    ]
    for shape, left, top in (*shapes, *((each, 0, 0) for each in page.guides)):
        paths[shape.paint].append(_path(shape, left, top))
    texts = [
        each.moved(card.left, card.top)
        for card in page.cards
        for each in card.marks
        if isinstance(each, PlacedText)
    ]
    if playing:
        texts = across_cards(texts)
    drawn = [(paint, pen, "".join(paths[paint])) for paint, pen in pens.items() if paint in paths]
    return _DrawnPage(drawn, [_paragraph(each) for each in texts], page.cards[0].top)


def _path(shape: Shape, left: float, top: float) -> str:
    """Level and upright strokes are written as such, since those are the quickest to read."""
    (x, y), *others = shape.points
    steps = [f"M{left + x:.2f} {top + y:.2f}"]
    for to_x, to_y in others:
        across, down = f"{left + to_x:.2f}", f"{top + to_y:.2f}"
        steps.append(f"H{across}" if to_y == y else f"V{down}" if to_x == x else f"L{across} {down}")
        x, y = to_x, to_y
    return "".join(steps) + "Z" * (len(others) > 1)


def _paragraph(text: PlacedText) -> Markup:
    words = "\n".join(
        "".join(_TAGS[stress].format(escape(piece)) for piece, stress in line) for line in text.lines
    )
    type_ = text.type
    style = f"left:{text.left:.2f}mm;top:{text.top:.2f}mm;"
    style += f"font-size:{type_.points:.2f}pt;line-height:{type_.spacing}"
    if text.align != "left":
        style += f";width:{text.width:.2f}mm"
    return Markup(f'<p class="{type_.style} {text.align}" style="{style}">{words}</p>')
