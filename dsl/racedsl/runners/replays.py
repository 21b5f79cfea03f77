"""A journal played to its end and no further, to see whether it fits some rules."""

from contextlib import suppress

from racedsl.diagnostics.problems import Fault
from racedsl.runners.journalled import DoesNotFit, JournalledGame, Suspended


class Replay:
    def __init__(self, journalled: JournalledGame) -> None:
        self.game = journalled.game
        self.broken: Fault | None = None
        try:
            with suppress(Suspended):
                journalled.play(replay_only=True)
        except Fault as found:
            self.broken = found
        self.fits = not (self.broken and (journalled.catching_up or isinstance(self.broken, DoesNotFit)))
        """A rule may still break after the last entry."""
