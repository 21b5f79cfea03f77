"""Who sits at the table, and what each may see."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from racedsl.model.kinds import Audience
from racedsl.model.sheets import Sheet
from racedsl.runtime.pieces import Piece
from racedsl.runtime.records.events import Happening
from racedsl.runtime.records.rulings import HandOver, SwitchDice

GM, PUBLIC = "GM", "everyone"
"""The names of two views, which no seat may take."""


@dataclass(frozen=True)
class Viewer:
    teams: frozenset[str] = frozenset()
    gm: bool = False

    def sees(self, audience: Audience, team: str | None) -> bool:
        return self.gm or audience is Audience.EVERYONE or (audience is Audience.TEAM and team in self.teams)

    def hears(self, event: Happening) -> bool:
        return self.sees(event.audience, event.team) != event.for_the_rest


EVERYONE, THE_GM = Viewer(), Viewer(gm=True)


@dataclass(frozen=True)
class Seat:
    """A person or a bot. A team's first seat answers for all of it that no other seat has."""

    name: str
    team: str
    bot: bool
    strategy: str | None = None
    """How a bot plays, or what is suggested to a person."""
    gm: bool = False
    """It is the GM's side. While it plays, it sees only what that team may."""
    character: str | None = None
    """The row of the team's sheet that this seat answers and rolls for."""
    physical: bool = False
    """Its dice and its own decks are real."""
    keeps_loadout: bool = False
    """What its sheet gives is not asked again."""

    @property
    def viewer(self) -> Viewer:
        return Viewer(frozenset([self.team]))


@dataclass(frozen=True)
class Setup:
    """With the ruleset and the journal, this is the whole game."""

    sheets: tuple[Sheet, ...]
    seats: tuple[Seat, ...]
    seed: int
    gm_is_bot: bool = False
    gm_physical: bool = False
    """The dice and decks that are no team's are real."""

    @cached_property
    def _seats_by_team(self) -> dict[str, list[Seat]]:
        seats: dict[str, list[Seat]] = {}
        for seat in self.seats:
            seats.setdefault(seat.team, []).append(seat)
        return seats

    @cached_property
    def has_physical_dice(self) -> bool:
        return self.gm_physical or any(seat.physical for seat in self.seats)

    def seat_of(self, team: str, member: Piece | None = None) -> Seat:
        seats = self._seats_by_team[team]
        is_own = member and member.owner and member.owner is not member and member.owner.name == team
        return next(
            (seat for seat in seats if member and is_own and seat.character == member.group), seats[0]
        )

    def viewer_of(self, seat: str) -> Viewer:
        return next((each.viewer for each in self.seats if each.name == seat), THE_GM)

    def after(self, rulings: Iterable[HandOver | SwitchDice]) -> "Setup":
        seats, gm_physical = {seat.name: seat for seat in self.seats}, self.gm_physical
        for ruling in rulings:
            seat = seats.get(ruling.seat)
            if isinstance(ruling, SwitchDice) and seat is None:
                gm_physical = ruling.physical
            elif isinstance(ruling, SwitchDice) and seat:
                seats[seat.name] = replace(seat, physical=ruling.physical)
            elif isinstance(ruling, HandOver) and seat:
                strategy, physical = ruling.bot or seat.strategy, seat.physical and not ruling.bot
                seats[seat.name] = replace(seat, bot=bool(ruling.bot), strategy=strategy, physical=physical)
        return replace(self, seats=tuple(seats.values()), gm_physical=gm_physical)
