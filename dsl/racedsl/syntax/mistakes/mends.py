"""Looks for the small change that would make a faulty line read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from racedsl.diagnostics.problems import Problem, closest
from racedsl.diagnostics.source import Span
from racedsl.syntax.grammar import State, keywords, kinds_of
from racedsl.syntax.layout import SourceLine, starters
from racedsl.syntax.lexer import Word
from racedsl.syntax.mistakes import habits, line_habits
from racedsl.syntax.mistakes.habits import NAME, Habit
from racedsl.syntax.typography import MASKED_TEXT

LONGEST_MENDED = 400
_MOST_MENDS = 6
_FEW_WORDS = 3
_HABITS = [
    *habits.PUNCTUATION,
    *line_habits.STEPS,
    *habits.VALUES,
    *line_habits.DECLARATIONS,
    *habits.UNCLEAR,
]
LOWER_CASE = "the language's own words are in lower case"
_CAPITALS = "each word of a name starts with a capital letter"


@dataclass(frozen=True)
class Mend:
    title: str
    advice: str
    place: tuple[int, int]
    """Of the mistake, in the line before this change."""
    masked: str
    """The line after it."""
    certain: bool = False


@dataclass(frozen=True)
class Trial:
    """A line, tried at one point of the grammar."""

    line: SourceLine
    state: State
    end: str = "_NL"

    @cached_property
    def count(self) -> int:
        """How many of its words fit. Its end counts as one."""
        return self.state.follow(kinds_of(self.line.words, self.end))[1]

    @property
    def reads(self) -> bool:
        return self.count > len(self.line.words)

    @property
    def found(self) -> Word | None:
        """The first word that does not fit, or none if the line stops too soon."""
        return self.line.words[self.count] if self.count < len(self.line.words) else None

    @property
    def place(self) -> tuple[int, int]:
        return self.place_of(self.found) if self.found else (len(self.line.masked),) * 2

    def place_of(self, word: Word) -> tuple[int, int]:
        return word.start_pos - self.line.span.start, word.end_pos - self.line.span.start

    @property
    def span(self) -> Span:
        return self.line.span.part(*self.place)

    @cached_property
    def expected(self) -> set[str]:
        return self.state.follow(kinds_of(self.line.words)[: self.count])[0].expected()

    @property
    def unread(self) -> int:
        """How much of the line is beyond the mistake."""
        return -1 if self.reads else len("".join(self.line.masked[self.place[0] :].split()))

    def of(self, masked: str) -> "Trial":
        kept = masked.lstrip()
        span = self.line.span.part(len(masked) - len(kept), len(self.line.masked))
        return Trial(replace(self.line, span=span, masked=kept), self.state, self.end)

    def changed(self, start: int, end: int, new: str) -> str:
        return (self.line.masked[:start] + new + self.line.masked[end:]).rstrip()

    def shown(self, masked: str) -> str:
        """A mended line, with the author's texts back in it."""
        texts = (self.line.span.part(*text.span()).text for text in MASKED_TEXT.finditer(self.line.masked))
        neat = re.sub(r" (?=[:,)])|(?<=\() ", "", " ".join(masked.split()))
        return MASKED_TEXT.sub(lambda _: _shortened(next(texts, '""')), neat)


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 50 else f"{text[:40]}…{text[-1]}"


def mended(trial: Trial, *, guessing: bool) -> tuple[Problem, SourceLine | None] | None:
    """The mistake, with the author's own line put right. Also that line, if it is surely what was meant."""
    mends: list[tuple[Mend, Trial]] = []
    latest = trial
    while not latest.reads and len(mends) < _MOST_MENDS and len(latest.line.masked) <= LONGEST_MENDED:
        ways = [*_by_habit(latest), *_by_case(latest), *(_by_guess(latest) if guessing else ())]
        tried = [(mend, latest.of(mend.masked)) for mend in ways]
        better = [each for each in tried if each[1].reads] or [
            (mend, after)
            for mend, after in tried
            if mend.title
            and (after.unread < latest.unread or (mend.certain and after.unread == latest.unread))
        ]
        if not better:
            return None
        mends.append((better[0][0], latest))
        latest = better[0][1]
    if not mends or not latest.reads:
        return None
    # The hint shows every change. The title is for the first that is more than a stray mark.
    mend, before = min(mends, key=lambda each: (each[0].certain, each[0].place[0]))
    hint = f"{mend.advice}: {trial.shown(latest.line.masked)}"
    problem = Problem(mend.title or unexpected(before), before.line.span.part(*mend.place), hint)
    return problem, latest.line if mend.certain else None


def unexpected(trial: Trial) -> str:
    found = trial.found
    if found is None:
        return "this line stops too soon" if trial.end == "_NL" else "this stops too soon"
    if found.type == "TEXT":
        return "I didn't expect text in quotes here"
    text = _shortened(trial.span.text)
    titles = {
        "WORD": f'I don\'t know the word "{text}" here',
        "STRANGE": f'I don\'t know what "{text}" means here',
    }
    return titles.get(found.type, f'I didn\'t expect "{text}" here')


def _sightings(trial: Trial) -> Iterator[tuple[Habit, re.Match[str], str | None]]:
    for habit in _HABITS:
        for pattern, new in habit.mends.items():
            for found in re.finditer(pattern, trial.line.masked):
                yield habit, found, new


def _marked(found: re.Match[str]) -> tuple[int, int]:
    start = found.end() - len(found[0].lstrip())
    return start, start + len(found[0].strip())


def _by_habit(trial: Trial) -> Iterator[Mend]:
    for habit, found, new in _sightings(trial):
        if new is not None:
            # A line that will be checked keeps its length, so that its names keep their places.
            masked = trial.changed(*found.span(), found.expand(new).ljust(len(found[0]) * habit.certain))
            yield Mend(habit.title, habit.advice, _marked(found), masked, habit.certain)


def known_habit(trial: Trial, *, unmendable: bool) -> Problem | None:
    """A habit that stands where the reading stopped, for a line that could not be put right."""
    if len(trial.line.masked) <= LONGEST_MENDED:
        for habit, found, new in _sightings(trial):
            at_it = found.start() <= trial.place[0] < max(found.end(), found.start() + 1)
            if (new is None and (at_it or found.end() == trial.place[0])) or (at_it and not unmendable):
                hint = f"{habit.advice}: {habit.example}" if habit.example else habit.advice
                return Problem(habit.title, trial.line.span.part(*_marked(found)), hint)
    return None


def in_lower_case(masked: str, count: int) -> str:
    """With the first few of the language's words that have capitals put right."""
    for word in _capitalised_keywords(masked)[:count]:
        masked = masked[: word.start()] + word[0].lower() + masked[word.end() :]
    return masked


def _capitalised_keywords(masked: str) -> list[re.Match[str]]:
    words = re.finditer(r"\b[A-Z][A-Za-z]*\b", masked)
    return [word for word in words if word[0].lower() in keywords() or word[0].lower() in ("the", "else")]


def _by_case(trial: Trial) -> Iterator[Mend]:
    """The language's own words, typed with capitals."""
    words = _capitalised_keywords(trial.line.masked)
    for word in words:
        opens = word.start() == 0 and word[0].lower() in starters()
        if word.start() < trial.place[1] and (opens or word.end() >= trial.place[0] - 1):
            yield Mend(LOWER_CASE, "write", word.span(), trial.changed(*word.span(), word[0].lower()), opens)
    for count in range(2, min(len(words), _MOST_MENDS) + 1):
        if trial.of(masked := in_lower_case(trial.line.masked, count)).reads:
            yield Mend(LOWER_CASE, "write", words[0].span(), masked)


def _by_guess(trial: Trial) -> Iterator[Mend]:
    """Slips of one word. Those with no title count only if they put the whole line right."""
    found, (start, end), masked = trial.found, trial.place, trial.line.masked
    allowed = sorted(word for word in trial.expected if word in keywords())
    if found and found.isalpha() and (near := closest(found, filter(str.isalpha, allowed))):
        yield Mend(
            unexpected(trial), f'did you mean "{near}"? Write', trial.place, trial.changed(start, end, near)
        )
    for text in MASKED_TEXT.finditer(masked):
        name = trial.line.span.part(*text.span()).text[1:-1]
        if text.start() == start and "NAME" in trial.expected and len(masked.split('"')) == 3:
            yield Mend(
                "a name has no quotation marks",
                "write",
                text.span(),
                trial.changed(start, end, _titled(name)),
            )
    for joined in re.finditer(r"\b[^\W_]+(?:_[^\W_]+)+|\b[a-z]+(?:[A-Z][a-z]+)+", masked):
        name = _titled(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", joined[0]))
        title = "a name is written as words with capitals, and spaces between them"
        yield Mend(title, "write", joined.span(), trial.changed(*joined.span(), name))
    if "TEXT" in trial.expected and "NAME" not in trial.expected and found and '"' not in masked:
        for stop in (len(masked), masked.find(":", start)):
            quoted = trial.changed(start, stop, f'"{masked[start:stop]}"')
            if start and stop > start:
                yield Mend("this text needs quotation marks", "write", (start, stop), quoted)
    yield from _by_capitals(trial, known=True)
    fitting = [word for word in allowed if trial.of(trial.changed(start, start, f" {word} ")).reads]
    if found and len(fitting) == 1:
        word = fitting[0]
        missing = {",": "a comma", ":": "a colon", ")": "a closing bracket"}.get(word, f'"{word}"')
        yield Mend(
            f"{missing} is missing before this",
            "write",
            trial.place,
            trial.changed(start, start, f" {word} "),
        )
    if not found and ")" in allowed:
        yield Mend("a bracket is never closed", "write", (masked.rfind("("),) * 2, masked + ")")
    if found and found.isalpha() and found.islower():
        swaps = [
            word for word in allowed if word.isalpha() and trial.of(trial.changed(start, end, word)).reads
        ]
        # Where many words could stand, that only one fits the rest of the line is luck.
        if len(swaps) == 1 and len(allowed) <= _FEW_WORDS:
            yield Mend(
                "", f'I expected "{swaps[0]}". Write', trial.place, trial.changed(start, end, swaps[0])
            )
    yield from _by_capitals(trial, known=False)
    if found and found.type not in ("NAME", "NUMBER", "TEXT", "DICE") and (start or not found.isalpha()):
        yield Mend("", "if it adds nothing, leave it out", trial.place, trial.changed(start, end, ""))


def _titled(words: str) -> str:
    return " ".join(word if word == "of" else word[:1].upper() + word[1:] for word in words.split(" "))


def _by_capitals(trial: Trial, *, known: bool) -> Iterator[Mend]:
    """A name, or its little words, typed in lower case. A `known` one is spelt properly elsewhere."""
    masked, (start, _) = trial.line.masked, trial.place
    words = [word.span() for word in re.finditer(r"[^\W\d][\w'-]*", masked)]
    here = next((number for number, (_, end) in enumerate(words) if end > start), len(words) - 1)
    runs = [
        (first, last)
        for first in range(max(here - 3, 0), here + 1)
        for last in range(max(here - 1, first), min(here + 4, len(words)))
    ]
    for first, last in sorted(runs, key=lambda run: (run[0] - run[1]) * (1 if known else -1)):
        place = words[first][0], words[last][1]
        typed = masked[slice(*place)]
        if not re.fullmatch(r"[\w' -]+", typed) or re.fullmatch(NAME, typed):
            continue
        if first == 0 and typed.split()[0] in starters():
            continue
        # The language's own words are seldom meant as a name, unless they stand between two of its words.
        inside = typed[0].isupper() and typed.split()[-1][0].isupper() and "is" not in typed.split()
        if not (known or inside) and any(word in keywords() for word in typed.split()):
            continue
        spellings = [
            name for name in (_titled(typed), typed.upper()) if _is_in(trial.line.span.source.text, name)
        ]
        if spellings or not known:
            name = (*spellings, _titled(typed))[0]
            changed = trial.changed(*place, name)
            sure = known or (
                0 < first <= last < len(words) - 1
                and masked[words[first - 1][0]].isupper()
                and masked[words[last + 1][0]].isupper()
            )
            if trial.of(changed).reads or (known and trial.found and trial.found.type == "WORD"):
                advice = "write" if sure else "if it is a name, each word needs a capital"
                yield Mend(_CAPITALS if sure else "", advice, place, changed)


def _is_in(text: str, name: str) -> bool:
    place = text.find(name)
    return place >= 0 and bool(re.compile(rf"\b{re.escape(name)}\b").search(text, place))
