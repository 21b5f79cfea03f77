"""Python for one roller's dice and target, with each modifier and where it comes from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from racedsl.analysis.reads import reads_of
from racedsl.analysis.walk import within
from racedsl.codegen.expressions import code, feature_code, guard_code, holding_code, team_code
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Ladder
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Allowance, Check, Formula, Modifier, Offer
from racedsl.model.statements import Hold, Make

_SUMMED = ("roll", "target", "result")


@dataclass(frozen=True)
class _Term:
    label: str
    amount: str
    is_dice: bool = False
    modifier: Modifier | None = None
    condition: str | None = None
    secret: str | None = None
    """For a secret feature's modifier: its holder and the feature."""

    def applies(self, viewer: str | None) -> str | None:
        """Seen by a team, a secret counts only if that team knows of it. With no viewer, all is known."""
        if viewer and self.secret:
            return f"({self.condition} and g.knows({viewer}, {self.secret}))"
        return self.condition


@dataclass
class Side:
    """One roller's part in a check or contest, as Python."""

    check: Check
    roller: str
    odds_are_known: bool
    terms: dict[str, list[_Term]] = field(
        default_factory=lambda: {part: [] for part in (*_SUMMED, "advantage")}
    )
    offers: list[tuple[Offer, str]] = field(default_factory=list)
    arguments: Sequence[str] = ()
    own_dice: str = ""
    """The dice of its "roll" line, without modifiers."""

    @property
    def reads_faces(self) -> bool:
        rerolls = (offer.bonus.amount for offer, _ in self.offers if offer.bonus.part == "reroll")
        return bool(self.check.total.faces) or any(each.type is not Basic.NONE for each in rerolls)

    @property
    def team(self) -> str:
        return f"{self.roller}.owner"

    def summed(self, part: str, viewer: str | None = None) -> str:
        # Numbers are much quicker to add than dice, so they go first.
        amounts = (
            f"({term.amount} if {applies} else 0)" if (applies := term.applies(viewer)) else term.amount
            for term in sorted(self.terms[part], key=lambda term: term.is_dice)
        )
        return f"({' + '.join(amounts) or 0})"

    def _fate(self, viewer: str | None) -> str:
        failing_first = sorted(self.terms["result"], key=lambda term: term.amount)
        fates = (
            f"{1 if term.amount == 'True' else -1} if {term.applies(viewer) or True} else "
            for term in failing_first
        )
        return f"({''.join(fates)}0)"

    def attempt(self, w: Writer, viewer: str | None = None, against: str | None = None) -> str:
        def listed(terms: Sequence[_Term]) -> Iterator[str]:
            for term in terms:
                made, applies = f"Part({term.label}, {term.amount})", term.applies(viewer)
                yield f"*([{made}] if {applies} else []), " if applies else f"{made}, "

        check = self.check
        more = [w.constant(check.name), self.summed("roll", viewer), self.summed("target", viewer)]
        more += [self._fate(viewer), str(against)]
        if w.narrated:
            more += [f"str({self.roller})", *(f"({''.join(listed(self.terms[part]))})" for part in _SUMMED)]
        more += [f"aim={w.constant('at most' if check.under else None)}"] * (check.under or not check.target)
        more += [f"sides=sides_of({self.own_dice})"] * self.reads_faces
        if check.grades:
            grade = f"{w.name('grade', check)}({', '.join([self.roller, *self.arguments])}, *rolled)"
            names = tuple((each.name, each.success) for each in check.grades)
            more += ["adds_up=False"] * (
                not check.target and check.total not in within([check.grades, check.outcomes])
            )
            more += [f"grades={w.constant(names)}", f"grade_of=lambda *rolled: {grade}"]
            more += ["grades_are_fixed=True"] * _grades_are_fixed(check)
        advantages = "".join(listed(self.terms["advantage"]))
        if advantages or any(offer.bonus.part == "advantage" for offer, _ in self.offers):
            more += [f"own_dice={self.own_dice}"]
        return f"Attempt({', '.join(more)})" + f".with_advantages(({advantages}))" * bool(advantages)


def _grades_are_fixed(check: Check) -> bool:
    reads = reads_of(*(each.guard.condition for each in check.grades if each.guard))
    given = {each.variable for each in check.parameters}
    return reads.local and not reads.fields and given.isdisjoint(within(check.grades))


def side_of(w: Writer, step: Make | Hold, roller: str, arguments: Sequence[str] = ()) -> Side:
    check = step.check
    given = {each.variable: argument for each, argument in zip(check.parameters, arguments, strict=True)}
    frame = Frame().about(check.subject, roller).knowing(given)
    odds_are_known = step not in w.ruleset.secrets.without_odds
    side = Side(check, roller, odds_are_known, arguments=arguments, own_dice=code(w, check.dice, frame))
    side.terms["roll"] += _terms(w, check.dice, frame)
    side.terms["target"] += _terms(w, check.target, frame) if check.target else ()
    _adjust(w, side, check, frame)
    return side


def sides(
    w: Writer, make: Make, frame: Frame, rollers: Sequence[str], arguments: Sequence[str]
) -> list[Side]:
    """The maker's side, then in a contest the opponent's."""
    both = [side_of(w, make, roller, arguments) for roller in rollers]
    if make.within:
        _adjust(w, both[0], make.within, frame)
    return both


def _adjust(w: Writer, side: Side, adjuster: Adjustable, own: Frame) -> None:
    for modifier in adjuster.modifiers:
        frame = Frame().about(w.ruleset.team, own.variables[modifier.against]) if modifier.against else own
        feature, bonus = modifier.feature, modifier.bonus
        secret = holding_code(w, feature, team_code(w, frame)) if feature and feature.secret else None
        label, amount = code(w, modifier.label, frame), code(w, bonus.amount, frame)
        side.terms[bonus.part].append(
            _Term(
                label,
                amount,
                bonus.amount.type is Basic.DICE,
                modifier,
                _condition(w, modifier, frame),
                secret,
            )
        )
    for allowance in adjuster.allowances:
        terms = (
            code(w, each, own) if each else "None"
            for each in (allowance.fewest, allowance.most, allowance.prompt)
        )
        givers = f"{code(w, allowance.givers, own)} if {_condition(w, allowance, own) or True} else []"
        unsure = allowance in w.secrets.unsure
        allowed = f"Allowed({w.name('offer', allowance.offer)}, {givers}, {', '.join(terms)}, {unsure})"
        side.offers.append((allowance.offer, allowed))


def _condition(w: Writer, adjustment: Modifier | Allowance, frame: Frame) -> str | None:
    if not (adjustment.feature or adjustment.guard):
        return None
    return f"({feature_code(w, adjustment.feature, frame)} and {guard_code(w, adjustment.guard, frame)})"


def _terms(w: Writer, expression: x.Expression, frame: Frame, sign: str = "") -> Iterator[_Term]:
    """A sum's parts, each labelled with where it comes from."""
    match expression:
        case x.Operation(op=Op.ADD | Op.SUBTRACT as op, operands=(left, right)):
            yield from _terms(w, left, frame, sign)
            yield from _terms(w, right, frame, sign if op is Op.ADD else "" if sign else "-")
        case _:
            yield _Term(
                _label(w, expression, frame), sign + code(w, expression, frame), expression.type is Basic.DICE
            )


def _label(w: Writer, expression: x.Expression, frame: Frame) -> str:
    if isinstance(expression, x.Operation) and expression.op is Op.CONDITIONAL:
        value, condition, otherwise = expression.operands
        return (
            f"({_label(w, value, frame)} if {code(w, condition, frame)} else {_label(w, otherwise, frame)})"
        )
    names = [
        w.constant(each)
        if isinstance(each, str)
        else f"shown({code(w, each, frame)}, {w.constant(each.type)})"
        for each in _sources(expression)
    ]
    return f"labelled({', '.join(names)})" if len(names) != 1 else names[0]


def _sources(expression: x.Expression) -> Iterator[str | x.Expression]:
    """The names of the stats that it reads, or the rung whose name says it better."""
    match expression:
        case x.ColumnRead(rung=rung) | x.Rating(choice=rung) if isinstance(rung.type, Ladder):
            yield rung
        case x.FieldRead(field=named) | x.SettingValue(setting=named):
            yield named.name
        case x.Variable(name=name) | x.FormulaUse(formula=Formula(name=name), arguments=()):
            yield name
        case x.Operation(operands=parts) | x.FormulaUse(arguments=parts):
            for part in parts:
                yield from _sources(part)
        case x.Projection(value=x.FieldRead(field=stat)):
            yield stat.name


def as_seen(w: Writer, ours: Side, theirs: Side | None) -> str:
    def adjusted(side: Side, against: str | None) -> str:
        attempt = side.attempt(w, ours.team, against)
        return f"g.roller.adjusted({attempt}, {side.roller})" if w.ruled else attempt

    return adjusted(ours, adjusted(theirs, None) if theirs else None)
