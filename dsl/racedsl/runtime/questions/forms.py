"""The typed questions that rules ask.

Each kind knows its usual answer, a random one, how to follow a strategy, how to read what a person types,
and how an answer is named in the journal.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from racedsl.analysis.effort import STEP
from racedsl.diagnostics.problems import listed
from racedsl.diagnostics.source import loose, tidy
from racedsl.model.kinds import Audience
from racedsl.model.statements import Block
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.records.attempts import Prospect

LONGEST_TEXT = 2000
MOST_TRIED = 12
NOTHING = ("none", "nobody", "no one", "no", "0")


class WrongAnswer(ValueError):
    """The message says what is wrong, and what would do."""


@dataclass(kw_only=True)
class Question(ABC):
    name: str
    prompt: str
    team: Team | None
    """The team that it is about."""
    gm_answers: bool = False
    secret: bool = False
    unsure: bool = False
    """Whether there is anything to ask rests on a secret."""
    unknown: bool = False
    """The others must not learn that it is asked at all."""
    plain: bool = False
    """Nothing in it or in its suggested answer rests on a secret, so others may watch it being asked."""
    audience: Audience | None = Audience.EVERYONE
    """Who is told the answer. None where what follows tells it better."""
    told_of_none: Audience | None = None
    """Who is told if there is nothing to choose from."""
    about: Piece | None = None
    """The member or thing in view, for a strategy to look at."""
    settled: bool = False
    """The team's sheet has answered it already, so that only a person may answer otherwise."""
    follow: Callable[[], Any] | None = None
    """Gives the team's strategy's answer, where the question's own `advised` will not do."""

    @property
    def passes_for_a_pause(self) -> bool:
        """The others can't tell it from one, and must not be told which it was."""
        return self.unknown or (self.unsure and self.secret)

    @property
    def answers(self) -> int:
        """0 when nothing can be answered, 1 when there is no choice, and else 2."""
        return 2

    @property
    def effort(self) -> int:
        """What asking it takes from the game's budget."""
        return STEP

    @abstractmethod
    def usual(self) -> Any: ...

    @abstractmethod
    def at_random(self, luck: Random) -> Any: ...

    @abstractmethod
    def advised(self, preferences: Iterable[Any]) -> Any:
        """The first of a strategy's preferences that is allowed, or else the usual answer."""

    def worth_trying(self, luck: Random) -> list[Any]:
        """The answers that a bot weighs when it looks ahead: all of them, or a sample."""
        return [self.usual(), *(self.at_random(luck) for _ in range(MOST_TRIED))]

    @abstractmethod
    def read(self, typed: str) -> Any:
        """The answer that a person typed. Raises WrongAnswer."""

    @abstractmethod
    def written(self, answer: Any) -> Any:
        """The answer as JSON, by name and never by its place in a menu."""

    @abstractmethod
    def restored(self, written: Any) -> Any:
        """The answer that `written` gave. Raises WrongAnswer if it is not allowed now."""

    def shown(self, answer: Any) -> str:
        return str(self.written(answer))


@dataclass(frozen=True)
class Details:
    """What a person should know about an option before choosing it."""

    about: str = ""
    prospects: Sequence[Prospect] = ()
    effects: Block = ()
    stats: Sequence[str] = ()


@dataclass(kw_only=True)
class Choice(Question):
    options: Sequence[Any]
    label: Callable[[Any], str] = str
    details: Callable[[Any], Details] = lambda _: Details()

    @property
    def effort(self) -> int:
        return STEP + 10 * len(self.options)

    @cached_property
    def labels(self) -> list[str]:
        return distinct(map(self.label, self.options))

    def _label_of(self, option: Any) -> str:
        return self.labels[self.options.index(option)]

    def _named(self, label: object) -> Any:
        if label not in self.labels:
            raise WrongAnswer(f'"{label}" is not on offer')
        return self.options[self.labels.index(label)]


def distinct(labels: Iterable[str]) -> list[str]:
    seen: Counter[str] = Counter()
    result = []
    for label in labels:
        seen[label] += 1
        result.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return result


def match_label(typed: str, labels: Sequence[str], *, numbered: bool = True) -> int:
    """Which label a person means by its number, its name, or the start of one of its words."""
    wanted = loose(typed)
    if numbered and re.fullmatch(r"[0-9]{1,9}", wanted):
        if 1 <= int(wanted) <= len(labels):
            return int(wanted) - 1
        raise WrongAnswer(f"There is no option {wanted}. Type a number from 1 to {len(labels)}, or a name.")
    for fits in (str.__eq__, str.startswith, lambda label, start: f" {start}" in label):
        found = [place for place, label in enumerate(labels) if wanted and fits(loose(label), wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            raise WrongAnswer(f'"{typed}" could be {listed((labels[place] for place in found[:6]), "or")}.')
    choices = listed(labels, "or") if len(labels) <= 8 else "one from the list"
    raise WrongAnswer(f'"{typed}" is not on offer. Choose {choices}.')


@dataclass(kw_only=True)
class PickOne(Choice):
    usually: Any = None
    always_asked: bool = False
    """Asked even with one option, so that a person keeps the pace of their own turn."""

    @property
    def answers(self) -> int:
        return min(2, len(self.options) * (1 + self.always_asked))

    def usual(self) -> Any:
        return self.advised(())

    def at_random(self, luck: Random) -> Any:
        return any_of(self.options, luck.random)

    def advised(self, preferences: Iterable[Any]) -> Any:
        return first_allowed(preferences, self.options, self.usually)

    def worth_trying(self, luck: Random) -> list[Any]:
        # Of things that only their numbers tell apart, such as equal cards, one will do.
        options = list({self.label(option): option for option in reversed(self.options)}.values())[::-1]
        return options if len(options) <= MOST_TRIED else luck.sample(options, MOST_TRIED)

    def read(self, typed: str) -> Any:
        return self.options[match_label(tidy(typed).strip(), self.labels)]

    def written(self, answer: Any) -> str:
        return self._label_of(answer)

    def restored(self, written: Any) -> Any:
        return self._named(written)


def yes_or_no(*, usually: bool = False, **settings: Any) -> PickOne:
    return PickOne(
        options=[True, False], label=lambda answer: "yes" if answer else "no", usually=usually, **settings
    )


@dataclass(kw_only=True)
class PickSome(Choice):
    fewest: int
    most: int
    usually: Sequence[Any] = ()
    prospects: Callable[[], Sequence[Prospect]] = tuple
    """What picking none, one, two and so on would lead to."""

    def __post_init__(self) -> None:
        self.most = max(0, min(self.most, len(self.options)))
        self.fewest = max(0, min(self.fewest, self.most))

    @property
    def answers(self) -> int:
        return 1 if self.most == 0 or self.fewest == len(self.options) else 2

    def _filled(self, wanted: Iterable[Any]) -> list[Any]:
        """Equal options, such as two dice that show 6, can each be chosen."""
        left, chosen = Counter(self.options), list[Any]()
        for some, count in ((wanted, self.most), (self.options, self.fewest)):
            for each in some:
                if left[each] and len(chosen) < count:
                    left[each] -= 1
                    chosen.append(each)
        return chosen

    def usual(self) -> list[Any]:
        return self._filled(self.usually)

    def at_random(self, luck: Random) -> list[Any]:
        return luck.sample(self.options, luck.randint(self.fewest, self.most))

    def advised(self, preferences: Iterable[Any]) -> list[Any]:
        return self._filled(list(flattened(preferences)) or self.usually)

    def read(self, typed: str) -> list[Any]:
        typed = tidy(typed).strip()
        whole = loose(typed) in map(loose, self.labels)
        words = (
            typed.split()
            if re.fullmatch(r"[0-9 ]*", typed)
            else [typed]
            if whole
            else re.split(r",|\band\b", typed)
        )
        words = [] if loose(typed) in NOTHING else [word.strip() for word in words if word.strip()]
        return self.restored([self.labels[match_label(word, self.labels)] for word in words])

    def written(self, answer: Any) -> list[str]:
        unused: dict[Any, list[str]] = {}
        for option, label in zip(reversed(self.options), reversed(self.labels), strict=True):
            unused.setdefault(option, []).append(label)
        return [unused[each].pop() for each in answer]

    def restored(self, written: Any) -> list[Any]:
        if not isinstance(written, list) or len(set(map(str, written))) < len(written):
            raise WrongAnswer("Each can be chosen only once.")
        if not self.fewest <= len(written) <= self.most:
            count = f"{self.fewest} to {self.most}" if self.fewest else f"at most {self.most}"
            count = str(self.most) if self.fewest == self.most else count
            raise WrongAnswer(f"Choose {count}, not {len(written)}.")
        return [self._named(label) for label in written]

    def shown(self, answer: Any) -> str:
        return listed(map(self.label, answer)) or "none"


@dataclass(kw_only=True)
class PickNumber(Question):
    low: int
    high: int
    usually: int | None = None
    prospects: Callable[[], Sequence[Prospect]] = tuple

    @property
    def answers(self) -> int:
        return max(0, min(2, self.high - self.low + 1))

    def _nearest(self, number: int) -> int:
        return max(self.low, min(self.high, number))

    def usual(self) -> int:
        return self.low if self.usually is None else self._nearest(self.usually)

    def at_random(self, luck: Random) -> int:
        return luck.randint(self.low, self.high)

    def advised(self, preferences: Iterable[Any]) -> int:
        return self._nearest(next(flattened(preferences), self.usual()))

    def worth_trying(self, luck: Random) -> list[int]:
        return [self.low + (self.high - self.low) * step // (MOST_TRIED - 1) for step in range(MOST_TRIED)]

    def read(self, typed: str) -> int:
        return self.restored(int(typed) if re.fullmatch(r"\s*[-+]?[0-9]{1,15}\s*", typed) else None)

    def written(self, answer: Any) -> Any:
        return answer

    def restored(self, written: Any) -> int:
        if type(written) is not int or not self.low <= written <= self.high:
            raise WrongAnswer(f"Type a whole number from {self.low} to {self.high}.")
        return written


@dataclass(kw_only=True)
class WriteText(Question):
    usually: str = field(default="")

    def usual(self) -> str:
        return self.usually

    def at_random(self, luck: Random) -> str:
        return self.usually

    def advised(self, preferences: Iterable[Any]) -> str:
        return str(next(flattened(preferences), self.usually))

    def read(self, typed: str) -> str:
        return self.restored(typed)

    def written(self, answer: Any) -> Any:
        return answer

    def restored(self, written: Any) -> str:
        if not isinstance(written, str) or len(written) > LONGEST_TEXT:
            raise WrongAnswer(f"Keep it to {LONGEST_TEXT:,} characters.")
        return " ".join(tidy(written).split())


def any_of(options: Sequence[Any], random: Callable[[], float]) -> Any:
    return options[int(random() * len(options))]


def first_allowed(preferences: Iterable[Any], options: Sequence[Any], usually: Any) -> Any:
    for preference in preferences:
        for each in preference if isinstance(preference, (list, tuple)) else (preference,):
            if each in options:
                return each
    return usually if usually in options else options[0]


def flattened(preferences: Iterable[Any]) -> Any:
    for preference in preferences:
        yield from preference if isinstance(preference, list | tuple) else (preference,)
