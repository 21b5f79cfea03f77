"""The exceptions with which rules stop."""

from racedsl.runtime.records.rulings import Ruling


class CutShort(Exception):
    """Ends the rule at hand: its team has left the game, or there was nothing to choose from."""


class TurnOver(Exception):
    """Unwinds a team's turn after "end the turn"."""


class GameOver(Exception):
    """Unwinds the round after "end the game"."""


class AskAgain(Exception):
    """Unwinds the questions that teams answer at once, when there is a ruling to take in."""

    def __init__(self, ruling: Ruling) -> None:
        super().__init__()
        self.ruling = ruling


class Misfit(Exception):
    """A ruling in the journal names something that these rules do not have."""


class RuleError(Exception):
    """A rule could not be carried out. The game adds the line and the team."""

    def __init__(self, title: str, hint: str = "") -> None:
        super().__init__(title)
        self.title = title
        self.hint = hint
