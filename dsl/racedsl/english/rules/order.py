"""The order of play: set-up, the round, the triggers, the ending and the ranking."""

import re
from dataclasses import replace

from racedsl.analysis.survey import survey
from racedsl.english.grammar.prose import (
    Draft,
    Entry,
    Phrase,
    Sentence,
    finished,
    joined,
    labelled,
    phrase,
    under,
)
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import phase_name
from racedsl.english.rules.declarations import noted
from racedsl.english.rules.secrecy import veiled, veiled_entry
from racedsl.english.steps.statements import instructions
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import noun, written
from racedsl.english.values.qualifiers import qualifier, superlative
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Field, Ladder
from racedsl.model.operators import Op
from racedsl.model.ruleset import Ruleset, Trigger
from racedsl.model.statements import Block, Call, Leave


def order_of_play(ruleset: Ruleset, *, secrets: bool = False) -> list[Entry]:
    """Set-up, the round, the triggers and the ending: those of them that the game has."""
    voice = Voice(ruleset, teamless=True)
    entries = []
    for title, passages in (
        ("Setting Up", ruleset.setup),
        ("Each Round", [ruleset.round] if ruleset.round else []),
        ("At the End", ruleset.ending),
    ):
        steps = finished(step for each in passages for step in _outlined(each.block, voice))
        if steps:
            entry = Entry(title, "order of play", steps=steps)
            entries.append(noted(entry, (each.notes for each in passages), ruleset))
    for title, hooks in (
        ("As Your Turn Begins", ruleset.turn.before),
        ("As Your Turn Ends", ruleset.turn.after),
    ):
        blocks = (each.block for each in hooks if not each.feature)
        if steps := finished(step for block in blocks for step in instructions(block, Voice(ruleset))):
            entries.append(Entry(title, "order of play", steps=steps))
    if ruleset.triggers:
        terms = tuple(
            line for each in ruleset.triggers for line in trigger_sentences(each, ruleset, secrets=True)
        )
        entry = Entry("At Any Time", "order of play", terms=terms)
        entries.append(noted(entry, (each.passage.notes for each in ruleset.triggers), ruleset))
    return entries if secrets else [veiled_entry(each, ruleset) for each in entries]


def _outlined(block: Block, voice: Voice) -> list[Draft]:
    """In the order of play, a phase is a heading, with the first sentence of its flavour."""
    headings = {}
    for step in block:
        if isinstance(step, Call) and (phase := step.procedure).word == "phase":
            flavour = written(phase.notes.flavour[0], voice) if phase.notes.flavour else ""
            gloss = re.split(r"(?<=[.!?]) ", flavour)[0]
            heading = phrase(phase_name(phase).without("the "), f". {gloss}" * bool(gloss))
            headings[f"carry out {phase_name(phase)}"] = heading
    return [
        replace(each, text=headings.get(str(each.text), each.text)) for each in instructions(block, voice)
    ]


def trigger_sentences(trigger: Trigger, ruleset: Ruleset, *, secrets: bool = False) -> tuple[Sentence, ...]:
    voice = Voice(ruleset, teamless=not trigger.about_team)
    side, condition = _side_apart(trigger.condition, voice)
    lead = phrase("as soon as ", clause(condition, voice))
    match condition:
        case x.Operation(
            op=Op.IS, operands=(x.FactRead(fact=x.Fact.ROUND), x.Constant() | x.SettingValue() as which)
        ):
            lead = phrase("at the start of round ", noun(which, voice))
    drafts = under(lead, instructions(trigger.passage.block, voice))
    sentences = finished(labelled(phrase(side, " only"), drafts) if side else drafts)
    return sentences if secrets else veiled(sentences, ruleset)


def _side_apart(condition: x.Expression, voice: Voice) -> tuple[Phrase, x.Expression]:
    """The side that a condition is about, which its sheet gives a team for good, and the rest of it."""
    if isinstance(condition, x.Operation) and condition.op is Op.AND:
        for part in condition.operands:
            match part:
                case x.Operation(
                    op=Op.IS,
                    operands=(
                        x.FieldRead(owner=x.Subject(), field=Field(given=True, type=Ladder())),
                        x.Constant() as rung,
                    ),
                ):
                    rest = tuple(each for each in condition.operands if each is not part)
                    return noun(rung, voice), rest[0] if len(rest) == 1 else replace(condition, operands=rest)
    return Phrase(), condition


def _overrun(key: x.Key, teams: x.Expression) -> Phrase:
    """A finisher's distance left is 0 or less, which nobody would call a distance to the finish."""
    match key.measure, teams:
        case x.FieldRead(field=Field(built_in=BuiltInField.DISTANCE_LEFT)), x.FactRead(fact=x.Fact.FINISHERS):
            return phrase("who went ", "farthest" if key.word == "least" else "least far", " past the finish")
    return Phrase()


def ranking_sentence(ruleset: Ruleset) -> Sentence | None:
    if ruleset.ranking is None:
        return None
    voice = Voice(ruleset)
    first, *others = (
        phrase("putting first those ", qualifier(key, voice))
        if key.word == "whose"
        else _overrun(key, ruleset.ranking.teams) or superlative(key, voice)
        for key in ruleset.ranking.keys
    )
    can_drop_out = any(each.reason for each in survey(ruleset).each(Leave))
    ties = phrase(". Break ties by ", joined(others, ", then by ")) if others else ""
    return Draft(
        phrase(
            "rank ",
            noun(ruleset.ranking.teams, voice),
            ", " if ruleset.ranking.keys[0].word == "whose" else " by ",
            first,
            ties,
            ". Those who have dropped out come last" * (ruleset.ranks_dropouts_last and can_drop_out),
        )
    ).finished()
