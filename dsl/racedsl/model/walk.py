"""Goes through the parts of a checked Ruleset, whatever their sort."""

from collections.abc import Iterator
from dataclasses import is_dataclass

from racedsl.model.kinds import Declared
from racedsl.model.ruleset import Example, Ruleset
from racedsl.source import Source, Span


def parts_of(whole: object) -> Iterator[object]:
    """What a declaration, statement or expression holds directly, the declarations that it names included."""
    if isinstance(whole, dict):
        held = [*whole, *whole.values()]
    else:
        held = list(whole if isinstance(whole, list | tuple) else vars(whole).values())
    for part in held:
        if isinstance(part, list | tuple | dict):
            yield from parts_of(part)
        elif is_dataclass(part) and not isinstance(part, Span | Source):
            yield part


def within(whole: object) -> Iterator[object]:
    """Every part at any depth. A declaration that is named is given, but not looked into."""
    waiting = list(parts_of(whole))[::-1]
    while waiting:
        part = waiting.pop()
        yield part
        if not isinstance(part, Declared):
            waiting += list(parts_of(part))[::-1]


def everything_in(ruleset: Ruleset) -> Iterator[object]:
    """Every declaration once, with all its parts. Examples are left out, since they are not rules."""
    seen: set[Declared] = set()
    waiting: list[object] = [ruleset]
    while waiting:
        for part in within(waiting.pop()):
            if not isinstance(part, Declared):
                yield part
            elif part not in seen and not isinstance(part, Example):
                seen.add(part)
                waiting.append(part)
                yield part
