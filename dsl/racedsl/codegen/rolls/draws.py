"""Python that rolls dice, by the quickest way that the rules at hand allow."""

from typing import NamedTuple

from racedsl.codegen.writer import Writer
from racedsl.dice import Dice
from racedsl.dice.odds import GUIDE_CELLS
from racedsl.model.ruleset import Table
from racedsl.runtime.counts import Common


class Purpose(NamedTuple):
    name: str
    roller: str
    table: Table | None = None


def write_draw(w: Writer, dice: str, total: str, purpose: Purpose, *, faces: bool = False) -> None:
    """Roll. For narrated rules and those that read the faces, this also sets `dice` and `throw`."""
    if not (w.narrated or w.ruled or faces):
        write_total(w, dice, total)
        return
    why = f"{w.constant(purpose.name)}, {purpose.roller}"
    w.line(f"dice, throw = g.roller.plain({dice}, {why}, {faces}, {w.constant(purpose.table)})")
    w.line(f"{total} = throw.total")


def write_total(w: Writer, dice: str, total: str) -> None:
    w.count(Common.ROLL)
    known = w.constants.get(dice.strip("()"))
    drawn = f"{{}} + ({{}}[floor((luck := random()) * {GUIDE_CELLS}.0)] or bisect({{}}, luck))"
    if isinstance(known, Dice) and _are_few(known) and (odds := known.get_ready()):
        drawn = drawn.format(odds.low, w.constant(odds.guide), w.constant(odds.cumulative))
        w.line(f"{total} = {drawn} if quick else g.throw({dice}).total")
    else:
        w.line(f"odds = (dice := {dice}).ready_odds")
        drawn = drawn.format("odds.low", "odds.guide", "odds.cumulative")
        w.line(f"{total} = {drawn} if odds and quick else g.throw(dice).total")


def _are_few(dice: Dice) -> bool:
    """Whether their odds can be worked out as the rules are written, at no cost to speak of."""
    return (
        abs(dice.bonus) <= 100
        and sum(abs(term.rolled * term.sides * term.times) for term in dice.terms) <= 100
    )
