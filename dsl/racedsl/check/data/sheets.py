"""Checks the values that a ruleset gives to teams, members, places and stretches."""

import re

from racedsl.check.data.grids import Grid, cell_name, cell_value, member_name, read_grid
from racedsl.check.names import Names, SwitchedOff
from racedsl.check.values.expressions import check_constant
from racedsl.diagnostics.problems import closest, fault, listed
from racedsl.diagnostics.source import Span
from racedsl.model.kinds import Basic, Field, Kind, Ladder, ListOf
from racedsl.model.sheets import LARGEST_TEAM, Sheet, missing_fields
from racedsl.syntax import tree


def check_ready_team(names: Names, node: tree.ReadyTeam, origin: str | None) -> Sheet:
    sheet = Sheet(
        name=node.name.text, span=node.name.span, origin=origin, played_by_gm=bool(node.played_by_gm)
    )
    if node.strategy:
        with names.line(node.strategy):
            strategies = {each.name: each for each in names.ruleset.strategies}
            sheet.strategy = names.find(node.strategy, strategies, "a strategy").name
    fill_sheet(names, sheet, node.entries)
    require_complete(sheet, names.ruleset.team, node.name.span)
    return names.noted(sheet, node.notes)


def seat_teams(names: Names, node: tree.Seating) -> None:
    """The teams that it names play, and then any that a later variant adds. The rest are spare."""
    ruleset = names.ruleset
    known = {sheet.name: sheet for sheet in (*ruleset.ready_teams, *ruleset.spare_teams)}
    seated: list[Sheet] = []
    for name in node.names:
        with names.line(name):
            if (sheet := names.find(name, known, "a ready team")) in seated:
                raise fault(f"{sheet.name} has a seat already", name.span, "name each team once")
            seated.append(sheet)
    later = ruleset.sources[: ruleset.sources.index(node.span.source)]
    seated += [
        each for each in ruleset.ready_teams if each not in seated and each.span and each.span.source in later
    ]
    ruleset.ready_teams = seated
    ruleset.spare_teams = [sheet for sheet in known.values() if sheet not in seated]


def fill_sheet(names: Names, sheet: Sheet, entries: tree.SheetEntries) -> None:
    for entry in entries:
        try:
            field = _field(names, entry.name, names.ruleset.team)
        except SwitchedOff:
            continue
        if field.zone:
            hint = 'give the zone ", starting with" a deck, or deal to it under "setup"'
            raise fault(f"a sheet can't give the cards in {field.name}", entry.name.span, hint)
        match entry, field.type:
            case tree.SheetRows(), _ if field.members:
                sheet.lists[field] = read_things(names, read_grid(entry.rows), field.members)
            case tree.SheetNames(), ListOf(Ladder() as ladder):
                kept = (each for each in entry.names if field.pick or not names.is_absent_rung(each))
                sheet.values[field] = tuple(check_constant(names, name, ladder) for name in kept)
            case tree.SheetRows() | tree.SheetNames(), _:
                raise fault(f"{field.name} is not given in this way", entry.name.span, _how_given(field))
            case tree.SheetValue(), ListOf(Ladder() as ladder) if entry.value.span.text in ladder.rungs:
                sheet.values[field] = (check_constant(names, entry.value, ladder),)
            case tree.SheetValue(), ListOf() if names.is_absent_rung(entry.value) and not field.pick:
                sheet.values[field] = ()
            case tree.SheetValue(), ListOf():
                raise fault(f"{field.name} is a list", entry.name.span, _how_given(field))
            case tree.SheetValue(), _:
                sheet.values[field] = check_constant(names, entry.value, field.type)


def _how_given(field: Field) -> str:
    if field.members:
        return f'write "{field.name}" alone, with a table indented under it that starts: | Name |'
    match field.type:
        case ListOf(Ladder(rungs=rungs)):
            return f"write: {field.name} {'are' if rungs[1:] else 'is'} {listed(rungs[: field.pick or 2])}"
        case ListOf():
            return f'delete this line, and fill it under "setup": put ... in {field.name}'
    return f"write: {field.name} is ..."


def read_things(names: Names, grid: Grid, kind: Kind, *others: str) -> list[Sheet]:
    """A sheet for each row of members or cards. The `others` are columns that the caller reads."""
    name_column = grid.needed_column("Name", "start with: | Name | ...")
    count_column = grid.column("Count")
    columns = field_columns(names, grid, kind, ("Name", "Count", *others))
    name_in = member_name if kind.member else lambda cell: cell_name(cell).text
    rows = {cell_name(row.cells[name_column]).text: name_in(row.cells[name_column]) for row in grid.rows}
    members = []
    for row in grid.rows:
        member = Sheet(name=name_in(row.cells[name_column]), span=row.span)
        if not member.name:
            raise fault("this row has no Name", row.span, 'write one under "Name", or delete the row')
        if count_column is not None and row.cells[count_column].text:
            member.count = cell_value(names, row.cells[count_column], Basic.NUMBER)
            if member.count < 1:
                raise fault(
                    "a Count is 1 or more", row.cells[count_column], "to have none of these, delete the row"
                )
        for place, field in columns.items():
            cell = row.cells[place]
            if cell.text and field.type in (kind, ListOf(kind)):
                member.links[field] = _links(names, cell, field, rows)
            elif cell.text:
                member.values[field] = cell_value(names, cell, field.type)
        require_complete(member, kind, row.span)
        members.append(member)
        if sum(each.count for each in members) > LARGEST_TEAM:
            raise fault(
                "these are too many", row.span, f"the limit is {LARGEST_TEAM:,} in all: lower a Count"
            )
    return members


def _links(names: Names, cell: Span, field: Field, rows: dict[str, str]) -> tuple[str, ...]:
    linked = [cell_name(cell.part(*word.span()).stripped()) for word in re.finditer("[^,]+", cell.text)]
    found = tuple(names.find(name, rows, "a row of this table") for name in linked)
    if len(linked) != 1 and not isinstance(field.type, ListOf):
        raise fault(
            f"{field.name} names one row",
            cell,
            f'keep one name, or declare it as "{field.name}: list of {field.kind.name}"',
        )
    return found


def field_columns(names: Names, grid: Grid, kind: Kind, others: tuple[str, ...]) -> dict[int, Field]:
    """The field that each column fills, leaving out the `others` and those that are switched off."""
    columns = {}
    for place, heading in enumerate(grid.headings):
        if heading.text not in others:
            if _is_new(names, heading.text, kind):
                under = f"kind {kind.name}" if kind.span else f"extend {kind.name}"
                stat = heading.text.title() if heading.text.islower() else heading.text
                cells = [row.cells[place].text for row in grid.rows]
                hint = f'to keep this column, add a line under "{under}": {stat}: {_type_of(cells)}'
                if "Count" in others and grid.column("Count") is None and "".join(cells).isdecimal():
                    hint = f'if it says how many there are of each, call it "Count"; otherwise, {hint}'
                title = f'I don\'t know a stat of each {kind.name} called "{heading.text}"'
                raise fault(title, heading.span, hint)
            try:
                columns[place] = _field(names, heading, kind)
            except SwitchedOff:
                continue
    return columns


def _is_new(names: Names, heading: str, kind: Kind) -> bool:
    """Whether a heading could be a stat's name, and is no slip for one that there is."""
    known = [name for name in names.fields[kind] if not name.islower()]
    is_off = heading in names.dormant or heading in names.ruleset.ignored_columns
    return heading[:1].isalpha() and not (is_off or heading in known or closest(heading, known))


def _type_of(cells: list[str]) -> str:
    """How a stat that holds these cells is declared."""
    filled = [cell for cell in cells if cell]
    type_, usual = "text", '""'
    if filled and all(re.fullmatch(r"[-+]?\d+", cell) for cell in filled):
        type_, usual = "number", "0"
    elif filled and all(cell.lower() in ("yes", "no") for cell in filled):
        type_, usual = "yes or no", "no"
    return f"{type_}, usually {usual}"


def _field(names: Names, name: tree.Name, kind: Kind) -> Field:
    faulty = name.text in names.fields[kind] and name.text not in kind.fields
    if faulty or name.text in names.ruleset.ignored_columns:
        raise SwitchedOff
    field = names.find(name, kind.fields, f"a stat of each {kind.name}")
    if not field.stored:
        raise fault(f"{field.name} is worked out from other stats", name.span, "give those instead")
    return field


def require_complete(sheet: Sheet, kind: Kind, span: Span) -> None:
    if missing := [field.name for field in missing_fields(sheet, kind)]:
        hint = f'give it here, or add ", usually ..." where {missing[0]} is declared'
        raise fault(f"{sheet.name} has no {listed(missing, 'or')}", span, hint)
