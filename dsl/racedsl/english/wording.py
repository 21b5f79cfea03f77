"""The small turns of phrase that values and conditions share."""

from enum import IntEnum

from racedsl.english.prose import Phrase, Run, name, number, phrase, series, with_article
from racedsl.english.voice import YOU
from racedsl.model.cards import Hands
from racedsl.model.kinds import Basic, Field, Ladder, ListOf, Type
from racedsl.model.values import shown

ITEM = phrase("it")
"""What a selection is looking at. Its stats need no owner: "whose Gold is 0"."""
IT = name("it")
"""What has just been chosen."""

_BUILT_IN_FIELDS = {
    "distance ahead": "distance to the next place",
    "distance left": "distance to the finish",
    "stretch": "current stretch",
    "place": "space",
    "playable": "effect",
}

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
        case Basic.TEXT, _:
            return Phrase((Run(f"“{value}”", "quote"),))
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
    if is_short(owner):
        return phrase(owner, "’s ", thing)
    return phrase("the ", thing, " of ", owner)


def is_short(owner: Phrase) -> bool:
    """Whether it can take an apostrophe and an s."""
    text = str(owner)
    return text.startswith(("the ", "that ")) and len(owner.runs) <= 2 and text.count(" ") <= 2


def is_plural(called: str) -> bool:
    return any(word.endswith("s") for word in called.split())


def field_name(field: Field) -> Phrase:
    return phrase(_BUILT_IN_FIELDS.get(field.name, field.name)) if field.built_in else name(field)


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
