"""A user's text file, and places in it."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

RULESET_ENDING = re.compile(r"(\.race(\.txt)?)+$", re.IGNORECASE)
LANGUAGE = 2

_LINE_END = re.compile(r"\r\n?|[\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f\u3000]")
# Control and direction characters could rewrite the reader's terminal.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)


def tidy(text: str) -> str:
    """The text with one spelling for line ends, spaces and accents, and nothing unprintable."""
    text = _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def one_line(text: object) -> str:
    """A file's name, a cell or a typed value, fit to be shown."""
    return re.sub(r"[\n\t]", " ", tidy(str(text)))


@lru_cache(maxsize=4096)
def loose(name: str) -> str:
    """The form in which names from a command line, a prompt or a spreadsheet are compared."""
    name = unicodedata.normalize("NFKC", tidy(name))
    return " ".join(re.sub(r"[-_]", " ", name).replace("’", "'").casefold().split())


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str
    path: Path | None = None
    """Where it was read from, if it was a file."""
    language: int = LANGUAGE
    """The version that it is read as, which is an earlier one only for the rules in an earlier save."""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @property
    def whole(self) -> "Span":
        return Span(self, 0, len(self.text))


@dataclass(frozen=True, slots=True)
class Span:
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def line_text(self) -> str:
        end = self.source.text.find("\n", self.start)
        return self.source.text[self.start - self.column + 1 : end if end >= 0 else None]

    def part(self, start: int, end: int) -> "Span":
        """A piece of this span, counted from its start."""
        return Span(self.source, self.start + start, self.start + end)

    def stripped(self) -> "Span":
        text = self.text
        start = len(text) - len(text.lstrip())
        return self.part(start, start + len(text.strip()))


def place_of(span: Span | None) -> tuple[str, int]:
    """A key that sorts by file, and then in the order of reading."""
    return (span.source.name, span.start) if span else ("", 0)


def bare(name: str) -> str:
    """The name without `.race` or `.race.txt`."""
    return RULESET_ENDING.sub("", name)
