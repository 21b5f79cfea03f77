"""Sets a table that is rolled on in one run of rows under one row of headings, however it was laid out."""

from contextlib import suppress

from racedsl.check.data.grids import lined_up_rows
from racedsl.check.data.ranges import Range, read_ranges
from racedsl.diagnostics.problems import Fault
from racedsl.diagnostics.source import Span
from racedsl.dice import Dice, DiceError
from racedsl.dice.reach import Reach
from racedsl.syntax import tree

_Part = list[list[Span]]
"""Some columns, each with its heading first."""


def in_one_run(written: tuple[tree.Row, ...], dice: Dice | None) -> list[tree.Row]:
    """The headings come first, and are blank if the table has none. `dice` is None if they vary in play."""
    given = lined_up_rows(written)
    rows = [row for row in given if any(cell.text for cell in row.cells)]
    if not rows:
        return given
    rows = _turned_upright(rows)
    # Language 1 took the first row for headings, whatever it held.
    is_old = rows[0].span.source.language == 1 and rows[0] is given[0]
    if not is_old and _ranges(rows[0].cells[0]):
        rows.insert(0, tree.Row(rows[0].span, ()))
    width = len(rows[0].cells) or max(len(row.cells) for row in rows)
    if any(cell.text for row in rows for cell in row.cells[width:] if not cell.text.startswith("#")):
        return rows
    columns = [[_cell(row, place) for row in rows] for place in range(width)]
    # An empty column is only a gap between two halves.
    columns = columns[:1] + [column for column in columns[1:] if any(cell.text for cell in column)]
    parts = _side_by_side(columns, dice)
    header = tree.Row(rows[0].span, tuple(column[0] for column in parts[0]))
    body = [
        tree.Row(row.span, cells)
        for part in parts
        for row, cells in zip(rows[1:], list(zip(*part, strict=True))[1:], strict=True)
        if any(cell.text for cell in cells)
    ]
    return [header, *(sorted(body, key=_lowest) if len(parts) > 1 else body)]


def _turned_upright(rows: list[tree.Row]) -> list[tree.Row]:
    """Some tables have their rolls across the top, perhaps under a title, and the results below."""
    has_title = len(rows) > 2 and not any(cell.text for cell in rows[0].cells[1:])
    rolls, *results = across = rows[has_title:]
    width = max(len(row.cells) for row in across)
    is_across = len(rolls.cells) == width > 1 and all(map(_ranges, rolls.cells[1:]))
    if not is_across or not results or any(_ranges(row.cells[0]) for row in results):
        return rows
    return [tree.Row(rolls.span, tuple(_cell(row, place) for row in across)) for place in range(width)]


def _cell(row: tree.Row, place: int) -> Span:
    end = len(row.span.text)
    return row.cells[place] if place < len(row.cells) else row.span.part(end, end)


def _side_by_side(columns: _Part, dice: Dice | None) -> list[_Part]:
    """The table's parts, each with the same columns. Most tables have only one."""
    for width in range(2, len(columns) // 2 + 1):
        parts = [columns[start : start + width] for start in range(0, len(columns), width)]
        if len(columns) % width == 0 and all(
            _continues(part, parts[:place], dice) for place, part in enumerate(parts) if place
        ):
            return parts
    return [columns]


def _continues(part: _Part, earlier: list[_Part], dice: Dice | None) -> bool:
    headings, usual = ([column[0].text for column in each] for each in (part, earlier[0]))
    if any(headings):
        return all(ours in ("", theirs) for ours, theirs in zip(headings, usual, strict=True))
    # With no headings, only the numbers tell further rolls from the 3 in "Goblins | 3 | gold".
    first = next((low for cell in part[0][1:2] for low, _ in _ranges(cell)), None)
    taken = [each for other in earlier for cell in other[0][1:] for each in _ranges(cell)]
    if first is None or any(_holds(each, first) for each in taken):
        return False
    return any(_holds(each, first - 1) for each in taken) or (dice is not None and _may_roll(dice, first))


def _may_roll(dice: Dice, total: int) -> bool:
    with suppress(DiceError):
        reach = Reach(dice.settled().terms)
        return _holds((reach.low, reach.high), total - dice.settled().bonus)
    return False


def _holds(numbers: Range, number: int) -> bool:
    low, high = numbers
    return (low is None or low <= number) and (high is None or number <= high)


def _ranges(cell: Span) -> list[Range]:
    with suppress(Fault):
        return read_ranges(cell, zero_is_ten=True)
    return []


def _lowest(row: tree.Row) -> float:
    low, _ = next(iter(_ranges(row.cells[0])), (None, None))
    return float("-inf") if low is None else low
