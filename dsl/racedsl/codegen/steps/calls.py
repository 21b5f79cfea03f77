"""Python for using a rule or a menu of actions. In silent rules, short ones are written out in place."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from racedsl.analysis.call_graph import steps_in, steps_of
from racedsl.analysis.effects import effects_of
from racedsl.analysis.effort import STEP, effort_of
from racedsl.codegen.expressions import code, codes, feature_code, team_code
from racedsl.codegen.secrecy import entering, secrets_ending, write_handing, write_secret_condition
from racedsl.codegen.steps.changes import write_exit_test
from racedsl.codegen.steps.subjects import subject_block
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import statements as s
from racedsl.model.kinds import Audience
from racedsl.model.ruleset import Offer, Passage, Procedure
from racedsl.model.secrets import Extent
from racedsl.runtime.counts import Common

_MOST_STEPS_IN_PLACE = 25
_LONGEST_FUNCTION = 600
_LONGEST_PROGRAM = 20_000
# CPython refuses more than 20 loops and "try"s inside each other, and one of our loops can take 4.
_DEEPEST = 18


def write_call(w: Writer, call: s.Call, frame: Frame) -> None:
    given = [code(w, each, frame) for each in (call.subject, *call.arguments) if each]
    if not w.narrated and _takes_secrets(call.procedure):
        again = f"lambda: [{codes(w, call.arguments, frame)}]"
        w.line(f"if not quick: g.give_again[{w.constant(call.procedure.name)}] = {again}")
    if _fits_in_place(w, call.procedure, frame):
        _write_in_place(w, call.procedure, [w.local(each, "given") for each in given], frame)
    else:
        w.line(f"{w.name('rule', call.procedure)}({', '.join(given)})")


def write_chosen(w: Writer, menu: s.Menu, choice: str, frame: Frame) -> None:
    """Carry out the action that `choice` gives."""
    actor = code(w, menu.subject, frame)
    if w.narrated:
        write_secret_condition(w, menu, team_code(w, frame))
        write_handing(w, menu, team_code(w, frame))
        w.line(f"{choice}({actor})")
        return
    actor, action, word = w.local(actor, "actor"), w.local(choice, "action"), "if"
    for each in menu.actions:
        if _fits_in_place(w, each, frame):
            with w.block(f"{word} {action} is {w.name('rule', each)}"):
                w.count(Common.DECISION)
                _write_in_place(w, each, [actor], frame, len(menu.actions))
            word = "elif"
    w.span = menu.span
    with w.block(f"{word} {menu.optional or f'{action} is not no_action'}"):
        w.count(Common.DECISION)
        w.line(f"{action}({actor})")


def _takes_secrets(procedure: Procedure) -> bool:
    return any(each.variable.audience for each in procedure.parameters)


def _steps_of(procedure: Procedure) -> list[object]:
    return [*procedure.block, *procedure.requirements, *procedure.before, *procedure.after]


@lru_cache(maxsize=5000)
def _size_of(procedure: Procedure) -> tuple[int, int]:
    """Its steps, and how many of them hold others in a loop or a "try"."""
    steps = list(map(effects_of, steps_in(steps_of(procedure))))
    return len(steps), sum(each.repeats or each.makes_passes for each in steps)


def _fits_in_place(w: Writer, procedure: Procedure, frame: Frame) -> bool:
    if w.narrated or procedure in frame.written_out or _takes_secrets(procedure):
        return False
    steps, nesting = _size_of(procedure)
    return (
        steps <= _MOST_STEPS_IN_PLACE
        and w.nesting + 4 * (nesting + 1) <= _DEEPEST
        and w.depth < 2 * _DEEPEST
        and w.lines_in_function < _LONGEST_FUNCTION
        and len(w.lines) < _LONGEST_PROGRAM
    )


def _write_in_place(
    w: Writer, procedure: Procedure, given: Sequence[str], frame: Frame, one_of: int = 1
) -> None:
    subject, *arguments = given if procedure.subject else ["", *given]
    inner = Frame(
        variables={each.variable: name for each, name in zip(procedure.parameters, arguments, strict=True)},
        end_turn=None if procedure.after else frame.end_turn,
        has_left=frame.has_left if subject == frame.subjects.get(w.ruleset.team) else None,
        on_leaving=frame.on_leaving,
        written_out=(*frame.written_out, procedure),
    )
    w.spend_earlier(max(STEP, sum(map(effort_of, _steps_of(procedure)))) // one_of)
    span = w.span
    with subject_block(w, inner, procedure.subject, subject) as inner:
        write_body(w, procedure, inner)
    w.span = span


def write_procedure(w: Writer, procedure: Procedure, frame: Frame) -> None:
    w.spend(_steps_of(procedure))
    if _takes_secrets(procedure):
        given = [each.variable for each in procedure.parameters]
        is_own = str(max(each.audience for each in given) is Audience.TEAM)
        again = f"g.give_again[{w.constant(procedure.name)}]()"
        w.hide([frame.variables[each] for each in given], team_code(w, frame), is_own, again)
    with causing(w, "" if "action" in procedure.word else procedure.name):
        write_body(w, procedure, replace(frame, written_out=(procedure,)))


def write_body(w: Writer, procedure: Procedure, frame: Frame) -> None:
    w.count(procedure)
    write_use(w, procedure, frame)
    passages: list[Passage | Procedure] = [*procedure.before, procedure, *procedure.after]
    if len(passages) == 1:
        w.write_block(procedure.block, frame, last=True)
        return
    turn_is_over = w.fresh("over") if w.ruleset.counts_turns and procedure.after else None
    if turn_is_over:
        w.line(f"{turn_is_over} = False")
    # What comes after a rule that always takes its team out is meant for such a team. Language 1 skipped it.
    leaves = w.ruleset.language > 1 and any(isinstance(step, s.Leave) for step in procedure.block)
    for passage in passages:
        frame = replace(frame, has_left=None) if leaves and passage in procedure.after else frame
        with ending_alone(w, frame, turn_is_over if passage not in procedure.before else None):
            if isinstance(passage, Passage):
                write_hook(w, passage, frame, last=passage is passages[-1])
            else:
                w.write_block(passage.block, frame, last=leaves or passage is passages[-1])
    if turn_is_over:
        w.line(f"if {turn_is_over}: raise TurnOver")


@contextmanager
def ending_alone(w: Writer, frame: Frame, turn_is_over: str | None = None) -> Iterator[None]:
    """A question with no answers ends its own passage, and not those around it."""
    with secrets_ending(w, Extent.RULE):
        with w.block("try"):
            yield
        with w.block("except CutShort"):
            write_exit_test(w, frame)
        if turn_is_over:
            w.line(f"except TurnOver: {turn_is_over} = True")


@contextmanager
def causing(w: Writer, cause: str) -> Iterator[None]:
    outer, w.cause = w.cause, cause
    yield
    w.cause = outer


def write_hook(w: Writer, hook: Passage, frame: Frame, *, last: bool) -> None:
    feature = hook.feature
    with causing(w, feature.name if feature and not feature.secret else ""):
        if feature and feature.holder.kind is w.ruleset.team and not frame.subjects:
            team = w.fresh("team")
            has_it = feature_code(w, feature, frame.about(w.ruleset.team, team))
            with (
                w.block(f"for {team} in g.active"),
                secrets_ending(w, Extent.RULE),
                w.block(f"if {team}.playing and {entering(w, hook, team, has_it)}"),
                subject_block(w, frame, w.ruleset.team, team) as inner,
            ):
                w.count(hook)
                w.write_block(hook.block, inner, last=True)
        else:
            with w.block(f"if {entering(w, hook, team_code(w, frame), feature_code(w, feature, frame))}"):
                if feature:
                    w.count(hook)
                w.write_block(hook.block, frame, last=last)


def write_use(w: Writer, limited: Procedure | Offer, frame: Frame) -> None:
    if limited.once_per and limited.subject:
        w.line(f"{frame.subjects[limited.subject]}.owner.{w.name('used', limited)} = g.round")
