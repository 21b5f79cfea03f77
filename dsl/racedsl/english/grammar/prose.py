"""What the English is made of. It is plain data, so that paper and terminal can each lay it out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from racedsl.diagnostics.problems import article
from racedsl.model.kinds import Declared

_LONGEST_PAIR = 130


@dataclass(frozen=True)
class Run:
    text: str
    style: Literal["words", "name", "number", "quote"] = "words"
    about: Declared | None = None
    """What a name stands for, where a reader may need to look it up."""


@dataclass(frozen=True)
class Phrase:
    runs: tuple[Run, ...] = ()

    def __str__(self) -> str:
        return "".join(run.text for run in self.runs)

    def __bool__(self) -> bool:
        return bool(self.runs)

    def capitalised(self) -> "Phrase":
        """An author's names and quotations keep their own case."""
        match self.runs:
            case (Run(style="words", text=text) | Run(style="name", text="it" as text) as first, *rest):
                return Phrase((replace(first, text=text[:1].upper() + text[1:]), *rest))
        return self

    def without(self, opening: str) -> "Phrase":
        match self.runs:
            case (Run(style="words", text=text), *rest) if text.startswith(opening):
                return phrase(text.removeprefix(opening), Phrase(tuple(rest)))
        return self

    def swapped(self, old: "Phrase", new: "Phrase") -> "Phrase":
        """With `new` where `old` first stands."""
        for start in range(len(self.runs)):
            if self.runs[start : start + len(old.runs)] == old.runs:
                return Phrase((*self.runs[:start], *new.runs, *self.runs[start + len(old.runs) :]))
        return self


NOTHING = Phrase()


def phrase(*parts: str | Phrase) -> Phrase:
    runs = (run for part in parts for run in ((Run(part),) if isinstance(part, str) else part.runs))
    return Phrase(tuple(run for run in runs if run.text))


def name(named: Declared | str) -> Phrase:
    return Phrase((Run(named, "name") if isinstance(named, str) else Run(named.name, "name", named),))


def number(text: object) -> Phrase:
    return Phrase((Run(str(text).replace("-", "−").replace("*", " × "), "number"),))


def with_article(noun: Phrase) -> Phrase:
    return phrase(f"{article(str(noun))} ", noun)


def joined(parts: Iterable[Phrase], between: str) -> Phrase:
    return phrase(*[piece for part in parts for piece in (between, part)][1:])


def series(parts: Iterable[Phrase], last: str = "and") -> Phrase:
    *leading, final = parts
    return phrase(joined(leading, ", "), f" {last} ", final) if leading else final


@dataclass(frozen=True)
class Sentence:
    text: Phrase
    steps: tuple["Sentence", ...] = ()
    label: Phrase = NOTHING
    """A run-in heading, such as "Failure" or a modifier's name."""
    continues: bool = False
    """It is the "otherwise" of the sentence before, and not a step of its own."""
    private: bool = False
    """Its words are for the GM, or for the one team that the GM tells."""

    def lines(self, depth: int = 0) -> Iterator[tuple[int, "Sentence"]]:
        """This sentence and all under it, in reading order, each with its depth."""
        yield depth, self
        for step in self.steps:
            yield from step.lines(depth + 1)

    def mentions(self) -> list[Declared]:
        runs = (run for _, line in self.lines() for run in (*line.label.runs, *line.text.runs))
        return [run.about for run in runs if run.about]

    def __str__(self) -> str:
        return "\n".join(
            "  " * depth + (f"{line.label}: {line.text}".rstrip() if line.label else str(line.text))
            for depth, line in self.lines()
        )


def in_a_line(sentences: Sequence[Sentence]) -> str:
    return " ".join(line.strip() for each in sentences for line in str(each).split("\n"))


@dataclass(frozen=True)
class Draft:
    """A sentence with no capital or stop yet, so that it can still become part of another."""

    text: Phrase
    steps: tuple["Draft", ...] = ()
    label: Phrase = NOTHING
    simple: bool = True
    """It has no condition or colon of its own."""
    continues: bool = False
    private: bool = False

    def finished(self) -> Sentence:
        introduces = self.steps and not self.steps[0].label
        ended = not self.text or str(self.text).rstrip("”").endswith((".", "?", "!", ":"))
        text = phrase(self.text.capitalised(), "" if ended else ":" if introduces else ".")
        return Sentence(text, finished(self.steps), self.label, self.continues, self.private)


def finished(drafts: Iterable[Draft]) -> tuple[Sentence, ...]:
    return tuple(draft.finished() for draft in drafts)


def under(lead: Phrase, steps: Sequence[Draft], joint: str = ", ") -> list[Draft]:
    """Steps under a lead such as "if ...". One or two simple ones share its sentence; more are a list."""
    if not steps:
        return []
    if len(steps) <= 2 and all(step.simple and not step.steps for step in steps):
        is_order = not str(steps[-1].text).startswith(("you ", "the ", "that ", "there ", "it "))
        text = phrase(lead, joint, joined((step.text for step in steps), ", then " if is_order else ", and "))
        if len(steps) == 1 or len(str(text)) <= _LONGEST_PAIR:
            return [Draft(text, simple=False)]
    return [Draft(lead, tuple(steps), simple=False)]


def labelled(label: Phrase, steps: Sequence[Draft]) -> list[Draft]:
    if len(steps) == 1 and not steps[0].label:
        return [replace(steps[0], label=label, simple=False)]
    return [Draft(Phrase(), tuple(steps), label, simple=False)] if steps else []


@dataclass(frozen=True)
class Entry:
    """One heading of a rulebook."""

    title: str
    sort: str
    """What it is, in a word or two: "action", "check", "order of play"."""
    flavour: tuple[str, ...] = ()
    terms: tuple[Sentence, ...] = ()
    """What holds throughout, in no order: requirements, definitions."""
    steps: tuple[Sentence, ...] = ()
    rulings: tuple[str, ...] = ()

    def mentions(self) -> list[Declared]:
        return [each for sentence in (*self.terms, *self.steps) for each in sentence.mentions()]

    def __str__(self) -> str:
        body = [*self.flavour, *self.terms, *self.steps, *(f"Ruling: {each}" for each in self.rulings)]
        lines = (line for part in body for line in str(part).split("\n"))
        return "\n  ".join([f"{self.title} ({self.sort})", *lines])
