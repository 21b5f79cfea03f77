"""Checks ladders and dice with symbols, and the charts that ladders look up."""

from functools import partial

from racedsl.check.data.decks import fill_hands
from racedsl.check.data.grids import Grid, cell_name, cell_value, read_grid
from racedsl.check.names import Names, Pending, Scope
from racedsl.check.overlays.plan import declared_twice
from racedsl.check.values.expressions import check_expression, fixed_value
from racedsl.check.values.typing_rules import fits, require
from racedsl.diagnostics.problems import fault
from racedsl.dice.limits import MOST_SIDES
from racedsl.model.cards import Hands
from racedsl.model.expressions import Expression
from racedsl.model.kinds import Basic, Column, Ladder, SymbolDie, Type
from racedsl.model.ruleset import Chart
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_value


def declare_ladder(names: Names, node: tree.Ladder | tree.Die | tree.Hands, origin: str | None) -> None:
    """The rungs are known at once. The columns wait, since they may use settings that are rungs."""
    grid = read_grid(node.rows)
    rungs: dict[str, tree.Name] = {}
    for row in grid.rows:
        rung = cell_name(row.cells[0])
        if not rung.text:
            raise fault("this row has no name", row.span, "write its name in the first column")
        if rung.text in rungs and not (isinstance(node, tree.Die) and len(grid.headings) == 1):
            raise declared_twice(rung.text, rung.span, rungs[rung.text].span)
        rungs.setdefault(rung.text, rung)
    sort = Hands if isinstance(node, tree.Hands) else SymbolDie if isinstance(node, tree.Die) else Ladder
    ladder = sort(name=node.name.text, span=node.name.span, origin=origin, rungs=tuple(rungs))
    names.ladders[ladder.name] = names.noted(ladder, node.notes)
    if isinstance(node, tree.Hands) and isinstance(ladder, Hands):
        names.columns[ladder] = Pending(
            node.name, names, partial(fill_hands, names, node, ladder, grid), [node.rank]
        )
    else:
        names.columns[ladder] = Pending(node.name, names, partial(_fill_columns, names, ladder, grid))
        names.parts.update(heading.text for heading in grid.headings[1:])
    for name in rungs:
        names.rungs.setdefault(name, []).append(ladder)


def _faces(names: Names, die: SymbolDie, grid: Grid) -> tuple[int, ...]:
    counts, rungs = grid.column("Count"), {name: rung for rung, name in enumerate(die.rungs)}
    faces: list[int] = []
    for row in grid.rows:
        count = cell_value(names, row.cells[counts], Basic.NUMBER) if counts and row.cells[counts].text else 1
        if not 1 <= count <= MOST_SIDES - len(faces):
            hint = f"a Count is 1 or more, and a die has {MOST_SIDES:,} faces at most"
            raise fault("a die can't have this many of a face", row.span, hint)
        faces += [rungs[cell_name(row.cells[0]).text]] * count
    return tuple(faces)


def _fill_columns(names: Names, ladder: Ladder, grid: Grid) -> Ladder:
    if isinstance(ladder, SymbolDie):
        ladder.faces = _faces(names, ladder, grid)
    for place, heading in enumerate(grid.headings[1:], 1):
        if isinstance(ladder, SymbolDie) and place == grid.column("Count"):
            continue
        cells = [row.cells[place] for row in grid.rows]
        values: list[Expression] = []
        for cell in cells:
            if not cell.text:
                raise fault(
                    f"this row has no {heading.text}", cell, "every rung needs a value in every column"
                )
            values.append(
                check_expression(names, parse_value(cell), Scope(), values[0].type if values else None)
            )
        type_ = next(
            (each.type for each in values if all(fits(v.type, each.type) for v in values)), values[0].type
        )
        for value, cell in zip(values, cells, strict=True):
            require(value, type_, cell)
        fixed = tuple(map(fixed_value, values, cells))
        signed = type_ is Basic.NUMBER and any(cell.text.startswith("+") for cell in cells)
        ladder.columns[heading.text] = Column(heading.text, type_, fixed, signed)
    return ladder


def check_chart(names: Names, node: tree.Chart, origin: str | None) -> Chart:
    grid = read_grid(node.rows)
    rows, row_order = _axis(names, [cell_name(row.cells[0]) for row in grid.rows], node.name)
    columns, column_order = _axis(names, list(grid.headings[1:]), node.name)
    texts = {grid.rows[row].cells[column + 1].text for row in row_order for column in column_order} - {""}
    type_: Type | None = next((each for each in names.ladders.values() if texts <= set(each.rungs)), None)
    if type_ is None:
        type_ = check_expression(
            names, parse_value(grid.rows[min(row_order)].cells[min(column_order) + 1]), Scope()
        ).type
    cells = tuple(
        tuple(cell_value(names, grid.rows[row].cells[column + 1], type_) for column in column_order)
        for row in row_order
    )
    chart = Chart(
        name=node.name.text,
        span=node.name.span,
        origin=origin,
        rows=rows,
        columns=columns,
        type=type_,
        cells=cells,
    )
    return names.noted(chart, node.notes)


def _axis(names: Names, labels: list[tree.Name], chart: tree.Name) -> tuple[Ladder, list[int]]:
    """The ladder along one side of a chart, and where each of its rungs stands."""
    texts = [label.text for label in labels]
    off = [each for each in labels if each.text not in names.rungs and each.text in names.dormant]
    if off and (len(off) == len(labels) or not names.off(off[0]).missing):
        raise names.off(off[0])
    ladder = max(names.ladders.values(), key=lambda each: len(set(each.rungs) & set(texts)), default=None)
    if ladder is None or not texts:
        raise fault(
            "a chart's rows and columns are the rungs of ladders",
            chart.span,
            'declare "ladder Stance: Press, Hold", and give each rung a row and a column',
        )
    for place, label in enumerate(labels):
        if label not in off:
            names.find(label, dict.fromkeys(ladder.rungs, ladder), f"a rung of {ladder.name}")
        if label.text in texts[:place]:
            raise declared_twice(label.text, label.span, labels[texts.index(label.text)].span)
    if missing := [rung for rung in ladder.rungs if rung not in texts]:
        raise fault(
            f"this chart has nothing for {missing[0]}",
            labels[-1].span,
            f"every {ladder.name} needs its place: add one for {missing[0]}",
        )
    return ladder, [texts.index(rung) for rung in ladder.rungs]
