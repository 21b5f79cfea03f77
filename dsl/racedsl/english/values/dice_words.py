"""Dice whose notation a reader may not know, in words."""

from racedsl.dice import Dice
from racedsl.dice.terms import Term
from racedsl.english.grammar.prose import Phrase, number, phrase, series

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def dice_in_words(dice: Dice) -> Phrase:
    if len(dice.terms) != 1 or not _is_unusual(dice.terms[0]) or not (term := dice.terms[0].settled()[0]):
        return number(dice)
    die = f"d{term.sides}"
    words = number(f"{term.rolled}{die}")
    if term.choice and term.rolled < len(_COUNTS):
        words = phrase(_COUNTS[term.rolled], " ", number(die), "s" * (term.rolled != 1))
    if term.rerolls:
        words = phrase(words, ", rerolling each ", series(map(number, term.rerolls)), " once")
    if term.explosion:
        again = (
            ", rolling another die for each "
            if term.explosion == "!"
            else ", rolling again and adding on each "
        )
        words = phrase(words, again, number(term.sides))
    if term.choice:
        ends = ("higher", "lower") if term.rolled == 2 else ("highest", "lowest")
        deed = "keeping" if term.choice[0] == "k" else "dropping"
        several = phrase(" ", number(term.chosen)) if term.chosen != 1 else ""
        words = phrase(words, f", {deed} the {ends[term.choice[1] == 'l']}", several)
    if dice.bonus:
        words = phrase(words, ", plus " if dice.bonus > 0 else ", minus ", number(abs(dice.bonus)))
    return words


def _is_unusual(term: Term) -> bool:
    common_die = term.style == "numbered" and not term.own_faces and term.times == 1
    return common_die and bool(term.choice or term.explosion or term.rerolls)
