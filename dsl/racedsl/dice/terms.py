"""A term: one handful of like dice, such as the `4d6kh3` in `4d6kh3+1d4+2`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Style = Literal["numbered", "pool", "fudge", "digits", "own"]
Explosion = Literal["", "!", "!!"]
Choice = Literal["", "kh", "kl", "dh", "dl"]

_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
DIGIT_FACES = {66: _D66, 666: tuple(100 * hundreds + rest for hundreds in range(1, 7) for rest in _D66)}


class Term(NamedTuple):
    """`rolled` dice, of which `choice` keeps or drops `chosen`; their sum counts `times` over.

    Counts are as modifiers left them, perhaps negative or past ten, until `settled`.
    """

    rolled: int
    sides: int
    style: Style = "numbered"
    explosion: Explosion = ""
    rerolls: tuple[int, ...] = ()
    choice: Choice = ""
    chosen: int = 0
    times: int = 1
    own_faces: tuple[int, ...] = ()

    @property
    def faces(self) -> Sequence[int]:
        """What one die can show, lowest first. A number on two faces is here twice."""
        if self.style == "own":
            return self.own_faces
        if self.style == "fudge":
            return (-1, 0, 1)
        return DIGIT_FACES[self.sides] if self.style == "digits" else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        return self.chosen if self.choice in ("kh", "kl") else self.rolled - self.chosen

    @property
    def keeps_lowest(self) -> bool:
        return self.choice in ("kl", "dh")

    @property
    def die_name(self) -> str:
        if self.style == "own":
            return f"d[{','.join(map(str, self.own_faces))}]"
        return "dF" if self.style == "fudge" else f"d{self.sides}"

    def merged(self, other: "Term") -> "Term | None":
        """The single term that adding `other` makes, or None when the two are rolled apart."""
        if self.style == other.style == "pool" and abs(self.times) == abs(other.times):
            # A subtracted pool takes dice away, on whichever side of the sum it stands.
            times = max(self.times, other.times)
            mine, theirs = self.times // times, other.times // times
            return self._replace(
                rolled=mine * self.rolled + theirs * other.rolled,
                chosen=mine * self.chosen + theirs * other.chosen,
                times=times,
            )
        if not self.choice and self._replace(rolled=other.rolled) == other:
            return self._replace(rolled=self.rolled + other.rolled)
        return None

    def settled(self) -> "tuple[Term | None, int]":
        """What is really rolled (None for nothing), and the bonus that the Ten Dice Rule adds."""
        rolled, chosen, bonus = self.rolled, self.chosen, 0
        if self.style == "pool":
            rolled, chosen, bonus = _ten_dice_rule(rolled, chosen)
        term = self._replace(rolled=rolled, chosen=min(chosen, rolled))
        if term.rolled <= 0 or term.kept <= 0:
            return None, 0
        return term, bonus * self.times

    def notation(self) -> str:
        """The term without its multiplier."""
        rerolls = "".join(f"ro{face}" for face in self.rerolls)
        if self.style == "pool":
            return f"{_count(self.rolled)}k{_count(self.chosen)}{'' if self.explosion else 'ne'}{rerolls}"
        choice = f"{self.choice}{self.chosen}" if self.choice else ""
        return f"{_count(self.rolled)}{self.die_name}{self.explosion}{rerolls}{choice}"


def pool(rolled: int, kept: int) -> Term:
    return Term(rolled, 10, "pool", "!!", choice="kh", chosen=kept)


def _count(count: int) -> str:
    # Brackets tell a count below zero from a subtracted roll.
    return f"({count})" if count < 0 else str(count)


def _ten_dice_rule(rolled: int, kept: int) -> tuple[int, int, int]:
    if rolled < 10:
        return rolled, kept, 0
    spare = rolled - 10
    pairs = min(spare // 2, max(10 - kept, 0))
    kept += pairs
    if kept < 10:
        return 10, kept, 0
    return 10, 10, 2 * (spare - 2 * pairs + kept - 10)
