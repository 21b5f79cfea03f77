"""The roll tables, with each row's exact chance, and the ladders."""

from dataclasses import dataclass

from racedsl.dice import percent
from racedsl.english.prose import Entry, Sentence
from racedsl.english.tables import roll_range, row_effects, row_texts
from racedsl.model.kinds import Ladder
from racedsl.model.ruleset import Table
from racedsl_print.figures import column_figure
from racedsl_print.job import Job
from racedsl_print.markup import fill
from racedsl_print.targets import ladder_fields, rolls_across

_MOST_COLUMNS = 10


@dataclass(frozen=True)
class Row:
    roll: str
    texts: list[str]
    effects: tuple[Sentence, ...]
    chance: str
    bar: float
    """Its chance as a share of the likeliest row's."""


@dataclass(frozen=True)
class RollTable:
    entry: Entry
    headings: tuple[str, ...]
    rows: list[Row]


@dataclass(frozen=True)
class LadderColumn:
    heading: str
    note: str
    cells: list[str]


@dataclass(frozen=True)
class LadderTable:
    entry: Entry
    rungs: tuple[str, ...]
    grids: list[list[LadderColumn]]
    """The columns, in as many grids as the page's width calls for."""


def tables_html(job: Job) -> str:
    tables = [_roll_table(each, job) for each in job.ruleset.tables if each in job.entries]
    ladders = [_ladder_table(each, job) for each in job.ruleset.ladders if each in job.entries]
    if not tables and not ladders:
        return ""
    ladders.sort(key=lambda each: not each.grids)
    return fill("tables.html", title=job.ruleset.title, tables=tables, ladders=ladders)


def _roll_table(table: Table, job: Job) -> RollTable:
    rows = []
    for place, row in enumerate(table.rows):
        chances = table.chances
        chance, bar = (percent(chances[place]), chances[place] / max(chances)) if chances else ("", 0.0)
        effects = row_effects(row, table, job.ruleset)
        rows.append(Row(roll_range(row), row_texts(row, job.ruleset), effects, chance, bar))
    return RollTable(job.entries[table], table.text_headings, rows)


def _ladder_table(ladder: Ladder, job: Job) -> LadderTable:
    columns = [
        LadderColumn(each.name, "", [column_figure(each, rung) for rung in range(len(ladder.rungs))])
        for each in ladder.columns.values()
    ]
    fields = [field for field, each in ladder_fields(job).items() if each is ladder]
    for field in fields:
        by = f" by {field.name}" if len(fields) > 1 else ""
        for each in rolls_across(field, ladder, job):
            note = f"{each.what}{by} {each.rest}".strip()
            columns.append(LadderColumn(each.rolled.name, note, [text or "–" for text in each.figures]))
    grids = [columns[first : first + _MOST_COLUMNS] for first in range(0, len(columns), _MOST_COLUMNS)]
    return LadderTable(job.entries[ladder], ladder.rungs, grids)
