"""Reads games and the files that they use, and turns them into Rulesets."""

from collections.abc import Mapping
from pathlib import Path

from racedsl.check.checker import check_game
from racedsl.check.overlays.files import File, gather
from racedsl.check.overlays.switch_changes import with_switches_changed
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Source, Span, bare
from racedsl.files.grammar_cache import load_grammar
from racedsl.files.locating import BUNDLE, Notice, find_game, find_used
from racedsl.files.reading import LARGEST_FILE, read_source
from racedsl.model.ruleset import Ruleset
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
    load_grammar()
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
