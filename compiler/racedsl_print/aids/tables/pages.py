"""What is looked up: roll tables with their chances, charts, hands, ladders and the odds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from racedsl.dice import percent
from racedsl.english.grammar.prose import Entry, Sentence
from racedsl.english.rules.tables import roll_range, row_effects, row_texts
from racedsl.model.kinds import Ladder, SymbolDie
from racedsl.model.ruleset import Chart, Table
from racedsl_print.aids.tables.odds import OddsGrid, odds_grids
from racedsl_print.aids.targets import ladder_fields, rolls_across
from racedsl_print.job import Job
from racedsl_print.markup import fill
from racedsl_print.typesetting.figures import figure, ladder_columns
from racedsl_print.typesetting.line_breaking import DISPLAY, line_count, width_of

_MOST_COLUMNS = 10
_MOST_KEPT_WHOLE = 12
_PADDINGS = {"airy": 1.7, "even": 1.1, "snug": 0.55}
"""Above and below each row. The first that takes the fewest pages is used."""
_LINE = 4.25
_MASTHEAD = 17.0


@dataclass(frozen=True)
class RollRow:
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
    rows: list[RollRow]


@dataclass(frozen=True)
class LadderColumn:
    heading: str
    note: str
    cells: list[str]

    @cached_property
    def is_prose(self) -> bool:
        return any(len(each.split()) > 4 for each in self.cells)


@dataclass(frozen=True)
class LadderTable:
    entry: Entry
    rungs: tuple[str, ...]
    grids: list[list[LadderColumn]]
    """The columns, in as many grids as the page's width calls for."""

    @property
    def on_its_side(self) -> bool:
        """A long list of single figures takes less room that way."""
        columns = self.grids[0]
        return len(columns) == 1 and 8 < len(self.rungs) <= 15 and max(map(len, columns[0].cells)) <= 4

    @property
    def is_narrow(self) -> bool:
        widths = (max(map(len, (*each.heading.split(), *each.cells))) + 3 for each in self.grids[0])
        return not self.on_its_side and len(self.rungs) <= _MOST_KEPT_WHOLE and sum(widths) <= 34


def roll_tables(job: Job) -> list[RollTable]:
    return [_roll_table(each, job) for each in job.ruleset.tables if each in job.entries]


def ladder_tables(job: Job) -> list[LadderTable]:
    """Charts, and then the ladders that have something to look up."""
    ruleset = job.ruleset
    tables = [_chart(each, job) for each in ruleset.charts if each in job.entries]
    on_cards = {each.ladder for each in ruleset.features if not each.ladder.columns}
    tables += [
        _ladder_table(each, job) for each in ruleset.ladders if each in job.entries and each not in on_cards
    ]
    return [each for each in tables if each.grids]


def tables_html(job: Job) -> str:
    tables, odds = roll_tables(job), odds_grids(job)
    ladders: list[list[LadderTable]] = []
    for each in sorted(ladder_tables(job), key=lambda each: each.is_narrow):
        if each.is_narrow and ladders and len(ladders[-1]) == 1 and ladders[-1][0].is_narrow:
            ladders[-1].append(each)
        else:
            ladders.append([each])
    if not (tables or ladders or odds):
        return ""
    spacing = min(
        _PADDINGS, key=lambda name: _pages(_heights(tables, ladders, odds, _PADDINGS[name], job), job)
    )
    return fill(
        "tables.html",
        title=job.ruleset.title,
        spacing=spacing,
        tables=tables,
        ladders=ladders,
        odds=odds,
        most_kept_whole=_MOST_KEPT_WHOLE,
    )


def _heights(
    tables: list[RollTable], ladders: list[list[LadderTable]], odds: list[OddsGrid], padding: float, job: Job
) -> Iterator[float]:
    """Of each piece that a page break can't part, following tables.css."""
    width = job.paper.text_width

    def row(texts: Iterable[str], room: float) -> float:
        return 2 * padding + _LINE * max((line_count(each, 10, room) for each in texts), default=1)

    def pieces(title: str, lead: str, rows: list[float], below: Iterable[str] = ()) -> list[float]:
        heading = (
            11 + 4 * padding + _LINE * line_count(lead, 10, width, after=width_of(title, 15, DISPLAY) + 1.5)
        )
        key = sum(0.7 + 4 * line_count(line, 9.5, width) for each in below for line in each.splitlines())
        return [heading + sum(rows) + key] if len(rows) <= _MOST_KEPT_WHOLE else [heading, *rows, key]

    for table in tables:
        entry = table.entry
        texts = [
            [*each.texts, *[" ".join(map(str, each.effects))] * bool(each.effects)] for each in table.rows
        ]
        room = (width - 53) / max(1, *map(len, texts)) - 3.6
        lead = " ".join((*map(str, entry.steps), *entry.flavour))
        yield from pieces(
            entry.title, lead, [row(each, room) for each in texts], map(str, (*entry.terms, *entry.rulings))
        )
    for line in ladders:
        entry = (ladder := max(line, key=lambda each: len(each.rungs))).entry
        rows = [row((), width)] * (1 if ladder.on_its_side else len(ladder.rungs)) * len(ladder.grids)
        rows[0] += 7 * any(each.note for each in ladder.grids[0]) + _LINE * (len(line) - 1)
        yield from pieces(entry.title, " ".join(entry.flavour), rows, entry.rulings)
    for grid in odds:
        yield sum(pieces(grid.title, grid.note, [2 * padding + 3.8] * len(grid.rows)))


def _pages(heights: Iterable[float], job: Job) -> int:
    pages, used = 1, _MASTHEAD
    for height in heights:
        if used + height > job.paper.text_height:
            pages, used = pages + 1, 0
        used += height
    return pages


def _chart(chart: Chart, job: Job) -> LadderTable:
    columns = [
        LadderColumn(heading, "", [figure(row[place], chart.type) for row in chart.cells])
        for place, heading in enumerate(chart.columns.rungs)
    ]
    return LadderTable(job.entries[chart], chart.rows.rungs, _in_grids(columns))


def _in_grids(columns: list[LadderColumn]) -> list[list[LadderColumn]]:
    return [columns[first : first + _MOST_COLUMNS] for first in range(0, len(columns), _MOST_COLUMNS)]


def _roll_table(table: Table, job: Job) -> RollTable:
    rows, chances = [], table.chances
    likeliest = max(chances or [1])
    for place, row in enumerate(table.rows):
        chance, bar = (percent(chances[place]), chances[place] / likeliest) if chances else ("", 0.0)
        effects = row_effects(row, table, job.ruleset)
        rows.append(RollRow(roll_range(row), row_texts(row, job.ruleset), effects, chance, bar))
    return RollTable(job.entries[table], table.text_headings, rows)


def _ladder_table(ladder: Ladder, job: Job) -> LadderTable:
    columns = [LadderColumn(heading, "", cells) for heading, cells in ladder_columns(ladder).items()]
    if isinstance(ladder, SymbolDie):
        chances = [percent(ladder.faces.count(rung) / len(ladder.faces)) for rung in range(len(ladder.rungs))]
        columns.append(LadderColumn("Chance", "", chances))
    fields = [field for field, each in ladder_fields(job).items() if each is ladder]
    for field in fields:
        by = f" by {field.name}" if len(fields) > 1 else ""
        for each in rolls_across(field, ladder, job):
            note = f"{each.what}{by} {each.rest}".strip()
            columns.append(LadderColumn(each.rolled.name, note, [text or "–" for text in each.figures]))
    return LadderTable(job.entries[ladder], ladder.rungs, _in_grids(columns))
