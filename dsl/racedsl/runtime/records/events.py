"""What happens in a game. Events hold plain values, so one that a seat may see gives away nothing else."""

from dataclasses import dataclass

from racedsl.dice import Dice
from racedsl.model.kinds import Audience
from racedsl.runtime.records.attempts import Attempt, Reading, Throw
from racedsl.runtime.records.rulings import Ruling


@dataclass(frozen=True, kw_only=True)
class Happening:
    team: str | None = None
    audience: Audience = Audience.EVERYONE
    actor: str | None = None
    """For what happens to something shared, the team whose doing it is."""
    cause: str = ""
    """The rule or feature that made a change."""
    for_the_rest: bool = False
    """It is told to those outside its audience, in place of a fuller event."""


@dataclass(frozen=True)
class RoundBegan(Happening):
    number: int


@dataclass(frozen=True)
class RoundEnded(Happening):
    number: int


@dataclass(frozen=True)
class Acted(Happening):
    action: str


@dataclass(frozen=True)
class Ruled(Happening):
    ruling: Ruling
    was: str = ""
    """What a stat held before, or what is rolled again."""


@dataclass(frozen=True)
class Answered(Happening):
    question: str
    answer: str
    by_gm: bool


@dataclass(frozen=True)
class Checked(Happening):
    attempt: Attempt
    throw: Throw
    reading: Reading
    note: str
    """The stats that the game shows beside each roll."""
    offer: str = ""
    """What has made this a second try."""


@dataclass(frozen=True)
class Chanced(Happening):
    """Symbols that were rolled, or something picked at random."""

    purpose: str
    result: str
    die: str = ""


@dataclass(frozen=True)
class Entered(Happening):
    """One roll in a contest among many."""

    attempt: Attempt
    throw: Throw
    breaks_a_tie: bool


@dataclass(frozen=True)
class Laid(Happening):
    """Cards come into a zone. Those who may not see them get no names."""

    zone: str
    count: int
    cards: tuple[str, ...]
    taken_from: str = ""
    """Whose zone they were in, if it was another team's."""


@dataclass(frozen=True)
class Revealed(Happening):
    feature: str
    flavour: str


@dataclass(frozen=True)
class Contested(Happening):
    attempts: tuple[Attempt, Attempt]
    throws: tuple[Throw, Throw]


@dataclass(frozen=True)
class Rolled(Happening):
    """A plain roll, or one on a table, with its row's text."""

    purpose: str
    dice: Dice
    throw: Throw
    row: str = ""


@dataclass(frozen=True)
class Changed(Happening):
    holder: str
    field: str
    before: str
    after: str


@dataclass(frozen=True)
class Loss:
    """Points taken from one row of a team's sheet."""

    group: str
    points: int
    holders: int
    emptied: int
    """How many of them have nothing left."""


@dataclass(frozen=True)
class Shared(Happening):
    field: str
    losses: tuple[Loss, ...]


@dataclass(frozen=True)
class Moved(Happening):
    distance: int
    unit: str
    next_place: str
    ahead: int


@dataclass(frozen=True)
class Stepped(Happening):
    """A move on a board."""

    distance: int
    space: str
    past_the_finish: int
    jump: bool


@dataclass(frozen=True)
class LostTurns(Happening):
    count: int


@dataclass(frozen=True)
class SatOut(Happening):
    pass


@dataclass(frozen=True)
class Lasts(Happening):
    """The change that was just made is undone after this round."""

    field: str
    last_round: int


@dataclass(frozen=True)
class LeftToGm(Happening):
    rule: str


@dataclass(frozen=True)
class Said(Happening):
    text: str
    reveals: bool
    """A rule has chosen to make a secret public."""


@dataclass(frozen=True)
class Left(Happening):
    reason: str | None
    """None for a team that finished."""


@dataclass(frozen=True)
class Award:
    title: str
    flavour: str
    holders: tuple[str, ...]


@dataclass(frozen=True)
class GameEnded(Happening):
    ending: str | None
    winners: tuple[str, ...]
    awards: tuple[Award, ...]


Event = (
    (RoundBegan | RoundEnded | GameEnded | Acted | Ruled | Answered | Said | LeftToGm | Left)
    | (Checked | Chanced | Contested | Entered | Rolled)
    | (Changed | Shared | Moved | Stepped | LostTurns | SatOut | Lasts | Laid | Revealed)
)
