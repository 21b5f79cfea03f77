"""Follows a game's `use` lines."""

from collections.abc import Callable

from racedsl.diagnostics.problems import Report, fault
from racedsl.diagnostics.source import Source, Span
from racedsl.syntax import tree
from racedsl.syntax.parser import File, read_file

# Given a file's name and the `use` that asks for it.
Fetch = Callable[[str, Span], Source]


__all__ = ["Fetch", "File", "gather"]


def gather(source: Source, fetch: Fetch) -> list[File]:
    """The game's file and all that it uses, each after those that it builds on."""
    files: dict[str, File] = {}
    report = Report()

    def visit(source: Source, users: tuple[str, ...]) -> None:
        file = read_file(source)
        for use in file.declarations:
            if isinstance(use, tree.Use):
                with report.gathering():
                    name = use.file.span.text[1:-1].strip().removesuffix(".race") + ".race"
                    if name in users:
                        circle = " uses ".join((*users[users.index(name) :], name))
                        hint = f'{circle}: delete one of these "use" lines'
                        raise fault("these files use each other in a circle", use.span, hint)
                    if name not in files:
                        visit(fetch(name, use.file.span), (*users, name))
        files[users[-1]] = file

    visit(source, (source.name,))
    if report.problems or not all(file.checkable for file in files.values()):
        # Any name might come from what is missing, so only what could not be read is reported.
        report.add(*(problem for file in files.values() for problem in file.problems))
        report.raise_if_any()
    return list(files.values())
