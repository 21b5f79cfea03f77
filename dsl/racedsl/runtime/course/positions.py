"""Where teams are beside each other, on any sort of course."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from racedsl.runtime.pieces import Team

if TYPE_CHECKING:
    from racedsl.runtime.game import Game


def race_position(game: Game, team: Team) -> int:
    """Finishers lead, by their rounds, and dropouts trail. Level teams share a position."""

    def progress(each: Team) -> tuple[float, int]:
        rounds = math.inf if each.out_because is not None else each.finishing_round or game.round + 1
        return rounds, each.ahead + each.beyond

    return 1 + sum(progress(each) < progress(team) for each in game.budget.walk(game.teams, 10))


def move_toward(game: Game, team: Team, distance: int, other: Team | None) -> None:
    if other and distance > 0:
        gap = team.ahead + team.beyond - other.ahead - other.beyond
        game.streets.move(team, max(-distance, min(distance, gap)), None)


def nearest_rival(game: Game, team: Team, *, ahead: bool) -> Team | None:
    """Of those that are level with each other, the first seated."""
    left, sign = team.ahead + team.beyond, 1 if ahead else -1
    gaps = {each: sign * (left - each.ahead - each.beyond) for each in game.budget.walk(game.active, 5)}
    return min((each for each, gap in gaps.items() if gap > 0), key=gaps.__getitem__, default=None)
