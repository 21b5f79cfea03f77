"""Python for the dice and target of a check, with its modifiers and offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from racedsl.engine.bots import UNKNOWN_CHANCE
from racedsl.engine.generate.expressions import code, feature_code, guard_code, team_code
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.kinds import Audience, Ladder
from racedsl.model.reads import Reads, reads_of
from racedsl.model.ruleset import Adjustable, Allowance, Check, Formula, Modifier, Offer
from racedsl.model.statements import Make
from racedsl.syntax.operators import Op


@dataclass(frozen=True)
class _Term:
    label: str
    amount: str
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
    reads: Reads
    terms: dict[str, list[_Term]] = field(default_factory=lambda: {"roll": [], "target": [], "result": []})
    offers: list[tuple[Offer, str]] = field(default_factory=list)

    @property
    def team(self) -> str:
        return f"{self.roller}.owner"

    def summed(self, part: str, viewer: str | None = None) -> str:
        amounts = (
            f"({term.amount} if {applies} else 0)" if (applies := term.applies(viewer)) else term.amount
            for term in self.terms[part]
        )
        return f"({' + '.join(amounts)})"

    def attempt(self, w: Writer, viewer: str | None = None, against: str | None = None) -> str:
        def listed(terms: Sequence[_Term]) -> Iterator[str]:
            for term in terms:
                made, applies = f"Part({term.label}, {term.amount})", term.applies(viewer)
                yield f"*([{made}] if {applies} else []), " if applies else f"{made}, "

        parts = ", ".join(f"({''.join(listed(terms))})" for terms in self.terms.values())
        return f"Attempt({w.constant(self.check.name)}, str({self.roller}), {parts}, {against})"


def side_of(w: Writer, check: Check, roller: str, arguments: Sequence[str] = ()) -> Side:
    given = {each.variable: argument for each, argument in zip(check.parameters, arguments, strict=True)}
    frame = Frame().about(check.subject, roller).knowing(given)
    side = Side(check, roller, reads_of(check.dice, check.target))
    side.terms["roll"] += _terms(w, check.dice, frame)
    side.terms["target"] += _terms(w, check.target, frame) if check.target else ()
    _adjust(w, side, check, frame)
    return side


def sides(
    w: Writer, make: Make, frame: Frame, rollers: Sequence[str], arguments: Sequence[str]
) -> list[Side]:
    """The maker's side, then in a contest the opponent's."""
    both = [side_of(w, make.check, roller, arguments) for roller in rollers]
    for side in both:
        side.reads |= reads_of(*make.arguments)
    if make.within:
        _adjust(w, both[0], make.within, frame)
    return both


def _adjust(w: Writer, side: Side, adjuster: Adjustable, own: Frame) -> None:
    for modifier in adjuster.modifiers:
        frame = Frame().about(w.ruleset.team, own.variables[modifier.against]) if modifier.against else own
        feature, bonus, guard = modifier.feature, modifier.bonus, modifier.guard
        secret = None
        if feature and feature.secret:
            holder = team_code(w, frame) if feature.holder.kind is w.ruleset.team else "g.shared"
            secret = f"({holder}, {w.constant(feature)})"
        label, amount = code(w, modifier.label, frame), code(w, bonus.amount, frame)
        side.terms[bonus.part].append(_Term(label, amount, _condition(w, modifier, frame), secret))
        reads = reads_of(bonus.amount, modifier.label, guard.condition if guard else None)
        side.reads |= reads | Reads(
            audience=Audience.GM if modifier.against and reads.audience else Audience.EVERYONE
        )
    for allowance in adjuster.allowances:
        terms = (
            code(w, each, own) if each else "None"
            for each in (allowance.fewest, allowance.most, allowance.prompt)
        )
        givers = f"{code(w, allowance.givers, own)} if {_condition(w, allowance, own) or True} else []"
        allowed = f"Allowed({w.name('offer', allowance.offer)}, {givers}, {', '.join(terms)})"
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
            yield _Term(_label(w, expression, frame), sign + code(w, expression, frame))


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


def _prospect_sides(w: Writer, make: Make, frame: Frame) -> list[Side]:
    rollers = [code(w, each, frame) for each in (make.subject, make.opponent) if each]
    return sides(w, make, frame, rollers, [code(w, each, frame) for each in make.arguments])


def _odds_are_known(ours: Side, theirs: Side | None) -> bool:
    return ours.reads.audience <= Audience.TEAM and not (theirs and theirs.reads.audience)


def _as_seen(w: Writer, ours: Side, theirs: Side | None) -> str:
    return ours.attempt(w, ours.team, theirs.attempt(w, ours.team) if theirs else None)


def prospect_code(w: Writer, make: Make, frame: Frame, label: str) -> str:
    """A list with the check's Prospect, or an empty one where the odds would give a secret away."""
    ours, theirs, *_ = (*_prospect_sides(w, make, frame), None)
    assert ours
    return f"[Prospect({label}, {_as_seen(w, ours, theirs)})]" if _odds_are_known(ours, theirs) else "[]"


def chance_code(w: Writer, make: Make, frame: Frame) -> str:
    ours, *others = _prospect_sides(w, make, frame)
    if not _odds_are_known(ours, others[0] if others else None):
        return str(UNKNOWN_CHANCE)
    if others or ours.terms["result"]:
        return f"{_as_seen(w, ours, others[0] if others else None)}.chance"
    return f"{ours.summed('roll', ours.team)}.odds.at_least({ours.summed('target', ours.team)})"


def write_draw(w: Writer, dice: str, total: str, throw: str) -> None:
    """Roll. Narrated rules also keep the Throw, for the event that follows."""
    if w.narrated:
        w.line(f"{throw} = g.table.roll({dice})")
        w.line(f"{total} = {throw}.total")
    else:
        w.line(f"odds = {dice}.odds")
        w.line(f"{total} = odds.low + bisect(odds.cumulative, random())")


Takings = dict[Offer, list[str]]


def _write_offers(
    w: Writer, side: Side, result: str, putting: str, takings: Takings, *, afterwards: bool
) -> bool:
    """Call `putting` with the side's offers of one sort, if it has any."""
    offers = [(offer, allowed) for offer, allowed in side.offers if offer.afterwards == afterwards]
    counts = [w.fresh("taken") for _ in offers]
    for (offer, _), count in zip(offers, counts, strict=True):
        takings.setdefault(offer, []).append(count)
    if offers:
        w.line(
            f"{result}, [{', '.join(counts)}] = {putting}, allowed=[{', '.join(each for _, each in offers)}])"
        )
    return bool(offers)


def write_attempt(w: Writer, side: Side, other: Side | None, takings: Takings) -> str:
    """Put the offers and name the Attempt. A secret that acts on it is a secret no longer."""
    name = w.fresh("attempt")
    known = _odds_are_known(side, other) and (bool(other) or not side.check.contest)
    attempt = f"lambda seen: {_as_seen(w, side, other)} if seen else {side.attempt(w)}"
    if not _write_offers(
        w, side, name, f"put_offers(g, {side.team}, {attempt}, show_odds={known}", takings, afterwards=False
    ):
        w.line(f"{name} = {side.attempt(w)}")
    for term in (term for terms in side.terms.values() for term in terms if term.secret):
        w.line(f"if {term.condition}: g.reveal({term.secret})")
    return name


def write_rolls(w: Writer, both: Sequence[Side], margin: str) -> list[Takings]:
    """Put the offers, roll for each side and set the margin. Gives how often each side took each offer."""
    ours, contest = both[0], len(both) > 1
    takings: list[Takings] = [{} for _ in both]
    is_special = any(
        side.offers
        or side.terms["result"]
        or any(term.secret for terms in side.terms.values() for term in terms)
        for side in both
    )
    if not (w.narrated or is_special):
        for place, side in enumerate(both):
            write_draw(w, side.summed("roll"), f"total{place}", "")
        w.line(f"{margin} = total0 - {'total1' if contest else ours.summed('target')}")
        return takings
    attempts = [
        write_attempt(w, side, both[1 - place] if contest else None, takings[place])
        for place, side in enumerate(both)
    ]
    for place, attempt in enumerate(attempts):
        write_draw(w, f"{attempt}.dice", f"total{place}", f"throw{place}")
    if contest:
        w.line(f"{margin} = {attempts[0]}.margin_over({attempts[1]}, total0 - total1)")
        audience = Audience.GM if any(side.reads.audience for side in both) else Audience.EVERYONE
        w.tell(
            "Contested", f"({', '.join(attempts)})", "(throw0, throw1)", about=ours.roller, audience=audience
        )
    else:
        w.line(f"{margin} = {attempts[0]}.margin(total0)")
        w.tell(
            "Checked",
            attempts[0],
            "throw0",
            f"narrator.roll_note({ours.roller})",
            about=ours.roller,
            audience=ours.reads.audience,
        )
        rescue = f"put_late_offers(g, {ours.team}, {margin}, {attempts[0]}"
        _write_offers(w, ours, margin, rescue, takings[0], afterwards=True)
    return takings
