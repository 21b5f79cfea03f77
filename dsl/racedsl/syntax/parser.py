"""Turns a file, or a piece of one, into the syntax tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from racedsl.diagnostics.problems import Fault, Problem, Report, fault
from racedsl.diagnostics.source import Source, Span
from racedsl.syntax import layout, tree
from racedsl.syntax.building import build
from racedsl.syntax.grammar import State, parse
from racedsl.syntax.layout import SourceLine
from racedsl.syntax.lexer import Word
from racedsl.syntax.mistakes import wording
from racedsl.syntax.mistakes.forms import home_of
from racedsl.syntax.mistakes.mends import Trial, mended
from racedsl.syntax.mistakes.recovery import Reading, read_declaration
from racedsl.syntax.mistakes.unread import can_be_checked, unread_names
from racedsl.syntax.typography import is_quoted

_NOT_IN_A_CELL = re.compile(r'(?:[^"“]*, *)?(if|unless|when|each|for|repeat|choose|secretly)\b')
_INSERTION = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class File:
    source: Source
    declarations: tuple[tree.Declaration, ...]
    problems: tuple[Problem, ...] = ()
    """Of the lines that could not be read, which are left out of the declarations."""
    unread: frozenset[str] = frozenset()
    """The names on those lines, and the first word of each declaration that is left out whole."""
    checkable: bool = True
    """False if what is left out shapes the rest, as a `use` line does, so that names cannot be trusted."""
    removed: tuple[tree.OptionalRule | tree.Course, ...] = ()
    """Those that a variant takes away, which are left out of the declarations."""


def parse_file(source: Source) -> tuple[tree.Declaration, ...]:
    """Every declaration in the file. Raises a Fault with all of its faulty lines."""
    file = read_file(source)
    if file.problems:
        raise Fault(*file.problems)
    return file.declarations


def read_file(source: Source) -> File:
    """All that can be read of a file. Raises a Fault only if it has too many problems to go on."""
    report = Report()
    declarations = []
    readings = []
    for lines in _declarations_in(source):
        readings.append(reading := _best_reading(lines))
        report.add(*reading.problems)
        if reading.kept:
            try:
                whole = Span(source, lines[0].span.start, lines[-1].span.end)
                declarations.append(_build(reading.words, whole, "top_level"))
            except Fault as found:
                report.add(*found.problems)
                reading.kept = False
    if not report.problems:
        return File(source, tuple(declarations))
    problems = tuple(report.problems)
    return File(source, tuple(declarations), problems, unread_names(readings), can_be_checked(readings))


def _declarations_in(source: Source) -> Iterator[list[SourceLine]]:
    """A line at the margin that only lacks its indentation stays with the declaration above."""
    held: list[SourceLine] = []
    for lines in layout.declarations_in(layout.lines_in(source)):
        closes = (
            lines[0].masked == "}"
            and bool(held)
            and held[0].masked.endswith("{")
            and held[-1].lead != lines[0].lead
        )
        if held and not closes and not _is_stray(lines):
            yield held
            held = []
        held += lines
    if held:
        yield held


def _is_stray(lines: list[SourceLine]) -> bool:
    first = lines[0]
    trial = Trial(first, State.at_start())
    before = first.span.source.text[max(first.span.start - 2, 0) : first.span.start]
    if trial.reads or before == "\n\n" or not home_of(first):
        return False
    found = mended(trial, guessing=False)
    return found is None or (found[1] is None and (len(lines) > 1 or first.first_word in ("if", "set")))


def _best_reading(lines: list[SourceLine]) -> Reading:
    usual, *others = layout.TAB_WIDTHS
    reading = read_declaration(lines, usual)
    if reading.problems and {" ", "\t"} <= {blank for line in lines for blank in line.lead}:
        return min(
            [reading, *(read_declaration(lines, each) for each in others)],
            key=lambda each: len(each.problems),
        )
    return reading


def parse_value(span: Span) -> tree.Expression:
    """A table's cell, or what stands between braces in a text."""
    value: tree.Expression = _parse_piece(span, "formula")
    return value


def parse_effects(span: Span) -> tree.Block:
    if found := _NOT_IN_A_CELL.match(span.text):
        hint = 'put its steps under a heading such as "rule Ambush", and write just "Ambush" here'
        raise fault(f'a cell holds only simple steps, and no "{found[1]}"', span.part(*found.span(1)), hint)
    effects: tree.Block = _parse_piece(span, "effects")
    return effects


def parse_pattern(span: Span) -> tuple[tree.PatternPart, ...]:
    parts: tuple[tree.PatternPart, ...] = _parse_piece(span, "pattern")
    return parts


def parse_text(span: Span) -> tree.Text:
    """Prose, with or without its quotation marks."""
    inner = span.part(1, span.end - span.start - 1) if is_quoted(span.text) else span
    inner = inner.stripped() if span.text.startswith(("«", "‹")) else inner
    written = inner.text
    parts: list[str | tree.Expression] = []
    done = 0
    for insertion in _INSERTION.finditer(written):
        parts += [written[done : insertion.start()], parse_value(inner.part(*insertion.span(1)))]
        done = insertion.end()
    parts.append(written[done:])
    return tree.Text(
        span, tuple(_as_shown(part) if isinstance(part, str) else part for part in parts if part)
    )


def _as_shown(text: str) -> str:
    return re.sub(r"\s+", " ", text).replace("\\|", "|")


# Each pass of the checker asks for the same cells.
@lru_cache(maxsize=4096)
def _parse_piece(span: Span, start: str) -> Any:
    trial = Trial(layout.line_in(span.stripped()), State.at_start(start), "$END")
    if not trial.line.words:
        raise fault("a value is missing here", span, "write one, such as 5 or Wear")
    if not trial.reads:
        raise Fault(wording.explain(trial)[0])
    return _build(trial.line.words, span, start)


def _build(words: list[Word], whole: Span, start: str) -> Any:
    return build(parse(words, start), whole, parse_text)
