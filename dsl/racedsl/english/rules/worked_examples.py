"""A worked example, played through and told as a rulebook would tell it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from racedsl.diagnostics.problems import Fault, listed
from racedsl.english.grammar.prose import Draft, Entry, Phrase, finished, joined, name, number, phrase, series
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import literal
from racedsl.english.log.narration import narrate
from racedsl.english.rules.declarations import noted
from racedsl.english.steps.statements import instructions
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import noun
from racedsl.model import expressions as x
from racedsl.model.kinds import Audience, Basic, Field, ListOf
from racedsl.model.ruleset import Example, Expectation, Given, ListExpectation, Ruleset, Trial
from racedsl.model.sheets import Sheet
from racedsl.model.statements import Call
from racedsl.runners.examples import run_example
from racedsl.runtime.records import events


class Told(NamedTuple):
    entry: Entry
    secret: bool
    """It rests on a team's secret or a hidden stat, or has words for one reader alone."""


def worked_examples(ruleset: Ruleset, origin: str | None = None) -> list[Told]:
    """The game's own examples that hold under its settings. With an origin, only that optional rule's."""
    own = [
        each
        for each in ruleset.examples
        if each.teams and each.span and each.span.source is ruleset.span.source
        if origin in (None, each.origin)
    ]
    return [_told(each, heard, ruleset) for each in own if (heard := _played(each, ruleset)) is not None]


def _played(example: Example, ruleset: Ruleset) -> dict[Trial, list[events.Event]] | None:
    """What happens at each step, or None if the example does not hold."""
    try:
        return run_example(ruleset, example)
    except Fault:
        return None


def _told(example: Example, heard: dict[Trial, list[events.Event]], ruleset: Ruleset) -> Told:
    voice, you = Voice(ruleset), example.teams[0].name
    drafts = [Draft(_run_on(_situation(example, voice)))]
    for is_trial, steps in groupby(example.steps, lambda each: isinstance(each, Trial)):
        if is_trial:
            trials = (each for each in steps if isinstance(each, Trial))
            drafts += [draft for each in trials for draft in _trial(each, heard[each], you, voice)]
        elif claims := [claim for each in steps for claim in _claims(each, voice)]:
            drafts.append(Draft(joined(claims, "; "), label=phrase("Result")))
    entry = Entry(example.name, "example", terms=finished(each for each in drafts if each.text))
    secret = (
        any(_is_private(event) for happenings in heard.values() for event in happenings)
        or any(
            isinstance(each, Field) and each.audience is Audience.GM and not each.zone
            for each in entry.mentions()
        )
        or any(team.gives_a_secret for team in example.teams)
    )
    return Told(noted(entry, [example.notes], ruleset), secret)


def _is_private(event: events.Event) -> bool:
    if isinstance(event, events.Said):
        return event.audience is not Audience.EVERYONE and not event.reveals
    return isinstance(event, events.Changed) and event.audience is Audience.GM


def _run_on(parts: list[Phrase]) -> Phrase:
    """Several sentences as one paragraph."""
    return joined((Draft(each).finished().text for each in parts), " ")


def _situation(example: Example, voice: Voice) -> list[Phrase]:
    first, *others = example.teams
    ruleset, parts = voice.ruleset, []
    ready = next(
        (each for each in (*ruleset.ready_teams, *ruleset.spare_teams) if each.name == first.name), None
    )
    if ready:
        company = phrase(", in a game with ", series(name(each.name) for each in others)) if others else ""
        parts.append(phrase("you play ", name(first.name), company))
    for stat, rows in first.lists.items():
        if rows and not (ready and ready.lists.get(stat) == rows):
            parts.append(phrase("as your ", name(stat), " you have ", series(map(_member, rows))))
    for stat, value in first.values.items():
        if not (ready and ready.values.get(stat) == value):
            target = x.FieldRead(stat.type, x.Subject(ruleset.team), stat)
            parts.append(_stands(target, x.Constant(stat.type, value), voice))
    return parts + [
        _stands(each.target, each.value, voice) for each in example.steps if isinstance(each, Given)
    ]


def _member(sheet: Sheet) -> Phrase:
    stats = joined(
        (phrase(name(stat), " ", literal(value, stat.type)) for stat, value in sheet.values.items()), ", "
    )
    count = phrase(number(sheet.count), " × ") if sheet.count > 1 else ""
    return phrase(count, name(sheet.name), phrase(" (", stats, ")") if stats else "")


def _stands(target: x.Expression, value: x.Expression, voice: Voice) -> Phrase:
    if target.type is Basic.YES_NO and (marked := voice.value(value)) is not None:
        return clause(target, voice, denied=not marked)
    if isinstance(target.type, ListOf):
        held = name(str(voice.value(value))) if value.type is Basic.TEXT else noun(value, voice)
        return phrase("in ", noun(target, voice), ": ", held)
    return phrase(noun(target, voice), " is ", noun(value, voice))


def _trial(trial: Trial, heard: list[events.Event], you: str, voice: Voice) -> list[Draft]:
    match trial.block:
        case (Call(procedure=action, subject=x.Subject(), arguments=()),) if action.word == "action":
            steps = [Draft(phrase("you choose ", name(action)))]
        case _:
            steps = [replace(each, steps=_without_details(each)) for each in instructions(trial.block, voice)]
    # A step with no dice, cards or choices only sets the scene, and has said all that there is to say.
    calls = any(isinstance(each, Call) for each in trial.block)
    story = list(_story(heard, you)) if trial.rolls or trial.script or calls else []
    if story and len(steps) > 1 and not trial.rolls:
        # Many steps at once only arrange things, and how they then stand says it better.
        return [Draft(_run_on(story), label=phrase("The scene"))]
    if any(each.steps for each in steps):
        return [*steps, Draft(_run_on(story))]
    return [Draft(_run_on([*(each.text for each in steps), *story]))]


def _without_details(draft: Draft) -> tuple[Draft, ...]:
    """A check's modifiers and outcomes are told as they happen."""
    return tuple(each for each in draft.steps if not each.label)


def _sameness(event: events.Event) -> object:
    """Events that follow each other and agree in this are told as one."""
    match event:
        case events.Changed() if event.before != event.after:
            return event.field, event.before, event.after
        case events.Laid(taken_from="") if event.cards:
            return event.team, event.zone
    return object()


def _story(heard: list[events.Event], you: str) -> Iterator[Phrase]:
    for _, alike in groupby(heard, _sameness):
        event, *others = alike
        whose = f"{event.team}: " if event.team not in (None, you) else ""
        match event:
            case events.Changed(holder=holder, field=stat, before=before, after=after) if before != after:
                holders = [holder, *(each.holder for each in others if isinstance(each, events.Changed))]
                whom = "" if holders in ([""], [you]) else listed(holders)
                if {before, after} == {"yes", "no"}:
                    yield phrase(stat, " is ", "un" * (after == "no"), "marked", f" for {whom}" * bool(whom))
                    continue
                owner = f" of {whom}" * bool(whom)
                counts = before.lstrip("-").isdigit()
                change = phrase(" goes from ", number(before), " to ", number(after)) if counts else ""
                yield phrase(stat, owner, change or f" becomes {after or 'none'}")
            case events.Laid(cards=cards, zone=zone, taken_from="") if cards:
                laid = [
                    card for each in (event, *others) if isinstance(each, events.Laid) for card in each.cards
                ]
                pile = f"{event.team}’s" if whose else "your" if event.team else "the"
                yield phrase(listed(laid), " go" if len(laid) > 1 else " goes", f" to {pile} {zone}")
            case events.Answered(question=question, answer=answer):
                who = "the GM chooses" if event.by_gm else f"{event.team} chooses" if whose else "you choose"
                yield phrase(f"for {question}, {who} “{answer}”")
            case events.Acted(action=action) if whose:
                yield phrase(f"{event.team} chooses {action}")
            case events.GameEnded():
                yield phrase("the game ends")
            case events.RoundBegan() | events.RoundEnded() | events.GameEnded() | events.Acted():
                pass
            case events.Checked():
                # The dice fall before their result is known.
                result, roll, *_ = narrate(event)
                check, _, outcome = result.text.rpartition(": ")
                yield phrase(whose, "the check is ", check)
                yield phrase(roll.text, ": ", outcome)
            case _:
                first, *rest = narrate(event)
                yield phrase(whose, first.text)
                yield from (phrase(each.text) for each in rest)


def _claims(step: object, voice: Voice) -> list[Phrase]:
    match step:
        case Expectation():
            return [clause(claim, voice) for _, claim in step.claims]
        case ListExpectation():
            values = series(noun(each, voice) for each in step.expected)
            return [phrase(noun(step.actual, voice), ", in order: ", values)]
    return []
