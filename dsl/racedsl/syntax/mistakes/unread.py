"""What the checker must not hold against a game, because lines of it could not be read."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from racedsl.diagnostics.problems import closest
from racedsl.syntax.grammar import keywords
from racedsl.syntax.layout import SourceLine, starters
from racedsl.syntax.mistakes.recovery import STAND_IN, Reading
from racedsl.syntax.rows import cells_of
from racedsl.syntax.typography import QUOTES, plain_name

_SHAPING = ("use", "import", "team", "kind", "extend", "shared", "is", "remove")
_LONGEST_NAME = 6
_LONGEST_LINE = 600
_RUN = re.compile(r"[^:=,+/|]+")
_WORD = re.compile(r"\w+(?:['.-]\w+)*")
# After these words "Test of Fate" may be one new name. Elsewhere it is more likely a stat of something.
_NAMING = re.compile(
    "rule|action|phase|check|contest|offer|table|setting|define|ladder|kind|chart|features|deck|hands|die|"
    "route|map|board|team|title|strategy|split|let|choose|chooses|as|replace"
)


def unread_names(readings: list[Reading]) -> frozenset[str]:
    """The names that may have been lost, and the first word of each declaration that is left out."""
    names = {STAND_IN} if readings[0].kept else {STAND_IN, "game"}
    for reading in readings:
        if not reading.kept:
            names.add(_meant_as(reading.lines[0]))
        names.update(name for line in reading.absent for name in _names_on(line))
        names.update(name for line in reading.lost for name in _names_meant_on(line))
        names.update(name for line in reading.lines for name in _questions_on(line))
    return frozenset(names)


def can_be_checked(readings: list[Reading]) -> bool:
    """False if something is left out that other lines rest on without naming it."""
    lines = [line for reading in readings for line in reading.lines]

    def names_after(*words: str) -> set[str]:
        return {name for line in lines if line.first_word in words for name in _names_on(line)}

    sorts, parameters = (
        names_after("kind", "features"),
        names_after("rule", "check", "contest", "table", "define"),
    )
    rungs = names_after("ladder") | {
        name for line in lines if line.is_row for name in islice(_names_on(line), 1)
    }
    for reading in readings:
        meant = "" if reading.kept else _meant_as(reading.lines[0])
        if meant in _SHAPING or any(line.first_word in _SHAPING for line in reading.absent):
            return False
        # A parameter takes its type from the ladder of the same name.
        if meant in ("ladder", "features") and parameters.intersection(_names_meant_on(reading.lines[0])):
            return False
        if any(line.first_word in _SHAPING for line in reading.lines):
            for line in reading.lost:
                # A stat decides who holds a kind or features, and a rung of its name would take its place.
                names = list(_names_meant_on(line))
                if sorts.intersection(names) or rungs.intersection(names[:2]):
                    return False
    return True


def _names_on(line: SourceLine) -> Iterator[str]:
    """The names on a sound line that is left out."""
    if line.is_row:
        yield from (plain_name(cell.text.strip(QUOTES)) for cell in cells_of(line.span))
        return
    for before, word in pairwise(["let", *line.words]):
        if not word.islower() and (" of " not in word or _NAMING.fullmatch(before)):
            yield plain_name(word)


def _names_meant_on(line: SourceLine) -> Iterator[str]:
    """On a faulty line any run of words may be a name, whatever its case and the marks in it."""
    names_in_quotes = _NAMING.fullmatch(line.first_word) or line.masked.count('"') % 2
    text = plain_name((line.span.text if names_in_quotes else line.masked)[:_LONGEST_LINE])
    unjoined = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", text)
    for spelling in (text, unjoined, re.sub(r"\b[a-z]+\b|[,=]", "", text)):
        for number, run in enumerate(_RUN.findall(spelling)):
            yield from _phrases(_WORD.findall(run), opens_line=number == 0 and spelling is text)


def _phrases(words: list[str], *, opens_line: bool) -> Iterator[str]:
    for first in range(len(words)):
        before = words[first - 1].lower() if first else ""
        naming = _NAMING.fullmatch(before) or (opens_line and first <= 1 and before not in keywords())
        for last in range(first + 1, min(first + _LONGEST_NAME, len(words)) + 1):
            phrase = words[first:last]
            if "of" in phrase and not (naming and phrase[0].lower() not in keywords()):
                break
            yield " ".join(word if word == "of" else word[0].upper() + word[1:] for word in phrase)


def _questions_on(line: SourceLine) -> Iterator[str]:
    """The checker may pass over a question that uses an unread name, and strategies still name it."""
    if line.first_word in ("choose", "secretly", "gm", "vote", "split"):
        for word, after in pairwise(line.words):
            if word.type == "NAME" and after in ("from", "as", "by", "for"):
                yield plain_name(word)


def _meant_as(heading: SourceLine) -> str:
    """The word that a declaration's heading was probably meant to start with."""
    word = heading.first_word
    return word if word in starters() else closest(word, starters()) or ""
