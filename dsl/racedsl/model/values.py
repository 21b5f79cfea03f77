"""Values as people read and type them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from racedsl.diagnostics.problems import did_you_mean, listed
from racedsl.diagnostics.source import loose
from racedsl.dice import DiceError, parse_dice, percent
from racedsl.model.kinds import Basic, Kind, Ladder, ListOf, Type, Value, describe

LARGEST_NUMBER = 10**15 - 1
LONGEST_TEXT = 20_000

_YES_NO = dict.fromkeys(("yes", "y", "on", "true", "x", "1"), True) | dict.fromkeys(
    ("no", "n", "off", "false", "0"), False
)
_NUMBER = re.compile(r"[-+]?\d{1,15}([.,]0{1,2}|(\.\d{1,15})?([eE][-+]?0?\d)?|/[1-9]\d{0,14})?")


def shown(value: object, type_: Type) -> str:
    if value is None:
        return "none"
    match type_, value:
        case Ladder(), int():
            return type_.rungs[value]
        case ListOf(item), Sequence():
            return listed(shown(each, item) for each in value) or "none"
        case Basic.YES_NO, _:
            return "yes" if value else "no"
        case Basic.CHANCE, float() | int() | Fraction():
            return percent(float(value))
        case _, Fraction() if value.denominator != 1 and 10_000 % value.denominator == 0:
            return str(float(value))
        case _, Fraction() if value.denominator > 1000 < abs(value.numerator):
            return f"{float(value):.10g}"
    return str(value)


def read_value(text: str, type_: Type) -> Value:
    """What a person means by a spreadsheet's cell or a `--set`. Raises ValueError with what is needed."""
    text = text.strip()
    match type_:
        case Basic.TEXT:
            return text
        case Basic.YES_NO if text.casefold() in _YES_NO:
            return _YES_NO[text.casefold()]
        case Basic.NUMBER | Basic.FRACTION if _NUMBER.fullmatch(digits := _digits(text, type_)):
            number = Fraction(digits.replace(",", "."))
            if number.denominator == 1:
                return number.numerator
            if type_ is Basic.FRACTION:
                return number
        case Basic.CHANCE if re.fullmatch(r"\d{1,3}(\.\d{1,15})? ?%", text):
            return float(Fraction(text.rstrip(" %")) / 100)
        case Basic.DICE:
            try:
                return parse_dice(text)
            except DiceError:
                raise ValueError("dice, such as 2d6") from None
        case Ladder():
            if (rung := _rung_named(text, type_)) is not None:
                return rung
            raise ValueError(listed(type_.rungs, "or"))
        case ListOf(Ladder() as ladder):
            words = [] if loose(text) in ("", "none") else re.split(r"[,;]|\sand\s", text)
            return tuple(_rung_in_list(word.strip(), ladder) for word in words if word.strip())
        case Kind() | ListOf():
            raise ValueError("set during play")
    raise ValueError(describe(type_))


def _digits(text: str, type_: Type) -> str:
    """A percentile skill is a whole number, however it is typed."""
    return re.sub("[−–]", "-", text.rstrip(" %") if type_ is Basic.NUMBER else text)


def _rung_named(text: str, ladder: Ladder) -> int | None:
    return next((position for position, rung in enumerate(ladder.rungs) if loose(rung) == loose(text)), None)


def _rung_in_list(word: str, ladder: Ladder) -> int:
    if (rung := _rung_named(word, ladder)) is not None:
        return rung
    guess = f" ({hint})" if (hint := did_you_mean(word, ladder.rungs)) else ""
    raise ValueError(f'right: there is no {ladder.name} called "{word}"{guess}')


def shortened(number: int | Fraction) -> int | Fraction:
    """A fraction stays exact for as long as that takes at most 15 digits below the line."""
    return round(Fraction(number), 12) if number.denominator > LARGEST_NUMBER else number
