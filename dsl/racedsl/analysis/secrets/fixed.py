"""The steps whose very words give a secret its value, so that players must not read them."""

from collections.abc import Sequence

from racedsl.analysis.reads import reads_of
from racedsl.analysis.step_parts import (
    blocks_of,
    blocks_under,
    rules_used_by,
    stats_changed_by,
    steps_from,
    values_of,
)
from racedsl.analysis.walk import everything_in
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, Field
from racedsl.model.ruleset import Ruleset

_LUCK_OR_CHOICE = (
    s.Roll | s.RollSymbols | s.PickAtRandom | s.RollOn | s.Make | s.Hold | s.Deal | s.Ask | s.Vote | s.Menu
)


def fixing_steps(ruleset: Ruleset) -> dict[object, set[Field]]:
    """With the stats that each sets."""
    found: dict[object, set[Field]] = {
        step: {step.target.field}
        for step in everything_in(ruleset)
        if isinstance(step, s.Assign)
        and isinstance(step.target, x.FieldRead)
        and _gives_away(step, step.target.field, ruleset)
    }
    for passage in ruleset.setup:
        found |= _in_set_up(passage.block, ruleset, frozenset())
    return found


def _gives_away(step: s.Assign, stat: Field, ruleset: Ruleset) -> bool:
    """In play, a yes or no only marks that something has happened."""
    reads = reads_of(step.value)
    is_fixed = reads.local and not (reads.fields or reads.names or isinstance(step.value, x.Rolled))
    return is_fixed and stat.kind is ruleset.shared and bool(stat.audience) and stat.type is not Basic.YES_NO


def _in_set_up(
    block: Sequence[s.Statement], ruleset: Ruleset, entered: frozenset[object], *, for_all: bool = False
) -> dict[object, set[Field]]:
    """A step that no luck or choice bears on is withheld whole, since its conditions tell whom it is for."""
    found: dict[object, set[Field]] = {}
    for step in block:
        steps = list(steps_from([step], ruleset))
        changed = {stat.field for each in steps for stat in stats_changed_by(each) if not stat.field.zone}
        secrets = {stat for stat in changed if stat.audience}
        if not secrets or _rests_on_luck(step):
            continue
        is_for_all = isinstance(step, s.EachTeam) and step.teams is None
        if is_for_all or isinstance(step, s.Call) or any(map(_rests_on_luck, steps)):
            rules = [each for each in rules_used_by(step, ruleset) if each not in entered]
            for inner in (*blocks_under(step), *(block for each in rules for block in blocks_of(each))):
                alike = is_for_all or (for_all and isinstance(step, s.Call))
                found |= _in_set_up(inner, ruleset, entered.union(rules), for_all=alike)
        elif not (for_all and _is_own_start(step)):
            found[step] = secrets
    return found


def _rests_on_luck(step: s.Statement) -> bool:
    values = [each for each in values_of(step) if each not in stats_changed_by(step)]
    reads = reads_of(*values, *(each.owner for each in stats_changed_by(step)))
    return (
        isinstance(step, _LUCK_OR_CHOICE)
        or any(isinstance(each, x.Rolled) for each in values)
        or reads.audience is not Audience.EVERYONE
    )


def _is_own_start(step: s.Statement) -> bool:
    """What every team starts with is no secret."""
    stats = stats_changed_by(step)
    return bool(stats) and all(
        isinstance(each.owner, x.Subject) and each.field.audience is Audience.TEAM for each in stats
    )
