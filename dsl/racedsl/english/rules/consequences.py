"""What some steps may lead to, through every rule that they set off."""

from racedsl.analysis.walk import within
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Field, Ladder
from racedsl.model.ruleset import Check, Offer, Procedure, Ruleset, Table


def may_change(block: s.Block, condition: x.Expression, ruleset: Ruleset) -> bool:
    """False only if the condition is sure to come out the same after these steps."""
    fields = {part for part in within([condition]) if isinstance(part, Field)}
    plain = (Field, Ladder, x.FieldRead, x.Subject, x.Constant, x.SettingValue, x.Operation)
    if any(isinstance(part, x.Typed) and not isinstance(part, plain) for part in within([condition])):
        return True
    if not all(
        each.stored and not each.built_in and isinstance(each.type, Basic | Ladder) for each in fields
    ):
        return True
    seen: set[object] = set()
    waiting: list[object] = [block, ruleset.triggers]
    while waiting:
        for part in within(waiting.pop()):
            if _sets(part, fields):
                return True
            if isinstance(part, Procedure | Check | Offer | Table) and part not in seen:
                seen.add(part)
                waiting.append(part)
    return False


def _sets(part: object, fields: set[Field]) -> bool:
    match part:
        case s.Assign(target=target) | s.Shift(target=target):
            return any(each in fields for each in within([target]) if isinstance(each, Field))
        case s.Share(field=field) | s.AskEach(field=field):
            return field in fields
    # These may do anything, or run steps that are not in sight.
    return isinstance(part, s.Prose | s.Play | s.Move | s.Gather | s.EachTeam)
