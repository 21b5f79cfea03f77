"""What every node of the syntax tree is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, dataclass_transform

from racedsl.source import Span


@dataclass_transform(frozen_default=True, eq_default=False)
class _Frozen:
    def __init_subclass__(cls, **options: Any) -> None:
        dataclass(cls, frozen=True, eq=False, repr=False)


class Node(_Frozen):
    span: Span
