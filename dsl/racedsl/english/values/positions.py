"""Places in an order, where the lower number is the one ahead."""

from typing import NamedTuple

from racedsl.analysis.reads import reads_of
from racedsl.english.grammar.prose import NOTHING, Phrase, number, phrase
from racedsl.english.grammar.voice import Voice
from racedsl.english.values import expressions
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.operators import Op

_BUILT_IN_ORDERS = {BuiltInField.STANDING: "the standings", BuiltInField.RACE_POSITION: "the race"}
_BESIDE = {
    Op.BELOW: "ahead of ",
    Op.ABOVE: "behind ",
    Op.AT_LEAST: "not ahead of ",
    Op.AT_MOST: "not behind ",
    Op.IS: "level with ",
    Op.IS_NOT: "not level with ",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Position(NamedTuple):
    holder: x.Expression
    order: Phrase


def position(value: x.Expression, voice: Voice) -> Position | None:
    """Whose place it is, and in what, if the value is a place or a stat that is only that."""
    match value:
        case x.Operation(op=Op.POSITION, operands=(holder, order)):
            return Position(holder, expressions.noun(order, voice))
        case x.FieldRead(owner=holder, field=field) if field.built_in in _BUILT_IN_ORDERS:
            return Position(holder, phrase(_BUILT_IN_ORDERS[field.built_in]))
        case x.FieldRead(owner=holder, field=field) if field.formula:
            inner = position(field.formula, Voice(voice.ruleset))
            orders = field.formula.operands[1:] if isinstance(field.formula, x.Operation) else ()
            is_own = inner and isinstance(inner.holder, x.Subject) and inner.holder.type is field.kind
            if inner and is_own and not reads_of(*orders).subject:
                return Position(holder, inner.order)
    return None


def placed(op: Op, own: Position, other: x.Expression, voice: Voice) -> Phrase:
    """What follows "is": "ahead of you in the Queue". Nothing if there is no plain way to say it."""
    if op not in _BESIDE:
        return NOTHING
    theirs, known = position(other, voice), voice.value(other)
    if theirs and theirs.order == own.order and not isinstance(theirs.holder, x.Item):
        return phrase(_BESIDE[op], expressions.noun(theirs.holder, voice), " in ", own.order)
    if not isinstance(known, int):
        return NOTHING
    op, known = {Op.BELOW: (Op.AT_MOST, known - 1), Op.AT_LEAST: (Op.ABOVE, known - 1)}.get(op, (op, known))
    if not 1 <= known <= len(_ORDINALS):
        return NOTHING
    nth = _ORDINALS[known - 1]
    if op is Op.ABOVE:
        return phrase(f"behind {nth} place in ", own.order)
    if op is Op.AT_MOST and known > 1:
        return phrase("among the first ", number(known), " in ", own.order)
    return phrase("not " * (op is Op.IS_NOT), f"{nth} in ", own.order)
