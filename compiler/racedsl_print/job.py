"""What every aid is made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from racedsl.english.contents import contents
from racedsl.english.declarations import Explained
from racedsl.english.expressions import written
from racedsl.english.prose import Entry
from racedsl.english.voice import Voice
from racedsl.model.kinds import Audience, Declared, Field, Kind
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl_print.paper import Paper

Measure = Callable[[str], dict[str, tuple[float, float]]]
"""Lays out a page of HTML, and gives the top and bottom of each element that has an id."""


@dataclass
class Job:
    ruleset: Ruleset
    teams: Sequence[Sheet]
    paper: Paper
    measure: Measure

    @cached_property
    def entries(self) -> dict[Explained, Entry]:
        """All that the game uses, in English. Nothing else is printed."""
        return contents(self.ruleset)

    def open_fields(self, kind: Kind) -> list[Field]:
        """The fields that belong on a player's sheet."""
        return [each for each in kind.fields.values() if each in self.entries and each.audience < Audience.GM]

    def flavour(self, declared: Declared) -> list[str]:
        return [written(text, Voice(self.ruleset)) for text in declared.notes.flavour]
