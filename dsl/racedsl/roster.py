"""Reads teams from a spreadsheet saved as CSV."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass

from racedsl.model.kinds import Basic, Field, Value
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import LARGEST_TEAM, Sheet, missing_fields
from racedsl.model.values import read_value
from racedsl.problems import Fault, Report, closest, fault, listed
from racedsl.source import Source, Span, loose

_TOTALS = ("total", "totals", "subtotal", "grand total")
_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Roster:
    teams: list[Sheet]
    ignored: list[str]
    """The headings of the columns that the game has no use for."""


@dataclass(frozen=True)
class _Row:
    number: int
    span: Span
    cells: list[str]


def read_roster(source: Source, ruleset: Ruleset) -> Roster:
    """One row for each member, or for each team in a game without members."""
    header, rows = _find_header(source)
    reader = _Reader(ruleset, header)
    report = Report()
    for row in rows:
        if not reader.is_furniture(row):
            with report.gathering():
                reader.add(row)
    for team in reader.teams.values():
        with report.gathering():
            missing = missing_fields(team, ruleset.team)
            missing += [reader.crew] if reader.crew and reader.crew not in team.lists else []
            if missing:
                raise fault(f"{team.name} has no {listed(field.name for field in missing)}", team.span)
    report.raise_if_any()
    if not reader.teams:
        raise fault("this roster has headings but no teams", header.span)
    return Roster(list(reader.teams.values()), reader.ignored)


def _rows(source: Source, separator: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(source.text), delimiter=separator, skipinitialspace=True)
    line = 0
    try:
        for number, cells in enumerate(reader, 1):
            start = source.line_starts[line]
            span = Span(source, start, start + len(Span(source, start, start).line_text))
            line = reader.line_num
            if any(cell.strip() for cell in cells):
                yield _Row(number, span, [" ".join(cell.split()) for cell in cells])
    except csv.Error as error:
        raise fault(f'I can\'t read "{source.name}" as CSV: {error}') from None


def _find_header(source: Source) -> tuple[_Row, list[_Row]]:
    """The header is the widest row with a Team cell, which also settles what separates the cells."""
    found = []
    for separator in _SEPARATORS:
        rows = list(_rows(source, separator))
        for place, row in enumerate(rows):
            if "team" in map(loose, row.cells):
                found.append((sum(map(bool, row.cells)), row, rows[place + 1 :]))
    if not found:
        hint = "its first row names the columns, as in: Team,Name,Strength"
        raise fault('this roster has no column called "Team"', source.whole.part(0, 0), hint)
    _, header, rows = max(found, key=lambda each: each[0])
    return header, rows


class _Reader:
    def __init__(self, ruleset: Ruleset, header: _Row) -> None:
        self.header = header
        self.teams: dict[str, Sheet] = {}
        self.team: Sheet | None = None
        self.ignored: list[str] = []
        self.crew = next((each for each in ruleset.team.fields.values() if each.members), None)
        self.member = self.crew.members if self.crew else None

        own = ["team", *(("name", "count") if self.member else ()), "strategy"]
        kinds = [kind for kind in (self.member, ruleset.team) if kind]
        stats = {
            loose(field.name): field
            for kind in kinds
            for field in kind.fields.values()
            if field.stored
            and not (field.members or field.zone or field.name == "Name")
            and field.name not in ruleset.ignored_columns
        }
        self.strategies = [strategy.name for strategy in ruleset.strategies]
        self.columns: dict[str | Field, int] = {}
        for place, heading in enumerate(header.cells):
            column = stats.get(loose(heading)) or (loose(heading) if loose(heading) in own else None)
            if column in self.columns:
                raise fault(f'two columns are called "{heading}"', header.span)
            if column:
                self.columns[column] = place
            elif heading:
                self.ignored.append(heading)
        for field in (field for kind in kinds for field in missing_fields(Sheet(name=""), kind)):
            if field not in self.columns:
                near = closest(field.name, self.ignored)
                hint = f'should "{near}" be "{field.name}"?' if near else "add it to the headings"
                raise fault(f'this roster has no column called "{field.name}"', header.span, hint)

    def _cell(self, row: _Row, column: str | Field) -> str:
        place = self.columns.get(column, len(row.cells))
        return row.cells[place] if place < len(row.cells) else ""

    def _fault(self, row: _Row, column: str | Field, title: str, hint: str = "") -> Fault:
        return fault(
            f"row {row.number}, column {self.header.cells[self.columns[column]]}: {title}", row.span, hint
        )

    def _value(self, row: _Row, column: str | Field) -> Value:
        try:
            return read_value(
                self._cell(row, column), column.type if isinstance(column, Field) else Basic.NUMBER
            )
        except ValueError as needed:
            raise self._fault(row, column, f'"{self._cell(row, column)}" is not {needed}') from None

    def is_furniture(self, row: _Row) -> bool:
        """Whether the row repeats the header, adds up others, or fences a block pasted from a chat."""
        label = self._cell(row, "name") or self._cell(row, "team")
        repeats = list(map(loose, row.cells)) == list(map(loose, self.header.cells))
        return repeats or loose(label).rstrip(":") in _TOTALS or row.cells[0].startswith("```")

    def add(self, row: _Row) -> None:
        if any(row.cells[len(self.header.cells) :]):
            hint = "if a name has a comma in it, put the name in quotes"
            raise fault(f"row {row.number} has more cells than there are columns", row.span, hint)
        if name := self._cell(row, "team"):
            self.team = self.teams.setdefault(loose(name), Sheet(name=name, span=row.span))
        if self.team is None:
            raise self._fault(row, "team", "this row belongs to no team")
        team, member = self.team, Sheet(name=self._cell(row, "name"), span=row.span)
        if strategy := self._cell(row, "strategy"):
            team.strategy = next((each for each in self.strategies if loose(each) == loose(strategy)), None)
            if team.strategy is None:
                raise self._fault(
                    row,
                    "strategy",
                    f'there is no "{strategy}"',
                    f"choose from {listed(self.strategies, 'or')}",
                )
        for field in self.columns:
            if isinstance(field, Field) and self._cell(row, field):
                sheet = member if self.member and field in self.member.fields.values() else team
                value = self._value(row, field)
                if sheet.values.setdefault(field, value) != value:
                    raise self._fault(row, field, f"an earlier row gives {team.name} another {field.name}")
        if member.name or member.values or self._cell(row, "count"):
            self._add_member(row, team, member)

    def _add_member(self, row: _Row, team: Sheet, member: Sheet) -> None:
        assert self.crew and self.member
        member.name = member.name or (self.member.name if "name" in self.columns else team.name)
        for field in missing_fields(member, self.member):
            raise self._fault(row, field, "this cell is empty")
        if self._cell(row, "count"):
            count = self._value(row, "count")
            if not isinstance(count, int) or count < 1:
                raise self._fault(row, "count", "a Count is 1 or more")
            member.count = count
        members = team.lists.setdefault(self.crew, [])
        members.append(member)
        if sum(each.count for each in members) > LARGEST_TEAM:
            members.pop()
            raise fault(f"{team.name} is too large", team.span, f"the limit is {LARGEST_TEAM:,}")
