"""Runs the Lark parser, and builds the syntax tree from what it returns."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

import platformdirs
from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from racedsl.problems import Report, fault
from racedsl.source import Source, Span
from racedsl.syntax import layout, mistakes, tree
from racedsl.syntax.operators import COMPARATORS, Op

LONGEST_NUMBER = 15
DEEPEST_EXPRESSION = 60

_NODES = {
    re.sub(r"(?<=[a-z])(?=[A-Z])", "_", node.__name__).lower(): node for node in tree.Node.__subclasses__()
}
# Rules that end in a repeated part: how many parts come before it.
_REPEATS_AFTER = {"formula_use": 1, "rolling": 0}
_GRAMMAR = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
_WORD_RULES = frozenset(re.findall(r"^!(\w+):", _GRAMMAR, re.MULTILINE))
_INSERTION = re.compile(r"\{([^{}]*)\}")


def build_lark(**options: Any) -> Lark:
    return Lark(
        _GRAMMAR,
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
    return _build(parsed, span, 0)


def _build(parsed: Tree[Token] | Token | None, whole: Span, depth: int) -> Any:
    if not isinstance(parsed, Tree):
        return parsed and str(parsed)
    rule = str(parsed.data)
    span = whole if parsed.meta.empty else whole.part(parsed.meta.start_pos, parsed.meta.end_pos)
    if depth > DEEPEST_EXPRESSION:
        raise fault("this is too long a sum for one line", span, 'name a part of it with "let" or "define"')
    parts = [_build(child, whole, depth + 1) for child in parsed.children]
    if rule in _WORD_RULES:
        return " ".join(parts)
    if rule.startswith("op_"):
        return tree.Operation(span, Op[rule.removeprefix("op_").upper()], tuple(parts))
    if special := _special(rule, span, parts):
        return special
    if rule in _REPEATS_AFTER:
        parts[_REPEATS_AFTER[rule] :] = [tuple(parts[_REPEATS_AFTER[rule] :])]
    return _NODES[rule](span, *parts) if rule in _NODES else tuple(parts)


def _special(rule: str, span: Span, parts: list[Any]) -> tree.Node | None:
    """The rules whose node is not simply their parts."""
    match rule:
        case "name" | "word" | "built_in":
            return tree.Name(span, " ".join(" ".join(parts).replace("’", "'").split()))
        case "number":
            return tree.Number(span, _number(parts[0], span))
        case "percent":
            return tree.Percent(span, _number(parts[0], span))
        case "text":
            return parse_text(span)
        case "row":
            return tree.Row(span.stripped(), _cells(span.stripped()))
        case "comparison":
            return tree.Operation(span, COMPARATORS[parts[1]], (parts[0], parts[2]))
        case "dice_are":
            return tree.Operation(span, Op.IS, (tree.Name(span.part(0, 4), "dice"), parts[0]))
        case "kind":
            return tree.Kind(span, parts[0], parts[1] or (), parts[2] or ())
        case "stored_field":
            return tree.StoredField(span, parts[0], parts[1], parts[2], parts[3] or (), parts[4])
        case "trial" if not isinstance(parts[0], tuple):
            return tree.Trial(span, (parts[0],), parts[1])
        case "short_body":
            return tree.Body(span, (), (), tuple(parts))
        case "short_ladder":
            name, rungs, notes = parts
            rows = tuple(tree.Row(each.span, (each.span,)) for each in (name, *rungs))
            return tree.Ladder(span, name, notes, rows)
    return None


def _number(digits: str, span: Span) -> int | Fraction:
    if len(digits) > LONGEST_NUMBER:
        raise fault("this number is too long", span, f"the limit is {LONGEST_NUMBER} digits")
    value = Fraction(digits)
    return value.numerator if value.denominator == 1 else value


def _cells(row: Span) -> tuple[Span, ...]:
    cells = [row.part(*cell.span(1)).stripped() for cell in re.finditer(r"\|([^|]*)", row.text)]
    return tuple(cells[:-1] if row.text.endswith("|") else cells)
