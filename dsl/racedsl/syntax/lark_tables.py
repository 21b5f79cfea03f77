"""Has Lark work out the grammar's tables. Nothing else imports Lark."""

import sys
from typing import Any

from lark import Lark
from lark.parsers.lalr_analysis import Shift

from racedsl.syntax.grammar_tables import GRAMMAR, Kept, Rule, Tables


def build_lark(**options: Any) -> Lark:
    starts = ["top_level", "formula", "effects", "pattern"]
    return Lark(GRAMMAR.read_text(encoding="utf-8"), parser="lalr", lexer="basic", start=starts, **options)


def work_out_tables() -> Tables:
    lark = build_lark()
    table = lark.parse_interactive("", start="top_level").parser_state.parse_conf.parse_table
    rules = {rule: _rule(rule) for rule in lark.rules}
    steps = [
        {_plain(kind): to if action is Shift else rules[to] for kind, (action, to) in row.items()}
        for _, row in sorted(table.states.items())
    ]
    patterns = sorted(
        (each for each in lark.terminals if each.pattern.type == "re"), key=lambda each: -each.priority
    )
    return Tables(
        steps,
        dict(table.start_states),
        set(table.end_states.values()),
        {each.pattern.value: _plain(each.name) for each in lark.terminals if each.pattern.type == "str"},
        {_plain(each.name): each.pattern.to_regexp() for each in patterns},
        set(map(_plain, lark.ignore_tokens)),
        {_plain(rule.origin.name) for rule in lark.rules if rule.options.keep_all_tokens},
    )


def _plain(name: object) -> str:
    """Some names are Lark's own tokens. One copy of each keeps the cache small."""
    return sys.intern(str(name))


def _rule(rule: Any) -> Rule:
    made, node = _plain(rule.origin.name), _plain(rule.alias or rule.origin.name)
    return made, len(rule.expansion), node, _kept(rule), rule.options.expand1 and not rule.alias


def _kept(rule: Any) -> Kept:
    kept: list[tuple[int | None, bool]] = []
    parts = enumerate(rule.expansion)
    for absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if absent:
            kept.append((None, False))
            continue
        place, part = next(parts)
        if not part.is_term or rule.options.keep_all_tokens or not part.filter_out:
            kept.append((place, not part.is_term and part.name.startswith("_")))
    return tuple(kept)
