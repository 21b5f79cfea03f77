"""What a GM must watch for, gathered from all the rules: endings, wins and the GM's own decisions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from racedsl.analysis.effects import effects_of
from racedsl.analysis.survey import survey
from racedsl.analysis.walk import within
from racedsl.english.grammar.prose import Phrase, Sentence, finished, joined, name, phrase
from racedsl.english.grammar.voice import Voice, voice_of
from racedsl.english.rules.flow import without_details
from racedsl.english.rules.order import trigger_sentences
from racedsl.english.steps.statements import instructions
from racedsl.english.values.expressions import written
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.cards import Deck
from racedsl.model.courses import Course
from racedsl.model.kinds import Declared
from racedsl.model.ruleset import Check, Procedure, Ruleset, Table

_LONGEST_QUOTATION = 340


class Place(NamedTuple):
    title: str
    steps: object
    voice: Voice
    quotable: bool
    """Its steps make sense with no more than its title before them."""


def places_in(ruleset: Ruleset, rules: Iterable[Declared]) -> Iterator[Place]:
    general, rules = Voice(ruleset, teamless=True), list(rules)
    yield from (Place("Setting Up", each.block, general, True) for each in ruleset.setup)
    yield from [Place("Each Round", ruleset.round.block, general, True)] if ruleset.round else []
    yield from (Place("At the End", each.block, general, True) for each in ruleset.ending)
    for rule in (*rules, ruleset.turn):
        match rule:
            case Procedure() if rule.word != "GM action":
                voice, title = voice_of(rule, ruleset), "Each Turn" if rule is ruleset.turn else rule.name
                yield Place(title, rule.block, voice, True)
                for each in (*rule.before, *rule.after):
                    if each.feature is None or each.feature in rules:
                        yield Place(each.feature.name if each.feature else title, each.block, voice, False)
            case Check():
                outcomes = [each for each in rule.outcomes if each.feature is None or each.feature in rules]
                yield Place(rule.name, outcomes, voice_of(rule, ruleset), False)
            case Table() | Course():
                yield Place(rule.name, rule, Voice(ruleset), False)
            case Deck():
                yield from (Place(card.name, card.effects, Voice(ruleset), False) for card in rule.cards)


def endings(ruleset: Ruleset, rules: Iterable[Declared]) -> list[Sentence]:
    """What takes a team out or ends the game, among the order of play and the rules given."""
    rules = list(rules)
    last = finales(ruleset, rules)
    told = {each for sentence in last for each in sentence.mentions() if _is_finale(each)}
    others = [each for each in rules if each not in told]
    found = _steps_that(lambda step: effects_of(step).ends_play, ruleset, others)
    can_leave = survey(ruleset).has(s.Leave)
    return [*last, *found, *[Sentence(phrase("The game ends when no team is still playing."))] * can_leave]


def finales(ruleset: Ruleset, rules: Iterable[Declared]) -> list[Sentence]:
    """The steps that call for a rule which always ends the game, for all or for its team."""
    rules = list(rules)
    found = []
    for rule in filter(_is_finale, rules):

        def calls_it(step: object, rule: Procedure = rule) -> bool:
            return isinstance(step, s.Call) and step.procedure is rule

        calls = _steps_that(calls_it, ruleset, rules)
        # Where a step can't be quoted, the rule is only named among the other endings.
        if calls and all(rule in each.mentions() for each in calls):
            team = Voice(ruleset).team.one
            if any(isinstance(step, s.EndGame) for step in rule.block):
                how = " ends the game."
            elif any(map(_is_finishing, rule.block)):
                how = f" ends the game for that {team}: it has finished."
            else:
                how = f" ends the game: every {team} still playing finishes."
            found += [*calls, Sentence(phrase(name(rule), how))]
    return found


def _is_finishing(step: s.Statement) -> bool:
    return isinstance(step, s.Leave) and not step.reason and isinstance(step.team, x.Subject)


def _is_finale(rule: object) -> TypeGuard[Procedure]:
    def ends_it(step: s.Statement) -> bool:
        if isinstance(step, s.EachTeam) and step.teams is None:
            return any(map(_is_finishing, step.block))
        return isinstance(step, s.EndGame) or _is_finishing(step)

    return isinstance(rule, Procedure) and any(map(ends_it, rule.block))


def named_wins(ruleset: Ruleset, rules: Iterable[Declared]) -> list[Sentence]:
    return _steps_that(lambda step: isinstance(step, s.EndGame) and step.winners is not None, ruleset, rules)


def _steps_that(
    fits: Callable[[s.Statement], bool], ruleset: Ruleset, rules: Iterable[Declared]
) -> list[Sentence]:
    """Each is quoted if it is short and says when it happens. Otherwise its rule is named."""

    def has(whole: object) -> bool:
        return any(map(fits, filter(s.is_step, within(whole))))

    found = [
        line for each in ruleset.triggers if has(each.passage) for line in trigger_sentences(each, ruleset)
    ]
    elsewhere: dict[str, None] = {}
    for place in places_in(ruleset, rules):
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
    places = [*places_in(ruleset, rules), Place("At Any Time", ruleset.triggers, Voice(ruleset), False)]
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
    return joined(map(without_details, finished(instructions((step,), voice))), " ")
