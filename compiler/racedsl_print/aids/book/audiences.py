"""What the rulebook must keep from the players, where a rule that they may read touches on a secret."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

from racedsl.analysis.survey import survey
from racedsl.diagnostics.problems import Fault
from racedsl.english.rules.declarations import Explained, explain
from racedsl.english.rules.order import order_of_play
from racedsl.english.rules.secrecy import veiled_entry
from racedsl.english.rules.worked_examples import Told
from racedsl.model.kinds import Audience, Field
from racedsl.model.ruleset import Overlay
from racedsl.model.statements import Say
from racedsl_print.aids.book.printed_rules import PrintedRule, topic
from racedsl_print.job import Job


def topics_of(job: Job, *, secrets: bool) -> dict[Explained | str, PrintedRule]:
    """The order of play by its headings, and then all that the players may look up.

    With `secrets`, the steps that are veiled from them are given too.
    """
    ruleset = job.ruleset
    topics: dict[Explained | str, PrintedRule] = {
        each.title: PrintedRule(each) for each in order_of_play(ruleset, secrets=secrets)
    }
    for declared, entry in job.entries.items():
        if not _is_course_switch(declared):
            whole = explain(declared, ruleset) if secrets else entry
            topics[declared] = topic(declared, whole, ruleset, secrets=secrets)
    return topics


class Audiences:
    def __init__(self, job: Job) -> None:
        self.job = job

    @cached_property
    def variants(self) -> dict[Overlay, "Audiences"]:
        """The game with each optional rule that is off turned on, unless it clashes with one in force."""
        found = {}
        for option in self.job.ruleset.overlays:
            if option.word == "optional rule" and not option.on:
                with suppress(Fault):
                    ruleset = self.job.variant({option.name: "on"})
                    found[option] = Audiences(replace(self.job, ruleset=ruleset, teams=()))
        return found

    @cached_property
    def whole(self) -> dict[Explained | str, PrintedRule]:
        return topics_of(self.job, secrets=True) if self.has_secrets else self.public

    @cached_property
    def public(self) -> dict[Explained | str, PrintedRule]:
        """The same topics as `whole`, as the players may read them."""
        return topics_of(self.job, secrets=False)

    @property
    def secrets(self) -> list[PrintedRule]:
        return [
            topic(each, entry, self.job.ruleset, secrets=True) for each, entry in self.job.secrets.items()
        ]

    @property
    def in_full(self) -> list[PrintedRule]:
        """The open topics from which something is withheld."""
        return [each for declared, each in self.whole.items() if each != self.public[declared]]

    @property
    def withheld(self) -> list[PrintedRule]:
        return [*self.secrets, *self.in_full] if self.has_secrets else []

    @cached_property
    def has_secrets(self) -> bool:
        return any(
            isinstance(each, Field | Say) and each.audience is not Audience.EVERYONE
            for each in survey(self.job.ruleset).parts
        )

    def is_for_the_gm(self, example: Told) -> bool:
        text = str(example.entry)
        return example.secret or any(each.name in text for each in self.job.secrets)

    def veiled(self, whole: PrintedRule) -> PrintedRule:
        return replace(whole, entry=veiled_entry(whole.entry, self.job.ruleset))


@lru_cache(maxsize=1)
def audiences_of(job: Job) -> Audiences:
    """The rulebook, its appendix and the screen share one."""
    return Audiences(job)


def _is_course_switch(declared: Explained) -> bool:
    """The course itself has an entry of the same name."""
    return isinstance(declared, Overlay) and declared.word == "course"
