"""The form in which the lexer and the parser read grammar.lark."""

from pathlib import Path
from typing import NamedTuple

GRAMMAR = Path(__file__).with_name("grammar.lark")

# For each part that a rule keeps: its place in the rule, or None for one in [brackets] that is absent; and
# whether its own parts are taken in its stead.
Kept = tuple[tuple[int | None, bool], ...]
# What it makes, its number of parts, its node's name, what it keeps, and whether a lone part stands for it.
Rule = tuple[str, int, str, Kept, bool]


class Tables(NamedTuple):
    steps: list[dict[str, int | Rule]]
    """By state, and then by kind of word or rule: the next state, or the rule that ends there."""
    starts: dict[str, int]
    ends: set[int]
    keywords: dict[str, str]
    patterns: dict[str, str]
    """For the kinds of word that are not keywords, in the order in which to try them."""
    ignored: set[str]
    word_rules: set[str]
    """Those marked with "!"."""
