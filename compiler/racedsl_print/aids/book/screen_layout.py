"""Fits the screen's panels into two columns on at most two pages. The lengths are those of screen.css."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from racedsl.english.grammar.prose import Entry, Sentence, phrase
from racedsl_print.aids.book.printed_rules import PrintedRule, RuleGrid
from racedsl_print.typesetting.line_breaking import wrapped
from racedsl_print.typesetting.paper import Paper

_POINTS = 8.5
_LINE = 3.5
_INDENT = 3
_GUTTER = 5
_HEADING = 7
_TITLE_LINE = 4
_PANEL_GAP = 1.8
_UNTITLED_GAP = 0.5
_CELL_SIDES = 1.6
_CELL_ENDS = 0.4
# Browsers and WeasyPrint differ a little.
_SPARE = 4
_LOWEST_ROW, _TALLEST_ROW = 6.5, 45
_SHARED_ROW = 12
_NAME_WIDTH = 30
_MOST_REFERENCES = 700


@dataclass(frozen=True, eq=False)
class Panel:
    heading: str
    topic: PrintedRule
    use: float
    """Those that are used most get the room first."""

    @property
    def name(self) -> str:
        """A formula has no title but the label that opens it."""
        return self.topic.entry.title or str(self.topic.lines[0].label)


class Tracker(NamedTuple):
    teams: list[str]
    stats: list[str]
    shared: list[str]


class ScreenPage(NamedTuple):
    columns: list[list[Panel]]
    row_height: float | None = None
    """Of the tracker, which is on the last page if it is on any."""


def column_width(paper: Paper) -> float:
    return (paper.text_width - _GUTTER) / 2


def lay_out(panels: Sequence[Panel], tracker: Tracker, title: str, paper: Paper) -> list[ScreenPage]:
    """What finds no room is named, so that the GM knows to look it up."""
    width = column_width(paper)
    heights = {each: _height(each.topic, width) for each in panels}
    masthead = 2 + 7 * len(wrapped(f"GM screen · For the GM only {title}", 15, paper.text_width))
    room = paper.text_height - masthead - _SPARE
    around_rows, lowest_row = _tracker_heights(tracker, paper)
    beside_tracker = room - around_rows - lowest_row * len(tracker.teams)

    def with_references(chosen: set[Panel]) -> list[Panel]:
        kept = [each for each in panels if each in chosen]
        if left := [each for each in panels if each not in chosen]:
            kept.append(_references(left))
            heights[kept[-1]] = _height(kept[-1].topic, width)
        return kept

    def packed(kept: Sequence[Panel], limits: Sequence[float]) -> list[list[Panel]] | None:
        columns: list[list[Panel]] = [[]]
        for panel in kept:
            while tall([*columns[-1], panel]) > limits[len(columns) - 1]:
                if len(columns) == len(limits):
                    return None
                columns.append([])
            columns[-1].append(panel)
        return columns + [[] for _ in limits[len(columns) :]]

    def tall(column: Sequence[Panel]) -> float:
        return sum(heights[each] for each in column) + _HEADING * len({each.heading for each in column})

    earlier = [] if packed(panels, [beside_tracker] * 2) else [room, room]
    limits = [*earlier, beside_tracker, beside_tracker]
    chosen = set(panels) if packed(panels, limits) else set()
    for panel in sorted(panels, key=lambda each: -each.use):
        if panel not in chosen and packed(with_references(chosen | {panel}), limits):
            chosen.add(panel)
    kept = with_references(chosen)

    def levelled(before: Sequence[float], most: float) -> list[list[Panel]]:
        """The two columns that follow `before` are as short as they can be."""
        tries = (packed(kept, [*before, limit, limit]) for limit in (*range(0, int(most), 3), most))
        return next(filter(None, tries), [kept, []])

    columns = levelled(earlier, beside_tracker)
    if earlier and not any(columns[2:]):
        # The sheets keep the score too, so the grid is not worth a page of its own.
        return [ScreenPage(levelled([], room))]
    left_over = room - around_rows - max(map(tall, columns[-2:]))
    last = ScreenPage(
        columns[-2:], max(lowest_row, min(_TALLEST_ROW, left_over / max(1, len(tracker.teams))))
    )
    return [ScreenPage(columns[:2]), last] if len(columns) > 2 else [last]


def _references(left: Sequence[Panel]) -> Panel:
    titles: dict[str, list[str]] = {}
    for each in left:
        titles.setdefault(each.heading, []).append(each.name)
    terms = tuple(
        Sentence(phrase(", ".join(names), "."), label=phrase(heading)) for heading, names in titles.items()
    )
    if sum(len(str(each)) for each in terms) > _MOST_REFERENCES:
        terms = (Sentence(phrase("There is more under these headings: ", "; ".join(titles), ".")),)
    return Panel(
        "Not on this screen", PrintedRule(Entry("See the Rulebook and Its Appendix", "", terms=terms)), 0
    )


def _height(topic: PrintedRule, width: float) -> float:
    lines = sum(
        len(
            wrapped(
                f"{line.label}{':' * bool(line.label)} {line.text}",
                _POINTS,
                width - _INDENT * (line.indent or 1),
            )
        )
        for line in topic.lines
    )
    title = topic.entry.title
    above = _PANEL_GAP + _TITLE_LINE * len(wrapped(title, 10.5, width)) if title else _UNTITLED_GAP
    return above + _LINE * lines + sum(_grid_height(each, width) for each in topic.grids)


def _grid_height(grid: RuleGrid, width: float) -> float:
    widths = [each - _CELL_SIDES for each in grid.widths(width, _POINTS)]
    return 1.5 + sum(
        _CELL_ENDS
        + _LINE * max(len(wrapped(cell, _POINTS, room)) for cell, room in zip(row, widths, strict=True))
        for row in (grid.headings, *grid.rows)
    )


def _tracker_heights(tracker: Tracker, paper: Paper) -> tuple[float, float]:
    """Of all but the teams' rows, and the least for each of those."""

    def most_lines(texts: Sequence[str], width: float) -> int:
        return max((len(wrapped(each, _POINTS * 1.1, width - 3)) for each in texts), default=1)

    headings = most_lines(tracker.stats, (paper.text_width - _NAME_WIDTH) / len(tracker.stats))
    shared = most_lines(tracker.shared, paper.text_width / len(tracker.shared))
    around = _HEADING + _SHARED_ROW + 3 + _LINE * (headings + shared - 1)
    return around, max(_LOWEST_ROW, 2 + _LINE * most_lines(tracker.teams, _NAME_WIDTH))
