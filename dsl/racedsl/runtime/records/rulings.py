"""What the GM may do at any stop. Each is a journal entry, so it holds only names and plain values."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class GmAction:
    """One of the ruleset's own."""

    action: str


@dataclass(frozen=True)
class UseRule:
    """Carry out a rule, an action or a table out of its place."""

    rule: str
    team: str | None
    numbers: list[int]


@dataclass(frozen=True)
class SetStat:
    holder: str
    stat: str
    value: str | list[str]
    """As it would be typed. For a stat that holds things, their names."""
    change: str = ""
    """If the GM typed a change, such as +5, and `value` is what that came to. A reroll makes it again."""


@dataclass(frozen=True)
class MoveTeam:
    team: str
    distance: int


@dataclass(frozen=True)
class MoveCard:
    card: str
    holder: str
    zone: str


@dataclass(frozen=True)
class Adjust:
    """Changes the next roll of a team, or with none, of anyone."""

    team: str | None
    part: Literal["roll", "target", "success", "failure"]
    amount: str


@dataclass(frozen=True)
class Reroll:
    """Stands before a roll or a deal, and gives it and all that follow new luck."""

    was: str


@dataclass(frozen=True)
class Judge:
    """Something that the rules do not list, with a roll for it if there are dice."""

    team: str | None
    text: str
    dice: str
    target: int | None


@dataclass(frozen=True)
class PassOver:
    """The team that is choosing an action takes none."""

    team: str


@dataclass(frozen=True)
class Note:
    text: str
    private: bool


@dataclass(frozen=True)
class Withdraw:
    team: str


@dataclass(frozen=True)
class HandOver:
    seat: str
    bot: str | None
    """The bot's strategy, or None for a person."""


@dataclass(frozen=True)
class SwitchDice:
    seat: str
    physical: bool


@dataclass(frozen=True)
class CallTheGame:
    """Ends it. With no winners, the game's own ranking decides."""

    winners: list[str]


Ruling = (GmAction | UseRule | SetStat | MoveTeam | MoveCard | Withdraw | CallTheGame) | (
    Adjust | Reroll | Judge | PassOver | Note | HandOver | SwitchDice
)
