"""Tick boxes. A line of them is one SVG path, which is far quicker to lay out than a box apiece."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_BOXES = 300

_FIVE = 5
_TO_A_LINE = 50
_TO_A_SHORT_LINE = 30
"""A track that fits on this gets larger boxes, each with its number."""
_GAP = 1.3
_BETWEEN_MEMBERS = 1.8
_SMALL_BOX = 3.2
_WRITE_IN = 8.5
_MOST_SMALL_BOXES = 30
_STROKE = 0.25


@dataclass(frozen=True)
class BoxLine:
    width: float
    height: float
    path: str
    numbers: tuple[tuple[float, int], ...] = ()
    """Each with the middle of its box."""
    type_size: float = 2.7


def track_boxes(start: int, end: int, width: float, height: float = 5) -> list[BoxLine]:
    """A box for each point, grouped in fives. Every fifth is numbered.

    Counting down, the first empty box is the value. Counting up, the last crossed one is.
    """
    values = range(start, end, -1) if end < start else range(start + 1, end + 1)
    if not values:
        return []
    # The first group may be short, so that the numbers fall in columns.
    skipped = -start % _FIVE if end < start else start % _FIVE
    if skipped + len(values) <= _FIVE:
        skipped = 0
    to_a_line = _TO_A_LINE if skipped + len(values) > _TO_A_SHORT_LINE else _TO_A_SHORT_LINE
    size = (width - _GAP * (to_a_line // _FIVE - 1) - 2 * _STROKE) / to_a_line
    lines: dict[int, list[tuple[float, int]]] = {}
    for place, value in enumerate(values, skipped):
        line, column = divmod(place, to_a_line)
        lines.setdefault(line, []).append((column * size + column // _FIVE * _GAP, value))
    height = max(size, height)
    return [
        BoxLine(
            width,
            height + 2 * _STROKE,
            _path([left for left, _ in line], size, height),
            tuple(
                (left + _STROKE + size / 2, value)
                for left, value in line
                if value % _FIVE == 0 or value == values[0] or to_a_line == _TO_A_SHORT_LINE
            ),
        )
        for line in lines.values()
    ]


def short_track_boxes(start: int, end: int, width: float, largest: float) -> list[BoxLine]:
    """One line of large boxes, each with its number."""
    values = range(start, end, -1) if end < start else range(start + 1, end + 1)
    step = min(largest + 1, width / len(values))
    size, lefts = step - 1, [place * step for place in range(len(values))]
    numbers = tuple((left + _STROKE + size / 2, value) for left, value in zip(lefts, values, strict=True))
    return [BoxLine(width, size + 2 * _STROKE, _path(lefts, size, size), numbers, size * 0.42)]


def member_boxes(points: int | None, members: int, width: float) -> list[BoxLine]:
    """A cluster of boxes for each member, or a space to write in where boxes would not serve."""
    if points is None or points > _MOST_SMALL_BOXES:
        return _flow([1] * members, _WRITE_IN, 4.2, width)
    if members == 1 and width > _FIVE * _SMALL_BOX:
        return _flow([min(_FIVE, left) for left in range(points, 0, -_FIVE)], _SMALL_BOX, _SMALL_BOX, width)
    if points * _SMALL_BOX >= width:
        return _flow([1] * members, _WRITE_IN, 4.2, width)
    return _flow([points] * members if points else [], _SMALL_BOX, _SMALL_BOX, width)


def _flow(clusters: Sequence[int], size: float, height: float, width: float) -> list[BoxLine]:
    lines: list[list[float]] = []
    left = width
    for boxes in clusters:
        if left + boxes * size + 2 * _STROKE > width:
            lines.append([])
            left = 0
        lines[-1] += [left + box * size for box in range(boxes)]
        left += boxes * size + _BETWEEN_MEMBERS
    return [BoxLine(width, height + 2 * _STROKE, _path(line, size, height)) for line in lines]


def _path(lefts: Sequence[float], width: float, height: float) -> str:
    return "".join(
        f"M{left + _STROKE:.2f} {_STROKE}h{width:.2f}v{height:.2f}h-{width:.2f}z" for left in lefts
    )
