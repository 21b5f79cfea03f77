"""Which derived stats are kept, and what makes each one stale."""

from collections import defaultdict
from functools import lru_cache

from racedsl.analysis.constants import value_if_known
from racedsl.analysis.reads import reads_of
from racedsl.analysis.walk import parts_of, within
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Field
from racedsl.model.operators import Op
from racedsl.model.ruleset import Formula, Ruleset

_GOES_THROUGH_A_LIST = (x.Selection, x.Projection, x.Holds, x.BestHand, Op.JOIN)
# As a whole number rises, comparing it with N gives a new answer on reaching N plus one of these.
_TURNS_AT = {
    Op.AT_LEAST: (0,),
    Op.BELOW: (0,),
    Op.ABOVE: (1,),
    Op.AT_MOST: (1,),
    Op.IS: (0, 1),
    Op.IS_NOT: (0, 1),
}


class Caches:
    def __init__(self, ruleset: Ruleset, shared_out: set[Field] | None) -> None:
        """`shared_out` are the stats that a "share" takes from. Without it, only slots are used."""
        self.in_slots = {field: None for field in ruleset.team.fields.values() if _is_own(ruleset, field)}
        """Those that a team works out from its own stats."""
        kinds = (ruleset.team, ruleset.shared, *ruleset.kinds) if shared_out is not None else ()
        self.in_tables = {
            field: None
            for kind in kinds
            for field in kind.fields.values()
            if field not in self.in_slots and _is_worth_keeping(field)
            if not reads_of(field.formula).fields & (shared_out or set())
        }
        """The rest, each in one table for all holders. Also stale when a round begins or a team leaves."""
        self.stale_after: defaultdict[Field, list[Field]] = defaultdict(list)
        self.stale_at_thresholds: defaultdict[Field, list[Field]] = defaultdict(list)
        """Those in slots that only compare a member's stat, and so hold until it crosses a threshold."""
        self.thresholds: defaultdict[Field, set[int]] = defaultdict(set)
        for derived in (*self.in_slots, *self.in_tables):
            assert derived.formula
            for source in reads_of(derived.formula).fields:
                may_hold = derived in self.in_slots and source.kind.member and source.type is Basic.NUMBER
                if may_hold and (thresholds := _thresholds(derived.formula, source)):
                    self.stale_at_thresholds[source].append(derived)
                    self.thresholds[source] |= thresholds
                else:
                    self.stale_after[source].append(derived)

    def stale_when_laid(self, zone: Field) -> list[Field]:
        """A card that changes zones may change teams too."""
        return [
            field
            for field in self.in_tables
            if field in self.stale_after[zone] or (field.formula and x.OwnerOf in _sorts_in(field.formula))
        ]


def _is_own(ruleset: Ruleset, field: Field) -> bool:
    reads = reads_of(field.formula)
    moving = any(each.built_in and each.kind is ruleset.team for each in reads.fields)
    return field.formula is not None and reads.local and not moving


def _is_worth_keeping(field: Field) -> bool:
    formula = field.formula
    return bool(
        formula and reads_of(formula).steady and not _sorts_in(formula).isdisjoint(_GOES_THROUGH_A_LIST)
    )


def _thresholds(formula: x.Expression, source: Field) -> set[int]:
    """The numbers at which its value may change, if it only ever compares the source with fixed ones."""
    parts = _parts_in(formula)
    reads = {each for each in parts if isinstance(each, x.FieldRead) and each.field is source}
    compared: set[x.Expression] = set()
    thresholds: set[int] = set()
    for part in parts:
        match part:
            case x.Operation(op=op, operands=(read, other)) if read in reads and op in _TURNS_AT:
                if type(number := value_if_known(other)) is not int:
                    return set()
                compared.add(read)
                thresholds.update(number + offset for offset in _TURNS_AT[op])
            case _ if not reads.isdisjoint(each for each in parts_of(part) if isinstance(each, x.FieldRead)):
                return set()
    return thresholds if compared == reads else set()


@lru_cache(maxsize=5000)
def _sorts_in(formula: x.Expression) -> frozenset[object]:
    """The classes of its parts, and its operators."""
    return frozenset(part.op if isinstance(part, x.Operation) else type(part) for part in _parts_in(formula))


@lru_cache(maxsize=5000)
def _parts_in(formula: x.Expression) -> frozenset[x.Typed]:
    """Through every definition that it uses."""
    parts: set[x.Typed] = set()
    for part in within([formula]):
        if isinstance(part, x.Typed):
            parts.add(part)
        elif isinstance(part, Field) and part.formula:
            parts |= _parts_in(part.formula)
        elif isinstance(part, Formula):
            parts |= _parts_in(part.value)
    return frozenset(parts)
