"""The steps that move cards, and the patterns that hands make."""

from typing import assert_never

from racedsl.english.expressions import enclosed, noun
from racedsl.english.prose import Phrase, name, number, phrase, series
from racedsl.english.voice import Voice
from racedsl.english.wording import Grip, verb
from racedsl.model import statements as s
from racedsl.model.cards import Deck, Hands, PatternPart
from racedsl.model.kinds import Field, Ladder, ListOf


def card_step(step: s.Deal | s.Put | s.Take | s.Gather | s.Play, voice: Voice) -> Phrase:
    match step:
        case s.Deal(count=count, source=source, target=target):
            way = phrase(
                " at random from ",
                noun(source, voice),
                " to ",
                noun(target, voice),
                phrase(", as ", noun(step.variable, voice)) if step.variable else "",
            )
            if refill := source.field.refill:
                way = phrase(way, " (if it runs out, shuffle the ", name(refill), " into it)")
            if (known := voice.value(count)) is None:
                many = ", no more than " if step.up_to else ", as many as "
                return phrase("deal cards", way, many, noun(count, voice, Grip.SUM))
            return phrase(
                "deal ", "up to " * step.up_to, number(known), " card" if known == 1 else " cards", way
            )
        case s.Put(things=things, after=after, target=target):
            where = phrase(" directly after ", noun(after, voice), " in ") if after else phrase(" to ")
            if not after and isinstance(target.type, ListOf) and isinstance(target.type.item, Ladder):
                return phrase("add ", enclosed(things, voice), " to ", noun(target, voice))
            if not after and not target.field.zone:
                where = phrase(" to the end of ")
            return phrase("move ", enclosed(things, voice), where, noun(target, voice))
        case s.Take(things=things, target=target):
            return phrase("remove ", enclosed(things, voice), " from ", noun(target, voice))
        case s.Gather(zone=zone):
            return phrase("gather every card of ", noun(zone, voice), " back into it, undoing any changes")
        case s.Play(team=team, card=card):
            return phrase(verb(noun(team, voice), "resolve"), " the effect of ", noun(card, voice))
        case _:
            assert_never(step)


def pattern_in_words(hands: Hands, pattern: int) -> Phrase:
    def part(each: PatternPart) -> Phrase:
        row = phrase(" in a row by ", name(hands.rank.name)) if each.in_a_row else ""
        alike = phrase(", all" if row else "", " of one ", name(each.alike.name)) if each.alike else ""
        return phrase(number(each.count), " card" if each.count == 1 else " cards", row, alike)

    parts = hands.patterns[pattern]
    return series(map(part, parts)) if parts else phrase("any cards")


def hand_rules(hands: Hands) -> Phrase:
    text = phrase("a hand is up to ", number(hands.size), " cards, and the patterns run from worst to best")
    if hands.wraps and isinstance(hands.rank.type, Ladder):
        lowest, highest = hands.rank.type.rungs[0], hands.rank.type.rungs[-1]
        return phrase(text, ". In a row, ", name(highest), " may also stand below ", name(lowest))
    return text


def crossed_by(deck: Deck) -> list[Field]:
    """The stats of a deck that has just one card for every combination of them, as a common pack does."""
    return list(deck.cards[0].values) if all(card.span is deck.span for card in deck.cards) else []


def deck_in_words(deck: Deck) -> Phrase:
    total = sum(card.count for card in deck.cards)
    size = phrase(number(total), " card" if total == 1 else " cards")
    stats = [
        phrase(name(each.name), " (", series(map(name, each.type.rungs)), ")")
        for each in crossed_by(deck)
        if isinstance(each.type, Ladder)
    ]
    return phrase(size, ", one for every ", series(stats)) if stats else size
