"""Nested sentences as a flat list of lines, which can break anywhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from racedsl.english.grammar.prose import NOTHING, Phrase, Sentence

_DEEPEST = 5


@dataclass(frozen=True)
class RuleLine:
    form: ClassVar[str] = "line"
    text: Phrase
    label: Phrase = NOTHING
    style: Literal["rule", "flavour", "heading"] = "rule"
    indent: int = 0
    marker: str = ""


def lines_of(sentences: Sequence[Sentence], *, numbered: bool = False) -> list[RuleLine]:
    """A lone step needs no number."""
    if numbered and sum(not each.continues for each in sentences) > 1:
        return list(_lines(sentences, 1, "1."))
    return list(_lines(sentences, 0, ""))


def _lines(sentences: Sequence[Sentence], indent: int, marker: str) -> Iterator[RuleLine]:
    count = 0
    for sentence in sentences:
        count += not sentence.continues
        own = "" if sentence.continues or sentence.label else f"{count}." if marker == "1." else marker
        yield RuleLine(sentence.text, sentence.label, indent=min(indent, _DEEPEST), marker=own)
        # Labels set a roll's details apart well enough, and a card has no width to spare.
        flush = not sentence.label and all(step.label for step in sentence.steps)
        yield from _lines(sentence.steps, indent + (not flush), "•")
