"""Saved games on disk. A save only ever grows, a line at a time, and one program at a time holds it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from glob import glob
from io import FileIO
from itertools import count
from pathlib import Path

import platformdirs

from racedsl.diagnostics.problems import Fault, Problem, WrongUsage, fault, quoted_path
from racedsl.diagnostics.source import one_line
from racedsl.files import saves
from racedsl.files.locating import game_name
from racedsl.model.ruleset import Ruleset
from racedsl.runners.history import Edit
from racedsl.runners.saving import NotSaved, SavedGame
from racedsl.runtime.records.seats import Setup

LARGEST_SAVE = 50_000_000
_DATED_NAME = "*-????-??-??-*.save"


@contextmanager
def explaining(verb: str, path: Path, hint: str = "", sort: type[Fault] = Fault) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise sort(Problem(f'I can\'t {verb} "{path}": {cause}', hint=hint)) from None


def _users_folder(name: str) -> Path | None:
    """None for a user who has no home."""
    with suppress(RuntimeError):
        return platformdirs.user_data_path("racedsl") / name
    return None


def writable_users_folder(name: str) -> Path | None:
    if folder := _users_folder(name):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            return folder if os.access(folder, os.W_OK | os.X_OK) else None
    return None


def _kept_saves() -> dict[str, Path]:
    """By name: those in the user's folder, and those that a game left in the current one for want of it."""
    places = ((_users_folder("saves"), "*.save"), (Path(), _DATED_NAME))
    return {
        name: folder / name
        for folder, pattern in places
        if folder
        # Path.glob raises in a folder that is closed to this user.
        for name in glob(pattern, root_dir=folder, include_hidden=True)  # noqa: PTH207
    }


@dataclass(frozen=True)
class Unfinished:
    path: Path
    title: str
    people: list[str]
    last_played: datetime


def unfinished_saves() -> list[Unfinished]:
    """The latest first. One that can't be read is listed too, so that opening it can say why."""
    found = []
    for path in _kept_saves().values():
        with explaining("read", path):
            title, people = "cannot be opened", []
            with suppress(Fault, KeyError):
                if saves.is_finished(lines := _lines_of(path)):
                    continue
                title = one_line(saves.read_heading(lines, path.name)["game"])
                people = list(map(one_line, saves.people_in(lines, path.name)))
            found.append(Unfinished(path, title, people, datetime.fromtimestamp(path.lstat().st_mtime)))
    return sorted(found, key=lambda each: each.last_played, reverse=True)


def find_save(path: Path) -> Path:
    """A save that racedsl named can be given by its name alone."""
    with explaining("read", path):
        if path.exists():
            return path
    kept = _kept_saves()
    return kept.get(str(path)) or kept.get(f"{path}.save", path)


def _lines_of(path: Path, file: FileIO | None = None) -> list[bytes]:
    with explaining("read", path):
        if path.stat().st_size > LARGEST_SAVE:
            raise fault(
                f'"{path}" is too large for a saved game', hint=f"the limit is {LARGEST_SAVE:,} bytes"
            )
        return saves.whole_lines(file.readall() if file else path.read_bytes())


def is_a_save(path: Path) -> bool:
    """By its name or its first line, so that a damaged one is still reported as a save."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        return path.suffix == ".save" or b'"racedsl_save"' in file.read(100)
    return False


def read_save_file(path: Path) -> SavedGame:
    return saves.read_save(_lines_of(path), str(path))


class SaveFile:
    def __init__(self, path: Path, file: FileIO) -> None:
        import portalocker

        self.path, self._file = path, file
        self.finished = False
        self.notice = ""
        """What to tell the GM, if the save is not where one would look for it."""
        self._end = self._size = 0
        self._owed = b""
        try:
            portalocker.lock(file, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING)
        except portalocker.AlreadyLocked:
            file.close()
            raise fault(f'"{path}" is open in another racedsl', hint="stop that one first") from None
        except portalocker.LockException:
            # Some network drives have no locks. `append` still refuses a file that another has added to.
            pass

    @staticmethod
    def require_free(path: Path | None) -> None:
        if path and os.path.lexists(path):
            hint = f'go on with it by "racedsl resume {quoted_path(path)}", or choose another name'
            raise WrongUsage(
                Problem(f'"{path}" already exists, and a new game never overwrites a file', hint=hint)
            )

    @classmethod
    def create(cls, path: Path | None, ruleset: Ruleset, setup: Setup) -> SaveFile:
        cls.require_free(path)
        stem = f"{game_name(Path(ruleset.sources[0].name))}-{date.today()}"
        folder = path.parent if path else writable_users_folder("saves")
        paths = [path] if path else (Path(folder or "", f"{stem}-{number}.save") for number in count(1))
        opening, hint = saves.opening_lines(ruleset, setup).encode(), "choose another place with --save FILE"
        for each in paths:
            with explaining("save to", each, hint):
                each.parent.mkdir(parents=True, exist_ok=True)
                with suppress(*[] if path else [FileExistsError]):
                    file = FileIO(each, "xb")
                    break
        with explaining("save to", each, hint):
            try:
                _write_all(file, opening)
            except OSError:
                file.close()
                each.unlink()
                raise
        save = cls(each, file)
        save._end = save._size = len(opening)
        if not folder:
            save.notice = (
                f'I can\'t write to your home folder, so this game is saved in the current one, as "{each}".'
            )
        return save

    @classmethod
    def open(cls, path: Path) -> tuple[SaveFile, SavedGame]:
        """It is locked before it is read, since on Windows another's lock stops a read too."""
        with explaining(
            "write to", path, 'copy it to a folder of your own, or read it with "racedsl replay"'
        ):
            try:
                file = FileIO(path, "r+b")
            except OSError:
                # That it is missing, or is no save, says more.
                saves.read_heading(_lines_of(path), str(path))
                raise
        save = cls(path, file)
        try:
            lines = _lines_of(path, save._file)
            saved = saves.read_save(lines, str(path))
        except Fault:
            save.close()
            raise
        save.finished, save._size = saves.is_finished(lines), save._file.tell()
        # A torn last line is written over, and a whole one may lack its line end.
        whole = sum(len(line) + 1 for line in lines)
        save._end, save._owed = min(whole, save._size), b"\n" * (whole > save._size)
        return save, saved

    def append(self, line: str) -> None:
        hint = f'every step so far is saved; mend that, then "racedsl resume {quoted_path(self.path)}"'
        with explaining("save to", self.path, hint, NotSaved):
            on_disk = self.path.stat()
            if not os.path.samestat(on_disk, os.fstat(self._file.fileno())) or on_disk.st_size != self._size:
                raise NotSaved(Problem(f'"{self.path}" has been changed by another program', hint=hint))
            if self._size != self._end:
                self._size = self._file.truncate(self._end)
            self._file.seek(self._end)
            try:
                _write_all(self._file, self._owed + line.encode())
            except OSError:
                self._file.truncate(self._end)
                raise
            self._size = self._end = self._file.tell()
            self._owed, self.finished = b"", line == saves.FINISHED_LINE

    def write(self, edits: Sequence[Edit]) -> None:
        self.append("".join(map(saves.edit_line, edits)))

    def sync(self, *, over: bool) -> None:
        """What is written outlives the program. After this it outlives a power cut too."""
        if over and not self.finished:
            self.append(saves.FINISHED_LINE)
        with explaining("save to", self.path, sort=NotSaved):
            os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()


def _write_all(file: FileIO, content: bytes) -> None:
    while content:
        content = content[file.write(content) :]
