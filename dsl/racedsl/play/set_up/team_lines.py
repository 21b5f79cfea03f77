"""Writes teams and values as the lines of a `.race` file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from racedsl.analysis.constants import constant_value
from racedsl.diagnostics.problems import listed
from racedsl.model.kinds import Basic, Field, ListOf, Type, Value
from racedsl.model.sheets import Sheet
from racedsl.model.values import shown
from racedsl.syntax.lexer import words_of
from racedsl.syntax.typography import QUOTES, masked_line, plain_name, quoted

_PLAIN_CELL = re.compile(r"[^\W_][\w .'-]*")


def team_name(name: str) -> str:
    """In quotes, unless the language reads it as one name just as it stands."""
    words = [(word.type, word) for word in words_of(masked_line(name, 0))]
    is_plain = words == [("NAME", name)] and plain_name(name) == name and set(QUOTES).isdisjoint(name)
    return name if is_plain else quoted(name)


def literal(value: Value, type_: Type) -> str:
    if isinstance(value, str):
        return quoted(value)
    # A chance is shown rounded.
    return f"{value * 100:.12g}%" if isinstance(value, float) else shown(value, type_)


def seating_line(sheets: Sequence[Sheet]) -> str:
    return f"usually the teams are {listed(team_name(sheet.name) for sheet in sheets)}"


def team_lines(opening: str, sheet: Sheet) -> str:
    """The opening is such as "replace ready team"."""
    body = [quoted(constant_value(text)) for text in sheet.notes.flavour]
    body += [f"ruling {quoted(constant_value(text))}" for text in sheet.notes.rulings]
    body += ["played by the GM"] if sheet.played_by_gm else []
    body += [f"plays {sheet.strategy}"] if sheet.strategy else []
    for stat, value in sheet.values.items():
        verb = "are" if isinstance(value, tuple) and len(value) > 1 else "is"
        body.append(f"{stat.name} {verb} {literal(value, stat.type)}")
    for stat, members in sheet.lists.items():
        body += [stat.name, *(f"  {row}" for row in _table(members))]
    return "\n  ".join([f"{opening} {team_name(sheet.name)}", *body])


def without_blanks(sheet: Sheet) -> Sheet:
    """An empty list is the same as one that is not given, and only the second can be written."""
    return replace(
        sheet,
        values={stat: value for stat, value in sheet.values.items() if value != ()},
        lists={stat: list(map(without_blanks, rows)) for stat, rows in sheet.lists.items() if rows},
    )


def _table(members: list[Sheet]) -> Iterator[str]:
    columns = [["Name", *(_name_cell(each.name) for each in members)]]
    if any(each.count > 1 for each in members):
        columns.append(["Count", *(str(each.count) if each.count > 1 else "" for each in members)])
    for stat in dict.fromkeys(stat for each in members for stat in (*each.values, *each.links)):
        columns.append([stat.name, *(_cell(each, stat) for each in members)])
    columns = [[cell.replace("|", "\\|") for cell in column] for column in columns]
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        yield f"| {' | '.join(cells)} |"


def _name_cell(name: str) -> str:
    return name if _PLAIN_CELL.fullmatch(name) and plain_name(name) == name else f'"{name}"'


def _cell(member: Sheet, stat: Field) -> str:
    if stat not in member.values:
        return ", ".join(member.links.get(stat, ()))
    value = member.values[stat]
    if isinstance(value, tuple) and isinstance(stat.type, ListOf):
        return ", ".join(shown(each, stat.type.item) for each in value)
    return f'"{value}"' if stat.type is Basic.TEXT else literal(value, stat.type)
