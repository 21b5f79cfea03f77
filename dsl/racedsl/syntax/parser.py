"""Runs the Lark parser."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

import platformdirs
from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from racedsl.problems import Report
from racedsl.source import Source, Span
from racedsl.syntax import layout, mistakes, tree
from racedsl.syntax.building import GRAMMAR, build

_INSERTION = re.compile(r"\{([^{}]*)\}")


def build_lark(**options: Any) -> Lark:
    return Lark(
        GRAMMAR,
        parser="lalr",
        lexer="basic",
        start=["top_level", "formula", "effects", "pattern"],
        propagate_positions=True,
        **options,
    )


@cache
def _lark() -> Lark:
    # Lark's own cache is a predictable pickle in the shared temp folder.
    folder = platformdirs.user_cache_path("racedsl")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return build_lark(cache=str(folder / "grammar.cache"))


def parse_file(source: Source) -> tuple[tree.Declaration, ...]:
    """Every declaration in the file. Raises a Fault with the first mistake of each faulty one."""
    report = Report()
    declarations = []
    for span in layout.declarations_in(source):
        with report.gathering():
            declarations.append(_parse(span, "top_level"))
    report.raise_if_any()
    return tuple(declarations)


def parse_value(span: Span) -> tree.Expression:
    """A table's cell, or what stands between braces in a text."""
    value: tree.Expression = _parse(span, "formula")
    return value


def parse_effects(span: Span) -> tree.Block:
    effects: tree.Block = _parse(span, "effects")
    return effects


def parse_pattern(span: Span) -> tuple[tree.PatternPart, ...]:
    parts: tuple[tree.PatternPart, ...] = _parse(span, "pattern")
    return parts


def parse_text(span: Span) -> tree.Text:
    """Prose, with or without its quotation marks."""
    quoted = len(span.text) > 1 and span.text[0] in '"“”„' and span.text[-1] in '"“”'
    inner = span.part(1, len(span.text) - 1) if quoted else span
    parts: list[str | tree.Expression] = []
    done = 0
    for insertion in _INSERTION.finditer(inner.text):
        parts += [inner.text[done : insertion.start()], parse_value(inner.part(*insertion.span(1)))]
        done = insertion.end()
    parts.append(inner.text[done:])
    return tree.Text(
        span, tuple(re.sub(r"\s+", " ", part) if isinstance(part, str) else part for part in parts if part)
    )


def _parse(span: Span, start: str) -> Any:
    lark = _lark()
    parser = lark.parse_interactive(span.text, start=start)
    words = parser.lexer_thread.lex(parser.parser_state)
    seen: list[Token] = []
    try:
        for token in layout.laid_out(words, span, whole_lines=start == "top_level"):
            parser.feed_token(token)
            seen.append(token)
        end = len(span.text)
        parsed = parser.feed_token(Token("$END", "", end, 1, 1, 1, 1, end))
    except UnexpectedCharacters as error:
        raise mistakes.strange_character(span, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        spellings = {each.name: each.pattern.value for each in lark.terminals if each.pattern.type == "str"}
        expected = {spellings.get(name, name) for name in parser.accepts()}
        raise mistakes.unexpected(span, seen, error.token, expected) from None
    return build(parsed, span, parse_text)
