"""Python for statements."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import assert_never

from racedsl.engine.generate.cards import write_card_step
from racedsl.engine.generate.changes import write_change, write_exit_test, write_triggers
from racedsl.engine.generate.expressions import code, codes, feature_code, guard_code
from racedsl.engine.generate.questions import (
    menu_code,
    vote_code,
    write_ask,
    write_ask_each,
    write_settings,
    write_share,
)
from racedsl.engine.generate.rolls import Takings, side_of, sides, write_attempt, write_draw, write_rolls
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Kind, ListOf
from racedsl.model.reads import reads_of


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
        elif isinstance(statement, s.Let | s.Roll | s.Hold | s.Vote):
            frame = _write_naming(w, statement, frame)
        elif _write_step(w, statement, frame) and (following or not last):
            write_exit_test(w, frame)


def _write_naming(w: Writer, statement: s.Let | s.Roll | s.Hold | s.Vote, frame: Frame) -> Frame:
    name = w.fresh("named")
    if isinstance(statement, s.Let):
        w.line(f"{name} = {code(w, statement.value, frame)}")
    elif isinstance(statement, s.Vote):
        w.line(f"{name} = {vote_code(w, statement, frame)}")
    elif isinstance(statement, s.Hold):
        side = side_of(w, statement.check, "entrant")
        with w.block("def enter(entrant)"):
            w.count(statement.check.name, "contest", statement.span)
            w.line(f"return {write_attempt(w, side, None, {})}")
        entrants = code(w, statement.entrants, frame)
        w.line(f"{name} = hold_contest(g, {entrants}, enter, {w.constant(side.reads.audience)})")
    else:
        w.line(f"dice = {code(w, statement.dice, frame)}")
        write_draw(w, "dice", name, "throw")
        about = frame.subjects.get(w.ruleset.team) or next(iter(frame.subjects.values()), None)
        audience = reads_of(statement.dice).audience
        w.tell("Rolled", w.constant(statement.variable.name), "dice", "throw", about=about, audience=audience)
    return frame.knowing({statement.variable: name})


def _write_step(w: Writer, step: s.Statement, frame: Frame) -> bool:
    """Says whether the step may take a team out of the game without having tested for it."""
    match step:
        case s.Ask() | s.Let() | s.Roll() | s.Hold() | s.Vote():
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
            audience = step.audience if step.reveals else max(step.audience, reads_of(step.text).audience)
            w.tell(
                "Said",
                code(w, step.text, frame),
                str(step.reveals),
                about=code(w, team, frame) if team else None,
                audience=audience,
            )
            return False
        case s.RevealFeature(feature=feature):
            holder = code(w, step.team, frame) if feature.holder.kind is w.ruleset.team else "g.shared"
            w.line(f"if {feature_code(w, feature, frame)}: g.reveal(({holder}, {w.constant(feature)}))")
            return False
        case s.Deal() | s.Put() | s.Gather() | s.Play():
            return write_card_step(w, step, frame)
        case s.Skip():
            w.line("raise CutShort")
            return False
        case s.AskEach():
            return write_settings(w, step, write_ask_each(w, step, frame), frame)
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
    if isinstance(step.target, x.Rating):
        choice = _local(w, code(w, step.target.choice, frame), "choice")
        for rung, stat in enumerate(step.target.stats):
            with w.block(f"if {choice} == {rung}"):
                _write_change(w, replace(step, target=stat), frame)
        return True
    piece, field = _local(w, code(w, step.target.owner, frame), "piece"), step.target.field
    if isinstance(step, s.Assign):
        value = code(w, step.value, frame)
    else:
        value = f"{piece}.{w.slot(field)} {'+' if step.sign > 0 else '-'} {code(w, step.amount, frame)}"
    write_change(w, piece, field, value, frame)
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
    teams = code(w, step.teams, frame) if step.teams else "g.active"
    loop = f"for {team} in {teams}"
    answers: dict[s.Ask | s.AskEach | s.Menu, str] = {}
    if step.at_once:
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
        loop = f"for {team}, [{', '.join(answers.values())}] in g.together({asking}, {teams})"
    with w.block(loop), w.block(f"if {team}.playing"), subject_block(w, frame, w.ruleset.team, team) as inner:
        for question, answer in answers.items():
            if isinstance(question, s.AskEach):
                write_settings(w, question, answer, inner)
            elif isinstance(question, s.Menu):
                w.line(f"{answer}({code(w, question.subject, inner)})")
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


def _taken(w: Writer, taken: Takings) -> list[str]:
    return [f"({' + '.join(taken[offer])})" if offer in taken else "0" for offer in w.ruleset.offers]


def write_outcomes(w: Writer, outcomes: Sequence[s.Outcome], result: str, frame: Frame) -> None:
    for outcome in outcomes:
        if outcome.result == result:
            with w.block(
                f"if {feature_code(w, outcome.feature, frame)} and {guard_code(w, outcome.guard, frame)}"
            ):
                write_block(w, outcome.block, frame)
