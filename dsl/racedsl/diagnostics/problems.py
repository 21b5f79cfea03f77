"""What we tell an author when something is wrong, and how it is laid out."""

import heapq
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from racedsl.diagnostics.source import Span, loose, place_of

MOST_PROBLEMS = 50
# Of a quoted line, in characters.
_LONGEST_QUOTE = 120
_LONGEST_MESSAGE = 1000
_MOST_COMPARED = 40
_VOWEL_SOUND = re.compile(r"hour|hono|heir|(?!uni[tofqv]|use|eu)[aeiou]", re.IGNORECASE)


@dataclass(frozen=True)
class Problem:
    title: str
    span: Span | None = None
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    """A game with warnings alone still plays and prints."""

    def __str__(self) -> str:
        lines = [f"{self.severity}: {_shortened(self.title)}"]
        margin = " "
        if span := self.span:
            margin = " " * len(str(span.line))
            before, marked, after = _quoted(span)
            lines += [
                f"{margin} ┌─ {span.source.name}:{span.line}:{span.column}",
                f"{span.line} │ {before}{marked}{after}".rstrip(),
                f"{margin} │ {' ' * _width(before)}{'^' * max(1, _width(marked))}",
            ]
        if self.hint:
            lines.append(f"{margin} = {_shortened(self.hint)}")
        return "\n".join(lines)


def _shortened(words: str) -> str:
    """A message may quote a name, and a name may be of any length."""
    half = _LONGEST_MESSAGE // 2
    return words if len(words) <= _LONGEST_MESSAGE else f"{words[:half]}…{words[-half:]}"


def _quoted(span: Span) -> tuple[str, str, str]:
    """The line before, at and after the place. A long one is shortened round the place."""
    line, start = span.line_text, span.column - 1
    end = start + len(line[start : start + span.end - span.start].rstrip())
    first = len(line[:start].expandtabs(4))
    last = len(line[:end].expandtabs(4))
    line = line.expandtabs(4).rstrip().ljust(last)
    if len(line) > _LONGEST_QUOTE:
        cut = max(0, min(first - _LONGEST_QUOTE // 3, len(line) - _LONGEST_QUOTE))
        kept = line[cut : cut + _LONGEST_QUOTE]
        kept = "…" + kept[1:] if cut else kept
        line = kept[:-1] + "…" if cut + _LONGEST_QUOTE < len(line) else kept
        first, last = first - cut, last - cut
    return line[:first], line[first:last], line[last:]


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


class TooManyProblems(Fault):
    """Reading stops here, so that a file of nonsense is refused quickly."""


def fault(title: str, span: Span | None = None, hint: str = "") -> Fault:
    return Fault(Problem(title, span, hint))


class Report:
    """Gathers problems, so that one run can show them all."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}

    def gathering(self) -> "Gathering":
        return Gathering(self)

    def add(self, *problems: Problem) -> None:
        self.problems.update(dict.fromkeys(problems))
        if len(self.problems) > MOST_PROBLEMS:
            stop = Problem(f"I stopped after {MOST_PROBLEMS} problems", hint="mend these, and check again")
            raise TooManyProblems(*self._in_order()[:MOST_PROBLEMS], stop)

    def raise_if_any(self) -> None:
        if self.problems:
            raise Fault(*self._in_order())

    def _in_order(self) -> list[Problem]:
        return sorted(self.problems, key=lambda each: place_of(each.span))


class Gathering:
    """Puts a block's Fault in the report, and goes on. As a `contextmanager` it slowed every line."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def __enter__(self) -> None:
        pass

    def __exit__(self, sort: object, raised: BaseException | None, trace: object) -> bool:
        if raised is None:
            return False
        if isinstance(raised, Fault) and not isinstance(raised, WrongUsage | TooManyProblems):
            self._report.add(*raised.problems)
            return True
        return False


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that was most likely meant, if any is near."""
    wanted = loose(name[:_LONGEST_QUOTE])
    pairs = {wanted[place : place + 2] for place in range(len(wanted))}

    def likeness(candidate: str) -> int:
        return 2 * sum(map(candidate.casefold().__contains__, pairs)) - abs(len(candidate) - len(wanted))

    # A full comparison is slow, so it is kept for the few that share the most pairs of letters.
    likely = heapq.nlargest(_MOST_COMPARED, known, key=likeness)
    by_loose = {loose(candidate[:_LONGEST_QUOTE]): candidate for candidate in likely}
    matches = get_close_matches(wanted, by_loose, n=1, cutoff=0.7)
    return by_loose[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A hint that names the closest, or nothing."""
    near = closest(name, known)
    return f'did you mean "{near}"?' if near else ""


def listed(items: Iterable[str], last: str = "and") -> str:
    """The items as English lists them: "A, B and C"."""
    *leading, final = [*items] or [""]
    return f"{', '.join(leading)} {last} {final}" if leading else final


def article(noun: str) -> str:
    return "an" if _VOWEL_SOUND.match(noun) else "a"


def plural(noun: str) -> str:
    """A noun such as "Stairs" is taken to be one already."""
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    if noun.endswith(("ss", "us", "x", "ch", "sh")):
        return f"{noun}es"
    return noun if noun.endswith("s") else f"{noun}s"


def counted(number: float, noun: str, written: str = "") -> str:
    written = written or f"{number:,}"
    return f"{written} {noun if written == '1' else plural(noun)}"


def quoted_path(path: object) -> str:
    """Double quotes work in every shell."""
    return f'"{path}"' if " " in str(path) else str(path)


def pick_by_name(name: str, known: Iterable[str], what: str) -> str:
    """The known name that a person typed on the command line, whatever its case and dashes."""
    names = list(known)
    for candidate in names:
        if loose(candidate) == loose(name):
            return candidate
    choices = f"choose from {listed(names, 'or')}" if names else "this game has none"
    hint = did_you_mean(name, names) or choices
    raise WrongUsage(Problem(f'there is no {what} called "{name}"', hint=hint))
