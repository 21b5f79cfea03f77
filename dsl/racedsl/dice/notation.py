"""Reading dice from text."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import cast

from racedsl.diagnostics.source import LANGUAGE
from racedsl.dice.dice import Dice, combine
from racedsl.dice.errors import DiceError
from racedsl.dice.limits import (
    DEEPEST_BRACKETS,
    LARGEST_NUMBER,
    LARGEST_OWN_FACE,
    LONGEST_NOTATION,
    MOST_OWN_FACES,
    MOST_SIDES,
)
from racedsl.dice.terms import DIGIT_FACES, Choice, Explosion, Term, pool

_EXAMPLES = "dice look like 3d6+2, 2d20kh1 or 5k3"
_OWN_FACES = "list every face in square brackets, with commas between: d[2,3,3,4,4,5]"
_PASTED = str.maketrans(
    dict.fromkeys("−‐‑‒–—―﹣－", "-")
    | dict.fromkeys("x×✕·∗＊", "*")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | {"＋": "+"}
)
_COUNT = r"(\d+|\(-?\d+\))"


@lru_cache(1024)
def parse_dice(text: str) -> Dice:
    """Read notation in any letter case and spacing, or raise DiceError."""
    dice = _Reader(text).read()
    dice.settled()  # Dice past a limit are refused now, and not in the middle of a game.
    return dice


def from_language_1(text: str) -> str:
    """For old saves: dice that are now refused, written as they were rolled then. Other text is unchanged."""
    try:
        parse_dice(text)
    except DiceError:
        with suppress(DiceError):
            return f"+{_Reader(text, language=1).read()}".replace("+-", "-")
    return text


class _Reader:
    def __init__(self, text: str, language: int = LANGUAGE) -> None:
        self.language = language
        if len(text) > LONGEST_NOTATION:
            raise DiceError("that is too long to be dice", f"the limit is {LONGEST_NOTATION:,} characters")
        self.written = " ".join(text.split())
        spaced = text.lower().translate(_PASTED)
        # Caught before spaces go, or `2d6 3` would be read as 2d63.
        if gap := re.search(r"(\d+)\s+(\d+)", spaced):
            among_faces = spaced.rfind("[", 0, gap.start()) > spaced.rfind("]", 0, gap.start())
            raise DiceError(
                f'something is missing between {gap[1]} and {gap[2]} in "{self.written}"',
                _OWN_FACES if among_faces else "join the parts with + or -, as in 2d6+3",
            )
        self.rest = "".join(spaced.split())

    def read(self) -> Dice:
        if not self.rest:
            raise DiceError("there are no dice here", _EXAMPLES)
        dice = self.parse_sum(0)
        if self.rest:
            raise self.confusion()
        return dice

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.match(pattern, self.rest)
        if match:
            self.rest = self.rest[match.end() :]
        return match

    def parse_sum(self, depth: int) -> Dice:
        dice = self.parse_product(depth)
        while self.rest.startswith(("+", "-")):
            more = self.parse_product(depth)
            if self.language > 1:
                _require_options_kept(dice, more)
            dice += more
        return dice

    def parse_product(self, depth: int) -> Dice:
        sign = self.take(r"\+-|[+-]")
        dice = self.parse_part(depth)
        while self.take(r"\*"):
            other = -self.parse_part(depth) if self.take("-") else self.parse_part(depth)
            if dice.terms and other.terms:
                raise DiceError(
                    "dice can't be multiplied by dice", "multiply by a whole number, as in 2d6*10"
                )
            dice = other * dice.bonus if other.terms else dice * other.bonus
        return -dice if sign and "-" in sign[0] else dice

    def parse_part(self, depth: int) -> Dice:
        if match := self.take(f"{_COUNT}k{_COUNT}"):
            return combine([self.parse_options(pool(_number(match[1]), _number(match[2])))])
        if match := self.take(rf"{_COUNT}?d(\d+|%|f)"):
            return combine([self.parse_options(_plain_term(_number(match[1] or "1"), match[2]))])
        if match := self.take(rf"{_COUNT}?d\[([^]]*)]"):
            return combine([self.parse_options(_own_term(_number(match[1] or "1"), match[2]))])
        if re.match(rf"{_COUNT}?d[\[{{]", self.rest):
            raise DiceError(f'the faces in "{self.written}" need a [ before and a ] after', _OWN_FACES)
        if match := re.match(r"(\d*)d(?![a-z])|(\d+)k", self.rest):
            if match[2]:
                raise DiceError(
                    f'"{self.written}" does not say how many dice to keep',
                    "put a number after the k: 5k3 rolls five dice and keeps three",
                )
            raise DiceError(
                f'"{self.written}" does not say how many sides the dice have',
                f"put a number after the d, as in {match[1]}d6",
            )
        if match := self.take(r"\d+"):
            return Dice.flat(_number(match[0]))
        if not self.take(r"\("):
            raise self.confusion()
        if depth == DEEPEST_BRACKETS:
            raise DiceError("these dice have too many brackets", f"the limit is {DEEPEST_BRACKETS} deep")
        dice = self.parse_sum(depth + 1)
        if not self.rest:
            raise DiceError(f'a bracket is never closed in "{self.written}"', "close it, as in (2d6+3)*10")
        if not self.take(r"\)"):
            raise self.confusion()
        return dice

    def parse_options(self, term: Term) -> Term:
        after_choosing = ""
        while True:
            has_chosen = term.choice and term.style != "pool"
            if match := self.take(r"ro(\d+)|emphasis"):
                term = _rerolling(term, _number(match[1] or "1"))
                after_choosing = "be rerolled" if has_chosen else ""
            elif term.style == "pool" and self.take("ne|unskilled"):
                term = term._replace(explosion="")
            elif match := self.take("!!?"):
                term = _exploding(term, cast(Explosion, match[0]))
                after_choosing = "explode" if has_chosen else ""
            elif match := self.take(r"(k[hl]|d[hl]|k(?=\d))(\d*)"):
                choice = cast(Choice, "kh" if match[1] == "k" else match[1])
                term = _choosing(term, choice, _number(match[2] or "1"))
            else:
                break
        self.refuse_dialects(term)
        if after_choosing and self.language > 1:
            choosing = "keeping" if term.choice[0] == "k" else "dropping"
            raise DiceError(
                f'in "{self.written}" the dice could {after_choosing} before {choosing} or after',
                f"write {term.notation()} for before; {choosing} always comes last",
            )
        return term

    def refuse_dialects(self, term: Term) -> None:
        """Refuse what other rollers read in more than one way."""
        bare = term._replace(rerolls=()).notation()
        if re.match(r"r[or]?[<>=]", self.rest):
            raise DiceError(
                "dice rollers disagree on which faces a reroll with <, > or = covers",
                f"name each face: {bare}ro1ro2 rerolls a 1 or a 2, once",
            )
        if match := re.match(r"rr?(\d+)|ro?(?![a-z])", self.rest):
            face = match[1] or "1"
            raise DiceError(
                f'"{match[0]}" rerolls once in some dice rollers and without end in others'
                if match[1]
                else f'"{match[0]}" does not say which face to reroll',
                f"write {bare}ro{face} to reroll each {face} once",
            )
        if term.style != "pool" and (match := re.match(r"d(\d+)", self.rest)):
            raise DiceError(
                f'"{match[0]}" after {bare} could drop dice or add one',
                f"write {bare}dl{match[1]} to drop the lowest, or {bare}+{match[0]} to add a die",
            )
        if term.explosion == "!" and term.choice:
            same_die = term._replace(explosion="!!").notation()
            hint = f"write {same_die} to add each explosion to its own die before keeping"
            if term.sides == 10 and term.choice == "kh" and term.rolled <= 10:
                as_pool = term._replace(style="pool", explosion="!!").notation()
                hint = (
                    f"write {as_pool} for roll and keep, or {same_die}: both add an explosion to its own die"
                )
            raise DiceError(
                f"dice rollers disagree on {term.notation()}: "
                "an explosion may be a new die or add to the old one",
                hint,
            )

    def confusion(self) -> DiceError:
        if not self.rest:
            return DiceError(f'"{self.written}" stops too soon', "end with dice or a number, as in 3d6+2")
        if re.match(r"[.,]\d|[/÷]", self.rest):
            return DiceError(
                f'"{self.written}" is not all whole numbers',
                "dice take whole numbers with +, - and *, as in 2d6*10+5",
            )
        # Show the stray part as it was typed, which `rest` no longer is.
        marks = [place for place, mark in enumerate(self.written) if mark.translate(_PASTED) != " "]
        if len(self.rest) >= len(marks):
            return DiceError(f'I can\'t read "{self.written}" as dice', _EXAMPLES)
        stray = self.written[marks[-len(self.rest)] :]
        return DiceError(f'I can\'t read the "{stray}" in "{self.written}"', _EXAMPLES)


def _number(text: str) -> int:
    number = int(text.strip("()"))
    if abs(number) > LARGEST_NUMBER:
        raise DiceError("that number is too large for dice", f"the limit is {LARGEST_NUMBER:,}")
    return number


def _plain_term(rolled: int, size: str) -> Term:
    if size == "f":
        return Term(rolled, 3, "fudge")
    sides = 100 if size == "%" else _number(size)
    if sides == 0:
        raise DiceError("a die can't have 0 sides", "write d10 for a die marked 0 to 9, or d% for 1 to 100")
    if sides > MOST_SIDES:
        raise DiceError(f"a die can't have {sides:,} sides", f"the limit is {MOST_SIDES:,} sides")
    return Term(rolled, sides, "digits" if sides in DIGIT_FACES else "numbered")


def _own_term(rolled: int, listing: str) -> Term:
    written = listing.split(",")
    for face in written:
        if not re.fullmatch(r"[-+]?\d+", face):
            cause = "each face of a die is one whole number" if face else "a face of this die is left empty"
            raise DiceError(cause, _OWN_FACES if face else f"{_OWN_FACES}; a blank face is 0")
    faces = sorted(map(int, written))
    if len(faces) == 1:
        raise DiceError(f"d[{listing}] has only one face", f"{_OWN_FACES}; a plain die is written d6")
    if len(faces) > MOST_OWN_FACES:
        raise DiceError("that is too many faces to list", f"the limit is {MOST_OWN_FACES} faces")
    if max(map(abs, faces)) > LARGEST_OWN_FACE:
        raise DiceError("that number is too large for a face", f"the limit is {LARGEST_OWN_FACE:,}")
    return Term(rolled, len(faces), "own", own_faces=tuple(faces))


def _rerolling(term: Term, face: int) -> Term:
    if face not in term.faces:
        example = next((f"{term.notation()}ro{each}" for each in term.faces if each > 0), "2d6ro1")
        raise DiceError(
            f"a {term.die_name} never shows {face}, so there is nothing to reroll",
            f"name one of its faces, as in {example}",
        )
    return term._replace(rerolls=tuple(sorted({face, *term.rerolls})))


def _exploding(term: Term, explosion: Explosion) -> Term:
    if term.style == "pool":
        usual = pool(term.rolled, term.chosen).notation()
        raise DiceError("roll-and-keep dice explode already", f"leave out the !, as in {usual}")
    if term.explosion:
        raise DiceError("these dice are told to explode twice", "write 3d6! or 3d6!!")
    if term.style != "numbered":
        raise DiceError(f"a {term.die_name} can't explode", "only plainly numbered dice do, as in 3d6!")
    if term.sides == 1:
        raise DiceError("a d1 would explode for ever", "an exploding die needs two sides or more, as in d6!")
    return term._replace(explosion=explosion)


def _require_options_kept(dice: Dice, more: Dice) -> None:
    """Pools that are added make one, which has the first pool's options."""
    for first, later in product(dice.terms, more.terms):
        if (one := first.merged(later)) and (
            {*later.rerolls} - {*one.rerolls} or (one.explosion and not later.explosion)
        ):
            meant = one._replace(
                explosion=later.explosion and one.explosion,
                rerolls=tuple(sorted({*one.rerolls, *later.rerolls})),
            )
            raise DiceError(
                f"{first.notation()} and {later.notation()} make one pool, whose dice all roll alike",
                f"put ne or ro on the first pool, or write {meant.notation()}",
            )


def _choosing(term: Term, choice: Choice, chosen: int) -> Term:
    if term.choice:
        raise DiceError(
            f"{term.notation()} already says which dice to keep", "keep or drop once, as in 4d6kh3 or 4d6dl1"
        )
    return term._replace(choice=choice, chosen=chosen)
