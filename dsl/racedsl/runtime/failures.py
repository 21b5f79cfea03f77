"""Finds the author's lines behind generated code: for a message about an error, or for help."""

from traceback import walk_stack, walk_tb
from types import FrameType

from racedsl.diagnostics.problems import Fault, fault
from racedsl.diagnostics.source import Span
from racedsl.dice import DiceError
from racedsl.runtime.pieces import Team
from racedsl.runtime.program import Program
from racedsl.runtime.records.signals import RuleError


def as_fault(error: Exception, program: Program, round_number: int) -> Fault | None:
    """None if the error is not of the rules' making."""
    match error:
        case RuleError():
            title, hint = error.title, error.hint
        case DiceError():
            title, hint = error.message, error.hint
        case ZeroDivisionError():
            title, hint = "this divides by zero", 'test the divisor first: "if ... is not 0"'
        case RecursionError():
            title, hint = "these rules use each other without end", 'put one of the steps under an "if"'
        case AttributeError(obj=None):
            title, hint = (
                "this needs something that is none at the moment",
                'test it first: "if ... is not none"',
            )
        case _:
            return None
    frames = _frames(error, program)
    if program.examples:
        return fault(title, line_at(error, program), hint)
    names = ((frame, program.teams[line - 1]) for frame, line in frames)
    teams = [team for frame, name in names if isinstance(team := frame.f_locals.get(name or ""), Team)]
    teams += [value for frame, _ in frames if isinstance(value := frame.f_locals.get("it"), Team)]
    when = f"in round {round_number}" if round_number else "before the first round"
    whose = f", {'on the turn of' if round_number else 'for'} {teams[0].name}" if teams else ""
    return fault(f"{title} ({when}{whose})", line_at(error, program), hint)


def line_at(error: Exception, program: Program) -> Span | None:
    """The author's line that was running."""
    spans = (program.spans[line - 1] for _, line in reversed(_frames(error, program)))
    return next(filter(None, spans), None)


def rules_under_way(program: Program) -> list[object]:
    """The rules, checks, tables and cards whose steps are running now, the innermost first."""
    names = (frame.f_code.co_name for frame, _ in walk_stack(None) if _is_of(frame, program))
    return [program.written_for[name] for name in names if name in program.written_for]


def _is_of(frame: FrameType, program: Program) -> bool:
    return frame.f_code.co_filename == program.code.co_filename


def _frames(error: Exception, program: Program) -> list[tuple[FrameType, int]]:
    return [(frame, line) for frame, line in walk_tb(error.__traceback__) if _is_of(frame, program)]
