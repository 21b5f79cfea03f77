"""Which types go together, and what each operation gives."""

from collections.abc import Sequence

from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Kind, Ladder, ListOf, Type, describe
from racedsl.model.operators import Op

# Narrowest first: arithmetic gives the wider of its two sides.
NUMBERS = (Basic.NUMBER, Basic.FRACTION, Basic.CHANCE)


_ALTERNATIVES = 'write "Pace is either Slow or Fast", or in a question "choose Pace as Slow or Fast"'
_ALIKE = 'both must be of one sort; put the stat first, as in "Rival is none"'
_WRITTEN = {
    Basic.NUMBER: "write a number such as 3, or name a stat that holds one",
    Basic.FRACTION: "write a number such as 3, or name a stat that holds one",
    Basic.YES_NO: 'write "yes", "no" or a comparison such as "Wear is above 0"',
    Basic.TEXT: 'put it in quotes, with any stat in braces: "Down to {Wear}"',
    Basic.DICE: "write dice such as 2d6, or d20 + 3",
    Basic.CHANCE: "write a percentage such as 60%",
    Basic.HAND: 'compare it with another, such as "the best Poker Hand in Hand of Rival"',
}


def fits(actual: Type, wanted: Type) -> bool:
    match actual, wanted:
        case (Basic.NUMBER, Basic.FRACTION) | (Basic.NONE, Kind()):
            return True
        case Kind(), Kind():
            return actual.is_a(wanted)
        case ListOf(item), ListOf(wanted_item):
            return item is Basic.NONE or fits(item, wanted_item)
    return actual == wanted


def require(value: x.Expression, wanted: Type, span: Span) -> None:
    if fits(value.type, wanted):
        return
    if (value.type, wanted) == (Basic.FRACTION, Basic.NUMBER):
        raise fault("this may not come to a whole number", span, 'add "rounded down" or "rounded up"')
    hint = _how_written(wanted)
    if value.type is Basic.DICE and wanted in NUMBERS:
        hint = 'roll them first, on a line of its own: "roll 2d6 as Result"'
    elif value.type is Basic.CHANCE and wanted is Basic.NUMBER:
        hint = 'leave out the "%"'
    elif isinstance(value.type, ListOf) and wanted in NUMBERS:
        hint = 'put "total", "highest", "lowest" or "number of" before it'
    elif isinstance(value.type, Kind) and BuiltInField.SPACE.value in value.type.fields and wanted in NUMBERS:
        hint = f'for its number on the board, write "the space of {span.text}"'
    elif value.type == ListOf(wanted):
        hint = 'put "the first of" before it, or choose one with a question'
    elif isinstance(value.type, Ladder) and wanted in NUMBERS:
        column = next((each.name for each in value.type.columns.values() if each.type in NUMBERS), None)
        hint = f'write "{column} of {span.text}"' if column else hint
    if isinstance(wanted, ListOf):
        raise fault(f"I need {describe(wanted)}, but this is {describe(value.type)}", span, hint)
    raise fault(f"I need {describe(wanted)} here, but this is {describe(value.type)}", span, hint)


def _how_written(wanted: Type) -> str:
    match wanted:
        case Ladder():
            return f"name one, such as {wanted.rungs[0]}"
        case Kind(is_team=True):
            return 'ask for one first, with "choose Rival from the rivals", and write "Rival" here'
        case Kind():
            return 'name a stat that holds one, or ask for one first: "choose Chosen from ..."'
        case ListOf(Kind(is_team=True)):
            return 'name some, such as "the teams" or "the rivals"'
        case ListOf(Kind(name=name) | Ladder(name=name)):
            return f'name a stat that is declared with "of {name}"'
        case Basic():
            return _WRITTEN.get(wanted, _ALIKE)
    return _ALIKE


def as_list(type_: Type) -> ListOf:
    """Where a list is wanted, one thing stands for a list of one."""
    return type_ if isinstance(type_, ListOf) else ListOf(type_)


def item_type(value: x.Expression, span: Span) -> Type:
    if not isinstance(value.type, ListOf):
        raise fault(
            f"I need a list here, but this is {describe(value.type)}",
            span,
            'name several, such as "the rivals", a ladder, or a stat that is a "list of" something',
        )
    return value.type.item


def item_kind(value: x.Expression, span: Span) -> Kind:
    item = item_type(value, span)
    if not isinstance(item, Kind):
        raise fault(
            f"I need a list of things with stats here, but each of these is {describe(item)}",
            span,
            'name teams, members or cards; for numbers or rungs, write "Scores that are at least 5"',
        )
    return item


def require_ordered(type_: Type, span: Span) -> None:
    if type_ not in (*NUMBERS, Basic.HAND) and not isinstance(type_, Ladder):
        hint = (
            'to count it, put "the number of" before it'
            if isinstance(type_, ListOf)
            else 'compare it with "is"'
        )
        raise fault(f"only numbers and ladders have an order, and this is {describe(type_)}", span, hint)


def _common(values: Sequence[x.Expression], spans: Sequence[Span]) -> Type:
    """The one type that holds all of these."""
    types = [value.type for value in values]
    if Basic.CHANCE not in types:
        for candidate in types:
            if all(fits(each, candidate) for each in types):
                return candidate
    for value, span in zip(values, spans, strict=True):
        if Basic.CHANCE in types and value.type in (Basic.NUMBER, Basic.FRACTION):
            raise fault("a chance is compared with a percentage", span, "write it like this: 60%")
        require(value, types[0], span)
    return types[0]


def _arithmetic(op: Op, values: Sequence[x.Expression], spans: Sequence[Span]) -> Type:
    types = [value.type for value in values]
    if Basic.DICE in types and op is not Op.DIVIDE and not (op is Op.MULTIPLY and types[0] is types[1]):
        for value, span in zip(values, spans, strict=True):
            if value.type is not Basic.DICE:
                require(value, Basic.NUMBER, span)
        return Basic.DICE
    for value, span in zip(values, spans, strict=True):
        if value.type not in NUMBERS:
            require(value, Basic.FRACTION, span)
    return max([*types, *[Basic.FRACTION][: op is Op.DIVIDE]], key=NUMBERS.index)


_SIGNATURES: dict[Op, tuple[tuple[Type, ...], Type]] = {
    Op.ROUND_DOWN: ((Basic.FRACTION,), Basic.NUMBER),
    Op.ROUND_UP: ((Basic.FRACTION,), Basic.NUMBER),
    Op.KEEP: ((Basic.NUMBER, Basic.NUMBER), Basic.DICE),
    Op.DICE_COUNT: ((Basic.NUMBER, Basic.DICE), Basic.DICE),
    Op.WITHOUT_EXPLODING: ((Basic.DICE,), Basic.DICE),
    Op.REROLLING_ONES: ((Basic.DICE,), Basic.DICE),
}


def result_type(op: Op, values: Sequence[x.Expression], spans: Sequence[Span]) -> Type:
    """The operation's type. Raises a Fault at the operand that does not belong."""
    match op:
        case Op.ADD | Op.SUBTRACT | Op.MULTIPLY | Op.DIVIDE | Op.NEGATIVE:
            return _arithmetic(op, values, spans)
        case Op.LARGER | Op.SMALLER | Op.ABOVE | Op.BELOW | Op.AT_LEAST | Op.AT_MOST:
            if values[0].type is Basic.DICE:
                require(values[0], Basic.NUMBER, spans[0])
            require_ordered(values[0].type, spans[0])
            common = _common(values, spans)
            return common if op in (Op.LARGER, Op.SMALLER) else Basic.YES_NO
        case Op.IS | Op.IS_NOT | Op.EITHER:
            _common(values, spans)
            return Basic.YES_NO
        case Op.IN | Op.NOT_IN:
            require(values[0], item_type(values[1], spans[1]), spans[0])
            return Basic.YES_NO
        case Op.AND | Op.OR | Op.NOT:
            for value, span in zip(values, spans, strict=True):
                if isinstance(value, x.Constant) and isinstance(value.type, Ladder):
                    raise fault("this is not a whole condition", span, _ALTERNATIVES)
                require(value, Basic.YES_NO, span)
            return Basic.YES_NO
        case Op.CONDITIONAL:
            require(values[1], Basic.YES_NO, spans[1])
            return _common(values[::2], spans[::2])
        case Op.COUNT:
            item_type(values[0], spans[0])
            return Basic.NUMBER
        case Op.FIRST | Op.LAST:
            return item_type(values[0], spans[0])
        case Op.REVERSE:
            return ListOf(item_type(values[0], spans[0]))
        case Op.POSITION:
            require(values[0], item_type(values[1], spans[1]), spans[1])
            return Basic.NUMBER
        case Op.DOUBLES | Op.TRIPLES:
            item_type(values[0], spans[0])
            return Basic.YES_NO
        case Op.LIST:
            return ListOf(_common(values, spans))
        case Op.JOIN | Op.WITHOUT:
            lists = [x.Constant(as_list(value.type), None) for value in values]
            return _common(lists, spans)
        case Op.TOTAL | Op.HIGHEST | Op.LOWEST:
            item = item_type(values[0], spans[0])
            if item not in NUMBERS and not (isinstance(item, Ladder) and op is not Op.TOTAL):
                raise fault(
                    "I need a list of numbers here", spans[0], "write it like this: total Strength of Members"
                )
            return item
    wanted, result = _SIGNATURES[op]
    for value, type_, span in zip(values, wanted, spans, strict=True):
        require(value, type_, span)
    return result
