"""What is kept of a game, and what a game in play needs of whatever keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from racedsl.diagnostics.problems import Fault
from racedsl.model.ruleset import Ruleset
from racedsl.runners.history import Edit, History
from racedsl.runtime.records.seats import Setup


@dataclass(frozen=True)
class SavedGame:
    ruleset: Ruleset
    setup: Setup
    history: History = field(default_factory=History)
    origin: str = ""
    """The game's file, or a bundled game's name, where a corrected ruleset may be found."""


class NotSaved(Fault):
    """A step could not be written, so it was not taken."""


class Saver(Protocol):
    def write(self, edits: Sequence[Edit]) -> None:
        """Keep all of them, or none and raise NotSaved. They are made only afterwards."""

    def sync(self, *, over: bool) -> None:
        """The game has stopped, for a person or for good."""
