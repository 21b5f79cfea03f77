"""Stats on show that can't be worked out, and so read "none"."""

from racedsl.diagnostics.problems import Fault, Problem
from racedsl.runtime.game import Game
from racedsl.runtime.records.seats import Viewer
from racedsl.runtime.talking.narrator import team_name

WHY_BLANK = "it may divide by zero, or need something that is none"


def blank_stats(game: Game, viewer: Viewer) -> list[Problem]:
    """A warning for each, at its line."""
    ruleset, found = game.ruleset, {}
    for stat in (*ruleset.standings_fields, *ruleset.results_fields):
        for piece in [game.shared] if stat.kind is ruleset.shared else game.teams:
            if stat.formula and piece.sheet.has(stat) and viewer.sees(stat.audience, team_name(piece)):
                try:
                    with game.explaining():
                        game.maker.read(piece, stat)
                except Fault:
                    title = f'{stat.name} can\'t be worked out, so it is shown as "none"'
                    found[stat] = Problem(title, stat.span, WHY_BLANK, severity="warning")
    return list(found.values())
