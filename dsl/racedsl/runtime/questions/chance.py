"""A roll or a deal as a question, so that a person with real dice or cards can answer it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from racedsl.diagnostics.problems import listed
from racedsl.dice import Dice, DiceError, read_faces, roll
from racedsl.runtime.pieces import Piece, Team, Zone
from racedsl.runtime.questions.forms import Question, WrongAnswer
from racedsl.runtime.questions.typed_cards import read_cards
from racedsl.runtime.questions.typed_dice import read_roll
from racedsl.runtime.records.attempts import Attempt, Throw

_PLACE = " #"


@dataclass(kw_only=True)
class Chance(Question):
    """Its usual answer is None, which leaves it to the game's own luck."""

    @property
    def keeper(self) -> Team | None:
        """Whose dice or cards these are. None for the GM's."""
        return None if self.gm_answers else self.team

    def usual(self) -> None:
        return None

    def advised(self, preferences: Iterable[Any]) -> None:
        return None


@dataclass(kw_only=True)
class RollDice(Chance):
    dice: Dice
    faces: bool = False
    """A total alone will not do."""
    symbols: Sequence[str] = ()
    attempt: Attempt | None = None

    @property
    def answers(self) -> int:
        return 1 + bool(self.dice.settled().terms)

    def at_random(self, luck: Random) -> Throw:
        fallen = roll(self.dice, luck)
        return Throw(fallen.total, fallen)

    def read(self, typed: str) -> Throw:
        return read_roll(self.dice, typed, faces=self.faces, symbols=self.symbols)

    def written(self, answer: Throw) -> tuple[int, list[int] | None]:
        return answer.total, answer.fallen.flat_faces if answer.fallen else None

    def restored(self, written: tuple[int, list[int] | None]) -> Throw:
        total, faces = written
        try:
            fallen = None if faces is None else read_faces(self.dice, faces)
        except DiceError as error:
            raise WrongAnswer(error.message) from None
        if self.faces and not fallen:
            raise WrongAnswer(f"they read the faces of {self.dice}")
        if not (fallen.total == total if fallen else self.dice.odds.can_roll(total)):
            raise WrongAnswer(f"these dice do not come to {total}")
        return Throw(total, fallen)

    def shown(self, answer: Throw | None) -> str:
        if answer is None:
            return "roll for me"
        return listed(self.symbols[face - 1] for face in answer.faces() if self.symbols) or str(answer.total)


@dataclass(kw_only=True)
class DrawCards(Chance):
    """Its name is the pile's."""

    cards: Sequence[Piece]
    count: int
    homes: Sequence[Zone] = ()
    """Every zone that starts with cards."""

    @property
    def keeper(self) -> Team | None:
        # A deck is all real or all imagined, whoever draws from it, or the two would drift apart.
        return next(home for home in self.homes if self.cards[0] in home.deck).holder.owner

    @property
    def answers(self) -> int:
        return 1 + (self.count < len(self.cards))

    def at_random(self, luck: Random) -> list[Piece]:
        left = list(self.cards)
        return [left.pop(int(luck.random() * len(left))) for _ in range(self.count)]

    def read(self, typed: str) -> list[Piece]:
        sort = type(self.cards[0])
        known = [str(card) for home in self.homes for card in home.deck if type(card) is sort]
        return self.restored(read_cards(typed, self.count, self.name, list(map(str, self.cards)), known))

    def written(self, answer: Sequence[Piece]) -> list[str]:
        """Where namesakes have different stats, each has its place in the pile beside its name."""
        names = list(map(str, answer))
        by_name = cards_named(names, self.cards)
        if all(_stats(card) == _stats(other) for card, other in zip(answer, by_name, strict=True)):
            return names
        return [f"{card}{_PLACE}{self.cards.index(card)}" for card in answer]

    def restored(self, written: Sequence[str]) -> list[Piece]:
        drawn = cards_named(written, self.cards)
        if not drawn:
            placed = {f"{card}{_PLACE}{place}": card for place, card in enumerate(self.cards)}
            drawn = [placed.pop(name) for name in written if name in placed]
        if len(drawn) != self.count:
            raise WrongAnswer(f"they deal {self.count} from {self.name}")
        return drawn

    def shown(self, answer: Sequence[Piece] | None) -> str:
        return "draw for me" if answer is None else listed(map(str, answer))


def _stats(card: Piece) -> list[object]:
    return [card.sheet, *(getattr(card, slot, None) for slot in type(card).__slots__)]


def cards_named(names: Sequence[str], cards: Sequence[Piece]) -> list[Piece]:
    """A different card for each name that has one."""
    found: list[Piece] = []
    for name in names:
        found += islice((card for card in cards if str(card) == name and card not in found), 1)
    return found
