"""Lark's parser for grammar.lark: the tree of some words, and how far others would fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from racedsl.syntax.parse_tree import ParseTree

GRAMMAR = files("racedsl.syntax").joinpath("grammar.lark").read_text(encoding="utf-8")

_parser: Lark | None = None


def build_lark(**options: Any) -> Lark:
    return Lark(
        GRAMMAR,
        parser="lalr",
        lexer="basic",
        start=["top_level", "formula", "effects", "pattern"],
        propagate_positions=True,
        tree_class=ParseTree,
        **options,
    )


def lark_parser(cache_file: str | None = None) -> Lark:
    """The one parser. The first call builds it, which takes a second unless it names a cache."""
    global _parser
    _parser = _parser or build_lark(cache=cache_file or False)
    return _parser


@cache
def keywords() -> dict[str, str]:
    """The language's own words and signs, each with its kind."""
    return {each.pattern.value: each.name for each in lark_parser().terminals if each.pattern.type == "str"}


def parse(words: Iterable[Token], start: str) -> ParseTree:
    """The words must fit."""
    parser = lark_parser().parse_interactive(start=start)
    for word in words:
        parser.feed_token(word)
    whole: ParseTree = parser.feed_eof()
    return whole


def kinds_of(words: Iterable[Token], end: str = "_NL") -> list[str]:
    return [*(word.type for word in words), end]


@dataclass(frozen=True)
class State:
    """A point in the grammar. Trying something from here changes nothing."""

    parser: InteractiveParser = field(compare=False)
    stack: tuple[int, ...]
    """Lark's states for what has been begun and not finished. They tell one point from another."""

    @staticmethod
    def of(parser: InteractiveParser) -> "State":
        return State(parser, tuple(parser.parser_state.state_stack))

    @staticmethod
    @cache
    def at_start(start: str = "top_level") -> "State":
        return State.of(lark_parser().parse_interactive(start=start))

    def follow(self, kinds: Sequence[str]) -> tuple["State", int]:
        """How many of these kinds of word fit, and the state after them if all do."""
        if not kinds or kinds[0] not in self.parser.choices():
            return self, 0
        parser = self.parser.copy()
        for count, kind in enumerate(kinds):
            try:
                parser.feed_token(Token(kind, ""))
            except UnexpectedToken:
                return State.of(parser), count
        return State.of(parser), len(kinds)

    def after(self, kinds: Sequence[str]) -> "State | None":
        state, count = self.follow(kinds)
        return state if count == len(kinds) else None

    def expected(self) -> set[str]:
        """What may come next: keywords as they are spelt, and other kinds of word by their kind."""
        spellings = {kind: word for word, kind in keywords().items()}
        return {spellings.get(kind, kind) for kind in self.parser.accepts()}
