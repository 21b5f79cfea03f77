"""A team, member, place or stretch as it stands before play."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from racedsl.model.kinds import Declared, Field, Kind, ListOf, Value

if TYPE_CHECKING:
    from racedsl.model.statements import Block

LARGEST_TEAM = 2000


@dataclass(eq=False, kw_only=True)
class Sheet(Declared):
    values: dict[Field, Value] = field(default_factory=dict)
    """Only those that were given; the other fields start as their kind says."""
    lists: dict[Field, list[Sheet]] = field(default_factory=dict)
    count: int = 1
    """Above 1 this is a group of equals, which is one row on a printed sheet."""
    strategy: str | None = None
    played_by_gm: bool = False
    links: dict[Field, tuple[str, ...]] = field(default_factory=dict)
    """The other rows of its table that it names."""
    effects: Block = ()
    """What playing this card does, with the player's team as its subject."""

    @property
    def gives_a_secret(self) -> bool:
        members = (member for rows in self.lists.values() for member in rows)
        given = (stat for stat, value in (*self.values.items(), *self.lists.items()) if value not in ((), []))
        return any(stat.audience for stat in given) or any(each.gives_a_secret for each in members)

    def has(self, stat: Field) -> bool:
        """False for a stat of another side."""
        if (side := stat.side) is None:
            return True
        return self.values[side.stat] == side.rung if side.stat in self.values else side.usual


def missing_fields(sheet: Sheet, kind: Kind) -> list[Field]:
    """The fields that have no usual value, and that the sheet does not give."""
    return [
        field
        for field in kind.fields.values()
        if field.given and field.start is None and not isinstance(field.type, ListOf)
        if field not in sheet.values and field.name != "Name" and sheet.has(field)
    ]
