"""What each bundled game says of itself in its first lines, read without the parser so that it is quick."""

import re
from dataclasses import dataclass
from pathlib import Path

from racedsl.files.locating import BUNDLE, bundled_games

_OPENING = re.compile(r'^game "(.*)" for (.*)\n(?: +"([^"]*)")?', re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    teams: str
    """As written, such as "2 to 6 teams"."""
    flavour: str
    example: bool


def catalogue() -> list[Entry]:
    return [_entry(path) for path in bundled_games()]


def _entry(path: Path) -> Entry:
    opening = _OPENING.search(path.read_text(encoding="utf-8"))
    assert opening, f"{path.name} has no game line"
    title, teams, flavour = opening.groups("")
    if "{" in flavour:
        from racedsl.analysis.constants import constant_value
        from racedsl.files.loading import load_game

        flavour = constant_value(load_game(str(path)).notes.flavour[0])
    return Entry(path.stem, title, teams.strip(), " ".join(flavour.split()), path.parent != BUNDLE)
