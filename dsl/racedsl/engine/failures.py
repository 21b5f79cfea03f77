"""Turns an error in generated code into a message about the author's line."""

from traceback import walk_tb

from racedsl.dice import DiceError
from racedsl.engine.generate.program import Program
from racedsl.engine.pieces import Team
from racedsl.engine.signals import RuleError
from racedsl.problems import Fault, fault


def as_fault(error: Exception, program: Program, round_number: int) -> Fault | None:
    """None if the error is not of the rules' making."""
    match error:
        case RuleError():
            title, hint = error.title, error.hint
        case DiceError():
            title, hint = error.message, error.hint
        case ZeroDivisionError():
            title, hint = "this divides by zero", ""
        case RecursionError():
            title, hint = "these rules use each other without end", ""
        case AttributeError(obj=None):
            title, hint = (
                "this needs something that is none at the moment",
                'test it first: "if ... is not none"',
            )
        case _:
            return None
    frames = [
        (frame, line)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_code.co_filename == program.code.co_filename
    ]
    spans = [span for _, line in frames if (span := program.spans[line - 1])]
    teams = [value for frame, _ in frames for value in frame.f_locals.values() if isinstance(value, Team)]
    when = f"in round {round_number}" if round_number else "before the first round"
    whose = f", on the turn of {teams[0].name}" if teams else ""
    return fault(f"{title} ({when}{whose})", spans[-1] if spans else None, hint)
