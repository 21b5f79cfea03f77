"""Python for the dice and target of a check, with its modifiers and offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from racedsl.analysis.reads import reads_of
from racedsl.analysis.walk import within
from racedsl.codegen.expressions import code, feature_code, guard_code, team_code
from racedsl.codegen.writer import Frame, Writer
from racedsl.dice import Dice
from racedsl.dice.odds import GUIDE_CELLS
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Ladder, ListOf
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Allowance, Check, Formula, Modifier, Offer, Table
from racedsl.model.statements import Hold, Make
from racedsl.runtime.counts import Common
from racedsl.runtime.questions.strategies import UNKNOWN_CHANCE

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
        secret = None
        if feature and feature.secret:
            holder = team_code(w, frame) if feature.holder.kind is w.ruleset.team else "g.shared"
            secret = f"({holder}, {w.constant(feature)})"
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


def _prospect_sides(w: Writer, make: Make, frame: Frame) -> list[Side]:
    rollers = [code(w, each, frame) for each in (make.subject, make.opponent) if each]
    return sides(w, make, frame, rollers, [code(w, each, frame) for each in make.arguments])


def _as_seen(w: Writer, ours: Side, theirs: Side | None) -> str:
    def adjusted(side: Side, against: str | None) -> str:
        attempt = side.attempt(w, ours.team, against)
        return f"g.roller.adjusted({attempt}, {side.roller})" if w.ruled else attempt

    return adjusted(ours, adjusted(theirs, None) if theirs else None)


def prospect_code(w: Writer, make: Make, frame: Frame, label: str) -> str:
    """A list with the check's Prospect, or an empty one where the odds would give a secret away."""
    ours, theirs, *_ = (*_prospect_sides(w, make, frame), None)
    assert ours
    return f"[Prospect({label}, {_as_seen(w, ours, theirs)})]" if ours.odds_are_known else "[]"


def chance_code(w: Writer, make: Make, frame: Frame) -> str:
    ours, *others = _prospect_sides(w, make, frame)
    if not ours.odds_are_known:
        return str(UNKNOWN_CHANCE)
    in_full = f"budget.chance({_as_seen(w, ours, others[0] if others else None)})"
    is_special = ours.terms["result"] or ours.terms["advantage"] or ours.check.grades or ours.check.under
    if others or is_special or w.ruled:
        return in_full
    dice, target = ours.summed("roll", ours.team), ours.summed("target", ours.team)
    return f"(at_least({dice}.ready_odds, {target}) or {in_full})"


class Purpose(NamedTuple):
    name: str
    roller: str
    table: Table | None = None


def write_draw(w: Writer, dice: str, total: str, purpose: Purpose, *, faces: bool = False) -> None:
    """Roll. For narrated rules and those that read the faces, this also sets `dice` and `throw`."""
    if not (w.narrated or w.ruled or faces):
        _write_total(w, dice, total)
        return
    why = f"{w.constant(purpose.name)}, {purpose.roller}"
    w.line(f"dice, throw = g.roller.plain({dice}, {why}, {faces}, {w.constant(purpose.table)})")
    w.line(f"{total} = throw.total")


def _write_total(w: Writer, dice: str, total: str) -> None:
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


_UNREAD = x.Variable(ListOf(Basic.NUMBER), "faces")


def faces_of(check: Check) -> x.Variable:
    return check.total.faces or _UNREAD


def results_of(w: Writer, check: Check) -> list[x.Variable]:
    """What the outcomes of a check know of its roll."""
    return [
        check.margin,
        check.total,
        faces_of(check),
        check.grade,
        *(each.taken for each in w.ruleset.offers),
    ]


Takings = dict[Offer, list[str]]


def _write_offers(
    w: Writer, side: Side, result: str, putting: str, takings: Takings, *, afterwards: bool
) -> bool:
    """Call `putting` with the side's offers of one sort, if it has any."""
    offers = [(offer, allowed) for offer, allowed in side.offers if bool(offer.afterwards) == afterwards]
    counts = [w.fresh("taken") for _ in offers]
    for (offer, _), count in zip(offers, counts, strict=True):
        takings.setdefault(offer, []).append(count)
    if offers:
        w.line(
            f"{result}, [{', '.join(counts)}] = {putting}, allowed=[{', '.join(each for _, each in offers)}])"
        )
    return bool(offers)


def _count_modifiers(w: Writer, side: Side) -> None:
    for term in (term for terms in side.terms.values() for term in terms if term.condition):
        with w.block(f"if {term.condition}"):
            w.count(term.modifier)


def write_attempt(w: Writer, side: Side, other: Side | None, takings: Takings) -> str:
    """Put the offers and name the Attempt. A secret that acts on it is a secret no longer."""
    name = w.fresh("attempt")
    _count_modifiers(w, side)
    known = side.odds_are_known and (bool(other) or not side.check.contest)
    attempt = f"lambda seen: {_as_seen(w, side, other)} if seen else {side.attempt(w)}"
    if not _write_offers(
        w, side, name, f"put_offers(g, {side.team}, {attempt}, show_odds={known}", takings, afterwards=False
    ):
        w.line(f"{name} = {side.attempt(w)}")
    for term in (term for terms in side.terms.values() for term in terms if term.secret):
        w.line(f"if {term.condition} and not secrecy.hides_the_steps: g.reveal({term.secret})")
    return name


def write_rolls(w: Writer, both: Sequence[Side], margin: str) -> list[list[str]]:
    """Put the offers, roll for each side and set the margin. Gives each side's `results_of`."""
    ours, contest = both[0], len(both) > 1
    takings: list[Takings] = [{} for _ in both]
    rolls = [w.fresh("rolled") for _ in both]
    is_special = any(
        (
            side.offers
            or side.terms["result"]
            or side.terms["advantage"]
            or side.check.grades
            or side.reads_faces
        )
        or any(term.secret for terms in side.terms.values() for term in terms)
        for side in both
    )
    if w.narrated or w.ruled or is_special:
        _write_readings(w, both, rolls, margin, takings)
        known = [[f"{each}.total", f"{each}.faces", f"{each}.grade"] for each in rolls]
    else:
        for side, total in zip(both, rolls, strict=True):
            _write_total(w, side.summed("roll"), total)
        for side in both:
            _count_modifiers(w, side)
        sums = [rolls[0], rolls[1] if contest else ours.summed("target")]
        w.line(f"{margin} = {' - '.join(sums[::-1] if ours.check.under else sums)}")
        known = [[total, "None", "None"] for total in rolls]
    return [
        [margin, *rolled, *(f"({' + '.join(taken.get(offer, '0'))})" for offer in w.ruleset.offers)]
        for rolled, taken in zip(known, takings, strict=True)
    ]


def _write_readings(
    w: Writer, both: Sequence[Side], readings: list[str], margin: str, takings: list[Takings]
) -> None:
    ours, contest = both[0], len(both) > 1
    attempts = [
        write_attempt(w, side, both[1 - place] if contest else None, takings[place])
        for place, side in enumerate(both)
    ]
    for place, (side, attempt) in enumerate(zip(both, attempts, strict=True)):
        if w.ruled:
            how = f"{side.roller}, {side.reads_faces}, {contest}"
            w.line(f"{attempt}, throw{place} = g.roller.attempt({attempt}, {how})")
        else:
            w.line(f"throw{place} = g.roll({attempt}.dice, faces={side.reads_faces})")
        w.line(f"{readings[place]} = {attempt}.read(throw{place})")
    if contest:
        w.tell("Contested", f"({', '.join(attempts)})", "(throw0, throw1)", about=ours.roller)
    else:
        note = f"narrator.roll_note({ours.roller})"
        w.tell("Checked", attempts[0], "throw0", readings[0], note, about=ours.roller)
    for place, side in enumerate(both):
        attempt, reading = attempts[place], readings[place]
        if contest:
            other = f"{attempts[1 - place]}, {readings[1 - place]}.total"
            lead = f"{reading}.total - {readings[1 - place]}.total - 1"
            attempt, reading = f"{attempt}.to_beat({other})", f"{reading}._replace(margin={lead})"
        putting = f"put_late_offers(g, {side.roller}, {attempt}, {reading}, show_odds={side.odds_are_known}"
        _write_offers(w, side, readings[place], putting, takings[place], afterwards=True)
    if contest:
        w.line(
            f"{margin} = {attempts[0]}.margin_over({attempts[1]}, {readings[0]}.total - {readings[1]}.total)"
        )
    else:
        w.line(f"{margin} = {readings[0]}.margin")
