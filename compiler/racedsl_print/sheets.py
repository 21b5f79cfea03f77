"""Sheets: one filled in for each team, a blank one, and one for what the teams share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from racedsl.engine.lineup import Filled, line_up
from racedsl.english.declarations import trigger_sentences
from racedsl.english.expressions import written
from racedsl.english.voice import Voice
from racedsl.model.constants import value_if_known
from racedsl.model.kinds import Audience, Basic, Field, Kind, Ladder, ListOf
from racedsl.model.reads import reads_of
from racedsl_print.boxes import MOST_BOXES, BoxLine, track_boxes
from racedsl_print.figures import column_figure, figure
from racedsl_print.holdings import TickList, Zone, loadout, powers, zone
from racedsl_print.job import Job
from racedsl_print.markup import document, fill
from racedsl_print.members import MemberList, member_list, shared_list
from racedsl_print.paper import BOTTOM_MARGIN

_FEWEST_BLANK_ROWS = 4
_MOST_SLOTS = 6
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
    """A stat that takes the sheet's whole width: rungs, boxes, slots, or else spaces for a running total."""

    name: str
    note: str
    start: str = ""
    rungs: list[Rung] = field(default_factory=list)
    boxes: list[BoxLine] = field(default_factory=list)
    slots: int = 0
    """How many numbered spaces it has, for a list that is filled in play."""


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
    tick_lists: list[TickList] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    warning: str = ""


def sheets_html(job: Job) -> str:
    sheets = [_sheet(line_up(job.ruleset, team), job) for team in job.teams if not team.played_by_gm]
    return _html([*sheets, _blank_sheet(job), *_shared_sheets(job)], job)


def gm_sheets_html(job: Job) -> str:
    sheets = [_sheet(line_up(job.ruleset, team), job) for team in job.teams if team.played_by_gm]
    return _html([replace(each, warning="For the GM only") for each in sheets], job) if sheets else ""


def _html(sheets: list[TeamSheet], job: Job) -> str:
    return fill("sheets.html", title=job.ruleset.title, sheets=sheets)


def _blank_sheet(job: Job) -> TeamSheet:
    """With as many rows for members as fill its last page."""
    short = _sheet(None, job)
    if not short.lists:
        return short
    end, _ = job.measure(document(job, {"sheets": _html([short], job)}))["end-of-sheet"]
    spare = job.paper.height - BOTTOM_MARGIN - _BELOW_SHEET - end
    return _sheet(None, job, _FEWEST_BLANK_ROWS + max(0, int(spare / _BLANK_ROW / len(short.lists))))


def _sheet(team: Filled | None, job: Job, blank_rows: int = _FEWEST_BLANK_ROWS) -> TeamSheet:
    kind = job.ruleset.team
    fields = job.open_fields(kind)
    if team:
        fields = list(filter(team.sheet.has, fields))
        sheet = TeamSheet(team.sheet.name, job.flavour(team.sheet))
        if any(each.audience is Audience.TEAM and each.given and team.values.get(each) for each in fields):
            sheet.warning = "For this team only"
    else:
        sheet = TeamSheet("", [written(why, Voice(job.ruleset)) for _, why in kind.requirements])
    values, ends = (team.values, team.ends) if team else _before_any_team(fields)
    for each in sorted(fields, key=_precedence):
        if each.members:
            sheet.lists.append(member_list(each, team.lists[each] if team else [], job, blank_rows))
        else:
            _place(each, values.get(each), ends.get(each), sheet, job)
    sheet.tick_lists += powers(team.values if team else None, job)
    if (course := job.ruleset.course) and course.word == "board":
        sheet.gauges += [Gauge("Lap", f"Of {course.laps}.", "1")] * (course.laps > 1)
        sheet.gauges.append(Gauge("Space", f"On {course.name}.", "0"))
    elif course:
        sheet.gauges.append(Gauge("Distance travelled", f"Along {course.name}, in {course.unit}.", "0"))
    return sheet


def _precedence(stat: Field) -> int:
    """What makes the team what it is, then what follows from that, then what changes in play."""
    return 0 if stat.given and stat.type is Basic.NUMBER else 1 if stat.formula else 2


def _shared_sheets(job: Job) -> list[TeamSheet]:
    fields = job.open_fields(job.ruleset.shared)
    sheet = TeamSheet("Shared Sheet", ["For the middle of the table."])
    values, ends = _before_any_team(fields)
    for each in fields:
        if each.contents and not each.zone:
            sheet.lists.append(shared_list(each, each.contents, job))
        else:
            start = value_if_known(each.start) if each.given else values[each]
            _place(each, start, ends.get(each), sheet, job)
    return [sheet] if fields else []


def _place(stat: Field, start: object, end: int | None, sheet: TeamSheet, job: Job) -> None:
    """Put a stat on the sheet, in the form that suits it."""
    match stat.type:
        case _ if stat.zone:
            if isinstance(held := zone(stat, job), Zone):
                sheet.zones.append(held)
            else:
                sheet.tick_lists.append(held)
        case ListOf(Ladder() as ladder) if stat.stored:
            sheet.tick_lists.append(loadout(stat, ladder, start, job))
        case ListOf(item) if stat.stored:
            slots = min(job.ruleset.most_teams, _MOST_SLOTS) if item is job.ruleset.team else _MOST_SLOTS
            sheet.gauges.append(Gauge(stat.name, _note(stat, job, terms=False), slots=slots))
        case Ladder() as ladder if stat.stored and ladder not in job.secrets:
            sheet.gauges.append(_strip(stat, ladder, start, job))
        case _ if stat.track:
            sheet.gauges.append(_track(stat, start, end, job))
        case _:
            sheet.stats.append(_stat(stat, start, job))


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
        if stat.stored and reads_of(trigger.condition).fields - {stat.side and stat.side.stat} == {stat}:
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
    usual = start is None and stat.start is not None
    note = _note(stat, job, terms=stat.formula is not None or usual)
    text = "" if isinstance(stat.type, Kind | ListOf) or stat.type is Basic.HAND else figure(start, stat.type)
    marked = bool(start) if stat.type is Basic.YES_NO else None
    return Stat(stat.name, note, text, marked, written_in=not isinstance(stat.type, ListOf))
