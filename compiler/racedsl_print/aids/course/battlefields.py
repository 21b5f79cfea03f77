"""Mats for the rows of a shared list that face and flank each other, each with room for real cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from racedsl.analysis.constants import value_if_known
from racedsl.model.kinds import Basic, Ladder
from racedsl.model.sheets import Sheet
from racedsl_print.aids.course.captions import Caption, PlacedCaption, Words
from racedsl_print.aids.course.drawing import (
    DASHED,
    PANEL,
    SLOT,
    Drawing,
    Heading,
    Pen,
    Piece,
    arrowhead,
    frame,
    line,
)
from racedsl_print.aids.course.geometry import Box, Point
from racedsl_print.aids.course.roads import stats_of
from racedsl_print.aids.course.table_needs import Battlefield, TableNeeds
from racedsl_print.typesetting.figures import figure

ORDER_WIDTH, ORDER_HEIGHT = 21, 17
_BAND = ORDER_HEIGHT + 6
_BLANKS_ACROSS = 4


def overview(field: Battlefield, width: float) -> Iterator[Piece]:
    yield Heading(field.stat.name, "Lay the mats out like this.", width)
    for columns in field.lines:
        for first in range(0, len(columns), 6):
            part = columns[first : first + 6]
            yield _small([[far for _, far in part], [near for near, _ in part]], width, 18)
    for first in range(0, len(field.apart), 4):
        yield _small([field.apart[first : first + 4]], width, 11, apart=True)


def _small(
    ranks: Sequence[Sequence[Sheet | None]], width: float, tall: float, *, apart: bool = False
) -> Drawing:
    ranks = [rank for rank in ranks if any(rank)]
    drawing = Drawing(width, tall * len(ranks))
    for down, rank in enumerate(ranks):
        wide = (width + 2) / len(rank)
        for across, row in enumerate(rank):
            if row:
                box = Box(across * wide, down * tall, wide - 2, tall)
                drawing.draw(DASHED if apart else PANEL, frame(box))
                words = Words(f"{row.name}, set apart" if apart else row.name, 11, "title")
                drawing.write(Caption.fitted(words, box.width - 3, tall - 2), box.centre)
    return drawing


def mats(field: Battlefield, needs: TableNeeds, height: float) -> Iterator[Drawing]:
    """A page for each pair that face each other, and for every two that stand apart."""
    width, half = needs.job.paper.text_width, height / 2 - 3
    for columns in field.lines:
        for at, column in enumerate(columns):
            drawing = Drawing(width, height)
            for side, row in enumerate(column):
                if row:
                    flanks = [columns[n][side] if 0 <= n < len(columns) else None for n in (at - 1, at + 1)]
                    box = Box(0, 0 if side else height - half, width, half if all(column) else height)
                    box = box if all(column) else box._replace(y=0)
                    _area(drawing, row, field, needs, box, flanks, band_below=side == 1)
            if all(column):
                ends = Point(0, height / 2), Point(width, height / 2)
                drawing.draw(Pen("accent", 1.2, dashes="5 2.5"), line(*ends))
            yield drawing
    for first in range(0, len(field.apart), 2):
        drawing = Drawing(width, height)
        for y, row in zip((0, height - half), field.apart[first : first + 2], strict=False):
            _area(drawing, row, field, needs, Box(0, y, width, half), [None, None], band_below=False)
        if field.apart[first + 1 :]:
            drawing.draw(DASHED, line(Point(0, height / 2), Point(width, height / 2)))
        else:
            drawing.height = half
        yield drawing


def _area(
    drawing: Drawing,
    row: Sheet,
    field: Battlefield,
    needs: TableNeeds,
    box: Box,
    flanks: Sequence[Sheet | None],
    *,
    band_below: bool,
) -> None:
    stats = [each for each in needs.changing(field.kind) if each.type is not Basic.YES_NO]
    marks = [each for each in needs.changing(field.kind, quiet=True) if each.type is Basic.YES_NO]
    ranks = max(1, min(4, -(-len(stats) // _BLANKS_ACROSS)))
    tall = _BAND * ranks
    band = Box(0, box.bottom - tall if band_below else box.y, box.width, tall)
    cards = Box(0, box.y if band_below else band.bottom, box.width, box.height - tall)
    drawing.draw(PANEL, frame(band))
    drawing.draw(Pen("ink", 0.5), frame(box))
    drawing.write_from(Caption.fitted(Words(row.name, 17, "title", "accent"), 62, 11), 4, band.y + 3)
    fixed = replace(row, values={stat: value for stat, value in row.values.items() if stat not in marks})
    ticks = (f"{'☑' if row.values.get(s, value_if_known(s.start)) else '☐'} {s.name}" for s in marks)
    details = Words(" · ".join([*stats_of(fixed), *ticks]), 10)
    drawing.write_from(Caption.fitted(details, 62, tall - 15), 4, band.y + 14)

    across = max(1, -(-len(stats) // ranks))
    wide = min(44, (box.width - 69) / across)
    for at, stat in enumerate(stats):
        x = box.right - wide * (across - at % across) - 1
        blank = Box(x, band.y + at // across * _BAND + 2, wide - 2, _BAND - 4)
        is_token = isinstance(stat.type, Ladder) and stat.type in needs.orders
        drawing.draw(SLOT if is_token else Pen("soft", 0.25, "paper"), frame(blank, 1.5))
        start = row.values.get(stat, value_if_known(stat.start))
        starts = "" if start is None else f"Starts at {figure(start, stat.type)}"
        name = f"{stat.name} token" if is_token else stat.name
        drawing.write_from(Caption.fitted(Words(name, 9, "bold"), blank.width - 3, 8), x + 1.5, blank.y + 1)
        note = Caption.fitted(Words(starts, 7.5, "aside", "soft"), blank.width - 3, 6)
        drawing.write_from(note, x + 1.5, blank.bottom - note.height - 0.8)

    kinds = (deck.kind for deck in needs.job.ruleset.decks)
    posted = dict.fromkeys(
        kind.name for kind in kinds if any(s.type is field.kind for s in kind.fields.values())
    )
    hint = f"{' and '.join(posted)} cards" if posted else "Cards and tokens"
    drawing.write(Caption.fitted(Words(hint, 14, "aside", "line"), 120, cards.height - 2), cards.centre)
    for flank, edge, way in zip(flanks, (0, box.right), (180, 0), strict=True):
        if flank:
            spot = Point(edge, cards.centre.y)
            drawing.draw(Pen("", fill="accent"), arrowhead(spot.toward(way, -1), way, 4))
            caption = Caption.fitted(Words(flank.name, 10, "bold", "soft"), cards.height - 6, 5)
            drawing.labels.append(PlacedCaption(caption, spot.toward(way, -7.5), -90 if way else 90))
