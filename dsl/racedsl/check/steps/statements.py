"""Checks statements."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, takewhile
from typing import Literal, assert_never

from racedsl.analysis.effects import effects_of
from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.overlays.absences import Missing
from racedsl.check.overlays.subjects import parts_about
from racedsl.check.rules.grades import grades_covered
from racedsl.check.steps import card_steps, questions
from racedsl.check.steps.calls import check_call, check_hold, check_make, check_roll_on
from racedsl.check.steps.chance_steps import check_chance_step
from racedsl.check.values.expressions import (
    check_amount,
    check_as,
    check_expression,
    check_guard,
    check_keys,
    check_optional,
    check_text,
)
from racedsl.check.values.lookup import require_board, require_course, this_team, whole_team
from racedsl.check.values.typing_rules import as_list, item_kind, item_type, require
from racedsl.check.values.variables import check_lasting, declare_variable, settable
from racedsl.diagnostics.problems import fault
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, Kind, Ladder, ListOf, describe
from racedsl.model.ruleset import Check
from racedsl.syntax import tree

_AUDIENCES = {None: Audience.EVERYONE, "privately": Audience.TEAM, "to GM": Audience.GM}


def check_block(names: Names, nodes: tree.Block, scope: Scope) -> s.Block:
    block: list[s.Statement] = []
    follows_make = False
    make: s.Make | None = None
    outcomes: list[tree.Statement] = []
    left_out: Missing | None = None
    for place, node in enumerate(nodes):
        if isinstance(node, tree.Outcome):
            with names.line():
                if not follows_make:
                    hint = 'put it straight after a line such as "make Control against 15"'
                    raise fault("there is no check for this outcome to follow", node.span, hint)
                if node.rolls:
                    raise fault(
                        "this is about the check above it",
                        node.rolls[0].span,
                        f'leave out "of {node.rolls[0].text}"',
                    )
                if make:
                    make.outcomes += check_outcome(names, node, scope, make.check, outcomes)
                elif left_out:
                    told = dict.fromkeys(("roll", "margin"), SwitchedOff(left_out))
                    with heading_of(names, node.block, scope.knowing(told)):
                        raise SwitchedOff(left_out)
            continue
        checked, needed = None, len(names.needed)
        with names.line(*parts_about(node, names.absent), scope=scope) as line:
            checked = _statement(names, node, scope)
            block.append(checked)
        left_out = line.left_out_with
        name = _name_given_by(node)
        if name and isinstance(node, tree.Question | tree.Vote) and names.needed[needed:]:
            return (*block, *_unanswered(names, name, nodes[place + 1 :], scope))
        follows_make = isinstance(node, tree.Make)
        make = checked if isinstance(checked, s.Make) else None
        if make:
            outcomes = list(
                takewhile(lambda each: isinstance(each, tree.Outcome), islice(nodes, place + 1, None))
            )
        if name:
            scope = scope.knowing(
                {name.text: (checked and effects_of(checked).names) or SwitchedOff(left_out)}
            )
            if isinstance(checked, s.Roll | s.RollSymbols):
                scope = scope._replace(rolls={**scope.rolls, name.text: checked})
    return tuple(block)


def _unanswered(names: Names, name: tree.Name, below: tree.Block, scope: Scope) -> s.Block:
    """The steps below a question wait for its answer, so it goes only if they all do."""
    missing = names.needed.pop()
    # Strategies still name the question.
    names.switch_off([name.text], missing)
    if block := check_block(names, below, scope.knowing({name.text: SwitchedOff(missing)})):
        names.needed.append(missing)
    return block


def _name_given_by(node: tree.Statement) -> tree.Name | None:
    match node:
        case tree.Let() | tree.Roll() | tree.RollSeveral() | tree.PickAtRandom():
            return node.name
        case tree.Hold() | tree.Vote() | tree.Deal():
            return node.name
        case tree.Question(form=form) if not isinstance(form, tree.ForEach):
            return form.name
    return None


def check_outcome(
    names: Names, node: tree.Outcome, scope: Scope, check: Check, beside: Sequence[object]
) -> list[s.Outcome]:
    """One for each result that it is about: grades may be of both. `beside` are the lines around it."""
    if node.result == "a tie" and not check.contest:
        raise fault(
            "only a contest can be tied",
            node.span,
            'a roll that meets its target is a success: write "on success if the margin is 0"',
        )
    known = {"roll": check.total} | {name: offer.taken for name, offer in names.offers.items()}
    scope = scope.knowing(known | ({"margin": check.margin} if check.contest or check.has_target else {}))
    with heading_of(names, node.block, scope):
        guard = check_guard(names, node.guard, scope)
    block = _inner(names, node.block, scope)
    if isinstance(node.result, str):
        result, covered = grades_covered(node, node.result, check, beside)
        return [s.Outcome(result, guard, block, grades=covered)]
    grades: dict[bool, list[str]] = {}
    for name in node.result:
        if name.text.lower() in ("success", "failure") and name.text not in check.results:
            raise fault(
                f"{check.name} has no grade of this name", name.span, f'write "on {name.text.lower()}"'
            )
        if name.text not in check.results and name.text in names.absent and names.off(name).missing:
            continue
        grades.setdefault(names.find(name, check.results, f"a grade of {check.name}"), []).append(name.text)
    return [
        s.Outcome("success" if success else "failure", guard, block, grades=tuple(some))
        for success, some in grades.items()
    ]


@contextmanager
def heading_of(names: Names, nodes: tree.Block, scope: Scope) -> Iterator[None]:
    """Round the check of a line that has steps under it. It goes only if they all do."""
    try:
        yield
    except SwitchedOff as off:
        if off.missing and nodes and not check_block(names, nodes, scope):
            raise SwitchedOff from None
        raise


def _inner(names: Names, nodes: tree.Block, scope: Scope) -> s.Block:
    """The steps under a line. If all of them are left out, so is the line."""
    if block := check_block(names, nodes, scope):
        return block
    raise SwitchedOff


def _statement(names: Names, node: tree.Statement, scope: Scope) -> s.Statement:
    span = node.span

    def number(part: tree.Expression) -> x.Expression:
        return check_amount(names, part, scope, Basic.NUMBER)

    def text(part: tree.Text) -> x.Text:
        return check_text(names, part, scope)

    def racer() -> x.Expression:
        require_course(names, span)
        return whole_team(names, scope, span)

    match node:
        case tree.Call():
            return check_call(names, node, scope)
        case tree.Make():
            return check_make(names, node, scope)
        case tree.RollOn():
            return check_roll_on(names, node, scope)
        case tree.Outcome():
            raise AssertionError("check_block attaches outcomes to their check")
        case tree.Assign():
            target = settable(names, node.target, scope)
            value = check_amount(names, node.value, scope, target.type)
            return s.Assign(span, target, value, check_lasting(names, node.lasting, scope))
        case tree.Add() | tree.Subtract() | tree.Climb():
            return _shift(names, node, scope)
        case tree.Let():
            value = check_expression(names, node.value, scope)
            return s.Let(span, declare_variable(names, node.name, value.type, scope), value)
        case tree.Roll() | tree.RollSeveral() | tree.Reroll() | tree.PickAtRandom():
            return check_chance_step(names, node, scope)
        case tree.Say():
            audience = _AUDIENCES[node.audience]
            team = (
                this_team(names, scope, span)
                if audience is Audience.TEAM
                else scope.subject_of(names.ruleset.team)
            )
            return s.Say(span, text(node.text), audience, team, reveals=node.word == "reveal")
        case tree.Prose():
            return s.Prose(span, text(node.text), scope.subject_of(names.ruleset.team))
        case tree.Reveal(secret=secret):
            feature = names.find(secret, names.features, "a feature").get(secret.span)
            return s.RevealFeature(span, this_team(names, scope, span), feature)
        case tree.Hold():
            return check_hold(names, node, scope)
        case tree.Deal() | tree.Put() | tree.Take() | tree.Gather() | tree.Play():
            return card_steps.check_card_step(names, node, scope)
        case tree.Skip():
            return s.Skip(span)
        case tree.Vote():
            return questions.check_vote(names, node, scope)
        case tree.Move():
            return s.Move(span, racer(), number(node.distance), backward=bool(node.back))
        case tree.MoveToStop(stops=stops):
            where = check_optional(
                names, stops.condition, scope.looking_at(names.ruleset.place), Basic.YES_NO
            )
            return s.Move(
                span, racer(), number(node.distance), bool(node.back), stops=True, stops_where=where
            )
        case tree.MoveToward():
            other = check_as(names, node.other, scope, names.ruleset.team)
            return s.Move(span, racer(), number(node.distance), toward=other)
        case tree.Halt():
            require_board(names, span)
            return s.Halt(span, racer())
        case tree.GoTo():
            require_board(names, span)
            return s.GoTo(span, racer(), number(node.space))
        case tree.EndTurn():
            names.ruleset.counts_turns = True
            return s.EndTurn(span)
        case tree.LoseTurns():
            names.ruleset.counts_turns = True
            count = number(node.count) if node.count else x.Constant(Basic.NUMBER, 1)
            return s.LoseTurns(span, whole_team(names, scope, span), count)
        case tree.Clear():
            return s.Clear(span, racer())
        case tree.Finish():
            return s.Leave(span, whole_team(names, scope, span), None)
        case tree.DropOut():
            return s.Leave(span, whole_team(names, scope, span), text(node.reason))
        case tree.EndGame():
            winners = check_expression(names, node.winners, scope) if node.winners else None
            if winners and node.winners and winners.type is not Basic.NONE:
                require(
                    x.Constant(as_list(winners.type), None), ListOf(names.ruleset.team), node.winners.span
                )
            return s.EndGame(span, text(node.ending) if node.ending else None, winners)
        case tree.Menu():
            return questions.check_menu(names, node, scope)
        case tree.Question():
            return questions.check_question(names, node, scope)
        case tree.Share():
            return questions.check_share(names, node, scope)
        case tree.Branch():
            return _branch(names, node, scope)
        case tree.EachTeam():
            return _each_team(names, node, scope)
        case tree.Each():
            return _each(names, node, scope)
        case tree.Focus():
            subject = check_expression(names, node.subject, scope)
            if not isinstance(subject.type, Kind):
                hint = 'to go through a list, write "each Member in Members"'
                raise fault(
                    f'"for" needs one team or thing, not {describe(subject.type)}', node.subject.span, hint
                )
            return s.Focus(span, subject, _inner(names, node.block, _about(names, subject.type, scope)))
        case tree.Repeat():
            with heading_of(names, node.block, scope):
                times = number(node.times)
            return s.Repeat(span, times, _inner(names, node.block, scope))
        case tree.RepeatUntil():
            until = None if isinstance(node.condition, str) else node.condition
            with heading_of(names, node.block, scope):
                condition = check_optional(names, until, scope, Basic.YES_NO)
            return s.RepeatUntil(span, condition, _inner(names, node.block, scope))
        case tree.Every():
            with heading_of(names, node.block, scope):
                rounds = check_as(names, node.rounds, scope, Basic.NUMBER)
            return s.Every(span, rounds, _inner(names, node.block, scope))
        case _:
            assert_never(node)


def _shift(names: Names, node: tree.Add | tree.Subtract | tree.Climb, scope: Scope) -> s.Shift:
    target = settable(names, node.target, scope)
    rounds = check_lasting(names, node.lasting, scope)
    climbs = isinstance(node, tree.Climb)
    up = node.word == "raise" if isinstance(node, tree.Climb) else isinstance(node, tree.Add)
    sign: Literal[1, -1] = 1 if up else -1
    stat, amount = node.target.span.text, node.amount.span.text
    if isinstance(target.type, Ladder):
        if not climbs:
            form = f"{'raise' if up else 'lower'} {stat} by {amount}"
            raise fault(f"{stat} is a place on a ladder", node.span, f"write: {form}")
        return s.Shift(node.span, target, sign, check_amount(names, node.amount, scope, Basic.NUMBER), rounds)
    if target.type is not Basic.DICE:
        require(target, Basic.FRACTION, node.target.span)
    if climbs:
        form = f"add {amount} to {stat}" if up else f"subtract {amount} from {stat}"
        raise fault(f"{stat} is a number, not a ladder", node.span, f"write: {form}")
    return s.Shift(node.span, target, sign, check_amount(names, node.amount, scope, target.type), rounds)


def _branch(names: Names, node: tree.Branch, scope: Scope) -> s.Branch:
    guard = missing = None
    with names.report.gathering():
        try:
            guard = check_guard(names, node.guard, scope)
        except SwitchedOff as off:
            missing = off.missing
    block = check_block(names, node.block, scope)
    rest = (node.otherwise,) if isinstance(node.otherwise, tree.Branch) else node.otherwise or ()
    otherwise = check_block(names, rest, scope)
    if not (block or otherwise):
        raise SwitchedOff
    if guard is None:
        raise SwitchedOff(missing)
    return s.Branch(node.span, guard, block, otherwise)


def _keys(
    names: Names, node: tree.Each | tree.EachTeam, source: x.Expression, scope: Scope
) -> tuple[x.Key, ...]:
    return check_keys(names, node.keys, scope, item_kind(source, node.keys[0].span)) if node.keys else ()


def _each_team(names: Names, node: tree.EachTeam, scope: Scope) -> s.EachTeam | s.Each:
    team = names.ruleset.team
    with heading_of(names, node.block, scope.about(team)):
        teams = check_optional(names, node.teams, scope, ListOf(team))
    keys = _keys(names, node, x.Constant(ListOf(team), None), scope)
    block = _inner(names, node.block, _new_subject(names, node, team, scope))
    source = teams
    while isinstance(source, x.Selection):
        source = source.source
    if teams and isinstance(source, x.FactRead) and source.fact in (x.Fact.FINISHERS, x.Fact.DROPOUTS):
        return s.Each(node.span, None, teams, block, keys)
    return s.EachTeam(node.span, node.order, block, teams, keys)


def _each(names: Names, node: tree.Each, scope: Scope) -> s.Each:
    try:
        source = check_expression(names, node.source, scope)
    except SwitchedOff as off:
        kind = names.kinds.get(node.name.text)
        with heading_of(
            names, node.block, scope.about(kind) if kind else scope.knowing({node.name.text: off})
        ):
            raise
    item, keys = item_type(source, node.source.span), _keys(names, node, source, scope)
    if kind := names.kinds.get(node.name.text):
        require(source, ListOf(kind), node.source.span)
        assert isinstance(item, Kind)
        block = _inner(names, node.block, _new_subject(names, node, item, scope))
        return s.Each(node.span, None, source, block, keys)
    variable = declare_variable(names, node.name, item, scope)
    block = _inner(names, node.block, scope.knowing({variable.name: variable}))
    return s.Each(node.span, variable, source, block, keys)


def _new_subject(names: Names, node: tree.Node, kind: Kind, scope: Scope) -> Scope:
    if any(subject.type is kind for subject in scope.subjects):
        others = "the rivals" if kind is names.ruleset.team else "..."
        raise fault(
            f"this is already about {describe(kind)}, so a bare stat could belong to either",
            node.span,
            f'write "each Other in {others}", with its steps under "for Other"',
        )
    return _about(names, kind, scope)


def _about(names: Names, kind: Kind, scope: Scope) -> Scope:
    # Another team's roll is not helped by this procedure's modifiers.
    return (scope._replace(within=None) if kind is names.ruleset.team else scope).about(kind)
