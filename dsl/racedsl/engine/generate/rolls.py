"""Python for the dice and target of a check, with its modifiers and offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from racedsl.engine.generate.expressions import code, guard_code
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.kinds import Audience, Ladder
from racedsl.model.reads import Reads, reads_of
from racedsl.model.ruleset import Adjustable, Formula, Offer
from racedsl.model.statements import Make
from racedsl.syntax.operators import Op


@dataclass(frozen=True)
class _Term:
    label: str
    amount: str
    condition: str | None = None


@dataclass(frozen=True)
class Side:
    """One roller's part in a check or contest, as Python."""

    make: Make
    roller: str
    dice: list[_Term]
    target: list[_Term]
    offers: list[tuple[Offer, str]]
    """Each with its givers."""
    reads: Reads

    def plain_dice(self) -> str:
        return _summed(self.dice)

    def plain_target(self) -> str:
        return _summed(self.target)

    def attempt(self, w: Writer, against: str | None = None) -> str:
        name = w.constant(self.make.check.name)
        return f"Attempt({name}, {self.roller}.name, {_parts(self.dice)}, {_parts(self.target)}, {against})"

    @property
    def odds_are_known(self) -> bool:
        """Whether the roller can work the odds out from what it may see."""
        narrowest = Audience.TEAM if self.reads.local else Audience.EVERYONE
        return self.reads.audience <= narrowest


def _summed(terms: Sequence[_Term]) -> str:
    amounts = (
        f"({term.amount} if {term.condition} else 0)" if term.condition else term.amount for term in terms
    )
    return f"({' + '.join(amounts)})"


def _parts(terms: Sequence[_Term]) -> str:
    def part(term: _Term) -> str:
        made = f"Part({term.label}, {term.amount})"
        return f"*([{made}] if {term.condition} else [])" if term.condition else made

    return f"({''.join(part(term) + ', ' for term in terms)})"


def sides(
    w: Writer, make: Make, frame: Frame, rollers: Sequence[str], arguments: Sequence[str]
) -> list[Side]:
    """The maker's side, then in a contest the opponent's."""
    return [
        _side(w, make, roller, arguments, frame if place == 0 else None)
        for place, roller in enumerate(rollers)
    ]


def _side(w: Writer, make: Make, roller: str, arguments: Sequence[str], caller: Frame | None) -> Side:
    check = make.check
    given = {each.variable: argument for each, argument in zip(check.parameters, arguments, strict=True)}
    own = Frame().about(check.subject, roller).knowing(given)
    terms = {
        "roll": list(_terms(w, check.dice, own)),
        "target": list(_terms(w, check.target, own)) if check.target else [],
    }
    reads = reads_of(check.dice, check.target, *make.arguments)
    offers = []
    adjusters: list[tuple[Adjustable, Frame]] = [(check, own)]
    if make.within and caller:
        adjusters.append((make.within, caller))
    for adjuster, frame in adjusters:
        for modifier in adjuster.modifiers:
            bonus, guard = modifier.bonus, modifier.guard
            condition = guard_code(w, guard, frame) if guard else None
            terms[bonus.part].append(
                _Term(code(w, modifier.label, frame), code(w, bonus.amount, frame), condition)
            )
            reads |= reads_of(bonus.amount, modifier.label, guard.condition if guard else None)
        for allowance in adjuster.allowances:
            givers = (
                f"({code(w, allowance.givers, frame)} if {guard_code(w, allowance.guard, frame)} else [])"
            )
            offers.append((allowance.offer, givers))
    return Side(make, roller, terms["roll"], terms["target"], offers, reads)


def _terms(w: Writer, expression: x.Expression, frame: Frame, sign: str = "") -> Iterator[_Term]:
    """A sum's parts, each labelled with where it comes from."""
    match expression:
        case x.Operation(op=Op.ADD | Op.SUBTRACT as op, operands=(left, right)):
            yield from _terms(w, left, frame, sign)
            yield from _terms(w, right, frame, sign if op is Op.ADD else "" if sign else "-")
        case x.ColumnRead(rung=rung) if isinstance(rung.type, Ladder):
            label = f"{w.constant(rung.type.rungs)}[{code(w, rung, frame)}]"
            yield _Term(label, sign + code(w, expression, frame))
        case _:
            label = ", ".join(dict.fromkeys(_stats_in(expression)))
            yield _Term(w.constant(label), sign + code(w, expression, frame))


def _stats_in(expression: x.Expression) -> Iterator[str]:
    match expression:
        case x.FieldRead(field=named) | x.SettingValue(setting=named) | x.ColumnRead(column=named):
            yield named.name
        case x.Variable(name=name) | x.FormulaUse(formula=Formula(name=name), arguments=()):
            yield name
        case x.Operation(operands=parts) | x.FormulaUse(arguments=parts):
            for part in parts:
                yield from _stats_in(part)
        case x.Projection(value=value):
            yield from _stats_in(value)


def prospect_sides(w: Writer, make: Make, frame: Frame) -> list[Side]:
    """The sides, for odds that are worked out before the check is made."""
    rollers = [code(w, each, frame) for each in (make.subject, make.opponent) if each]
    return sides(w, make, frame, rollers, [code(w, each, frame) for each in make.arguments])


def odds_are_known(both: Sequence[Side]) -> bool:
    return both[0].odds_are_known and all(side.reads.audience is Audience.EVERYONE for side in both[1:])


def prospect_code(w: Writer, make: Make, frame: Frame, label: str) -> str:
    """A list with the check's Prospect, or an empty one where the odds would give a secret away."""
    ours, *theirs = both = prospect_sides(w, make, frame)
    attempt = ours.attempt(w, theirs[0].plain_dice() if theirs else None)
    return f"[Prospect({label}, {attempt})]" if odds_are_known(both) else "[]"


def chance_code(w: Writer, make: Make, frame: Frame) -> str:
    ours, *theirs = prospect_sides(w, make, frame)
    if theirs:
        return f"versus({ours.plain_dice()}, {theirs[0].plain_dice()}).win"
    return f"{ours.plain_dice()}.odds.at_least({ours.plain_target()})"


def write_draw(w: Writer, dice: str, total: str, throw: str) -> None:
    """Roll. Narrated rules also keep the Throw, for the event that follows."""
    if w.narrated:
        w.line(f"{throw} = g.table.roll({dice})")
        w.line(f"{total} = {throw}.total")
    else:
        w.line(f"odds = {dice}.odds")
        w.line(f"{total} = odds.low + bisect(odds.cumulative, random())")


def write_rolls(w: Writer, both: Sequence[Side], margin: str) -> list[dict[Offer, str]]:
    """Put the offers, roll for each side and set the margin. Gives how often each side took each offer."""
    check = both[0].make.check
    takings: list[dict[Offer, str]] = [{} for _ in both]
    dice = [side.plain_dice() for side in both]
    target = "" if check.contest else both[0].plain_target()
    attempts = [w.fresh("attempt") for _ in both]
    for place, side in enumerate(both):
        if not (w.narrated or side.offers):
            continue
        attempt = side.attempt(w, dice[1 - place] if check.contest else None)
        if side.offers:
            counts = [w.fresh("taken") for _ in side.offers]
            allowed = ", ".join(f"({w.name('offer', offer)}, {givers})" for offer, givers in side.offers)
            known = odds_are_known([side, *(other for other in both if other is not side)])
            given = f"g, {side.roller}.owner, lambda: {attempt}, [{allowed}], show_odds={known}"
            w.line(f"{attempts[place]}, [{', '.join(counts)}] = put_offers({given})")
            for (offer, _), count in zip(side.offers, counts, strict=True):
                takings[place][offer] = (
                    f"{takings[place][offer]} + {count}" if offer in takings[place] else count
                )
        else:
            w.line(f"{attempts[place]} = {attempt}")
        dice[place], target = f"{attempts[place]}.dice", f"{attempts[place]}.target"
    for place, each in enumerate(dice):
        write_draw(w, each, f"total{place}", f"throw{place}")
    w.line(f"{margin} = total0 - {'total1' if check.contest else target}")
    audience = max(side.reads.audience for side in both)
    if check.contest:
        w.tell(
            "Contested",
            f"({', '.join(attempts)})",
            "(throw0, throw1)",
            about=both[0].roller,
            audience=audience and Audience.GM,
        )
    else:
        w.tell("Checked", attempts[0], "throw0", about=both[0].roller, audience=heard_by(both[0].reads))
    return takings


def heard_by(reads: Reads) -> Audience:
    """Who may hear what was worked out from these. With another team's secret in it, only the GM."""
    return Audience.GM if reads.audience and not reads.local else reads.audience
