"""Reads the numbers that a row is for, as people type and paste them."""

import re

from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span

Range = tuple[int | None, int | None]
"""The lowest and the highest, both included. None is an open end."""

_PASTED = str.maketrans(
    dict.fromkeys("−‐‑‒–—―﹣－", "-")
    | dict.fromkeys('*_`"“”()[]')
    | {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "＋": "+", "…": ".."}
)
_NUMBER = r"([-+]?\d{1,9})"
_BETWEEN = re.compile(rf"{_NUMBER}(?: ?(?:-|--(?= )|to|through|\.\.\.?|~) ?{_NUMBER})?")
# Each with how far its first roll lies from the number that is written.
_UPWARD = {
    re.compile(rf"{_NUMBER} ?(?:\+|(?:or|and|&) (?:more|higher|above|over|greater|up))"): 0,
    re.compile(rf"(?:>=|at least) ?{_NUMBER}"): 0,
    re.compile(rf"(?:>|above|over|more than) ?{_NUMBER}"): 1,
}
_DOWNWARD = {
    re.compile(rf"{_NUMBER} ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer|down))"): 0,
    re.compile(rf"(?:<=|at most|up to) ?{_NUMBER}"): 0,
    re.compile(rf"(?:<|below|under|less than) ?{_NUMBER}"): 1,
}
_SEPARATOR = re.compile(r"(?:, ?(?:or|and)|[,;/&]|or|and) ?(?=[-+]?\d)")


def read_ranges(cell: Span, *, zero_is_ten: bool = False) -> list[Range]:
    """A list such as `2, 3, 12`, in which neighbours are run together. `zero_is_ten` allows a d10's `9-0`."""
    text = " ".join(cell.text.casefold().translate(_PASTED).split()).replace(",000", "000")
    ranges: list[Range] = []
    for part in _SEPARATOR.split(re.sub(r"(?<!\.)[.:]$", "", text)):
        low, high = _read_part(part.strip(), cell, zero_is_ten=zero_is_ten)
        if ranges and low is not None and ranges[-1][1] == low - 1:
            low, _ = ranges.pop()
        ranges.append((low, high))
    return ranges


def _read_part(text: str, cell: Span, *, zero_is_ten: bool) -> Range:
    for pattern, past in _UPWARD.items():
        if match := pattern.fullmatch(text):
            return _number(match[1]) + past, None
    for pattern, past in _DOWNWARD.items():
        if match := pattern.fullmatch(text):
            return None, _number(match[1]) - past
    if not (match := _BETWEEN.fullmatch(text)):
        title = "I can't read this as a number or a range" if cell.text else "this row has no number"
        raise fault(title, cell, "write it like 7, 2-3, 20+ or 6 or less")
    if match[2] is None:
        return _number(match[1]), _number(match[1])
    low, high = int(match[1]), _number(match[2])
    if zero_is_ten and high == 0 < low < 10:
        high = 10
    if low > high:
        raise fault("this range runs backward", cell, f"write {range_text((high, low))}")
    return low, high


def _number(digits: str) -> int:
    # On percentile dice, 00 is a hundred.
    return 10 ** len(digits) if digits in ("00", "000") else int(digits)


def range_text(numbers: Range) -> str:
    """The range as an author would type it."""
    low, high = numbers
    if low is None:
        return f"{high} or less"
    if high is None:
        return f"{low}+"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"
