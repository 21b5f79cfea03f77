"""Conditions as claims, and as the qualifiers that narrow a list."""

from dataclasses import replace

from racedsl.english import expressions
from racedsl.english.prose import NOTHING, Phrase, joined, name, phrase, series, with_article
from racedsl.english.voice import YOU, Voice
from racedsl.english.wording import ITEM, Grip, a_card, field_name, pattern_name
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Ladder
from racedsl.syntax.operators import Op

_SUPERLATIVES = {
    "standing": ("best", "worst"),
    "finishing round": ("earliest", "latest"),
    "space": ("lowest", "highest"),
    "race position": ("best", "worst"),
}


def qualifier(key: x.Key, voice: Voice) -> Phrase:
    """What follows "the teams": "with the most Gold", "whose Gold is above 0"."""
    voice = replace(voice, bare=False)
    if key.word != "whose":
        return phrase("with ", superlative(key, voice))
    match key.measure:
        case x.Operation(op=Op.AND | Op.OR as op, operands=operands):
            first, *others = (_one_of_several(each, op, voice) for each in operands)
            return series((first, *map(_as_clause, others)), op.name.lower())
        case x.Operation(op=Op.IS, operands=(x.FieldRead() as read, x.Constant(value=bool(marked)))):
            return _having(read, voice, marked=marked)
        case x.FieldRead() as read:
            return _having(read, voice, marked=True)
        case x.Operation(
            op=Op.IS | Op.IS_NOT as op,
            operands=(x.FieldRead(owner=x.Item(), field=field), x.Constant(value=None | ())),
        ):
            return phrase("with no " if op is Op.IS else "with any ", field_name(field))
    return phrase("whose ", clause(key.measure, voice).without("the "))


def _one_of_several(measure: x.Expression, op: Op, voice: Voice) -> Phrase:
    words = qualifier(x.Key("whose", measure), voice)
    mixed = isinstance(measure, x.Operation) and measure.op in {Op.AND, Op.OR} - {op}
    return phrase("(", words, ")") if mixed else words


def _as_clause(words: Phrase) -> Phrase:
    """After "and", a qualifier needs a verb of its own."""
    if str(words).startswith("with "):
        return phrase("that have ", words.without("with "))
    return phrase("that are ", words) if str(words).startswith(("marked ", "not marked ")) else words


def _having(read: x.FieldRead, voice: Voice, *, marked: bool) -> Phrase:
    if read.field.built_in:
        return phrase("with an " if marked else "with no ", field_name(read.field))
    if read.field.formula:
        return phrase("for which ", clause(read, voice, denied=not marked))
    owner = expressions.noun(read.owner, voice)
    whose = NOTHING if owner == ITEM else phrase("whose ", owner.without("the "), " is ")
    return phrase(whose, "marked " if marked else "not marked ", name(read.field))


def superlative(key: x.Key, voice: Voice) -> Phrase:
    words = (
        ("lowest", "highest")
        if isinstance(key.measure.type, Ladder) or key.measure.type is Basic.HAND
        else ("least", "most")
    )
    if isinstance(key.measure, x.FieldRead):
        words = _SUPERLATIVES.get(key.measure.field.name, words)
    return phrase(
        f"the {words[key.word == 'most']} ", expressions.noun(key.measure, voice, Grip.WORD).without("the ")
    )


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
        ) if field.name.lower() == "name" and not isinstance(card, x.Item):
            sorts = (a_card(voice.value(each)) for each in condition.operands[1:])
            return phrase(_is(card, voice), "not " * denied, series(sorts, "or"))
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
                _is(left, voice), first, series((expressions.noun(each, voice) for each in options), last)
            )
        case x.Operation(
            op=Op.IS | Op.IS_NOT as op, operands=(x.FieldRead() as left, x.Subject() as right)
        ) if not isinstance(left.owner, x.Item) and expressions.noun(right, voice) == YOU:
            return phrase(
                "you are ", COMPARISONS[op][denied], expressions.noun(left, replace(voice, bare=False))
            )
        case x.Operation(op=op, operands=(left, right)) if op in COMPARISONS:
            return phrase(_is(left, voice), COMPARISONS[op][denied], expressions.noun(right, voice, Grip.SUM))
        case x.FieldRead(field=field) if field.stored:
            return mark(condition, voice, " is not marked" if denied else " is marked")
        case x.FieldRead():
            return mark(condition, voice, " does not apply" if denied else " applies", " to ")
        case x.FormulaUse(formula=formula, arguments=(x.Subject() as subject,)):
            return phrase(_is(subject, voice), "not " * denied, name(formula))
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


def mark(read: x.FieldRead, voice: Voice, said: str = "", joint: str = " for ") -> Phrase:
    """A yes-or-no stat, which on paper is a box. Its name is seldom a noun, so its owner comes after."""
    owner = expressions.noun(read.owner, voice, Grip.WORD)
    plain = owner in (YOU, ITEM) or read.field.kind is voice.ruleset.shared
    if plain or expressions.noun(read, voice) == name(read.field):
        return phrase(field_name(read.field), said)
    return phrase(field_name(read.field), said, joint, owner)


def _lacking(subject: x.Expression, voice: Voice, *, many: bool, denied: bool) -> Phrase:
    """That a list is empty, or that a thing is none."""
    subject, voice = voice.unfolded(subject)
    words = expressions.noun(subject, voice)
    if isinstance(subject, x.FieldRead) and subject.field.zone:
        return phrase(words, " is not empty" if denied else " is empty")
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


def _is(subject: x.Expression, voice: Voice) -> Phrase:
    words = expressions.noun(subject, voice, Grip.SUM)
    return phrase(words, " are " if words == YOU else " is ")


def _compound(condition: x.Operation, voice: Voice, *, denied: bool) -> Phrase:
    def side(operand: x.Expression) -> Phrase:
        words = clause(operand, voice, denied=denied)
        inner, _ = voice.unfolded(operand)
        while isinstance(inner, x.Operation) and inner.op is Op.NOT:
            inner, _ = voice.unfolded(inner.operands[0])
        mixed = isinstance(inner, x.Operation) and inner.op in (Op.AND, Op.OR)
        return phrase("(", words, ")") if mixed else words

    return joined(map(side, condition.operands), " and " if (condition.op is Op.AND) ^ denied else " or ")
