"""Goes through the parts of a checked Ruleset, whatever their sort."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

from racedsl.diagnostics.source import Source, Span
from racedsl.model.kinds import Declared

_LEAF, _PART, _SEQUENCE, _MAPPING = range(4)


class _Roles(dict[type, int]):
    """What a walk does with each class. Most of a check is walks, so it is worked out only once."""

    def __missing__(self, sort: type) -> int:
        if issubclass(sort, list | tuple | dict):
            self[sort] = _MAPPING if issubclass(sort, dict) else _SEQUENCE
        else:
            self[sort] = _PART if is_dataclass(sort) and sort not in (Span, Source) else _LEAF
        return self[sort]


_ROLES = _Roles()


def parts_of(whole: object) -> Iterator[object]:
    """What a declaration, statement or expression holds directly, the declarations that it names included."""
    return iter(_parts(whole, []))


def _parts(whole: Any, found: list[object]) -> list[object]:
    role = _ROLES[type(whole)]
    held = (
        whole
        if role == _SEQUENCE
        else [*whole, *whole.values()]
        if role == _MAPPING
        else vars(whole).values()
    )
    for part in held:
        if role := _ROLES[type(part)]:
            if role == _PART:
                found.append(part)
            elif part:
                _parts(part, found)
    return found


def within(whole: object) -> Iterator[object]:
    """Every part at any depth. A declaration that is named is given, but not looked into."""
    waiting = _parts(whole, [])[::-1]
    while waiting:
        part = waiting.pop()
        yield part
        if not isinstance(part, Declared):
            waiting += _parts(part, [])[::-1]
