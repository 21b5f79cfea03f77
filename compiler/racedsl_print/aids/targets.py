"""Each roll's TN, worked out at every rung of a ladder that it depends on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from racedsl.english.grammar.voice import Voice, target_word
from racedsl.english.grammar.wording import Grip
from racedsl.english.steps.adjustments import holds
from racedsl.english.values.expressions import noun, written
from racedsl.model import expressions as x
from racedsl.model.kinds import Field, Ladder
from racedsl.model.operators import Op
from racedsl.model.ruleset import Check, Modifier, Procedure, Ruleset
from racedsl.model.statements import Make
from racedsl_print.job import Job
from racedsl_print.typesetting.figures import figure, signed


@dataclass(frozen=True)
class TargetsByRung:
    """What one action or check needs, rung by rung."""

    rolled: Procedure | Check
    what: str
    """The heading: "TN" or "DC", or "Roll" where what changes is a bonus to the dice."""
    figures: tuple[str | None, ...]
    """None where the action is not allowed."""
    rest: str
    """What is still to be added, since it is not known before play: "+ Gold"."""
    included: tuple[str, ...]
    """The modifiers that are in the figures already."""
    totals: tuple[int, ...] = ()
    """The figures as numbers."""

    @property
    def is_target(self) -> bool:
        return self.what != "Roll"


def word_for_targets(checks: Iterable[Check]) -> str:
    return " or ".join(sorted({target_word(each) for each in checks}, reverse=True))


def ladder_fields(job: Job) -> dict[Field, Ladder]:
    kinds = (job.ruleset.team, job.ruleset.shared, *job.ruleset.kinds)
    fields = (each for kind in kinds for each in job.open_fields(kind) if each.stored)
    return {each: each.type for each in fields if isinstance(each.type, Ladder) and each.type in job.entries}


def actions(job: Job) -> list[Procedure]:
    return [each for each in job.entries if isinstance(each, Procedure) and each.word == "action"]


def rolls_across(field: Field, ladder: Ladder, job: Job) -> list[TargetsByRung]:
    """The actions that depend on the field, and then the checks that no action makes."""
    makes = {action: make for action in actions(job) if (make := _first_make(action))}
    made = {make.check for make in makes.values()}
    checks = [each for each in job.entries if isinstance(each, Check) and each not in made]
    rolls: list[Procedure | Check] = [*makes, *checks]
    found = (across(each, field, ladder, job.ruleset) for each in rolls)
    return [each for each in found if each]


def allowed(action: Procedure, field: Field, rung: int, ruleset: Ruleset) -> bool:
    voice = Voice(ruleset, supposed={field: rung})
    return all(voice.value(each) is not False for each in action.requirements)


def across(rolled: Procedure | Check, field: Field, ladder: Ladder, ruleset: Ruleset) -> TargetsByRung | None:
    """None unless the field changes the TN, or failing that a flat bonus to the roll."""
    voices: list[Voice] = [Voice(ruleset, supposed={field: rung}) for rung in range(len(ladder.rungs))]
    barred: list[int] = []
    if isinstance(rolled, Check):
        check, modifiers = rolled, rolled.modifiers
    elif make := _first_make(rolled):
        check, modifiers = make.check, [*make.check.modifiers, *rolled.modifiers]
        voices = [each.giving((one.variable for one in check.parameters), make.arguments) for each in voices]
        # An earlier step might change the rung, and then the requirements say nothing of the roll.
        if rolled.declared_check and not rolled.before:
            barred = [rung for rung in range(len(voices)) if not allowed(rolled, field, rung, ruleset)]
    else:
        return None
    for part, base in (("target", check.target), ("roll", None)):
        totals, rest = _known_part(base, voices)
        included = []
        for modifier in modifiers:
            if modifier.feature or modifier.against:
                continue
            amounts = [_amount(modifier, voice) for voice in voices]
            if modifier.bonus.part == part and None not in amounts:
                totals = [total + (amount or 0) for total, amount in zip(totals, amounts, strict=True)]
                included += [written(modifier.label, voices[0])] if any(amounts) else []
        if len(set(totals)) > 1:
            texts = [figure(each) if part == "target" else signed(figure(each)) for each in totals]
            figures = tuple(None if rung in barred else text for rung, text in enumerate(texts))
            what = target_word(check) if part == "target" else "Roll"
            return TargetsByRung(rolled, what, figures, rest, tuple(included), tuple(totals))
    return None


def check_of(rolled: Procedure | Check, ruleset: Ruleset) -> tuple[Check, Voice] | None:
    """The check itself, or the first that an action makes, with what the action hands it."""
    if isinstance(rolled, Check):
        return rolled, Voice(ruleset)
    if make := _first_make(rolled):
        return make.check, Voice(ruleset).giving(
            (one.variable for one in make.check.parameters), make.arguments
        )
    return None


def _first_make(action: Procedure) -> Make | None:
    return next((step for step in action.block if isinstance(step, Make)), None)


def _known_part(target: x.Expression | None, voices: list[Voice]) -> tuple[list[int], str]:
    """The sum of the terms that are known at every rung, and the other terms in words."""
    totals, rest = [0] * len(voices), []
    for terms in zip(*(_terms(target, voice, 1) for voice in voices if target), strict=True):
        sign, term, voice = terms[0]
        values = [each.value(term) for _, _, each in terms]
        if None in values:
            plain = replace(voice, supposed={}, bare=True)
            rest.append(f"{'+' if sign > 0 else '−'} {noun(term, plain, Grip.PRODUCT)}")
        else:
            totals = [total + sign * value for total, value in zip(totals, values, strict=True)]
    return totals, " ".join(rest)


def _terms(expression: x.Expression, voice: Voice, sign: int) -> Iterator[tuple[int, x.Expression, Voice]]:
    match expression:
        case x.Variable() if expression in voice.given:
            yield from _terms(*voice.given[expression], sign)
        case x.Operation(op=Op.ADD | Op.SUBTRACT as op, operands=(left, right)):
            yield from _terms(left, voice, sign)
            yield from _terms(right, voice, sign if op is Op.ADD else -sign)
        case _:
            yield sign, expression, voice


def _amount(modifier: Modifier, voice: Voice) -> int | None:
    applies, amount = holds(modifier.guard, voice), voice.value(modifier.bonus.amount)
    if applies is None or not isinstance(amount, int):
        return None
    return amount if applies else 0
