"""Checks settings, definitions and ladders."""

from racedsl.check.expressions import check_as, check_constant, check_expression, fixed_value
from racedsl.check.grids import Grid, cell_name, read_grid
from racedsl.check.names import Names, Pending, Scope
from racedsl.check.overlays import declared_twice
from racedsl.check.typing_rules import fits, require, require_ordered
from racedsl.check.variables import declare_input
from racedsl.model.expressions import Expression
from racedsl.model.kinds import Basic, Column, Ladder, ListOf
from racedsl.model.ruleset import Formula, Setting
from racedsl.model.values import read_value, shown
from racedsl.problems import Problem, WrongUsage, fault
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_value


def check_setting(names: Names, node: tree.Setting, origin: str | None, asked: str | None) -> Setting:
    written = check_expression(names, node.value, Scope())
    name, type_ = node.name.text, written.type
    value = usual = fixed_value(written, node.value.span)
    if asked is not None:
        try:
            value = read_value(asked, type_)
        except ValueError as needed:
            raise WrongUsage(Problem(f'{name} must be {needed}, not "{asked}"')) from None
    for limit in node.limits:
        require_ordered(type_, limit.span)
        bound = check_constant(names, limit.value, type_)
        if value < bound if limit.word == "least" else value > bound:
            title = f"{name} must be at {limit.word} {shown(bound, type_)}"
            raise fault(title, node.value.span) if asked is None else WrongUsage(Problem(title))
    setting = Setting(name=name, span=node.name.span, origin=origin, type=type_, value=value, usual=usual)
    return names.noted(setting, node.notes)


def check_formula(names: Names, node: tree.Definition | tree.Title, origin: str | None) -> Formula:
    scope = Scope()
    inputs = []
    if isinstance(node, tree.Title):
        value = check_as(names, node.holders, scope, ListOf(names.ruleset.team))
    else:
        for each in node.inputs:
            inputs.append(declare_input(names, each, scope))
            scope = scope.knowing({each.name.text: inputs[-1]})
        value = check_expression(names, node.value, scope)
    formula = Formula(
        name=node.name.text, span=node.name.span, origin=origin, inputs=tuple(inputs), value=value
    )
    return names.noted(formula, node.notes)


def declare_ladder(names: Names, node: tree.Ladder, origin: str | None) -> None:
    """The rungs are known at once. The columns wait, since they may use settings that are rungs."""
    grid = read_grid(node.rows)
    rungs: dict[str, tree.Name] = {}
    for row in grid.rows:
        rung = cell_name(row.cells[0])
        if not rung.text:
            raise fault("this row has no name", row.span, "the first column names the rungs")
        if rung.text in rungs:
            raise declared_twice(rung.text, rung.span, rungs[rung.text].span)
        rungs[rung.text] = rung
    ladder = Ladder(name=node.name.text, span=node.name.span, origin=origin, rungs=tuple(rungs))
    names.ladders[ladder.name] = names.noted(ladder, node.notes)
    names.columns[ladder] = Pending(node.name, names, lambda: _fill_columns(names, ladder, grid))
    names.parts.update(heading.text for heading in grid.headings[1:])
    for name in rungs:
        names.rungs.setdefault(name, []).append(ladder)


def _fill_columns(names: Names, ladder: Ladder, grid: Grid) -> Ladder:
    for place, heading in enumerate(grid.headings[1:], 1):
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
