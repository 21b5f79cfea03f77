"""Reading a roll of real dice, as a person at the table types it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import gcd

from racedsl.diagnostics.problems import counted, listed
from racedsl.diagnostics.source import loose, tidy
from racedsl.dice import Dice, Term, read_faces
from racedsl.dice.effort import is_quick
from racedsl.dice.reach import Reach
from racedsl.runtime.questions.forms import WrongAnswer, match_label
from racedsl.runtime.questions.typed_cards import NUMBER_WORDS
from racedsl.runtime.records.attempts import Throw

THEN = " / "
_LONGEST_ENTRY = 10_000
_LONGEST_QUOTE = 30
_MOST_EXPLOSIONS = 100
_NUMBER = r"[-+]?\d{1,20}"
_FACE = rf"(?:{_NUMBER}|[-+])"
_ONE_DIE = re.compile(rf"({_FACE})(?:>({_FACE}))?((?:\+\d{{1,20}})*)")


class Unfinished(WrongAnswer):
    """The message asks for further faces. Read again, with the lines so far joined by THEN."""


def read_roll(dice: Dice, typed: str, *, faces: bool = False, symbols: Sequence[str] = ()) -> Throw:
    """The roll that was typed. With `faces`, the rules read them, so a total will not do."""
    dice = dice.settled()
    advice = _what_to_type(dice, faces, symbols)
    if len(typed) > _LONGEST_ENTRY:
        raise WrongAnswer(f"That is too long to be a roll. {advice}")
    first, *later = map(_plain, typed.split(THEN))
    hand = [_Die(term) for term in dice.terms for _ in range(term.rolled)]
    entries = _symbol_numbers(first, symbols) if symbols else _entries(first, hand)
    final = re.fullmatch(rf"= ?({_NUMBER})", first)
    lone = len(entries) == 1 and re.fullmatch(_NUMBER, entries[0])

    if final and len(hand) == 1:
        _check_total(dice, int(final[1]))
        hand[0].come_to((int(final[1]) - dice.bonus) // hand[0].term.times)
    elif final or (lone and len(hand) != 1 and not symbols):
        if faces and hand:
            raise WrongAnswer(f"The rules read the faces of this roll, so a total will not do. {advice}")
        if later:
            raise WrongAnswer(f"Nothing follows a total. {advice}")
        total = int(final[1]) if final else _total_from_sum(dice, int(entries[0]), advice)
        _check_total(dice, total)
        return Throw(total, None)
    else:
        _fill(hand, entries, advice)

    _roll_on(hand, later)
    fallen = read_faces(dice, [face for die in hand for face in (*die.rerolled, *die.faces)])
    return Throw(fallen.total, fallen)


def how_to_type(dice: Dice, *, faces: bool = False, symbols: Sequence[str] = ()) -> str:
    dice = dice.settled()
    chores = []
    further = ["rerolls"] * any(term.rerolls for term in dice.terms)
    further += ["explosions"] * any(term.explosion for term in dice.terms)
    if further:
        chores.append(f"I ask for {listed(further)}")
    for term in dice.terms:
        if abs(term.times) != 1:
            chores.append(f"I multiply the {term.notation()} by {abs(term.times)}")
        if term.times < 0:
            chores.append(f"I take away the {term.notation()}")
    if dice.bonus and dice.terms:
        chores.append(f"I add the {dice.bonus:+}" if dice.bonus > 0 else f"I take away the {-dice.bonus}")
    return _what_to_type(dice, faces, symbols) + (f" {listed(chores)}." if chores else "")


def _what_to_type(dice: Dice, faces: bool, symbols: Sequence[str]) -> str:
    terms = dice.terms
    count = sum(term.rolled for term in terms)
    if not terms:
        return f"There are no dice to roll, so type ={dice.bonus}."
    if symbols:
        return f"Type the {_some(count, 'symbol')}, by name or number."
    notes = "; ".join(dict.fromkeys(filter(None, map(_note, terms))))
    order = f" in the order {', '.join(term.notation() for term in terms)}" if len(terms) > 1 else ""
    advice = f"Type the {_some(count, 'face')}{order}{f' ({notes})' if notes else ''}"
    if faces or count == 1:
        return f"{advice}."
    if not _shared_multiplier(dice):
        return f"{advice}, or = and the final total."
    if all(term.kept == term.rolled for term in terms):
        return f"{advice}, or their sum."
    if len(terms) > 1:
        return f"{advice}, or the sum of the kept dice."
    end, kept = "lowest" if terms[0].keeps_lowest else "highest", terms[0].kept
    return f"{advice}, or the {end if kept == 1 else f'sum of the {end} {_in_words(kept)}'}."


def _note(term: Term) -> str:
    if term.style == "fudge":
        return "+, - or 0"
    if term.style == "digits":
        return f"a {term.die_name} is one number, such as {'352'[: len(str(term.sides))]}"
    if _is_percentile(term):
        return "73 or 70 3; 00 0 is 100"
    return "0 is 10" if _zero_is_top(term) else ""


def _zero_is_top(term: Term) -> bool:
    return term.style != "own" and term.sides in (10, 100)


def _in_words(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else f"{count:,}"


def _some(count: int, noun: str) -> str:
    """What follows "the": "face", or "two faces"."""
    return noun if count == 1 else counted(count, noun, _in_words(count))


def _quoted(text: str) -> str:
    return f'"{text[:_LONGEST_QUOTE]}{"…" * (len(text) > _LONGEST_QUOTE)}"'


@dataclass
class _Die:
    """One die, as far as it has been typed."""

    term: Term
    faces: list[int] = field(default_factory=list)
    rerolled: tuple[int, ...] = ()

    @property
    def must_reroll(self) -> bool:
        return not self.rerolled and len(self.faces) == 1 and self.faces[0] in self.term.rerolls

    @property
    def explodes(self) -> bool:
        return bool(self.term.explosion) and self.faces[-1:] == [self.term.sides] and not self.must_reroll

    def take(self, first: str, second: str | None, explosions: str, *, alone: bool) -> None:
        """Add an entry such as 1>10+4, in its three parts."""
        if second:
            self._show(first)
            if not self.must_reroll:
                raise WrongAnswer(f"That {self.faces[-1]} is not rerolled. Type it alone.")
        last = second or first
        # After an explosion, 14 might be 10+4 more, or the whole die.
        may_be_summed = (alone or self.term.explosion == "!!") and not (explosions or self.explodes)
        if self.term.explosion and may_be_summed and last.isdecimal() and int(last) > self.term.sides:
            self.come_to(int(last))
        else:
            self._show(last)
        for face in explosions.split("+")[1:]:
            if not self.explodes:
                raise WrongAnswer(
                    f"That {self.faces[-1]} does not explode, so no + follows it. "
                    "Part the faces with spaces, and leave out any bonus."
                )
            self._show(face)

    def come_to(self, value: int) -> None:
        """Work out the faces from all that the die is worth."""
        sides = self.term.sides
        explosions, last = divmod(value, sides) if self.term.explosion else (0, value)
        if explosions > _MOST_EXPLOSIONS:
            raise WrongAnswer(f"{value} is too much for one {self.term.die_name}. Type each face it showed.")
        if explosions and not last:
            raise WrongAnswer(
                f"A {self.term.die_name} can't stop at {value}, since each {sides} explodes. "
                "Roll it again and add that."
            )
        for face in [sides] * explosions + [last]:
            self._add(face)
            if self.must_reroll:
                # This face stood, so it came from the reroll.
                self._add(face)

    def _show(self, typed: str) -> None:
        term = self.term
        is_sign = typed in ("+", "-")
        face = int(f"{typed}1" if is_sign else typed)
        if face == 0 and _zero_is_top(term):
            face = term.sides
        if face not in term.faces or (is_sign and term.style != "fudge"):
            raise WrongAnswer(f"A {term.die_name} can't show {typed}. It shows {_faces_of(term)}.")
        self._add(face)

    def _add(self, face: int) -> None:
        if self.must_reroll:
            self.rerolled = (self.faces.pop(),)
        self.faces.append(face)


def _faces_of(term: Term) -> str:
    if term.style in ("own", "fudge"):
        return listed(map(str, dict.fromkeys(term.faces)), "or")
    digits = ", with each digit from 1 to 6" if term.style == "digits" else ""
    return f"{term.faces[0]} to {term.faces[-1]}{digits}"


def _plain(line: str) -> str:
    line = re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", tidy(line)))
    return " ".join(line.casefold().split()).rstrip(".。! ")


def _entries(line: str, hand: Sequence[_Die]) -> list[str]:
    """What the line says of each die."""
    styles = {die.term.style for die in hand}
    line = re.sub(r" ?(?:-?>|→) ?", ">", line)
    if not styles & {"fudge", "own"}:
        line = re.sub(r" ?\+ ?", "+", line)
    entries = [entry for entry in re.split(r"[ ,;、]", line) if entry not in ("", "and", "&")]
    if styles == {"fudge"} and len(entries) == 1 and re.fullmatch(r"[-+0]+", entries[0]):
        if entries[0] not in ("+0", "-0"):
            return list(entries[0])
        if len(hand) == 2:
            raise WrongAnswer(f'"{line}" could be two faces or a sum. Type "{entries[0][0]} 0" or "0".')
    if styles == {"digits"} and all(re.fullmatch(r"\d", entry) for entry in entries):
        widths = [len(str(die.term.sides)) for die in hand]
        if len(entries) == sum(widths):
            return ["".join(entries.pop(0) for _ in range(width)) for width in widths]
    widths = [1 + _is_percentile(die.term) for die in hand]
    if len(hand) < len(entries) == sum(widths):
        return [
            _percentile(entries.pop(0), entries.pop(0)) if width == 2 else entries.pop(0) for width in widths
        ]
    return entries


def _is_percentile(term: Term) -> bool:
    return term.style == "numbered" and term.sides == 100


def _percentile(first: str, second: str) -> str:
    """The tens die is marked 00 to 90. Of two that are marked 0 to 9, it is the first."""
    found = re.fullmatch(r"(\d)0? (\d)", f"{first} {second}") or re.fullmatch(
        r"(\d)0 (\d)", f"{second} {first}"
    )
    if not found:
        raise WrongAnswer(
            f"Percentile dice can't show {_quoted(first)} and {_quoted(second)}. "
            "One shows 00 to 90 and the other 0 to 9, as in 70 3."
        )
    return found[1] + found[2]


def _symbol_numbers(line: str, symbols: Sequence[str]) -> list[str]:
    names = list(dict.fromkeys(symbols))
    spelled = [f" {loose(name)}" for name in names]
    numbers = []
    for part in re.split(r"[,;、]", line):
        words = loose(part).split() if re.search(r"[^\W\d]", part) else part.split()
        while words:
            # A name may be several words, so take as many as fit one.
            size = 0
            while size < len(words) and any(" ".join(["", *words[: size + 1]]) in name for name in spelled):
                size += 1
            size = max(size, 1)
            text, words = " ".join(words[:size]), words[size:]
            if re.fullmatch(_NUMBER, text) and f" {text}" not in spelled:
                numbers.append(text)
            elif text in ("and", "&"):
                continue
            elif any(f" {text}" in name for name in spelled):
                numbers.append(str(symbols.index(names[match_label(text, names, numbered=False)]) + 1))
            else:
                raise WrongAnswer(f"The die has no {_quoted(text)}. It shows {listed(names, 'or')}.")
    return numbers


def _fill(hand: Sequence[_Die], entries: Sequence[str], advice: str) -> None:
    parts = []
    for entry in entries:
        if not (match := _ONE_DIE.fullmatch(entry)):
            raise WrongAnswer(f"I can't read {_quoted(entry)}. {advice}")
        parts.append(match.groups())
    if len(entries) != len(hand):
        if len(entries) > len(hand) and (term := next((d.term for d in hand if d.term.explosion), None)):
            advice += f" Join an explosion to its die, as in {term.sides}+1."
        dice = "one die" if len(hand) == 1 else f"{_in_words(len(hand))} dice"
        given = _in_words(len(entries)) if entries else "none"
        raise WrongAnswer(f"I need {dice}, and that gives {given}. {advice}")
    for die, (first, second, explosions) in zip(hand, parts, strict=True):
        die.take(first, second, explosions, alone=len(hand) == 1)


def _roll_on(hand: Sequence[_Die], lines: Sequence[str]) -> None:
    """Give each line to the dice that were asked about, and ask on if any are left."""
    unread = list(reversed(lines))
    while hand := [die for die in hand if die.must_reroll or die.explodes]:
        # Only dice that stand alike are asked for together, so the order of the answer never matters.
        lead = next((die for die in hand if die.must_reroll), hand[0])
        alike = [
            die
            for die in hand
            if (die.term, die.faces, die.must_reroll) == (lead.term, lead.faces, lead.must_reroll)
        ]
        if not unread:
            raise Unfinished(_asking(lead, len(alike)))
        _fill(alike, _entries(unread.pop(), alike), f"Type the {_some(len(alike), 'new face')}.")
    if unread:
        raise WrongAnswer("No die is left to roll again. Type the faces on one line, parted by spaces.")


def _asking(die: _Die, count: int) -> str:
    shown = "+".join(map(str, die.faces))
    if count == 1:
        deed = "is rerolled" if die.must_reroll else "explodes"
        return f"The {shown} {deed}. Roll it again: what does it show?"
    deed = "are rerolled" if die.must_reroll else "explode"
    return f"{_in_words(count).capitalize()} {shown}s {deed}. Roll them again: what do they show?"


def _shared_multiplier(dice: Dice) -> int:
    """0 if the dice do not all count alike."""
    times = {term.times for term in dice.terms} or {1}
    return times.pop() if len(times) == 1 else 0


def _total_from_sum(dice: Dice, shown: int, advice: str) -> int:
    if not (times := _shared_multiplier(dice)):
        raise WrongAnswer(f"These dice do not all count alike, so one number is not enough. {advice}")
    _check_total(Dice(tuple(term._replace(times=1) for term in dice.terms)), shown)
    return shown * times + dice.bonus


def _check_total(dice: Dice, total: int) -> None:
    step = gcd(*(term.times for term in dice.terms)) or 1
    terms = tuple(term._replace(times=term.times // step) for term in dice.terms)
    reach = Reach(terms)
    low, high = (None if end is None else end * step + dice.bonus for end in (reach.low, reach.high))
    if low is not None and total < low:
        raise WrongAnswer(f"{dice} can't come to {total}. The least is {low}.")
    if high is not None and total > high:
        raise WrongAnswer(f"{dice} can't come to {total}. The most is {high}.")
    steps, rest = divmod(total - dice.bonus, step)
    if rest:
        raise WrongAnswer(f"{dice} can't come to {total}. Its totals go in steps of {step}.")
    # Finding the gaps among the totals of a vast roll would take too long.
    if is_quick(terms) and steps not in reach:
        why = next((f", since each {term.sides} explodes" for term in terms if term.explosion), "")
        raise WrongAnswer(f"{dice} can't come to {total}{why}. Add it up again, or type the faces.")
