"""What the rulebook must keep from the players, where a rule that they may read touches on a secret."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

from racedsl.english.declarations import Explained, explain
from racedsl.english.order import order_of_play
from racedsl.english.prose import Entry, Sentence, phrase
from racedsl.english.secrecy import veiled_entry
from racedsl.english.survey import survey
from racedsl.english.worked_examples import Told
from racedsl.model.kinds import Audience, Declared, Field
from racedsl.model.ruleset import Feature, Overlay, Setting
from racedsl.model.statements import Say
from racedsl.model.walk import parts_of
from racedsl.problems import Fault
from racedsl_print.book.topics import Topic, topic
from racedsl_print.job import Job


def topics_of(job: Job, *, secrets: bool) -> dict[Explained | str, Topic]:
    """The order of play by its headings, and then all that the players may look up.

    With `secrets`, the steps that are veiled from them are given too.
    """
    ruleset = job.ruleset
    topics: dict[Explained | str, Topic] = {
        each.title: Topic(each) for each in order_of_play(ruleset, secrets=secrets)
    }
    for declared, entry in job.entries.items():
        if not _is_course_switch(declared):
            whole = explain(declared, ruleset) if secrets else entry
            topics[declared] = topic(declared, whole, ruleset, secrets=secrets)
    return topics


class Discretion:
    def __init__(self, job: Job) -> None:
        self.job = job

    @cached_property
    def variants(self) -> dict[Overlay, "Discretion"]:
        """The game with each optional rule that is off turned on, unless it clashes with one in force."""
        found = {}
        for option in self.job.ruleset.overlays:
            if option.word == "optional rule" and not option.on:
                with suppress(Fault):
                    ruleset = self.job.variant({option.name: "on"})
                    found[option] = Discretion(replace(self.job, ruleset=ruleset, teams=()))
        return found

    @cached_property
    def whole(self) -> dict[Explained | str, Topic]:
        return topics_of(self.job, secrets=True) if self.has_secrets else self.public

    @cached_property
    def public(self) -> dict[Explained | str, Topic]:
        """The same topics as `whole`, as the players may read them."""
        topics = topics_of(self.job, secrets=False)
        return {declared: _unless_hidden(declared, each) for declared, each in topics.items()}

    @property
    def secrets(self) -> list[Topic]:
        return [
            topic(each, entry, self.job.ruleset, secrets=True) for each, entry in self.job.secrets.items()
        ]

    @property
    def in_full(self) -> list[Topic]:
        """The open topics from which something is withheld."""
        return [each for declared, each in self.whole.items() if each != self.public[declared]]

    @property
    def withheld(self) -> list[Topic]:
        return [*self.secrets, *self.in_full] if self.has_secrets else []

    @cached_property
    def has_secrets(self) -> bool:
        return any(
            isinstance(each, Field | Say) and each.audience is not Audience.EVERYONE
            for each in survey(self.job.ruleset).parts
        )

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
        secret = {
            each for whole in survey(ruleset).parts if _is_secret(whole) for each in _settings(whole, True)
        }
        secret |= {each for whole in self.job.secrets for each in _settings(whole, True)}
        secret -= set(_settings(open_parts, False)) | {
            each for whole in open_parts if isinstance(whole, Declared) for each in _settings(whole, False)
        }
        return [each for each in ruleset.settings if each not in secret]

    def is_for_the_gm(self, example: Told) -> bool:
        text = str(example.entry)
        return example.secret or any(each.name in text for each in self.job.secrets)

    def veiled(self, whole: Topic) -> Topic:
        return replace(whole, entry=veiled_entry(whole.entry, self.job.ruleset))


@lru_cache(maxsize=1)
def discretion_of(job: Job) -> Discretion:
    """The rulebook, its appendix and the screen share one."""
    return Discretion(job)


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
