"""Which derived stats are kept, and what makes each one stale."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from racedsl.model import expressions as x
from racedsl.model.kinds import Field
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Formula, Ruleset
from racedsl.model.walk import within
from racedsl.syntax.operators import Op

_GOES_THROUGH_A_LIST = (x.Selection, x.Projection, x.Holds, x.BestHand, Op.JOIN)
# These change as teams move, or rest on more than their fields say.
_UNSTEADY = (x.Within, x.Distance, x.ActionChance, x.Text, x.Fact.FINISH_LINE)
_STEADY_BUILT_INS = ("name", "group size", "playable")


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
        for derived in (*self.in_slots, *self.in_tables):
            for source in reads_of(derived.formula).fields:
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
    return bool(formula and is_steady(formula) and not _sorts_in(formula).isdisjoint(_GOES_THROUGH_A_LIST))


def is_steady(value: x.Expression) -> bool:
    """Whether it changes only with its stats, or as cards move, teams leave and rounds begin."""
    built_ins = (each.name for each in reads_of(value).fields if each.built_in)
    return _sorts_in(value).isdisjoint(_UNSTEADY) and all(name in _STEADY_BUILT_INS for name in built_ins)


@lru_cache(maxsize=5000)
def _sorts_in(formula: x.Expression) -> frozenset[object]:
    """The classes of its parts, its operators and its facts, through every definition that it uses."""

    def sorts(part: object) -> Iterator[object]:
        match part:
            case x.FactRead(fact=sort) | x.Operation(op=sort):
                yield sort
            case _:
                yield type(part)
        if isinstance(part, Field) and part.formula:
            yield from _sorts_in(part.formula)
        elif isinstance(part, Formula):
            yield from _sorts_in(part.value)

    return frozenset(each for part in within([formula]) for each in sorts(part))
