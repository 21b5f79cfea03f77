"""The member list on a team's sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from racedsl.engine.lineup import Filled
from racedsl.model.kinds import Basic, Field, Kind, ListOf
from racedsl_print.boxes import BoxLine, member_boxes
from racedsl_print.figures import figure
from racedsl_print.job import Job

_MOST_LINES_IN_A_CELL = 3
_MOST_IN_ONE_COLUMN = 10
_NAME_WIDTH = 36
_HALF_NAME_WIDTH = 28
_PLAIN_WIDTH = 14.5
_TRACK_WIDTH = 32
_BESIDE_BOXES = 9
"""A track's cell also holds its padding and its starting value."""


@dataclass(frozen=True)
class Cell:
    text: str = ""
    marked: bool | None = None
    boxes: list[BoxLine] | None = None


@dataclass(frozen=True)
class Row:
    name: str
    cells: list[Cell]
    below: list[tuple[str, list[BoxLine]]]
    """The tracks of a group that is too large for its cells, set across the page."""


@dataclass(frozen=True)
class MemberList:
    title: str
    note: str
    columns: list[tuple[str, float, bool]]
    """Each heading, with its width and whether it is a track."""
    rows: list[list[Row]]
    """One to a line, or two side by side."""
    formulas: list[tuple[str, str]]


def member_list(field: Field, members: Sequence[Filled], job: Job, blank_rows: int) -> MemberList:
    """The blank rows stand in where there are no members."""
    assert isinstance(field.type, ListOf) and isinstance(field.type.item, Kind)
    kind = field.type.item
    fields = [each for each in job.open_fields(kind) if not isinstance(each.type, ListOf)]
    fields.sort(key=lambda each: each.track is not None)
    counted = not members or any(each.sheet.count > 1 for each in members)
    half = job.paper.text_width / 2 - _HALF_NAME_WIDTH
    paired = not counted and len(members) > _MOST_IN_ONE_COLUMN and sum(map(_least_width, fields)) <= half
    widths = _widths(fields, members, half if paired else job.paper.text_width - _NAME_WIDTH, counted=counted)
    columns = [("Count", widths[None], False)] if counted else []
    columns += [(each.name, widths[each], each.track is not None) for each in fields]
    rows = []
    blanks: Sequence[Filled | None] = [None] * blank_rows
    for member in members or blanks:
        size = member.sheet.count if member else 1
        count = [Cell(f"× {size}" if size > 1 else "")] if counted else []
        cells = [_cell(each, member, widths[each] - _BESIDE_BOXES) for each in fields]
        below = []
        if member and not paired and any(len(each.boxes or ()) > _MOST_LINES_IN_A_CELL for each in cells):
            across = job.paper.text_width - _NAME_WIDTH
            below = [
                (each.name, member_boxes(_points(each, member), size, across))
                for each in fields
                if each.track
            ]
            cells = [replace(each, boxes=[]) if each.boxes else each for each in cells]
        rows.append(Row(member.sheet.name if member else "", count + cells, below))
    note = " ".join(job.entries[field].flavour or job.flavour(kind))
    explained = [each for each in fields if each.formula or (each.start and not members)]
    formulas = [(each.name, str(line)) for each in explained for line in job.entries[each].terms[:1]]
    lines = (len(rows) + 1) // 2 if paired else len(rows)
    return MemberList(field.name, note, columns, [rows[line::lines] for line in range(lines)], formulas)


def _widths(
    fields: list[Field], members: Sequence[Filled], room: float, *, counted: bool
) -> dict[Field | None, float]:
    """Tracks take the room that is left over, by how many boxes each may need. None is the Count column."""
    widths: dict[Field | None, float] = {None: _PLAIN_WIDTH * counted}
    widths |= {each: _least_width(each) for each in fields}
    spare = room - sum(widths.values())
    if spare < 0:
        return {key: width * room / sum(widths.values()) for key, width in widths.items()}
    needs = {
        each: max(((_points(each, member) or 3) * member.sheet.count for member in members), default=1)
        for each in fields
        if each.track
    }
    return widths | {each: widths[each] + spare * need / sum(needs.values()) for each, need in needs.items()}


def _least_width(field: Field) -> float:
    if field.track:
        return _TRACK_WIDTH
    return _PLAIN_WIDTH if field.type in (Basic.NUMBER, Basic.YES_NO) else 1.3 * _PLAIN_WIDTH


def _points(field: Field, member: Filled) -> int | None:
    start, end = member.values.get(field), member.ends.get(field)
    return abs(start - end) if isinstance(start, int) and end is not None else None


def _cell(field: Field, member: Filled | None, width: float) -> Cell:
    value = member.values.get(field) if member else None
    if field.type is Basic.YES_NO:
        return Cell(marked=bool(value))
    if field.track and member:
        return Cell(figure(value), boxes=member_boxes(_points(field, member), member.sheet.count, width))
    return Cell("" if isinstance(field.type, Kind) else figure(value, field.type))
