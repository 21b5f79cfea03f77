"""What a playtest plays over and over: a ruleset, its teams and their bots."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from racedsl.check.texts import load_texts
from racedsl.codegen.compiler import compile_rules
from racedsl.files.grammar_cache import load_grammar
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Field, Kind, Ladder
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.written_sheets import read_sheet, written_sheet
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.program import Program
from racedsl.runtime.records.seats import Seat, Setup
from racedsl.runtime.strategies import LOOKAHEAD, usual_strategy


@dataclass(frozen=True, eq=False)
class Match:
    ruleset: Ruleset
    sheets: tuple[Sheet, ...]
    strategies: tuple[str, ...]
    rotated: bool = False
    """The teams move round one seat after each game."""
    dealt_out: tuple[str, ...] = ()
    """For each game, each team but the GM's draws one of these strategies."""

    @staticmethod
    def of(ruleset: Ruleset, sheets: Sequence[Sheet] = (), strategy: str | None = None) -> "Match":
        """Without a strategy, each team plays as its sheet says."""
        sheets = sheets or ruleset.usual_teams
        strategies = (strategy or usual_strategy(ruleset, sheet) or RANDOM for sheet in sheets)
        return Match(ruleset, tuple(sheets), tuple(strategies))

    @property
    def looks_ahead(self) -> bool:
        return LOOKAHEAD in (*self.strategies, *self.dealt_out)

    @property
    def block(self) -> int:
        """Games are seeded so many at a time, since seeding takes as long as a short game."""
        return 1 if self.looks_ahead else 10

    @cached_property
    def program(self) -> Program:
        # Looking ahead needs a journal, and beside it narration costs nothing.
        return compile_rules(self.ruleset, narrated=self.looks_ahead, ruled=self.looks_ahead)

    @property
    def teams_are_alike(self) -> bool:
        written = [written_sheet(sheet) | {"name": "", "plays": ""} for sheet in self.sheets]
        return len(set(self.strategies)) == 1 and all(each == written[0] for each in written)

    def seating(self, game: int) -> list[int]:
        """The number of the team in each seat."""
        count = len(self.sheets)
        return [(seat + game * self.rotated) % count for seat in range(count)]

    def setup(self, game: int, strategies: Sequence[str], seed: int) -> Setup:
        seated = [(self.sheets[team], strategies[team]) for team in self.seating(game)]
        seats = (Seat(sheet.name, sheet.name, True, name, sheet.played_by_gm) for sheet, name in seated)
        return Setup(tuple(sheet for sheet, _ in seated), tuple(seats), seed, gm_is_bot=True)

    def stats_of(self, kind: Kind) -> list[Field]:
        """Those that are reported. One that is worked out must be on show, since others may make no sense."""
        on_show = {*self.ruleset.standings_fields, *self.ruleset.results_fields}
        return [
            field
            for field in kind.fields.values()
            if field.type in (Basic.NUMBER, Basic.FRACTION, Basic.YES_NO) or isinstance(field.type, Ladder)
            if field.stored
            or field.built_in is BuiltInField.DISTANCE_TRAVELLED
            or (field.formula and field in on_show)
        ]

    @cached_property
    def member_stats(self) -> list[tuple[Field, Field]]:
        """Each list of members, with each of their tracks. A team's total is reported."""
        lists = ((field, field.members) for field in self.ruleset.team.fields.values())
        return [(field, stat) for field, kind in lists if kind for stat in kind.fields.values() if stat.track]

    def tracks_of(self, kind: Kind) -> list[Field]:
        """Those that are followed from round to round."""
        return [
            field
            for field in self.stats_of(kind)
            if field.track or field.built_in or _is_shown_number(field, self.ruleset)
        ]

    def __reduce__(self) -> tuple[Callable[..., "Match"], tuple[Any, ...]]:
        # A worker that does not share our memory checks the rules again, which is quicker than copying them.
        rules = json.dumps([{each.name: each.text for each in self.ruleset.sources}, self.ruleset.choices])
        sheets = [written_sheet(sheet) for sheet in self.sheets]
        return _read_match, (rules, sheets, self.strategies, self.rotated, self.dealt_out)


def _is_shown_number(field: Field, ruleset: Ruleset) -> bool:
    return field.stored and field.type is Basic.NUMBER and field in ruleset.standings_fields


def _read_match(rules: str, sheets: list[Any], *rest: Any) -> Match:
    ruleset = _checked(rules)
    return Match(ruleset, tuple(read_sheet(each, ruleset.team) for each in sheets), *rest)


@lru_cache(maxsize=4)
def _checked(rules: str) -> Ruleset:
    load_grammar()
    return load_texts(*json.loads(rules))
