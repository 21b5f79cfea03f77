"""Declarations as rulebook entries."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from racedsl.analysis.constants import Known
from racedsl.analysis.survey import survey
from racedsl.english.grammar.prose import (
    Draft,
    Entry,
    Phrase,
    Sentence,
    finished,
    in_a_line,
    joined,
    name,
    number,
    phrase,
    series,
    with_article,
)
from racedsl.english.grammar.voice import Voice, voice_of
from racedsl.english.grammar.wording import literal
from racedsl.english.rules.courses import course_terms
from racedsl.english.rules.features import feature_notes, feature_rules, usual_formula
from racedsl.english.rules.secrecy import is_hidden, veiled, veiled_entry
from racedsl.english.rules.tables import effect_key
from racedsl.english.steps.adjustments import adjustments, bonus, changed_by, times
from racedsl.english.steps.cards import deck_in_words, hand_rules
from racedsl.english.steps.changes import valued
from racedsl.english.steps.checks import among_many, grades_of, pool_of, roll_of
from racedsl.english.steps.statements import instructions, outcomes_of, procedure_steps, see_also
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import cases, noun, written
from racedsl.model import expressions as x
from racedsl.model.cards import Deck, Hands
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
)
from racedsl.model.sheets import Sheet
from racedsl.model.statements import Block, Call

Explained = (
    Procedure | Check | Offer | Table | Formula | Field | Ladder | Overlay | Feature | Chart | Deck | Course
)

_SECRECY = {
    Audience.EVERYONE: "",
    Audience.TEAM: "only its {team} and the GM may see it",
    Audience.GM: "only the GM may see it",
}


def explain(
    declared: Explained, ruleset: Ruleset, supposed: Known | None = None, *, secrets: bool = True
) -> Entry:
    """`supposed` gives values to some of the subject's fields, which then appear as those values."""
    if not secrets and is_hidden(declared):
        return Entry(declared.name, "stat", terms=finished([Draft(phrase(_SECRECY[Audience.GM]))]))
    voice = voice_of(declared, ruleset) if isinstance(declared, Headed) else Voice(ruleset)
    voice = replace(voice, supposed=supposed or {})
    terms: list[Draft] = []
    steps: list[Draft] = []
    notes = [declared.notes]
    sort: str
    match declared:
        case Procedure():
            sort, terms = declared.word, _requirements(declared, voice)
            if declared.parameters:
                given = series(noun(each.variable, voice) for each in declared.parameters)
                terms.append(Draft(phrase("the step that sends you here gives ", given)))
            steps = procedure_steps(declared, voice)
            passages = (*declared.before, *declared.after)
            notes += [each.notes for each in passages if not each.feature]
            if changed := changed_by((each.feature for each in passages), voice):
                steps.append(Draft(changed, label=phrase("Also"), continues=True))
        case Check():
            sort = "contest" if declared.contest else "check"
            details = (
                *pool_of(declared, voice),
                *adjustments([declared], voice),
                *grades_of(declared, voice),
                *outcomes_of(declared, voice),
            )
            details += tuple(see_also([declared], voice))
            if any("the margin" in str(each.finished()) for each in details):
                apart = "the two rolls" if declared.contest else f"the roll and the {voice.aim}"
                details += (Draft(phrase(f"the difference between {apart}"), label=phrase("Margin")),)
            steps = [Draft(roll_of(declared, voice), details)]
            if declared in survey(ruleset).held_among_many:
                steps = [among_many(each, declared, voice) for each in steps]
        case Offer():
            sort = "after a roll" if declared.afterwards else "before a roll"
            allowed_on = (
                each for each in ruleset.checks if any(one.offer is declared for one in each.allowances)
            )
            voice = replace(voice, check=next(allowed_on, None))
            terms = _requirements(declared, voice)
            if declared.afterwards == "after a failure":
                terms.append(Draft(phrase("only after a failure that it could turn into a success")))
            if declared.most:
                terms.append(
                    Draft(
                        phrase(
                            "on one roll, it may be taken ",
                            "up to " * (voice.value(declared.most) is not None),
                            times(declared.most, voice),
                        )
                    )
                )
            steps = [Draft(bonus(declared.bonus, voice)), *instructions(declared.cost, voice)]
        case Table():
            sort, terms = "table", effect_key(declared, voice)
            steps = [Draft(phrase("roll ", noun(declared.dice, voice)))]
        case Formula() if declared in ruleset.titles:
            sort, terms = "title", [Draft(noun(declared.value, voice))]
        case Formula():
            sort, terms = "definition", [_formula(declared.value, voice)]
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
                phrase(
                    literal(rung, declared),
                    " on ",
                    series(
                        (number(face) for face, shows in enumerate(declared.faces, 1) if shows == rung), "or"
                    ),
                )
                for rung in dict.fromkeys(declared.faces)
            )
            sort, terms = (
                "die",
                [Draft(phrase("use a ", number(f"d{len(declared.faces)}"), ": ", joined(faces, "; ")))],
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
    entry = noted(Entry(declared.name, sort, terms=finished(terms), steps=finished(steps)), notes, ruleset)
    return entry if secrets else veiled_entry(entry, ruleset)


def _formula(value: x.Expression, voice: Voice) -> Draft:
    """Arithmetic is terse, as on a sheet. Anything else is told in full."""
    if value.type is Basic.YES_NO and voice.value(value) is None:
        return Draft(phrase("applies when ", clause(value, replace(voice, bare=False))))
    is_sum = value.type in (Basic.NUMBER, Basic.FRACTION, Basic.DICE) and len(cases(value, voice)) == 1
    return valued(Phrase(), value, replace(voice, bare=is_sum))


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
            sentences = explain(step.procedure, ruleset, secrets=False).steps if is_named else sentences
        lines += effect_flavour((step,), ruleset) or [in_a_line(sentences)]
    return " ".join(filter(None, lines))


def card_entry(card: Sheet, ruleset: Ruleset) -> Entry:
    return noted(
        Entry(card.name, "card", steps=effect_sentences(card.effects, ruleset)), [card.notes], ruleset
    )


def effect_flavour(block: Block, ruleset: Ruleset) -> list[str]:
    """A rule's own text cannot tell what it was handed, so only one with no parameters will do."""
    rules = (step.procedure for step in block if isinstance(step, Call) and not step.arguments)
    return [written(text, Voice(ruleset)) for rule in rules for text in rule.notes.flavour]


def effect_sentences(block: Block, ruleset: Ruleset, *, secrets: bool = False) -> tuple[Sentence, ...]:
    steps = finished(instructions(block, Voice(ruleset, in_brief=True)))
    return steps if secrets else veiled(steps, ruleset)


def _requirements(declared: Procedure | Offer, voice: Voice) -> list[Draft]:
    values = [(each, voice.value(each)) for each in declared.requirements]
    if any(value is False for _, value in values):
        return [Draft(phrase("not allowed under these settings"))]
    claims = [clause(each, voice) for each, value in values if value is None]
    once = (
        [Draft(phrase(f"once per {declared.once_per} for each {voice.team.one}"))]
        if declared.once_per
        else []
    )
    return once + ([Draft(phrase("only if ", joined(claims, ", and ")))] if claims else [])


def _field(field: Field, voice: Voice) -> list[Draft]:
    voice = replace(voice.about(field.kind, voice.subject(field.kind)), bare=True)
    unit = f", in {field.unit}" if field.unit else ""
    parts: list[Phrase] = []
    listed: tuple[Draft, ...] = ()
    formula, features = usual_formula(field, voice.ruleset)
    if formula:
        changed = changed_by(features, voice)
        worked_out = _formula(formula, voice)
        listed = worked_out.steps
        parts.append(phrase("usually " if changed else "", worked_out.text, unit))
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
                "a box to tick; ",
                "usually " if field.given else "starts ",
                "clear" if marked is False else "ticked",
                when,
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
        ahead, behind = ("above", "below") if track.direction == "up" else ("below", "above")
        start = "that" if parts and not field.given else "its starting value"
        end = phrase(f" or {ahead} ", noun(track.end, voice)) if track.end else ""
        parts.append(phrase(f"never goes {behind} {start}", end))
    if isinstance(field.type, Ladder) and not formula:
        parts.insert(0, with_article(name(field.type)))
    if side := field.side:
        parts.append(
            phrase(
                "only for ",
                with_article(phrase(voice.team.one)),
                " whose ",
                name(side.stat),
                " is ",
                literal(side.rung, side.stat.type),
            )
        )
    words = _SECRECY[field.audience].format(team=voice.team.one)
    if field.zone and field.audience is Audience.GM:
        is_shuffled = field not in survey(voice.ruleset).zones_in_order
        words = "it is kept " + (
            "shuffled and face down" if is_shuffled else "face down, in the order it is filled"
        )
    secrecy = [Draft(phrase(words))] if words else []
    return ([Draft(joined(parts, "; "), listed)] if parts else []) + secrecy
