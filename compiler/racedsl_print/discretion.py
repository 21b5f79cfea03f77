"""What the rulebook must keep from the players, where a rule that they may read touches on a secret."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from racedsl.english.declarations import Explained, order_of_play
from racedsl.english.prose import Entry, Phrase, Sentence, phrase
from racedsl.english.worked_examples import Told
from racedsl.model import expressions as x
from racedsl.model.kinds import Audience, Basic, Declared, Field
from racedsl.model.ruleset import Feature, Overlay, Setting
from racedsl.model.statements import Say
from racedsl.model.walk import everything_in, parts_of
from racedsl_print.job import Job
from racedsl_print.topics import Grid, Topic, topic

_WITHHELD = "[see the GM]"


def topics_of(job: Job) -> dict[Explained | str, Topic]:
    """The order of play by its headings, and then all that the players may look up, with nothing withheld."""
    order: dict[Explained | str, Topic] = {each.title: Topic(each) for each in order_of_play(job.ruleset)}
    return order | {
        each: topic(each, entry, job.ruleset)
        for each, entry in job.entries.items()
        if not _is_course_switch(each)
    }


class Discretion:
    def __init__(self, job: Job) -> None:
        self.job = job
        names = sorted((each.name for each in job.ruleset.features if each.secret), key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)") if names else None

    @cached_property
    def whole(self) -> dict[Explained | str, Topic]:
        return topics_of(self.job)

    @cached_property
    def public(self) -> dict[Explained | str, Topic]:
        """The same topics as `whole`, as the players may read them."""
        with self.hushed():
            topics = topics_of(replace(self.job)) if self._whispers else None
        topics = topics or self.whole
        return {declared: self.veiled(_unless_hidden(declared, each)) for declared, each in topics.items()}

    @property
    def secrets(self) -> list[Topic]:
        return [topic(each, entry, self.job.ruleset) for each, entry in self.job.secrets.items()]

    @property
    def in_full(self) -> list[Topic]:
        """The open topics from which something is withheld."""
        return [each for declared, each in self.whole.items() if each != self.public[declared]]

    @property
    def withheld(self) -> list[Topic]:
        return [*self.secrets, *self.in_full] if self.has_secrets else []

    @cached_property
    def _parts(self) -> list[object]:
        return list(everything_in(self.job.ruleset))

    @cached_property
    def _whispers(self) -> dict[Say, x.Text]:
        says = (each for each in self._parts if isinstance(each, Say) and not each.reveals)
        return {each: each.text for each in says if each.audience is not Audience.EVERYONE}

    @cached_property
    def has_secrets(self) -> bool:
        fields = (each for each in self._parts if isinstance(each, Field))
        return bool(self._whispers) or any(each.audience is not Audience.EVERYONE for each in fields)

    @contextmanager
    def hushed(self) -> Iterator[None]:
        """The wording is made from the rules themselves, so their private texts are blanked meanwhile."""
        try:
            for each in self._whispers:
                each.text = x.Text(Basic.TEXT, (_WITHHELD,))
            yield
        finally:
            for each, text in self._whispers.items():
                each.text = text

    @cached_property
    def open_settings(self) -> list[Setting]:
        """All but those that only secrets read."""
        ruleset = self.job.ruleset
        if not self.has_secrets:
            return ruleset.settings
        open_parts: list[object] = [
            ruleset.setup,
            ruleset.triggers,
            *[ruleset.round] * bool(ruleset.round),
            ruleset.ending,
        ]
        open_parts += [each for each in self.job.entries if not _is_hidden(each)]
        secret = {each for whole in self._parts if _is_secret(whole) for each in _settings(whole, True)}
        secret |= {each for whole in self.job.secrets for each in _settings(whole, True)}
        secret -= set(_settings(open_parts, False)) | {
            each for whole in open_parts if isinstance(whole, Declared) for each in _settings(whole, False)
        }
        return [each for each in ruleset.settings if each not in secret]

    def is_for_the_gm(self, example: Told) -> bool:
        text = str(example.entry)
        return example.secret or any(each.name in text for each in self.job.secrets)

    def names_a_secret(self, text: str) -> bool:
        return bool(self._names and self._names.search(text))

    def veiled(self, whole: Topic) -> Topic:
        if not self.names_a_secret(f"{whole.entry} {whole.grids}"):
            return whole
        entry = whole.entry
        return Topic(
            replace(
                entry,
                flavour=tuple(map(self.text, entry.flavour)),
                terms=tuple(map(self._sentence, entry.terms)),
                steps=tuple(map(self._sentence, entry.steps)),
                rulings=tuple(map(self.text, entry.rulings)),
            ),
            tuple(
                Grid(each.headings, [list(map(self.text, row)) for row in each.rows]) for each in whole.grids
            ),
        )

    def text(self, text: str) -> str:
        return self._names.sub(_WITHHELD, text) if self._names else text

    def _phrase(self, words: Phrase) -> Phrase:
        return Phrase(tuple(replace(run, text=self.text(run.text)) for run in words.runs))

    def _sentence(self, sentence: Sentence) -> Sentence:
        steps = tuple(map(self._sentence, sentence.steps))
        return replace(
            sentence, text=self._phrase(sentence.text), label=self._phrase(sentence.label), steps=steps
        )


def _is_course_switch(declared: Explained) -> bool:
    """The course itself has an entry of the same name."""
    return isinstance(declared, Overlay) and declared.word == "course"


def _is_hidden(declared: object) -> bool:
    """A hidden stat's starting value and its author's notes would give it away."""
    return (
        isinstance(declared, Field)
        and declared.audience is Audience.GM
        and declared.stored
        and not declared.zone
    )


def _unless_hidden(declared: object, whole: Topic) -> Topic:
    if not _is_hidden(declared):
        return whole
    return Topic(
        Entry(whole.entry.title, whole.entry.sort, terms=(Sentence(phrase("Only the GM may see it.")),))
    )


def _is_secret(part: object) -> bool:
    feature = getattr(part, "feature", None)
    return _is_hidden(part) or (isinstance(feature, Feature) and feature.secret)


def _settings(whole: object, secrets: bool) -> Iterator[Setting]:
    for part in parts_of(whole):
        if isinstance(part, Setting):
            yield part
        elif not isinstance(part, Declared) and (secrets or not _is_secret(part)):
            yield from _settings(part, secrets)
