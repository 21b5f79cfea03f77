"""What an expression depends on. Caching, triggers and secrecy all rest on this."""

from dataclasses import dataclass
from functools import lru_cache
from typing import assert_never

from racedsl.model import expressions as x
from racedsl.model.kinds import Audience, Field, Kind, ListOf


@dataclass(frozen=True)
class Reads:
    fields: frozenset[Field] = frozenset()
    """Stored and built-in fields, with derived ones followed to their sources."""
    facts: frozenset[x.Fact] = frozenset()
    variables: frozenset[x.Variable] = frozenset()
    subjects: frozenset[Kind] = frozenset()
    """The kinds of the subjects that must be supplied from outside."""
    local: bool = True
    """Everything read belongs to the subject's own team."""
    audience: Audience = Audience.EVERYONE
    """The narrowest audience of anything read."""
    positions: bool = False
    """It depends on where teams are on the course."""

    def __or__(self, other: "Reads") -> "Reads":
        return Reads(
            self.fields | other.fields,
            self.facts | other.facts,
            self.variables | other.variables,
            self.subjects | other.subjects,
            self.local and other.local,
            max(self.audience, other.audience),
            self.positions or other.positions,
        )

    def inside(self, *, local: bool, kind: Kind | None = None) -> "Reads":
        """These reads, made with a subject of `kind` supplied, or with all subjects and variables supplied."""
        subjects = self.subjects - {kind} if kind else frozenset()
        variables = self.variables if kind else frozenset()
        return Reads(
            self.fields, self.facts, variables, subjects, self.local and local, self.audience, self.positions
        )


def reads_of(*expressions: x.Expression | None) -> Reads:
    found = Reads()
    for expression in expressions:
        if expression is not None:
            found |= _reads(expression)
    return found


@lru_cache(maxsize=20_000)
def _reads(expression: x.Expression) -> Reads:
    match expression:
        case x.Constant() | x.SettingValue():
            return Reads()
        case x.TeamNamed():
            return Reads(local=False)
        case x.Variable():
            return Reads(variables=frozenset({expression}), audience=expression.audience)
        case x.Subject(type=kind):
            return Reads(subjects=frozenset({kind}))
        case x.OwnerOf(member=inner) | x.ColumnRead(rung=inner):
            return _reads(inner)
        case x.FieldRead(owner=owner, field=field):
            local = _is_own(owner)
            if field.formula:
                return _reads(owner) | _reads(field.formula).inside(local=local) | Reads(audience=field.audience)
            return _reads(owner) | Reads(frozenset({field}), local=local, audience=field.audience)
        case x.FactRead(fact=fact, team=team):
            moves = fact is x.Fact.FINISH_LINE
            return reads_of(team) | Reads(facts=frozenset({fact}), local=False, positions=moves)
        case x.Operation(operands=operands):
            return reads_of(*operands)
        case x.Text(parts=parts):
            return reads_of(*(part for part in parts if not isinstance(part, str)))
        case x.FormulaUse(formula=formula, arguments=arguments):
            return reads_of(*arguments) | _reads(formula.value).inside(local=True)
        case x.Projection(source=source, value=inner) | x.Selection(source=source, key=x.Key(measure=inner)):
            assert isinstance(source.type, ListOf) and isinstance(source.type.item, Kind)
            return _reads(source) | _reads(inner).inside(local=_is_own(source), kind=source.type.item)
        case x.Within(source=source, team=team, distance=distance):
            return reads_of(source, team, distance) | Reads(local=False, positions=True)
        case x.Distance(team=team, other=other):
            return reads_of(team, other) | Reads(local=False, positions=True)
        case x.ActionChance(team=team):
            return _reads(team) | Reads(local=False)
        case _:
            assert_never(expression)


def _is_own(things: x.Expression) -> bool:
    """Whether this is surely the subject, its team, or some of that team's members."""
    match things:
        case x.Subject():
            return True
        case x.OwnerOf(member=inner) | x.Selection(source=inner):
            return _is_own(inner)
        case x.FieldRead(owner=owner, field=field) if field.formula:
            return _is_own(owner) and _is_own(field.formula)
        case x.FieldRead(owner=owner, field=field):
            return _is_own(owner) and field.given and isinstance(field.type, ListOf)
    return False
