"""Warns of steps that can never run, because they follow one that ends their rule."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from racedsl.analysis.call_graph import all_rules, blocks_of
from racedsl.analysis.effects import Ends, effects_of
from racedsl.diagnostics.problems import Problem
from racedsl.lint.mentions import first_line
from racedsl.lint.variants import Variant, warning
from racedsl.model import statements as s


def dead_steps(variants: Sequence[Variant]) -> Iterator[Problem]:
    @cache
    def stops(step: s.Statement) -> bool:
        if isinstance(step, s.Branch):
            return any(map(stops, step.block)) and any(map(stops, step.otherwise))
        return effects_of(step).ends not in (None, Ends.MOVE)

    for variant in variants:
        for block in _blocks(variant):
            for step, following in pairwise(block):
                if stops(step) and effects_of(step).ends is not Ends.TEAM:
                    if variant.is_own(following.span):
                        yield _never_runs(following, step)
                    break


def _blocks(variant: Variant) -> Iterator[s.Block]:
    for rule in all_rules(variant.ruleset):
        yield from blocks_of(rule)
    for step in variant.survey.steps:
        yield from effects_of(step).blocks


def _never_runs(step: s.Step, stop: s.Step) -> Problem:
    stopper = first_line(stop.span).text
    if isinstance(stop, s.Branch):
        cause = f'every way through the "{stopper.split()[0]}" on line {stop.span.line} ends the rule'
        hint = f"{cause}: move this step above it"
    else:
        hint = f'nothing runs after "{stopper}": move this step above it, or put that under an "if"'
    return warning("this step can never run", first_line(step.span), hint)
