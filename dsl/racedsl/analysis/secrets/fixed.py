"""The steps whose very words give a secret its value, so that players must not read them."""

from collections.abc import Sequence

from racedsl.analysis.call_graph import blocks_of, rules_used_by, steps_from
from racedsl.analysis.effects import effects_of, inputs_of, is_luck_or_choice
from racedsl.analysis.reads import reads_of
from racedsl.analysis.survey import survey
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, Field
from racedsl.model.ruleset import Ruleset


def fixing_steps(ruleset: Ruleset) -> dict[object, set[Field]]:
    """With the stats that each sets."""
    found: dict[object, set[Field]] = {
        step: {step.target.field}
        for step in survey(ruleset).each(s.Assign)
        if isinstance(step.target, x.FieldRead) and _gives_away(step, step.target.field, ruleset)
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
        steps = steps_from([step], ruleset)
        changed = {stat for each in steps for stat in effects_of(each).changes if not stat.zone}
        secrets = {stat for stat in changed if stat.audience}
        if not secrets or _rests_on_luck(step):
            continue
        is_for_all = isinstance(step, s.EachTeam) and step.teams is None
        if is_for_all or isinstance(step, s.Call) or any(map(_rests_on_luck, steps)):
            rules = [each for each in rules_used_by(step, ruleset) if each not in entered]
            for inner in (*effects_of(step).blocks, *(block for each in rules for block in blocks_of(each))):
                alike = is_for_all or (for_all and isinstance(step, s.Call))
                found |= _in_set_up(inner, ruleset, entered.union(rules), for_all=alike)
        elif not (for_all and _is_own_start(step)):
            found[step] = secrets
    return found


def _rests_on_luck(step: s.Statement) -> bool:
    return is_luck_or_choice(step) or reads_of(*inputs_of(step)).audience is not Audience.EVERYONE


def _is_own_start(step: s.Statement) -> bool:
    """What every team starts with is no secret."""
    stats = effects_of(step).targets
    return bool(stats) and all(
        isinstance(each.owner, x.Subject) and each.field.audience is Audience.TEAM for each in stats
    )
