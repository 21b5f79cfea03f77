"""Warns of a game that cannot end, and of a course that nobody travels."""

from collections.abc import Iterator, Sequence

from racedsl.analysis.call_graph import all_rules, steps_in, steps_of
from racedsl.analysis.effects import effects_of
from racedsl.diagnostics.problems import Problem
from racedsl.diagnostics.source import place_of
from racedsl.lint.mentions import first_line
from racedsl.lint.variants import Variant, warning
from racedsl.model import statements as s
from racedsl.model.kinds import Declared


def missing_endings(variants: Sequence[Variant]) -> Iterator[Problem]:
    """Each is told once, for the first variant that has it."""
    for look in (_no_ending, _no_movement):
        if problem := next(filter(None, map(look, variants)), None):
            yield problem


def _steps_in_play(variant: Variant) -> list[s.Statement]:
    # The steps at the end come too late to bring it about.
    rules = (each for each in all_rules(variant.ruleset) if each not in variant.ruleset.ending)
    in_play = (each for each in rules if not isinstance(each, Declared) or each in variant.in_play)
    return list(steps_in(steps_of(*in_play)))


def _ends(step: s.Statement) -> bool:
    return effects_of(step).ends_play


def _moves(step: s.Statement) -> bool:
    return effects_of(step).moves_team and not (isinstance(step, s.Move) and step.backward)


def _no_ending(variant: Variant) -> Problem | None:
    ruleset = variant.ruleset
    if ruleset.round is None:
        hint = 'it prints as it is; to play it, add "each round" with the order of play indented under it'
        return warning(
            f"{variant.circumstance}this game never says what happens in a round", ruleset.span, hint
        )
    if any(map(_ends, _steps_in_play(variant))):
        return None
    if stranded := min(
        filter(_ends, variant.survey.steps), key=lambda step: place_of(step.span), default=None
    ):
        hint = (
            f'"{first_line(stranded.span).text}" (line {stranded.span.line}) would, but no round leads to it'
        )
    elif ruleset.course:
        hint = 'add a line such as "when the distance left is at most 0: finish"'
    else:
        hint = 'add a line such as "when the round is 10: end the game", or let teams "finish" or "drop out"'
    return warning(f"{variant.circumstance}nothing ends this game", first_line(ruleset.round.span), hint)


def _no_movement(variant: Variant) -> Problem | None:
    course = variant.ruleset.course
    if not course or not variant.ruleset.round:
        return None
    # What a space does happens only to a team that has moved there.
    on_spaces = set(steps_in(steps_of(*course.rules)))
    if any(_moves(step) and step not in on_spaces for step in _steps_in_play(variant)):
        return None
    title = f"{variant.circumstance}nothing moves a team along {course.name}"
    return warning(title, course.span, 'add a step such as "move 10" to a turn or an action')
