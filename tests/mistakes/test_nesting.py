"""No file makes a deep tree, which would overflow the stack of Python in a browser."""

import pytest

from racedsl.diagnostics.source import Source
from racedsl.syntax.grammar import parse
from racedsl.syntax.lexer import words_of
from racedsl.syntax.parse_tree import DEEPEST_TREE, ParseTree
from racedsl.syntax.parser import read_file

SUM, NESTED = "this is too long a sum for one line", "this has too many parts inside each other"
# What comes before the innermost part, what comes after it, and the message.
DEEP = {
    "terms": ("", " + 1", SUM),
    "brackets": ("(1 + ", ")", SUM),
    "not": ("not ", "", NESTED),
    "of": ("Pal of (", ")", NESTED),
    "otherwise": ("1 if yes, otherwise ", "", NESTED),
}


def titles(text):
    return [problem.title for problem in read_file(Source("game.race", text)).problems]


def height(part):
    return 1 + max(map(height, part.children), default=0) if isinstance(part, ParseTree) else 0


@pytest.mark.parametrize("name", DEEP)
def test_a_deep_value_is_refused_and_never_built(name):
    before, after, title = DEEP[name]
    allowed, deep = (f"{before * count}1{after * count}" for count in (50, 200))
    assert (titles(f"define Goal = {allowed}"), titles(f"define Goal = {deep}")) == ([], [title])
    assert height(parse(words_of(deep), "formula")) <= 2 * DEEPEST_TREE + 1


@pytest.mark.parametrize("value", ["(" * 200 + "1" + ")" * 200, "yes" + " and yes" * 200], ids=["()", "and"])
def test_a_long_value_that_is_not_deep_is_read(value):
    assert titles(f"define Goal = {value}") == []


def test_a_long_chain_of_conditions_is_refused_before_it_is_all_read(monkeypatch):
    # The real height takes a second to reach.
    monkeypatch.setattr("racedsl.syntax.mistakes.recovery._HIGHEST_STACK", 4 * DEEPEST_TREE)
    text = "rule Go\n  if yes: finish\n" + "  otherwise if yes\n    finish\n" * 200 + "  ?"
    assert titles(text) == ['this is one "otherwise if" too many']
