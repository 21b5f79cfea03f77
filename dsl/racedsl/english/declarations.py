"""Declarations as rulebook entries."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from racedsl.english.adjustments import adjustments, bonus, changed_by, times
from racedsl.english.cards import deck_in_words, hand_rules
from racedsl.english.clauses import clause, qualifier, superlative
from racedsl.english.courses import course_terms
from racedsl.english.expressions import noun, written
from racedsl.english.features import feature_notes, feature_rules, usual_formula
from racedsl.english.prose import (
    Draft,
    Entry,
    Phrase,
    Sentence,
    finished,
    joined,
    name,
    number,
    phrase,
    series,
    under,
    with_article,
)
from racedsl.english.statements import (
    grades_of,
    instructions,
    outcomes_of,
    procedure_steps,
    roll_of,
    see_also,
)
from racedsl.english.tables import effect_key
from racedsl.english.voice import Voice, voice_of
from racedsl.english.wording import literal
from racedsl.model.cards import Deck, Hands
from racedsl.model.constants import Known
from racedsl.model.courses import Course
from racedsl.model.kinds import Audience, Basic, Field, Ladder, ListOf, Notes, SymbolDie
from racedsl.model.ruleset import (
    Chart,
    Check,
    Feature,
    Formula,
    Headed,
    Offer,
    Overlay,
    Procedure,
    Ruleset,
    Table,
    Trigger,
)
from racedsl.model.sheets import Sheet
from racedsl.model.statements import Block, Call

Explained = (
    Procedure | Check | Offer | Table | Formula | Field | Ladder | Overlay | Feature | Chart | Deck | Course
)

_SECRECY = {
    Audience.EVERYONE: "",
    Audience.TEAM: "only its team and the GM may see it",
    Audience.GM: "only the GM may see it",
}


def explain(declared: Explained, ruleset: Ruleset, supposed: Known | None = None) -> Entry:
    """`supposed` gives values to some of the subject's fields, which then appear as those values."""
    voice = voice_of(declared, ruleset) if isinstance(declared, Headed) else Voice(ruleset)
    voice = replace(voice, supposed=supposed or {})
    terms: list[Draft] = []
    steps: list[Draft] = []
    notes = [declared.notes]
    sort: str
    match declared:
        case Procedure():
            sort, terms = declared.word, _requirements(declared, voice)
            steps = procedure_steps(declared, voice)
            passages = (*declared.before, *declared.after)
            notes += [each.notes for each in passages if not each.feature]
            if changed := changed_by((each.feature for each in passages), voice):
                steps.append(Draft(changed, label=phrase("Also"), continues=True))
        case Check():
            sort = "contest" if declared.contest else "check"
            details = (
                *adjustments([declared], voice),
                *grades_of(declared, voice),
                *outcomes_of(declared, voice),
            )
            details += tuple(see_also([declared], voice))
            if any("the margin" in str(each.finished()) for each in details):
                apart = "the two rolls" if declared.contest else "the roll and the TN"
                details += (Draft(phrase(f"the difference between {apart}"), label=phrase("Margin")),)
            steps = [Draft(roll_of(declared, voice), details)]
        case Offer():
            sort = "after a roll" if declared.afterwards else "before a roll"
            terms = _requirements(declared, voice)
            if declared.afterwards == "after a failure":
                terms.append(Draft(phrase("only after a failure that it could turn into a success")))
            if declared.most:
                terms.append(Draft(phrase("for one roll, take it up to ", times(declared.most, voice))))
            steps = [Draft(bonus(declared.bonus, voice)), *instructions(declared.cost, voice)]
        case Table():
            sort, terms = "table", effect_key(declared, voice)
            steps = [Draft(phrase("roll ", noun(declared.dice, voice)))]
        case Formula() if declared in ruleset.titles:
            sort, terms = "title", [Draft(noun(declared.value, voice))]
        case Formula():
            sort, terms = "definition", [Draft(noun(declared.value, replace(voice, bare=True)))]
        case Field():
            sort, terms = "stat", _field(declared, voice)
        case Feature():
            sort, terms = declared.ladder.name, feature_rules(declared, ruleset)
            notes = feature_notes(declared, ruleset)
        case Chart():
            sort = "chart"
        case Deck():
            sort, terms = "deck", [Draft(deck_in_words(declared))]
        case Hands():
            sort, terms = "hands", [Draft(hand_rules(declared))]
        case SymbolDie():
            faces = (
                phrase(number(face), " is ", literal(rung, declared))
                for face, rung in enumerate(declared.faces, 1)
            )
            sort, terms = (
                "die",
                [Draft(phrase("on a ", number(f"d{len(declared.faces)}"), ", ", series(faces)))],
            )
        case Ladder():
            rungs = (literal(position, declared) for position in range(len(declared.rungs)))
            sort, terms = "ladder", [Draft(phrase("in order: ", series(rungs)))]
        case Course():
            sort, terms = "course", course_terms(declared)
        case Overlay():
            sort = declared.word
        case _:
            assert_never(declared)
    return noted(Entry(declared.name, sort, terms=finished(terms), steps=finished(steps)), notes, ruleset)


def noted(entry: Entry, notes: Iterable[Notes], ruleset: Ruleset) -> Entry:
    voice, notes = Voice(ruleset), list(notes)
    return replace(
        entry,
        flavour=tuple(written(text, voice) for each in notes for text in each.flavour),
        rulings=tuple(written(text, voice) for each in notes for text in each.rulings),
    )


def effect_in_words(block: Block, ruleset: Ruleset) -> str:
    """What a card does, as one plain line. A rule that describes itself is given in its author's words."""
    lines: list[str] = []
    for step in block:
        sentences = effect_sentences((step,), ruleset)
        if isinstance(step, Call) and not step.arguments:
            # A name alone is no help to someone who is choosing a card.
            is_named = any(step.procedure in each.mentions() for each in sentences)
            sentences = explain(step.procedure, ruleset).steps if is_named else sentences
        told = (line.strip() for each in sentences for line in str(each).split("\n"))
        lines += effect_flavour((step,), ruleset) or told
    return " ".join(lines)


def card_entry(card: Sheet, ruleset: Ruleset) -> Entry:
    return noted(
        Entry(card.name, "card", steps=effect_sentences(card.effects, ruleset)), [card.notes], ruleset
    )


def effect_flavour(block: Block, ruleset: Ruleset) -> list[str]:
    """A rule's own text cannot tell what it was handed, so only one with no parameters will do."""
    rules = (step.procedure for step in block if isinstance(step, Call) and not step.arguments)
    return [written(text, Voice(ruleset)) for rule in rules for text in rule.notes.flavour]


def effect_sentences(block: Block, ruleset: Ruleset) -> tuple[Sentence, ...]:
    return finished(instructions(block, Voice(ruleset, in_brief=True)))


def _requirements(declared: Procedure | Offer, voice: Voice) -> list[Draft]:
    values = [(each, voice.value(each)) for each in declared.requirements]
    if any(value is False for _, value in values):
        return [Draft(phrase("not allowed under these settings"))]
    claims = [clause(each, voice) for each, value in values if value is None]
    once = [Draft(phrase(f"once per {declared.once_per}, for each team"))] if declared.once_per else []
    return once + ([Draft(phrase("only if ", joined(claims, ", and ")))] if claims else [])


def _field(field: Field, voice: Voice) -> list[Draft]:
    voice = replace(voice.about(field.kind, voice.subject(field.kind)), bare=True)
    unit = f", in {field.unit}" if field.unit else ""
    parts: list[Phrase] = []
    formula, features = usual_formula(field, voice.ruleset)
    if formula:
        changed = changed_by(features, voice)
        parts.append(phrase("usually " if changed else "", noun(formula, voice), unit))
        parts += [changed] if changed else []
    elif field.pick and isinstance(field.type, ListOf) and isinstance(field.type.item, Ladder):
        parts.append(phrase("pick ", number(field.pick), " of the ", name(field.type.item), " list"))
    elif field.zone:
        parts.append(
            phrase("starts with ", name(field.contents)) if field.contents else phrase("starts empty")
        )
    elif field.start and field.type is Basic.YES_NO:
        marked = voice.value(field.start)
        when = phrase(" if ", clause(field.start, voice)) if marked is None else ""
        parts.append(
            phrase(
                "usually " if field.given else "starts ", "unmarked" if marked is False else "marked", when
            )
        )
    elif (
        field.start
        and voice.value(field.start) != ""
        and field.start.type is not Basic.NONE
        and not isinstance(field.type, ListOf)
    ):
        parts.append(phrase("usually " if field.given else "starts at ", noun(field.start, voice), unit))
    if track := field.track:
        end = phrase(" to ", noun(track.end, voice)) if track.end else ", with no limit"
        parts.append(phrase(f"counts {track.direction}", end))
    if isinstance(field.type, Ladder) and not formula:
        parts.insert(0, with_article(name(field.type)))
    if side := field.side:
        parts.append(
            phrase("only for a team whose ", name(side.stat), " is ", literal(side.rung, side.stat.type))
        )
    secrecy = [Draft(phrase(words))] if (words := _SECRECY[field.audience]) else []
    return ([Draft(joined(parts, "; "))] if parts else []) + secrecy


def order_of_play(ruleset: Ruleset) -> list[Entry]:
    """Set-up, the round, the triggers and the ending: those of them that the game has."""
    voice = Voice(ruleset, teamless=True)
    entries = []
    for title, passages in (
        ("Setting Up", ruleset.setup),
        ("Each Round", [ruleset.round] if ruleset.round else []),
        ("At the End", ruleset.ending),
    ):
        steps = finished(step for each in passages for step in instructions(each.block, voice))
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
        terms = tuple(line for each in ruleset.triggers for line in trigger_sentences(each, ruleset))
        entry = Entry("At Any Time", "order of play", terms=terms)
        entries.append(noted(entry, (each.passage.notes for each in ruleset.triggers), ruleset))
    return entries


def trigger_sentences(trigger: Trigger, ruleset: Ruleset) -> tuple[Sentence, ...]:
    voice = Voice(ruleset, teamless=not trigger.about_team)
    lead = phrase("as soon as ", clause(trigger.condition, voice))
    return finished(under(lead, instructions(trigger.passage.block, voice)))


def ranking_sentence(ruleset: Ruleset) -> Sentence | None:
    if ruleset.ranking is None:
        return None
    voice = Voice(ruleset)
    first, *others = (
        phrase("putting first those ", qualifier(key, voice))
        if key.word == "whose"
        else superlative(key, voice)
        for key in ruleset.ranking.keys
    )
    ties = phrase(". Break ties by ", joined(others, ", then by ")) if others else ""
    return Draft(
        phrase(
            "rank ",
            noun(ruleset.ranking.teams, voice),
            ", " if ruleset.ranking.keys[0].word == "whose" else " by ",
            first,
            ties,
        )
    ).finished()
