"""Where secrets go in a game's steps. `analysis` works it out, and the engine and the English ask."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import NamedTuple

from racedsl.model.kinds import Audience, Field


class Level(NamedTuple):
    """How secret a value is. A rule can be handed a secret one time, and an open value the next."""

    audience: Audience = Audience.EVERYONE
    """At its most secret. `TEAM` is the team in view."""
    source: str = ""
    """The secret that it comes from, for messages."""
    of_teams: bool = False
    """It tells teams apart, so that naming the team in view would give some of it away."""
    always: Audience = Audience.EVERYONE
    """Whatever the rule was handed."""
    given: frozenset[object] = frozenset()
    """What the rule is handed that makes this as secret as itself."""

    def __bool__(self) -> bool:
        return bool(self.audience)

    def for_another_team(self) -> Level:
        return self._replace(audience=self.audience and Audience.GM, always=self.always and Audience.GM)

    def known_to_the_team(self) -> Level:
        audience, always = (min(each, Audience.TEAM) for each in (self.audience, self.always))
        return self._replace(audience=audience, always=always)


OPEN = Level()


def level_of(audience: Audience, source: str, *, of_teams: bool = False) -> Level:
    return Level(audience, source, of_teams, audience) if audience else OPEN


def joined(*levels: Level) -> Level:
    if len(secret := list(filter(None, levels))) < 2:
        return secret[0] if secret else OPEN
    return max(secret, key=lambda each: each.audience)._replace(
        of_teams=any(each.of_teams for each in secret),
        always=max(each.always for each in secret),
        given=frozenset().union(*(each.given for each in secret)),
    )


class Asked(Enum):
    THIS_TEAM = "this team"
    ANY_TEAM = "any team"
    GM = "the GM"


class Extent(IntEnum):
    """How far the secrecy of a condition reaches: past its own steps, if they may skip what follows."""

    STEPS = 0
    RULE = 1
    TURN = 2


@dataclass(eq=False)
class Secret:
    """A secret roll or answer, or a secret condition: what decides which steps are done, or for whom."""

    level: Level
    is_condition: bool = False
    extent: Extent = Extent.STEPS
    asks: set[Asked] = field(default_factory=set)
    """Whom the steps under it may ask something, before they come into the open."""
    announcers: set[object] = field(default_factory=set)
    """The steps that bring them into the open."""
    known_to_each: bool = False
    """Of a list of teams: each can tell that it is on it."""


class Secrets:
    """Empty for a game that has none."""

    def __init__(self) -> None:
        self.values: dict[object, Secret] = {}
        """By the step, table or `Rolled` that rolls or asks."""
        self.conditions: dict[object, Secret] = {}
        """By the step, outcome, passage, table or trigger."""
        self.handed: dict[object, dict[object, Level]] = {}
        """What each step hands to a rule that may be handed a secret."""
        self.unsure: set[object] = set()
        """The questions, menus and allowances whose being asked at all rests on a secret."""
        self.without_odds: set[object] = set()
        """The steps that make a check whose odds its roller may not know."""
        self.fixing: dict[object, set[Field]] = {}
        """The steps whose very words give secret stats their values."""

    def __repr__(self) -> str:
        return f"<Secrets in {len(self.values)} values and {len(self.conditions)} conditions>"

    def __bool__(self) -> bool:
        return bool(self.values or self.conditions or self.unsure)
