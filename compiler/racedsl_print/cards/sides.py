"""Which side of an unequal game may take an action."""

from collections.abc import Iterator

from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.constants import value_if_known
from racedsl.model.kinds import Audience, Field, Ladder
from racedsl.model.ruleset import Procedure, Ruleset
from racedsl.model.walk import everything_in, parts_of


def sides_of_actions(ruleset: Ruleset) -> dict[Procedure, list[str]]:
    """The names of the sides, for each action that some other side is never offered or allowed."""
    found: dict[Procedure, list[str]] = {}
    starts = [ruleset.setup, ruleset.round, ruleset.turn, ruleset.triggers, ruleset.ending, ruleset.decks]
    for stat, ladder in _side_stats(ruleset):
        everyone = frozenset(range(len(ladder.rungs)))
        offered: dict[Procedure, set[int]] = {}
        for action, rungs in _offers(starts, stat, everyone, everyone, set()):
            offered.setdefault(action, set()).update(rungs)
        for action in (each for each in ruleset.procedures if each.word == "action"):
            sides = [
                ladder.rungs[rung]
                for rung in sorted(offered.get(action, everyone))
                if all(_holds(each, stat, rung) is not False for each in action.requirements)
            ]
            if 0 < len(sides) < len(everyone):
                found.setdefault(action, sides)
    return found


def _side_stats(ruleset: Ruleset) -> list[tuple[Field, Ladder]]:
    """A side is a rung that a team's sheet gives and that no rule changes."""
    given = [
        (each, each.type)
        for each in ruleset.team.fields.values()
        if each.given and isinstance(each.type, Ladder) and each.audience is Audience.EVERYONE
    ]
    steps = (each for each in everything_in(ruleset) if isinstance(each, s.Assign | s.Shift)) if given else ()
    targets = [step.target for step in steps]
    changed = {
        read.field for each in targets for read in (each.stats if isinstance(each, x.Rating) else (each,))
    }
    return [(stat, ladder) for stat, ladder in given if stat not in changed]


def _offers(
    whole: object, stat: Field, rungs: frozenset[int], everyone: frozenset[int], seen: set[object]
) -> Iterator[tuple[Procedure, frozenset[int]]]:
    """Each rule that is offered or called within `whole`, with the sides that can come to it."""

    def inside(part: object, narrowed: frozenset[int]) -> Iterator[tuple[Procedure, frozenset[int]]]:
        return _offers(part, stat, narrowed, everyone, seen)

    match whole:
        case s.Branch(guard=guard):
            for block, barred in ((whole.block, guard.unless), (whole.otherwise, not guard.unless)):
                yield from inside(
                    block,
                    frozenset(each for each in rungs if _holds(guard.condition, stat, each) is not barred),
                )
        case s.EachTeam(teams=teams):
            yield from inside(
                whole.block, frozenset(each for each in everyone if _includes(teams, stat, each))
            )
        case s.Each() | s.Focus():
            yield from inside(whole.block, everyone)
        case s.Menu():
            choosers = rungs if isinstance(whole.team, x.Subject) else everyone
            for action in whole.actions:
                yield action, choosers
                yield from inside(action, choosers)
        case s.Call():
            callers = rungs if isinstance(whole.subject, x.Subject) else everyone
            yield whole.procedure, callers
            yield from inside(whole.procedure, callers)
        case _ if whole is not None and (id(whole), rungs) not in seen:
            seen.add((id(whole), rungs))
            for part in parts_of(whole):
                if not isinstance(part, x.Typed):
                    yield from inside(part, rungs)


def _includes(teams: x.Expression | None, stat: Field, rung: int) -> bool:
    match teams:
        case x.FormulaUse(formula=formula, arguments=()):
            return _includes(formula.value, stat, rung)
        case x.Selection(source=source, key=x.Key(word="whose", measure=measure)):
            return _includes(source, stat, rung) and _holds(measure, stat, rung, x.Item) is not False
    return True


def _holds(condition: x.Expression, stat: Field, rung: int, owner: type = x.Subject) -> object:
    """True or False for a team of this side, or None where more than its side decides."""
    match condition:
        case x.Operation(op=op, operands=(x.FieldRead(field=read) as left, *others)) if read is stat:
            if not isinstance(left.owner, owner):
                return None
            return value_if_known(x.Operation(condition.type, op, (x.Constant(stat.type, rung), *others)))
    return value_if_known(condition, {stat: rung}) if owner is x.Subject else None
