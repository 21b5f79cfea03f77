"""The lists on a sheet: a team's members, and the things that all teams share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from racedsl.analysis.constants import value_if_known
from racedsl.model.cards import Deck
from racedsl.model.kinds import Audience, Basic, Field, Kind, ListOf
from racedsl.runners.lineup import Filled
from racedsl_print.aids.sheets.boxes import BoxLine, member_boxes
from racedsl_print.job import Job
from racedsl_print.typesetting.figures import figure

_MOST_LINES_IN_A_CELL = 3
_MOST_IN_ONE_COLUMN = 10
_NAME_WIDTH = 36
_HALF_NAME_WIDTH = 28
_PLAIN_WIDTH = 14.5
_TRACK_WIDTH = 32
_CROWDED_WIDE_WIDTH = 21
_LETTER = 1.2
_BESIDE_HEADING = 2.2
_BESIDE_BOXES = 9
"""A track's cell also holds its padding and its starting value."""


@dataclass(frozen=True)
class MemberCell:
    text: str = ""
    marked: bool | None = None
    boxes: list[BoxLine] | None = None


@dataclass(frozen=True)
class MemberRow:
    name: str
    cells: list[MemberCell]
    below: list[tuple[str, list[BoxLine]]]
    """The tracks of a group that is too large for its cells, set across the page."""


@dataclass(frozen=True)
class MemberList:
    title: str
    note: str
    columns: list[tuple[str, float, bool]]
    """Each heading, with its width and whether it is a track."""
    rows: list[list[MemberRow]]
    """One to a line, or two side by side."""
    formulas: list[tuple[str, str]]
    style: Literal["usual", "crowded"] = "usual"
    """Crowded columns have smaller headings."""
    written_in: bool = False
    """Its cells are filled in as the game goes on."""
    blank: bool = False
    """Its one row is to be repeated, and filled in by hand."""


def kept_fields(kind: Kind, job: Job) -> list[Field]:
    """The open fields, and a quiet yes-or-no too, since the rules say to mark it."""
    kept = job.open_fields(kind)
    widest = Audience.TEAM if kind is job.ruleset.team or kind.member else Audience.EVERYONE
    return [
        each
        for each in kind.fields.values()
        if each in kept
        or (each.stored and each.type is Basic.YES_NO and each.audience <= widest and each in job.entries)
    ]


def shared_list(field: Field, stats: Sequence[Field], rows: Deck, job: Job) -> MemberList:
    things = []
    for row in rows.cards:
        values = {
            each: row.values.get(each, value_if_known(each.start))
            for each in stats
            if each.given or each.track or each.type is Basic.YES_NO
        }
        ends = {each: value_if_known(each.track.end) for each in stats if each.track}
        things.append(Filled(row, dict(values), ends))
    return replace(member_list(field, stats, things, job), written_in=True)


def member_list(field: Field, stats: Sequence[Field], members: Sequence[Filled], job: Job) -> MemberList:
    assert isinstance(field.type, ListOf) and isinstance(field.type.item, Kind)
    kind = field.type.item
    linked = {stat for each in members for stat in each.sheet.links}
    fields = [each for each in stats if each in linked or not isinstance(each.type, ListOf)]
    fields.sort(key=lambda each: each.track is not None)
    counted = not members or any(each.sheet.count > 1 for each in members)
    half = job.paper.text_width / 2 - _HALF_NAME_WIDTH
    paired = (
        kind.member
        and not counted
        and len(members) > _MOST_IN_ONE_COLUMN
        and sum(map(_least_width, fields)) <= half
    )
    room = half if paired else job.paper.text_width - _NAME_WIDTH
    crowded = sum(map(_least_width, fields)) + _PLAIN_WIDTH * counted > room
    if crowded:
        widths = _crowded_widths(fields, job.paper.text_width - _HALF_NAME_WIDTH, counted=counted)
    else:
        widths = _widths(fields, members, room, counted=counted)
    columns = [("Count", widths[None], False)] if counted else []
    columns += [(each.name, widths[each], each.track is not None) for each in fields]
    rows = []
    blanks: Sequence[Filled | None] = [None]
    for member in members or blanks:
        size = member.sheet.count if member else 1
        count = [MemberCell(f"× {size}" if size > 1 else "")] if counted else []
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
        rows.append(MemberRow(member.sheet.name if member else "", count + cells, below))
    note = " ".join(job.flavour(field) or job.flavour(kind))
    formulas = [
        (each.name, text)
        for each in fields
        if (text := _key(each, job, shown=bool(members) and (kind.member or each.given)))
    ]
    lines = (len(rows) + 1) // 2 if paired else len(rows)
    by_line = [rows[line::lines] for line in range(lines)]
    style: Literal["crowded", "usual"] = "crowded" if crowded else "usual"
    return MemberList(field.name, note, columns, by_line, formulas, style, blank=not members)


def _key(field: Field, job: Job, *, shown: bool) -> str:
    """What stands under the table about a column: its formula or its start, where the cells lack it."""
    entry = job.entries.get(field) or job.secrets[field]
    unmarked = field.type is Basic.YES_NO and value_if_known(field.start) is False
    told = field.formula or (field.start and not shown and not unmarked)
    return " ".join((*map(str, entry.terms[:1] if told else ()), *entry.flavour))


def _crowded_widths(fields: list[Field], room: float, *, counted: bool) -> dict[Field | None, float]:
    """Each column is as wide as the longest word of its heading, so that no word is broken."""

    def least(heading: str) -> float:
        return _BESIDE_HEADING + _LETTER * max(5, *map(len, heading.split()))

    widths: dict[Field | None, float] = {None: least("Count") * counted}
    for each in fields:
        holds_names = isinstance(each.type, Kind | ListOf)
        widths[each] = _CROWDED_WIDE_WIDTH if each.track or holds_names else least(each.name)
    return {key: width * room / sum(widths.values()) for key, width in widths.items()}


def _widths(
    fields: list[Field], members: Sequence[Filled], room: float, *, counted: bool
) -> dict[Field | None, float]:
    """Tracks take the room that is left over, by how many boxes each may need. None is the Count column."""
    widths: dict[Field | None, float] = {None: _PLAIN_WIDTH * counted}
    widths |= {each: _least_width(each) for each in fields}
    spare = room - sum(widths.values())
    if spare < 0:
        return {key: width * room / sum(widths.values()) for key, width in widths.items()}
    if not any(each.track for each in fields):
        return {key: width * min(room / (sum(widths.values()) or 1), 2) for key, width in widths.items()}
    needs = {
        each: max(((_points(each, member) or 3) * member.sheet.count for member in members), default=1)
        for each in fields
        if each.track
    }
    return widths | {each: widths[each] + spare * need / sum(needs.values()) for each, need in needs.items()}


def _least_width(field: Field) -> float:
    if field.track:
        return _TRACK_WIDTH
    if isinstance(field.type, Kind | ListOf):
        return 2 * _PLAIN_WIDTH
    return _PLAIN_WIDTH if field.type in (Basic.NUMBER, Basic.YES_NO) else 1.3 * _PLAIN_WIDTH


def _points(field: Field, member: Filled) -> int | None:
    start, end = member.values.get(field, member.before.get(field)), member.ends.get(field)
    return abs(start - end) if isinstance(start, int) and end is not None else None


def _cell(field: Field, member: Filled | None, width: float) -> MemberCell:
    value = member.values.get(field) if member else None
    if field.type is Basic.YES_NO:
        return MemberCell(marked=bool(value))
    if field.track and member:
        value = member.before.get(field) if value is None else value
        return MemberCell(
            figure(value), boxes=member_boxes(_points(field, member), member.sheet.count, width)
        )
    if isinstance(field.type, Kind | ListOf):
        return MemberCell(
            ", ".join(member.sheet.links.get(field, ())) if member and not field.audience else ""
        )
    return MemberCell(figure(value, field.type))
