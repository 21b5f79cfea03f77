"""The GM's screen: what is looked up in play, on one page or two, and a grid to keep the score in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from racedsl.analysis.walk import within
from racedsl.english.grammar.prose import Entry, Sentence, phrase
from racedsl.english.rules.contents import users_of
from racedsl.english.rules.declarations import Explained
from racedsl.english.rules.opening import winning
from racedsl.english.rules.turning_points import gm_decisions
from racedsl.model.kinds import Basic, Declared, Field, Kind, ListOf
from racedsl.model.ruleset import Check, Feature, Formula, Procedure
from racedsl_print.aids.book.audiences import audiences_of
from racedsl_print.aids.book.frequency import frequencies
from racedsl_print.aids.book.opponents import goes_on_the_screen, opponent_topics
from racedsl_print.aids.book.printed_rules import CHANCE, EFFECT, PrintedRule, RuleGrid, grids_of, topic
from racedsl_print.aids.book.screen_layout import Panel, Tracker, column_width, lay_out
from racedsl_print.aids.targets import ladder_fields, rolls_across
from racedsl_print.job import Job
from racedsl_print.markup import fill

_MOST_STATS = 9
_MOST_SHARED = 4
_MOST_TEAMS = 12
_ALWAYS = 1e6
_NOW_AND_THEN = 6.0
_WITH_A_CHECK = 5
_SHORT_TABLE = 12
_SETTING_UP = "Setting Up"


class _Group(NamedTuple):
    heading: str
    sorts: tuple[str, ...]
    least_use: float = 0
    """It gets room as if it were used at least this much."""
    weight: float = 1
    """What a use counts for. A list or a test mostly says what it is by its name, and is seldom looked up."""


_GROUPS = (
    _Group("Order of play", ("order of play",), _ALWAYS),
    _Group("Order of play", ("phase",), weight=3),
    _Group("Actions", ("action",), weight=3),
    _Group("Checks", ("check", "contest"), weight=3),
    _Group("Offers", ("before a roll", "after a roll"), weight=3),
    _Group("Rules", ("rule",), weight=3),
    _Group("Special rules", ("feature",)),
    _Group("Tables and charts", ("targets", "table", "chart", "ladder", "die", "hands"), _NOW_AND_THEN, 8),
    _Group("The course", ("course",)),
    _Group("Formulas", ("figure",), weight=8),
    _Group("Formulas", ("formula",), weight=0.05),
    _Group("Ending and results", ("ending",), _ALWAYS),
    _Group("GM actions and decisions", ("GM action", "decisions"), _NOW_AND_THEN),
    _Group("Secrets", ("secret",), _NOW_AND_THEN),
    _Group("How the opponents play", ("strategy",), _ALWAYS),
)


class _Found(NamedTuple):
    sort: str
    topic: PrintedRule
    declared: object = None


def screen_html(job: Job) -> str:
    found, uses = list(_topics(job)), frequencies(job.ruleset)
    in_the_round = {each for each in within(job.ruleset.round or ()) if isinstance(each, Procedure)}
    shown = {each.declared for each in found}

    def use(each: _Found, group: _Group) -> float:
        if each.sort == "targets" or each.declared in in_the_round:
            return _ALWAYS - 1
        if each.topic.entry.title == _SETTING_UP:
            return 0
        count = uses.get(each.declared, 0) if isinstance(each.declared, Declared) else 0
        # It has the screen's only copy of that check.
        if any(isinstance(one, Check) and one not in shown for one in each.topic.entry.mentions()):
            count *= _WITH_A_CHECK
        return max(group.least_use, count * group.weight)

    panels = [
        Panel(group.heading, _in_brief(each.topic), use(each, group))
        for group in _GROUPS
        for each in found
        if each.sort in group.sorts
    ]
    tracker = _tracker(job)
    return fill(
        "screen.html",
        title=job.ruleset.title,
        pages=lay_out(panels, tracker, job.ruleset.title, job.paper),
        tracker=tracker,
        width=column_width(job.paper),
    )


def _topics(job: Job) -> Iterator[_Found]:
    ruleset, rules = job.ruleset, [*job.entries, *job.secrets]
    yield from (_Found("targets", each) for each in _targets(job))
    whole = audiences_of(job).whole
    told = set(_told_where_they_are_made(whole))
    for declared, each in whole.items():
        sort = "feature" if isinstance(declared, Feature) else each.entry.sort
        has_text = (each.lines and sort != "ladder") or (sort in ("rule", "phase") and each.entry.flavour)
        if (each.grids or has_text) and declared not in told:
            yield _Found(sort, each, declared)
    for declared, entry in job.entries.items():
        if entry.terms and (entry.sort == "definition" or (isinstance(declared, Field) and declared.formula)):
            formula = replace(entry.terms[0], label=phrase(entry.title))
            gives = declared.value.type if isinstance(declared, Formula) else getattr(declared, "type", None)
            yield _Found(
                "figure" if gives in (Basic.NUMBER, Basic.FRACTION, Basic.DICE) else "formula",
                PrintedRule(Entry("", "", terms=(formula,))),
                declared,
            )
    yield _Found(
        "ending", PrintedRule(Entry("Who Wins", "", terms=tuple(winning(ruleset, rules, quoting=False))))
    )
    if decisions := gm_decisions(ruleset, rules):
        yield _Found("decisions", PrintedRule(Entry("You Decide", "", terms=tuple(decisions))))
    for declared, entry in job.secrets.items():
        if entry.sort not in ("ladder", "stat"):
            yield _Found("secret", topic(declared, entry, ruleset, secrets=True), declared)
    if goes_on_the_screen(plans := opponent_topics(job), job):
        for plan in plans:
            if isinstance(plan, PrintedRule):
                title = ": ".join(filter(None, (plan.entry.title, plan.entry.sort)))
                yield _Found("strategy", PrintedRule(replace(plan.entry, title=title)))


def _told_where_they_are_made(topics: dict[Explained | str, PrintedRule]) -> Iterator[Check]:
    """The checks whose roll and labelled lines are all in the one action or rule that makes them."""

    def labels(whole: PrintedRule) -> set[str]:
        return {str(line.label) for line in whole.lines if line.label}

    users = users_of({key: each.entry for key, each in topics.items()})
    for check in (each for each in topics if isinstance(each, Check)):
        match [topics[each] for each in users[check] if each is not check]:
            case [PrintedRule(Entry(sort="action" | "rule")) as user]:
                if f"{check.name} check: roll " in str(user.entry) and labels(topics[check]) <= labels(user):
                    yield check


def _in_brief(whole: PrintedRule) -> PrintedRule:
    """With no rulings or chances. Flavour stays only where it is all that a rule has."""
    entry = whole.entry
    terms = (
        entry.terms if whole.lines or whole.grids else tuple(Sentence(phrase(each)) for each in entry.flavour)
    )
    grids = whole.grids
    if entry.sort == "table" and grids[0].headings[-1] == CHANCE:
        grids = (RuleGrid(grids[0].headings[:-1], [row[:-1] for row in grids[0].rows]),)
    if entry.sort == "table" and grids[0].headings[-1] == EFFECT and len(grids[0].rows) > _SHORT_TABLE:
        # The story that goes with each effect would double a long table's height.
        rows = [[row[0], row[-1]] for row in grids[0].rows]
        grids = (RuleGrid(["Roll", EFFECT], rows),) if all(effect for _, effect in rows) else grids
    return PrintedRule(replace(entry, terms=terms, flavour=(), rulings=()), grids)


def _targets(job: Job) -> Iterator[PrintedRule]:
    for field, ladder in ladder_fields(job).items():
        if rolls := rolls_across(field, ladder, job):
            names = [
                " ".join(filter(None, (each.rolled.name, "(to the roll)" * (not each.is_target), each.rest)))
                for each in rolls
            ]
            columns = {
                rung: [each.figures[place] or "–" for each in rolls]
                for place, rung in enumerate(ladder.rungs)
            }
            included = dict.fromkeys(label for each in rolls if each.is_target for label in each.included)
            note = (Sentence(phrase(", ".join(included), "."), label=phrase("Included")),) if included else ()
            aim = " or ".join(sorted({each.what for each in rolls if each.is_target}, reverse=True))
            yield PrintedRule(
                Entry(f"{aim or 'Rolls'} by {field.name}", "", terms=note), grids_of("", names, columns)
            )


def _tracker(job: Job) -> Tracker:
    ruleset = job.ruleset

    def main_stats(kind: Kind) -> list[str]:
        changing = (
            each for each in kind.fields.values() if each.stored and not each.given and not each.quiet
        )
        stats = dict.fromkeys((*(each for each in ruleset.standings_fields if each.kind is kind), *changing))
        return [each.name[:1].upper() + each.name[1:] for each in stats if _fits_a_box(each)]

    whereabouts = ["Space" if ruleset.course.word == "board" else "Distance"] if ruleset.course else []
    stats = list(dict.fromkeys((*whereabouts, *main_stats(ruleset.team))))[:_MOST_STATS]
    names: Sequence[str] = [each.name for each in job.teams][:_MOST_TEAMS]
    rows = min(ruleset.most_teams, max(len(names), ruleset.fewest_teams, 4), _MOST_TEAMS)
    shared = main_stats(ruleset.shared)[:_MOST_SHARED]
    return Tracker([*names, *[""] * (rows - len(names))], stats or ["Notes"], ["Round", *shared])


def _fits_a_box(stat: Field) -> bool:
    return not (isinstance(stat.type, ListOf) and isinstance(stat.type.item, Kind))
