"""How long a game lasts, where its rules say."""

from collections.abc import Iterator
from functools import lru_cache

from racedsl.analysis.constants import value_if_known
from racedsl.analysis.effects import effects_of
from racedsl.analysis.survey import survey
from racedsl.model import expressions as x
from racedsl.model.operators import Op
from racedsl.model.ruleset import Procedure, Ruleset
from racedsl.model.statements import Block, Branch, Call, EachTeam


@lru_cache(maxsize=8)
def last_round(ruleset: Ruleset) -> int | None:
    """The round in which the game ends at the latest."""
    guarded = [
        (each.guard.condition, each.block, 1)
        for each in survey(ruleset).each(Branch)
        if not each.guard.unless
    ]
    # A trigger is tested as the round begins, so "above 5" leaves five to play.
    guarded += [(each.condition, each.passage.block, 0) for each in ruleset.triggers]
    limits = [
        limit for test, block, extra in guarded for limit in _round_limits(test, extra) if _ends(block, set())
    ]
    return min(limits, default=None)


def _round_limits(test: x.Expression, extra: int) -> Iterator[int]:
    match test:
        case x.Operation(op=Op.OR, operands=operands):
            for each in operands:
                yield from _round_limits(each, extra)
        case x.Operation(op=Op.IS | Op.AT_LEAST | Op.ABOVE, operands=(x.FactRead(fact=x.Fact.ROUND), limit)):
            if isinstance(value := value_if_known(limit), int):
                yield value + extra * (test.op is Op.ABOVE)


def _ends(block: Block, seen: set[Procedure]) -> bool:
    """Whatever else happens: a step under a further "if" does not count."""
    for step in block:
        if effects_of(step).ends_play:
            return True
        if isinstance(step, EachTeam) and step.teams is None and _ends(step.block, seen):
            return True
        if isinstance(step, Branch):
            if _ends(step.block, set(seen)) and _ends(step.otherwise, set(seen)):
                return True
        elif isinstance(step, Call) and step.procedure not in seen:
            seen.add(step.procedure)
            if _ends(step.procedure.block, seen):
                return True
    return False
