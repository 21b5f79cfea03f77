"""Lines and indentation: what stands between the lexer and the grammar."""

import re
from collections.abc import Iterator

from lark import Token

from racedsl.problems import fault
from racedsl.source import Source, Span

DEEPEST_INDENT = 10
_TAB_WIDTH = 4
_DECLARATION_START = re.compile(r"^[^\s#|]", re.MULTILINE)
_FIRST_WORDS = re.compile(r"^[ \t]*(?=[^\s#])", re.MULTILINE)
_CONTINUES = {",", "and", "or", "="}


def declarations_in(source: Source) -> Iterator[Span]:
    """Each declaration's text, so that a mistake in one hides nothing in the others."""
    first = _FIRST_WORDS.search(source.text)
    if first is None:
        return
    starts = [
        first.end(),
        *(match.start() for match in _DECLARATION_START.finditer(source.text, first.end() + 1)),
    ]
    for start, end in zip(starts, [*starts[1:], len(source.text)], strict=True):
        yield Span(source, start, end)


def laid_out(tokens: Iterator[Token], span: Span, *, whole_lines: bool) -> Iterator[Token]:
    """The tokens with indentation marked, continued lines joined, and the word "the" dropped."""
    depths = [0]
    previous = ""
    line_end: Token | None = None
    for token in tokens:
        if token.type == "_NL":
            line_end = token if whole_lines and previous not in _CONTINUES else None
            continue
        if line_end is not None:
            yield _mark("_NL", line_end.start_pos)
            yield from _indentation(line_end.rpartition("\n")[2], token, depths, span)
            line_end = None
        previous = token.value
        if token != "the":
            yield token
    if whole_lines:
        end = len(span.text.rstrip()) if line_end is None else line_end.start_pos
        yield _mark("_NL", end)
        yield from (_mark("_DEDENT", end) for _ in depths[1:])


def _indentation(blanks: str, first: Token, depths: list[int], span: Span) -> Iterator[Token]:
    depth = len(blanks.expandtabs(_TAB_WIDTH))
    here = span.part(first.start_pos or 0, first.end_pos or 0)
    if depth > depths[-1]:
        depths.append(depth)
        if len(depths) > DEEPEST_INDENT:
            raise fault("this line is nested too deeply", here, "move the inner lines to a rule of their own")
        yield _mark("_INDENT", first.start_pos)
    elif depth not in depths:
        shallower = max(known for known in depths if known < depth)
        deeper = min(known for known in depths if known > depth)
        raise fault(
            "this line's indentation matches none of the lines above it",
            here,
            f"it starts with {depth} spaces: use {shallower} or {deeper}",
        )
    while depth < depths[-1]:
        depths.pop()
        yield _mark("_DEDENT", first.start_pos)


def _mark(kind: str, position: int | None) -> Token:
    return Token(kind, "", position, 1, 1, 1, 1, position)
