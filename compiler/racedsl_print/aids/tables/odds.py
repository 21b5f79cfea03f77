"""Odds grids for the game's own dice: the pools that its teams roll, against the targets that come up."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from racedsl.diagnostics.problems import listed
from racedsl.dice import Dice, percent, versus
from racedsl.dice.falls import can_list_falls, falls
from racedsl.dice.odds import uncertain
from racedsl.model.ruleset import Check
from racedsl.runtime.records.attempts import Attempt
from racedsl_print.aids.tables.sample_game import SampledCheck, rehearse
from racedsl_print.aids.targets import word_for_targets
from racedsl_print.job import Job
from racedsl_print.typesetting.figures import figure

_MOST_POOLS = 20
_MOST_TARGETS = 13
_MOST_RIVALS = 10
_MOST_GRADED_ROWS = 24
_MOST_PLAIN_ROLLS = 6
_MOST_TOTALS = 16
_SHADES = (0.1, 0.35, 0.65, 0.9)
_BONUS_LEFT_OUT = "Flat bonuses are left out."


@dataclass(frozen=True)
class OddsRow:
    label: str
    chances: list[float]
    detail: str = ""
    """The grade, where a pool has a row for each."""

    @property
    def cells(self) -> list[tuple[str, int]]:
        """Each percentage, with its shade from 0 to 4."""
        return [(percent(each)[:-1] if each else "–", bisect(_SHADES, each)) for each in self.chances]


@dataclass(frozen=True)
class OddsGrid:
    title: str
    note: str
    corner: str
    headings: list[str]
    rows: list[OddsRow]


def odds_grids(job: Job) -> list[OddsGrid]:
    rolls = rehearse(job)
    grids: list[OddsGrid | None] = []
    alike: dict[object, dict[Check, SampledCheck]] = defaultdict(dict)
    for check, seen in rolls.checks.items():
        seen.dice = Counter({dice: count for dice, count in seen.dice.items() if _has_odds(dice)})
        if check.grades and not check.contest:
            grids.append(_graded(check, seen))
        elif seen.dice and (check.contest or seen.targets):
            kind = seen.dice.most_common(1)[0][0].terms[0].sides
            alike[check.contest, check.under, kind][check] = seen
    ungraded = [
        _contest(checks) if next(iter(checks)).contest else _against_targets(checks)
        for checks in sorted(alike.values(), key=lambda checks: next(iter(checks)).contest)
    ]
    if not rolls.checks:
        common = (dice for dice, _ in rolls.plain.most_common(_MOST_PLAIN_ROLLS) if _has_odds(dice))
        grids += map(_plain, sorted(common, key=_place))
    return [each for each in (*ungraded, *grids) if each]


def _has_odds(dice: Dice) -> bool:
    return bool(dice.terms and (dice.ready_odds or dice.get_ready()))


def _place(dice: Dice) -> tuple[object, ...]:
    """In the order that a reader looks a pool up."""
    first = dice.terms[0]
    return (
        first.sides,
        first.rolled,
        first.kept,
        first.choice,
        len(dice.terms),
        str(Dice(dice.terms)),
        dice.bonus,
    )


def _named(dice: Dice) -> str:
    return str(dice).replace("-", "−")


def _pools(seen: Iterable[SampledCheck], most: int) -> tuple[list[Dice], str]:
    """The commonest, then their neighbours while there is room. The note says if bonuses were dropped."""
    counts, note = sum((each.dice for each in seen), Counter[Dice]()), ""
    bare: Counter[Dice] = Counter()
    for dice, count in counts.items():
        bare[dice - dice.bonus] += count
    if len(counts) > most and len(bare) > 3:
        counts, note = bare, _BONUS_LEFT_OUT
    pools = dict.fromkeys(dice for dice, _ in counts.most_common(most))
    for dice in _neighbours(list(pools)):
        if len(pools) < most and _has_odds(dice):
            pools[dice] = None
    return sorted(pools, key=_place), note


def _neighbours(pools: list[Dice]) -> Iterator[Dice]:
    """Where a bonus or a number of dice varies, those between and one to each side."""
    for dice in pools:
        if len({each.bonus for each in pools if each.terms == dice.terms}) > 1:
            yield from (dice - 1, dice + 1)
        term = dice.terms[0]
        sizes = {each.terms[0].rolled for each in pools if each.terms[0].sides == term.sides}
        if len(sizes) > 2 and len(dice.terms) == 1 and not (dice.bonus or term.keeps_lowest):
            for step in (-1, 1):
                chosen = term.chosen + step * (term.chosen == term.rolled)
                if term.rolled + step >= max(1, chosen):
                    yield Dice((term._replace(rolled=term.rolled + step, chosen=chosen),)).settled()


def _targets(seen: Iterable[SampledCheck]) -> list[int]:
    """An even run where one takes them all in, and otherwise the commonest."""
    counts = sum((each.targets for each in seen), Counter[int]())
    low, high = min(counts), max(counts)
    run = range(low, high + 1, math.gcd(*(each - low for each in counts)) or 1)
    if len(counts) > 2 and len(run) <= _MOST_TARGETS:
        return list(run)
    return sorted(target for target, _ in counts.most_common(_MOST_TARGETS))


def _against_targets(checks: dict[Check, SampledCheck]) -> OddsGrid:
    (pools, note), targets = _pools(checks.values(), _MOST_POOLS), _targets(checks.values())
    under = next(iter(checks)).under
    rows = [
        OddsRow(
            _named(dice),
            [dice.odds.between(None, each) if under else dice.odds.at_least(each) for each in targets],
        )
        for dice in pools
    ]
    aim = word_for_targets(checks)
    title = f"Odds against a {aim}"
    lead = f"The chance in 100 of rolling the {aim} or {'less' if under else 'more'}, for {_names(checks)}."
    note = note and f"Take a flat bonus off the {aim}."
    if len(targets) == 1 and len(pools) <= _MOST_RIVALS:
        row = OddsRow(figure(targets[0]), [each.chances[0] for each in rows])
        return OddsGrid(title, f"{lead} {note}", f"{aim} \\ Roll", [each.label for each in rows], [row])
    return OddsGrid(title, f"{lead} {note}", f"Roll \\ {aim}", list(map(figure, targets)), rows)


def _contest(checks: dict[Check, SampledCheck]) -> OddsGrid:
    pools, note = _pools(checks.values(), _MOST_RIVALS)
    rows = [OddsRow(_named(ours), [versus(ours, theirs).win for theirs in pools]) for ours in pools]
    lead = f"The chance in 100 that your roll beats theirs, for {_names(checks)}. A tie is not a win."
    return OddsGrid("Odds in a contest", f"{lead} {note}", "You \\ They", list(map(_named, pools)), rows)


def _names(checks: Iterable[Check]) -> str:
    return listed(each.name for each in checks)


def _graded(check: Check, seen: SampledCheck) -> OddsGrid | None:
    """None where the grades rest on more than the roll and its target."""
    attempt = next(iter(seen.attempts.values()), None)
    if not (attempt and attempt.grades_are_fixed and seen.dice):
        return None
    targets = _targets([seen]) if check.has_target else [attempt.target]
    grades = sorted(
        dict.fromkeys((*attempt.grades, ("", True), ("", False))),
        key=lambda each: (not each[1], bool(each[0]) != each[1]),
    )
    most = _MOST_POOLS if len(targets) == 1 else max(2, _MOST_GRADED_ROWS // len(grades))
    pools = (
        sorted((dice for dice, _ in seen.dice.most_common(most)), key=_place)
        if len(targets) > 1
        else _pools([seen], most)[0]
    )
    chances = {
        dice: [_grade_chances(seen.attempts.get(dice, attempt), dice, each) for each in targets]
        for dice in pools
    }
    grades = [grade for grade in grades if any(grade in each for row in chances.values() for each in row)]
    names = [name or ("Success" if good else "Failure") for name, good in grades]
    aim, note = word_for_targets([check]), "The chance in 100 of each result"
    note += f", against {aim} {figure(targets[0])}." if check.has_target and len(targets) == 1 else "."
    if not all(map(can_list_falls, pools)):
        note += " For exploding or very many dice, these are estimates."
    title = f"Odds of {check.name}"
    if len(targets) == 1:
        rows = [OddsRow(_named(dice), [chances[dice][0].get(each, 0) for each in grades]) for dice in pools]
        return OddsGrid(title, note, "Roll", names, rows)
    rows = [
        OddsRow("" if place else _named(dice), [each.get(grade, 0) for each in chances[dice]], name)
        for dice in pools
        for place, (grade, name) in enumerate(zip(grades, names, strict=True))
    ]
    return OddsGrid(title, note, f"Roll \\ {aim}", list(map(figure, targets)), rows)


def _grade_chances(attempt: Attempt, dice: Dice, target: int) -> dict[tuple[str, bool], float]:
    """By each grade's name and whether it is a success."""
    chances: dict[tuple[str, bool], float] = defaultdict(float)
    for way in falls(dice, attempt.sides):
        place = attempt.grade_of(way.total, way.faces, target) if attempt.grade_of else None
        met = way.total <= target if attempt.aim == "at most" else bool(attempt.aim) and way.total >= target
        chances[("", met) if place is None else attempt.grades[place]] += way.chance
    return {grade: uncertain(round(each, 12)) if len(chances) > 1 else 1.0 for grade, each in chances.items()}


def _plain(dice: Dice) -> OddsGrid | None:
    """None for a single die, whose odds anyone knows, and for dice with too many totals to list."""
    odds = dice.odds
    totals = [total for total, chance in enumerate(odds.chances, odds.low) if chance]
    if len(totals) > _MOST_TOTALS or len({round(odds.chance_of(each), 12) for each in totals}) == 1:
        return None
    rows = [
        OddsRow("Exactly", list(map(odds.chance_of, totals))),
        OddsRow("At least", list(map(odds.at_least, totals))),
    ]
    return OddsGrid(
        f"Odds of {_named(dice)}",
        "The chance in 100 of each total.",
        "Total",
        list(map(figure, totals)),
        rows,
    )
