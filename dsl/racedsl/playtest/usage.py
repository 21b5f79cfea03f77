"""How often each check, row, option and rule came up."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from racedsl.analysis.constants import value_if_known
from racedsl.diagnostics.source import Span, place_of
from racedsl.english.rules.tables import roll_range
from racedsl.model import statements as s
from racedsl.model.ruleset import Check, Modifier, Offer, Procedure, Table, Trigger
from racedsl.model.sheets import Sheet
from racedsl.playtest.figures import Rate
from racedsl.playtest.matches import Match
from racedsl.playtest.tallies import Tally
from racedsl.runtime.counts import Counted, OnSpace, Result


@dataclass
class CheckUse:
    name: str
    used_in: str | None
    """One rule that makes it, or None for all together."""
    per_game: float
    success_rate: float | None
    """None for a contest that is only held among many."""
    success_interval: tuple[float, float] | None
    grades: dict[str, float]
    """With ties, as a share of the rolls."""


@dataclass
class RowUse:
    roll: str
    text: str
    share: float
    chance: float | None
    """The exact one, unless the dice vary."""


@dataclass
class TableUse:
    name: str
    per_game: float
    rows: list[RowUse]


@dataclass
class QuestionUse:
    name: str
    line: int
    per_game: float
    answers: dict[str, float]


@dataclass
class RuleUse:
    sort: str
    """An "action", "offer", "card", "rule", "phase", "when", "space", "modifier" or "if"."""
    name: str
    line: int
    per_game: float


@dataclass
class Usage:
    checks: list[CheckUse]
    tables: list[TableUse]
    questions: list[QuestionUse]
    rules: list[RuleUse]


def totals_of(match: Match, tally: Tally) -> Counter[Counted]:
    counters = match.program.counters
    return counters.totals([tally.fired[place] for place in range(len(counters.stand_for))])


def usage_of(match: Match, tally: Tally) -> Usage:
    totals, games, ruleset = totals_of(match, tally), tally.games, match.ruleset
    questions = []
    for number, ask in enumerate(match.program.counters.questions):
        given = sorted((-times, answer) for (each, answer), times in tally.answers.items() if each == number)
        if asked := -sum(times for times, _ in given):
            answers = {answer: -times / asked for times, answer in given}
            questions.append(QuestionUse(ask.variable.name, ask.span.line, asked / games, answers))
    rules: Counter[tuple[str, str, Span | None]] = Counter()
    for thing, times in totals.items():
        if (named := describe(thing)) and named[0] != "GM action":
            rules[named] += times
    return Usage(
        [use for check in ruleset.checks for use in _check_uses(check, totals, games)],
        [_table_use(table, totals, games) for table in ruleset.tables],
        sorted(questions, key=lambda each: each.line),
        [
            RuleUse(sort, name, span.line, times / games)
            for (sort, name, span), times in sorted(rules.items(), key=lambda each: place_of(each[0][2]))
            # What a library offers and the game never uses is none of the author's concern.
            if span and (times or span.source is ruleset.sources[0])
        ],
    )


def describe(thing: Counted) -> tuple[str, str, Span | None] | None:
    """Its sort, its name and its place."""
    match thing:
        case Procedure():
            return thing.word, thing.name, thing.span
        case Offer():
            return "offer", thing.name, thing.span
        case Sheet():
            return "card", thing.name, thing.span
        case Trigger(passage=passage):
            return "when", opening_of(passage.span), passage.span
        case OnSpace(rule=rule, deed=deed):
            return (
                "space",
                f"{deed} {'on ' * (deed == 'landing')}{rule.sheet.name or rule.spaces[0]}",
                rule.sheet.span,
            )
        case Modifier(label=label, span=span):
            return "modifier", str(value_if_known(label) or opening_of(span)), span
        case s.Branch(span=span):
            return "if", opening_of(span), span
    return None


def opening_of(span: Span) -> str:
    line = span.line_text.strip()
    head = line.partition(":")[0]
    return line if head.count('"') % 2 else head


def _check_uses(check: Check, totals: Counter[Counted], games: int) -> Iterator[CheckUse]:
    results = [each for each in totals if isinstance(each, Result) and each.check is check and totals[each]]
    users = sorted({each.within.name for each in results if each.within})
    for user in (None, *(users if len(users) > 1 else ())):
        counts: Counter[str] = Counter()
        for each in results:
            if user is None or (each.within and each.within.name == user):
                counts[each.result] += totals[each]
        made = counts["success"] + counts["failure"] + counts["a tie"]
        rate = Rate(counts["success"], made) if made else None
        grades = {name: counts[name] / made for name in (*check.results, *["a tie"] * check.contest) if made}
        per_game = (made + counts["entered"]) / games
        yield CheckUse(check.name, user, per_game, rate and rate.share, rate and rate.interval, grades)


def _table_use(table: Table, totals: Counter[Counted], games: int) -> TableUse:
    rolled = sum(totals[row] for row in table.rows)
    rows = [
        RowUse(
            roll_range(row),
            " ".join(str(value_if_known(text) or "") for text in row.texts).strip(),
            totals[row] / rolled if rolled else 0.0,
            table.chances[place] if table.chances else None,
        )
        for place, row in enumerate(table.rows)
    ]
    return TableUse(table.name, rolled / games, rows)
