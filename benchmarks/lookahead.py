"""How long the look-ahead bot takes over an answer at the table, and how it does against random bots."""

import time
from dataclasses import replace

from racedsl.files.loading import load_game
from racedsl.lookahead.search import Lookahead
from racedsl.playtest.matches import Match
from racedsl.playtest.summaries import summarise
from racedsl.playtest.workers import Run, play_runs, usable_cores
from racedsl.runners.journalled import JournalledGame
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.strategies import LOOKAHEAD

# The seat that looks ahead, and how many games it plays.
TRIALS = {
    "danjiri": (0, 60),
    "rally": (0, 60),
    "fast-times": (0, 300),
    "quadrigarium": (0, 60),
    "mass-battle": (3, 60),
}


def longest_answer(match: Match) -> float:
    setup = match.setup(0, match.strategies, seed=1)
    bot, seconds = Lookahead(match.ruleset, setup), []

    def timed(*asked):
        start = time.perf_counter()
        answer = bot.answer(*asked)
        seconds.append(time.perf_counter() - start)
        return answer

    JournalledGame(match.ruleset, setup, look_ahead=timed).play()
    return max(seconds)


def wins(match: Match, seat: int, games: int) -> str:
    run = Run(match, games)
    play_runs([run], seed=1, jobs=usable_cores())
    team = summarise(match, run.tally).teams[seat]
    return f"{team.win_rate:.0%} ({team.win_interval[0]:.0%} to {team.win_interval[1]:.0%})"


def main() -> None:
    for name, (seat, games) in TRIALS.items():
        careless = Match.of(load_game(name), strategy=RANDOM)
        strategies = (LOOKAHEAD if each == seat else RANDOM for each in range(len(careless.sheets)))
        careful = replace(careless, strategies=tuple(strategies))
        print(
            f"{name:13} longest answer {longest_answer(careful):.2f} s; {careful.sheets[seat].name} wins "
            f"{wins(careless, seat, 2000)} at random, and {wins(careful, seat, games)} looking ahead"
        )


if __name__ == "__main__":
    main()
