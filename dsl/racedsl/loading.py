"""Finds games and the files that they use, and turns them into Rulesets."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path

from racedsl.check.checker import check_game
from racedsl.check.files import File, gather
from racedsl.model.ruleset import Example, Ruleset
from racedsl.problems import Report, closest, fault
from racedsl.reading import read_source
from racedsl.source import Source, Span, loose

_BUNDLE = Path(str(files("racedsl_rulesets")))


def bundled_games() -> list[Path]:
    return [*sorted(_BUNDLE.glob("*.race")), *sorted(_BUNDLE.glob("examples/*.race"))]


def find_game(game: str) -> Path:
    """A path, or a bundled game, each with or without `.race`. A file in the current folder wins."""
    for path in (Path(game), Path(f"{game}.race")):
        if path.is_file():
            return path
    name = game.removesuffix(".race")
    for path in bundled_games():
        if loose(path.stem) == loose(name):
            return path
    beside = Path(game).parent
    near = closest(Path(name).name, [path.stem for path in (*bundled_games(), *beside.glob("*.race"))])
    hint = f'did you mean "{near}.race"?' if near else '"racedsl list" shows the games that come with racedsl'
    raise fault(f'I can\'t find a game called "{game}"', hint=hint)


def read_game(game: str) -> list[File]:
    """The parsed files of a game. It may use only bundled files, and those in its own folder tree."""
    path = find_game(game)
    folder = path.resolve().parent

    def fetch(name: str, span: Span) -> Source:
        for root in (folder, _BUNDLE.resolve(), _BUNDLE.resolve() / "lib", _BUNDLE.resolve() / "examples"):
            found = (root / name).resolve()
            if found.is_relative_to(root) and found.is_file():
                return read_source(found, name)
        near = closest(name, [each.name for each in (*_BUNDLE.rglob("*.race"), *folder.glob("*.race"))])
        hint = f'did you mean "{Path(near).stem}"?' if near else ""
        raise fault(f"I can't find \"{name}\" in this game's folder or among the bundled files", span, hint)

    return gather(read_source(path, path.name if path.is_relative_to(_BUNDLE) else str(path)), fetch)


def load_game(game: str, choices: Mapping[str, str] | None = None) -> Ruleset:
    """The game with these settings and optional rules, named as on the command line."""
    return check_game(read_game(game), choices or {})


def load_texts(texts: Mapping[str, str], choices: Mapping[str, str] | None = None) -> Ruleset:
    """The game in the first text, which may use the others by their file names."""

    def fetch(name: str, span: Span) -> Source:
        if name not in texts:
            raise fault(f'I can\'t find "{name}"', span)
        return Source(name, texts[name])

    return check_game(gather(Source(*next(iter(texts.items()))), fetch), choices or {})


def every_variant(game_files: list[File]) -> Iterator[tuple[str | None, Ruleset]]:
    """The game as it is usually played, then with each other course and each optional rule in turn."""
    usual = check_game(game_files, {})
    yield None, usual
    report = Report()
    for overlay in usual.overlays:
        if overlay.word == "optional rule" or not overlay.on:
            choice = (
                {"Course": overlay.name} if overlay.word == "course" else {overlay.name: str(not overlay.on)}
            )
            with report.gathering():
                yield overlay.name, check_game(game_files, choice)
    report.raise_if_any()


def every_example(game_files: list[File]) -> Iterator[tuple[Ruleset, Example]]:
    """Each example with the rules that it runs under: the usual ones, unless it is switched off in those."""
    variants = dict(every_variant(game_files))
    usual = {example.span for example in variants[None].examples}
    for name, ruleset in variants.items():
        for example in ruleset.examples:
            if name is None or example.span not in usual:
                yield ruleset, example
