"""The steps that move cards, and the patterns that hands make."""

from typing import assert_never

from racedsl.analysis.survey import survey
from racedsl.english.grammar.prose import Phrase, name, number, phrase, series
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import verb
from racedsl.english.values.expressions import enclosed, noun
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.cards import Deck, Hands, PatternPart
from racedsl.model.kinds import Audience, Field, Ladder, ListOf
from racedsl.model.operators import Op


def card_step(step: s.Deal | s.Put | s.Take | s.Gather | s.Play, voice: Voice) -> Phrase:
    match step:
        case s.Deal():
            return _deal(step, voice)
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
            back = "shuffle" if zone.field.audience is Audience.GM else "put"
            cards = phrase("collect all the cards that ", noun(zone, voice), " started with")
            return phrase(
                cards, f" from wherever they lie, undo any changes to them, and {back} them back into it"
            )
        case s.Play(team=team, card=card):
            return phrase(
                verb(noun(team, voice), "carry", "carries"), " out the effect of ", noun(card, voice)
            )
        case _:
            assert_never(step)


def _deal(step: s.Deal, voice: Voice) -> Phrase:
    source, target, count = noun(step.source, voice), noun(step.target, voice), voice.value(step.count)
    # A face-down pile is kept shuffled, so its top card is a random one.
    pile = step.source.field
    is_shuffled = pile.audience is Audience.GM and pile not in survey(voice.ruleset).zones_in_order
    chance = "" if is_shuffled else " at random"
    way = phrase(chance, " from ", source, " to ", target)
    match step.count:
        case _ if count is not None:
            text = phrase(
                "deal ", "up to " * step.up_to, number(count), " card" if count == 1 else " cards", way
            )
        case x.Operation(op=Op.SUBTRACT, operands=(full, x.Operation(op=Op.COUNT, operands=(held,)))) if (
            noun(held, voice) == target
        ):
            text = phrase("deal cards", way, " until it holds ", noun(full, voice))
        case _:
            many = ", no more than " if step.up_to else ", equal in number to "
            text = phrase("deal cards", way, many, noun(step.count, voice))
    if step.variable:
        text = phrase(text, ", as ", noun(step.variable, voice))
    if refill := step.source.field.refill:
        text = phrase(text, " (if ", source, " runs out, shuffle the ", name(refill), " into it)")
    return text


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
