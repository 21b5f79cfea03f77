"""Warns of a game that cannot end, and of a course that nobody travels."""

from collections.abc import Iterator, Sequence

from racedsl.analysis.walk import within
from racedsl.diagnostics.problems import Problem
from racedsl.lint.mentions import first_line
from racedsl.lint.survey import Survey, warning
from racedsl.model import statements as s


def missing_endings(surveys: Sequence[Survey]) -> Iterator[Problem]:
    """Each is told once, for the first variant that has it."""
    for look in (_no_ending, _no_movement):
        if problem := next(filter(None, map(look, surveys)), None):
            yield problem


def _steps_in_play(survey: Survey) -> list[s.Step]:
    too_late = {part for part in within(survey.ruleset.ending) if isinstance(part, s.Step)}
    parts = (part for holder, parts in survey.parts.items() if holder in survey.in_play for part in parts)
    return [part for part in parts if isinstance(part, s.Step) and part not in too_late]


def _ends(step: s.Step) -> bool:
    return isinstance(step, s.Leave | s.EndGame)


def _moves(step: s.Step) -> bool:
    return isinstance(step, s.GoTo) or (isinstance(step, s.Move) and not step.backward)


def _no_ending(survey: Survey) -> Problem | None:
    ruleset = survey.ruleset
    if ruleset.round is None:
        hint = 'it prints as it is; to play it, add "each round" with the order of play indented under it'
        return warning(
            f"{survey.circumstance}this game never says what happens in a round", ruleset.span, hint
        )
    if any(map(_ends, _steps_in_play(survey))):
        return None
    if stranded := next(filter(_ends, survey.each(s.Step)), None):
        hint = (
            f'"{first_line(stranded.span).text}" (line {stranded.span.line}) would, but no round leads to it'
        )
    elif ruleset.course:
        hint = 'add a line such as "when the distance left is at most 0: finish"'
    else:
        hint = 'add a line such as "when the round is 10: end the game", or let teams "finish" or "drop out"'
    return warning(f"{survey.circumstance}nothing ends this game", first_line(ruleset.round.span), hint)


def _no_movement(survey: Survey) -> Problem | None:
    course = survey.ruleset.course
    if not course or not survey.ruleset.round:
        return None
    # What a space does happens only to a team that has moved there.
    on_spaces = {part for part in within(course.rules) if isinstance(part, s.Step)}
    if any(_moves(step) and step not in on_spaces for step in _steps_in_play(survey)):
        return None
    title = f"{survey.circumstance}nothing moves a team along {course.name}"
    return warning(title, course.span, 'add a step such as "move 10" to a turn or an action')
