"""The ways in which people write the numbers that a row is for."""

import pytest

from racedsl.check.data.ranges import range_text, read_ranges
from racedsl.diagnostics.problems import Fault
from racedsl.diagnostics.source import Source

SPELLINGS = {
    (1, 1): ["1", "01", "**1**", "_1_", "1.", "1)", "1:", "(1)", "+1", "`1`"],
    (2, 3): ["2-3", "2 - 3", "2–3", "2‒3", "2 — 3", "2 to 3", "2/3", "2, 3", "2 or 3", "2..3", "**2**-**3**"],
    (2, 4): ["2, 3, 4", "2,3,4", "2/3/4", "2, 3, or 4", "2-3, 4", "2 through 4", "2 -- 4"],
    (1, 5): ["01-05"],
    (0, 4): ["00-04"],
    (96, 100): ["96-00", "96–00", "96-100"],
    (100, 100): ["00"],
    (991, 1000): ["991-000", "991-1,000"],
    (20, None): ["20+", "20 +", "20 or more", "20 or Higher", "20 and up", "≥20", ">= 20", ">19", "over 19"],
    (None, 6): ["6-", "6–", "6 or less", "6 or lower", "6 and under", "≤6", "<=6", "< 7", "up to 6"],
    (-6, -6): ["-6", "−6", "–6"],
    (-39, 0): ["-39-0", "−39–0", "-39 to 0"],
    (-5, -2): ["-5--2", "-5 to -2", "−5 – −2"],
    (None, -1): ["-1 or less", "-1-", "<0"],
}


def cell(text):
    return Source("game.race", text).whole


@pytest.mark.parametrize(("meant", "spellings"), SPELLINGS.items(), ids=str)
def test_spellings(meant, spellings):
    assert {typed: read_ranges(cell(typed)) for typed in spellings} == {each: [meant] for each in spellings}
    assert read_ranges(cell(range_text(meant))) == [meant]


def test_a_list_keeps_apart_what_are_not_neighbours():
    assert read_ranges(cell("2 or less, 3, 7, 11-12")) == [(None, 3), (7, 7), (11, 12)]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("6-4", "runs backward"),
        ("9-0", "runs backward"),
        ("1.5", "can't read"),
        ("1 2", "can't read"),
        ("Doubles", "can't read"),
        ("9" * 5000, "can't read"),
        ("", "has no number"),
    ],
    ids=lambda text: text[:12],
)
def test_refusals(typed, title):
    with pytest.raises(Fault, match=title):
        read_ranges(cell(typed))
