"""A Ruleset as compiled Python, and that Python running in one game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, fields
from types import CodeType
from typing import TYPE_CHECKING, Any

from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model.courses import SpaceRule
from racedsl.model.kinds import Field, Kind
from racedsl.model.ruleset import (
    Formula,
    Headed,
    Listing,
    Procedure,
    Ruleset,
)
from racedsl.model.sheets import Sheet
from racedsl.runtime import operations
from racedsl.runtime.counts import Counters
from racedsl.runtime.limits import exact_number
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.strategies import Bot

if TYPE_CHECKING:
    from racedsl.runtime.game import Game


@dataclass(frozen=True)
class Rules:
    """What the generated code defines, under these names."""

    classes: dict[Kind, type[Piece]]
    slots: dict[Field, str]
    readers: dict[Field, Callable[[Piece], Any]]
    starts: dict[Field, Callable[[Piece], Any]]
    ends: dict[Field, Callable[[Piece], int]]
    requirements: dict[Kind, list[tuple[Callable[[Piece], bool], x.Text]]]
    effects: dict[Sheet, Callable[[Team], None]]
    spaces: dict[SpaceRule, tuple[Any, Any]]
    """What landing and passing do, or None."""
    listings: dict[Listing, Callable[[], list[Piece]]]
    remember: Callable[[list[Piece]], Callable[[], None]]
    changing: frozenset[Field]
    """The stats that some step changes."""
    cached_slots: list[str]
    """A team's, which hold None when stale."""
    forget: Callable[[], None]
    """Drops the derived stats that are kept in tables."""
    stale_when_laid: dict[Field, list[operations.Kept]]
    menus: list[operations.LiveMenu]
    bots: dict[str | None, Bot]
    gm_actions: dict[Procedure, tuple[Callable[[], bool], Callable[[], None]]]
    """Whether each is on offer, and the action itself."""
    setters: dict[Field, Callable[[Piece, Any], None]]
    usable: dict[Headed, Callable[..., None]]
    """The rules and tables that the GM can call for."""
    test_triggers: Callable[[], None]
    set_up: Callable[[], None]
    play_round: Callable[[], None]
    end: Callable[[], None]
    rank: Callable[[], dict[Team, Any]]
    """A sort key for each team that is placed."""
    rank_key: Callable[[Team], Any]
    titles: dict[Formula, Callable[[], list[Team]]]
    example_parts: dict[object, Callable[[Team | None], Any]]
    fired: list[int]
    """The program's counters, over all games so far."""
    answered: list[dict[Any, int]]
    """How often each answer was given to each question that is counted."""
    namespace: dict[str, Any]


@dataclass(frozen=True)
class Program:
    ruleset: Ruleset
    narrated: bool
    code: CodeType
    spans: list[Span | None]
    """The author's line behind each line of Python."""
    teams: list[str | None]
    constants: dict[str, object]
    counters: Counters
    written_for: dict[str, object]
    """What each made-up name stands for."""
    examples: bool
    """It is for running examples, which have no rounds or turns."""
    ruled: bool
    """A GM may step in at any question, roll or deal, and change anything."""

    def bring_to_life(self, game: Game) -> Rules:
        names: dict[str, Any] = operations.NAMES | self.constants
        names |= {
            "g": game,
            "narrator": game.narrator,
            "budget": game.budget,
            "walk": game.budget.walk,
            "random": game.luck.random,
            "turns": game.turns,
            "secrecy": game.secrecy,
            "quick": False,
            "fired": [0] * len(self.counters.stand_for),
            "answered": [defaultdict(int) for _ in self.counters.questions],
            "namespace": names,
        }
        names |= {"sized_number": exact_number} if self.ruleset.language == 1 else {}
        exec(self.code, names)
        return Rules(**{each.name: names[each.name] for each in fields(Rules)})
