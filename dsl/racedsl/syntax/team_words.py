"""The author's own word for a team, which a game's first line gives."""

import re
from functools import lru_cache
from typing import NamedTuple

from racedsl.diagnostics.source import Source
from racedsl.syntax.grammar import keywords
from racedsl.syntax.lexer import Word, word_at

_GAME_LINE = re.compile(r"^[ \t]*game\b.*?\bfor +(?:\d+ +to +)?\d+ +([a-z]+)[ \t]*(?:#.*)?$", re.MULTILINE)
# Spelling can't tell "ponies" from "zombies", so every singular that a plural may have is taken.
_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("i", "us")),
    *(("ae", "a"), ("ice", "ouse"), ("eese", "oose"), ("people", "person"), ("ren", ""), ("xen", "x")),
)
_BEFORE_ONE = ("each", "this", "ready", "given", "extend", "replace", "a", "an", ":")


class TeamWords(NamedTuple):
    one: frozenset[str] = frozenset()
    several: frozenset[str] = frozenset()


@lru_cache(maxsize=64)
def team_words(source: Source) -> TeamWords:
    found = _GAME_LINE.search(source.text)
    if found is None:
        return TeamWords()
    word = found[1]
    one = {word.removesuffix(ending) + instead for ending, instead in _ENDINGS if word.endswith(ending)}
    if word.endswith("s"):
        return TeamWords(frozenset(one), frozenset({word}))
    # "Sheep" and "samurai" are their own singulars.
    return TeamWords(frozenset({word, *one}), frozenset({word, f"{word}s"}))


def with_teams(words: list[Word], own: TeamWords) -> list[Word]:
    """The author's word becomes "team" or "teams". One that the language has already keeps its meaning."""
    for place, word in enumerate(words):
        if word.type != "WORD" or not (word in own.one or word in own.several):
            continue
        before = words[max(place - 2, 0) : place]
        if before == [",", "in"]:
            # This is a unit.
            continue
        wants_one = not before or before[-1] in _BEFORE_ONE or before == ["list", "of"]
        spelling = "team" if word in own.one and (wants_one or word not in own.several) else "teams"
        words[place] = word_at(keywords()[spelling], spelling, word.start_pos, word.end_pos)
    return words
