"""Finds names in an author's sentences and lines."""

import re
from collections.abc import Iterable, Iterator

from racedsl.diagnostics.source import Source, Span
from racedsl.model.expressions import Text
from racedsl.model.sheets import Sheet

_WORD = re.compile(r"\w+")
_UP_TO_COMMENT = re.compile(r'^([^"“”|#]*)#.*')


class NameFinder:
    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[tuple[str, ...], dict[str, None]] = {}
        self._lengths: dict[str, set[int]] = {}
        for name in names:
            if words := tuple(_WORD.findall(name)):
                self._names.setdefault(words, {})[name] = None
                self._lengths.setdefault(words[0], set()).add(len(words))

    def names_in(self, text: str) -> Iterator[str]:
        """The longest name wins, so that "Team Strength" is no mention of "Strength"."""
        words, place = _WORD.findall(text), 0
        while place < len(words):
            if words[place] not in self._lengths:
                place += 1
                continue
            lengths = sorted(self._lengths[words[place]], reverse=True)
            phrases = (tuple(words[place : place + length]) for length in lengths)
            found = next((phrase for phrase in phrases if phrase in self._names), ())
            yield from self._names.get(found, ())
            place += len(found) or 1


def prose_in(parts: Iterable[object]) -> Iterator[str]:
    """The sentences among these parts of a ruleset, and on any cards among them."""
    for part in parts:
        words = (
            part.parts if isinstance(part, Text) else part.values.values() if isinstance(part, Sheet) else ()
        )
        yield from (each for each in words if isinstance(each, str))


def lines_of(source: Source) -> Iterator[tuple[int, int, str]]:
    """The number, indentation and text of each line that is more than a comment."""
    for number, line in enumerate(source.text.expandtabs(4).split("\n"), 1):
        if text := _UP_TO_COMMENT.sub(r"\1", line).strip():
            yield number, len(line) - len(line.lstrip()), text


def first_line(span: Span) -> Span:
    return span.part(0, len(span.text.partition("\n")[0].rstrip()))
