"""The `usually` lines, by which a file says how the game is set up when nobody asks otherwise."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from racedsl.check.overlays.files import File
from racedsl.diagnostics.problems import Report, did_you_mean, fault, listed
from racedsl.syntax import tree

COURSE = "Course"
_ON_OR_OFF = {"on": True, "yes": True, "off": False, "no": False}

N = TypeVar("N", bound=tree.Node)


def _each(files: list[File], sort: type[N]) -> Iterator[N]:
    return (each for file in files for each in file.declarations if isinstance(each, sort))


def _word(value: tree.Expression) -> str:
    return value.text if isinstance(value, tree.Name) else value.span.text


def usual_values(files: list[File]) -> dict[str, tree.Expression]:
    """By the name of a setting or optional rule, or by "Course". A variant has the last word."""
    values: dict[str, tree.Expression] = {}
    for file in files:
        for each in _each([file], tree.Replacement):
            if isinstance(each.declaration, tree.Setting):
                values.pop(each.declaration.name.text, None)
        values |= {line.name.text: line.value for line in _each([file], tree.Usual)}
    return values


def usual_seating(files: list[File]) -> tree.Seating | None:
    return next(reversed(list(_each(files, tree.Seating))), None)


def usually_on(rule: tree.OptionalRule, values: Mapping[str, tree.Expression]) -> bool:
    said = values.get(rule.name.text)
    return bool(_ON_OR_OFF.get(_word(said)) if said else rule.on_by_default)


def courses_in(files: list[File]) -> list[tree.Course]:
    """The usual one is first: the one that the outermost file names, or else that file's own."""
    courses = [
        each for file in reversed(files) for each in file.declarations if isinstance(each, tree.Course)
    ]
    for file in reversed(files):
        if said := usual_values([file]).get(COURSE):
            return sorted(courses, key=lambda each: each.name.text != _word(said))
        if any(each in file.declarations for each in courses):
            break
    return courses


def check_usual_lines(files: list[File], settings: list[str], report: Report) -> None:
    """A setting's value is checked later, with the setting."""
    options = [each.name.text for each in _each(files, tree.OptionalRule)]
    courses = [each.name.text for each in courses_in(files)]
    known = [*settings, *options, *[COURSE][: len(courses)]]
    gone = {name for file in files for name in file.unread}
    for file in files:
        said: set[str] = set()
        for line in file.declarations:
            if not isinstance(line, tree.Usual | tree.Seating):
                continue
            name = line.name.text if isinstance(line, tree.Usual) else "the teams"
            with report.gathering():
                if name in said:
                    raise fault(f'there are two "usually" lines for {name}', line.span, "delete one of them")
                said.add(name)
                if isinstance(line, tree.Usual) and gone.isdisjoint((name, _word(line.value))):
                    _check_line(line, known, options, [] if COURSE in settings else courses)


def _check_line(line: tree.Usual, known: list[str], options: list[str], courses: list[str]) -> None:
    name, value = line.name.text, _word(line.value)
    if name not in known:
        hint = did_you_mean(name, known) or '"racedsl check" lists those that a game has'
        raise fault(f'I don\'t know a setting or optional rule called "{name}"', line.name.span, hint)
    if name in options and value not in _ON_OR_OFF:
        raise fault("an optional rule is either on or off", line.value.span, f"write: usually {name} is on")
    if name == COURSE and courses and value not in courses:
        hint = f"choose from {listed(courses, 'or')}"
        raise fault(f'I don\'t know a course called "{value}"', line.value.span, hint)
