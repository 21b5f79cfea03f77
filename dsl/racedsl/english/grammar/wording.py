"""The small turns of phrase that values and conditions share."""

from enum import IntEnum

from racedsl.dice import Dice
from racedsl.english.grammar.prose import Phrase, Run, name, number, phrase, series, with_article
from racedsl.english.grammar.voice import YOU
from racedsl.english.values.dice_words import dice_in_words
from racedsl.model.built_ins import BuiltInField
from racedsl.model.cards import Hands
from racedsl.model.kinds import Basic, Declared, Field, Ladder, ListOf, Type
from racedsl.model.values import shown

ITEM = phrase("it")
"""What a selection is looking at. Its stats need no owner: "whose Gold is 0"."""
IT = name("it")
"""What has just been chosen."""
ANSWER = phrase("the answer")
EACH_SIDE = phrase("each side")
"""Either roller in a contest."""

_BUILT_IN_FIELDS = {
    BuiltInField.DISTANCE_AHEAD: "distance to the next place",
    BuiltInField.DISTANCE_LEFT: "distance to the finish",
    BuiltInField.STRETCH: "current stretch",
    BuiltInField.PLACE: "space",
    BuiltInField.PLAYABLE: "effect",
}

_OWNERS = ("the ", "that ", "your ", "its ", "’s ")
_COUNTS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


class Grip(IntEnum):
    """How tightly a phrase holds together. A looser one needs brackets inside a tighter."""

    LOOSE = 0
    SUM = 1
    PRODUCT = 2
    WORD = 3


def literal(value: object, type_: Type) -> Phrase:
    match type_, value:
        case ListOf(item), tuple() if value:
            return series(literal(each, item) for each in value)
        case Ladder() as ladder, _:
            return Phrase((Run(shown(value, type_), "name", ladder),))
        case Basic.TEXT, "":
            return phrase("blank")
        case Basic.TEXT, _:
            return Phrase((Run(f"“{value}”", "quote"),))
        case Basic.DICE, Dice():
            return dice_in_words(value)
        case Basic.NUMBER | Basic.FRACTION | Basic.CHANCE | Basic.DICE, _:
            return number(shown(value, type_))
    return phrase(shown(value, type_))


def possessive(owner: Phrase, thing: Phrase) -> Phrase:
    if owner == YOU:
        return phrase("your ", thing)
    if owner == ITEM:
        return thing
    if owner == IT:
        return phrase("its ", thing)
    if owner == EACH_SIDE:
        return phrase("its own ", thing)
    if is_short(owner):
        return phrase(owner, "’ " if is_several(owner) else "’s ", thing)
    return phrase("the ", thing, " of ", owner)


def is_short(owner: Phrase) -> bool:
    """Whether it can take an apostrophe and an s."""
    text = str(owner)
    return text.startswith(("the ", "that ", "your ")) and len(owner.runs) <= 2 and text.count(" ") <= 2


def is_several(words: Phrase) -> bool:
    """Whether it is one plural name, perhaps with an owner: "your Void Points"."""
    *before, last = words.runs
    owned = all(run.style == "name" or run.text.startswith(_OWNERS) for run in before)
    plural = last.style == "name" and last.text.endswith("s") and not last.text.endswith(("ss", "us", "ics"))
    return plural and owned and not any(" of " in run.text for run in before)


def is_participle(called: str) -> bool:
    return " " not in called and (called.endswith("ed") or called in ("Chosen", "Drawn", "Taken", "Stolen"))


def is_plural(called: str) -> bool:
    return any(word.endswith("s") for word in called.split())


def field_name(field: Field) -> Phrase:
    return phrase(_BUILT_IN_FIELDS.get(field.built_in, field.name)) if field.built_in else name(field)


def phase_name(phase: Declared) -> Phrase:
    article, word = not phase.name.startswith("The "), not phase.name.endswith("Phase")
    return phrase("the " * article, name(phase), " phase" * word)


def pattern_name(hands: Hands, pattern: int) -> Phrase:
    """With an article, unless it starts with a count: a Pair, but Two Pair."""
    called = literal(pattern, hands)
    return called if str(called).split()[0] in _COUNTS else with_article(called)


def a_card(called: object) -> Phrase:
    """Any one card of this name."""
    card = name(str(called))
    return card if str(called).startswith(("The ", "A ", "An ")) else phrase(with_article(card), " card")


def verb(who: Phrase, plain: str, third: str = "") -> Phrase:
    """An order to the reader, or else what someone else does."""
    return phrase(plain) if who == YOU else phrase(who, " ", third or f"{plain}s")
