"""Times Enter to the next prompt, through a real pseudo-terminal. The processor's time needs Linux."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pexpect

from racedsl.files.save_files import SaveFile
from racedsl.files.saves import FINISHED_LINE
from racedsl.runtime.records.journal import Answer, Draw

GAMES = ("danjiri", "rally", "fast-times", "quadrigarium", "mass-battle")
ANSWERS = 200
LONG_ANSWERS = 50
RACEDSL = [sys.executable, "-m", "racedsl_app"]
# A new prompt switches bracketed paste on, and shows the cursor once it is drawn.
PROMPT_BEGINS, PROMPT_ENDS = "\x1b[?2004h", "\x1b[?25h"

LONG_GAME = """game "Long Haul" for 1 team
team
  Miles: tally
ready team Mule
each round
  each team in turn
    repeat {turns} times: choose Walk or Trot
action Walk: add 1d4 to Miles
action Trot: add 2d6 to Miles
when the round is above 1500: end the game
"""


class Wait(NamedTuple):
    clock: float
    processor: float


class Terminal:
    def __init__(self, *arguments: object) -> None:
        start = time.perf_counter()
        self.child = pexpect.spawn(
            RACEDSL[0],
            [*RACEDSL[1:], *map(str, arguments)],
            env=os.environ | {"TERM": "xterm-256color"},
            dimensions=(24, 80),
            encoding="utf-8",
            timeout=120,
        )
        self.child.delaybeforesend = self.child.delayafterread = None
        self._await_prompt()
        now = self._now()
        self.opening = Wait(now.clock - start, now.processor)

    def _await_prompt(self) -> None:
        self.child.expect_exact(PROMPT_BEGINS)
        self.child.expect_exact(PROMPT_ENDS)

    def _now(self) -> Wait:
        nanoseconds = Path(f"/proc/{self.child.pid}/schedstat").read_text().split()[0]
        return Wait(time.perf_counter(), int(nanoseconds) / 1e9)

    def enter(self, text: str = "") -> Wait:
        before = self._now()
        self.child.send(text + "\r")
        self._await_prompt()
        after = self._now()
        return Wait(after.clock - before.clock, after.processor - before.processor)


def report(name: str, waits: list[Wait]) -> None:
    def figures(times: tuple[float, ...]) -> str:
        rare = statistics.quantiles(times, n=100, method="inclusive")[-1]
        return " ".join(f"{each * 1000:6.1f}" for each in (statistics.median(times), rare, max(times)))

    print(f"{name:24}", *map(figures, zip(*waits, strict=True)), sep="   ", flush=True)


def time_bundled(game: str, folder: Path) -> None:
    waits: list[Wait] = []
    seed = 0
    while len(waits) < ANSWERS:
        seed += 1
        save = folder / f"{game}-{seed}.save"
        terminal = Terminal("play", game, "--seed", seed, "--save", save)
        terminal.enter()
        while len(waits) < ANSWERS and not save.read_text("utf-8").endswith(FINISHED_LINE):
            waits.append(terminal.enter())
        terminal.child.close()
    report(game, waits)


def time_long(answers_in: int, turns: int, folder: Path) -> None:
    rules, save = folder / "long.race", folder / f"long-{answers_in}-{turns}.save"
    rules.write_text(LONG_GAME.format(turns=turns), "utf-8")
    subprocess.run([*RACEDSL, "play", rules, "--save", save], input=b"\n", capture_output=True, check=True)
    with closing(SaveFile.open(save)[0]) as file:
        file.write([Answer("Mule", "Mule", "action", "Walk"), Draw("1d4", 2, [2])] * answers_in)
    terminal = Terminal("resume", save)
    print(f"{answers_in:,} answers in, {turns:,} a round")
    for name, typed in (("answer", ""), ("undo", "undo"), ("redo", "redo")):
        report(f"  {name}", [terminal.enter(typed) for _ in range(LONG_ANSWERS)])
    report("  resume", [terminal.opening] * 2)
    terminal.child.close()


def main() -> None:
    print(f"{'ms':24}", "median    99%  worst", "the same, of the processor", sep="   ")
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES:
            time_bundled(game, Path(folder))
        for answers_in in (50, 5000):
            time_long(answers_in, 5, Path(folder))
        for answers_in in (500, 5000):
            time_long(answers_in, answers_in + 2 * LONG_ANSWERS, Path(folder))


if __name__ == "__main__":
    main()
