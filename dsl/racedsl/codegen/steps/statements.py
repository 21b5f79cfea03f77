"""Python for statements."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import assert_never

from racedsl.analysis.call_graph import steps_in
from racedsl.analysis.effects import Effects, Ends, effects_of, subject_kind
from racedsl.codegen.expressions import (
    code,
    codes,
    feature_code,
    guard_code,
    holding_code,
    in_order,
    may_be_none,
    owner_code,
    team_code,
)
from racedsl.codegen.secrecy import (
    entering,
    secrets_ending,
    write_announcing,
    write_handing,
    write_next_pass,
    write_secret_condition,
    write_secret_value,
)
from racedsl.codegen.steps import calls, turns
from racedsl.codegen.steps.cards import write_card_step
from racedsl.codegen.steps.changes import write_change, write_exit_test, write_triggers, write_undoing
from racedsl.codegen.steps.naming import Naming, write_naming, write_roll
from racedsl.codegen.steps.outcomes import write_make
from racedsl.codegen.steps.questions import menu_code, write_ask, write_ask_each, write_settings, write_share
from racedsl.codegen.steps.subjects import subject_block
from racedsl.codegen.writer import Frame, Jump, Writer
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, Kind
from racedsl.runtime.counts import Otherwise


def write_block(w: Writer, block: Sequence[s.Statement], frame: Frame, *, last: bool = False) -> None:
    """With `last`, nothing follows the block, so its final step needs no test for a team that has left."""
    for place, statement in enumerate(block):
        w.span = statement.span
        following = block[place + 1] if place + 1 < len(block) else None
        if w.narrated and _is_a_deed(w, effects := effects_of(statement)):
            deed = f"{w.constant(w.cause)}, {w.constant(effects.noticed_by)}, {team_code(w, frame)}"
            w.line(f"narrator.begin_deed({deed})")
        if isinstance(statement, s.Ask):
            frame = write_ask(w, statement, frame, following)
        elif isinstance(statement, Naming):
            frame = write_naming(w, statement, frame)
            if isinstance(statement, s.Deal) and write_triggers(w, None, ()) and (following or not last):
                write_exit_test(w, frame)
        elif isinstance(statement, s.Leave) and following and frame.has_left:
            # The steps that an author puts straight below "finish" are meant for a team that has finished.
            _write_step(w, statement, frame)
            write_block(w, block[place + 1 :], replace(frame, has_left=None))
            if not last:
                write_exit_test(w, frame)
            return
        else:
            is_fixed = not w.narrated and statement in w.ruleset.secrets.fixing
            with w.block("if not g.is_guessing") if is_fixed else nullcontext(), secrets_ending(w):
                may_have_left = _write_step(w, statement, frame)
            if may_have_left and (following or not last):
                write_exit_test(w, frame)


def _write_step(w: Writer, step: s.Statement, frame: Frame) -> bool:
    """Says whether the step may take a team out of the game without having tested for it."""
    if isinstance(step, s.Ask | Naming):
        raise AssertionError("write_block writes the statements that name something")
    in_view = team_code(w, frame)
    if effects_of(step).blocks and not isinstance(step, s.Branch | s.Make):
        write_secret_condition(w, step, in_view)
    elif isinstance(step, s.AskEach | s.Share | s.Reroll):
        write_secret_value(w, step.roll if isinstance(step, s.Reroll) else step, in_view)
    elif isinstance(step, s.Call | s.RollOn):
        write_handing(w, step, owner_code(w, step.subject, frame))
    match step:
        case s.Reroll(roll=roll):
            write_roll(w, roll, frame)
            return False
        case s.Prose(team=team):
            w.tell("LeftToGm", code(w, step.text, frame), about=code(w, team, frame) if team else None)
            return False
        case s.EndTurn():
            jump = frame.end_turn
            can_jump = jump and jump.loops == w.loops
            w.line(jump.word if jump and can_jump else "raise TurnOver if turns.open else CutShort")
            return False
        case s.LoseTurns():
            w.line(f"turns.lose({codes(w, (step.team, step.count), frame)})")
            return False
        case s.Assign(target=x.FieldRead(owner=owner)) | s.Shift(target=x.FieldRead(owner=owner)) if (
            may_be_none(owner)
        ):
            with w.block(f"if {code(w, owner, frame)}"):
                return _write_change(w, step, frame)
        case s.Assign() | s.Shift():
            return _write_change(w, step, frame)
        case s.Halt():
            w.line(f"g.streets.halted.add({code(w, step.team, frame)})")
            return False
        case s.Call():
            calls.write_call(w, step, frame)
        case s.RollOn(table=table):
            w.line(f"{w.name('table', table)}({codes(w, (step.subject, *step.arguments), frame)})")
        case s.Make():
            write_make(w, step, frame)
            return False
        case s.Say(team=team):
            write_announcing(w, step, in_view)
            w.tell(
                "Said",
                code(w, step.text, frame),
                str(step.reveals),
                about=code(w, team, frame) if team else None,
                audience=step.audience,
            )
            return False
        case s.RevealFeature(feature=feature):
            with w.block(f"if {feature_code(w, feature, frame)}"):
                write_announcing(w, step, in_view)
                w.line(f"g.reveal({holding_code(w, feature, code(w, step.team, frame))})")
            return False
        case s.Put() | s.Take() | s.Gather() | s.Play():
            return write_card_step(w, step, frame)
        case s.Skip():
            w.line("raise CutShort")
            return False
        case s.AskEach():
            return write_settings(w, step, write_ask_each(w, step, frame), frame)
        case s.Move() | s.GoTo():
            return _write_move(w, step, frame)
        case s.Clear():
            w.line(f"{code(w, step.team, frame)}.cleared = True")
            return False
        case s.Leave(reason=reason):
            if w.examples:
                w.line(f"g.stopped_at.setdefault({code(w, step.team, frame)}, {w.constant(step.span)})")
            w.line(f"g.leave({code(w, step.team, frame)}, {code(w, reason, frame) if reason else None})")
            write_triggers(w, None, ())
        case s.EndGame(ending=ending):
            if ending:
                w.line(f"g.ending = {code(w, ending, frame)}")
            if step.winners:
                w.line(f"g.named_winners = as_list({code(w, step.winners, frame)})")
            if w.examples:
                w.line(f"g.stopped_at[None] = {w.constant(step.span)}")
            w.line("raise GameOver")
            return False
        case s.Menu():
            with secrets_ending(w):
                write_secret_value(w, step, in_view)
                choice = w.local(menu_code(w, step, frame), "action")
            calls.write_chosen(w, step, choice, frame)
        case s.Share():
            write_share(w, step, frame)
        case s.Branch():
            _write_branch(w, step, frame, "if")
            return False
        case s.EachTeam():
            turns.write_each_team(w, step, frame)
        case s.Each(variable=variable):
            item = w.fresh("each")
            with w.block(f"for {item} in {in_order(w, step.source, step.keys, frame)}"):
                w.spend(step.block)
                kind = subject_kind(step, w.ruleset)
                write_next_pass(w, step, team_code(w, frame.about(kind, item)))
                if variable and not _skips_a_pass(w, step):
                    write_block(w, step.block, frame.knowing({variable: item}))
                    return False
                named = frame.knowing({variable: item}) if variable else frame
                with subject_block(w, named, kind, item) as inner:
                    write_block(w, step.block, inner, last=True)
                write_exit_test(w, frame)
            return False
        case s.Focus(subject=subject):
            assert isinstance(subject.type, Kind)
            name = w.fresh("subject")
            w.line(f"{name} = {code(w, subject, frame)}")
            with w.block(f"if {name}"), subject_block(w, frame, subject.type, name) as inner:
                write_next_pass(w, step, team_code(w, inner))
                write_block(w, step.block, inner, last=True)
        case s.Repeat() | s.RepeatUntil():
            if isinstance(step, s.Repeat):
                loop = f"for _ in range({code(w, step.times, frame)})"
            else:
                loop = f"while not {code(w, step.condition, frame) if step.condition else False}"
            with w.block(loop):
                w.spend([step, *step.block])
                ends_turn = step is frame.last_of_turn
                write_block(
                    w, step.block, replace(frame, end_turn=Jump("break", w.loops)) if ends_turn else frame
                )
            return False
        case s.Every():
            with w.block(f"if g.round % {code(w, step.rounds, frame)} == 0"):
                write_block(w, step.block, frame)
            return False
        case _:
            assert_never(step)
    return True


def _is_a_deed(w: Writer, effects: Effects) -> bool:
    """The log gives the cause of a change. With secrets, pauses must come before anything is noticed."""
    is_a_change = effects.changes or effects.moves_team or effects.lasts
    return bool(is_a_change or (w.secrets and effects.noticed_by < Audience.GM))


def _skips_a_pass(w: Writer, each: s.Each) -> bool:
    """In language 1, what cut short a pass through named items ended the whole rule."""
    return w.ruleset.language > 1 and any(
        inner.ends is Ends.RULE or inner.may_find_nothing for inner in map(effects_of, steps_in(each.block))
    )


def _write_branch(w: Writer, branch: s.Branch, frame: Frame, word: str) -> None:
    w.span = branch.span
    with w.block(f"{word} {entering(w, branch, team_code(w, frame), guard_code(w, branch.guard, frame))}"):
        w.count(branch)
        write_block(w, branch.block, frame)
    match branch.otherwise:
        case (s.Branch() as chained,):
            _write_branch(w, chained, frame, "elif")
        case (_, *_):
            with w.block("else"):
                w.count(Otherwise(branch))
                write_block(w, branch.otherwise, frame)


def _write_change(w: Writer, step: s.Assign | s.Shift, frame: Frame) -> bool:
    if isinstance(step.target, x.Rating):
        choice = w.local(code(w, step.target.choice, frame), "choice")
        for rung, rated in enumerate(step.target.stats):
            with w.block(f"if {choice} == {rung}"):
                _write_change(w, replace(step, target=rated), frame)
        return True
    piece, field = w.local(code(w, step.target.owner, frame), "piece"), step.target.field
    stat = f"{piece}.{w.slot(field)}"
    if isinstance(step, s.Assign):
        value, amount = code(w, step.value, frame), step.value
    else:
        value, amount = f"{stat} {'+' if step.sign > 0 else '-'} {code(w, step.amount, frame)}", step.amount
    if field.type is Basic.FRACTION:
        value = f"sized_number({value})"
    grows = field.type is Basic.NUMBER and not isinstance(amount, x.Constant | x.SettingValue | x.Rolled)
    if step.rounds:
        w.line(f"rounds, earlier = {code(w, step.rounds, frame)}, {stat}")
    write_change(w, piece, field, value, frame, is_set=isinstance(step, s.Assign), grows=grows)
    if step.rounds and isinstance(step, s.Assign):
        write_undoing(w, piece, field, f"({piece}, {w.constant(field)})", "earlier", "undone")
    elif step.rounds:
        write_undoing(w, piece, field, "object()", f"{stat} - earlier", f"piece.{w.slot(field)} - undone")
    return write_triggers(w, piece if field.kind is w.ruleset.team else f"{piece}.owner", [field])


def _write_move(w: Writer, move: s.Move | s.GoTo, frame: Frame) -> bool:
    team = code(w, move.team, frame)
    if isinstance(move, s.GoTo):
        w.line(f"g.streets.go_to({team}, {code(w, move.space, frame)})")
    elif move.toward:
        w.line(f"g.move_toward({team}, {code(w, move.distance, frame)}, {code(w, move.toward, frame)})")
    else:
        stops = "bool" if move.stops else "None"
        if move.stops_where:
            stops = f"lambda place: {code(w, move.stops_where, frame.looking_at(w.ruleset.place, 'place'))}"
        distance = f"{'-' * move.backward}{code(w, move.distance, frame)}"
        if w.narrated or (w.ruleset.course and w.ruleset.course.word == "board"):
            w.line(f"g.streets.move({team}, {distance}, {stops})")
        else:
            # Most moves end on the stretch where they began.
            distance = w.local(distance, "distance")
            with w.block(f"if 0 <= {distance} < {team}.ahead"):
                w.line(f"{team}.ahead -= {distance}; {team}.travelled += {distance}")
            w.line(f"else: g.streets.travel({team}, {distance}, {stops})")
    moved = write_triggers(w, team, (field for field in w.ruleset.team.fields.values() if field.built_in))
    return moved or bool(w.ruleset.course and w.ruleset.course.rules)
