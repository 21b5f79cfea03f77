"""A game with its teams, ready to be played or playtested."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from racedsl.diagnostics.problems import fault, pick_by_name
from racedsl.files.loading import load_game
from racedsl.files.rosters.teams import open_roster
from racedsl.model.values import shown
from racedsl.play.set_up.plans import Plan
from racedsl.runners.entrants import chosen_teams, require_a_game, require_playable, strategies_of
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.strategies import usual_strategy

if TYPE_CHECKING:
    from racedsl.api.tables import Table

File = str | os.PathLike[str]
Strategy = str | Mapping[str, str] | None
"""One for every bot, or one for each team that is named."""


def load(
    game: File,
    settings: Mapping[str, object] | None = None,
    *,
    roster: File | None = None,
    with_teams: Iterable[str] = (),
) -> Game:
    """A `.race` file or a bundled game. `settings` also switches optional rules and picks the course."""
    typed = {
        name: ("off", "on")[value] if isinstance(value, bool) else str(value)
        for name, value in (settings or {}).items()
    }
    ruleset = require_a_game(load_game(os.fspath(game), typed))
    own = open_roster(Path(roster), ruleset).teams if roster else []
    sheets = chosen_teams(ruleset, own, _names(with_teams))
    return Game(Plan(os.fspath(game), ruleset, (lambda _: sheets,), tuple(sheet.name for sheet in sheets)))


def _names(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


class Game:
    def __init__(self, plan: Plan) -> None:
        self._plan, ruleset = plan, plan.ruleset
        self.title: str = ruleset.title
        self.teams: list[str] = [sheet.name for sheet in plan.sheets]
        self.strategies: list[str] = strategies_of(ruleset)
        self.settings: dict[str, str] = {each.name: shown(each.value, each.type) for each in ruleset.settings}
        self.optional_rules: dict[str, bool] = {each.name: each.on for each in plan.overlays("optional rule")}

    def __repr__(self) -> str:
        return f"<Game {self.title!r}: {', '.join(self.teams)}>"

    def _by_team(self, strategy: Strategy) -> dict[str, str]:
        asked = dict.fromkeys(self.teams, strategy) if isinstance(strategy, str) else strategy or {}
        return {
            pick_by_name(team, self.teams, "team"): pick_by_name(name, self.strategies, "strategy")
            for team, name in asked.items()
        }

    def play(
        self,
        people: Iterable[str] = (),
        *,
        seed: int | None = None,
        strategy: Strategy = None,
        real_dice: bool = False,
        save: File | None = None,
    ) -> Table:
        """Bots play all teams but those of `people`. With no people, they play it to the end."""
        from racedsl.api.tables import Table
        from racedsl.files.save_files import SaveFile
        from racedsl.runners.saving import SavedGame

        chosen = frozenset(pick_by_name(name, self.teams, "team") for name in _names(people))
        physical = frozenset([""] if real_dice and chosen else [])
        plan = replace(
            self._plan, chosen_people=chosen, strategies=self._by_team(strategy), physical=physical
        )
        setup = plan.checked().setup(seed, auto=not chosen)
        return Table(
            SavedGame(plan.ruleset, setup), SaveFile.create(Path(save), plan.ruleset, setup) if save else None
        )

    def simulate(
        self, games: int = 10_000, *, seed: int | None = None, strategy: Strategy = None, jobs: int = 1
    ) -> dict[str, Any]:
        """All that `racedsl simulate --json` gives."""
        from racedsl.playtest.exports import study_as_json
        from racedsl.playtest.matches import Match
        from racedsl.playtest.studies import carry_out, plan_for

        if games < 1 or jobs < 1:
            raise fault("games and jobs must each be 1 or more")
        ruleset, sheets, asked = self._plan.ruleset, self._plan.sheets, self._by_team(strategy)
        require_playable(ruleset, sheets)
        strategies = (asked.get(sheet.name) or usual_strategy(ruleset, sheet) or RANDOM for sheet in sheets)
        plan = plan_for(Match(ruleset, tuple(sheets), tuple(strategies)), games, strategies=not asked)
        [study] = carry_out([plan], seed, jobs)
        return study_as_json(study, {})
