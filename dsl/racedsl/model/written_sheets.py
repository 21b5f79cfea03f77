"""A sheet as JSON, with its stats by name, so that it outlives the Ruleset that it was made for."""

from typing import Any

from racedsl.diagnostics.source import tidy
from racedsl.model.kinds import Kind, ListOf
from racedsl.model.sheets import LARGEST_TEAM, Sheet, missing_fields
from racedsl.model.values import read_value, shown


def written_sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "count": sheet.count,
        "plays": sheet.strategy,
        "played_by_gm": sheet.played_by_gm,
        "links": {field.name: names for field, names in sheet.links.items()},
        "values": {field.name: shown(value, field.type) for field, value in sheet.values.items()},
        "lists": {
            field.name: [written_sheet(member) for member in members]
            for field, members in sheet.lists.items()
        },
    }


def read_sheet(written: dict[str, Any], kind: Kind) -> Sheet:
    sheet = Sheet(name=tidy(written["name"]), count=min(int(written["count"]), LARGEST_TEAM))
    sheet.strategy, sheet.played_by_gm = written["plays"], bool(written["played_by_gm"])
    sheet.links = {kind.fields[name]: tuple(names) for name, names in written["links"].items()}
    for name, text in written["values"].items():
        # Corrected rules may have dropped a stat.
        if field := kind.fields.get(name):
            sheet.values[field] = read_value(tidy(text), field.type)
    for name, members in written["lists"].items():
        match kind.fields[name].type:
            case ListOf(Kind() as member):
                sheet.lists[kind.fields[name]] = [read_sheet(each, member) for each in members]
    if missing := missing_fields(sheet, kind):
        raise ValueError(f"{sheet.name} has no {missing[0].name}")
    return sheet
