"""Follows a game's `use` lines."""

from collections.abc import Callable
from dataclasses import dataclass

from racedsl.problems import Problem, Report, fault
from racedsl.source import Source, Span
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_file

# Given a file's name and the `use` that asks for it.
Fetch = Callable[[str, Span], Source]


@dataclass(frozen=True)
class File:
    source: Source
    declarations: tuple[tree.Declaration, ...]
    problems: tuple[Problem, ...] = ()
    """Of the lines that could not be read, which are left out of the declarations."""
    unread: frozenset[str] = frozenset()
    """The names on those lines, and the first word of each declaration that is left out whole."""


def gather(source: Source, fetch: Fetch) -> list[File]:
    """The game's file and all that it uses, each after those that it builds on."""
    files: dict[str, File] = {}
    report = Report()

    def visit(source: Source, users: tuple[str, ...]) -> None:
        declarations = parse_file(source)
        for use in declarations:
            if isinstance(use, tree.Use):
                with report.gathering():
                    name = use.file.span.text[1:-1].strip().removesuffix(".race") + ".race"
                    if name in users:
                        circle = " uses ".join((*users[users.index(name) :], name))
                        raise fault("these files use each other in a circle", use.span, circle)
                    if name not in files:
                        visit(fetch(name, use.file.span), (*users, name))
        files[users[-1]] = File(source, declarations)

    visit(source, (source.name,))
    report.raise_if_any()
    return list(files.values())
