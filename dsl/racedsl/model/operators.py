"""The operations that an expression can hold. The syntax tree and the checked Ruleset share them."""

from enum import Enum, auto


class Op(Enum):
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    NEGATIVE = auto()
    ROUND_DOWN = auto()
    ROUND_UP = auto()
    LARGER = auto()
    SMALLER = auto()

    KEEP = auto()
    DICE_COUNT = auto()
    WITHOUT_EXPLODING = auto()
    REROLLING_ONES = auto()

    IS = auto()
    IS_NOT = auto()
    ABOVE = auto()
    BELOW = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    IN = auto()
    NOT_IN = auto()
    EITHER = auto()

    AND = auto()
    OR = auto()
    NOT = auto()
    CONDITIONAL = auto()
    """Operands: the value, its condition, the value otherwise."""

    TOTAL = auto()
    HIGHEST = auto()
    LOWEST = auto()
    COUNT = auto()
    FIRST = auto()
    LAST = auto()
    REVERSE = auto()
    POSITION = auto()
    """Operands: the item, the list. Counted from 1; after the last if it is not there."""
    NEXT = auto()
    """Operands: a team, a list of teams. The next that is playing, going round from the last to the first."""
    SPACE = auto()
    """The space of the board that has this number."""
    DOUBLES = auto()
    TRIPLES = auto()
    LIST = auto()
    JOIN = auto()
    """The checker's reading of + between lists and things."""
    WITHOUT = auto()


AGGREGATES = frozenset({Op.TOTAL, Op.HIGHEST, Op.LOWEST, Op.COUNT, Op.FIRST, Op.LAST, Op.REVERSE})

COMPARATORS = {
    "is": Op.IS,
    "is not": Op.IS_NOT,
    "is above": Op.ABOVE,
    ">": Op.ABOVE,
    "is below": Op.BELOW,
    "<": Op.BELOW,
    "is at least": Op.AT_LEAST,
    ">=": Op.AT_LEAST,
    "is at most": Op.AT_MOST,
    "<=": Op.AT_MOST,
    "is in": Op.IN,
    "is not in": Op.NOT_IN,
}
