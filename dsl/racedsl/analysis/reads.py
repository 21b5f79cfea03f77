"""What an expression depends on. Caching, triggers and secrecy all rest on this."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from typing import assert_never

from racedsl.model import expressions as x
from racedsl.model.kinds import Audience, Field, Kind, ListOf
from racedsl.model.operators import Op


class Whose(Enum):
    OWN = "the subject's, its team's, or that of one of that team's members or cards"
    OTHERS = "anyone's"


@dataclass(frozen=True)
class Reads:
    fields: frozenset[Field] = frozenset()
    """Stored and built-in fields, with derived ones followed to their sources."""
    local: bool = True
    """Everything read is a stat of the subject's own team, or of its members."""
    shown: frozenset[tuple[Field, Whose | Kind]] = frozenset()
    """What the result tells something of. A kind stands for an Item, which only its selection can place."""
    names: frozenset[x.Variable | Kind] = frozenset()
    """The variables read, and the kinds of the subjects."""
    steady: bool = True
    """It changes only with its stats, or as cards move, teams leave and rounds begin."""

    def __or__(self, other: Reads) -> Reads:
        return Reads(
            self.fields | other.fields,
            self.local and other.local,
            self.shown | other.shown,
            self.names | other.names,
            self.steady and other.steady,
        )

    @property
    def subject(self) -> bool:
        return any(isinstance(each, Kind) for each in self.names)

    @property
    def audience(self) -> Audience:
        """Who may know the result, wherever it is used. With another team's secret in it, only the GM."""
        stats = (audience_of(*each) for each in self.shown)
        variables = (each.audience for each in self.names if isinstance(each, x.Variable))
        return max((*stats, *variables), default=Audience.EVERYONE)

    def placing(self, old: Whose | Kind, new: Whose | Kind) -> Reads:
        shown = frozenset((each, new if whose is old else whose) for each, whose in self.shown)
        return replace(self, shown=shown)

    def enclosed(self) -> Reads:
        """These reads as seen from outside a formula, which is handed its own subject and inputs."""
        return Reads(self.fields, self.local, self.shown, steady=self.steady)


def audience_of(stat: Field, whose: Whose | Kind) -> Audience:
    return Audience.GM if stat.audience and whose is not Whose.OWN else stat.audience


_NOTHING = Reads()
_NOT_LOCAL = Reads(local=False)
_UNSTEADY = Reads(local=False, steady=False)


def reads_of(*expressions: x.Expression | None) -> Reads:
    return together(map(_reads, filter(None, expressions)))


def together(several: Iterable[Reads]) -> Reads:
    found = _NOTHING
    for each in several:
        found = each if found is _NOTHING else found | each
    return found


@lru_cache(maxsize=20_000)
def _reads(expression: x.Expression) -> Reads:
    match expression:
        case x.Constant() | x.SettingValue() | x.Item():
            return _NOTHING
        case x.TeamNamed() | x.CardsCalled():
            return _NOT_LOCAL
        case x.Variable():
            return Reads(names=frozenset({expression}))
        case x.Subject(type=kind):
            return Reads(names=frozenset({kind}))
        case x.OwnerOf(member=inner) | x.ColumnRead(rung=inner) | x.Rolled(dice=inner):
            return _reads(inner)
        case x.FieldRead(owner=owner, field=field):
            whose = whose_are(owner)
            source = Reads(frozenset({field}))
            if field.formula:
                source = _reads(field.formula).enclosed().placing(Whose.OWN, whose)
            rests_on = field.built_in and field.built_in.rests_on
            local = whose is not Whose.OTHERS and rests_on != "other teams" and not field.zone
            steady = rests_on in (None, "its sheet")
            return (
                _reads(owner) | source | Reads(local=local, shown=frozenset({(field, whose)}), steady=steady)
            )
        case x.FactRead(fact=fact, team=team):
            return reads_of(team) | (_UNSTEADY if fact is x.Fact.FINISH_LINE else _NOT_LOCAL)
        case (
            x.Operation(op=Op.COUNT, operands=(x.FieldRead() as zone,))
            | x.Operation(op=Op.IS | Op.IS_NOT, operands=(x.FieldRead() as zone, x.Constant(value=())))
        ) if zone.field.zone:
            # Everyone can count a zone's cards.
            return _reads(zone.owner) | Reads(frozenset({zone.field}), local=False)
        case x.Operation(op=op, operands=operands):
            return reads_of(*operands) | Reads(local=op not in (Op.NEXT, Op.SPACE))
        case x.Matching(source=source, value=value):
            return reads_of(source, value)
        case x.Text(parts=parts):
            # The words for a thing rest on more than its fields say.
            return reads_of(*(part for part in parts if not isinstance(part, str))) | Reads(steady=False)
        case x.FormulaUse(formula=formula, arguments=arguments):
            return reads_of(*arguments) | _reads(formula.value).enclosed()
        case x.Projection(source=source, value=inner) | x.Selection(source=source, key=x.Key(measure=inner)):
            return reads_of_each(source, inner)
        case x.Rating(choice=choice, stats=stats):
            return reads_of(choice, *stats)
        case x.ChartRead(row=row, column=column):
            return reads_of(row, column)
        case x.Holds(cards=cards, hands=hands) | x.BestHand(cards=cards, hands=hands):
            alike = (part.alike for pattern in hands.patterns for part in pattern if part.alike)
            read, whose = frozenset({hands.rank, *alike}), whose_are(cards)
            return _reads(cards) | Reads(read, False, frozenset((each, whose) for each in read))
        case x.Within(source=source, team=team, distance=distance):
            return reads_of(source, team, distance) | _UNSTEADY
        case x.Distance(team=team, other=other):
            return reads_of(team, other) | _UNSTEADY
        case x.ActionChance(team=team):
            return _reads(team) | _UNSTEADY
        case _:
            assert_never(expression)


def reads_of_each(things: x.Expression, *values: x.Expression) -> Reads:
    """Of a list, and of values that are worked out for each of its items."""
    whose, looked_at = whose_are(things), reads_of(*values)
    if isinstance(things.type, ListOf) and isinstance(item := things.type.item, Kind):
        looked_at = looked_at.placing(item, whose)
    return _reads(things) | looked_at | Reads(local=whose is not Whose.OTHERS)


def whose_are(things: x.Expression) -> Whose | Kind:
    match things:
        case x.Subject():
            return Whose.OWN
        case x.Item(type=kind):
            return kind
        case x.OwnerOf(member=inner) | x.Selection(source=inner):
            return whose_are(inner)
        case x.FieldRead(owner=owner, field=field) if (
            whose_are(field.formula) is Whose.OWN if field.formula else field.zone or field.members
        ):
            return whose_are(owner)
    return Whose.OTHERS
