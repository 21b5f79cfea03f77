"""What a GM must watch for, gathered from all the rules: endings, wins and the GM's own decisions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from racedsl.english.declarations import trigger_sentences
from racedsl.english.expressions import written
from racedsl.english.flow import in_one_line
from racedsl.english.prose import Phrase, Sentence, finished, joined, phrase
from racedsl.english.statements import instructions
from racedsl.english.voice import Voice, voice_of
from racedsl.model import statements as s
from racedsl.model.cards import Deck
from racedsl.model.courses import Course
from racedsl.model.kinds import Declared
from racedsl.model.ruleset import Check, Procedure, Ruleset, Table
from racedsl.model.walk import within

_LONGEST_QUOTATION = 340


class _Place(NamedTuple):
    title: str
    steps: object
    voice: Voice
    quotable: bool
    """Its steps make sense with no more than its title before them."""


def _places(ruleset: Ruleset, rules: Iterable[Declared]) -> Iterator[_Place]:
    general, rules = Voice(ruleset, teamless=True), list(rules)
    yield from (_Place("Setting Up", each.block, general, True) for each in ruleset.setup)
    yield from [_Place("Each Round", ruleset.round.block, general, True)] if ruleset.round else []
    yield from (_Place("At the End", each.block, general, True) for each in ruleset.ending)
    for rule in (*rules, ruleset.turn):
        match rule:
            case Procedure() if rule.word != "GM action":
                voice, title = voice_of(rule, ruleset), "Each Turn" if rule is ruleset.turn else rule.name
                yield _Place(title, rule.block, voice, True)
                for each in (*rule.before, *rule.after):
                    if each.feature is None or each.feature in rules:
                        yield _Place(each.feature.name if each.feature else title, each.block, voice, False)
            case Check():
                outcomes = [each for each in rule.outcomes if each.feature is None or each.feature in rules]
                yield _Place(rule.name, outcomes, voice_of(rule, ruleset), False)
            case Table() | Course():
                yield _Place(rule.name, rule, Voice(ruleset), False)
            case Deck():
                yield from (_Place(card.name, card.effects, Voice(ruleset), False) for card in rule.cards)


def endings(ruleset: Ruleset, rules: Iterable[Declared]) -> list[Sentence]:
    """What takes a team out or ends the game, among the order of play and the rules given."""
    rules = list(rules)
    found = _steps_that(lambda step: isinstance(step, s.Leave | s.EndGame), ruleset, rules)
    can_leave = _steps_that(lambda step: isinstance(step, s.Leave), ruleset, rules)
    return found + [Sentence(phrase("The game ends when no team is still playing."))] * bool(can_leave)


def named_wins(ruleset: Ruleset, rules: Iterable[Declared]) -> list[Sentence]:
    return _steps_that(lambda step: isinstance(step, s.EndGame) and step.winners is not None, ruleset, rules)


def _steps_that(
    fits: Callable[[object], bool], ruleset: Ruleset, rules: Iterable[Declared]
) -> list[Sentence]:
    """Each is quoted if it is short and says when it happens. Otherwise its rule is named."""

    def has(whole: object) -> bool:
        return any(map(fits, within(whole)))

    found = [
        line for each in ruleset.triggers if has(each.passage) for line in trigger_sentences(each, ruleset)
    ]
    elsewhere: dict[str, None] = {}
    for place in _places(ruleset, rules):
        if not has(place.steps):
            continue
        steps = tuple(each for each in place.steps if has([each])) if isinstance(place.steps, tuple) else ()
        plain = place.quotable and all(isinstance(each, s.Branch) and not each.otherwise for each in steps)
        told = finished(instructions(steps, place.voice)) if plain else ()
        if len(told) == 1 and len(str(told[0])) <= _LONGEST_QUOTATION:
            found.append(replace(told[0], label=phrase(place.title)))
        else:
            elsewhere[place.title] = None
    see = Sentence(phrase(", ".join(elsewhere), "."), label=phrase("See also" if found else "See"))
    return found + [see] * bool(elsewhere)


def gm_decisions(ruleset: Ruleset, rules: Iterable[Declared]) -> list[Sentence]:
    """Each question that the rules put to the GM, and each step left in prose, under its rule's name."""
    places = [*_places(ruleset, rules), _Place("At Any Time", ruleset.triggers, Voice(ruleset), False)]
    return [
        Sentence(joined(asked, " "), label=phrase(place.title))
        for place in places
        if (asked := [_decision(each, place.voice) for each in within(place.steps) if _is_the_gms(each)])
    ]


def _is_the_gms(part: object) -> TypeGuard[s.Ask | s.Prose]:
    return isinstance(part, s.Prose) or (isinstance(part, s.Ask) and (part.gm_answers or not part.team))


def _decision(step: s.Ask | s.Prose, voice: Voice) -> Phrase:
    if isinstance(step, s.Ask) and step.prompt:
        return phrase(written(step.prompt, voice))
    return joined(map(in_one_line, finished(instructions((step,), voice))), " ")
