"""A course as a table: its places, stretches or spaces, and what each has."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from racedsl.english.grammar.prose import Draft, Sentence, finished, name, number, phrase, series
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import literal
from racedsl.english.rules.secrecy import veiled
from racedsl.english.steps.statements import instructions
from racedsl.model.courses import Course, SpaceRule
from racedsl.model.kinds import Field
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.statements import Block

Cell = tuple[Sentence, ...]


class CourseTable(NamedTuple):
    headings: list[str]
    rows: list[list[Cell]]


def course_terms(course: Course) -> list[Draft]:
    if course.word == "board":
        laps = phrase(", gone round ", number(course.laps), " times") if course.laps > 1 else ""
        return [Draft(phrase(number(course.finish), " spaces", laps, "; start just before space 1"))]
    start, finish = (name(course.places[end].sheet.name) for end in (course.start, course.finish))
    visits = [name(course.places[each].sheet.name) for each in course.visits]
    way = phrase("from ", start, " to ", finish, phrase(", by way of ", series(visits)) if visits else "")
    terms = [Draft(phrase(way, f", in {course.unit}"))]
    if scatter := course.scatter:
        terms.append(Draft(phrase("before play, add a ", name(scatter.name), " every ", number(scatter.gap))))
    return terms


def course_tables(course: Course, ruleset: Ruleset, *, secrets: bool = False) -> list[CourseTable]:
    def told(block: Block) -> Cell:
        steps = finished(instructions(block, Voice(ruleset)))
        return steps if secrets else veiled(steps, ruleset)

    def stats_of(sheets: Sequence[Sheet]) -> dict[str, list[Cell]]:
        return stat_columns(sheets, lambda stat: secrets or not stat.audience)

    places = [place.sheet for place in course.places]
    if course.word == "board":
        rules = sorted(course.rules, key=lambda each: each.spaces[0])
        effects = {"Landing": [each.landing for each in rules], "Passing": [each.passing for each in rules]}
        columns = {
            "Space": [_plain(_spaces(each)) for each in rules],
            "Name": [_plain(each.sheet.name) for each in rules],
            **stats_of([each.sheet for each in rules]),
            **{deed: list(map(told, blocks)) for deed, blocks in effects.items()},
        }
        return [_table(columns)] if rules else []
    named = {"Place": [_plain(each.name) for each in places]}
    if course.word == "route":
        distances = [0]
        for stretch in course.stretches:
            distances.append(distances[-1] + stretch.length)
        onward = stats_of([*(each.sheet for each in course.stretches), Sheet(name="")])
        columns = {"At": [_plain(str(each)) for each in distances], **stats_of(places)}
        return [_table(named | columns | {f"{stat} from here": cells for stat, cells in onward.items()})]
    stretches = {
        "From": [_plain(places[each.start].name) for each in course.stretches],
        "Along": [_plain(each.sheet.name) for each in course.stretches],
        "Length": [_plain(str(each.length)) for each in course.stretches],
        **stats_of([each.sheet for each in course.stretches]),
    }
    return [*([_table(named | stats)] if (stats := stats_of(places)) else []), _table(stretches)]


def _spaces(rule: SpaceRule) -> str:
    runs = [
        [space for _, space in run]
        for _, run in groupby(enumerate(rule.spaces), lambda each: each[1] - each[0])
    ]
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)


def _plain(text: str) -> Cell:
    return (Sentence(phrase(text)),) if text else ()


def stat_columns(sheets: Sequence[Sheet], is_shown: Callable[[Field], object]) -> dict[str, list[Cell]]:
    def cell(sheet: Sheet, field: Field) -> Cell:
        return (Sentence(literal(sheet.values[field], field.type)),) if field in sheet.values else ()

    given = dict.fromkeys(field for sheet in sheets for field in sheet.values)
    return {field.name: [cell(sheet, field) for sheet in sheets] for field in filter(is_shown, given)}


def _table(columns: dict[str, list[Cell]]) -> CourseTable:
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    return CourseTable(list(filled), [list(row) for row in zip(*filled.values(), strict=True)])
