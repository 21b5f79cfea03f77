"""Reads teams from a spreadsheet."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from pathlib import Path

from racedsl.check.checker import MOST_TEAMS
from racedsl.diagnostics.problems import Fault, Report, closest, fault, listed
from racedsl.diagnostics.source import Source, loose, one_line
from racedsl.dice import DiceError, parse_dice
from racedsl.files.rosters.sheet_rows import Cell, RosterRow, RosterSheet
from racedsl.files.rosters.spreadsheets import pages_in, read_pages, text_pages
from racedsl.model.kinds import Basic, Field, Kind, Type, Value
from racedsl.model.pasted_numbers import UnclearNumber, plain_number
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import LARGEST_TEAM, Sheet, missing_fields
from racedsl.model.values import read_value

_TOTAL = re.compile(r"(grand |sub ?)?totals?:?")
_RANGE = re.compile(r"\d+ ?[-–] ?\d+")
_NUMERIC = (Basic.NUMBER, Basic.FRACTION)
_MOST_PROBLEMS = 100


@dataclass(frozen=True)
class Roster:
    teams: list[Sheet]
    ignored: list[str]
    """The headings of the columns that the game has no use for."""
    unread: list[str]
    """The workbook's other sheets that have a Team column too."""


def open_roster(path: Path, ruleset: Ruleset) -> Roster:
    """One row for each member, or for each team in a game without members. CSV or XLSX, whatever its name."""
    return _read(read_pages(path), ruleset)


def roster_in(content: bytes, name: str, ruleset: Ruleset) -> Roster:
    """The same, from a file that was uploaded."""
    return _read(pages_in(content, one_line(name)), ruleset)


def read_roster(source: Source, ruleset: Ruleset) -> Roster:
    """The same, from the text of a CSV file."""
    return _read(text_pages(source), ruleset)


def crew_of(ruleset: Ruleset) -> Field | None:
    """The list of members that a roster's rows fill."""
    return next((each for each in ruleset.team.fields.values() if each.members), None)


def roster_kinds(ruleset: Ruleset) -> list[Kind]:
    crew = crew_of(ruleset)
    return [crew.members, ruleset.team] if crew and crew.members else [ruleset.team]


def roster_stats(ruleset: Ruleset) -> list[Field]:
    """The stats that a roster may have a column for: the member's, then the team's."""
    return [
        field
        for kind in roster_kinds(ruleset)
        for field in kind.fields.values()
        if field.stored
        and not (field.members or field.zone or field.name == "Name")
        and field.name not in ruleset.ignored_columns
    ]


def _columns_by_heading(ruleset: Ruleset) -> dict[str, str | Field]:
    own = {"team": "team", "team name": "team", "strategy": "strategy"}
    if (crew := crew_of(ruleset)) and crew.members:
        member = loose(crew.members.name)
        own |= {"count": "count"} | dict.fromkeys(("name", member, f"{member} name"), "name")
    return {**own, **{loose(field.name): field for field in roster_stats(ruleset)}}


def _heading(cell: str) -> str:
    return loose(cell.strip("*: "))


def _read(pages: list[RosterSheet], ruleset: Ruleset) -> Roster:
    known = _columns_by_heading(ruleset)
    page, start, unread = _find_header(pages, known)
    if page.problem:
        raise Fault(page.problem)
    header = page.rows[start]
    reader = _Reader(ruleset, known, header, page)
    report = Report()
    for row in page.rows[start + 1 :]:
        if len(reader.teams) > MOST_TEAMS:
            raise fault("this roster has too many teams", row.span, f"the limit is {MOST_TEAMS}")
        if len(report.problems) < _MOST_PROBLEMS and not reader.is_decoration(row):
            with report.gathering():
                reader.add(row)
    # A faulty row leaves its team incomplete, which is no second mistake.
    report.raise_if_any()
    for team in reader.teams.values():
        with report.gathering():
            missing = missing_fields(team, ruleset.team)
            missing += [reader.crew] if reader.crew and reader.crew not in team.lists else []
            if missing:
                raise fault(f"{team.name} has no {listed(field.name for field in missing)}", team.span)
    report.raise_if_any()
    if not reader.teams:
        raise fault("this roster has headings but no teams", header.span, "fill in the rows under them")
    return Roster(list(reader.teams.values()), reader.ignored, unread)


def _find_header(
    pages: list[RosterSheet], known: dict[str, str | Field]
) -> tuple[RosterSheet, int, list[str]]:
    """The header is the first row with a Team cell and the most of the game's columns.

    That also settles which sheet is the roster, or what separates the cells.
    """
    found = []
    for page in pages:
        for place, row in enumerate(page.rows):
            if any("team" in cell.casefold() for cell in row.texts):
                columns = {known.get(_heading(cell)) for cell in row.texts} - {None}
                if "team" in columns:
                    has_rows = place + 1 < len(page.rows)
                    found.append(((len(columns), has_rows, sum(map(bool, row.cells))), page, place))
    if not found:
        if problem := next((page.problem for page in pages if page.problem), None):
            raise Fault(problem)
        hint = 'a row above the teams names the columns; "racedsl new GAME --roster" writes it'
        first = next((page.rows[0].span for page in pages if page.rows), None)
        raise fault('this roster has no column called "Team"', first, hint)
    _, best, place = max(found, key=lambda each: each[0])
    return best, place, list({page.title: None for _, page, _ in found if page.title != best.title})


def _cell_value(cell: Cell, type_: Type, separator: str) -> Value:
    text = cell.text
    if type_ is Basic.DICE:
        if _RANGE.fullmatch(text):
            raise ValueError("dice, such as 2d6")
        return parse_dice(text)
    if type_ in (*_NUMERIC, Basic.CHANCE) and not cell.is_number:
        # Commas between cells go with English numbers, so 1,250 is whole there and 1.250 is a fraction.
        likely_mark = "" if separator != "," else "," if type_ is Basic.NUMBER else "."
        text = plain_number(text, likely_mark)
    return read_value(text, type_)


class _Reader:
    def __init__(
        self, ruleset: Ruleset, known: dict[str, str | Field], header: RosterRow, page: RosterSheet
    ) -> None:
        self.header = header
        self.headings = list(map(loose, header.texts))
        self.sheet = f'sheet "{page.title}", ' if page.title else ""
        self.separator = page.separator
        self.rows: list[RosterRow] = []
        self.last_total = self.team_start = 0
        """Places in `rows`, from which a row of totals may add up."""
        self.teams: dict[str, Sheet] = {}
        self.team: Sheet | None = None
        self.sizes: Counter[Sheet] = Counter()
        self.ignored: list[str] = []
        self.crew = crew_of(ruleset)
        self.member = self.crew.members if self.crew else None
        self.strategies = [strategy.name for strategy in ruleset.strategies]
        self.columns: dict[str | Field, int] = {}
        for place, heading in enumerate(header.texts):
            column = known.get(_heading(heading))
            if column in self.columns:
                raise fault(f'two columns are called "{heading}"', header.span, "remove or rename one")
            if column:
                self.columns[column] = place
            elif heading:
                self.ignored.append(heading)
        report = Report()
        for field in (
            each for kind in roster_kinds(ruleset) for each in missing_fields(Sheet(name=""), kind)
        ):
            with report.gathering():
                if field not in self.columns:
                    near = closest(field.name, self.ignored)
                    hint = f'should "{near}" be "{field.name}"?' if near else "add it to the headings"
                    raise fault(f'this roster has no column called "{field.name}"', header.span, hint)
        report.raise_if_any()

    def _saved(self, row: RosterRow, column: str | Field) -> Cell:
        place = self.columns.get(column, len(row.cells))
        return row.cells[place] if place < len(row.cells) else Cell()

    def _cell(self, row: RosterRow, column: str | Field) -> str:
        return self._saved(row, column).text

    def _fault(self, row: RosterRow, column: str | Field, title: str, hint: str = "") -> Fault:
        heading = self.header.cells[self.columns[column]].text
        return fault(f"{self.sheet}row {row.number}, column {heading}: {title}", row.span, hint)

    def _value(self, row: RosterRow, column: str | Field) -> Value:
        cell, type_ = self._saved(row, column), column.type if isinstance(column, Field) else Basic.NUMBER
        try:
            return _cell_value(cell, type_, self.separator)
        except UnclearNumber as unclear:
            raise self._fault(row, column, unclear.title, unclear.hint) from None
        except DiceError as error:
            raise self._fault(row, column, error.message, error.hint) from None
        except ValueError as needed:
            raise self._fault(row, column, f'"{cell.text}" is not {needed}') from None

    def is_decoration(self, row: RosterRow) -> bool:
        """Whether the row repeats the header, or only rules off or fences a pasted table."""
        return list(map(loose, row.texts)) == self.headings or bool(
            re.fullmatch(r"```.*|[-:=+ ]+", "".join(row.texts))
        )

    def _number(self, row: RosterRow, column: str | Field) -> Fraction | None:
        with suppress(Fault):
            if isinstance(value := self._value(row, column), int | Fraction):
                return Fraction(value)
        return None

    def _adds_up(self, total: RosterRow, rows: list[RosterRow]) -> bool:
        """Whether each of its numbers is its column's sum, with groups counted once or by their Count."""
        counts = [self._number(row, "count") or 1 for row in rows]
        for column in self.columns:
            is_numeric = column.type in _NUMERIC if isinstance(column, Field) else column == "count"
            if is_numeric and (stated := self._number(total, column)) is not None:
                values = [self._number(row, column) or 0 for row in rows]
                counted = counts if column == "count" else list(map(mul, values, counts))
                # A sum of fractions is shown rounded.
                if min(abs(stated - sum(values)), abs(stated - sum(counted))) >= 1:
                    return False
        return True

    def _pass_total(self, row: RosterRow, label: str) -> None:
        """A team or a member may be called Total too, and must not be dropped."""
        starts = {0, self.last_total, self.team_start}
        self.last_total = len(self.rows)
        if not any(self._adds_up(row, self.rows[start:]) for start in starts):
            text = self._cell(row, label)
            hint = "if it holds totals, mend it or delete it; if it is a name, add a word to it"
            raise self._fault(row, label, f'this "{text}" is not the sum of the rows above', hint)

    def add(self, row: RosterRow) -> None:
        label = "name" if self._cell(row, "name") else "team"
        if _TOTAL.fullmatch(_heading(self._cell(row, label))):
            self._pass_total(row, label)
            return
        self.rows.append(row)
        for column in self.columns:
            if flaw := self._saved(row, column).flaw:
                raise self._fault(row, column, *flaw)
        # In a workbook no cell can have slipped sideways, so what stands beside the table is a note.
        if self.separator and any(row.cells[len(self.header.cells) :]):
            hint = f'if a name or a number has a "{self.separator}" in it, put it in quotes'
            hint = "take out a tab, or give the column a heading" if self.separator == "\t" else hint
            raise fault(f"row {row.number} has more cells than there are columns", row.span, hint)
        if name := self._cell(row, "team"):
            named = self.teams.setdefault(loose(name).rstrip("."), Sheet(name=name, span=row.span))
            if named is not self.team:
                self.team, self.team_start = named, len(self.rows) - 1
        if self.team is None:
            raise self._fault(row, "team", "this row belongs to no team")
        team, member = self.team, Sheet(name=self._cell(row, "name"), span=row.span)
        if self._cell(row, "strategy"):
            self._set_strategy(row, team)
        for field in self.columns:
            if isinstance(field, Field) and self._cell(row, field):
                sheet = member if self.member and field in self.member.fields.values() else team
                value = self._value(row, field)
                if sheet.values.setdefault(field, value) != value:
                    raise self._fault(row, field, f"an earlier row gives {team.name} another {field.name}")
        if member.name or member.values or self._cell(row, "count"):
            self._add_member(row, team, member)

    def _set_strategy(self, row: RosterRow, team: Sheet) -> None:
        typed = self._cell(row, "strategy")
        strategy = next((each for each in self.strategies if loose(each) == loose(typed)), None)
        if strategy is None:
            hint = f"choose from {listed(self.strategies, 'or')}"
            raise self._fault(row, "strategy", f'there is no "{typed}"', hint)
        if team.strategy not in (None, strategy):
            raise self._fault(row, "strategy", f"an earlier row gives {team.name} another Strategy")
        team.strategy = strategy

    def _add_member(self, row: RosterRow, team: Sheet, member: Sheet) -> None:
        assert self.crew and self.member
        member.name = member.name or (self.member.name if "name" in self.columns else team.name)
        for field in missing_fields(member, self.member):
            raise self._fault(row, field, "this cell is empty")
        if self._cell(row, "count"):
            count = self._value(row, "count")
            if not isinstance(count, int) or count < 1:
                raise self._fault(row, "count", "a Count is 1 or more")
            member.count = count
        team.lists.setdefault(self.crew, []).append(member)
        self.sizes[team] += member.count
        if self.sizes[team] > LARGEST_TEAM:
            raise fault(f"{team.name} is too large", team.span, f"the limit is {LARGEST_TEAM:,}")
