"""Who sits at the table, and what each may see."""

from dataclasses import dataclass

from racedsl.engine.events import Happening
from racedsl.model.kinds import Audience
from racedsl.model.sheets import Sheet

GM = "GM"


@dataclass(frozen=True)
class Viewer:
    teams: frozenset[str] = frozenset()
    gm: bool = False

    def sees(self, audience: Audience, team: str | None) -> bool:
        return self.gm or audience is Audience.EVERYONE or (audience is Audience.TEAM and team in self.teams)

    def hears(self, event: Happening) -> bool:
        return self.sees(event.audience, event.team) != event.for_the_rest


@dataclass(frozen=True)
class Seat:
    """A person or a bot, who plays any number of teams."""

    name: str
    teams: tuple[str, ...]
    bot: bool
    strategy: str | None = None
    """How a bot plays, or what is suggested to a person."""
    gm: bool = False
    """The GM sits here, playing a side."""

    @property
    def viewer(self) -> Viewer:
        return Viewer(frozenset(self.teams), self.gm)


@dataclass(frozen=True)
class Setup:
    """With the ruleset and the journal, this is the whole game."""

    sheets: tuple[Sheet, ...]
    seats: tuple[Seat, ...]
    seed: int
    gm_is_bot: bool = False
    gm_starts_rounds: bool = False
    """Ask the GM before each round, so that a game of bots leaves room for the GM's actions."""

    def seat_of(self, team: str) -> Seat:
        return next(seat for seat in self.seats if team in seat.teams)
