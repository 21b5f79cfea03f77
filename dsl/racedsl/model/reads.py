"""What an expression depends on. Caching, triggers and secrecy all rest on this."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import assert_never

from racedsl.model import expressions as x
from racedsl.model.kinds import Audience, Field
from racedsl.syntax.operators import Op

_ABOUT_OTHERS = ("standing", "rival ahead", "rival behind", "race position")


@dataclass(frozen=True)
class Reads:
    fields: frozenset[Field] = frozenset()
    """Stored and built-in fields, with derived ones followed to their sources."""
    subject: bool = False
    local: bool = True
    """Everything read is a stat of the subject's own team, or of its members."""
    audience: Audience = Audience.EVERYONE
    """Who may know the result. With another team's secret in it, only the GM."""
    item_secret: bool = False
    """A secret of an Item is read, which only the selection that supplies it can place."""

    def __or__(self, other: "Reads") -> "Reads":
        return Reads(
            self.fields | other.fields,
            self.subject or other.subject,
            self.local and other.local,
            max(self.audience, other.audience),
            self.item_secret or other.item_secret,
        )

    def enclosed(self) -> "Reads":
        """These reads as seen from outside a formula, which is handed its own subject."""
        return replace(self, subject=False)


_NOTHING = Reads()


def reads_of(*expressions: x.Expression | None) -> Reads:
    found = _NOTHING
    for expression in expressions:
        if expression is not None:
            found = _reads(expression) if found is _NOTHING else found | _reads(expression)
    return found


@lru_cache(maxsize=20_000)
def _reads(expression: x.Expression) -> Reads:
    match expression:
        case x.Constant() | x.SettingValue() | x.Item():
            return _NOTHING
        case x.TeamNamed() | x.CardsCalled():
            return Reads(local=False)
        case x.Variable():
            return Reads(audience=expression.audience)
        case x.Subject():
            return Reads(subject=True)
        case x.OwnerOf(member=inner) | x.ColumnRead(rung=inner) | x.Rolled(dice=inner):
            return _reads(inner)
        case x.FieldRead(owner=owner, field=field):
            source = _reads(field.formula).enclosed() if field.formula else Reads(frozenset({field}))
            own, secret = _is_own(owner), field.audience is not Audience.EVERYONE
            itself = Reads(
                local=own and field.name not in _ABOUT_OTHERS and not field.zone,
                audience=Audience.GM if secret and not own else field.audience,
                item_secret=secret and isinstance(owner, x.Item),
            )
            return _reads(owner) | source | itself
        case x.FactRead(team=team):
            return reads_of(team) | Reads(local=False)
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
            return reads_of(*(part for part in parts if not isinstance(part, str)))
        case x.FormulaUse(formula=formula, arguments=arguments):
            return reads_of(*arguments) | _reads(formula.value).enclosed()
        case x.Projection(source=source, value=inner) | x.Selection(source=source, key=x.Key(measure=inner)):
            own, looked_at = _is_own(source), _reads(inner)
            audience = Audience.GM if looked_at.item_secret and not own else Audience.EVERYONE
            return (
                _reads(source) | replace(looked_at, item_secret=False) | Reads(local=own, audience=audience)
            )
        case x.Rating(choice=choice, stats=stats):
            return reads_of(choice, *stats)
        case x.ChartRead(row=row, column=column):
            return reads_of(row, column)
        case x.Holds(cards=cards, hands=hands) | x.BestHand(cards=cards, hands=hands):
            alike = (part.alike for pattern in hands.patterns for part in pattern if part.alike)
            return _reads(cards) | Reads(frozenset({hands.rank, *alike}), local=False)
        case x.Within(source=source, team=team, distance=distance):
            return reads_of(source, team, distance) | Reads(local=False)
        case x.Distance(team=team, other=other):
            return reads_of(team, other) | Reads(local=False)
        case x.ActionChance(team=team):
            return _reads(team) | Reads(local=False)
        case _:
            assert_never(expression)


def _is_own(things: x.Expression) -> bool:
    """Whether this is surely the subject, its team, or some of that team's members or cards.

    An Item counts, since the selection that supplies it answers for its source.
    """
    match things:
        case x.Subject() | x.Item():
            return True
        case x.OwnerOf(member=inner) | x.Selection(source=inner):
            return _is_own(inner)
        case x.FieldRead(owner=owner, field=field) if field.formula:
            return _is_own(owner) and _is_own(field.formula)
        case x.FieldRead(owner=owner, field=field):
            return _is_own(owner) and (field.zone or field.members is not None)
    return False
