"""Which rules concern a team, given what never changes about it, such as its side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from racedsl.analysis.call_graph import Rule, steps_of, unnamed_rules
from racedsl.analysis.constants import Known, value_if_known
from racedsl.analysis.effects import effects_of
from racedsl.analysis.setting_up import written_by
from racedsl.analysis.survey import survey
from racedsl.analysis.walk import within
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Declared, Field, Kind, Ladder
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Check, Offer, Procedure, Ruleset, Trigger


@lru_cache(4)
def changing_stats(ruleset: Ruleset) -> set[object]:
    return {stat for step in survey(ruleset).steps for stat in written_by(step)}


def out_of_reach(ruleset: Ruleset, known: Known) -> set[Declared]:
    """The actions, rules and checks that only other teams ever come to."""
    seen: set[tuple[Rule, bool]] = set()

    def enter(rule: Rule, ours: bool) -> None:
        needs = rule.requirements if isinstance(rule, Procedure | Offer) else ()
        ours = ours and all(value_if_known(each, known) is not False for each in needs)
        # Either side of a contest rolls.
        ours |= isinstance(rule, Check) and rule.contest
        if (rule, ours) not in seen:
            seen.add((rule, ours))
            follow(steps_of(rule), ours)
            for each in rule.allowances if isinstance(rule, Adjustable) else ():
                enter(each.offer, ours)

    def follow(steps: Iterable[s.Statement], ours: bool) -> None:
        for step in steps:
            match step:
                case s.Branch(guard=guard):
                    holds = value_if_known(guard.condition, known)
                    follow(step.block, ours and holds is not guard.unless)
                    follow(step.otherwise, ours and holds is not (not guard.unless))
                case s.EachTeam(teams=teams) | s.Focus(subject=teams) | s.Each(variable=None, source=teams):
                    follow(
                        step.block,
                        _may_be_among(teams, known) if effects_of(step).about_other_teams else ours,
                    )
                case _:
                    effects = effects_of(step)
                    subject = step.subject if isinstance(step, s.Make | s.Call) else None
                    is_anyones = not isinstance(subject, x.Subject) if subject else effects.about_other_teams
                    for rule in (*effects.calls, *effects.adjusted_by):
                        enter(rule, ours or is_anyones)
                    for block in effects.blocks:
                        follow(block, ours or is_anyones)

    if known:
        for rule in (
            *unnamed_rules(ruleset),
            *(each for each in ruleset.procedures if each.word == "GM action"),
        ):
            enter(rule, True)
    return {each for each, _ in seen if isinstance(each, Declared) and (each, True) not in seen}


def sides_of_actions(ruleset: Ruleset) -> dict[Declared, list[str]]:
    """The names of the sides, for each action that some other side never comes to."""
    found: dict[Declared, list[str]] = {}
    for stat in ruleset.team.fields.values():
        is_fixed = stat.given and not stat.audience and stat not in changing_stats(ruleset)
        if is_fixed and isinstance(ladder := stat.type, Ladder):
            barred = {name: out_of_reach(ruleset, {stat: rung}) for rung, name in enumerate(ladder.rungs)}
            for action in (each for each in ruleset.procedures if each.word == "action"):
                if 0 < len(sides := [name for name in barred if action not in barred[name]]) < len(barred):
                    found.setdefault(action, sides)
    return found


def _may_be_among(teams: x.Expression | None, known: Known) -> bool:
    match teams:
        case x.Selection(source=source, key=key):
            fits = key.word != "whose" or value_if_known(_about_subject(key.measure), known) is not False
            return fits and _may_be_among(source, known)
        case x.FormulaUse(formula=formula):
            return _may_be_among(formula.value, known)
        case x.FieldRead(field=Field(formula=formula)) if formula and not isinstance(teams.owner, x.Subject):
            return _may_be_among(formula, known)
        case x.Operation(op=Op.FIRST | Op.LAST, operands=(source,)):
            return _may_be_among(source, known)
    return True


def _about_subject(test: x.Expression) -> x.Expression:
    """A test of each team in a list, as a test of this one. What it reads of the asker becomes unknown."""
    match test:
        case x.FieldRead(owner=x.Item(type=Kind() as kind)):
            return replace(test, owner=x.Subject(kind))
        case x.Operation(operands=operands):
            return replace(test, operands=tuple(map(_about_subject, operands)))
        case x.Constant() | x.SettingValue():
            return test
    return x.Variable(test.type, "unknown")


@dataclass(frozen=True)
class RelevantTrigger:
    trigger: Trigger
    stats: list[Field]
    """Those of the team, or shared, that its condition names."""


def watches(ruleset: Ruleset, known: Known) -> Iterator[RelevantTrigger]:
    """The triggers that can run for such a team, less what always holds of it."""
    for trigger in ruleset.triggers:
        condition = trigger.condition
        stats = [
            each.field
            for each in within([condition])
            if isinstance(each, x.FieldRead) and isinstance(each.owner, x.Subject | x.FactRead)
        ]
        sides = (each.side for each in stats if each.side)
        if value_if_known(condition, known) is False or any(
            known.get(one.stat, one.rung) != one.rung for one in sides
        ):
            continue
        if isinstance(condition, x.Operation) and condition.op is Op.AND:
            open_ = tuple(each for each in condition.operands if value_if_known(each, known) is not True)
            if open_:
                condition = open_[0] if len(open_) == 1 else replace(condition, operands=open_)
        yield RelevantTrigger(replace(trigger, condition=condition), stats)
