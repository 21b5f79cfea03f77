"""A rule with the tables that belong to it, as the rulebook and the screen set it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from racedsl.dice import percent
from racedsl.english.grammar.prose import Entry, Sentence, in_a_line, phrase
from racedsl.english.rules.courses import course_tables, stat_columns
from racedsl.english.rules.declarations import Explained, effect_sentences
from racedsl.english.rules.tables import roll_range, row_effects, row_texts
from racedsl.model.cards import Deck, Hands
from racedsl.model.courses import Course
from racedsl.model.kinds import Audience, Ladder
from racedsl.model.ruleset import Chart, Feature, Ruleset, Table
from racedsl_print.typesetting.figures import figure, ladder_columns
from racedsl_print.typesetting.line_breaking import width_of
from racedsl_print.typesetting.lines import RuleLine, lines_of

CHANCE, EFFECT = "Chance", "Effect"
_MOST_COLUMNS = 7
_SHORT_FIGURE = 4
_CELL_SIDES = 2.4
_BOLDER = 1.05
_AIR = 5
_LETTERS_A_LINE = 120


class RuleGrid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]

    def widths(self, room: float, points: float) -> list[float]:
        """Each column has room for its longest word, and what is left goes to those with long texts."""

        def widest(texts: Iterable[str]) -> float:
            return _CELL_SIDES + _BOLDER * max((width_of(each, points) for each in texts), default=0)

        columns = list(zip(self.headings, *self.rows, strict=True))
        least = [widest(word for cell in column for word in cell.split()) for column in columns]
        if sum(least) >= room:
            return [each * room / sum(least) for each in least]
        wants = [widest(column) - each for column, each in zip(columns, least, strict=True)]
        spare = room - sum(least)
        share = min(1, spare / (sum(wants) or 1))
        air = min(_AIR, (spare - share * sum(wants)) / len(columns))
        return [each + share * want + air for each, want in zip(least, wants, strict=True)]


@dataclass(frozen=True)
class PrintedRule:
    entry: Entry
    grids: tuple[RuleGrid, ...] = ()

    @property
    def opening(self) -> list[RuleLine]:
        terms = () if self.key else self.entry.terms
        return [*lines_of(terms), *lines_of(self.entry.steps, numbered=True)]

    @property
    def key(self) -> list[RuleLine]:
        """What goes under a roll table."""
        return lines_of(self.entry.terms) if self.entry.sort == "table" else []

    @property
    def lines(self) -> list[RuleLine]:
        return [*self.opening, *self.key]

    @property
    def length(self) -> int:
        """Roughly, in lines."""
        return len(self.lines) + 2 * len(self.entry.rulings) + sum(len(each.rows) for each in self.grids)


@dataclass(frozen=True)
class Terms:
    """Entries that are short enough for a line each."""

    title: str
    entries: Sequence[Entry]

    @property
    def length(self) -> int:
        """Roughly, in lines."""
        return sum(1 + len(str(each)) // _LETTERS_A_LINE for each in self.entries)


def topic(declared: Explained, entry: Entry, ruleset: Ruleset, *, secrets: bool) -> PrintedRule:
    match declared:
        case Table():
            return PrintedRule(entry, (_roll_table(declared, ruleset, secrets),))
        case Chart(rows=rows, columns=columns):
            cells = {
                heading: [figure(row[place], declared.type) for row in declared.cells]
                for place, heading in enumerate(columns.rungs)
            }
            return PrintedRule(entry, grids_of("", rows.rungs, cells))
        case Ladder() if ladder_cells := ladder_columns(declared):
            terms = entry.terms if isinstance(declared, Hands) else ()
            return PrintedRule(replace(entry, terms=terms), _ladder_grids(declared, ladder_cells))
        case Course():
            tables = course_tables(declared, ruleset, secrets=secrets)
            grids = (
                RuleGrid(each.headings, [list(map(in_a_line, row)) for row in each.rows]) for each in tables
            )
            return PrintedRule(entry, tuple(grids))
        case Deck():
            effects = [
                [card.name, in_a_line(effect_sentences(card.effects, ruleset, secrets=secrets))]
                for card in declared.cards
            ]
            playable = [row for row in effects if row[1]]
            hidden = stat_columns(declared.cards, lambda stat: secrets and stat.audience is Audience.GM)
            cells = {heading: list(map(in_a_line, column)) for heading, column in hidden.items()}
            for_the_gm = grids_of("Card", [card.name for card in declared.cards], cells)
            return PrintedRule(
                entry, (*[RuleGrid(["Card", "Effect"], playable)] * bool(playable), *for_the_gm)
            )
    if entry.sort == "action" and not (entry.terms or entry.steps or entry.flavour):
        return PrintedRule(replace(entry, terms=(Sentence(phrase("Nothing happens.")),)))
    if isinstance(declared, Feature) and not (entry.terms or entry.flavour):
        return PrintedRule(replace(entry, terms=(Sentence(phrase("It has no rules of its own.")),)))
    return PrintedRule(entry)


def _ladder_grids(ladder: Ladder, columns: dict[str, list[str]]) -> tuple[RuleGrid, ...]:
    """A long list of single figures takes less room on its side."""
    (heading, cells), *others = columns.items()
    if others or len(cells) <= _MOST_COLUMNS + 1 or max(map(len, cells)) > _SHORT_FIGURE:
        return grids_of(ladder.name, ladder.rungs, columns)
    return grids_of("", [heading], {rung: [cell] for rung, cell in zip(ladder.rungs, cells, strict=True)})


def grids_of(corner: str, rungs: Sequence[str], columns: dict[str, list[str]]) -> tuple[RuleGrid, ...]:
    """As many as the width calls for, each with the rungs down its side."""
    headings = list(columns)
    parts = (headings[first : first + _MOST_COLUMNS] for first in range(0, len(headings), _MOST_COLUMNS))
    return tuple(
        RuleGrid(
            [corner, *part],
            [[rung, *(columns[each][place] for each in part)] for place, rung in enumerate(rungs)],
        )
        for part in parts
    )


def _roll_table(table: Table, ruleset: Ruleset, secrets: bool) -> RuleGrid:
    effects = [in_a_line(row_effects(row, table, ruleset, secrets=secrets)) for row in table.rows]
    last = {EFFECT: effects} if any(effects) else {}
    last |= {CHANCE: list(map(percent, table.chances))} if table.chances else {}
    rows = [
        [roll_range(row), *row_texts(row, ruleset), *(cells[place] for cells in last.values())]
        for place, row in enumerate(table.rows)
    ]
    return RuleGrid(["Roll", *table.text_headings, *last], rows)
