"""Checks boards of numbered spaces."""

from racedsl.check.data.grids import Grid, cell_name, cell_value, read_grid
from racedsl.check.data.ranges import read_ranges
from racedsl.check.data.sheets import field_columns, require_complete
from racedsl.check.names import Names, Scope
from racedsl.check.steps.statements import check_block
from racedsl.check.values.expressions import check_constant
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span
from racedsl.model.courses import Course, CoursePlace, SpaceRule
from racedsl.model.kinds import Basic
from racedsl.model.sheets import Sheet
from racedsl.model.statements import Block
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_effects

MOST_SPACES = 2000
MOST_LAPS = 1000
MOST_ROWS = 2000


def check_board(names: Names, node: tree.Board) -> Course:
    size = _count(names, node.size, MOST_SPACES, "spaces")
    course = Course(
        name=node.name.text,
        span=node.name.span,
        word="board",
        unit="spaces",
        places=[
            CoursePlace(Sheet(name=f"space {number}", span=node.name.span)) for number in range(size + 1)
        ],
        stretches=[],
        start=0,
        finish=size,
        laps=_count(names, node.laps, MOST_LAPS, "laps") if node.laps else 1,
    )
    if node.spaces:
        _read_spaces(names, read_grid(node.spaces), course)
    for place in course.places:
        require_complete(place.sheet, names.ruleset.place, node.name.span)
    return names.noted(course, node.notes)


def _count(names: Names, node: tree.Expression, most: int, what: str) -> int:
    count: int = check_constant(names, node, Basic.NUMBER)
    if not 1 <= count <= most:
        raise fault(f"a board can't have {count:,} {what}", node.span, f"it takes 1 to {most:,}")
    return count


def _spaces(cell: Span, size: int) -> tuple[int, ...]:
    spaces: set[int] = set()
    for low, high in read_ranges(cell):
        low, high = 1 if low is None else low, size if high is None else high
        if not 0 <= low <= high <= size:
            raise fault(
                "this is off the board", cell, f"the spaces run from 1 to {size}, and teams start on 0"
            )
        spaces.update(range(low, high + 1))
    return tuple(sorted(spaces))


def _read_spaces(names: Names, grid: Grid, course: Course) -> None:
    numbers = grid.needed_column("Space", "start with: | Space | Name | Landing |")
    if (effect := grid.column("Effect")) is not None:
        hint = 'call this column "Landing", or "Passing"'
        raise fault("I can't tell when this happens", grid.headings[effect].span, hint)
    if len(grid.rows) > MOST_ROWS:
        raise fault(
            "this board has too many rows",
            grid.rows[MOST_ROWS].span,
            f"the limit is {MOST_ROWS:,}; one row can serve many spaces, as in 20-23",
        )
    stats = field_columns(names, grid, names.ruleset.place, ("Space", "Name", "Landing", "Passing"))

    def cell(row: tree.Row, heading: str) -> Span | None:
        column = grid.column(heading)
        return row.cells[column] if column is not None and row.cells[column].text else None

    def steps(written: Span | None) -> Block:
        return (
            check_block(names, parse_effects(written), Scope().about(names.ruleset.team)) if written else ()
        )

    for row in grid.rows:
        with names.line():
            spaces = _spaces(row.cells[numbers], course.finish)
            naming = grid.column("Name")
            name = "" if naming is None else cell_name(row.cells[naming]).text
            values = {
                field: cell_value(names, row.cells[column], field.type)
                for column, field in stats.items()
                if row.cells[column].text
            }
            given = Sheet(name=name, span=row.span, values=values)
            landing, passing = cell(row, "Landing"), cell(row, "Passing")
            if landing and passing and landing.text == passing.text:
                hint = "Passing takes in a move that ends there, so leave Landing empty"
                raise fault("this would happen twice to a team that lands here", landing, hint)
            course.rules.append(SpaceRule(given, spaces, steps(landing), steps(passing)))
            for number in spaces:
                sheet = course.places[number].sheet
                sheet.values.update(values)
                sheet.name = f"space {number}, {name}" if name else sheet.name
