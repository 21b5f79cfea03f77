"""Sets the parts of a card as rows, between any two of which it could go on to another card."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from racedsl.english.grammar.prose import phrase
from racedsl_print.aids.cards.faces import Blanks, Pair, Part, Strip
from racedsl_print.aids.cards.marks import Align, Mark, PlacedText, Shape, TypeStyle, plaque, side_by_side
from racedsl_print.typesetting.line_breaking import TextRun, TextRuns, exact_spaces, joined
from racedsl_print.typesetting.lines import RuleLine

_SMALLEST = 6
_TALLEST_ROW = 36
_BOX = 3.2
_PENCIL_ROW = 6.5
_STYLES = {"flavour": "flavour", "heading": "lead"}


class CardRow(NamedTuple):
    marks: Sequence[Mark]
    """Placed from the row's own top left corner."""
    height: float
    gap: float = 0
    """Above it. Spare room is shared among the rows that have one."""
    leads_on: bool = False


def rows_of(parts: Iterable[Part], width: float, points: float, align: Align = "left") -> list[CardRow]:
    rows: list[CardRow] = []
    gap = TypeStyle("", points).em * 0.35
    after_pair = False
    for part in parts:
        match part:
            case RuleLine():
                own = _line(part, width, points, align)
            case Pair():
                own = _pair(part, width, points)
            case Strip():
                own = (part.inline and _stat_bar(part, width, points)) or _strip(part, width, points)
            case Blanks():
                own = list(_blanks(part, width))
        if own and not (after_pair and isinstance(part, Pair)):
            own[0] = own[0]._replace(gap=gap * (1.6 if isinstance(part, Strip) else 1))
        rows += own
        after_pair = isinstance(part, Pair)
    return rows


def text_rows(text: str | TextRuns, type_: TypeStyle, width: float, align: Align = "left") -> list[CardRow]:
    return [
        CardRow([PlacedText(0, 0, width, type_, (each,), align)], type_.leading)
        for each in type_.lines(text, width)
    ]


def stacked(rows: Iterable[CardRow], left: float, top: float, stretch: float = 0) -> tuple[list[Mark], float]:
    """The rows' marks one below another, and how far down they reach."""
    marks: list[Mark] = []
    for row in rows:
        top += row.gap + stretch if row.gap else 0
        marks += [each.moved(left, top) for each in row.marks]
        top += row.height
    return marks, top


def height_of(rows: Iterable[CardRow]) -> float:
    return sum(each.gap + each.height for each in rows)


def _line(line: RuleLine, width: float, points: float, align: Align) -> list[CardRow]:
    type_ = TypeStyle(_STYLES.get(line.style, "words"), points)
    label = (TextRun(f"{line.label}: ", "bold"),) if line.label else ()
    words = (*label, *(TextRun(run.text, "bold" if run.style == "number" else "") for run in line.text.runs))
    marker = (TextRun(line.marker, "marker"),)
    hang = max(type_.em * 1.1, type_.width(marker) + type_.em * 0.25) if line.marker else 0
    left = type_.em * (0.25 + 0.85 * line.indent - 1.1 * bool(line.marker)) if line.indent else 0
    rows = []
    for number, each in enumerate(type_.lines(words, width - left - hang)):
        gap = TextRun(exact_spaces((hang - type_.width(marker) * (not number)) / type_.em, type_.font))
        opening = (gap,) if number else (*marker, gap)
        text = PlacedText(left, 0, width - left, type_, (joined((*opening, *each)) if hang else each,), align)
        rows.append(CardRow([text], type_.leading))
    if rows and (line.style == "heading" or not line.text or str(line.text).endswith(":")):
        rows[-1] = rows[-1]._replace(leads_on=True)
    return rows


def _pair(pair: Pair, width: float, points: float) -> list[CardRow]:
    type_ = TypeStyle("words", points, 1.55)
    name, value = (TextRun(pair.name),), (TextRun(pair.value, "bold"),)
    needed = type_.width(value)
    if type_.width(name) + type_.em + needed > width:
        return _line(RuleLine(phrase(pair.value), phrase(pair.name)), width, points, "left")
    cells = [
        PlacedText(0, 0, width - needed, type_, (name,)),
        PlacedText(width - needed, 0, needed, type_, (value,), "right"),
    ]
    return [
        CardRow(
            [*side_by_side(cells), Shape("rule", ((0, type_.leading), (width, type_.leading)))], type_.leading
        )
    ]


def _stat_bar(strip: Strip, width: float, points: float) -> list[CardRow]:
    """Nothing, if the stats would be too small on one line."""
    stats = [f"{heading}  {' '.join(figure.split())}" for heading, figure in strip.cells]
    room = width / len(stats) - 2
    type_ = TypeStyle("figure", points * 1.35, 1.6).shrunk(stats, room, points)
    if any(type_.width((TextRun(each),)) > room for each in stats):
        return []
    pitch = width / len(stats)
    cells = [
        PlacedText(place * pitch, 0, pitch, type_, ((TextRun(each),),), "centre")
        for place, each in enumerate(stats)
    ]
    return [CardRow([plaque("tint", 0, 0, width, type_.leading), *side_by_side(cells)], type_.leading)]


def _strip(strip: Strip, width: float, points: float) -> list[CardRow]:
    headings, figures = zip(*strip.cells, strict=True)
    few = len(figures) <= 3 and not strip.chances
    small = TypeStyle("words", min(points * 0.8, 9) if few else min(points * 0.8, 7.5), 1.05)
    small = small._replace(points=max(small.points, _SMALLEST))
    odds = TypeStyle("words", max(min(points * 0.85, 8.5), _SMALLEST + 0.5))
    dice = [each for each, _ in strip.chances]
    side = min(max(odds.width((TextRun(each, "bold"),)) for each in dice) + 2, width / 3) if dice else 0
    cell = (width - side) / len(figures) - 0.6
    small = small.shrunk((word for each in headings for word in each.split()), cell, _SMALLEST - 0.5)
    large = TypeStyle("figure", points * 1.8 if few else min(points * 1.25, 14)).shrunk(
        figures, cell - 3 * few, _SMALLEST + 1
    )
    odds = odds.shrunk((each for _, row in strip.chances for each in row), cell, _SMALLEST - 0.5)
    table = [*_cells("", headings, small, side, width), *_cells("", figures, large, side, width)]
    if dice:
        table.append(CardRow([Shape("rule", ((1, 0), (width - 1, 0)))], 0.5))
    table += [each for label, row in strip.chances for each in _cells(label, row, odds, side, width)]
    marks, bottom = stacked(table, 0, 1)
    words = f"{strip.caption}; odds for the dice alone" if strip.caption and dice else strip.caption
    caption = text_rows(words, TypeStyle("lead", max(min(points * 0.8, 8), 6.5), 1.25), width)
    caption = [each._replace(leads_on=True) for each in caption]
    if bottom > _TALLEST_ROW:
        return caption + rows_of((Pair(*each) for each in strip.cells), width, points)
    return [*caption, CardRow([plaque("tint", 0, 0, width, bottom + 0.5), *marks], bottom + 0.5)]


def _cells(label: str, texts: Sequence[str], type_: TypeStyle, side: float, width: float) -> list[CardRow]:
    """A row of a table. Cells of fewer lines than their neighbours stand on the same foot."""
    pitch = (width - side) / len(texts)
    columns = [
        (side + place * pitch, pitch, type_.lines(each, pitch - 0.5)) for place, each in enumerate(texts)
    ]
    if side:
        columns.insert(0, (0, side, type_.lines((TextRun(label, "bold"),), side - 0.5)))
    return [
        CardRow(
            side_by_side(
                [
                    PlacedText(left, 0, room, type_, (lines[-up] if up <= len(lines) else (),), "centre")
                    for left, room, lines in columns
                ]
            ),
            type_.leading,
        )
        for up in range(max(len(lines) for _, _, lines in columns), 0, -1)
    ]


def _blanks(blanks: Blanks, width: float) -> Iterator[CardRow]:
    type_ = TypeStyle("words", 8.5)
    top = _PENCIL_ROW - type_.leading - 0.4
    most = (width / 2 - _BOX - 2) / type_.em
    short = all(type_.width((TextRun(each),)) < most * type_.em for each in blanks.boxes)
    across = 2 if short else 1
    for first in range(0, len(blanks.boxes), across):
        marks: list[Mark] = []
        more: list[TextRuns] = []
        for place, name in enumerate(blanks.boxes[first : first + across]):
            left, room = place * width / 2, width / across - _BOX - 1.2
            line, *more = type_.lines(name, room)
            marks += [
                plaque("box", left, 1, _BOX, _BOX),
                PlacedText(left + _BOX + 1.2, 0.9, room, type_, (line,)),
            ]
        yield CardRow(marks, _BOX + 1.4)
        yield from (CardRow([PlacedText(0, 0, width, type_, (each,))], type_.leading) for each in more)
    for name in blanks.spaces:
        *above, last = type_.lines(name, width * 0.6)
        yield from (CardRow([PlacedText(0, 0, width, type_, (each,))], type_.leading) for each in above)
        rule = Shape("box", ((type_.width(last) + 1.5, _PENCIL_ROW - 0.8), (width, _PENCIL_ROW - 0.8)))
        yield CardRow([PlacedText(0, top, width, type_, (last,)), rule], _PENCIL_ROW)
