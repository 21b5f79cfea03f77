"""Where the spaces of a board lie on its pages."""

import math
from dataclasses import dataclass

from racedsl_print.aids.course.geometry import Box

SMALLEST_SPACE = 15
_LARGEST_SPACE = 44
_GAP = 2
_ROW_GAP = 3.4
_START_HEIGHT = 19


@dataclass(frozen=True)
class BoardPage:
    spaces: dict[int, Box]
    """In the order of play. Teams start on space 0."""
    height: float
    closed: bool = False
    """The last space lies next to the first."""


def plan_board(size: int, width: float, height: float, *, circuit: bool) -> list[BoardPage]:
    if circuit and size >= 4 and (page := _ring(size, width, height) or _comb(size, width, height)):
        return [page]
    most_columns = int((width + _GAP) // (SMALLEST_SPACE + _GAP))
    most_rows = max(1, int((height + _ROW_GAP) // (SMALLEST_SPACE + _ROW_GAP)))

    def side(columns: int) -> float:
        rows = math.ceil((size + 1) / columns)
        return min((width + _GAP) / columns - _GAP, (height + _ROW_GAP) / rows - _ROW_GAP, _LARGEST_SPACE)

    def worth(columns: int) -> float:
        # Full rows look better than slightly larger spaces.
        is_even = size % columns in (0, columns - 1) and side(columns) >= SMALLEST_SPACE
        return side(columns) * (1.15 if is_even else 1)

    columns = max(range(4, most_columns + 1), key=worth)
    if side(columns) >= SMALLEST_SPACE:
        return [_winding(range(size + 1), columns, width, height)]
    columns = min(10, most_columns)
    page_count = math.ceil((size + 1) / (columns * most_rows))
    each = columns * math.ceil((size + 1) / columns / page_count)
    runs = (range(first, min(first + each, size + 1)) for first in range(0, size + 1, each))
    return [_winding(run, columns, width, height) for run in runs]


def _shares(length: float, parts: int, gap: float) -> list[tuple[float, float]]:
    each = (length + gap) / parts
    return [(part * each, each - gap) for part in range(parts)]


def _winding(run: range, columns: int, width: float, height: float) -> BoardPage:
    """From the bottom left, to and fro. If one space must have a row to itself, it is the start."""
    across = _shares(width, columns, _GAP)
    rows = math.ceil(len(run) / columns)
    height = min(height, rows * (min(across[0][1] * 1.3, _LARGEST_SPACE) + _ROW_GAP) - _ROW_GAP)
    down = _shares(height, rows, _ROW_GAP)[::-1]
    skipped = columns - 1 if run.start == 0 and len(run) % columns == 1 else 0
    spaces = {}
    for place, space in enumerate(run, skipped):
        row, column = divmod(place, columns)
        x, wide = across[-1 - column if (row + bool(skipped)) % 2 else column]
        spaces[space] = Box(x, down[row][0], wide, down[row][1])
    return BoardPage(spaces, height)


def _with_start(boxes: list[Box]) -> BoardPage:
    start = Box(0, boxes[0].bottom + _ROW_GAP, boxes[0].width, _START_HEIGHT - _ROW_GAP)
    return BoardPage(dict(enumerate([start, *boxes])), start.bottom, closed=True)


def _ring(size: int, width: float, height: float) -> BoardPage | None:
    height -= _START_HEIGHT

    def side(rows: int) -> float:
        columns = math.ceil((size - 2 * (rows - 2)) / 2)
        return min((width + _GAP) / columns, (height + _GAP) / rows) - _GAP

    rows = max(range(2, size // 2 + 1), key=side)
    if side(rows) < SMALLEST_SPACE + 4:
        return None
    level = size - 2 * (rows - 2)
    lower, upper = _shares(width, level - level // 2, _GAP), _shares(width, level // 2, _GAP)
    (_, tall), *sides, (bottom, _) = _shares(min(height, rows * _LARGEST_SPACE), rows, _GAP)
    thick = lower[0][1]
    return _with_start(
        [Box(x, bottom, wide, tall) for x, wide in lower]
        + [Box(width - thick, y, thick, tall) for y, _ in sides[::-1]]
        + [Box(x, 0, wide, tall) for x, wide in upper[::-1]]
        + [Box(0, y, thick, tall) for y, _ in sides]
    )


def _comb(size: int, width: float, height: float) -> BoardPage | None:
    """To and fro up the page, and home down its left edge."""
    height -= _START_HEIGHT

    def side(rows: int) -> float:
        return min((width + _GAP) / math.ceil(size / rows) - _GAP, (height + _ROW_GAP) / rows - _ROW_GAP)

    rows = max(range(2, 16, 2), key=side)
    if side(rows) < SMALLEST_SPACE or size < 2 * rows:
        return None
    down = _shares(height, rows, _ROW_GAP)
    thick = width / math.ceil(size / rows) - _GAP
    boxes = []
    for row, (y, tall) in enumerate(down[::-1]):
        across = _shares(width - thick - _ROW_GAP, size // rows + (row < size % rows) - 1, _GAP)
        boxes += [Box(thick + _ROW_GAP + x, y, wide, tall) for x, wide in across[:: -1 if row % 2 else 1]]
    *home, first = (Box(0, y, thick, tall) for y, tall in down)
    return _with_start([first, *boxes, *home])
