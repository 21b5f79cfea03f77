"""Lines and indentation: what stands between a file's text and the grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from racedsl.diagnostics.source import Source, Span
from racedsl.syntax import rows
from racedsl.syntax.commas import with_steps_apart
from racedsl.syntax.grammar import State
from racedsl.syntax.lexer import Word, word_at, words_of
from racedsl.syntax.specimen import SPECIMEN
from racedsl.syntax.team_words import team_words, with_teams
from racedsl.syntax.typography import masked_line

DEEPEST_INDENT = 10
# The usual width first. The others are tried on a declaration that mixes tabs with spaces and does not read.
TAB_WIDTHS = (4, 8, 2)
_LINE = re.compile(r"^([ \t]*+)(?!```|~~~)(\S.*)", re.MULTILINE)
_GOES_ON = re.compile(r"(?:[,=]|\band|\bor);?\Z")
# How far past its heading a table stands, however its rows were pasted.
_HALF_STEP = 0.5
_LONGEST_NEIGHBOUR = 2000


@dataclass(frozen=True)
class SourceLine:
    """One line as the grammar sees it, with any that continue it."""

    span: Span
    masked: str
    lead: str = ""
    is_row: bool = False

    @cached_property
    def words(self) -> list[Word]:
        if self.is_row:
            return [word_at("ROW", "|", self.span.start, self.span.end)]
        source = self.span.source
        words = with_teams(words_of(self.masked, self.span.start), team_words(source))
        return with_steps_apart(words, source.text)

    @property
    def first_word(self) -> str:
        """In lower case, as it was probably meant."""
        found = None if self.is_row else re.match(r'[^\w"]*(?:[Tt]he\s+)?(\w+)', self.masked)
        if found and found[1] in team_words(self.span.source).one and found[1] not in starters():
            return "team"
        return found[1].lower() if found else ""

    @property
    def is_note(self) -> bool:
        return self.masked.startswith('"') or self.first_word == "ruling"

    def depth(self, tab_width: int = TAB_WIDTHS[0]) -> int:
        return len(self.lead.expandtabs(tab_width))


def line_in(span: Span) -> SourceLine:
    """A cell, or what stands between braces, as a line of its own."""
    return SourceLine(span, masked_line(span.text.replace("\n", " "), 0))


@cache
def starters() -> tuple[str, ...]:
    """The language's words that begin a line."""
    return tuple(dict.fromkeys(re.findall(r"^ *([a-z]+|GM)\b", SPECIMEN, re.MULTILINE)))


def lines_in(source: Source) -> list[SourceLine]:
    """Every line but blank ones, comments and the fences that a chat puts round a file."""
    text, done = source.text, 0
    lines: list[SourceLine] = []
    heading: SourceLine | None = None
    while found := _LINE.search(text, done):
        lead, start, done = found[1], found.start(2), found.end()
        if _is_row(found, lines[-1] if lines else None, heading):
            lines.append(SourceLine(Span(source, start, done).stripped(), "|", lead, is_row=True))
        elif not found[2].startswith("#"):
            masked = _with_continuations(text, start, len(lead.expandtabs(TAB_WIDTHS[0])))
            done = start + len(masked)
            heading = SourceLine(Span(source, start, start + len(masked.rstrip())), masked.rstrip(), lead)
            lines.append(heading)
    return lines


def _is_row(found: re.Match[str], previous: SourceLine | None, heading: SourceLine | None) -> bool:
    lead, line = found.groups()
    if line.startswith("|") or previous is None:
        return line.startswith("|")
    if not previous.is_row and "\t" not in line and "|" not in line:
        return False
    start, end = previous.span.start, min(previous.span.end, previous.span.start + _LONGEST_NEIGHBOUR)
    following = _LINE.search(found.string, found.end())
    around = rows.Surroundings(
        heading=heading.lead + heading.masked[:_LONGEST_NEIGHBOUR] if heading else "",
        row_above=previous.lead + found.string[start:end] if previous.is_row else "",
        below=following[0] if following else "",
    )
    return rows.is_unbarred_row(lead + line, around, starters())


def _with_continuations(text: str, start: int, depth: int) -> str:
    pieces = [masked_line(text, start)]
    done, last = start + len(pieces[0]), pieces[0].rstrip()
    while _GOES_ON.search(last[-5:]) and (found := _LINE.search(text, done)):
        below = len(found[1].expandtabs(TAB_WIDTHS[0]))
        if not found[2].startswith("#") and (below < max(depth, 1) or found[2].startswith("|")):
            break
        pieces += [" " * (found.start(2) - done), masked_line(text, found.start(2))]
        done, last = found.start(2) + len(pieces[-1]), pieces[-1].rstrip() or last
    return "".join(pieces)


def declarations_in(lines: list[SourceLine]) -> Iterator[list[SourceLine]]:
    """Each declaration's lines. They start at the margin, wherever that is in this file."""
    # A pasted file often loses the indentation of its first line alone.
    skipped = 1 if lines and lines[0].first_word in ("game", "library") else 0
    margin = min(
        (line.depth() for line in lines[skipped:] if not line.is_row and not line.is_note), default=0
    )
    starts = [
        number
        for number, line in enumerate(lines)
        if number == 0 or (not line.is_row and line.depth() <= margin)
    ]
    for start, end in zip(starts, [*starts[1:], len(lines)][: len(starts)], strict=True):
        first = lines[start]
        yield [
            first if start else SourceLine(first.span, first.masked, " " * margin, first.is_row),
            *lines[1 + start : end],
        ]


@dataclass(frozen=True, slots=True)
class Position:
    """Where the reading of a declaration stands, between two lines."""

    state: State
    depths: tuple[float, ...] = ()
    """Of each block that is open, outermost first."""

    def entering(self, line: SourceLine, tab_width: int) -> tuple[list[str], tuple[float, ...]] | None:
        """The blocks that open or close before a line, and the depths then. None if its depth is unknown."""
        depth, depths = line.depth(tab_width), self.depths
        if not depths:
            return [], (depth,)
        if line.is_row:
            return self._entering_row(depth)
        if depths[-1] % 1 and depth > depths[-2]:
            return [], (*depths[:-1], depth)
        if depth > depths[-1]:
            return ["_INDENT"], (*depths, depth)
        return self._closing(len(depths) - 1 - depths.index(depth)) if depth in depths else None

    def _closing(self, count: int) -> tuple[list[str], tuple[float, ...]]:
        return ["_DEDENT"] * count, self.depths[: len(self.depths) - count]

    def _entering_row(self, depth: int) -> tuple[list[str], tuple[float, ...]]:
        """A row belongs to the nearest line that can have rows, however it is indented."""
        depths = self.depths
        opening = (["_INDENT"], (*depths, int(depths[-1]) + _HALF_STEP))
        written = [self._closing(len(depths) - 1 - depths.index(depth))] if depth in depths else []
        ways = [*written, self._closing(0), opening, *map(self._closing, range(1, len(depths)))]
        if depth > depths[-1]:
            ways.insert(0, opening)
        return next((way for way in ways if self.state.after([*way[0], "ROW"])), self._closing(0))

    @property
    def ending(self) -> list[str]:
        return [*self._closing(len(self.depths) - 1)[0], "$END"]
