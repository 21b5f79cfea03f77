"""What a team or the game holds, as it stands on a sheet: loadouts, powers to use once, and zones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from racedsl.analysis.constants import Known
from racedsl.english.grammar.prose import Sentence
from racedsl.english.rules.declarations import Explained
from racedsl.model.cards import Deck
from racedsl.model.kinds import Audience, Field, Ladder
from racedsl.model.ruleset import Adjustable, Check, Feature, Formula, Offer, Procedure
from racedsl_print.aids.relevance import changing_stats, out_of_reach
from racedsl_print.job import Job

_MOST_TO_TICK = 12
_LONGEST_HALF_NOTE = 200


@dataclass(frozen=True)
class TickBox:
    name: str
    note: str = ""
    marked: bool = False


@dataclass(frozen=True)
class TickList:
    name: str
    note: str
    ticks: list[TickBox]
    """With none, there is a line to write on."""

    @cached_property
    def across(self) -> int:
        longest = max((len(each.note) for each in self.ticks), default=0)
        return 1 if longest > _LONGEST_HALF_NOTE else 2 if longest else 4


@dataclass(frozen=True)
class SheetZone:
    name: str
    note: str


def loadout(stat: Field, ladder: Ladder, value: object, job: Job) -> TickList:
    """Of secret features only the team's own are named, since the others' may be any of the rest."""
    picked = value if isinstance(value, Sequence) else ()
    features = {each.rung: each for each in job.ruleset.features if each.ladder is ladder}
    ticks = [
        TickBox(name, feature_note(features[rung], job) if rung in features else "", rung in picked)
        for rung, name in enumerate(ladder.rungs)
        if rung in picked or ladder not in job.secrets
    ]
    notes = [f"Pick {stat.pick}."] if stat.pick else []
    notes += [*job.flavour(stat), *(["Keep it secret."] if stat.audience is Audience.TEAM else [])]
    return TickList(stat.name, " ".join(notes), ticks)


def feature_note(feature: Feature, job: Job) -> str:
    """A secret has its rules too, and all that only they name, since no page of the players' has them."""
    parts = job.flavour(feature)
    told: list[Explained] = [feature] if feature in job.secrets else []
    for each in told:
        entry = job.secrets[each]
        parts += [f"{entry.title}:"] * (each is not feature)
        parts += map(in_one_paragraph, (*entry.terms, *entry.steps))
        told += [
            one
            for one in dict.fromkeys(entry.mentions())
            if isinstance(one, Offer | Procedure | Check | Formula) and one in job.secrets and one not in told
        ]
    return " ".join(parts)


def in_one_paragraph(sentence: Sentence) -> str:
    def told(steps: Sequence[Sentence]) -> list[str]:
        return [f"({in_one_paragraph(each)})" if each.steps else in_one_paragraph(each) for each in steps]

    label = f"{sentence.label}: " if sentence.label else ""
    return " ".join((f"{label}{sentence.text}", *told(sentence.steps)))


def powers(values: Mapping[Field, object], known: Known, job: Job) -> list[TickList]:
    """What can be used only once, less what is another side's or needs a feature that the team lacks."""

    def has(feature: Feature | None) -> bool:
        if feature is None or feature.holder not in values or feature.holder.kind is not job.ruleset.team:
            return feature is None or not feature.secret
        held = values.get(feature.holder)
        may_come = feature.holder in changing and not feature.secret
        return may_come or (feature.rung in held if isinstance(held, Sequence) else held == feature.rung)

    once: list[Offer | Procedure] = [*job.ruleset.offers, *job.ruleset.procedures]
    if not any(each.once_per for each in once):
        return []
    changing, barred = changing_stats(job.ruleset), out_of_reach(job.ruleset, known)
    rules: list[Adjustable] = [
        each for each in (*job.ruleset.checks, *job.ruleset.procedures) if each not in barred
    ]
    usable: list[Offer | Procedure] = [each for each in job.ruleset.procedures if each in job.entries]
    usable += [each.offer for rule in rules for each in rule.allowances if has(each.feature)]
    lists = []
    for period, note in (("game", "Mark it when it is used."), ("round", "Unmark it as each round starts.")):
        ticks = [
            TickBox(each.name)
            for each in dict.fromkeys(usable)
            if each.once_per == period and each not in barred
        ]
        lists += [TickList(f"Once per {period}", note, ticks)] if ticks else []
    return lists


def is_ticked_off(deck: Deck, job: Job) -> bool:
    """A few cards that are nothing but names, and lie face up, need only a list."""
    kinds = (job.ruleset.team, job.ruleset.shared)
    homes = [each for kind in kinds for each in kind.fields.values() if each.contents is deck]
    return (
        {each.audience for each in homes} == {Audience.EVERYONE}
        and len(deck.cards) <= _MOST_TO_TICK
        and not any(each.stored for each in deck.kind.fields.values())
        and all(card.count == 1 and not card.effects for card in deck.cards)
    )


def zone(stat: Field, job: Job) -> TickList | SheetZone:
    deck, notes = stat.contents, job.flavour(stat)
    if deck and is_ticked_off(deck, job):
        note = " ".join((*notes, "Cross off each one as it leaves."))
        return TickList(stat.name, note, [TickBox(card.name) for card in deck.cards])
    if deck:
        notes.append(f"Starts with {deck.name}.")
    if stat.audience is not Audience.EVERYONE:
        notes.append("Face down." if stat.audience is Audience.GM else "Keep it secret.")
    return SheetZone(stat.name, " ".join(notes))
