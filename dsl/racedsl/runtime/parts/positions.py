"""Where teams are beside each other, on any sort of course."""

import math

from racedsl.runtime.pieces import Team
from racedsl.runtime.state import GameState


def race_position(game: GameState, team: Team) -> int:
    """Finishers lead, by their rounds, and dropouts trail. Level teams share a position."""

    def progress(each: Team) -> tuple[float, int]:
        rounds = math.inf if each.out_because is not None else each.finishing_round or game.round + 1
        return rounds, each.ahead + each.beyond

    return 1 + sum(progress(each) < progress(team) for each in game.budget.walk(game.teams, 10))


def nearest_rival(game: GameState, team: Team, *, ahead: bool) -> Team | None:
    """Of those that are level with each other, the first seated."""
    left, sign = team.ahead + team.beyond, 1 if ahead else -1
    gaps = {each: sign * (left - each.ahead - each.beyond) for each in game.budget.walk(game.active, 5)}
    return min((each for each, gap in gaps.items() if gap > 0), key=gaps.__getitem__, default=None)
