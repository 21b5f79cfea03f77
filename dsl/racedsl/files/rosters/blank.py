"""An empty roster with the columns that a game needs."""

import csv
import io
from contextlib import suppress
from dataclasses import dataclass

from racedsl.analysis.constants import NotConstant, constant_value
from racedsl.diagnostics.problems import listed
from racedsl.files.rosters.teams import crew_of, roster_kinds, roster_stats
from racedsl.model.kinds import Basic, Field, Kind, Ladder, ListOf, describe
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet, missing_fields
from racedsl.model.values import shown

_READY_ROWS = 200
_LONGEST_MENU = 255


@dataclass(frozen=True)
class Column:
    heading: str
    takes: str
    needed: bool = False
    menu: tuple[str, ...] = ()
    """All that a cell may hold, where that is a short list."""
    is_number: bool = False


def roster_columns(ruleset: Ruleset) -> list[Column]:
    crew = crew_of(ruleset)
    columns = [Column("Team", "the team's name" + "; blank means the team above" * bool(crew), needed=True)]
    if crew and crew.members:
        columns += [
            Column("Name", f"what this {crew.members.name} is called"),
            Column("Count", "how many alike this row stands for; blank means 1", is_number=True),
        ]
    for field in roster_stats(ruleset):
        item = field.type.item if isinstance(field.type, ListOf) else field.type
        if field.given and not isinstance(item, Kind):
            columns.append(_stat_column(field, once=bool(crew) and field in ruleset.team.fields.values()))
    if strategies := tuple(each.name for each in ruleset.strategies):
        columns.append(Column("Strategy", f"how a bot plays it: {listed(strategies, 'or')}", menu=strategies))
    return columns


def roster_conditions(ruleset: Ruleset) -> list[str]:
    """The reasons that the game gives for what it requires of a team or a member."""
    return [constant_value(reason) for kind in roster_kinds(ruleset) for _, reason in kind.requirements]


def _stat_column(field: Field, *, once: bool) -> Column:
    menu: tuple[str, ...] = ()
    match field.type:
        case Ladder(rungs=menu):
            takes = listed(menu, "or")
        case ListOf(Ladder(rungs=rungs)):
            takes = f"{field.pick or 'any'} of {listed(rungs)}, with commas between"
        case Basic.YES_NO:
            takes, menu = "yes or no", ("yes", "no")
        case Basic.DICE:
            takes = "dice, such as 2d6"
        case _:
            takes = describe(field.type)
    if once:
        takes += "; once for each team"
    with suppress(NotConstant, ZeroDivisionError):
        if field.start and (usual := shown(constant_value(field.start), field.type)):
            takes += f"; blank means {usual}"
    needed = field in missing_fields(Sheet(name=""), field.kind)
    return Column(field.name, takes, needed, menu, field.type in (Basic.NUMBER, Basic.FRACTION))


def blank_csv(columns: list[Column]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(column.heading for column in columns)
    # Excel takes a file for UTF-8 only if it starts with the mark.
    return text.getvalue().encode("utf-8-sig")


def blank_workbook(columns: list[Column]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Teams", "A2"
    for place, column in enumerate(columns, 1):
        cell = sheet.cell(1, place, column.heading)
        cell.font = Font(bold=True)
        cell.comment = Comment(f"{'Needed' if column.needed else 'Optional'}: {column.takes}", "racedsl")
        whole = sheet.column_dimensions[cell.column_letter]
        whole.width = max(10 if column.is_number else 18, len(column.heading) + 3)
        if not column.is_number:
            # Otherwise Excel makes a date of a name such as "May 1".
            whole.number_format = "@"
        menu = ",".join(column.menu)
        if 0 < len(menu) < _LONGEST_MENU and menu.count(",") < len(column.menu) and '"' not in menu:
            cells = f"{cell.column_letter}2:{cell.column_letter}{_READY_ROWS}"
            sheet.add_data_validation(
                DataValidation("list", formula1=f'"{menu}"', allow_blank=True, sqref=cells)
            )
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
