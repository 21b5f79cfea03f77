"""A journal played to its end and no further, to see whether it fits some rules."""

from collections.abc import Sequence
from contextlib import suppress

from racedsl.engine.journal import Entry
from racedsl.engine.seats import Setup
from racedsl.engine.sitting import DoesNotFit, Sitting, Suspended
from racedsl.model.ruleset import Ruleset
from racedsl.problems import Fault


class Replay:
    def __init__(self, ruleset: Ruleset, setup: Setup, journal: Sequence[Entry]) -> None:
        sitting = Sitting(ruleset, setup, journal)
        self.game = sitting.game
        self.broken: Fault | None = None
        try:
            with suppress(Suspended):
                sitting.play(replay_only=True)
        except Fault as found:
            self.broken = found
        self.fits = not (self.broken and (sitting.catching_up or isinstance(self.broken, DoesNotFit)))
        """A rule may still break after the last entry."""
