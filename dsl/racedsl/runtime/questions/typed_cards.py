"""Reading the cards drawn from a real pile, as a person at the table types them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from racedsl.diagnostics.problems import closest, counted, listed
from racedsl.diagnostics.source import tidy
from racedsl.runtime.questions.forms import LONGEST_TEXT, WrongAnswer

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
_DIGITS = {word: str(number) for number, word in enumerate(NUMBER_WORDS)}
_OTHER_SPELLING = _DIGITS | {digits: word for word, digits in _DIGITS.items()}
_BETWEEN_CARDS = (",", "and", "the")
_MOST_LISTED = 6
_LONGEST_QUOTE = 60
# Copies, a number, a word or a sign: cards such as "+1" and "-1" differ by nothing else.
_WORD = re.compile(r'\bx[1-9]\d*|(?:(?<!\w)[-+])?\d+|[^\W\d_]+|[^\s_.:"“”()。-]')
_RESPELLED = str.maketrans(
    {"'": "", "’": "", "&": " and ", "×": " x", "−": "-"}
    | dict.fromkeys(";/、\n", ",")
    | dict.fromkeys("‐–—", "-")
)

_Words = tuple[str, ...]


class _Mention(NamedTuple):
    """Some typed words, and the cards that they could mean."""

    words: _Words
    names: tuple[str, ...]
    exact: bool
    copies: int = 1


_Reading = tuple[_Mention, ...]


def read_cards(typed: str, count: int, pile: str, held: Sequence[str], known: Sequence[str]) -> list[str]:
    """The names of the cards. They are matched against `known`, which gives away nothing of `held`."""
    if len(typed) > LONGEST_TEXT:
        raise WrongAnswer(f"That is too long. Type the {'name' if count == 1 else 'names'} alone.")
    reading, *others = _readings(_words(typed), {name: _words(name) for name in known})
    if others:
        raise WrongAnswer(
            f"That could be {_told(reading)}, or else {_told(others[0])}. Put commas between the cards."
        )
    for words, names, _, _ in reading:
        if len(names) > 1:
            raise WrongAnswer(f'"{_joined(words)}" could be {_few(names, "or")}. Type more of the name.')
    given = sum(mention.copies for mention in reading)
    if given != count:
        found = f"that is {given:,}: {_told(reading)}" if given else "that is none"
        advice = "Put commas between the cards." if count > 1 else "Type its name." * count
        raise WrongAnswer(f"I need {counted(count, 'card')}, and {found}. {advice}".rstrip())
    cards = [mention.names[0] for mention in reading for _ in range(mention.copies)]
    if lacking := Counter(cards) - Counter(held):
        name = next(iter(lacking))
        often = f" {cards.count(name)} times" if cards.count(name) > 1 else ""
        raise WrongAnswer(f"{name} is not in {pile}{often}. Check what was drawn.")
    return cards


def _words(text: str) -> _Words:
    text = unicodedata.normalize("NFKC", tidy(text)).casefold().translate(_RESPELLED)
    return tuple(_WORD.findall(re.sub(r"\bx +(?=\d)", "x", text)))


def _joined(words: _Words) -> str:
    return " ".join(words)[:_LONGEST_QUOTE]


def _told(reading: _Reading) -> str:
    return _few(
        [
            (names[0] if len(names) == 1 else f'"{_joined(words)}"') + (f" x{copies}" if copies > 1 else "")
            for words, names, _, copies in reading
        ],
        "and",
    )


def _few(items: Sequence[str], last: str) -> str:
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} others"]
    return listed(items, last)


def _readings(words: _Words, names: dict[str, _Words]) -> list[_Reading]:
    """The best way to part the words into cards, and another if it is as good."""
    best: dict[int, list[_Reading]] = {0: [()]}

    def offer(end: int, readings: list[_Reading]) -> None:
        rivals = sorted([*best.get(end, []), *readings], key=_doubt)
        tied = (each for each in rivals if _doubt(each) == _doubt(rivals[0]))
        by_meaning = {tuple((mention.names, mention.copies) for mention in each): each for each in tied}
        best[end] = list(by_meaning.values())[:2]

    for start, word in enumerate(words):
        if start in best:
            if word in _BETWEEN_CARDS:
                offer(start + 1, best[start])
            for end, mention in _mentions(words, start, names):
                offer(end, [(*reading, mention) for reading in best[start]])
    if len(words) not in best:
        raise WrongAnswer(_unknown(words, max(best), list(names)))
    return best[len(words)]


def _doubt(reading: _Reading) -> tuple[int, int]:
    # The number wanted has no say, or a name of two words would pass for two cards.
    return sum(not each.exact for each in reading), sum(1 + (each.copies > 1) for each in reading)


def _mentions(words: _Words, start: int, names: dict[str, _Words]) -> Iterator[tuple[int, _Mention]]:
    """Each run of words from `start` that fits a card, with where it ends."""
    places = dict.fromkeys(names, 0)
    for end in range(start + 1, len(words) + 1):
        run = words[start:end]
        places = {name: after for name, at in places.items() if (after := _after(run[-1], names[name], at))}
        if not places:
            return
        exact = [name for name in places if names[name] == run]
        exact = exact or [name for name in places if run == tuple(w for w in names[name] if w != ",")]
        if exact or not {*run} <= {*_BETWEEN_CARDS}:
            mention = _Mention(run, tuple(exact or _by_initials(run, list(places), names)), bool(exact))
            yield end, mention
            if end < len(words) and re.fullmatch(r"x[1-9]\d{0,5}", words[end]):
                yield end + 1, mention._replace(copies=int(words[end][1:]))


def _by_initials(run: _Words, fitting: list[str], names: dict[str, _Words]) -> list[str]:
    """Where the names all begin with the same word, first and last initials tell them apart."""
    if len({names[name][0] for name in fitting}) > 1:
        return fitting
    return [name for name in fitting if run == (names[name][0][0] + names[name][-1][0],)] or fitting


@lru_cache(16384)
def _after(typed: str, name: _Words, start: int) -> int:
    """How far into the name it takes to spell this from the starts of words. 0 if it can't be done."""
    spelled = {0}
    for place, word in enumerate(name[start:], start + 1):
        spellings = (word, _OTHER_SPELLING.get(word, word))
        if typed in spellings:
            return place
        # A number must be whole: 1 is not short for 10.
        if typed.isalpha():
            spelled |= {
                done + size
                for done in spelled
                for spelling in spellings
                for size in range(1, len(spelling) + 1)
                if typed.startswith(spelling[:size], done)
            }
            if len(typed) in spelled:
                return place
    return 0


def _unknown(words: _Words, stuck: int, known: Sequence[str]) -> str:
    commas = [-1, *(place for place, word in enumerate(words) if word == ","), len(words)]
    start, end = max(at for at in commas if at < stuck) + 1, min(at for at in commas if at > stuck)
    near = closest(_joined(words[start:end]), known) or closest(words[stuck], known)
    advice = f"Did you mean {near}?" if near else "Type a card's name, or the starts of its words."
    return f'No card fits "{_joined(words[stuck : stuck + 1])}". {advice}'
