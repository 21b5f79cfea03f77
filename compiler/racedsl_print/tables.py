"""What is looked up: the course, roll tables with their chances, charts, hands, ladders, decks and terms."""

from collections.abc import Iterator
from dataclasses import dataclass

from racedsl.dice import percent
from racedsl.english.cards import crossed_by, pattern_in_words
from racedsl.english.courses import course_tables
from racedsl.english.prose import Entry, Sentence
from racedsl.english.tables import roll_range, row_effects, row_texts
from racedsl.model.cards import Deck, Hands
from racedsl.model.kinds import Ladder, SymbolDie
from racedsl.model.ruleset import Chart, Table
from racedsl.problems import listed
from racedsl_print.decks import sets_of
from racedsl_print.figures import column_figure, figure
from racedsl_print.holdings import is_ticked_off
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


@dataclass(frozen=True)
class Glossary:
    title: str
    terms: list[tuple[str, str]]


def tables_html(job: Job) -> str:
    ruleset = job.ruleset
    tables = [_roll_table(each, job) for each in ruleset.tables if each in job.entries]
    ladders = [_chart(each, job) for each in ruleset.charts if each in job.entries]
    on_cards = {each.ladder for each in ruleset.features if not each.ladder.columns}
    ladders += [
        _ladder_table(each, job) for each in ruleset.ladders if each in job.entries and each not in on_cards
    ]
    lists = [(each.entry.title, _in_a_line(each)) for each in ladders if not each.grids]
    decks = [(each.name, _deck(each, job)) for each in ruleset.decks if each in job.entries]
    glossaries = [Glossary("Decks", decks), Glossary("Lists, in order", lists), *_terms(job)]
    glossaries = [each for each in glossaries if each.terms]
    course = ruleset.course
    if not (tables or ladders or glossaries or course):
        return ""
    ladders = [each for each in ladders if each.grids]
    return fill(
        "tables.html",
        title=ruleset.title,
        course=course and job.entries[course],
        course_tables=course_tables(course, ruleset) if course else [],
        tables=tables,
        ladders=ladders,
        glossaries=glossaries,
    )


def _in_a_line(ladder: LadderTable) -> str:
    return " ".join((f"{', '.join(ladder.rungs)}.", *ladder.entry.flavour, *ladder.entry.rulings))


def _deck(deck: Deck, job: Job) -> str:
    entry, printed = job.entries[deck], []
    if crossed_by(deck):
        printed = ["Bring your own."]
    elif is_ticked_off(deck, job):
        printed = ["They are listed on the sheets."]
    elif (sets := sets_of(deck, job)) > 1:
        printed = [f"The kit has {sets} sets."]
    return " ".join((*map(str, entry.terms), *entry.flavour, *entry.rulings, *printed))


def _terms(job: Job) -> Iterator[Glossary]:
    """The stats that the rules name and no sheet has."""
    ruleset = job.ruleset
    kinds = (ruleset.team, ruleset.shared, *ruleset.kinds)
    told = {each for kind in kinds for each in job.open_fields(kind)}
    for kind in kinds:
        fields = [
            each for each in kind.fields.values() if each.formula and each in job.entries and each not in told
        ]
        told.update(fields)
        entries = [job.entries[each] for each in fields]
        terms = [(each.title, " ".join((str(each.terms[0]), *each.flavour))) for each in entries]
        if quiet := [
            each for each in kind.fields.values() if each.quiet and each.stored and each not in told
        ]:
            told.update(quiet)
            terms.append(("Not on the sheets", f"Keep {listed(each.name for each in quiet)} in mind."))
        yield Glossary("Shared terms" if kind is ruleset.shared else f"Terms for each {kind.name}", terms)


def _chart(chart: Chart, job: Job) -> LadderTable:
    columns = [
        LadderColumn(heading, "", [figure(row[place], chart.type) for row in chart.cells])
        for place, heading in enumerate(chart.columns.rungs)
    ]
    return LadderTable(job.entries[chart], chart.rows.rungs, _in_grids(columns))


def _in_grids(columns: list[LadderColumn]) -> list[list[LadderColumn]]:
    return [columns[first : first + _MOST_COLUMNS] for first in range(0, len(columns), _MOST_COLUMNS)]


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
    if isinstance(ladder, Hands):
        patterns = (pattern_in_words(ladder, rung).capitalised() for rung in range(len(ladder.rungs)))
        columns.insert(0, LadderColumn("Pattern", "", list(map(str, patterns))))
    if isinstance(ladder, SymbolDie):
        faces = [
            [str(face) for face, its in enumerate(ladder.faces, 1) if its == rung]
            for rung in range(len(ladder.rungs))
        ]
        columns.insert(0, LadderColumn(f"On a d{len(ladder.faces)}", "", [", ".join(each) for each in faces]))
    fields = [field for field, each in ladder_fields(job).items() if each is ladder]
    for field in fields:
        by = f" by {field.name}" if len(fields) > 1 else ""
        for each in rolls_across(field, ladder, job):
            note = f"{each.what}{by} {each.rest}".strip()
            columns.append(LadderColumn(each.rolled.name, note, [text or "–" for text in each.figures]))
    return LadderTable(job.entries[ladder], ladder.rungs, _in_grids(columns))
