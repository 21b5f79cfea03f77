"""What may change a roll: modifiers, and the offers that are allowed on it."""

from collections.abc import Sequence

from racedsl.english.expressions import Grip, clause, noun, written
from racedsl.english.prose import Draft, Phrase, name, number, phrase
from racedsl.english.voice import Voice
from racedsl.model import expressions as x
from racedsl.model.kinds import ListOf
from racedsl.model.ruleset import Adjustable, Allowance, Bonus, Modifier
from racedsl.model.statements import Guard
from racedsl.syntax.operators import Op


def holds(guard: Guard | None, voice: Voice) -> bool | None:
    """Whether a guard lets its rule apply, or None if that is not known before play."""
    if guard is None:
        return True
    value = voice.value(guard.condition)
    return None if value is None else value != guard.unless


def proviso(guard: Guard, voice: Voice) -> Phrase:
    return phrase("unless " if guard.unless else "if ", clause(guard.condition, voice))


def adjustments(adjusted: Sequence[Adjustable], voice: Voice) -> list[Draft]:
    """Every modifier and then every offer, less those that the settings rule out."""
    modifiers = [each for one in adjusted for each in one.modifiers if holds(each.guard, voice) is not False]
    offers = [each for one in adjusted for each in one.allowances if holds(each.guard, voice) is not False]
    return [*(_modifier(each, voice) for each in modifiers), *(_allowance(each, voice) for each in offers)]


def bonus(given: Bonus, voice: Voice) -> Phrase:
    part = "the TN" if given.part == "target" else "the roll"
    amount, voice = voice.unfolded(given.amount)
    if isinstance(value := voice.value(amount), int) and value < 0:
        return phrase("subtract ", number(-value), f" from {part}")
    if isinstance(amount, x.Operation) and amount.op is Op.NEGATIVE:
        return phrase("subtract ", noun(amount.operands[0], voice, Grip.SUM), f" from {part}")
    return phrase("add ", noun(amount, voice, Grip.SUM), f" to {part}")


def times(count: x.Expression, voice: Voice) -> Phrase:
    match voice.value(count):
        case None:
            return phrase("as many times as ", noun(count, voice, Grip.SUM))
        case 1:
            return phrase("once")
        case 2:
            return phrase("twice")
    return phrase(noun(count, voice), " times")


def _guarded(text: Phrase, guard: Guard | None, voice: Voice) -> Phrase:
    return phrase(proviso(guard, voice), ", ", text) if guard and holds(guard, voice) is None else text


def _modifier(modifier: Modifier, voice: Voice) -> Draft:
    text = _guarded(bonus(modifier.bonus, voice), modifier.guard, voice)
    return Draft(text, label=name(written(modifier.label, voice)), simple=False)


def _allowance(allowance: Allowance, voice: Voice) -> Draft:
    offer, givers = allowance.offer, noun(allowance.givers, voice)
    several = isinstance(allowance.givers.type, ListOf)
    assert offer.subject
    giver = voice.about(offer.subject, phrase(f"that {offer.subject.name}") if several else givers)
    who = phrase("each of ", givers) if several else givers
    often = phrase(" up to ", times(offer.most, giver), ", each time") if offer.most else ""
    text = phrase(who, " may take this beforehand", often, " to ", bonus(offer.bonus, giver))
    return Draft(_guarded(text, allowance.guard, voice), label=name(offer), simple=False)
