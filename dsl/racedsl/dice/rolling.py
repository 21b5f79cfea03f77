"""Rolling dice one by one, from a generator or from faces already rolled."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from racedsl.dice.dice import Dice
from racedsl.dice.errors import DiceError
from racedsl.dice.terms import Term

_NextFace = Callable[[Term], int]
_ORDER = "give one face for each die, with a die's reroll and explosions straight after it"


class Die(NamedTuple):
    """One die as it fell: several `faces` if it exploded, and the face it `rerolled`, if any."""

    faces: tuple[int, ...]
    kept: bool = True
    rerolled: int | None = None

    @property
    def value(self) -> int:
        return sum(self.faces)

    def shown(self) -> str:
        text = "+".join(map(str, self.faces))
        if self.rerolled is not None:
            text = f"{self.rerolled}->{text}"
        return text if self.kept else f"({text})"


class Roll(NamedTuple):
    """A roll of the settled `dice`; `faces` holds the dice of each term, in the order rolled."""

    total: int
    dice: Dice
    faces: tuple[tuple[Die, ...], ...]

    @property
    def flat_faces(self) -> list[int]:
        """Every face in the order rolled, from which `read_faces` makes this roll again."""
        flat: list[int] = []
        for handful in self.faces:
            for die in handful:
                flat += die.faces if die.rerolled is None else (die.rerolled, *die.faces)
        return flat

    def shown(self) -> str:
        """The dice for a log line, kept ones first: `10+4, 8, (5)`, or `1d20: 17; 1d4: 3`."""
        lists = [
            ", ".join(die.shown() for die in sorted(handful, key=lambda die: not die.kept))
            for handful in self.faces
        ]
        if len(lists) > 1:
            lists = [f"{term.notation()}: {text}" for term, text in zip(self.dice.terms, lists, strict=True)]
        return "; ".join(lists) or "no dice"


def roll(dice: Dice, generator: Random) -> Roll:
    def next_face(term: Term) -> int:
        # Python promises the same sequence in every version for random() alone.
        faces = term.faces
        return faces[int(generator.random() * len(faces))]

    return _roll(dice.settled(), next_face)


def read_faces(dice: Dice, faces: Sequence[int]) -> Roll:
    """The roll in which these faces came up in this order. A d66 has one face, such as 35."""
    settled = dice.settled()
    unread = list(reversed(faces))

    def next_face(term: Term) -> int:
        if not unread:
            raise DiceError(f"{settled} needs more faces than the {len(faces)} given", _ORDER)
        face = unread.pop()
        if type(face) is not int or face not in term.faces:
            raise DiceError(f"a {term.die_name} can't show {face!r}", _faces_told(term))
        return face

    result = _roll(settled, next_face)
    if unread:
        raise DiceError(
            f"{settled} uses only {len(faces) - len(unread)} of the {len(faces)} faces given", _ORDER
        )
    return result


def _faces_told(term: Term) -> str:
    if term.style == "own":
        return f"it shows one of {', '.join(map(str, dict.fromkeys(term.faces)))}"
    digits = ", with each digit from 1 to 6" if term.style == "digits" else ""
    return f"its faces run from {term.faces[0]} to {term.faces[-1]}{digits}"


def _roll(dice: Dice, next_face: _NextFace) -> Roll:
    total = dice.bonus
    handfuls = []
    for term in dice.terms:
        handful = _roll_term(term, next_face)
        total += term.times * sum(die.value for die in handful if die.kept)
        handfuls.append(handful)
    return Roll(total, dice, tuple(handfuls))


def _roll_term(term: Term, next_face: _NextFace) -> tuple[Die, ...]:
    handful: list[Die] = []
    for _ in range(term.rolled):
        faces, rerolled = [next_face(term)], None
        if faces[0] in term.rerolls:
            faces, rerolled = [next_face(term)], faces[0]
        while term.explosion and faces[-1] == term.sides:
            faces.append(next_face(term))
        if term.explosion == "!":
            handful.append(Die((faces[0],), True, rerolled))
            handful += [Die((face,)) for face in faces[1:]]
        else:
            handful.append(Die(tuple(faces), True, rerolled))
    if term.kept < term.rolled:
        best_first = sorted(
            range(term.rolled), key=lambda at: handful[at].value, reverse=not term.keeps_lowest
        )
        for at in best_first[term.kept :]:
            handful[at] = Die(handful[at].faces, False, handful[at].rerolled)
    return tuple(handful)
