"""Times a 500-card deck beside protograf, and the whole Danjiri kit beside importing WeasyPrint.

protograf is under the GPL, so it is no dependency of ours. Give it an environment of its own:

    python -m venv protograf-venv && protograf-venv/bin/pip install protograf==0.5.2
    python benchmarks/printing.py protograf-venv/bin/python

Each run is a process of its own, from the text of the deck to a PDF of its fronts. Memory is that of all its
processes together, sampled in a run that is not timed. It is read from /proc, so this needs Linux.
"""

import csv
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

import pypdfium2

RUNS = 3
CARDS = 500

_FIRST = """Amber Ashen Bitter Bronze Cinder Crooked Dusk Ember Fen Frost Gilded Grim Hollow Iron Ivory Jade
Mist Night Oaken Pale Red Salt Storm Thorn Wild"""
_SECOND = """Archer Baron Boar Captain Drake Falcon Giant Hound Knight Lancer Monk Oracle Piper Raider Scout
Serpent Smith Stag Warden Wolf"""
_WORDS = """when this card enters play each rival must discard one unit or lose two points of ground before
the next round begins"""

_OURS = "-m racedsl_app print deck.race --only decks --backs none -o ours"

# The plainest card that holds the same words, in a built-in font, which is protograf's fastest.
_THEIRS = """
from protograf import *

Create(filename="theirs.pdf", paper="A4", margin=0.6)
Data(filename="deck.csv")
Deck(width=6.3, height=8.8)
Card(
    "*",
    text(text=T("{{Name}}"), x=3.15, y=1, font_size=14),
    text(text=T("Force {{Force}}"), x=1.8, y=4.5, font_size=12),
    text(text=T("Chi {{Chi}}"), x=4.5, y=4.5, font_size=12),
    text(text=T("{{Text}}"), x=0.4, y=5.5, width=5.5, height=3, wrap=True, font_size=10),
)
Save()
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.megabytes:5.0f} MB"


def write_deck(folder: Path) -> list[str]:
    """The same cards as a ruleset and as a CSV file. Gives their names."""
    luck = Random(1)
    names = [f"{first} {second}" for first in _FIRST.split() for second in _SECOND.split()][:CARDS]
    rows = [("Name", "Force", "Chi", "Text")]
    for name in names:
        words = " ".join(luck.sample(_WORDS.split(), 18)).capitalize()
        rows.append((name, str(luck.randint(1, 9)), str(luck.randint(1, 9)), f"{words}."))
    with (folder / "deck.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    table = "".join(f"  | {' | '.join(row)} |\n" for row in rows)
    (folder / "deck.race").write_text(
        'game "Muster" for 2 teams\nkind Unit\n  Force: number\n  Chi: number\n'
        f"deck Units, each a Unit\n{table}"
        "shared\n  Pile: zone of Unit, starting with Units\n"
        "each round\n  each team in turn: finish\n"
    )
    return names


def start(command: list[str], folder: Path) -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)


def seconds_of(command: list[str], folder: Path) -> float:
    began = time.perf_counter()
    if start(command, folder).wait():
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - began


def peak_megabytes(command: list[str], folder: Path) -> float:
    process, peak = start(command, folder), 0
    while process.poll() is None:
        peak = max(peak, kilobytes_now(process.pid))
        time.sleep(0.005)
    return peak / 1024


def kilobytes_now(process: int) -> int:
    """With its descendants. Pages that they share are counted once."""
    try:
        own = re.findall(r"^Pss:\s*(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
        children = " ".join(each.read_text() for each in Path(f"/proc/{process}/task").glob("*/children"))
    except OSError:
        return 0
    return sum(map(int, own)) + sum(kilobytes_now(int(each)) for each in children.split())


def best_costs(commands: list[list[str]], folder: Path) -> list[Cost]:
    """The commands take turns, so that a busy spell slows them alike."""
    peaks = [peak_megabytes(each, folder) for each in commands]
    rounds = [[seconds_of(each, folder) for each in commands] for _ in range(RUNS)]
    return [Cost(min(times), peak) for peak, *times in zip(peaks, *rounds, strict=True)]


def check_printed(pdf: Path, names: list[str]) -> None:
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    text = " ".join(" ".join(pages).split())
    if missing := [each for each in names if each not in text]:
        sys.exit(f"{pdf.name} lacks {len(missing)} cards, such as {missing[0]}")


def compare_decks(their_python: str, folder: Path) -> None:
    names = write_deck(folder)
    (folder / "theirs.py").write_text(_THEIRS)
    ours, theirs = best_costs([[sys.executable, *_OURS.split()], [their_python, "theirs.py"]], folder)
    (printed,) = folder.glob("ours/*.pdf")
    for each in (printed, folder / "theirs.pdf"):
        check_printed(each, names)
    print(f"{ours}  racedsl, {CARDS} cards\n{theirs}  protograf, {CARDS} cards")
    print(f"{theirs.seconds / ours.seconds:.2f} times as fast (at least 2 is wanted)")
    print(f"{ours.megabytes / theirs.megabytes:.0%} of the memory")


def compare_kit(folder: Path) -> None:
    commands = [["-m", "racedsl_app", "print", "danjiri"], ["-c", "import weasyprint"]]
    kit, bare = best_costs([[sys.executable, *each] for each in commands], folder)
    print(f"{kit}  racedsl print danjiri\n{bare}  import weasyprint")
    print(f"{kit.seconds / bare.seconds:.1f} times as long (at most 12 is wanted)")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:]:
            compare_decks(str(Path(sys.argv[1]).absolute()), Path(folder))
        else:
            print("To time the deck too, name a Python that has protograf.")
        compare_kit(Path(folder))


if __name__ == "__main__":
    main()
