"""Python for statements."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import assert_never

from racedsl.engine.generate.cards import write_card_step
from racedsl.engine.generate.changes import (
    bounds,
    write_change,
    write_exit_test,
    write_triggers,
    write_undoing,
)
from racedsl.engine.generate.expressions import (
    code,
    codes,
    feature_code,
    guard_code,
    may_be_none,
    present,
    sort_key,
    walked,
)
from racedsl.engine.generate.naming import Naming, write_naming, write_roll
from racedsl.engine.generate.questions import (
    menu_code,
    write_ask,
    write_ask_each,
    write_settings,
    write_share,
)
from racedsl.engine.generate.rolls import results_of, sides, write_rolls
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Kind, ListOf
from racedsl.model.ruleset import Check

_CHANGES = s.Assign | s.Shift | s.Put | s.Take | s.Share | s.Move | s.GoTo | s.LoseTurns


@contextmanager
def subject_block(
    w: Writer, frame: Frame, kind: Kind | None, name: str, way_out: str = "raise CutShort"
) -> Iterator[Frame]:
    """Steps about one subject, which end early if its team leaves the game."""
    inner = frame.about(kind, name)
    if kind and (kind is w.ruleset.team or kind.member):
        playing = f"{name}.playing" if kind is w.ruleset.team else f"{name}.owner.playing"
        was = w.fresh("was")
        w.line(f"{was} = {playing}")
        inner = replace(inner, has_left=f"{playing} is not {was}")
    outer = w.team
    w.team = outer or (name if kind is w.ruleset.team else None)
    with w.block("try"):
        yield replace(inner, way_out=way_out)
    w.team = outer
    w.line("except CutShort: pass")


def write_block(w: Writer, block: Sequence[s.Statement], frame: Frame, *, last: bool = False) -> None:
    """With `last`, nothing follows the block, so its final step needs no test for a team that has left."""
    for place, statement in enumerate(block):
        w.span = statement.span
        following = block[place + 1] if place + 1 < len(block) else None
        if w.narrated and isinstance(statement, _CHANGES):
            w.line(f"narrator.cause = {w.constant(w.cause)}")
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
            write_exit_test(w, frame)
            return
        elif _write_step(w, statement, frame) and (following or not last):
            write_exit_test(w, frame)


def _write_step(w: Writer, step: s.Statement, frame: Frame) -> bool:
    """Says whether the step may take a team out of the game without having tested for it."""
    if isinstance(step, s.Ask | Naming):
        raise AssertionError("write_block writes the statements that name something")
    match step:
        case s.Reroll(roll=roll):
            write_roll(w, roll, frame)
            return False
        case s.Prose(team=team):
            w.tell("LeftToGm", code(w, step.text, frame), about=code(w, team, frame) if team else None)
            return False
        case s.EndTurn():
            w.line("raise TurnOver if g.turns.open else CutShort")
            return False
        case s.LoseTurns():
            w.line(f"g.turns.lose({codes(w, (step.team, step.count), frame)})")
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
        case s.Call(procedure=procedure):
            w.line(f"{w.name('rule', procedure)}({codes(w, (step.subject, *step.arguments), frame)})")
        case s.RollOn(table=table):
            w.line(f"{w.name('table', table)}({codes(w, (step.subject, *step.arguments), frame)})")
        case s.Make():
            _write_make(w, step, frame)
            return False
        case s.Say(team=team):
            w.tell(
                "Said",
                code(w, step.text, frame),
                str(step.reveals),
                about=code(w, team, frame) if team else None,
                audience=step.audience,
            )
            return False
        case s.RevealFeature(feature=feature):
            holder = code(w, step.team, frame) if feature.holder.kind is w.ruleset.team else "g.shared"
            w.line(f"if {feature_code(w, feature, frame)}: g.reveal(({holder}, {w.constant(feature)}))")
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
            w.line(f"g.leave({code(w, step.team, frame)}, {code(w, reason, frame) if reason else None})")
            write_triggers(w, None, ())
        case s.EndGame(ending=ending):
            if ending:
                w.line(f"g.ending = {code(w, ending, frame)}")
            if step.winners:
                w.line(f"g.named_winners = as_list({code(w, step.winners, frame)})")
            w.line("raise GameOver")
            return False
        case s.Menu():
            w.line(f"{menu_code(w, step, frame)}({code(w, step.subject, frame)})")
        case s.Share():
            write_share(w, step, frame)
        case s.Branch():
            _write_branch(w, step, frame, "if")
            return False
        case s.EachTeam():
            _write_each_team(w, step, frame)
        case s.Each(variable=variable):
            item = w.fresh("each")
            with w.block(f"for {item} in {_in_order(w, step.source, step.keys, frame)}"):
                w.spend(step.block)
                if variable:
                    write_block(w, step.block, frame.knowing({variable: item}))
                    return False
                assert isinstance(step.source.type, ListOf) and isinstance(step.source.type.item, Kind)
                with subject_block(w, frame, step.source.type.item, item) as inner:
                    write_block(w, step.block, inner, last=True)
                write_exit_test(w, frame)
            return False
        case s.Focus(subject=subject):
            assert isinstance(subject.type, Kind)
            name = w.fresh("subject")
            w.line(f"{name} = {code(w, subject, frame)}")
            with w.block(f"if {name}"), subject_block(w, frame, subject.type, name) as inner:
                write_block(w, step.block, inner, last=True)
        case s.Repeat() | s.RepeatUntil():
            if isinstance(step, s.Repeat):
                loop = f"for _ in range({code(w, step.times, frame)})"
            else:
                loop = f"while not {code(w, step.condition, frame) if step.condition else False}"
            with w.block(loop):
                w.spend([step, *step.block])
                write_block(w, step.block, frame)
            return False
        case s.Every():
            with w.block(f"if g.round % {code(w, step.rounds, frame)} == 0"):
                write_block(w, step.block, frame)
            return False
        case _:
            assert_never(step)
    return True


def _write_branch(w: Writer, branch: s.Branch, frame: Frame, word: str) -> None:
    w.span = branch.span
    with w.block(f"{word} {guard_code(w, branch.guard, frame)}"):
        write_block(w, branch.block, frame)
    match branch.otherwise:
        case (s.Branch() as chained,):
            _write_branch(w, chained, frame, "elif")
        case (_, *_):
            with w.block("else"):
                write_block(w, branch.otherwise, frame)


def _local(w: Writer, python: str, prefix: str) -> str:
    """A name for a value that is used more than once, and must not change in between."""
    if python.isidentifier() or python.isdigit():
        return python
    name = w.fresh(prefix)
    w.line(f"{name} = {python}")
    return name


def _write_change(w: Writer, step: s.Assign | s.Shift, frame: Frame) -> bool:
    if isinstance(step.target, x.Rating):
        choice = _local(w, code(w, step.target.choice, frame), "choice")
        for rung, rated in enumerate(step.target.stats):
            with w.block(f"if {choice} == {rung}"):
                _write_change(w, replace(step, target=rated), frame)
        return True
    piece, field = _local(w, code(w, step.target.owner, frame), "piece"), step.target.field
    stat = f"{piece}.{w.slot(field)}"
    if isinstance(step, s.Assign):
        value, amount = code(w, step.value, frame), step.value
    else:
        value, amount = f"{stat} {'+' if step.sign > 0 else '-'} {code(w, step.amount, frame)}", step.amount
    if field.type in (Basic.NUMBER, Basic.FRACTION) and not all(bounds(w, piece, field)):
        creeps = isinstance(amount, x.Constant | x.SettingValue | x.Rolled)
        value = value if creeps and field.type is Basic.NUMBER else f"sized_number({value})"
    if step.rounds:
        w.line(f"rounds, earlier = {code(w, step.rounds, frame)}, {stat}")
    write_change(w, piece, field, value, frame, is_set=isinstance(step, s.Assign))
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
        w.line(f"g.streets.move({team}, {'-' * move.backward}{code(w, move.distance, frame)}, {stops})")
    moved = write_triggers(w, team, (field for field in w.ruleset.team.fields.values() if field.built_in))
    return moved or bool(w.ruleset.course and w.ruleset.course.rules)


def _in_order(w: Writer, things: x.Expression, keys: Sequence[x.Key], frame: Frame) -> str:
    if not keys:
        return code(w, things, frame)
    return f"sorted({walked(w, things, frame, keys[0])}, key={sort_key(w, things, keys, frame)})"


def _write_each_team(w: Writer, step: s.EachTeam, frame: Frame) -> None:
    team, block = w.fresh("team"), list(step.block)
    # Only a game with steps "at the end" has any loop that runs when it is over.
    fact = x.Fact.TEAMS if w.ruleset.ending else x.Fact.ACTIVE_TEAMS
    teams = _in_order(w, step.teams or x.FactRead(ListOf(w.ruleset.team), fact), step.keys, frame)
    takes_part = f"({team}.playing or g.over)" if w.ruleset.ending else f"{team}.playing"
    is_turn = bool(step.order) and w.ruleset.counts_turns
    if is_turn:
        takes_part += f" and g.turns.takes_turn({team})"
    loop = f"for {team} in " + (
        f"in_any_order(g, {teams})" if step.order == "in any order" and w.narrated else teams
    )
    answers: dict[s.Ask | s.AskEach | s.Menu, str] = {}
    if step.order == "at once":
        asking, inner = w.fresh("asking"), frame.about(w.ruleset.team, team)
        with w.block(f"def {asking}({team})"):
            while block and isinstance(question := block[0], s.Ask | s.AskEach | s.Menu):
                w.span = block.pop(0).span
                if isinstance(question, s.Ask):
                    inner = write_ask(w, question, inner, None)
                    answers[question] = inner.variables[question.variable]
                elif isinstance(question, s.AskEach):
                    answers[question] = write_ask_each(w, question, inner)
                else:
                    answers[question] = w.fresh("action")
                    w.line(f"{answers[question]} = {menu_code(w, question, inner)}")
                    # What follows an action may depend on it.
                    break
            w.line(f"return [{', '.join(answers.values())}]")
        frame = frame.knowing(inner.variables)
        teams = f"[{team} for {team} in {teams} if {takes_part}]"
        loop = f"for {team}, [{', '.join(answers.values())}] in g.together({asking}, {teams})"
    hooks = w.ruleset.turn
    with (
        w.block(loop),
        w.block(f"if {takes_part}"),
        _closing(w, f"if {team}.playing: after_turn({team})")
        if step.order and hooks.after
        else nullcontext(),
        _turn(w) if is_turn else nullcontext(),
        subject_block(w, frame, w.ruleset.team, team) as inner,
    ):
        w.spend(step.block)
        if step.order and hooks.before:
            w.line(f"before_turn({team})")
            write_exit_test(w, inner)
        for question, answer in answers.items():
            if isinstance(question, s.AskEach):
                write_settings(w, question, answer, inner)
            elif isinstance(question, s.Menu):
                w.line(f"{answer}({code(w, question.subject, inner)})")
            write_exit_test(w, inner)
        write_block(w, block, inner, last=True)


@contextmanager
def _closing(w: Writer, line: str) -> Iterator[None]:
    yield
    w.line(line)


@contextmanager
def _turn(w: Writer) -> Iterator[None]:
    w.line("g.turns.open += 1")
    with w.block("try"):
        yield
    w.line("except TurnOver: pass")
    w.line("finally: g.turns.open -= 1")


def _write_make(w: Writer, make: s.Make, frame: Frame) -> None:
    check, margin = make.check, w.fresh("margin")
    rollers = [_local(w, present(w, each, frame), "roller") for each in (make.subject, make.opponent) if each]
    arguments = [_local(w, code(w, each, frame), "given") for each in make.arguments]
    known = write_rolls(w, sides(w, make, frame, rollers, arguments), margin)
    cases = [(f"if {margin} >= 0", ["success"]), ("else", ["failure"])]
    if check.contest:
        cases = [
            (f"if {margin} > 0", ["success", "failure"]),
            (f"elif {margin} < 0", ["failure", "success"]),
            ("else", ["a tie"] * 2),
        ]
    for test, results in cases:
        with w.block(test):
            w.span = make.span
            w.count(make.within.name if make.within else check.name, f"{check.name}: {results[0]}", make.span)
            if results[0] == "failure":
                w.line(f"{margin} = -{margin}")
            # Which of the caller's outcomes apply is settled after the check's own have had their effect.
            own = [result for result in results if any(each.result == result for each in check.outcomes)]
            for roller, result, rolled in zip(rollers, results, known, strict=True):
                if result in own:
                    w.line(
                        f"{w.name('outcome', (check, result))}({', '.join([roller, *arguments, *rolled])})"
                    )
            if own or check.allowances or (make.within and make.within.allowances):
                write_exit_test(w, frame)
            inner = frame.knowing(dict(zip(results_of(w, check), known[0], strict=True)))
            write_outcomes(w, check, make.outcomes, results[0], inner)


def write_outcomes(w: Writer, check: Check, outcomes: Sequence[s.Outcome], result: str, frame: Frame) -> None:
    for outcome in outcomes:
        if outcome.result == result:
            tests = [f"{frame.variables[check.grade]} in {w.constant(outcome.grades)}"] * bool(outcome.grades)
            tests += [feature_code(w, outcome.feature, frame), guard_code(w, outcome.guard, frame)]
            with w.block(f"if {' and '.join(tests)}"):
                write_block(w, outcome.block, frame)
