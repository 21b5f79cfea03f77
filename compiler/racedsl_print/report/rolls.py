"""What the dice did: checks, and the rows of tables."""

from dataclasses import dataclass

from racedsl.dice import percent
from racedsl.playtest.usage import CheckUse, TableUse, Usage
from racedsl_print.report.bars import Bar, BarChart, rate_bar
from racedsl_print.report.wording import counted


@dataclass
class RolledTable:
    use: TableUse
    reach: float
    """The largest share or chance."""
    has_chances: bool


def check_chart(usage: Usage) -> BarChart | None:
    bars = [_check_bar(each) for each in usage.checks if each.per_game]
    return BarChart("Checks", bars, "Share of rolls that succeed.", full=1) if bars else None


def _check_bar(check: CheckUse) -> Bar:
    grades = (f"{name} {percent(share)}" for name, share in check.grades.items())
    note = ", ".join([f"{counted(check.per_game, 'roll')} a game", *grades])
    label = f"{check.name}, in {check.used_in}" if check.used_in else check.name
    if check.success_rate is None:
        return Bar(label, 0, "–", note=f"{note}; a contest among many")
    bar = rate_bar(label, check.success_rate, check.success_interval, note)
    bar.is_minor = bool(check.used_in)
    return bar


def rolled_tables(usage: Usage) -> list[RolledTable]:
    return [
        RolledTable(
            table,
            max(max(row.share, row.chance or 0) for row in table.rows),
            any(row.chance is not None for row in table.rows),
        )
        for table in usage.tables
        if table.per_game
    ]
