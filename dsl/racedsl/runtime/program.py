"""A Ruleset as compiled Python, and that Python running in one game."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, fields
from types import CodeType
from typing import Any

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
from racedsl.runtime.counts import Counters
from racedsl.runtime.pieces import Action, Bot, Piece, Team
from racedsl.runtime.records.attempts import Prospect


@dataclass(frozen=True)
class LiveMenu:
    offered: Callable[[Piece], list[Action]]
    actions: dict[Action, tuple[Procedure, Callable[[Piece], list[Prospect]]]]


def no_action(actor: Piece) -> None:
    """What a team does when no action is open to it."""


class Kept(dict[Piece, Any]):
    """A derived stat of each holder that has been asked for it."""

    def __init__(self, derive: Callable[[Piece], Any]) -> None:
        self._derive = derive

    def __missing__(self, holder: Piece) -> Any:
        value = self[holder] = self._derive(holder)
        return value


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
    stale_when_laid: dict[Field, list[Kept]]
    menus: list[LiveMenu]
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

    def start(self, given: dict[str, Any]) -> Rules:
        """Run the code, which defines the rules of one game. `given` are that game's own objects."""
        names: dict[str, Any] = self.constants | given
        names |= {
            "quick": False,
            "fired": [0] * len(self.counters.stand_for),
            "answered": [defaultdict(int) for _ in self.counters.questions],
            "namespace": names,
        }
        exec(self.code, names)
        return Rules(**{each.name: names[each.name] for each in fields(Rules)})
