"""Python for the odds of a check that is yet to be made."""

from racedsl.codegen.expressions import code
from racedsl.codegen.rolls.sides import Side, as_seen, sides
from racedsl.codegen.writer import Frame, Writer
from racedsl.model.statements import Make
from racedsl.runtime.strategies import UNKNOWN_CHANCE


def _prospect_sides(w: Writer, make: Make, frame: Frame) -> list[Side]:
    rollers = [code(w, each, frame) for each in (make.subject, make.opponent) if each]
    return sides(w, make, frame, rollers, [code(w, each, frame) for each in make.arguments])


def prospect_code(w: Writer, make: Make, frame: Frame, label: str) -> str:
    """A list with the check's Prospect, or an empty one where the odds would give a secret away."""
    ours, theirs, *_ = (*_prospect_sides(w, make, frame), None)
    assert ours
    return f"[Prospect({label}, {as_seen(w, ours, theirs)})]" if ours.odds_are_known else "[]"


def chance_code(w: Writer, make: Make, frame: Frame) -> str:
    ours, *others = _prospect_sides(w, make, frame)
    if not ours.odds_are_known:
        return str(UNKNOWN_CHANCE)
    in_full = f"budget.chance({as_seen(w, ours, others[0] if others else None)})"
    is_special = ours.terms["result"] or ours.terms["advantage"] or ours.check.grades or ours.check.under
    if others or is_special or w.ruled:
        return in_full
    dice, target = ours.summed("roll", ours.team), ours.summed("target", ours.team)
    return f"(at_least({dice}.ready_odds, {target}) or {in_full})"
