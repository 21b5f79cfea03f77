"""What we tell an author when something is wrong, and how it is laid out."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from racedsl.source import Span, loose


@dataclass(frozen=True)
class Problem:
    title: str
    span: Span | None = None
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    """A game with warnings alone still plays and prints."""

    def __str__(self) -> str:
        lines = [f"{self.severity}: {self.title}"]
        margin = " "
        if span := self.span:
            margin = " " * len(str(span.line))
            before = span.line_text[: span.column - 1].expandtabs(4)
            marked = span.text.partition("\n")[0].rstrip()
            lines += [
                f"{margin} ┌─ {span.source.name}:{span.line}:{span.column}",
                f"{span.line} │ {span.line_text.expandtabs(4)}".rstrip(),
                f"{margin} │ {' ' * _width(before)}{'^' * max(1, _width(marked))}",
            ]
        if self.hint:
            lines.append(f"{margin} = {self.hint}")
        return "\n".join(lines)


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else unicodedata.category(letter) != "Mn"
        for letter in text
    )


class Fault(Exception):
    """Something is wrong in a user's file. Holds every problem that was found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems))


class WrongUsage(Fault):
    """The files are sound, but what was asked of them is not: an unknown setting, team or strategy."""


def fault(title: str, span: Span | None = None, hint: str = "") -> Fault:
    return Fault(Problem(title, span, hint))


class Report:
    """Gathers problems, so that one run can show them all."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except WrongUsage:
            raise
        except Fault as found:
            self.problems.update(dict.fromkeys(found.problems))

    def raise_if_any(self) -> None:
        def place(problem: Problem) -> tuple[str, int]:
            return (problem.span.source.name, problem.span.start) if problem.span else ("", 0)

        if self.problems:
            raise Fault(*sorted(self.problems, key=place))


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that was most likely meant, if any is near."""
    by_loose = {loose(candidate): candidate for candidate in known}
    matches = get_close_matches(loose(name), by_loose, n=1, cutoff=0.7)
    return by_loose[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A hint that names the closest, or nothing."""
    near = closest(name, known)
    return f'did you mean "{near}"?' if near else ""


def listed(items: Iterable[str], last: str = "and") -> str:
    """The items as English lists them: "A, B and C"."""
    *leading, final = [*items] or [""]
    return f"{', '.join(leading)} {last} {final}" if leading else final


def pick_by_name(name: str, known: Iterable[str], what: str) -> str:
    """The known name that a person typed on the command line, whatever its case and dashes."""
    names = list(known)
    for candidate in names:
        if loose(candidate) == loose(name):
            return candidate
    choices = f"choose from {listed(names, 'or')}" if names else "this game has none"
    hint = did_you_mean(name, names) or choices
    raise WrongUsage(Problem(f'there is no {what} called "{name}"', hint=hint))
