"""What is known of a name that is switched off."""

from __future__ import annotations

from typing import Literal, NamedTuple

from racedsl.diagnostics.source import Span
from racedsl.syntax import tree

Why = Literal["option", "course", "removed", "replaced"]


class Absence(NamedTuple):
    name: str
    """What was switched off. A name that went with it, such as a stat worked out from it, shares this."""
    declaration: tree.Node
    why: Why
    by: str | None
    """The optional rule or course that holds the name, or that takes it away. None if a file itself does."""

    @property
    def is_rung(self) -> bool:
        """A card counts as one too."""
        node = self.declaration
        if isinstance(node, tree.Ladder | tree.Die | tree.Hands | tree.Features | tree.Deck | tree.MoreCards):
            return self.name != node.name.text
        return isinstance(node, tree.Feature)

    @property
    def is_zone(self) -> bool:
        sort = self.declaration.type if isinstance(self.declaration, tree.StoredField) else None
        return isinstance(sort, tree.ListType) and sort.word == "zone"


class Missing(NamedTuple):
    """One use of a name that is switched off."""

    at: Span
    absence: Absence


class SwitchedOff(Exception):
    """A line uses something that is not there.

    With nothing `missing`, the line is simply left out: it was found to be only about what is switched off,
    or what it uses has a problem of its own, which is reported.
    """

    def __init__(self, missing: Missing | None = None) -> None:
        self.missing = missing

    def used_at(self, span: Span) -> SwitchedOff:
        return SwitchedOff(self.missing and Missing(span, self.missing.absence))
