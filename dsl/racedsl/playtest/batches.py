"""Plays many silent games and adds up what happened."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from racedsl.engine.counts import Counted
from racedsl.engine.game import Game, Stuck
from racedsl.engine.generate.program import compile_rules
from racedsl.engine.silence import SilentTable
from racedsl.model.kinds import Basic
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet


@dataclass
class TeamRecord:
    """Rates and means over all games. A shared win counts as a share."""

    name: str
    win_rate: float = 0.0
    finish_rate: float = 0.0
    means: dict[str, float] = field(default_factory=dict)


@dataclass
class Batch:
    games: int
    stuck: int
    mean_rounds: float
    teams: list[TeamRecord]
    fired: dict[Counted, int]
    endings: Counter[str | None]


def play_batch(
    ruleset: Ruleset, sheets: Sequence[Sheet], strategies: Sequence[str | None], games: int, seed: int
) -> Batch:
    table = SilentTable()
    program = compile_rules(ruleset, narrated=False)
    game = Game(program, sheets, strategies, table, table.luck)
    stats = [
        each
        for each in ruleset.team.fields.values()
        if each.stored and each.type in (Basic.NUMBER, Basic.FRACTION)
    ]
    readers = [game.rules.readers[stat] for stat in stats]
    wins, finishes = dict.fromkeys(game.teams, 0.0), dict.fromkeys(game.teams, 0)
    totals = {team: [0] * len(stats) for team in game.teams}
    stuck = rounds = 0
    endings: Counter[str | None] = Counter()
    table.luck.seed(seed)
    game.skip_the_table(True)
    for _ in range(games):
        try:
            game.play()
        except Stuck:
            stuck += 1
        else:
            endings[game.ending] += 1
            winners = game.winners()
            for winner in winners:
                wins[winner] += 1 / len(winners)
        rounds += game.round
        for team, sums in totals.items():
            finishes[team] += team.finishing_round is not None
            for place, read in enumerate(readers):
                sums[place] += read(team)
    records = [
        TeamRecord(
            team.name,
            wins[team] / games,
            finishes[team] / games,
            {stat.name: float(total / games) for stat, total in zip(stats, totals[team], strict=True)},
        )
        for team in game.teams
    ]
    fired = program.counters.totals(game.rules.fired)
    return Batch(games, stuck, rounds / games, records, fired, endings)
