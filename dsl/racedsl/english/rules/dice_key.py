"""The dice that a game has, and what their notation means."""

from collections.abc import Iterator

from racedsl.analysis.survey import survey
from racedsl.diagnostics.problems import counted, listed
from racedsl.dice import Dice
from racedsl.dice.terms import Term, pool
from racedsl.english.grammar.prose import Sentence, phrase
from racedsl.model import expressions as x
from racedsl.model.courses import Scatter
from racedsl.model.kinds import Column
from racedsl.model.operators import Op
from racedsl.model.ruleset import Ruleset, Setting
from racedsl.model.sheets import Sheet

_CHOICES = {
    "kh": "keep the highest",
    "kl": "keep the lowest",
    "dh": "drop the highest",
    "dl": "drop the lowest",
}


def dice_terms(ruleset: Ruleset) -> list[Term]:
    dice = (value for part in survey(ruleset).parts for value in _values(part) if isinstance(value, Dice))
    terms = [term for each in dice for term in each.terms]
    return terms + [pool(5, 3)] * survey(ruleset).uses(Op.KEEP)


def _values(part: object) -> tuple[object, ...]:
    match part:
        case x.Constant(value=value) | Setting(value=value) | Scatter(gap=value):
            return (value,)
        case Column():
            return part.values
        case Sheet():
            return tuple(part.values.values())
    return ()


def is_common(term: Term) -> bool:
    return term.style not in ("fudge", "own")


def notation(terms: list[Term]) -> list[Sentence]:
    """One example of each form that the game has, from its own dice."""
    meanings: dict[str, tuple[str, str]] = {}
    for term in sorted(terms, key=lambda each: each.rolled < 2 or bool(each.choice)):
        for form, written, meaning in _forms(term):
            meanings.setdefault(form, (written, meaning))
    return [Sentence(phrase(meaning), label=phrase(written)) for written, meaning in meanings.values()]


def _forms(term: Term) -> Iterator[tuple[str, str, str]]:
    if term.style == "pool":
        yield (
            "pool",
            "5k3",
            "Roll five d10 and add up the highest three. "
            "Roll each 10 again and add it to the same die, unless "
            "the pool is marked “ne” or does not explode. Pools add up part by part: 5k3 + 1k1 is 6k4. You "
            "never keep more dice than you roll, and no dice total 0.",
        )
        yield (
            "ten",
            "More than ten dice",
            "Each two rolled dice past ten become one kept die, and an odd one is "
            "lost: 12k4 is 10k5. Once the "
            "pool is 10k10, each further die of either kind adds 2.",
        )
    elif term.style == "fudge":
        yield "fudge", "dF", "A die that shows −1, 0 or 1. On a d6, those are 1–2, 3–4 and 5–6."
    elif term.style == "digits":
        yield term.die_name, term.die_name, "Roll a d6 for each digit, and read them in order as one number."
    elif term.style == "own":
        stand_in = f"Roll a d{len(term.own_faces)} and count along the list."
        yield "own", term.die_name, f"A die with these faces. {stand_in}"
    else:
        count = 1 if term.choice else max(1, term.rolled)
        plain = (
            f"{count} dice with {counted(term.sides, 'side')}, and add them up"
            if count > 1
            else f"one die with {counted(term.sides, 'side')}"
        )
        yield "plain", f"{count}{term.die_name}", f"Roll {plain}. Other dice are written in the same way."
    if term.style != "pool" and term.settled()[0] is None:
        yield "none", term.notation(), "No dice count, so the total is 0."
        # What else it is marked with is explained by dice that could be rolled.
        term = term._replace(rolled=2, chosen=1 if term.choice else 0)
    if term.choice and term.style != "pool":
        chosen = min(term.chosen, term.rolled)
        yield term.choice, term.notation(), f"Roll {term.rolled} and {_CHOICES[term.choice]} {chosen}."
    if term.explosion and term.style != "pool":
        again = "brings another die" if term.explosion == "!" else "is rolled again and added to the same die"
        yield term.explosion, term.notation(), f"Each top face {again}."
    if term.rerolls:
        faces = listed(map(str, term.rerolls), "or")
        yield "reroll", term.notation(), f"Reroll each {faces} once. The second roll stands."
