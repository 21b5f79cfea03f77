"""Finds the file that a name stands for, on the command line or in a `use` line."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path, PurePath, PureWindowsPath

from racedsl.diagnostics.problems import closest, fault
from racedsl.diagnostics.source import RULESET_ENDING, Span, bare, loose, one_line

BUNDLE = Path(str(files("racedsl_rulesets"))).resolve()
LONGEST_NAME = 255
_BUNDLED_FOLDERS = (BUNDLE, BUNDLE / "lib", BUNDLE / "examples")
# Notepad and TextEdit add ".txt" to the name that they are given.
_DOCUMENT_ENDINGS = (".rtf", ".docx", ".doc", ".odt", ".pages", ".pdf")

# Told of each file before it is read, and of each folder in which one was missing.
Notice = Callable[[Path], object]


def bundled_games() -> list[Path]:
    return [*sorted(BUNDLE.glob("*.race")), *sorted(BUNDLE.glob("examples/*.race"))]


def game_name(path: PurePath) -> str:
    """What the game in this file is called in commands, and in the names of the files made from it."""
    return one_line(bare(path.name) if RULESET_ENDING.search(path.name) else path.stem)


def find_game(game: str, notice: Notice = id) -> Path:
    """A path, or a bundled game, each with or without `.race`. A file in the current folder wins."""
    typed = Path(game)
    folder, name = typed.parent, bare(typed.name)
    candidates = [
        *([typed] if typed.suffix else []),
        *rulesets_called(name, folder),
        typed,
        *_documents_called(f"{name}.race", folder),
        *(path for path in bundled_games() if loose(path.stem) == loose(bare(game))),
        *_documents_called(name, folder),
    ]
    if found := next(filter(_is_file, candidates), None):
        return found
    notice(folder)
    shown = one_line(game)[:LONGEST_NAME]
    with suppress(OSError, ValueError):
        if typed.is_dir():
            inside = [one_line(path) for path in _rulesets_in(typed)]
            hint = f'name a game in it, such as "{inside[0]}"' if inside else "it holds no .race file"
            raise fault(f'"{shown}" is a folder', hint=hint)
    beside = [path for path in _entries(folder) if RULESET_ENDING.search(path.name) or path.suffix == ".txt"]
    known = {game_name(path): path.name for path in (*bundled_games(), *beside)}
    near = closest(name[:LONGEST_NAME], known)
    hint = (
        f'did you mean "{known[near]}"?' if near else '"racedsl list" shows the games that come with racedsl'
    )
    raise fault(f'I can\'t find a game called "{shown}"', hint=one_line(hint))


def find_used(name: str, span: Span, user: Path, home: Path, notice: Notice = id) -> Path:
    """The real path of the file that `user` asks for: beside it, in the game's `home`, or bundled.

    Nothing outside those folders is listed or opened, so a stranger's game can learn nothing from there.
    """
    if len(name) > LONGEST_NAME:
        raise fault("this name is too long for a file", span, f"the limit is {LONGEST_NAME} characters")
    written = PureWindowsPath(name)
    places = [(folder, folder) for folder in _BUNDLED_FOLDERS]
    if not user.is_relative_to(BUNDLE):
        places = [(user.parent, home), (home, home), *places]
    outside = fault(
        "I can't find this file: a game can use only files in its own folder, or in folders inside that",
        span,
        f'put a copy beside this game, and write: use "{one_line(bare(written.name))}"',
    )
    if written.anchor:
        raise outside
    ways = [(_real(start.joinpath(*written.parts[:-1])), root) for start, root in places]
    if not ways[0][0].is_relative_to(ways[0][1]):
        raise outside
    ways = [(folder, root) for folder, root in ways if folder.is_relative_to(root)]
    for folder, root in ways:
        for path in map(_real, rulesets_called(bare(written.name), folder)):
            if not path.is_relative_to(root):
                raise outside
            if RULESET_ENDING.search(path.name) and _is_file(path):
                return path
    for folder, _ in ways:
        notice(folder)
    raise _missing(bare(written.name), span, [folder for folder, _ in ways])


def _missing(name: str, span: Span, folders: list[Path]) -> Exception:
    documents = [
        path
        for folder in folders
        for stem in (f"{name}.race", name)
        for path in _documents_called(stem, folder)
    ]
    near = closest(name, [game_name(path) for folder in folders for path in _rulesets_in(folder)])
    hint = 'put it in the same folder as this game; "racedsl list" names the bundled files'
    if documents:
        hint = f'"{documents[0].name}" is not plain text; "racedsl check" on it says how to save it'
    elif near:
        hint = f'"{near}.race" is not an ordinary .race file' if near == name else f'did you mean "{near}"?'
    title = f"I can't find \"{name}.race\" in this game's folder or among the bundled files"
    return fault(one_line(title), span, one_line(hint))


def rulesets_called(name: str, folder: Path) -> list[Path]:
    """The exact name comes first. Letter case is ignored, so that a game opens alike on every system."""
    found = [path for path in _rulesets_in(folder) if loose(bare(path.name)) == loose(name)]
    return sorted(found, key=lambda path: (bare(path.name) != name, len(path.name), path.suffix != ".race"))


def _rulesets_in(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if RULESET_ENDING.search(path.name)]


def _documents_called(stem: str, folder: Path) -> Iterator[Path]:
    entries = _entries(folder)
    for ending in _DOCUMENT_ENDINGS:
        yield from (path for path in entries if path.name.casefold() == f"{stem}{ending}".casefold())


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        return sorted(folder.iterdir())
    return []


def _is_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _real(path: Path) -> Path:
    # Path.resolve raises on a loop of links.
    return Path(os.path.realpath(path))
