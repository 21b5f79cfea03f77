"""What every node of the syntax tree is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, dataclass_transform

from racedsl.diagnostics.source import Span


@dataclass_transform(frozen_default=True, eq_default=False)
class _Frozen:
    """Much as a frozen dataclass. Making each of 130 nodes a real one would slow every command's start."""

    if not TYPE_CHECKING:
        __match_args__ = ()

        def __init_subclass__(cls) -> None:
            cls.__match_args__ += tuple(cls.__annotations__)

        def __init__(self, *parts: object) -> None:
            vars(self).update(zip(self.__match_args__, parts, strict=True))

        def __setattr__(self, name: str, value: object) -> None:
            raise AttributeError("every pass of the checker reads the same tree, so it never changes")

    def but(self, **changed: Any) -> Self:
        """A copy with other parts."""
        return type(self)(*(vars(self) | changed).values())


class Node(_Frozen):
    span: Span
