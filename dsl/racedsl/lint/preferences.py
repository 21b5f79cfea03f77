"""Warns of a strategy that prefers an action which it is never offered."""

import re
from collections.abc import Iterator, Sequence

from racedsl.diagnostics.problems import Problem
from racedsl.diagnostics.source import Span
from racedsl.lint.variants import Variant, warning
from racedsl.model.ruleset import Procedure, Strategy
from racedsl.model.statements import Menu


def idle_preferences(variants: Sequence[Variant]) -> Iterator[Problem]:
    offered = {
        action.name for variant in variants for menu in variant.survey.each(Menu) for action in menu.actions
    }
    for variant in variants:
        for strategy in variant.ruleset.strategies:
            for action in (preference.choice for preference in strategy.preferences):
                if (
                    isinstance(action, Procedure)
                    and action.span
                    and action.name not in offered
                    and variant.is_own(strategy.span)
                ):
                    yield warning(
                        f"{strategy.name} prefers {action.name}, which no menu offers",
                        _line_that_prefers(strategy, action),
                        f'add it to a line such as "choose {action.name} or ...", or delete this preference',
                    )


def _line_that_prefers(strategy: Strategy, action: Procedure) -> Span | None:
    assert strategy.span
    source, name = strategy.span.source, r"\s+".join(map(re.escape, action.name.split()))
    line = re.compile(rf"^\s*prefer\s+(?:the\s+)?({name})(?=\s*($|#|if\b|unless\b))", re.MULTILINE)
    found = line.search(source.text, strategy.span.end)
    return Span(source, *found.span(1)) if found else strategy.span
