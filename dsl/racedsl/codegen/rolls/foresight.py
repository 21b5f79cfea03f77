"""Python that tells whether an action's odds will still hold once the steps before it are done."""

from collections.abc import Sequence

from racedsl.analysis.call_graph import steps_from
from racedsl.analysis.effects import Ends, effects_of, rolls_dice, values_of
from racedsl.analysis.reads import Reads, reads_of
from racedsl.analysis.secrets.levels import reads_of_adjustments, reads_of_roll
from racedsl.analysis.survey import survey
from racedsl.codegen.expressions import feature_code, guard_code
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import statements as s
from racedsl.model.kinds import Audience
from racedsl.model.ruleset import Procedure, Ruleset


def may_change_odds(w: Writer, action: Procedure, make: s.Make, frame: Frame) -> str:
    ruleset = w.ruleset
    held = (each.feature.held for rule in (action, make.check) for each in rule.modifiers if each.feature)
    reads = reads_of_roll(make.check) | reads_of_adjustments(action) | reads_of(*values_of(make), *held)
    hooks = [*ruleset.turn.before * _is_chosen_at_once(action, ruleset), *action.before]
    tests = []
    for hook in hooks:
        # That the odds are withheld must not tell a secret.
        is_known = hook.feature and hook.feature.holder.audience < Audience.GM
        has_it = feature_code(w, hook.feature, frame) if is_known else "True"
        tests.append(f"{has_it} and {_may_change(w, hook.block, reads, frame)}")
    return " or ".join(tests) or "False"


def _is_chosen_at_once(action: Procedure, ruleset: Ruleset) -> bool:
    """Then it is chosen before the turn begins."""
    loops = (each for each in survey(ruleset).each(s.EachTeam) if each.order == "at once")
    menus = (step for loop in loops for step in loop.block if isinstance(step, s.Menu))
    return bool(ruleset.turn.before) and any(action in menu.actions for menu in menus)


def _may_change(w: Writer, block: Sequence[s.Statement], reads: Reads, frame: Frame) -> str:
    match block:
        case (s.Branch(guard=guard) as branch,) if reads_of(guard.condition).audience < Audience.GM:
            holds, fails = (_may_change(w, each, reads, frame) for each in (branch.block, branch.otherwise))
            return f"({holds} if {guard_code(w, guard, frame)} else {fails})"
    steps = steps_from(block, w.ruleset)
    for trigger in w.ruleset.triggers:
        if _change(steps, reads_of(trigger.condition)):
            steps += steps_from(trigger.passage.block, w.ruleset)
    if _change(steps, reads):
        return "True"
    # The GM's adjustment goes to the first roll that is made.
    return "bool(g.roller.waiting)" if any(map(rolls_dice, steps)) else "False"


def _change(steps: Sequence[s.Statement], reads: Reads) -> bool:
    reads_position = any(each.built_in or each.zone for each in reads.fields)
    return any(
        not reads.fields.isdisjoint(each.changes)
        or (reads_position and (each.moves_team or each.moves_cards or each.ends is Ends.TEAM))
        for each in map(effects_of, steps)
    )
