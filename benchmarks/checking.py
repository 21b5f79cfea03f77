"""Times `racedsl check` on Danjiri, and on ten copies of it in one file under other names."""

import re
import sys
import tempfile
import time
from pathlib import Path

from racedsl.check.overlays.passes import Planner
from racedsl.files.checking import examine
from racedsl.files.loading import read_game
from racedsl.files.locating import find_game

RUNS = 5
# The words of the library's names, and of the columns that the language provides.
SHARED_WORDS = {"GM", "Character", "Void", "Point", "Points", "Trait", "Roll"}
SHARED_HEADINGS = {
    "Name",
    "Count",
    "Effect",
    "Place",
    "At",
    "Turn",
    "East",
    "North",
    "Stretch",
    "From",
    "To",
    "Length",
}
ONE_TO_A_GAME = re.compile(r"^(game|use|rank|standings|results) .*\n( .*\n)*", re.MULTILINE)


def renamed(text: str, ending: str) -> str:
    def rename(word: re.Match[str]) -> str:
        is_cell = word.string[: word.start()][-2:] == "| "
        return (
            word[0]
            if word[0] in SHARED_WORDS or (is_cell and word[0] in SHARED_HEADINGS)
            else word[0] + ending
        )

    text = ONE_TO_A_GAME.sub("", text).replace("\nteam\n", "\nextend team\n")
    text = text.replace("\neach round\n", "\nphase Round\n")
    lines = [re.sub(r"\b[A-Z][A-Za-z]*", rename, line) for line in text.split("\n")]
    return "\n".join(lines) + f"\nafter Maneuvers: Round{ending}\n"


def multiplied(copies: int) -> str:
    """Each copy brings its own stats, rules, teams, examples, optional rules and courses."""
    text = find_game("danjiri").read_text(encoding="utf-8")
    return "\n".join([text, *(renamed(text, f"q{number}") for number in range(1, copies))])


def best_time(path: Path) -> float:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        findings = examine(str(path))
        times.append(time.process_time() - start)
        if findings.errors:
            sys.exit(str(findings.problems[0]))
    return min(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, first = Path(folder) / "copies.race", None
        for copies in (1, 10):
            path.write_text(multiplied(copies), encoding="utf-8")
            planner, seconds = Planner(read_game(str(path))), best_time(path)
            first = first or seconds
            print(
                f"{copies:2} x Danjiri: {len(planner.switches):3} optional rules and courses, "
                f"{1 + len(planner.shared()):2} passes, {seconds:5.2f} s, "
                f"{seconds / first:4.1f} times as long"
            )


if __name__ == "__main__":
    main()
