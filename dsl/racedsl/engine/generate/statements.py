"""Python for statements."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import assert_never

from racedsl.engine.generate.changes import write_change, write_exit_test, write_triggers
from racedsl.engine.generate.expressions import code, codes, guard_code
from racedsl.engine.generate.questions import menu_code, write_ask, write_share
from racedsl.engine.generate.rolls import heard_by, sides, write_draw, write_rolls
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import statements as s
from racedsl.model.kinds import Kind, ListOf
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Offer


@contextmanager
def subject_block(
    w: Writer, frame: Frame, kind: Kind | None, name: str, way_out: str = "raise CutShort"
) -> Iterator[Frame]:
    """Steps about one subject, which end early if its team leaves the game."""
    inner = frame.about(kind, name)
    if kind and kind not in (w.ruleset.place, w.ruleset.stretch):
        playing = f"{name}.playing" if kind is w.ruleset.team else f"{name}.owner.playing"
        was = w.fresh("was")
        w.line(f"{was} = {playing}")
        inner = replace(inner, has_left=f"{playing} is not {was}")
    with w.block("try"):
        yield replace(inner, way_out=way_out)
    w.line("except CutShort: pass")


def write_block(w: Writer, block: Sequence[s.Statement], frame: Frame, *, last: bool = False) -> None:
    """With `last`, nothing follows the block, so its final step needs no test for a team that has left."""
    for place, statement in enumerate(block):
        w.span = statement.span
        following = block[place + 1] if place + 1 < len(block) else None
        if isinstance(statement, s.Ask):
            frame = write_ask(w, statement, frame, following)
        elif isinstance(statement, s.Let | s.Roll):
            frame = _write_naming(w, statement, frame)
        elif _write_step(w, statement, frame) and (following or not last):
            write_exit_test(w, frame)


def _write_naming(w: Writer, statement: s.Let | s.Roll, frame: Frame) -> Frame:
    name = w.fresh("named")
    if isinstance(statement, s.Let):
        w.line(f"{name} = {code(w, statement.value, frame)}")
    else:
        w.line(f"dice = {code(w, statement.dice, frame)}")
        write_draw(w, "dice", name, "throw")
        about = frame.subjects.get(w.ruleset.team) or next(iter(frame.subjects.values()), None)
        audience = heard_by(reads_of(statement.dice))
        w.tell("Rolled", w.constant(statement.variable.name), "dice", "throw", about=about, audience=audience)
    return frame.knowing({statement.variable: name})


def _write_step(w: Writer, step: s.Statement, frame: Frame) -> bool:
    """Says whether the step may take a team out of the game without having tested for it."""
    match step:
        case s.Ask() | s.Let() | s.Roll():
            raise AssertionError("write_block writes the statements that name something")
        case s.Assign() | s.Shift():
            return _write_change(w, step, frame)
        case s.Call(procedure=procedure):
            w.line(f"{w.name('rule', procedure)}({codes(w, (step.subject, *step.arguments), frame)})")
        case s.RollOn(table=table):
            w.line(f"{w.name('table', table)}({codes(w, (step.subject, *step.arguments), frame)})")
        case s.Make():
            _write_make(w, step, frame)
            return False
        case s.Say(team=team):
            audience = max(step.audience, heard_by(reads_of(step.text)))
            w.tell(
                "Said",
                code(w, step.text, frame),
                about=code(w, team, frame) if team else None,
                audience=audience,
            )
            return False
        case s.Move():
            return _write_move(w, step, frame)
        case s.Clear():
            w.line(f"{code(w, step.team, frame)}.cleared = True")
            return False
        case s.Leave(reason=reason):
            w.line(f"g.leave({code(w, step.team, frame)}, {code(w, reason, frame) if reason else None})")
            write_triggers(w, None, ())
        case s.EndGame(ending=ending):
            w.line(f"g.ending = {code(w, ending, frame) if ending else None}")
            w.line("raise GameOver")
            return False
        case s.Menu():
            w.line(f"{menu_code(w, step, frame)}({code(w, step.team, frame)})")
        case s.Share():
            write_share(w, step, frame)
        case s.Branch():
            _write_branch(w, step, frame, "if")
            return False
        case s.EachTeam():
            _write_each_team(w, step, frame)
        case s.Each(variable=variable):
            item = w.fresh("each")
            with w.block(f"for {item} in {code(w, step.source, frame)}"):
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
            with subject_block(w, frame, subject.type, name) as inner:
                write_block(w, step.block, inner, last=True)
        case s.Repeat() | s.RepeatUntil():
            if isinstance(step, s.Repeat):
                loop = f"for _ in range({code(w, step.times, frame)})"
            else:
                loop = f"while not {code(w, step.condition, frame)}"
            with w.block(loop):
                w.line("g.repeated()")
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
    piece, field = _local(w, code(w, step.target.owner, frame), "piece"), step.target.field
    if isinstance(step, s.Assign):
        value = code(w, step.value, frame)
    else:
        value = f"{piece}.{w.slot(field)} {'+' if step.sign > 0 else '-'} {code(w, step.amount, frame)}"
    write_change(w, piece, field, value)
    return write_triggers(w, piece if field.kind is w.ruleset.team else f"{piece}.owner", [field])


def _write_move(w: Writer, move: s.Move, frame: Frame) -> bool:
    team, stops = code(w, move.team, frame), "bool" if move.stops else "None"
    if move.stops_where:
        stops = f"lambda place: {code(w, move.stops_where, frame.looking_at(w.ruleset.place, 'place'))}"
    if w.narrated:
        w.line(f"before = {team}.travelled")
    w.line(f"g.streets.move({team}, {'-' * move.backward}{code(w, move.distance, frame)}, {stops})")
    if w.narrated:
        w.line(f"narrator.moved({team}, before)")
    return write_triggers(w, team, (field for field in w.ruleset.team.fields.values() if field.built_in))


def _write_each_team(w: Writer, step: s.EachTeam, frame: Frame) -> None:
    team, block = w.fresh("team"), list(step.block)
    answers: dict[object, str] = {}
    loop = f"for {team} in g.active"
    action = None
    if step.at_once:
        asking, inner = w.fresh("asking"), frame.about(w.ruleset.team, team)
        with w.block(f"def {asking}({team})"):
            while block and isinstance(block[0], s.Ask):
                w.span = block[0].span
                inner = write_ask(w, block[0], inner, None)
                answers[block[0].variable] = inner.variables[block[0].variable]
                del block[0]
            if block and isinstance(block[0], s.Menu):
                action = answers["action"] = w.fresh("action")
                w.line(f"{action} = {menu_code(w, block[0], inner)}")
                del block[0]
            w.line(f"return [{', '.join(answers.values())}]")
        frame = frame.knowing(inner.variables)
        loop = f"for {team}, [{', '.join(answers.values())}] in g.together({asking})"
    with w.block(loop), w.block(f"if {team}.playing"), subject_block(w, frame, w.ruleset.team, team) as inner:
        if action:
            w.line(f"{action}({team})")
            write_exit_test(w, inner)
        write_block(w, block, inner, last=True)


def _write_make(w: Writer, make: s.Make, frame: Frame) -> None:
    check, margin = make.check, w.fresh("margin")
    rollers = [_local(w, code(w, each, frame), "roller") for each in (make.subject, make.opponent) if each]
    arguments = [_local(w, code(w, each, frame), "given") for each in make.arguments]
    takings = write_rolls(w, sides(w, make, frame, rollers, arguments), margin)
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
            for roller, result, taken in zip(rollers, results, takings, strict=True):
                if result in own:
                    passed = [roller, *arguments, margin, *_taken(w, taken)]
                    w.line(f"{w.name('outcome', (check, result))}({', '.join(passed)})")
            if own or any(takings):
                write_exit_test(w, frame)
            counts = zip(w.ruleset.offers, _taken(w, takings[0]), strict=True)
            inner = frame.knowing({check.margin: margin} | {offer.taken: count for offer, count in counts})
            write_outcomes(w, make.outcomes, results[0], inner)


def _taken(w: Writer, taken: dict[Offer, str]) -> list[str]:
    return [f"({taken[offer]})" if offer in taken else "0" for offer in w.ruleset.offers]


def write_outcomes(w: Writer, outcomes: Sequence[s.Outcome], result: str, frame: Frame) -> None:
    for outcome in outcomes:
        if outcome.result == result:
            with w.block(f"if {guard_code(w, outcome.guard, frame)}"):
                write_block(w, outcome.block, frame)
