"""Warns of a value that a step names, and that no later step uses."""

from collections import Counter
from collections.abc import Iterator, Sequence

from racedsl.analysis.effects import effects_of
from racedsl.diagnostics.problems import Problem
from racedsl.lint.mentions import NameFinder, first_line, prose_in
from racedsl.lint.variants import Variant, warning
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Kind


def unused_local_names(variants: Sequence[Variant]) -> Iterator[Problem]:
    unused: dict[int, Problem] = {}
    used: set[int] = set()
    for variant in variants:
        for parts in variant.survey.held_by.values():
            namings = Counter(part for part in parts if s.is_step(part) and _name_given_by(part))
            if not namings:
                continue
            standings = Counter(part for part in parts if isinstance(part, x.Variable))
            finder = NameFinder(variable.name for variable in standings)
            in_prose = {name for sentence in prose_in(parts) for name in finder.names_in(sentence)}
            for step, times in namings.items():
                if (variable := _name_given_by(step)) and variant.is_own(step.span):
                    # Each standing of a total brings its faces along.
                    faces_read = variable.faces and standings[variable.faces] > standings[variable]
                    if standings[variable] > times or faces_read or variable.name in in_prose:
                        used.add(step.span.start)
                    else:
                        unused[step.span.start] = _unused(step, variable.name)
    return (problem for place, problem in unused.items() if place not in used)


def _name_given_by(step: s.Statement) -> x.Variable | None:
    """A loop over plain values may only be counting, and an answer in words is there for the log."""
    variable = effects_of(step).names
    for_the_log = isinstance(step, s.Ask) and step.variable.type is Basic.TEXT
    only_counts = isinstance(step, s.Each) and not (variable and isinstance(variable.type, Kind))
    return None if only_counts or for_the_log else variable


def _unused(step: s.Step, name: str) -> Problem:
    if isinstance(step, s.Each):
        hint = f'write "... of {name}" for its stats, or put the steps under "for {name}"'
        return warning(f"none of these steps is about {name}", first_line(step.span), hint)
    what = (
        "the answer" if isinstance(step, s.Ask | s.Vote) else "the roll" if isinstance(step, s.Roll) else ""
    )
    hint = f"use {name} in a step below this one, or delete this line"
    return warning(f"nothing uses {what or 'the name'} {name}", first_line(step.span), hint)
