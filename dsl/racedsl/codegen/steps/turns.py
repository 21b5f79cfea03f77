"""Python for going through the teams, in turns or at once."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from racedsl.codegen.expressions import in_order
from racedsl.codegen.secrecy import secrets_ending, write_handing, write_next_pass, write_secret_value
from racedsl.codegen.steps import calls
from racedsl.codegen.steps.changes import write_exit_test
from racedsl.codegen.steps.questions import menu_code, write_ask, write_ask_each, write_settings
from racedsl.codegen.steps.subjects import subject_block
from racedsl.codegen.writer import Frame, Jump, Writer
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import ListOf
from racedsl.model.secrets import Extent

_Opening = s.Ask | s.AskEach | s.Menu


def write_each_team(w: Writer, step: s.EachTeam, frame: Frame) -> None:
    team, block = w.fresh("team"), list(step.block)
    # Only a game with steps "at the end" has any loop that runs when it is over.
    fact = x.Fact.TEAMS if w.ruleset.ending else x.Fact.ACTIVE_TEAMS
    teams = in_order(w, step.teams or x.FactRead(ListOf(w.ruleset.team), fact), step.keys, frame)
    takes_part = f"({team}.playing or g.over)" if w.ruleset.ending else f"{team}.playing"
    is_turn = bool(step.order) and w.ruleset.counts_turns
    if is_turn and w.has_timed_steps:
        takes_part += f" and turns.takes_turn({team})"
    if step.order == "in any order":
        teams = (
            f"in_any_order(g, {teams})" if w.narrated else f"{teams} if quick else in_any_order(g, {teams})"
        )
    loop = f"for {team} in {teams}"
    answers: dict[_Opening, str] = {}
    if step.order == "at once":
        asking = w.fresh("asking")
        frame = _write_asking(w, asking, team, block, answers, frame)
        teams = f"[{team} for {team} in {teams} if {takes_part}]"
        together = f"g.together({asking}, {teams}, secret={any(map(_is_secret, answers))})"
        loop = f"for {team}, [{', '.join(answers.values())}] in {together}"
    hooks = w.ruleset.turn
    closes = step.order and hooks.after
    with (
        _counted_open(w) if is_turn and not closes else nullcontext(),
        w.block(loop),
        w.block(f"if {takes_part}"),
    ):
        if step.order:
            jump = None if w.narrated or closes else Jump("continue", w.loops)
            frame = replace(
                frame, end_turn=jump, last_of_turn=block[-1] if block and not w.narrated else None
            )
        write_next_pass(w, step, team)
        write_handing(w, step, team)
        with (
            secrets_ending(w, Extent.TURN if step.order else Extent.RULE),
            _counted_open(w) if is_turn and closes else nullcontext(),
            _ending_turn(w) if is_turn else nullcontext(),
            subject_block(w, frame, w.ruleset.team, team) as inner,
        ):
            inner = replace(inner, on_leaving=None if w.secrets else Jump("continue", w.loops))
            w.spend(step.block)
            if any(map(_is_secret, answers)):
                w.hide(list(answers.values()), team, "True", f"{asking}({team})")
            if step.order and hooks.before:
                w.line(f"before_turn({team})")
                write_exit_test(w, inner)
            for question, answer in answers.items():
                with secrets_ending(w):
                    if isinstance(question, s.AskEach):
                        write_settings(w, question, answer, inner)
                    elif isinstance(question, s.Menu):
                        calls.write_chosen(w, question, answer, inner)
                write_exit_test(w, inner)
            w.write_block(block, inner, last=True)
        if closes:
            w.line(f"if {team}.playing: after_turn({team})")


def _is_secret(question: _Opening) -> bool:
    return bool(question.variable.audience) if isinstance(question, s.Ask) else question.secret


def _write_asking(
    w: Writer, asking: str, team: str, block: list[s.Statement], answers: dict[_Opening, str], frame: Frame
) -> Frame:
    """A function for the questions that open the block, which are moved from it to `answers`."""
    inner = frame.about(w.ruleset.team, team)
    with w.block(f"def {asking}({team})"):
        while block and isinstance(question := block[0], _Opening):
            w.span = block.pop(0).span
            if isinstance(question, s.Ask):
                inner = write_ask(w, question, inner, None)
                answers[question] = inner.variables[question.variable]
            elif isinstance(question, s.AskEach):
                answers[question] = write_ask_each(w, question, inner)
            else:
                answers[question] = w.fresh("action")
                write_secret_value(w, question, team)
                w.line(f"{answers[question]} = {menu_code(w, question, inner)}")
                # What follows an action may depend on it.
                break
        w.line(f"return [{', '.join(answers.values())}]")
    return frame.knowing(inner.variables)


@contextmanager
def _counted_open(w: Writer) -> Iterator[None]:
    w.line("turns.open += 1")
    with w.block("try"):
        yield
    w.line("finally: turns.open -= 1")


@contextmanager
def _ending_turn(w: Writer) -> Iterator[None]:
    with w.block("try"):
        yield
    w.line("except TurnOver: pass")
