"""Saved games on disk. A save only ever grows, a line at a time."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import count
from pathlib import Path

import platformdirs

from racedsl.engine import saves
from racedsl.engine.journal import Entry
from racedsl.engine.seats import Setup
from racedsl.locating import game_name
from racedsl.model.ruleset import Ruleset
from racedsl.problems import Problem, WrongUsage, fault


def saves_folder() -> Path:
    return platformdirs.user_data_path("racedsl") / "saves"


def unfinished_saves() -> list[Path]:
    """The latest first."""
    ending = saves.FINISHED_LINE.encode()
    with explaining("read", saves_folder()):
        paths = [path for path in saves_folder().glob("*.save") if not path.read_bytes().endswith(ending)]
        return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)


def open_save(path: Path) -> saves.SavedGame:
    with explaining("read", path):
        return saves.read_save(path.read_text(encoding="utf-8-sig", errors="replace"), str(path))


@contextmanager
def explaining(verb: str, path: Path, hint: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise fault(
            f'I can\'t {verb} "{path}": {(error.strerror or str(error)).lower()}', hint=hint
        ) from None


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        with explaining("read", path):
            content = path.read_bytes()
        self._size = len(content)
        # A torn last line is written over.
        self._end = content.rfind(b"\n") + 1

    @staticmethod
    def require_free(path: Path | None) -> None:
        if path and path.exists():
            hint = f'go on with it by "racedsl resume {path}", or choose another name'
            raise WrongUsage(
                Problem(f'"{path}" already exists, and a new game never overwrites a file', hint=hint)
            )

    @classmethod
    def create(cls, path: Path | None, ruleset: Ruleset, setup: Setup) -> SaveFile:
        if path is None:
            stem = f"{game_name(Path(ruleset.sources[0].name))}-{date.today()}"
            paths = (saves_folder() / f"{stem}-{number}.save" for number in count(1))
            path = next(path for path in paths if not path.exists())
        with explaining("save to", path, "choose another place with --save FILE"):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(saves.opening_line(ruleset, setup).encode())
        return cls(path)

    def record(self, entry: Entry) -> None:
        self._append(saves.entry_line(entry))

    def mark_finished(self) -> None:
        self._append(saves.FINISHED_LINE)

    def _append(self, line: str) -> None:
        with (
            explaining("save to", self.path, "every step shown so far is saved"),
            self.path.open("r+b") as file,
        ):
            if file.seek(0, os.SEEK_END) != self._size:
                raise fault(
                    f'"{self.path}" has been changed by another program', hint="resume it in one place only"
                )
            file.seek(self._end)
            file.write(line.encode())
            self._size = self._end = file.truncate()
