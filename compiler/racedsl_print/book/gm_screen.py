"""The GM's screen: what is looked up in play, on one page or two, and a grid to keep the score in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from racedsl.english.basics import Basics
from racedsl.english.prose import Entry, Sentence, phrase
from racedsl.english.turning_points import gm_decisions
from racedsl.model.kinds import Field, Kind, ListOf
from racedsl.model.ruleset import Check, Feature, Procedure, Table
from racedsl.model.walk import parts_of, within
from racedsl_print.book.discretion import Discretion
from racedsl_print.book.screen_layout import Panel, Tracker, column_width, lay_out
from racedsl_print.book.topics import CHANCE, EFFECT, Grid, Topic, grids_of, topic
from racedsl_print.job import Job
from racedsl_print.markup import fill
from racedsl_print.targets import ladder_fields, rolls_across

_MOST_STATS = 9
_MOST_SHARED = 4
_MOST_TEAMS = 12
_LEAST_NEED = 8
_SHORT_TABLE = 12


class _Group(NamedTuple):
    heading: str
    sorts: tuple[str, ...]
    need: int
    """Those with the lowest get the room first."""


_GROUPS = (
    _Group("Order of play", ("order of play",), 0),
    _Group("Order of play", ("phase",), 3),
    _Group("Actions", ("action",), 4),
    _Group("Checks", ("check", "contest"), 1),
    _Group("Offers", ("before a roll", "after a roll"), 4),
    _Group("Rules", ("rule",), 4),
    _Group("Special rules", ("feature",), 7),
    _Group("Tables and charts", ("targets", "table", "chart", "ladder", "die", "hands"), 2),
    _Group("The course", ("course",), 7),
    _Group("Glossary", ("formulas",), 6),
    _Group("Ending and results", ("ending",), 0),
    _Group("GM actions and decisions", ("GM action", "decisions"), 2),
    _Group("Secrets", ("secret",), 5),
)


def screen_html(job: Job) -> str:
    found = list(_topics(job))
    at_set_up = _only_at_set_up(job)
    panels = [
        Panel(group.heading, _in_brief(each), _LEAST_NEED if each.entry.title in at_set_up else group.need)
        for group in _GROUPS
        for sort, each in found
        if sort in group.sorts
    ]
    tracker = _tracker(job)
    return fill(
        "screen.html",
        title=job.ruleset.title,
        pages=lay_out(panels, tracker, job.ruleset.title, job.paper),
        tracker=tracker,
        width=column_width(job.paper),
    )


def _topics(job: Job) -> Iterator[tuple[str, Topic]]:
    ruleset = job.ruleset
    yield from (("targets", each) for each in _targets(job))
    for declared, each in Discretion(job).whole.items():
        sort = "feature" if isinstance(declared, Feature) else each.entry.sort
        if (
            each.grids
            or (each.lines and sort != "ladder")
            or (sort in ("rule", "phase") and each.entry.flavour)
        ):
            yield sort, each
    derived = (
        entry
        for each, entry in job.entries.items()
        if entry.sort == "definition" or (isinstance(each, Field) and each.formula)
    )
    if formulas := tuple(replace(each.terms[0], label=phrase(each.title)) for each in derived if each.terms):
        yield "formulas", Topic(Entry("Formulas", "", terms=formulas))
    yield (
        "ending",
        Topic(
            Entry(
                "Who Wins",
                "",
                terms=tuple(Basics(ruleset).winning([*job.entries, *job.secrets], quoting=False)),
            )
        ),
    )
    if decisions := gm_decisions(ruleset, [*job.entries, *job.secrets]):
        yield "decisions", Topic(Entry("You Decide", "", terms=tuple(decisions)))
    for declared, entry in job.secrets.items():
        if entry.sort not in ("ladder", "stat"):
            yield "secret", topic(declared, entry, ruleset, secrets=True)


def _only_at_set_up(job: Job) -> set[str]:
    """The titles of the rules that set-up uses and a round never does."""

    def reached(parts: Iterable[object]) -> set[Procedure | Check | Table]:
        found: set[Procedure | Check | Table] = set()
        waiting = [list(parts)]
        while waiting:
            for each in within(waiting.pop()):
                if isinstance(each, Procedure | Check | Table) and each not in found:
                    found.add(each)
                    waiting.append(list(parts_of(each)))
        return found

    ruleset = job.ruleset
    return {each.name for each in reached(ruleset.setup) - reached((ruleset.round, *ruleset.triggers))}


def _in_brief(whole: Topic) -> Topic:
    """With no rulings or chances. Flavour stays only where it is all that a rule has."""
    entry = whole.entry
    terms = (
        entry.terms if whole.lines or whole.grids else tuple(Sentence(phrase(each)) for each in entry.flavour)
    )
    grids = whole.grids
    if entry.sort == "table" and grids[0].headings[-1] == CHANCE:
        grids = (Grid(grids[0].headings[:-1], [row[:-1] for row in grids[0].rows]),)
    if entry.sort == "table" and grids[0].headings[-1] == EFFECT and len(grids[0].rows) > _SHORT_TABLE:
        # The story that goes with each effect would double a long table's height.
        rows = [[row[0], row[-1]] for row in grids[0].rows]
        grids = (Grid(["Roll", EFFECT], rows),) if all(effect for _, effect in rows) else grids
    return Topic(replace(entry, terms=terms, flavour=(), rulings=()), grids)


def _targets(job: Job) -> Iterator[Topic]:
    for field, ladder in ladder_fields(job).items():
        if rolls := rolls_across(field, ladder, job):
            names = [
                " ".join(filter(None, (each.rolled.name, "(to the roll)" * (each.what != "TN"), each.rest)))
                for each in rolls
            ]
            columns = {
                rung: [each.figures[place] or "–" for each in rolls]
                for place, rung in enumerate(ladder.rungs)
            }
            included = dict.fromkeys(label for each in rolls if each.what == "TN" for label in each.included)
            note = (Sentence(phrase(", ".join(included), "."), label=phrase("Included")),) if included else ()
            yield Topic(Entry(f"TN by {field.name}", "", terms=note), grids_of("", names, columns))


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
