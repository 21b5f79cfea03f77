"""Python for a step that makes a check, and for what comes of it."""

from collections.abc import Sequence

from racedsl.codegen.expressions import (
    code,
    feature_code,
    guard_code,
    present,
    team_code,
)
from racedsl.codegen.rolls.checks import write_rolls
from racedsl.codegen.rolls.sides import sides
from racedsl.codegen.secrecy import (
    entering,
    secrets_ending,
    write_handing,
    write_secret_condition,
    write_secret_value,
)
from racedsl.codegen.steps.changes import write_exit_test
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import statements as s
from racedsl.model.ruleset import Check
from racedsl.runtime.counts import Result


def write_make(w: Writer, make: s.Make, frame: Frame) -> None:
    check, margin = make.check, w.fresh("margin")
    rollers = [w.local(present(w, each, frame), "roller") for each in (make.subject, make.opponent) if each]
    arguments = [w.local(code(w, each, frame), "given") for each in make.arguments]
    rolling_team = f"{rollers[0]}.owner"
    # Where the secret is who rolls, not even the roll may be known of.
    is_unknown = make in w.secrets.conditions and w.secrets.conditions[make].level.of_teams
    if is_unknown:
        write_secret_condition(w, make, rolling_team)
    with secrets_ending(w):
        write_secret_value(w, make, rolling_team)
        known = write_rolls(w, sides(w, make, frame, rollers, arguments), margin)
    if not is_unknown:
        write_secret_condition(w, make, rolling_team)
    write_handing(w, make, rolling_team)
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
            w.count(Result(check, results[0], make.within))
            for grade in (name for name, good in check.results.items() if good == (results[0] == "success")):
                with w.block(f"if {known[0][check.grade]} == {w.constant(grade)}"):
                    w.count(Result(check, grade, make.within))
            if results[0] == "failure":
                w.line(f"{margin} = -{margin}")
            # Which of the caller's outcomes apply is settled after the check's own have had their effect.
            own = [result for result in results if any(each.result == result for each in check.outcomes)]
            for roller, result, rolled in zip(rollers, results, known, strict=True):
                if result in own:
                    given = ", ".join([roller, *arguments, *rolled.values()])
                    w.line(f"{w.name('outcome', (check, result))}({given})")
            if own or check.allowances or (make.within and make.within.allowances):
                write_exit_test(w, frame)
            inner = frame.knowing(known[0])
            write_outcomes(w, check, make.outcomes, results[0], inner)


def write_outcomes(w: Writer, check: Check, outcomes: Sequence[s.Outcome], result: str, frame: Frame) -> None:
    for outcome in outcomes:
        if outcome.result == result:
            tests = [f"{frame.variables[check.grade]} in {w.constant(outcome.grades)}"] * bool(outcome.grades)
            tests += [feature_code(w, outcome.feature, frame), guard_code(w, outcome.guard, frame)]
            holds = entering(w, outcome, team_code(w, frame), " and ".join(tests))
            with secrets_ending(w), w.block(f"if {holds}"):
                if outcome.grades or outcome.feature or outcome.guard:
                    w.count(outcome)
                w.write_block(outcome.block, frame)
