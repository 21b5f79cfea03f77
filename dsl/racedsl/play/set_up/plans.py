"""What is settled before play: the rules in force, the teams, and who sits where."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from racedsl.diagnostics.source import loose
from racedsl.files.loading import load_game
from racedsl.files.rosters.teams import crew_of
from racedsl.model.kinds import Audience, Field
from racedsl.model.ruleset import Overlay, Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.values import read_value
from racedsl.model.written_sheets import read_sheet, written_sheet
from racedsl.runners.entrants import require_playable
from racedsl.runners.lineup import line_up
from racedsl.runners.saving import SavedGame
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.questions.forms import distinct
from racedsl.runtime.records.seats import GM, PUBLIC, Seat, Setup
from racedsl.runtime.strategies import LOOKAHEAD, usual_strategy

_SEEDS = 10**9

OwnTeams = Callable[[Ruleset], list[Sheet]]
"""Reads a roster. It is read again when the rules change, since they may want more of its columns."""


@dataclass(frozen=True)
class Plan:
    """Each change gives a new plan, or raises a Fault and leaves this one as it was. All is held by name."""

    game: str
    ruleset: Ruleset
    rosters: tuple[OwnTeams, ...] = ()
    playing: tuple[str, ...] | None = None
    """None for the ruleset's usual teams."""
    chosen_people: frozenset[str] | None = None
    strategies: Mapping[str, str] = field(default_factory=dict)
    """By team, and under "" for all the rest."""
    characters: frozenset[tuple[str, str]] = frozenset()
    """The members who have people of their own, each with its team."""
    loadouts: Mapping[tuple[str, str], str] = field(default_factory=dict)
    physical: frozenset[str] = frozenset()
    """The teams whose dice are real, and the GM. With "", every team that a person plays."""

    @staticmethod
    def like(saved: SavedGame) -> "Plan":
        """Another game with the same rules, teams and people."""
        sheets, seats = saved.setup.sheets, saved.setup.seats
        return Plan(
            saved.origin,
            saved.ruleset,
            (lambda ruleset: [read_sheet(written_sheet(sheet), ruleset.team) for sheet in sheets],),
            tuple(sheet.name for sheet in sheets),
            frozenset(seat.team for seat in seats if not seat.bot),
            {seat.team: seat.strategy for seat in seats if seat.strategy},
            frozenset((seat.team, seat.character) for seat in seats if seat.character),
            physical=frozenset(
                [*(seat.team for seat in seats if seat.physical), *[GM] * saved.setup.gm_physical]
            ),
        )

    @cached_property
    def available(self) -> dict[str, Sheet]:
        ruleset = self.ruleset
        own = (sheet for roster in self.rosters for sheet in roster(ruleset))
        sheets = (*ruleset.usual_teams, *ruleset.ready_teams, *ruleset.spare_teams, *own)
        return {sheet.name: self._loaded(sheet) for sheet in sheets}

    def _loaded(self, sheet: Sheet) -> Sheet:
        picked = {
            stat: read_value(self.loadouts[sheet.name, stat.name], stat.type)
            for stat in self.loadout_stats
            if (sheet.name, stat.name) in self.loadouts
        }
        return replace(sheet, values=sheet.values | picked) if picked else sheet

    @property
    def loadout_stats(self) -> list[Field]:
        """A secret loadout is picked in the game, where it is kept secret."""
        return [
            each
            for each in self.ruleset.team.fields.values()
            if each.pick and each.audience is Audience.EVERYONE
        ]

    @property
    def sheets(self) -> list[Sheet]:
        names = [sheet.name for sheet in self.ruleset.usual_teams] if self.playing is None else self.playing
        return [self.available[name] for name in names if name in self.available]

    @property
    def people(self) -> list[str]:
        """Unless they were chosen: every team that was given no bot, or with no bots named, the first."""
        if self.chosen_people is not None:
            return [sheet.name for sheet in self.sheets if sheet.name in self.chosen_people]
        free = [sheet.name for sheet in self.sheets if sheet.name not in self.strategies]
        return free if len(free) < len(self.sheets) else free[:1]

    def overlays(self, word: str) -> list[Overlay]:
        return [each for each in self.ruleset.overlays if each.word == word]

    def members_of(self, sheet: Sheet) -> list[str]:
        """Those who could have a person of their own."""
        rows = sheet.lists.get(crew, []) if (crew := crew_of(self.ruleset)) else []
        return [row.name for row in rows if row.count == 1] if len(rows) > 1 else []

    def strategy_of(self, sheet: Sheet) -> str | None:
        is_bot = sheet.name not in self.people
        asked = self.strategies.get(sheet.name) or self.strategies.get("")
        if asked and (is_bot or asked not in (RANDOM, LOOKAHEAD)):
            return asked
        return usual_strategy(self.ruleset, sheet) or (LOOKAHEAD if is_bot else None)

    def is_physical(self, team: str) -> bool:
        return team in self.physical or ("" in self.physical and (team in self.people or not self.people))

    @property
    def gm_is_physical(self) -> bool:
        return bool({"", GM} & self.physical)

    def choosing(self, choices: Mapping[str, str]) -> "Plan":
        """With these settings, optional rules or course changed."""
        kept = {
            name: value
            for name, value in self.ruleset.choices.items()
            if loose(name) not in map(loose, choices)
        }
        return replace(self, ruleset=load_game(self.game, kept | dict(choices))).checked()

    def with_teams(self, roster: OwnTeams, *, alone: bool) -> "Plan":
        """People play the new teams, and bots make room. With `alone`, only the GM's ready team stays."""
        names = [sheet.name for sheet in roster(self.ruleset)]
        people = [] if self.chosen_people is None else self.people
        own = {sheet.name for each in self.rosters for sheet in each(self.ruleset)}
        staying = [
            each
            for each in self.sheets
            if each.name not in names and (each.played_by_gm or each.name in own or not alone)
        ]
        surplus = len(staying) + len(names) - self.ruleset.most_teams
        last_first = staying[::-1]
        last_first.sort(key=lambda each: (each.name in people, each.played_by_gm))
        kept = [each.name for each in staying if each not in last_first[: max(0, surplus)]]
        playing = (
            *(each for each in kept if each in people),
            *names,
            *(each for each in kept if each not in people),
        )
        rosters = (*self.rosters, roster)
        return replace(
            self, rosters=rosters, playing=playing, chosen_people=frozenset([*people, *names])
        ).checked()

    def checked(self) -> "Plan":
        """Each sheet meets what the game requires of one."""
        for sheet in self.sheets:
            line_up(self.ruleset, sheet)
        return self

    def setup(self, seed: int | None = None, *, auto: bool = False) -> Setup:
        require_playable(self.ruleset, self.sheets)
        seats = [seat for sheet in self.sheets for seat in self._seats(sheet)]
        views = {loose(each): each for each in (GM, PUBLIC)}
        wanted = [views.get(loose(seat.name), seat.name) for seat in seats]
        names = distinct([*views.values(), *wanted])[len(views) :]
        return Setup(
            tuple(self.sheets),
            tuple(replace(seat, name=name) for seat, name in zip(seats, names, strict=True)),
            secrets.randbelow(_SEEDS) if seed is None else seed,
            gm_is_bot=auto,
            gm_physical=self.gm_is_physical,
        )

    def _seats(self, sheet: Sheet) -> list[Seat]:
        team = sheet.name
        seat = Seat(
            team,
            team,
            team not in self.people,
            self.strategy_of(sheet),
            sheet.played_by_gm,
            physical=self.is_physical(team),
            keeps_loadout=any(name == team for name, _ in self.loadouts),
        )
        own = [name for name in self.members_of(sheet) if (team, name) in self.characters and not seat.bot]
        return [replace(seat, name=name, character=name) for name in own] or [seat]
