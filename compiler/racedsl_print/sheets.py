"""Team sheets: one filled in for each team, and a blank one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from racedsl.engine.lineup import Filled, line_up
from racedsl.english.declarations import trigger_sentences
from racedsl.model.constants import value_if_known
from racedsl.model.kinds import Audience, Basic, Field, Kind, Ladder, ListOf
from racedsl.model.reads import reads_of
from racedsl_print.boxes import MOST_BOXES, BoxLine, track_boxes
from racedsl_print.figures import column_figure, figure
from racedsl_print.job import Job
from racedsl_print.markup import document, fill
from racedsl_print.members import MemberList, member_list
from racedsl_print.paper import BOTTOM_MARGIN

_FEWEST_BLANK_ROWS = 4
# These two follow sheets.css.
_BLANK_ROW = 7
_BELOW_SHEET = 3.5


@dataclass(frozen=True)
class Rung:
    name: str
    columns: list[tuple[str, str]]
    start: bool


@dataclass(frozen=True)
class Gauge:
    """A stat that takes the sheet's whole width: rungs, boxes, or else spaces for a running total."""

    name: str
    note: str
    start: str = ""
    rungs: list[Rung] = field(default_factory=list)
    boxes: list[BoxLine] = field(default_factory=list)


@dataclass(frozen=True)
class Stat:
    name: str
    note: str
    start: str
    marked: bool | None
    written_in: bool


@dataclass
class TeamSheet:
    name: str
    flavour: list[str]
    gauges: list[Gauge] = field(default_factory=list)
    stats: list[Stat] = field(default_factory=list)
    lists: list[MemberList] = field(default_factory=list)


def sheets_html(job: Job) -> str:
    sheets = [_sheet(line_up(job.ruleset, team), job) for team in job.teams]
    return _html([*sheets, _blank_sheet(job)], job)


def _html(sheets: list[TeamSheet], job: Job) -> str:
    return fill("sheets.html", title=job.ruleset.title, sheets=sheets)


def _blank_sheet(job: Job) -> TeamSheet:
    """With as many rows for members as fill its last page."""
    short = _sheet(None, job)
    if not short.lists:
        return short
    end, _ = job.measure(document("", job.paper, [_html([short], job)]))["end-of-sheet"]
    spare = job.paper.height - BOTTOM_MARGIN - _BELOW_SHEET - end
    return _sheet(None, job, _FEWEST_BLANK_ROWS + max(0, int(spare / _BLANK_ROW / len(short.lists))))


def _sheet(team: Filled | None, job: Job, blank_rows: int = _FEWEST_BLANK_ROWS) -> TeamSheet:
    fields = job.open_fields(job.ruleset.team)
    sheet = TeamSheet(team.sheet.name, job.flavour(team.sheet)) if team else TeamSheet("", [])
    values, ends = (team.values, team.ends) if team else _before_any_team(fields)
    for each in sorted(fields, key=lambda each: each.formula is None):
        if each.stored and isinstance(each.type, ListOf):
            sheet.lists.append(member_list(each, team.lists[each] if team else [], job, blank_rows))
        elif each.stored and isinstance(each.type, Ladder):
            sheet.gauges.append(_strip(each, each.type, values.get(each), job))
        elif each.track:
            sheet.gauges.append(_track(each, values.get(each), ends.get(each), job))
        else:
            sheet.stats.append(_stat(each, values.get(each), job))
    if course := job.ruleset.course:
        sheet.gauges.append(Gauge("Distance travelled", f"Along {course.name}, in {course.unit}.", "0"))
    return sheet


def _before_any_team(fields: list[Field]) -> tuple[Mapping[Field, object], Mapping[Field, int | None]]:
    """What is the same for every team. A value that is only the usual one is left to be written in."""
    values = {each: value_if_known(each.start) for each in fields if not each.given}
    return values, {each: value_if_known(each.track.end) for each in fields if each.track}


def _note(stat: Field, job: Job, *, terms: bool) -> str:
    entry = job.entries[stat]
    if terms:
        parts = [*map(str, entry.terms), *entry.flavour]
    else:
        parts = [*entry.flavour, *(["Keep it secret."] if stat.audience is Audience.TEAM else [])]
    for trigger in job.ruleset.triggers:
        if stat.stored and reads_of(trigger.condition).fields == {stat}:
            parts += (str(each) for each in trigger_sentences(trigger, job.ruleset) if not each.steps)
    return " ".join(parts)


def _strip(stat: Field, ladder: Ladder, start: object, job: Job) -> Gauge:
    rungs = [
        Rung(
            name, [(each.name, column_figure(each, rung)) for each in ladder.columns.values()], rung == start
        )
        for rung, name in enumerate(ladder.rungs)
    ]
    return Gauge(stat.name, _note(stat, job, terms=False) or " ".join(job.flavour(ladder)), rungs=rungs)


def _track(stat: Field, start: object, end: int | None, job: Job) -> Gauge:
    if isinstance(start, int) and end is not None and 0 < abs(start - end) <= MOST_BOXES:
        boxes = track_boxes(start, end, job.paper.text_width)
        return Gauge(stat.name, _note(stat, job, terms=False), boxes=boxes)
    return Gauge(stat.name, _note(stat, job, terms=True), figure(start))


def _stat(stat: Field, start: object, job: Job) -> Stat:
    note = _note(stat, job, terms=stat.formula is not None or (start is None and stat.start is not None))
    text = "" if isinstance(stat.type, Kind | ListOf) else figure(start, stat.type)
    marked = bool(start) if stat.type is Basic.YES_NO else None
    return Stat(stat.name, note, text, marked, written_in=not isinstance(stat.type, ListOf))
