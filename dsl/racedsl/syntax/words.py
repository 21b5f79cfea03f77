"""Splits a line into words."""

import re
from functools import cache

from racedsl.syntax.table_cache import tables

# Signs that have no plain twin of the same length, or whose twin would join two names into one.
_SIGNS = {"≥": ">=", "⩾": ">=", "≤": "<=", "⩽": "<=", "−": "-"}
_AS_ONE_SIGN = str.maketrans(dict.fromkeys(_SIGNS, "+"))
_SPELLINGS = _SIGNS | {"player": "team", "players": "teams"}


class Token(str):
    """A word or sign, with the kind that the grammar knows it by, and its place in the file."""

    kind: str
    start: int
    end: int

    def respelt(self, keyword: str) -> "Token":
        return token(keywords()[keyword], keyword, self.start, self.end)


def token(kind: str, text: str, start: int, end: int) -> Token:
    word = Token(text)
    word.kind, word.start, word.end = kind, start, end
    return word


def keywords() -> dict[str, str]:
    """The language's own words and signs, each with its kind."""
    return tables().keywords


@cache
def _any_word() -> re.Pattern[str]:
    signs = sorted((each for each in keywords() if not each.isalpha()), key=len, reverse=True)
    patterns = {"SIGN": "|".join(map(re.escape, signs)), **tables().patterns, "STRANGE": "."}
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items()))


def words_of(masked: str, offset: int = 0) -> list[Token]:
    """A line's words, as far as the first character that means nothing. A "player" is a team; "the" goes."""
    kinds, ignored = keywords(), tables().ignored
    words = []
    for found in _any_word().finditer(masked.translate(_AS_ONE_SIGN)):
        if (kind := str(found.lastgroup)) in ignored:
            continue
        start, end = found.span()
        text = _SPELLINGS.get(masked[start:end], found[0])
        if text != "the":
            words.append(token(kinds.get(text, kind), text, offset + start, offset + end))
        if kind == "STRANGE":
            break
    return words
