"""What narrows a list: "whose Gold is above 0", "with the most Gold"."""

from dataclasses import replace

from racedsl.analysis.walk import within
from racedsl.english.grammar.inflection import singular
from racedsl.english.grammar.prose import NOTHING, Phrase, Run, name, phrase
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import ITEM, Grip, field_name, literal
from racedsl.english.values import clauses, expressions, positions
from racedsl.english.values.states import adjective, is_agent, possession
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Ladder
from racedsl.model.operators import Op

_SUPERLATIVES = {
    BuiltInField.STANDING: ("best", "worst"),
    BuiltInField.FINISHING_ROUND: ("earliest", "latest"),
    BuiltInField.SPACE: ("lowest", "highest"),
    BuiltInField.RACE_POSITION: ("best", "worst"),
}
_USUAL_ORDER = ("on ", "that ", "with ", "whose ", "(but ")


def qualifier(key: x.Key, voice: Voice) -> Phrase:
    """What follows "the teams": "with the most Gold", "whose Gold is above 0"."""
    voice = replace(voice, bare=False)
    if key.word != "whose":
        return phrase("with ", superlative(key, voice))
    match key.measure:
        case x.Operation(op=Op.AND | Op.OR as op, operands=operands):
            return _qualifiers(operands, op, voice)
        case x.Operation(op=Op.IS, operands=(x.FieldRead(owner=x.Item(), field=field), rung)) if (
            field.name == "Side" and isinstance(field.type, Ladder)
        ):
            return on_side(rung, voice)
        case x.Operation(
            op=Op.IS | Op.IS_NOT as op, operands=(x.FieldRead(owner=x.Item(), field=field), agent)
        ) if is_agent(field):
            nobody = isinstance(agent, x.Constant)
            who = phrase("anyone") if nobody else expressions.noun(agent, voice)
            return phrase("that are ", "not " * (nobody == (op is Op.IS)), name(field), " ", who)
        case x.Operation(op=Op.NOT, operands=(x.FieldRead() as read,)):
            return _having(read, voice, marked=False)
        case x.Operation(op=Op.IS, operands=(x.FieldRead() as read, x.Constant(value=bool(marked)))):
            return _having(read, voice, marked=marked)
        case x.FieldRead() as read:
            return _having(read, voice, marked=True)
        case x.Operation(
            op=Op.IS | Op.IS_NOT as op,
            operands=(x.FieldRead(owner=x.Item(), field=field), x.Constant(value=None | ())),
        ):
            return phrase("with no " if op is Op.IS else "with any ", field_name(field))
    if not _looks_at_item(key.measure):
        return phrase("(but only if ", clauses.clause(key.measure, voice), ")")
    match key.measure:
        case x.Operation(op=test, operands=(left, right)) if test in clauses.COMPARISONS and _looks_at_item(
            left
        ):
            return _compared(test, left, right, voice)
    return phrase("for which ", clauses.clause(key.measure, voice))


def _compared(op: Op, left: x.Expression, right: x.Expression, voice: Voice) -> Phrase:
    """A qualifier that compares something of each item's."""
    place = positions.position(left, voice)
    if place and isinstance(place.holder, x.Item) and (where := positions.placed(op, place, right, voice)):
        return phrase("that are ", where)
    match left, right:
        case x.Operation(op=Op.COUNT, operands=(x.FieldRead(owner=owner, field=field),)), _ if (
            op in clauses.HOW_MANY and (count := voice.value(right)) and field.name.endswith("s")
        ):
            had = phrase(literal(count, Basic.NUMBER), " ", field_name(field))
            if count == 1:
                had = phrase("one ", Phrase((Run(singular(field.name), "name", field),)))
            if isinstance(owner, x.Item):
                return phrase("with ", clauses.HOW_MANY[op], had)
            if isinstance(owner, x.FieldRead) and isinstance(owner.owner, x.Item):
                return phrase("whose ", field_name(owner.field), " has ", clauses.HOW_MANY[op], had)
        case x.FieldRead(owner=x.Item(type=kind)), x.FieldRead(owner=x.Item() as item, field=field) if (
            item.type is kind
        ):
            own = phrase("the same ", expressions.kind_name(kind, voice), "’s ", field_name(field))
            return phrase("whose ", clauses.subject_is(left, voice), clauses.COMPARISONS[op][0], own)
    return phrase("whose ", clauses.comparison(op, left, right, voice).without("the "))


def _looks_at_item(measure: x.Expression) -> bool:
    return any(isinstance(part, x.Item) for part in within([measure]))


def on_side(rung: x.Expression, voice: Voice) -> Phrase:
    side = expressions.noun(rung, voice, Grip.WORD)
    if voice.value(rung) is not None:
        return phrase("on the ", side, " side")
    return phrase("on ", side) if str(side).endswith("Side") else phrase("whose ", name("Side"), " is ", side)


def _qualifiers(measures: tuple[x.Expression, ...], op: Op, voice: Voice) -> Phrase:
    def place(words: Phrase) -> int:
        return next((place for place, start in enumerate(_USUAL_ORDER) if str(words).startswith(start)), 3)

    words, *others = sorted((_one_of_several(each, op, voice) for each in measures), key=place)
    previous = words
    for each in others:
        if op is Op.AND and (str(each).startswith("(but") or str(previous).startswith("on ")):
            words = phrase(words, " ", each)
        else:
            shared = "that " if str(previous).startswith("that ") else ""
            words = phrase(words, f" {op.name.lower()} ", _as_clause(each).without(shared))
        previous = each
    return words


def _one_of_several(measure: x.Expression, op: Op, voice: Voice) -> Phrase:
    words = qualifier(x.Key("whose", measure), voice)
    mixed = isinstance(measure, x.Operation) and measure.op in {Op.AND, Op.OR} - {op}
    if mixed and op is Op.AND and str(words).startswith("that are "):
        return phrase("that are ", "either ", words.without("that are ").swapped(phrase("are "), NOTHING))
    return phrase("(", words, ")") if mixed else words


def _as_clause(words: Phrase) -> Phrase:
    """After "and", a qualifier needs a verb of its own."""
    if str(words).startswith("with "):
        return phrase("that have ", words.without("with "))
    return phrase("that are ", words) if str(words).startswith("on ") else words


def _having(read: x.FieldRead, voice: Voice, *, marked: bool) -> Phrase:
    if read.field.built_in:
        return phrase("with an " if marked else "with no ", field_name(read.field))
    owner = expressions.noun(read.owner, voice)
    if not _looks_at_item(read):
        return phrase("(but only if ", clauses.clause(read, voice, denied=not marked), ")")
    if owner == ITEM and (had := possession(read.field)):
        return phrase("that have " if marked else "that do not have ", had)
    if state := adjective(read.field):
        whose = phrase("that are ") if owner == ITEM else phrase("whose ", owner.without("the "), " is ")
        return phrase(whose, "not " * (not marked), state)
    if read.field.formula:
        return phrase("for which ", clauses.clause(read, voice, denied=not marked))
    return phrase("with ", clauses.box(read, voice), " ticked" if marked else " clear")


def superlative(key: x.Key, voice: Voice) -> Phrase:
    words = (
        ("lowest", "highest")
        if isinstance(key.measure.type, Ladder) or key.measure.type is Basic.HAND
        else ("least", "most")
    )
    place = positions.position(key.measure, voice)
    built_in = key.measure.field.built_in if isinstance(key.measure, x.FieldRead) else None
    if place and isinstance(place.holder, x.Item) and not built_in:
        return phrase("the worst" if key.word == "most" else "the best", " place in ", place.order)
    if built_in:
        words = _SUPERLATIVES.get(built_in, words)
    return phrase(
        f"the {words[key.word == 'most']} ", expressions.noun(key.measure, voice, Grip.WORD).without("the ")
    )
