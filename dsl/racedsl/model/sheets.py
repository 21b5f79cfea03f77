"""A team, member, place or stretch as it stands before play."""

from __future__ import annotations

from dataclasses import dataclass, field

from racedsl.model.kinds import Declared, Field, Value


@dataclass(eq=False, kw_only=True)
class Sheet(Declared):
    values: dict[Field, Value] = field(default_factory=dict)
    """Only those that were given; the other fields start as their kind says."""
    lists: dict[Field, list[Sheet]] = field(default_factory=dict)
    count: int = 1
    """Above 1 this is a group of equals, which is one row on a printed sheet."""
    strategy: str | None = None
