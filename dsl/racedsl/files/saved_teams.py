"""The teams of a saved game, under corrected rules."""

from collections.abc import Sequence
from typing import Any

from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.written_sheets import read_sheet, written_sheet


def corrected_sheets(sheets: Sequence[Sheet], old: Ruleset, new: Ruleset) -> tuple[Sheet, ...]:
    """A ready team takes its corrections, except in what the table chose for it, such as a loadout."""
    was, now = (
        {sheet.name: written_sheet(sheet) for sheet in (*each.ready_teams, *each.spare_teams)}
        for each in (old, new)
    )
    return tuple(
        read_sheet(_merged(sheet, was[name], now[name]) if name in was and name in now else sheet, new.team)
        for name, sheet in ((each.name, written_sheet(each)) for each in sheets)
    )


def _merged(saved: Any, was: Any, now: Any) -> Any:
    if saved == was:
        return now
    if not all(isinstance(each, dict) for each in (saved, was, now)):
        return saved
    parts = {key: _merged(saved.get(key), was.get(key), now.get(key)) for key in saved | now}
    return {key: part for key, part in parts.items() if part is not None or key in now}
