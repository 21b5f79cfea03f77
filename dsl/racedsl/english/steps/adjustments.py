"""What may change a roll: modifiers, and the offers that are allowed on it."""

from collections.abc import Iterable, Sequence

from racedsl.english.grammar.inflection import in_third_person, singular
from racedsl.english.grammar.prose import NOTHING, Draft, Phrase, Run, name, number, phrase, series
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import EACH_SIDE, Grip
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import noun, written
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, ListOf
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Allowance, Bonus, Check, Feature, Modifier, Offer
from racedsl.model.statements import Guard

_THAT_SIDE = phrase("that side")


def holds(guard: Guard | None, voice: Voice) -> bool | None:
    """Whether a guard lets its rule apply, or None if that is not known before play."""
    if guard is None:
        return True
    value = voice.value(guard.condition)
    return None if value is None else value != guard.unless


def proviso(guard: Guard, voice: Voice) -> Phrase:
    return phrase("unless " if guard.unless else "if ", clause(guard.condition, voice))


def adjustments(adjusted: Sequence[Adjustable], voice: Voice) -> list[Draft]:
    """Every modifier and then every offer, less a feature's and those that the settings rule out."""

    def stands(each: Modifier | Allowance) -> bool:
        return not each.feature and holds(each.guard, voice) is not False

    modifiers, offers = [], []
    for one in adjusted:
        both_roll = one if isinstance(one, Check) and one.contest else None
        for modifier in filter(stands, one.modifiers):
            modifiers.append(
                _modifier(modifier, _for_both(both_roll, modifier.guard, voice), both=bool(both_roll))
            )
        for allowance in filter(stands, one.allowances):
            text = offered(allowance, _for_both(both_roll, allowance.guard, voice))
            text = text.swapped(phrase("each of ", "its own "), phrase("each of either side’s "))
            offers.append(
                Draft(text.swapped(_THAT_SIDE, phrase("a side")), label=name(allowance.offer), simple=False)
            )
    return [*modifiers, *offers]


def _for_both(contest: Check | None, guard: Guard | None, voice: Voice) -> Voice:
    if contest is None:
        return voice
    return voice.about(
        contest.subject or voice.ruleset.team, _THAT_SIDE if holds(guard, voice) is None else EACH_SIDE
    )


def changed_by(features: Iterable[Feature | None], voice: Voice) -> Phrase:
    """Where to look for the features that change a rule. A secret one is not even hinted at."""
    holders = dict.fromkeys(each.holder for each in features if each and not each.secret)
    places = [phrase("your " if each.kind is voice.ruleset.team else "the ", name(each)) for each in holders]
    return phrase(series(places), " may change this") if places else NOTHING


def bonus(given: Bonus, voice: Voice) -> Phrase:
    if given.part == "result":
        return phrase("succeed" if voice.value(given.amount) else "fail", " automatically")
    if given.part == "advantage":
        word, kept = ("advantage", "better") if voice.value(given.amount) else ("disadvantage", "worse")
        return phrase(f"roll with {word} (roll the die twice, and keep the {kept})")
    if given.part == "reroll":
        some = phrase("the dice that show less than ", noun(given.amount, voice, Grip.SUM))
        return phrase("reroll ", "the dice" if given.amount.type is Basic.NONE else some)
    part = f"the {voice.aim}" if given.part == "target" else "the roll"
    amount, voice = voice.unfolded(given.amount)
    if isinstance(value := voice.value(amount), int) and value < 0:
        return phrase("subtract ", number(-value), f" from {part}")
    if isinstance(amount, x.Operation) and amount.op is Op.MULTIPLY:
        factor, each = voice.value(amount.operands[0]), amount.operands[1]
        if isinstance(factor, int) and factor < 0:
            return phrase(
                "subtract ", number(-factor), " times ", noun(each, voice, Grip.WORD), f" from {part}"
            )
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


def modified(modifier: Modifier, voice: Voice) -> Phrase:
    return _guarded(bonus(modifier.bonus, voice), modifier.guard, voice)


def _modifier(modifier: Modifier, voice: Voice, *, both: bool) -> Draft:
    match modifier.label.parts:
        case (x.FieldRead(field=field),):
            label = name(field)
        case _:
            label = name(written(modifier.label, voice))
    if modifier.against:
        voice = voice.about(voice.ruleset.team, noun(modifier.against, voice))
    text = bonus(modifier.bonus, voice)
    if both:
        side = EACH_SIDE if holds(modifier.guard, voice) else _THAT_SIDE
        deed = in_third_person(text, "its")
        text = phrase(side, " ", deed) if deed else phrase(side, " must ", text)
    text = _guarded(text, modifier.guard, voice)
    return Draft(text.swapped(_THAT_SIDE, phrase("a side")) if both else text, label=label, simple=False)


def offered(allowance: Allowance, voice: Voice) -> Phrase:
    offer, givers = allowance.offer, noun(allowance.givers, voice)
    several = isinstance(allowance.givers.type, ListOf)
    assert offer.subject
    giver = voice.about(offer.subject, phrase(f"that {offer.subject.name}") if several else givers)
    who = phrase("each of ", givers) if several else givers
    when = offer.afterwards or "before rolling"
    once = f"once per {offer.once_per}, " if offer.once_per else ""
    most = allowance.most or offer.most
    text = phrase(once, when, ", ", who, " may ", _price(offer, giver), bonus(offer.bonus, giver))
    if most and giver.value(most) is None:
        text = phrase(text, ". This may be done as many times as ", noun(most, giver))
    elif most:
        text = phrase(text, ", up to ", times(most, giver))
    if allowance.fewest and voice.value(allowance.fewest) != 0:
        text = phrase(text, ". ", _at_least(allowance.fewest, giver).capitalised())
    return _guarded(text, allowance.guard, voice)


def _price(offer: Offer, voice: Voice) -> Phrase:
    """A plain cost is told in place. Any other is in the offer's own entry."""
    match offer.cost:
        case () if not offer.requirements:
            return NOTHING
        case (
            s.Shift(sign=-1, rounds=None, target=x.FieldRead(owner=x.Subject(), field=field), amount=amount),
        ) if field.type is Basic.NUMBER and (cost := voice.value(amount)):
            called = singular(field.name) if cost == 1 else field.name
            return phrase("spend ", number(cost), " ", Phrase((Run(called, "name", field),)), " to ")
    return phrase("use ", name(offer), " to ")


def _at_least(fewest: x.Expression, voice: Voice) -> Phrase:
    match fewest:
        case x.Operation(op=Op.CONDITIONAL, operands=(count, condition, x.Constant(value=0))):
            return phrase("if ", clause(condition, voice), ", ", _at_least(count, voice))
    return phrase("it must be done at least ", times(fewest, voice), ", as far as the limit allows")
