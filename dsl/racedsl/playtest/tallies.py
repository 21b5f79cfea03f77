"""What some games came to. All is counted in whole numbers, so that tallies add up alike in any order."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

Number = int | Fraction
PARTS = 10**9
"""A fraction is added up in billionths."""
_EXACT_BELOW = 1000


@dataclass
class Values:
    """The values that something took. Long ones are grouped by three digits, which keeps memory flat."""

    counts: Counter[float] = field(default_factory=Counter)
    total: int = 0
    squares: int = 0
    ends: tuple[Number, ...] = ()

    def note(self, values: Iterable[Number]) -> None:
        counts = Counter(values)
        for value, times in counts.items():
            parts = round(value * PARTS)
            self.total += parts * times
            self.squares += parts * parts * times
            is_short = value.denominator == 1 and -_EXACT_BELOW < value < _EXACT_BELOW
            self.counts[int(value) if is_short else float(f"{float(value):.3g}")] += times
        self._widen(counts)

    def _widen(self, values: Iterable[Number]) -> None:
        if seen := [*self.ends, *values]:
            self.ends = min(seen), max(seen)

    def add(self, other: "Values") -> None:
        self.counts.update(other.counts)
        self.total += other.total
        self.squares += other.squares
        self._widen(other.ends)


class Place(NamedTuple):
    """Where a team sat in a game, and how it played."""

    team: int
    seat: int
    strategy: str


class Breakdown(NamedTuple):
    """A way in which games come to no proper end."""

    stuck: bool
    where: tuple[str, int] | None


@dataclass
class Tally:
    games: int = 0
    values: defaultdict[Hashable, Values] = field(default_factory=lambda: defaultdict(Values))
    """Under "rounds", "rolls" and "decisions", and under a team's number (or None) with a stat's name."""
    played: Counter[Place] = field(default_factory=Counter)
    won: Counter[tuple[Place, int]] = field(default_factory=Counter)
    """With the number of teams that shared the win."""
    won_with: Counter[tuple[int, int]] = field(default_factory=Counter)
    """Two teams that the rules named as winners together. Teams that tie for first place are not."""
    left: Counter[tuple[int, str | None]] = field(default_factory=Counter)
    """A team, and why it dropped out; None if it finished."""
    titles: Counter[tuple[int, str]] = field(default_factory=Counter)
    endings: Counter[str | None] = field(default_factory=Counter)
    unwon: int = 0
    no_value: Counter[tuple[bool, str]] = field(default_factory=Counter)
    """Games at whose end a stat on show could not be worked out: whether it is shared, and its name."""
    broken: Counter[Breakdown] = field(default_factory=Counter)
    first_broken: dict[Breakdown, int] = field(default_factory=dict)
    fired: Counter[int] = field(default_factory=Counter)
    answers: Counter[tuple[int, str]] = field(default_factory=Counter)

    followed: int = 0
    """The games that were followed round by round, which the rest of these are about."""
    changes: Counter[tuple[int | None, str, int]] = field(default_factory=Counter)
    """What a track gained in a round. Round 0 has where it starts."""
    early_leads: int = 0
    early_leads_kept: int = 0

    def add(self, other: "Tally") -> None:
        for name, theirs in vars(other).items():
            if isinstance(theirs, int):
                setattr(self, name, getattr(self, name) + theirs)
            elif isinstance(theirs, Counter):
                getattr(self, name).update(theirs)
        for key, values in other.values.items():
            self.values[key].add(values)
        for breakdown, game in other.first_broken.items():
            self.first_broken[breakdown] = min(game, self.first_broken.get(breakdown, game))
