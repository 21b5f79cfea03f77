"""Python for the steps and the values of worked examples."""

from racedsl.codegen import declarations
from racedsl.codegen.expressions import code
from racedsl.codegen.steps.changes import write_given
from racedsl.codegen.steps.statements import write_block
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.ruleset import (
    Expectation,
    Given,
    ListExpectation,
    Trial,
)


def write_examples(w: Writer) -> None:
    frame = Frame().about(w.ruleset.team, "it")
    for step in (step for example in w.ruleset.examples for step in example.steps):
        values: list[x.Expression] = []
        match step:
            case Given():
                w.span = step.span
                with declarations.function(w, name := w.fresh("given"), w.ruleset.team) as inner:
                    write_given(w, step, inner)
                w.line(f"example_parts[{w.constant(step)}] = {name}")
                continue
            case Trial():
                name = w.fresh("trial")
                with declarations.steps(w, name, w.ruleset.team) as inner:
                    write_block(w, step.block, inner)
                w.line(f"example_parts[{w.constant(step)}] = {name}")
                continue
            case Expectation():
                for _, claim in step.claims:
                    values += [claim, *(claim.operands if isinstance(claim, x.Operation) else ())]
            case ListExpectation():
                values = [step.actual, *step.expected]
        w.span = step.span
        for value in values:
            w.line(f"example_parts[{w.constant(value)}] = lambda it: {code(w, value, frame)}")
