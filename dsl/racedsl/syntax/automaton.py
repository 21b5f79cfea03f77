"""The grammar as a machine: it splits a line into words, and says how far they fit, building nothing."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import platformdirs
from lark import Lark, Token, UnexpectedCharacters
from lark.parsers.lalr_analysis import Shift

from racedsl.syntax.building import GRAMMAR

# Signs that have no plain twin of the same length, or whose twin would join two names into one.
_SIGNS = {"≥": ">=", "⩾": ">=", "≤": "<=", "⩽": "<=", "−": "-"}
_AS_ONE_SIGN = str.maketrans(dict.fromkeys(_SIGNS, "+"))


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
def lark() -> Lark:
    # Lark's own cache is a predictable pickle in the shared temp folder.
    kept: str | bool = False
    with suppress(OSError, RuntimeError):
        kept = str(platformdirs.user_cache_path("racedsl", ensure_exists=True) / "grammar.cache")
    return build_lark(cache=kept)


@cache
def keywords() -> dict[str, str]:
    """The language's own words and signs, each with the kind that the grammar knows it by."""
    return {each.pattern.value: each.name for each in lark().terminals if each.pattern.type == "str"}


def token(kind: str, value: str, start: int, end: int) -> Token:
    return Token(kind, value, start, 1, 1, 1, 1, end)


def words_of(masked: str, offset: int = 0) -> list[Token]:
    """A line's words, as far as the first character that means nothing. A "player" is a team; "the" goes."""
    parser = lark().parse_interactive(masked.translate(_AS_ONE_SIGN), start="top_level")
    words = []
    try:
        for word in parser.lexer_thread.lex(parser.parser_state):
            if sign := _SIGNS.get(masked[word.start_pos]):
                word = word.update(keywords()[sign], sign)
            elif word in ("player", "players"):
                word = word.update(keywords()[spelling := word.replace("player", "team")], spelling)
            word.start_pos += offset
            word.end_pos += offset
            if word != "the":
                words.append(word)
    except UnexpectedCharacters as error:
        place = error.pos_in_stream or 0
        words.append(token("STRANGE", masked[place], offset + place, offset + place + 1))
    return words


@cache
def _table() -> Any:
    return lark().parse_interactive("", start="top_level").parser_state.parse_conf.parse_table


@dataclass(frozen=True, slots=True)
class State:
    """All that the parser knows at one point. Trying something from here changes nothing."""

    stack: tuple[int, ...]

    @staticmethod
    def at_start(start: str = "top_level") -> "State":
        return State((_table().start_states[start],))

    def follow(self, kinds: Iterable[str]) -> tuple["State", int]:
        """How many of these kinds of word fit, and the state after them if all do."""
        table, stack, count = _table(), list(self.stack), 0
        for kind in kinds:
            while step := table.states[stack[-1]].get(kind):
                action, target = step
                if action is Shift:
                    stack.append(target)
                    break
                del stack[len(stack) - len(target.expansion) :]
                stack.append(table.states[stack[-1]][target.origin.name][1])
                if kind == "$END" and stack[-1] in table.end_states.values():
                    break
            else:
                break
            count += 1
        return State(tuple(stack)), count

    def after(self, kinds: Sequence[str]) -> "State | None":
        state, count = self.follow(kinds)
        return state if count == len(kinds) else None

    def expected(self) -> set[str]:
        """What may come next: keywords as they are spelt, and other kinds of word by their kind."""
        spellings = {kind: word for word, kind in keywords().items()}
        kinds = [kind for kind in _table().states[self.stack[-1]] if kind.isupper() and self.after([kind])]
        return {spellings.get(kind, kind) for kind in kinds}


def kinds_of(words: Iterable[Token], end: str = "_NL") -> list[str]:
    return [*(word.type for word in words), end]
