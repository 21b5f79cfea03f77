"""Runs the grammar's tables: says how far some words fit, and gathers those that do under their rules."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from racedsl.syntax.grammar_tables import Kept
from racedsl.syntax.table_cache import tables
from racedsl.syntax.words import Token, keywords, token

# A part with its start and end, which take in any brackets that it has shed.
_Held = tuple[Any, int | None, int]
_JUST_THAT_PART = ((0, False),)


class State(NamedTuple):
    """All that the parser knows at one point. Trying something from here changes nothing."""

    stack: tuple[int, ...]

    @staticmethod
    def at_start(start: str = "top_level") -> "State":
        return State((tables().starts[start],))

    def follow(self, kinds: Iterable[str]) -> tuple["State", int]:
        """How many of these kinds of word fit, and the state after them if all do."""
        steps: list[dict[str, Any]] = tables().steps
        stack, count = list(self.stack), 0
        for kind in kinds:
            while (step := steps[stack[-1]].get(kind)) is not None:
                if type(step) is int:
                    stack.append(step)
                    break
                del stack[len(stack) - step[1] :]
                stack.append(steps[stack[-1]][step[0]])
                if kind == "$END" and stack[-1] in tables().ends:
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
        kinds = [kind for kind in tables().steps[self.stack[-1]] if kind.isupper() and self.after([kind])]
        return {spellings.get(kind, kind) for kind in kinds}


def kinds_of(words: Iterable[Token], end: str = "_NL") -> list[str]:
    return [*(word.kind for word in words), end]


class Parsed(NamedTuple):
    rule: str
    parts: list[Any]
    """Each is a Parsed, a Token, or None for what is absent."""
    start: int | None
    """None if it has no words."""
    end: int


def parse(words: Iterable[Token], start: str) -> Parsed:
    """The words must fit."""
    steps: list[dict[str, Any]] = tables().steps
    states = [tables().starts[start]]
    held: list[_Held] = []
    for word in (*words, token("$END", "", 0, 0)):
        while type(step := steps[states[-1]][word.kind]) is not int:
            made, size, node, kept, lone_part_stands = step
            if not (size == 1 and lone_part_stands and kept == _JUST_THAT_PART):
                taken = held[len(held) - size :]
                held[len(held) - size :] = [_gathered(taken, node, kept, lone_part_stands)]
            del states[len(states) - size :]
            states.append(steps[states[-1]][made])
            if word.kind == "$END" and states[-1] in tables().ends:
                whole: Parsed = held[0][0]
                return whole
        states.append(step)
        held.append((word, word.start, word.end))
    raise AssertionError("the end is never a word of a rule")


def _gathered(taken: list[_Held], node: str, kept: Kept, lone_part_stands: bool) -> _Held:
    parts: list[Any] = []
    for place, opened in kept:
        if place is None:
            parts.append(None)
        elif not opened:
            parts.append(taken[place][0])
        elif parts:
            parts += taken[place][0].parts
        else:
            # Copying a repeated part's list at each repeat would take time as the square of its length.
            parts = taken[place][0].parts
    worded = [each for each in taken if each[1] is not None]
    start, end = (worded[0][1], worded[-1][2]) if worded else (None, 0)
    return parts[0] if lone_part_stands and len(parts) == 1 else Parsed(node, parts, start, end), start, end
