"""Small phrases that several parts of the report use."""

from racedsl.diagnostics import problems
from racedsl.dice import percent
from racedsl.playtest.figures import Spread, figure


def counted(number: float, noun: str) -> str:
    return problems.counted(number, noun, figure(number))


def between(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys((figure(low), figure(high))))


def usually(spread: Spread) -> str:
    """The range of 9 games in 10."""
    return between(spread.low, spread.high)


def margin(interval: tuple[float, float]) -> str:
    low, high = interval
    return f"{percent(low).removesuffix('%')}–{percent(high)}"


def as_heading(name: str) -> str:
    return name[:1].upper() + name[1:]
