"""Strips for a marker to move along: stages, rounds, clocks and lanes."""

import math
from collections.abc import Callable, Iterator, Sequence

from racedsl.analysis.constants import value_if_known
from racedsl.english.grammar.prose import Sentence
from racedsl.model.kinds import Audience, Basic, Field, Ladder
from racedsl.model.ruleset import Feature
from racedsl_print.aids.course.captions import Caption, Words
from racedsl_print.aids.course.drawing import (
    PANEL,
    SLOT,
    TOKEN,
    Drawing,
    Heading,
    Pen,
    Piece,
    arrowhead,
    circle,
    frame,
    height_of,
    line,
    outline,
)
from racedsl_print.aids.course.geometry import Box, Point, Polyline, arc
from racedsl_print.aids.course.table_needs import Count, Lanes, TableNeeds
from racedsl_print.job import Job
from racedsl_print.typesetting.figures import column_figure, figure

MOST_HOURS = 16
LANE_MARKER = 8
LANE_HEAD = 30
_MOST_PANEL_TEXT = 48
_ARROW = Pen("", fill="accent")


def ladder_strip(stat: Field, ladder: Ladder, job: Job, height: float) -> list[Piece]:
    """Stages, which have rules of their own, each get the page's width and a share of this height."""
    width, start = job.paper.text_width, value_if_known(stat.start)
    note = (
        f"Start the marker on {ladder.rungs[start]}." if isinstance(start, int) else "Keep the marker on it."
    )
    heading = Heading(stat.name, " ".join([*job.flavour(stat), note]), width)
    if not any(each.ladder is ladder for each in job.ruleset.features):
        return [heading, *small_panels(ladder, width)]
    needs = [_stage(ladder, rung, job, 0) for rung in range(len(ladder.rungs))]
    extra = max(0, min(24, (height - height_of([heading, *needs])) / len(needs)))
    return [heading, *(_stage(ladder, rung, job, each.height + extra) for rung, each in enumerate(needs))]


def _columns(ladder: Ladder, rung: int) -> list[tuple[str, str]]:
    return [(each.name, text) for each in ladder.columns.values() if (text := column_figure(each, rung))]


def small_panels(ladder: Ladder, width: float) -> Iterator[Drawing]:
    rungs = range(len(ladder.rungs))
    across = math.ceil(len(rungs) / math.ceil(len(rungs) / 4))
    wide = (width + 2) / across - 2
    for first in rungs[::across]:
        captions = [
            Caption(
                Words(ladder.rungs[rung], 12.5, "title"),
                Words("\n".join(f"{name}: {text}" for name, text in _columns(ladder, rung))),
                within=wide - TOKEN - 7,
            )
            for rung in rungs[first : first + across]
        ]
        drawing = Drawing(width, max(TOKEN + 3, *(each.height for each in captions)) + 5)
        for at, caption in enumerate(captions):
            box = Box(at * (wide + 2), 0, wide, drawing.height)
            drawing.draw(PANEL, frame(box, 2))
            drawing.slots.append(Point(box.x + TOKEN / 2 + 2.5, box.centre.y))
            drawing.draw(SLOT, circle(drawing.slots[-1], TOKEN / 2 + 0.5))
            drawing.write_from(caption, box.x + TOKEN + 5.5, box.centre.y - caption.height / 2)
        yield drawing


def feature_on(ladder: Ladder, rung: int, job: Job) -> Feature | None:
    return next((each for each in job.ruleset.features if (each.ladder, each.rung) == (ladder, rung)), None)


def _stage(ladder: Ladder, rung: int, job: Job, least_height: float) -> Drawing:
    feature = feature_on(ladder, rung, job)
    entry = job.entries.get(feature) if feature else None
    # The columns stand beside the text, so they are not told again.
    told = (
        [each for each in (*entry.terms, *entry.steps) if str(each.label) not in ladder.columns]
        if entry
        else []
    )
    parts = [
        Words(ladder.rungs[rung], 15, "title", "accent"),
        Words(" ".join(job.flavour(feature)) if feature else "", 10, "aside", "soft"),
        Words("\n".join(_outline(told)), 10),
    ]
    see_card = Words("Its card has the rules." if told else "", 9.5)

    def text_within(room: float) -> Caption:
        choices = (
            Caption(*each, within=room) for each in (parts, [*parts[:2], see_card], [parts[0], parts[2]])
        )
        text = next((each for each in choices if each.height <= _MOST_PANEL_TEXT), None)
        return text or Caption(parts[0], see_card, within=room)

    return stage_panel(ladder, rung, job.paper.text_width, least_height, text_within)


def stage_panel(
    ladder: Ladder, rung: int, width: float, least_height: float, text_within: Callable[[float], Caption]
) -> Drawing:
    left = TOKEN + 12
    figures = [
        Caption(Words(name, 8.5, "bold", "soft"), Words(text, 18 if len(text) < 8 else 9, "title"), within=22)
        for name, text in _columns(ladder, rung)
    ]
    across = max(1, min(3, len(figures)))
    tall = max((each.height for each in figures), default=0) + 2
    text = text_within(width - left - 24 * across * bool(figures) - 4)
    block = math.ceil(len(figures) / across) * tall
    drawing = Drawing(width, max(least_height, TOKEN + 9, text.height + 5, block + 4))
    box = Box(0, 0, width, drawing.height)
    spot = Point((left - 3) / 2, box.centre.y)
    is_last = rung == len(ladder.rungs) - 1
    drawing.draw(Pen("", fill="tint"), frame(Box(0, 0, left - 3, box.height), 2))
    drawing.draw(Pen("ink", 0.3), frame(box, 2))
    ends = Point(spot.x, 0 if rung else spot.y), Point(spot.x, spot.y if is_last else box.bottom - 2)
    drawing.draw(Pen("accent", 0.9), line(*ends))
    drawing.draw(_ARROW, "" if is_last else arrowhead(Point(spot.x, box.bottom), 90, 3.6))
    drawing.draw(Pen("accent", 0.6, "paper"), circle(spot, TOKEN / 2 + 1))
    drawing.write(Words(str(rung + 1), 16, "title", "accent"), spot)
    drawing.slots.append(spot)
    drawing.write_from(text, left, box.centre.y - text.height / 2)
    for at, caption in enumerate(figures):
        row, column = divmod(at, across)
        x = width - 24 * (across - column) + 11
        drawing.write(caption, Point(x, box.centre.y - block / 2 + row * tall + 1 + caption.height / 2))
    return drawing


def _outline(sentences: Sequence[Sentence]) -> Iterator[str]:
    for depth, each in (step for sentence in sentences for step in sentence.lines()):
        label = f"{each.label}: " if each.label else ""
        yield f"{'–' * (depth - 1) or '•' * depth} {label}{each.text}"


def number_strip(values: Sequence[int], width: float) -> Iterator[Drawing]:
    rows = math.ceil(len(values) / (width // (TOKEN + 1.5)))
    across = math.ceil(len(values) / rows)
    for first in range(0, len(values), across):
        drawing = Drawing(width, TOKEN + 3)
        _cells(drawing, values[first : first + across], Box(0, 0, width, drawing.height), across, values[-1])
        yield drawing


def _cells(drawing: Drawing, values: Sequence[int], row: Box, across: int, last: int) -> None:
    wide = row.width / across
    for at, value in enumerate(values):
        box = Box(row.x + at * wide, row.y, wide, row.height)
        drawing.draw(Pen("accent", 0.7, "tint") if value == last else Pen("ink", 0.25), frame(box))
        words = Words(figure(value), 12, "title", "accent" if value == last else "soft")
        drawing.write(Caption.fitted(words, wide - 1, 5.5), box.centre)
        drawing.slots.append(box.centre)


def round_oval(rounds: int, title: str, width: float, height: float) -> Drawing:
    """A ring with a stretch for each round, for a game that has nothing else to play on."""
    drawing, thick = Drawing(width, height), 24
    radius = height / 2 - thick / 2 - 1
    left, right = Point(height / 2, height / 2), Point(width - height / 2, height / 2)
    foot = Point(width / 2, height / 2 + radius)
    trail = Polyline((foot, *arc(right, radius, 90, -90), *arc(left, radius, 270, 90), foot))
    drawing.draw(Pen("ink", thick + 0.8), outline(*trail.points))
    drawing.draw(Pen("tint", thick), outline(*trail.points))
    infield = Caption.fitted(Words(title, 26, "title", "accent"), width - 2 * thick - 40, height / 3)
    drawing.write(infield, Point(width / 2, height / 2))
    for at in range(rounds):
        along = trail.length * at / rounds
        spot, heading = trail.point_at(along), trail.heading_at(along)
        bar = line(*(spot.toward(heading + side, thick / 2) for side in (90, -90)))
        drawing.draw(Pen("ink", 0.35) if at else Pen("ink", 2, dashes="2 2"), bar)
        drawing.draw(_ARROW, arrowhead(spot.toward(heading, 3.1 if at else 5), heading, 3.5))
        middle, is_last = trail.point_at(along + trail.length / rounds / 2), at == rounds - 1
        drawing.draw(Pen("accent", 0.7, "paper") if is_last else SLOT, circle(middle, TOKEN / 2 + 1))
        drawing.write(Words(str(at + 1), 18, "title", "accent" if is_last else "ink"), middle)
        drawing.slots.append(middle)
    return drawing


def clock_faces(clocks: Sequence[Count], width: float) -> Iterator[Drawing]:
    """The marker starts in the middle, and goes round a slice at a time."""
    across = 2 if len(clocks) in (1, 2, 4) else 3
    radius = min(41, width / across / 2 - 2)
    for first in range(0, len(clocks), across):
        row = clocks[first : first + across]
        drawing = Drawing(width, 2 * radius + 11)
        for at, (name, (start, *values)) in enumerate(row):
            centre, turn = Point(width * (at + 0.5) / len(row), radius + 10), 360 / len(values)
            drawing.write(Caption.fitted(Words(name, 16, "title"), 2 * radius, 8), Point(centre.x, 4.5))
            drawing.draw(Pen("", fill="tint"), outline(centre, *arc(centre, radius, -90 - turn, -90)))
            drawing.draw(Pen("ink", 0.8), circle(centre, radius))
            spokes = (line(centre, centre.toward(turn * hour - 90, radius)) for hour in range(len(values)))
            drawing.draw(Pen("ink", 0.3), *spokes)
            drawing.draw(Pen("ink", 0.3, "paper"), circle(centre, TOKEN / 2 + 1.5))
            drawing.write(Caption.fitted(Words(figure(start), 14, "title", "soft"), TOKEN, 7), centre)
            drawing.slots.append(centre)
            for hour, value in enumerate(values):
                words = Words(figure(value), 15, "title", "accent" if value == values[-1] else "soft")
                spot = centre.toward(turn * (hour + 0.5) - 90, radius - 7)
                drawing.write(Caption.fitted(words, 8, 7), spot)
                drawing.slots.append(spot)
        yield drawing


def lane_strips(lanes: Lanes, needs: TableNeeds, height: float) -> Iterator[Piece]:
    width = needs.job.paper.text_width
    least = max(TOKEN, min(22, (height - 10) / len(lanes.rows) - 2))
    note = f"Each marker shows its {lanes.track.name}, and starts on the left."
    yield Heading(lanes.stat.name, note, width)
    marks = [each for each in needs.changing(lanes.track.kind) if each.type is Basic.YES_NO]
    for row, values in lanes.rows:
        given = [
            f"{stat.name} {figure(value, stat.type)}"
            for stat, value in row.values.items()
            if stat is not lanes.track and stat.audience is Audience.EVERYONE
        ]
        details = Words("\n".join([*given, *(f"☐ {each.name}" for each in marks)]), 8.5)
        yield lane(Caption(Words(row.name, 12, "title"), details, within=LANE_HEAD - 4), values, width, least)


def lane(caption: Caption, values: range, width: float, least: float) -> Drawing:
    count = math.ceil(len(values) / ((width - LANE_HEAD) // (LANE_MARKER + 0.5)))
    across = math.ceil(len(values) / count)
    drawing = Drawing(width, max(count * TOKEN, least, caption.height + 1.4))
    drawing.draw(PANEL, frame(Box(0, 0, LANE_HEAD, drawing.height)))
    drawing.write_from(caption, 2, (drawing.height - caption.height) / 2)
    for at in range(count):
        box = Box(LANE_HEAD, at * drawing.height / count, width - LANE_HEAD, drawing.height / count)
        _cells(drawing, values[at * across : (at + 1) * across], box, across, values[-1])
    return drawing
