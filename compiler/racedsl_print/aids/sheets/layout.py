"""Sizes a sheet's parts so that they fill its page. The heights here follow sheets.css."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from racedsl_print.aids.course.rounds import last_round
from racedsl_print.aids.sheets.boxes import BoxLine, short_track_boxes, track_boxes
from racedsl_print.aids.sheets.dials import Dial, dial
from racedsl_print.aids.sheets.holdings import SheetZone, TickList
from racedsl_print.aids.sheets.members import MemberList
from racedsl_print.aids.sheets.parts import Gauge, SheetStat, TeamSheet
from racedsl_print.job import Job
from racedsl_print.typesetting.line_breaking import BOLD, DISPLAY, line_count, width_of

LEDGER_SPACES = 14
RUNGS_ACROSS = 8
_GUTTER = 6
_MOST_IN_A_SHORT_TRACK = 12
_MOST_SCORES_ACROSS = 8
_MOST_IN_A_LEGEND = 3
_SMALL_ZONE = 24
_BETWEEN_ZONES = 1.5
_ZONE_OVERHANG = 4.5
"""Three poker cards are a little wider than the text."""
_FEWEST_BLANK_ROWS = 3
_LOG_ROW = 8
_LOG_HEADING = 15.5
_NOTES_HEADING = 11.5
_FEWEST_LOG_ROWS = 3
_SAFETY = 2


class Spacing(NamedTuple):
    name: Literal["tight", "usual", "roomy"]
    above_heading: float
    dial: float
    box: float
    ledger_row: float
    stat_row: float
    score: float
    member_row: float


_SPACINGS = (
    Spacing("roomy", 5, 44, 11, 9, 11, 21, 8),
    Spacing("usual", 3.2, 36, 8.5, 7, 8.5, 17, 6),
    Spacing("tight", 2.2, 32, 6.5, 5.5, 7, 13, 0),
    Spacing("tight", 2.2, 0, 6.5, 5.5, 7, 13, 0),
)


@dataclass
class Tile:
    gauge: Gauge
    form: Literal["dial", "legend", "strip", "slots", "boxes", "ledger"]
    height: float
    half: bool = False
    dial: Dial | None = None
    boxes: list[BoxLine] = field(default_factory=list)


@dataclass
class SheetPage:
    sheet: TeamSheet
    spacing: Spacing
    tiles: list[list[Tile]]
    """One to a line, or two side by side."""
    scores: list[list[SheetStat]]
    zones: list[list[tuple[SheetZone, float, float]]] = field(default_factory=list)
    """Each with its left edge and its width."""
    zone_height: float = 0
    blank_rows: int = _FEWEST_BLANK_ROWS
    log_columns: list[tuple[str, float]] = field(default_factory=list)
    log: BoxLine | None = None


def laid_out(sheet: TeamSheet, job: Job) -> SheetPage:
    """As roomy as fits on one page. Spaces for real cards come before room for anything else."""
    width, room = job.paper.text_width, job.paper.text_height - _SAFETY
    for real_cards in (True, False):
        for spacing in _SPACINGS:
            page = _page(sheet, spacing, width)
            _add_zones(page, job, real_cards=real_cards)
            if (spare := room - _height(page, width)) >= 0:
                _fill(page, spare, width, last_round(job.ruleset))
                return page
    return page


def compact(sheet: TeamSheet, job: Job) -> SheetPage:
    return _page(sheet, _SPACINGS[-1], job.paper.text_width - 8)


def _page(sheet: TeamSheet, spacing: Spacing, width: float) -> SheetPage:
    tiles = sorted(_tiles(sheet.gauges, spacing, width), key=lambda each: not each.half)
    lines: list[list[Tile]] = []
    for tile in tiles:
        if tile.half and lines and len(lines[-1]) == 1:
            lines[-1].append(tile)
        else:
            lines.append([tile])
    widths = [width_of(word, 10, BOLD) for each in sheet.scores for word in each.name.split()]
    widths += [width_of(each.start, 26, DISPLAY) for each in sheet.scores]
    most_across = max(1, min(_MOST_SCORES_ACROSS, int(width / (max(widths, default=0) + 5))))
    rows = math.ceil(len(sheet.scores) / most_across)
    across = math.ceil(len(sheet.scores) / rows) if rows else 1
    return SheetPage(
        sheet, spacing, lines, [sheet.scores[row * across : (row + 1) * across] for row in range(rows)]
    )


def _tiles(gauges: list[Gauge], spacing: Spacing, width: float) -> Iterator[Tile]:
    half = (width - _GUTTER) / 2
    for gauge in sorted(gauges, key=lambda each: each.ladder is None):
        narrow, wide = (_heading(gauge.name, gauge.note, spacing, each) for each in (half, width))
        if ladder := gauge.ladder:
            figures = [" ".join(each) for _, each in gauge.rungs]
            has_legend = len(ladder.columns) <= _MOST_IN_A_LEGEND and max(map(len, figures)) <= 28
            if spacing.dial and has_legend and (drawn := dial(ladder.rungs, gauge.rung, spacing.dial)):
                yield Tile(gauge, "dial", narrow + drawn.height, half=True, dial=drawn)
                # Dials of one ladder share a legend.
                if ladder.columns and gauge is [each for each in gauges if each.ladder is ladder][-1]:
                    height = 9.5 + (4.8 if spacing.name == "tight" else 5.7) * len(ladder.rungs)
                    yield Tile(gauge, "legend", height, half=True)
            else:
                yield Tile(gauge, "strip", wide + _strip_height(gauge, width))
        elif gauge.slots:
            yield Tile(gauge, "slots", wide + spacing.score + 0.5)
        elif gauge.track:
            short = abs(gauge.track[0] - gauge.track[1]) <= _MOST_IN_A_SHORT_TRACK
            if short:
                boxes = short_track_boxes(*gauge.track, half, spacing.box)
            else:
                boxes = track_boxes(*gauge.track, width, spacing.box * 0.7)
            height = sum(each.height + 0.7 for each in boxes)
            yield Tile(gauge, "boxes", (narrow if short else wide) + height, half=short, boxes=boxes)
        else:
            lines = ruled(
                [width * each / LEDGER_SPACES for each in range(LEDGER_SPACES)], width, 2, spacing.ledger_row
            )
            yield Tile(gauge, "ledger", wide + lines.height + 0.7, boxes=[lines])


def ruled(lefts: list[float], width: float, rows: int, row: float) -> BoxLine:
    """A grid to write in."""
    down = (f"M{min(max(left, 0.1), width - 0.1):.2f} 0.1v{rows * row:.2f}" for left in (*lefts, width))
    across = (f"M0 {0.1 + each * row:.2f}h{width:.2f}" for each in range(rows + 1))
    return BoxLine(width, rows * row + 0.2, "".join((*down, *across)))


def _add_zones(page: SheetPage, job: Job, *, real_cards: bool) -> None:
    card, width = job.look.card_size, job.paper.text_width
    across = (
        int((width + 2 * _ZONE_OVERHANG + _BETWEEN_ZONES) / (card.width + _BETWEEN_ZONES))
        if real_cards
        else 3
    )
    page.zone_height = card.height + 1 if real_cards else _SMALL_ZONE
    for first in range(0, len(page.sheet.zones), across):
        few = page.sheet.zones[first : first + across]
        step = max((width + _BETWEEN_ZONES) / len(few), (card.width + _BETWEEN_ZONES) * real_cards)
        left = (width + _BETWEEN_ZONES - step * len(few)) / 2
        page.zones.append(
            [(zone, left + place * step, step - _BETWEEN_ZONES) for place, zone in enumerate(few)]
        )


def _fill(page: SheetPage, spare: float, width: float, rounds: int | None) -> None:
    """With rows for members where none are given, else a record of the rounds or a space for notes."""
    if empty := [each for each in page.sheet.lists if each.blank]:
        page.blank_rows += int(spare / _LOG_ROW / len(empty))
    elif (rows := int((spare - _LOG_HEADING) / _LOG_ROW)) >= max(_FEWEST_LOG_ROWS, rounds or 0):
        columns = [("Round", 13.0)]
        for name in page.sheet.logged:
            needed = max(17, width_of(name, 8.5, BOLD) + 4)
            if sum(each for _, each in columns) + needed < width * 0.75:
                columns.append((name, needed))
        page.log_columns = columns
        lefts = [sum(each for _, each in columns[:count]) for count in range(len(columns) + 1)]
        page.log = ruled(lefts, width, rows, (spare - _LOG_HEADING) / rows)
    elif (height := spare - _NOTES_HEADING) >= _LOG_ROW:
        page.log = ruled([0], width, 1, height)


def _height(page: SheetPage, width: float) -> float:
    sheet, spacing = page.sheet, page.spacing
    after = width_of(sheet.name, 25, DISPLAY) + 3
    masthead = 15.5 + 10 * (line_count(sheet.name, 25, width, DISPLAY) - 1) + 3 * bool(sheet.warning)
    masthead += 4.6 * (
        line_count(" ".join(sheet.flavour), 10.5, width, after=0 if sheet.blank else after % width) - 1
    )
    masthead += 4.6 * bool(sheet.blank and sheet.flavour)
    labels = " ".join(f"{each.name} {each.start} {each.note} ——" for each in sheet.labels)
    return (
        masthead
        + (2.5 + 6 * line_count(labels, 12, width) if labels else 0)
        + sum(_scores_height(row, spacing, width) for row in page.scores)
        + sum(max(tile.height for tile in line) for line in page.tiles)
        + sum(_ticks_height(each, spacing, width) for each in sheet.tick_lists)
        + _stats_height(sheet.stats, spacing, width)
        + sum(_list_height(each, spacing, width) for each in sheet.lists)
        + len(page.zones) * (page.zone_height + 4)
    )


def _heading(name: str, note: str, spacing: Spacing, width: float) -> float:
    return (
        spacing.above_heading
        + 2.2
        + 3.8 * line_count(note, 9, width, after=width_of(name, 12.5, DISPLAY) + 2)
    )


def _scores_height(row: list[SheetStat], spacing: Spacing, width: float) -> float:
    each = width / max(len(row), 5) - 4
    return (
        3
        + spacing.score
        + 4.2 * (max(line_count(f"{one.name} {one.note}", 10, each, BOLD) for one in row) - 1)
    )


def _strip_height(gauge: Gauge, width: float) -> float:
    assert gauge.ladder
    each = width / min(len(gauge.rungs), RUNGS_ACROSS) - 2
    tallest = max(
        4.5 * line_count(name, 10.5, each, BOLD)
        + 3.6
        * bool(figures)
        * line_count(" · ".join(map(" ".join, zip(gauge.ladder.columns, figures, strict=True))), 8.5, each)
        for name, figures in gauge.rungs
    )
    return math.ceil(len(gauge.rungs) / RUNGS_ACROSS) * (max(10, tallest + 2) + 1)


def _ticks_height(ticks: TickList, spacing: Spacing, width: float) -> float:
    rows = (ticks.ticks[first : first + ticks.across] for first in range(0, len(ticks.ticks), ticks.across))
    each = width / ticks.across - 8
    lines = [max(_noted_lines(one.name, one.note, 8.5, each) for one in row) for row in rows]
    return _heading(ticks.name, ticks.note, spacing, width) + (sum(2.8 + 3.4 * count for count in lines) or 8)


def _noted_lines(name: str, note: str, points: float, width: float) -> int:
    return line_count(note, points, width, after=width_of(name, 10, BOLD) + 1.5)


def _stats_height(stats: list[SheetStat], spacing: Spacing, width: float) -> float:
    half = (width - _GUTTER) / 2
    heights = [
        max(
            1.8 + 3.1 * _noted_lines(each.name, each.note, 8, half - 1.5 - 24 * each.written_in),
            1.5 + 4.1 * line_count(each.start, 10.5, 22, BOLD),
        )
        for each in stats
    ]
    rows = (len(stats) + 1) // 2
    return 4 * bool(stats) + sum(max(spacing.stat_row, *heights[row::rows]) for row in range(rows))


def _list_height(members: MemberList, spacing: Spacing, width: float) -> float:
    headings = 2 + 3.6 * max(
        (line_count(name, 8.5, each - 1.6, BOLD) for name, each, _ in members.columns), default=1
    )
    key = " ".join(f"{name}: {text}" for name, text in members.formulas)
    height = _heading(members.title, members.note, spacing, width) + headings
    height += 1 + 3.6 * line_count(key, 8.5, width) if key else 0
    if members.blank:
        return height + _FEWEST_BLANK_ROWS * _LOG_ROW
    least = spacing.stat_row + 1 if members.written_in else spacing.member_row
    for line in members.rows:
        name_width = width / len(line) - sum(each for _, each, _ in members.columns) - 2
        cells = [
            4.3 * line_count(cell.text, 10, room - 1.6)
            if cell.boxes is None
            else sum(box.height + 0.8 for box in cell.boxes)
            for row in line
            for cell, (_, room, _) in zip(row.cells, members.columns, strict=True)
        ]
        names = (4.3 * line_count(row.name, 10, max(name_width, 10), BOLD) for row in line)
        height += max(least, 0.9 + max((*cells, *names)))
        height += sum(box.height + 0.7 for _, boxes in line[0].below for box in boxes)
    return height
