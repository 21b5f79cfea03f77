"""Python that makes a check or contest: its offers, its rolls and its margin."""

from collections.abc import Sequence

from racedsl.codegen.rolls.draws import write_total
from racedsl.codegen.rolls.sides import Side, as_seen
from racedsl.codegen.writer import Writer
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, ListOf
from racedsl.model.ruleset import Check, Offer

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
Results = dict[x.Variable, str]
"""Python for each of `results_of`."""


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
    attempt = f"lambda seen: {as_seen(w, side, other)} if seen else {side.attempt(w)}"
    if not _write_offers(
        w, side, name, f"put_offers(g, {side.team}, {attempt}, show_odds={known}", takings, afterwards=False
    ):
        w.line(f"{name} = {side.attempt(w)}")
    for term in (term for terms in side.terms.values() for term in terms if term.secret):
        w.line(f"if {term.condition} and not secrecy.hides_the_steps: g.reveal({term.secret})")
    return name


def write_rolls(w: Writer, both: Sequence[Side], margin: str) -> list[Results]:
    """Put the offers, roll for each side and set the margin."""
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
            write_total(w, side.summed("roll"), total)
        for side in both:
            _count_modifiers(w, side)
        sums = [rolls[0], rolls[1] if contest else ours.summed("target")]
        w.line(f"{margin} = {' - '.join(sums[::-1] if ours.check.under else sums)}")
        known = [[total, "None", "None"] for total in rolls]
    results = []
    for rolled, taken in zip(known, takings, strict=True):
        counts = (f"({' + '.join(taken.get(offer, '0'))})" for offer in w.ruleset.offers)
        results.append(dict(zip(results_of(w, ours.check), [margin, *rolled, *counts], strict=True)))
    return results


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
