"""What `--strategy` asks for."""

from collections.abc import Sequence

from racedsl.diagnostics.problems import pick_by_name
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.runners.entrants import strategies_of
from racedsl.runtime.strategies import usual_strategy


class Strategies:
    def __init__(self, ruleset: Ruleset, sheets: Sequence[Sheet], asked: Sequence[str]) -> None:
        self.ruleset, self.sheets = ruleset, sheets
        known = strategies_of(ruleset)
        self.for_all: list[str] = []
        self.by_team: dict[str, str] = {}
        for each in asked:
            team, equals, name = each.rpartition("=")
            strategy = pick_by_name(name, known, "strategy")
            if equals:
                self.by_team[pick_by_name(team, (sheet.name for sheet in sheets), "team")] = strategy
            elif strategy not in self.for_all:
                self.for_all.append(strategy)

    def asked_of(self, sheet: Sheet) -> str | None:
        return self.by_team.get(sheet.name) or next(reversed(self.for_all), None)

    def usual_for(self, sheet: Sheet) -> str | None:
        return usual_strategy(self.ruleset, sheet)
