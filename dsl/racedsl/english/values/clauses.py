"""Conditions as claims."""

from dataclasses import replace

from racedsl.analysis.walk import within
from racedsl.dice import Dice
from racedsl.english.grammar.prose import NOTHING, Phrase, joined, name, phrase, series, with_article
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.grammar.wording import (
    ITEM,
    Grip,
    a_card,
    field_name,
    is_several,
    literal,
    pattern_name,
    possessive,
)
from racedsl.english.values import expressions, positions, qualifiers
from racedsl.english.values.states import adjective, being, is_agent, possession
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Field, Kind, Ladder, ListOf
from racedsl.model.operators import Op

# What stands between the two sides, and what does when the condition is denied.
COMPARISONS = {
    Op.IS: ("", "not "),
    Op.IS_NOT: ("not ", ""),
    Op.ABOVE: ("above ", "at most "),
    Op.BELOW: ("below ", "at least "),
    Op.AT_LEAST: ("at least ", "below "),
    Op.AT_MOST: ("at most ", "above "),
    Op.IN: ("among ", "not among "),
    Op.NOT_IN: ("not among ", "among "),
}

_PAIRS = ((Op.IS, Op.IS_NOT), (Op.ABOVE, Op.AT_MOST), (Op.BELOW, Op.AT_LEAST), (Op.IN, Op.NOT_IN))
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_VERBS = (" is ", " are ", " has ", " have ")
HOW_MANY = {
    Op.IS: "exactly ",
    Op.ABOVE: "more than ",
    Op.BELOW: "fewer than ",
    Op.AT_LEAST: "at least ",
    Op.AT_MOST: "no more than ",
}
_ROUNDS = {
    Op.IS: ("it is round ", ""),
    Op.IS_NOT: ("it is not round ", ""),
    Op.ABOVE: ("it is later than round ", ""),
    Op.BELOW: ("it is earlier than round ", ""),
    Op.AT_LEAST: ("it is round ", " or later"),
    Op.AT_MOST: ("it is round ", " or earlier"),
}


def clause(condition: x.Expression, voice: Voice, *, denied: bool = False) -> Phrase:
    """A yes-or-no expression as a claim. "Not" is carried inward, to where English puts it."""
    condition, voice = voice.unfolded(condition)
    match condition:
        case x.Operation(op=Op.NOT, operands=(inner,)):
            return clause(inner, voice, denied=not denied)
        case x.Operation(op=Op.OR) if not denied and (merged := _any_pattern(condition, voice)):
            return merged
        case x.Operation(op=Op.AND | Op.OR):
            return _compound(condition, voice, denied=denied)
        case x.Operation(op=Op.IS | Op.IS_NOT as op, operands=(left, x.Constant(value=bool(wanted)))):
            return clause(left, voice, denied=denied ^ (wanted is not (op is Op.IS)))
        case x.Operation(op=Op.IS | Op.IS_NOT as op, operands=(left, x.Constant(value=None | () as nothing))):
            return _lacking(left, voice, many=nothing == (), denied=denied ^ (op is Op.IS_NOT))
        case x.Operation(op=Op.IN, operands=(x.CardName(value=called), x.Projection(source=cards))):
            some = phrase("no ", name(str(called)), " card") if denied else a_card(called)
            return phrase("there is ", some, " in ", expressions.noun(cards, voice))
        case x.Operation(
            op=Op.IS | Op.EITHER, operands=(x.FieldRead(owner=card, field=field), x.CardName(), *_)
        ) if field.is_name and not isinstance(card, x.Item):
            sorts = (a_card(voice.value(each)) for each in condition.operands[1:])
            return phrase(subject_is(card, voice), "not " * denied, series(sorts, "or"))
        case x.Operation(op=Op.DOUBLES | Op.TRIPLES as op, operands=(faces,)):
            return phrase(
                expressions.noun(faces, voice), " do not show " if denied else " show ", op.name.lower()
            )
        case x.Holds(cards=cards, hands=hands, pattern=pattern):
            can = " cannot" if denied else " can"
            return phrase(pattern_name(hands, pattern), can, " be made from ", expressions.noun(cards, voice))
        case x.Operation(op=Op.IN | Op.NOT_IN as op, operands=(left, x.FormulaUse(formula=title))) if (
            title in voice.ruleset.titles
        ):
            holder = expressions.noun(left, voice)
            verbs = (" hold", " do not hold") if holder == YOU else (" holds", " does not hold")
            return phrase(holder, verbs[denied ^ (op is Op.NOT_IN)], " the title ", name(title))
        case x.Operation(op=Op.EITHER, operands=(left, *options)):
            first, last = ("neither ", "nor") if denied else ("either " * (len(options) == 2), "or")
            return phrase(
                subject_is(left, voice),
                first,
                series((expressions.noun(each, voice) for each in options), last),
            )
        case x.Operation(
            op=Op.IS | Op.IS_NOT as op, operands=(x.FieldRead() as left, x.Subject() as right)
        ) if not isinstance(left.owner, x.Item) and expressions.noun(right, voice) == YOU:
            return phrase(
                "you are ", COMPARISONS[op][denied], expressions.noun(left, replace(voice, bare=False))
            )
        case x.Operation(op=op, operands=(left, right)) if op in COMPARISONS:
            op = _OPPOSITES[op] if denied else op
            return _idiom(op, left, right, voice) or comparison(op, left, right, voice)
        case x.FieldRead(owner=owner, field=field) if is_state(condition, voice):
            return being(expressions.noun(owner, voice, Grip.WORD), field, voice, denied=denied)
        case x.FieldRead(field=field) if field.stored:
            return phrase(box(condition, voice), " is not ticked" if denied else " is ticked")
        case x.FieldRead():
            return _applying(condition, voice, " does not apply" if denied else " applies")
        case x.FormulaUse(formula=formula, arguments=(x.Subject() as subject,)):
            return phrase(subject_is(subject, voice), "not " * denied, name(formula))
        case x.FormulaUse():
            return phrase(expressions.noun(condition, voice), " does not apply" if denied else " applies")
    return phrase(expressions.noun(condition, voice, Grip.WORD), " is no" if denied else " is yes")


def _any_pattern(either: x.Operation, voice: Voice) -> Phrase:
    """Several patterns in the same cards, as one claim. Nothing if it is not that."""
    held = [each for each in either.operands if isinstance(each, x.Holds)]
    sources = {expressions.noun(each.cards, voice) for each in held}
    if len(held) < len(either.operands) or len(sources) > 1:
        return NOTHING
    patterns = series((pattern_name(each.hands, each.pattern) for each in held), "or")
    return phrase(patterns, " can be made from ", *sources)


def comparison(op: Op, left: x.Expression, right: x.Expression, voice: Voice) -> Phrase:
    return phrase(subject_is(left, voice), COMPARISONS[op][0], expressions.noun(right, voice, Grip.SUM))


def _idiom(op: Op, left: x.Expression, right: x.Expression, voice: Voice) -> Phrase:
    """The comparisons that English has its own way to say. Nothing for the rest."""
    known, other = voice.value(right), expressions.noun(right, voice, Grip.SUM)
    if (place := positions.position(left, voice)) and (where := positions.placed(op, place, right, voice)):
        return phrase(subject_is(place.holder, voice), where)
    match left, right:
        case x.Operation(
            op=Op.LOWEST | Op.HIGHEST as end,
            operands=(
                x.Projection(source=x.FactRead(fact=x.Fact.TEAMS), value=x.FieldRead(owner=x.Item()) as stat),
            ),
        ), _ if op in (Op.ABOVE, Op.AT_LEAST, Op.BELOW, Op.AT_MOST):
            whose = "every" if (end is Op.LOWEST) == (op in (Op.ABOVE, Op.AT_LEAST)) else "any"
            return phrase(f"{whose} {voice.team.one}’s ", comparison(op, stat, right, voice))
        case x.FactRead(fact=x.Fact.ROUND), _ if op in _ROUNDS and known is not None:
            if known == 0 and op is Op.IS:
                return phrase("the first round has not begun")
            return phrase(_ROUNDS[op][0], other, _ROUNDS[op][1])
        case x.Operation(op=Op.COUNT, operands=(counted,)), _ if known is not None:
            return _how_many(op, counted, known, voice)
        case _, x.Variable(name="faces") if op in (Op.IN, Op.NOT_IN) and voice.value(left) is not None:
            face = expressions.noun(left, voice)
            if _rolls_one_die(voice):
                return phrase("the roll is ", "not " * (op is Op.NOT_IN), "a natural ", face)
            return phrase("any die shows " if op is Op.IN else "no die shows ", face)
        case x.FieldRead(owner=owner, field=Field(built_in=BuiltInField.DISTANCE_LEFT)), _ if (
            known == 0 and op is Op.AT_MOST
        ):
            who = expressions.noun(owner, voice, Grip.WORD)
            return phrase(who, " have" if who == YOU else " has", " reached the finish")
        case x.FieldRead(owner=owner, field=Field(name="Side", type=Ladder())), _ if (
            known is not None and op in (Op.IS, Op.IS_NOT)
        ):
            return phrase(subject_is(owner, voice), COMPARISONS[op][0], qualifiers.on_side(right, voice))
        case _, x.FactRead(fact=x.Fact.FINISHERS) if op in (Op.IN, Op.NOT_IN):
            who = expressions.noun(left, voice, Grip.WORD)
            return phrase(who, " have " if who == YOU else " has ", "not " * (op is Op.NOT_IN), "finished")
    return NOTHING


def _rolls_one_die(voice: Voice) -> bool:
    parts = list(within([voice.check.dice])) if voice.check else []
    dice = [part.value for part in parts if isinstance(part, x.Constant) and isinstance(part.value, Dice)]
    counted = any(isinstance(part, x.Operation) and part.op in (Op.DICE_COUNT, Op.MULTIPLY) for part in parts)
    return len(dice) == 1 and not counted and [term.rolled for term in dice[0].terms] == [1]


def _how_many(op: Op, counted: x.Expression, count: int, voice: Voice) -> Phrase:
    if (op, count) in ((Op.IS, 0), (Op.AT_MOST, 0), (Op.BELOW, 1)):
        return _lacking(counted, voice, many=True, denied=False)
    if (op, count) in ((Op.IS_NOT, 0), (Op.ABOVE, 0), (Op.AT_LEAST, 1)):
        return _lacking(counted, voice, many=True, denied=True)
    if op not in HOW_MANY:
        return NOTHING
    item = counted.type.item if isinstance(counted.type, ListOf) else None
    words = expressions.things(counted, voice)
    if count == 1 and isinstance(item, Kind):
        one = phrase(HOW_MANY[op], "one ", expressions.kind_name(item, voice))
        several = f"the {expressions.kind_name(item, voice, several=True)}"
        if isinstance(counted, x.FieldRead) and f"the {counted.field.name}" == several != str(words):
            owner = expressions.noun(counted.owner, voice, Grip.WORD)
            return phrase(owner, " have " if owner == YOU else " has ", one)
        if str(words) in (several, f"{several} still playing"):
            return phrase("there is ", one, str(words).removeprefix(several))
        listed = expressions.noun(counted, voice)
        return phrase("there is ", one, " in " if words != listed else " among ", listed)
    many = phrase(HOW_MANY[op], literal(count, Basic.NUMBER), " ")
    if count == 1:
        return NOTHING
    if words.runs[0].text == "your ":
        return phrase("you have ", many, words.without("your "))
    return phrase("there are ", many, phrase("of ", words) if "’s " in str(words) else words.without("the "))


def is_state(read: x.FieldRead, voice: Voice) -> bool:
    return read.field.kind is not voice.ruleset.shared and bool(
        adjective(read.field) or possession(read.field)
    )


def box(read: x.FieldRead, voice: Voice) -> Phrase:
    """A yes-or-no stat, as it is on paper."""
    called, owner = phrase(field_name(read.field), " box"), expressions.noun(read.owner, voice, Grip.WORD)
    if owner == ITEM or read.field.kind is voice.ruleset.shared:
        return phrase("the ", called)
    return possessive(owner, called)


def _applying(read: x.FieldRead, voice: Voice, said: str) -> Phrase:
    """A stat that is worked out. Its name is seldom a noun, so its owner comes after."""
    owner = expressions.noun(read.owner, voice, Grip.WORD)
    plain = owner in (YOU, ITEM) or read.field.kind is voice.ruleset.shared
    return phrase(field_name(read.field), said, "" if plain else phrase(" to ", owner))


def _lacking(subject: x.Expression, voice: Voice, *, many: bool, denied: bool) -> Phrase:
    """That a list is empty, or that a thing is none."""
    subject, voice = voice.unfolded(subject)
    words = expressions.noun(subject, voice)
    if isinstance(subject, x.FieldRead) and subject.field.zone:
        return phrase(words, " is not empty" if denied else " is empty")
    if isinstance(subject, x.FactRead) and subject.fact in (x.Fact.FINISHERS, x.Fact.DROPOUTS):
        deed = "finished" if subject.fact is x.Fact.FINISHERS else "dropped out"
        return phrase("any " if denied else "no ", voice.team.one, " has ", deed)
    if isinstance(subject, x.FieldRead) and is_agent(subject.field):
        return phrase(subject_is(subject.owner, voice), "not " * (not denied), name(subject.field), " anyone")
    some = "no " if not denied else "any " if many else "a "
    if isinstance(subject, x.FieldRead) and subject.field.kind is not voice.ruleset.shared:
        owner, stat = expressions.noun(subject.owner, voice, Grip.WORD), field_name(subject.field)
        if owner != ITEM:
            had = with_article(stat) if some == "a " else phrase(some, stat)
            return phrase(owner, " have " if owner == YOU else " has ", had)
    things = words.without("the ")
    if str(things).startswith("your "):
        return phrase("you have ", some, things.without("your "))
    there = with_article(things) if some == "a " else phrase(some, things)
    return phrase("there are " if many else "there is ", there)


def subject_is(subject: x.Expression, voice: Voice) -> Phrase:
    words = expressions.noun(subject, voice, Grip.SUM)
    return phrase(words, " are " if words == YOU or is_several(words) else " is ")


def _compound(condition: x.Operation, voice: Voice, *, denied: bool) -> Phrase:
    """Commas and "either" do the work of brackets, one level down."""
    both = (condition.op is Op.AND) ^ denied
    sides, nested = [], False
    for operand in condition.operands:
        words, flipped = clause(operand, voice, denied=denied), denied
        inner, _ = voice.unfolded(operand)
        while isinstance(inner, x.Operation) and inner.op is Op.NOT:
            inner, flipped = voice.unfolded(inner.operands[0])[0], not flipped
        if (
            isinstance(inner, x.Operation)
            and inner.op in (Op.AND, Op.OR)
            and ((inner.op is Op.AND) ^ flipped) != both
        ):
            nested = True
            if ", " in str(words):
                words = phrase("(", words, ")")
            elif both:
                words = phrase("either ", words)
        sides.append(words)
    if not nested:
        sides[1:] = map(_without_repeating, sides, sides[1:])
    return joined(sides, "," * (nested or len(sides) > 2) + (" and " if both else " or "))


def _without_repeating(earlier: Phrase, later: Phrase) -> Phrase:
    """The later claim, less its subject if the earlier one has the same."""
    for length, run in enumerate(later.runs):
        if run.text in _VERBS:
            verb = earlier.runs[length : length + 1]
            if earlier.runs[:length] == later.runs[:length] and verb and verb[0].text in _VERBS:
                return phrase(run.text.lstrip(), Phrase(later.runs[length + 1 :]))
            break
    return later
