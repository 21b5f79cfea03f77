"""Reads games and the files that they use, and turns them into Rulesets."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from racedsl.check.checker import check_game
from racedsl.check.files import File, gather
from racedsl.check.passes import Pass, Planner
from racedsl.check.switch_changes import with_switches_changed
from racedsl.locating import BUNDLE, Notice, bare, find_game, find_used
from racedsl.locating import bundled_games as bundled_games
from racedsl.model.ruleset import Example, Ruleset
from racedsl.problems import Report, fault
from racedsl.reading import LARGEST_FILE, read_source
from racedsl.source import LANGUAGE, Source, Span, place_of
from racedsl.syntax import tree

MOST_FILES = 50


def read_game(game: str, notice: Notice = id) -> list[File]:
    """The parsed files of a game. It may use only bundled files, and those in its own folder tree."""
    path = find_game(game, notice)
    notice(path)
    source = read_source(path, path.name if path.is_relative_to(BUNDLE) else str(path))
    if not source.text.strip():
        raise fault(
            f'"{source.name}" is empty', hint='save it in your editor, or start one with "racedsl new"'
        )
    return read_as_if_at(source, path, notice)


def read_as_if_at(source: Source, path: Path, notice: Notice = id) -> list[File]:
    """The parsed files of the game in this text, which need not be saved there yet."""
    fetcher = _Fetcher(source, path.resolve(), notice)
    game_files = gather(source, fetcher.fetch)
    fetcher.require_all_fetched(game_files)
    return with_switches_changed(game_files)


class _Fetcher:
    def __init__(self, game: Source, path: Path, notice: Notice) -> None:
        self.home, self.notice = path.parent, notice
        self.paths = {game: path}
        self.users: dict[Source, Source] = {}
        self.asked = 0
        self.size = len(game.text)

    def fetch(self, name: str, span: Span) -> Source:
        self.asked += 1
        if self.asked >= MOST_FILES:
            raise fault("this game uses too many files", span, f"the limit is {MOST_FILES}, its own included")
        path = find_used(name, span, self.paths[span.source], self.home, self.notice)
        chain = [span.source]
        while chain[0] in self.users:
            chain.insert(0, self.users[chain[0]])
        for place, user in enumerate(chain):
            if self.paths[user] == path:
                circle = " uses ".join(each.name for each in (*chain[place:], user))
                raise fault("these files use each other in a circle", span, circle)
        if path in self.paths.values():
            # Another spelling of its name has brought it in already.
            return Source(name, "")
        self.notice(path)
        source = read_source(path, f"{bare(name)}.race")
        self.size += len(source.text)
        if self.size > LARGEST_FILE:
            self.asked = MOST_FILES
            raise fault(
                "this game's files are too large", span, f"the limit is {LARGEST_FILE:,} bytes in all"
            )
        self.paths[source], self.users[source] = path, span.source
        return source

    def require_all_fetched(self, game_files: list[File]) -> None:
        """Each name is fetched once, so one that means a different file in another folder would be lost."""
        uses = {
            (file.source, use.file.span.text[1:-1].strip()): use.file.span
            for file in game_files
            for use in file.declarations
            if isinstance(use, tree.Use) and not self.paths[file.source].is_relative_to(BUNDLE)
        }
        for (user, name), span in uses.items():
            path = find_used(name, span, self.paths[user], self.home)
            if path not in self.paths.values():
                raise fault(f'this game uses two files called "{name}"', span, "rename one of them")


def load_game(game: str, choices: Mapping[str, str] | None = None, notice: Notice = id) -> Ruleset:
    """The game with these settings and optional rules, named as on the command line."""
    return check_game(read_game(game, notice), choices or {})


def load_texts(
    texts: Mapping[str, str], choices: Mapping[str, str] | None = None, language: int = LANGUAGE
) -> Ruleset:
    return check_game(read_texts(texts, language), choices or {})


def read_texts(texts: Mapping[str, str], language: int = LANGUAGE) -> list[File]:
    """The game in the first text, which may use the others by their file names."""

    def fetch(name: str, span: Span) -> Source:
        for known in (name, f"{bare(name)}.race"):
            if known in texts:
                return Source(name, texts[known], language=language)
        raise fault(f'I can\'t find "{name}"', span, "give it among this game's files")

    name, text = next(iter(texts.items()))
    return with_switches_changed(gather(Source(name, text, language=language), fetch))


def every_variant(game_files: list[File]) -> Iterator[tuple[str | None, Ruleset]]:
    """The game as it is usually played, then with each other course and each optional rule in turn."""
    planner = Planner(game_files)
    yield None, check_game(game_files, {})
    yield from _each_alone(planner, planner.each_alone())


def _each_alone(planner: Planner, passes: list[Pass]) -> Iterator[tuple[str, Ruleset]]:
    planner.spend(len(passes))
    report = Report()
    for each in passes:
        with report.gathering():
            yield each.names[0], planner.check(each)
    report.raise_if_any()


def every_example(game_files: list[File]) -> Iterator[tuple[Ruleset, Example]]:
    """Each example with the rules that it runs under: the usual ones, unless it is switched off in those.

    The examples of a game that this one builds on are left out, since they hold for its rules unchanged.
    """
    planner = Planner(game_files)
    usual = check_game(game_files, {})
    built_on = {
        file.source
        for file in game_files[:-1]
        if any(isinstance(each, tree.Game) for each in file.declarations)
    }
    yield from ((usual, each) for each in usual.examples if each.span and each.span.source not in built_on)
    waiting = {
        span
        for span in planner.examples.keys() - {each.span for each in usual.examples}
        if span.source not in built_on
    }
    unrun = {span for span in waiting if span.source is game_files[-1].source}
    for _, ruleset in _each_alone(planner, planner.each_alone(waking=waiting)):
        yield from ((ruleset, each) for each in ruleset.examples if each.span in waiting)
        unrun.difference_update(each.span for each in ruleset.examples)
    for _, ruleset in _each_alone(planner, planner.with_wakers() if unrun else []):
        yield from ((ruleset, each) for each in ruleset.examples if each.span in unrun)
        unrun.difference_update(each.span for each in ruleset.examples)
    if unrun:
        hint = "it names something that is off: put it under an optional rule that it needs, or delete it"
        raise fault("I can't find the rules to run this example with", min(unrun, key=place_of), hint)
