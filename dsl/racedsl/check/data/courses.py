"""Checks routes and maps, and hands boards on."""

import re

from racedsl.check.data.boards import check_board
from racedsl.check.data.grids import Grid, cell_name, cell_value, read_grid
from racedsl.check.data.kinds import unit_name
from racedsl.check.data.sheets import field_columns, require_complete
from racedsl.check.names import Names
from racedsl.check.overlays.plan import declared_twice
from racedsl.check.values.expressions import check_constant
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span
from racedsl.model.courses import Course, CoursePlace, CourseStretch, Scatter
from racedsl.model.kinds import Basic, Field, Kind
from racedsl.model.sheets import Sheet
from racedsl.syntax import tree

MOST_VISITS = 10
MOST_SCATTERED = 5000


def check_course(names: Names, node: tree.Course) -> Course:
    if isinstance(node, tree.Board):
        return check_board(names, node)
    course = Course(
        name=node.name.text,
        span=node.name.span,
        word="route" if isinstance(node, tree.Route) else "map",
        unit=unit_name(names, node.unit),
        places=[],
        stretches=[],
        start=0,
        finish=0,
    )
    if isinstance(node, tree.Route):
        _read_route(names, node, course)
    else:
        _read_map(names, node, course)
    return names.noted(course, node.notes)


def _sheet(names: Names, name: str, row: tree.Row, cells: dict[Field, Span], kind: Kind) -> Sheet:
    values = {field: cell_value(names, cell, field.type) for field, cell in cells.items() if cell.text}
    sheet = Sheet(name=name, span=row.span, values=values)
    require_complete(sheet, kind, row.span)
    return sheet


def _read_places(names: Names, grid: Grid, course: Course, others: tuple[str, ...]) -> dict[str, int]:
    kind = names.ruleset.place
    column = grid.needed_column("Place", "start with: | Place | ...")
    columns = field_columns(names, grid, kind, ("Place", *others))
    numbers: dict[str, int] = {}
    for number, row in enumerate(grid.rows):
        name = cell_name(row.cells[column])
        if not name.text:
            raise fault("this place has no name", row.span, 'write one under "Place", such as Old Bridge')
        if name.text in numbers:
            raise declared_twice(name.text, name.span, grid.rows[numbers[name.text]].span)
        numbers[name.text] = number
        cells = {field: row.cells[place] for place, field in columns.items()}
        course.places.append(CoursePlace(_sheet(names, name.text, row, cells, kind)))
    return numbers


def _read_route(names: Names, node: tree.Route, course: Course) -> None:
    grid = read_grid(node.places)
    if len(grid.rows) < 2:
        raise fault(
            "a route needs a start and a finish",
            grid.rows[0].span,
            "add a row for the finish, such as: | Finish | 300 |",
        )
    at = grid.needed_column("At", "start with: | Place | At |, and give each place's distance from the start")
    stretch = names.ruleset.stretch
    onward = {
        place: stretch.fields[each.text]
        for place, each in enumerate(grid.headings)
        if each.text in stretch.fields
    }
    _read_places(names, grid, course, ("At", "Turn", *(field.name for field in onward.values())))
    distances = [cell_value(names, row.cells[at], Basic.NUMBER) for row in grid.rows]
    for number, row in enumerate(grid.rows[:-1]):
        if (length := distances[number + 1] - distances[number]) <= 0:
            hint = "list the places in order, each with its distance from the start"
            raise fault("this place is no farther than the one above", grid.rows[number + 1].cells[at], hint)
        name = " to ".join(place.sheet.name for place in course.places[number : number + 2])
        sheet = _sheet(
            names, name, row, {field: row.cells[place] for place, field in onward.items()}, stretch
        )
        course.stretches.append(CourseStretch(sheet, number, number + 1, length))
    if (turn := grid.column("Turn")) is not None:
        for place, row in zip(course.places, grid.rows, strict=True):
            match row.cells[turn].text.lower():
                case "left" | "right" as side:
                    place.turn = side
                case other if other:
                    raise fault(
                        "a Turn is left, right or blank",
                        row.cells[turn],
                        'write "left" or "right", or leave the cell empty',
                    )
    course.finish = len(course.places) - 1
    if node.scatter:
        gap = check_constant(names, node.scatter.gap, Basic.DICE)
        if gap.odds.low < 1:
            raise fault(
                "these dice can roll a gap of nothing",
                node.scatter.gap.span,
                f"add to them, to roll 1 or more: {node.scatter.gap.span.text} + {1 - gap.odds.low}",
            )
        if (distances[-1] - distances[0]) / gap.odds.mean > MOST_SCATTERED:
            raise fault(
                "this adds too many places",
                node.scatter.span,
                f"the limit is {MOST_SCATTERED:,}; make the gaps longer, as in 2d4 * 20",
            )
        course.scatter = Scatter(check_constant(names, node.scatter.name, Basic.TEXT), gap)
        require_complete(Sheet(name=course.scatter.name), names.ruleset.place, node.scatter.span)


def _read_map(names: Names, node: tree.Map, course: Course) -> None:
    places = read_grid(node.places)
    numbers = _read_places(names, places, course, ("East", "North"))
    east, north = (
        places.needed_column(axis, "East and North place it on the page") for axis in ("East", "North")
    )
    for place, row in zip(course.places, places.rows, strict=True):
        place.position = (
            cell_value(names, row.cells[east], Basic.NUMBER),
            cell_value(names, row.cells[north], Basic.NUMBER),
        )

    def number_of(name: tree.Name) -> int:
        return names.find(name, numbers, "a place on this map")

    course.start, course.finish = number_of(node.goal.start), number_of(node.goal.finish)
    course.visits = tuple(dict.fromkeys(map(number_of, node.goal.visits or ())))
    if len(course.visits) > MOST_VISITS:
        raise fault(
            "that is too many places to visit",
            node.goal.span,
            f'the limit is {MOST_VISITS}: take some off the "visit" line',
        )
    if course.start == course.finish and not set(course.visits) - {course.start}:
        raise fault(
            "this race is over before it starts", node.goal.span, 'add a line such as "visit the Temple"'
        )

    grid = read_grid(node.stretches)
    built_in = ("Stretch", "From", "To", "Length")
    title, first, second, long = (
        grid.needed_column(each, f"it needs: | {' | '.join(built_in)} |") for each in built_in
    )
    columns = field_columns(names, grid, names.ruleset.stretch, built_in)
    for row in grid.rows:
        ends = [number_of(cell_name(row.cells[column])) for column in (first, second)]
        length = cell_value(names, row.cells[long], Basic.NUMBER)
        if length < 1 or ends[0] == ends[1]:
            raise fault(
                "a stretch joins two different places, and has a Length of 1 or more",
                row.span,
                "write it like this: | High Road | Depot | Peak | 90 |",
            )
        for way, (start, end) in enumerate((ends, ends[::-1])):
            name = f"{cell_name(row.cells[title]).text} to {course.places[end].sheet.name}"
            cells = {field: _one_way(row.cells[place], field, way) for place, field in columns.items()}
            course.stretches.append(
                CourseStretch(_sheet(names, name, row, cells, names.ruleset.stretch), start, end, length)
            )
    _require_connected(course)


def _one_way(cell: Span, field: Field, way: int) -> Span:
    """A cell's value for one direction: "Uphill, Downhill" is there and back."""
    halves = re.fullmatch(r"([^,]*),([^,]*)", cell.text)
    return cell.part(*halves.span(way + 1)).stripped() if halves and field.type is not Basic.TEXT else cell


def _require_connected(course: Course) -> None:
    reached = {course.start}
    while more := {each.end for each in course.stretches if each.start in reached} - reached:
        reached |= more
    for number, place in enumerate(course.places):
        if number not in reached:
            row = f"| New Road | {course.places[course.start].sheet.name} | {place.sheet.name} | 50 |"
            raise fault(
                f"no way leads to {place.sheet.name}", place.sheet.span, f"add a stretch that does: {row}"
            )
