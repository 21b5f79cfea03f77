"""What stands on a sheet: each stat in the form that suits it."""

from dataclasses import dataclass, field
from functools import cached_property

from racedsl.analysis.constants import Known, value_if_known
from racedsl.english.grammar.prose import Sentence
from racedsl.english.rules.declarations import explain
from racedsl.english.rules.order import trigger_sentences
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Audience, Basic, Field, Kind, Ladder, ListOf
from racedsl.runners.lineup import Filled
from racedsl_print.aids.relevance import changing_stats, watches
from racedsl_print.aids.sheets.boxes import MOST_BOXES
from racedsl_print.aids.sheets.holdings import SheetZone, TickList, in_one_paragraph, loadout, zone
from racedsl_print.aids.sheets.members import MemberList
from racedsl_print.job import Job
from racedsl_print.typesetting.figures import column_figure, figure

_MOST_SLOTS = 6
_LONGEST_SCORE = 6
_ALONG_THE_COURSE = (
    *(BuiltInField.DISTANCE_AHEAD, BuiltInField.DISTANCE_LEFT, BuiltInField.DISTANCE_TRAVELLED),
    *(BuiltInField.SPACE, BuiltInField.LAP),
)
_LONGEST_RULES = 900
_SEE_THE_RULEBOOK = "It sets off rules: see “At Any Time” in the rulebook."
_FIGURES = (Basic.NUMBER, Basic.FRACTION, Basic.DICE)


@dataclass(frozen=True)
class Gauge:
    """Spaces for a running total, unless it has rungs, a track's ends or slots."""

    name: str
    note: str
    start: str = ""
    ladder: Ladder | None = None
    rung: int | None = None
    track: tuple[int, int] | None = None
    slots: int = 0
    """How many numbered spaces it has, for a list that is filled in play."""

    @property
    def rungs(self) -> list[tuple[str, list[str]]]:
        """Each with its figure in each column."""
        assert self.ladder
        columns = self.ladder.columns.values()
        return [
            (name, [column_figure(each, rung) for each in columns])
            for rung, name in enumerate(self.ladder.rungs)
        ]


@dataclass(frozen=True)
class SheetStat:
    name: str
    note: str
    start: str
    marked: bool | None = None
    written_in: bool = True


@dataclass
class TeamSheet:
    name: str
    flavour: list[str] = field(default_factory=list)
    blank: bool = False
    warning: str = ""
    labels: list[SheetStat] = field(default_factory=list)
    """Rungs that never change."""
    scores: list[SheetStat] = field(default_factory=list)
    """The figures that make the team what it is."""
    gauges: list[Gauge] = field(default_factory=list)
    stats: list[SheetStat] = field(default_factory=list)
    lists: list[MemberList] = field(default_factory=list)
    tick_lists: list[TickList] = field(default_factory=list)
    zones: list[SheetZone] = field(default_factory=list)
    logged: list[str] = field(default_factory=list)
    """The columns of the round-by-round record, where there is room for one."""


class Placer:
    """Puts one holder's stats on a sheet."""

    def __init__(self, sheet: TeamSheet, filled: Filled, known: Known, job: Job) -> None:
        self.sheet, self.filled, self.job = sheet, filled, job
        self._known, self._changing = known, changing_stats(job.ruleset)

    @cached_property
    def _rules(self) -> dict[Field | None, list[str]]:
        """What each stat sets off. Under None, what a team's place on the course does."""
        rules: dict[Field | None, list[str]] = {}
        for watch in watches(self.job.ruleset, self._known):
            moving = [each for each in watch.stats if not each.given or each in self._changing]
            if main := min(moving, key=lambda each: (bool(each.built_in), not each.track), default=None):
                on_course = main.built_in in _ALONG_THE_COURSE
                sentences = trigger_sentences(watch.trigger, self.job.ruleset)
                rules.setdefault(None if on_course else main, []).extend(map(in_one_paragraph, sentences))
        return {
            stat: told if sum(map(len, told)) <= _LONGEST_RULES else [_SEE_THE_RULEBOOK]
            for stat, told in rules.items()
        }

    def place(self, stat: Field) -> None:
        sheet, job, start = self.sheet, self.job, self.filled.values.get(stat)
        match stat.type:
            case _ if stat.zone:
                if isinstance(held := zone(stat, job), SheetZone):
                    sheet.zones.append(held)
                else:
                    sheet.tick_lists.append(held)
            case ListOf(Ladder() as ladder) if stat.stored:
                sheet.tick_lists.append(loadout(stat, ladder, start, job))
            case ListOf(item) if stat.stored:
                slots = min(job.ruleset.most_teams, _MOST_SLOTS) if item is job.ruleset.team else _MOST_SLOTS
                sheet.gauges.append(Gauge(stat.name, self._note(stat), slots=slots))
            case Ladder() as ladder if stat.stored and ladder not in job.secrets:
                self._place_ladder(stat, ladder, start if isinstance(start, int) else None)
            case _ if stat.track:
                sheet.gauges.append(self._track(stat))
            case _:
                plain = self._stat(stat)
                is_score = stat.given and stat.type in _FIGURES and len(plain.start) <= _LONGEST_SCORE
                (sheet.scores if is_score and len(plain.note) <= 12 else sheet.stats).append(plain)

    def place_course(self) -> None:
        if not (course := self.job.ruleset.course):
            return
        travelled, rules = self.filled.travelled, self._rules.get(None, [])
        if travelled:
            rules = ["Set-up is counted in.", *rules]
        if course.word != "board":
            note = " ".join((f"Along {course.name}, in {course.unit}.", *rules))
            self.sheet.gauges.append(Gauge("Distance travelled", note, figure(travelled)))
            return
        lap, space = divmod(travelled - 1, len(course.places) - 1) if travelled else (0, -1)
        if course.laps > 1:
            self.sheet.stats.append(
                SheetStat("Lap", f"Of {course.laps}.", "" if travelled is None else str(lap + 1))
            )
        note = " ".join((f"On {course.name}.", *rules))
        self.sheet.gauges.append(Gauge("Space", note, "" if travelled is None else str(space + 1)))

    def _place_ladder(self, stat: Field, ladder: Ladder, rung: int | None) -> None:
        note = self._note(stat)
        if not stat.given or stat in self._changing:
            note = note or " ".join(self.job.flavour(ladder))
            self.sheet.gauges.append(Gauge(stat.name, note, ladder=ladder, rung=rung))
        elif rung is None:
            self.sheet.stats.append(SheetStat(stat.name, f"{' / '.join(ladder.rungs)}. {note}".strip(), ""))
        else:
            columns = (f"{each.name} {column_figure(each, rung)}" for each in ladder.columns.values())
            self.sheet.labels.append(SheetStat(stat.name, " · ".join(columns), ladder.rungs[rung]))

    def _track(self, stat: Field) -> Gauge:
        start, end = self.filled.values.get(stat), self.filled.ends.get(stat)
        top = self.filled.before.get(stat) if stat.given else value_if_known(stat.start)
        top = self.filled.before.get(stat) if top is None else top
        if isinstance(top, int) and end is not None and 0 < abs(top - end) <= MOST_BOXES:
            set_up = f" Set-up makes it {figure(start)}." if start not in (None, top) else ""
            return Gauge(stat.name, self._note(stat, set_up=False) + set_up, track=(top, end))
        return Gauge(stat.name, self._note(stat, terms=start is None or end is not None), figure(start))

    def _stat(self, stat: Field) -> SheetStat:
        start = self.filled.values.get(stat)
        note = self._note(stat, terms=stat.formula is not None or (start is None and stat.start is not None))
        text = (
            ""
            if isinstance(stat.type, Kind | ListOf) or stat.type is Basic.HAND
            else figure(start, stat.type)
        )
        marked = bool(start) if stat.type is Basic.YES_NO else None
        return SheetStat(stat.name, note, text, marked, written_in=not isinstance(stat.type, ListOf))

    def _note(self, stat: Field, *, terms: bool = False, set_up: bool = True) -> str:
        entry = self.job.entries.get(stat) or explain(stat, self.job.ruleset)
        parts = [_without_side(each, stat) for each in entry.terms] if terms else []
        parts += entry.flavour
        if not terms and stat.audience is Audience.TEAM:
            parts.append("Keep it secret.")
        now, before = self.filled.values.get(stat), self.filled.before.get(stat)
        if set_up and stat.stored and now not in (None, before) and not isinstance(stat.type, Kind | ListOf):
            parts.append("Set-up is counted in.")
        return " ".join(filter(None, (*parts, *self._rules.get(stat, ()))))


def _without_side(sentence: Sentence, stat: Field) -> str:
    """The sheet already says whose side it is."""
    text = str(sentence)
    if not stat.side:
        return text
    kept = [each for each in text.rstrip(".").split("; ") if not each.lower().startswith("only for")]
    return f"{'; '.join(kept)}." if kept else ""
