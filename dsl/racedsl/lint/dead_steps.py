"""Warns of steps that can never run, because they follow one that ends their rule."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from racedsl.diagnostics.problems import Problem
from racedsl.lint.mentions import first_line
from racedsl.lint.survey import Survey, warning
from racedsl.model import statements as s
from racedsl.model.expressions import Typed
from racedsl.model.kinds import Declared


def dead_steps(surveys: Sequence[Survey]) -> Iterator[Problem]:
    @cache
    def stops(step: s.Step) -> bool:
        if isinstance(step, s.Branch):
            return any(map(stops, step.block)) and any(map(stops, step.otherwise))
        return isinstance(step, s.Leave | s.EndGame | s.Skip | s.EndTurn)

    for survey in surveys:
        for block in _blocks(survey):
            for step, following in pairwise(block):
                if stops(step) and not isinstance(step, s.Leave):
                    if survey.is_own(following.span):
                        yield _never_runs(following, step)
                    break


def _blocks(survey: Survey) -> Iterator[s.Block]:
    for holder, parts in survey.parts.items():
        for whole in (holder, *(part for part in parts if not isinstance(part, (Declared, Typed)))):
            for part in vars(whole).values():
                if isinstance(part, tuple) and part and isinstance(part[0], s.Step):
                    yield part


def _never_runs(step: s.Step, stop: s.Step) -> Problem:
    stopper = first_line(stop.span).text
    if isinstance(stop, s.Branch):
        cause = f'every way through the "{stopper.split()[0]}" on line {stop.span.line} ends the rule'
        hint = f"{cause}: move this step above it"
    else:
        hint = f'nothing runs after "{stopper}": move this step above it, or put that under an "if"'
    return warning("this step can never run", first_line(step.span), hint)
