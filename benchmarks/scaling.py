"""How each whole command's time and memory grow, when one thing in a ruleset is made ten times as large.

    python benchmarks/scaling.py                    # everything
    python benchmarks/scaling.py print base cards   # some commands, some sizes
    python benchmarks/scaling.py --write FOLDER     # only the rulesets, to profile

Time is the CPU's, for all of a command's processes. Memory is the peak of the largest. It needs Linux.
"""

import argparse
import html
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

import httpx

BASE = {"teams": 6, "members": 12, "rows": 40, "cards": 60, "rounds": 20}
GAME, SAVE = "caravans.race", "game.jsonl"
RACEDSL = [sys.executable, "-u", "-m", "racedsl_app"]
API_SCRIPT = f"""
import racedsl, racedsl_print
game = racedsl.load("{GAME}")
game.simulate(100, seed=1)
with game.play(game.teams[:1], seed=1) as table:
    while not table.over:
        table.answer(table.questions[0])
    table.log()
racedsl_print.print_kit(game, "api", format="html")
"""

_RULES = """
kind Porter
  Brawn: number
  Vigour: track down to 0

kind Ware
  Worth: number

team
  Porters: list of Porter
  Guile: number
  Silver: track from 0 up
  Hand: zone of Ware, secret
  Haul = total Brawn of Porters whose Vigour is above 0

shared
  Market: zone of Ware, starting with Wares, refilled from Sold, hidden
  Sold: zone of Ware

route The Salt Road, in miles
  | Place | At     |
  | Gate  | 0      |
  | Oasis | 100000 |

each round
  each team in turn, by the least Silver
    deal up to 1 from Market to Hand
    choose Trade, March or Camp
    roll on the Omens
  every 10 rounds
    each team: Camp

action March
  make Crossing against 9
  on success: move 2d6
  on failure
    share 2 among Porters, taken from Vigour
      split Evenly by the most Vigour

action Camp
  each Porter in Porters: add 1 to Vigour

action Trade
  choose Offered from Hand
  put Offered in Sold
  add Worth of Offered to Silver
  play Offered
  choose Buyer from the rivals
  make Haggle against Buyer

check Crossing against Going
  roll 2d6 + Guile
  target Going

contest Haggle
  roll d20 + Guile
  on success: add 1 to Silver

offer Shoulder by a Porter
  only if Vigour is above 0
  gives +1 to the roll
  subtract 1 from Vigour

allow Shoulder from Porters, at most 2 on Crossing

when Haul is 0: drop out as "Spent"
rank the teams by the most Silver, then the least distance left

strategy Thrifty
  prefer Trade if the number of Hand is above 2
  prefer March if the lowest of Vigour of Porters is above 2
  prefer Camp
  prefer Evenly
  prefer Shoulder if the chance is below 60%
  prefer the rivals with the most Silver as Buyer
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def names(count: int, ending: str = "") -> list[str]:
    syllables = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
    return ["".join(each).title() + ending for each in islice(product(syllables, repeat=3), count)]


def table(indent: int, rows: Iterable[Iterable[object]]) -> str:
    return "".join(f"{' ' * indent}| {' | '.join(map(str, row))} |\n" for row in rows)


def ruleset(teams: int, members: int, rows: int, cards: int, rounds: int) -> str:
    """Every team plays every round, and has one example."""
    effects = ["add {} to Silver", "move {}", "subtract {} from Silver"]
    omens = [
        (n, f"A sign from {name}.", effects[n % 3].format(n % 5 + 1)) for n, name in enumerate(names(rows), 1)
    ]
    wares = [(name, n % 7, effects[n % 2].format(n % 4 + 1)) for n, name in enumerate(names(cards, " Silk"))]
    porters = [(name, n % 4 + 1, n % 3 + 4) for n, name in enumerate(names(members))]
    parts = [
        f'game "Caravans" for 2 to {teams} teams',
        _RULES,
        f'when the round is above {rounds}: end the game as "The rains"',
        f"table Omens, roll d{rows}\n" + table(2, [("Roll", "Omen", "Effect"), *omens]),
        "deck Wares, each a Ware\n" + table(2, [("Name", "Worth", "Effect"), *wares]),
    ]
    for n, team in enumerate(names(teams, " Company")):
        parts += [
            f"ready team {team}\n  Guile is {n % 3}\n  Porters\n"
            + table(4, [("Name", "Brawn", "Vigour"), *porters]),
            f'example "{team} camps"\n  given team {team}\n  when Camp\n  then Guile is {n % 3}\n',
        ]
    return "\n".join(parts)


def cost_of(process: subprocess.Popen) -> Cost:
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def run(arguments: list[str], folder: Path) -> Cost:
    return cost_of(subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL))


def command(line: str) -> Callable[[Path], Cost]:
    return partial(run, [*RACEDSL, *line.split()])


def play(folder: Path) -> Cost:
    (folder / SAVE).unlink(missing_ok=True)
    return command(f"play {GAME} --auto --seed 1 --save {SAVE}")(folder)


def saved_game(folder: Path) -> Path:
    if not (folder / SAVE).exists():
        play(folder)
    return folder / SAVE


def resume(folder: Path) -> Cost:
    """From a few steps before the end."""
    (folder / "cut.jsonl").write_bytes(b"".join(saved_game(folder).read_bytes().splitlines(True)[:-5]))
    return command("resume cut.jsonl --auto")(folder)


def replay(folder: Path) -> Cost:
    return command(f"replay {saved_game(folder).name}")(folder)


def serve(folder: Path) -> Cost:
    """Start, seat a person at every team, and fetch the GM's page."""
    (folder / "served.jsonl").unlink(missing_ok=True)
    server = subprocess.Popen(
        [*RACEDSL, "serve", GAME, "--port", "0", "--seed", "1", "--save", "served.jsonl"],
        cwd=folder,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        link = server.stdout.readline().split()[-1]
        with httpx.Client(trust_env=False, timeout=120, headers={"Accept": "application/json"}) as web:
            teams = list(map(html.unescape, re.findall(r'name="team" value="([^"]*)"', web.get(link).text)))
            form = {"team": teams, "player": ["a person"] * len(teams), "start": ""}
            web.post(f"{link}set-up", data=form).raise_for_status()
            assert "data-ticket" in web.get(link).text
    finally:
        os.kill(server.pid, signal.SIGINT)
    return cost_of(server)


# Each is given a folder that holds GAME.
COMMANDS: dict[str, Callable[[Path], Cost]] = {
    "check": command(f"check {GAME}"),
    "test": command(f"test {GAME}"),
    "play": play,
    "resume": resume,
    "replay": replay,
    "simulate": command(f"simulate {GAME} -n 100 --jobs 1 --seed 1"),
    "print": command(f"print {GAME} -o kit"),
    "serve": serve,
    "API": partial(run, [sys.executable, "-c", API_SCRIPT]),
}


def write_game(parent: Path, size: str, times: int) -> Path:
    folder = parent / size
    folder.mkdir(parents=True, exist_ok=True)
    counts = {name: count * (times if name == size else 1) for name, count in BASE.items()}
    (folder / GAME).write_text(ruleset(**counts), encoding="utf-8")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    all_sizes = ["base", *BASE]
    parser.add_argument("only", nargs="*", help=f"any of {', '.join([*COMMANDS, *all_sizes])}")
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--write", type=Path, metavar="FOLDER")
    given = parser.parse_args()
    if unknown := set(given.only) - {*COMMANDS, *all_sizes}:
        parser.error(f"no such command or size: {', '.join(sorted(unknown))}")
    commands = [name for name in COMMANDS if name in given.only] or list(COMMANDS)
    sizes = [name for name in all_sizes if name in given.only] or all_sizes
    if given.write:
        for size in sizes:
            print(write_game(given.write, size, given.times) / GAME)
        return
    print("| | " + " | ".join(f"`{name}`" for name in commands) + " |\n" + "|---" * (len(commands) + 1) + "|")
    with tempfile.TemporaryDirectory() as parent:
        COMMANDS["check"](write_game(Path(parent), "base", 1))  # fills the caches
        for size in sizes:
            folder = write_game(Path(parent), size, given.times)
            label = f"{BASE[size] * given.times:,} {size}" if size in BASE else "Base"
            print(f"| {label} |", end="", flush=True)
            for name in commands:
                print(f" {COMMANDS[name](folder)} |", end="", flush=True)
            print()


if __name__ == "__main__":
    main()
