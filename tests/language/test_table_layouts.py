"""Tables that are rolled on, as books and wikis lay them out."""

from textwrap import indent

import pytest

from helpers import game
from racedsl.diagnostics.problems import Fault

SKIES = [(1, "Drizzle"), (2, "Haze"), (3, "Gusts"), (4, "Hail")]


def table(dice, *lines):
    (only,) = game(f"table Skies, roll {dice}\n" + indent("\n".join(lines), "  ")).tables
    return only.text_headings, [(row.low, *("".join(text.parts) for text in row.texts)) for row in only.rows]


@pytest.mark.parametrize(
    ("heading", "lines"),
    [
        (
            "",
            [
                "| | | | |",
                "| --- | --- | --- | --- |",
                "| **1** | Drizzle | **3** | Gusts |",
                "| **2** | Haze | **4** | Hail |",
            ],
        ),
        (
            "",
            [
                "| | |",
                "|---|---|",
                "| 1 | Drizzle |",
                "| 2 | Haze |",
                "| | |",
                "| 3 | Gusts |",
                "| 4 | Hail |",
            ],
        ),
        ("", ["| 1 | Drizzle |", "| 2 | Haze |", "| 3 | Gusts |", "| 4 | Hail |"]),
        ("", ["|Skies||||||||", "|-|-|-|-|-|-|-|-|", "|1|Drizzle|2|Haze|3|Gusts|4|Hail|"]),
        ("", ["|||||", "|:-:|:-:|:-:|:-:|", "|1|Drizzle|3|Gusts|", "|2|Haze|4|Hail|"]),
        ("", ["| Skies | | | |", "| 1 | 2 | 3 | 4 |", "| Drizzle | Haze | Gusts | Hail |"]),
        ("", ["| 1 | 2 | 3 | 4 |", "| Drizzle | Haze | Gusts | Hail |"]),
        ("Sky", ["| d4 | 1 | 2 | 3 | 4 |", "| Sky | Drizzle | Haze | Gusts | Hail |"]),
        ("", ["| 1 | Drizzle | 2 | Haze |", "| 3 | Gusts | 4 | Hail |"]),
        ("", ["| 1 | Drizzle | 2 | Haze | 3 | Gusts | 4 | Hail |"]),
        ("Sky", ["| d4 | Sky | | d4 | Sky |", "| 1 | Drizzle | | 3 | Gusts |", "| 2 | Haze | | 4 | Hail |"]),
        ("Sky", ["| d4 | Sky | | |", "| 1 | Drizzle | 4 | Hail |", "| 2 | Haze | | |", "| 3 | Gusts |"]),
        ("Sky", ["d4\tSky\td4\tSky", "1\tDrizzle\t3\tGusts", "2\tHaze\t4\tHail"]),
        (
            "Sky",
            [
                "| | | | |",
                "|-|-|-|-|",
                "| **d4** | **Sky** | **d4** | **Sky** |",
                "| 1 | Drizzle | 3 | Gusts |",
                "| 2 | Haze | 4 | Hail |",
            ],
        ),
    ],
)
def test_each_layout_gives_the_same_rows(heading, lines):
    assert table("d4", *lines) == ((heading,), SKIES)


def test_the_halves_of_a_d66_table_need_not_touch():
    assert table("d66", "| 11-36 | Dry | 41-66 | Wet |")[1] == [(11, "Dry"), (41, "Wet")]


@pytest.mark.parametrize("numbers", [("2", "1"), ("10", "20")])
def test_a_column_of_amounts_is_no_second_half(numbers):
    first, second = numbers
    _, rows = table("d2", "| | | | |", f"| 1 | Orcs | {first} | gold |", f"| 2 | Imps | {second} | gems |")
    assert rows == [(1, "Orcs", first, "gold"), (2, "Imps", second, "gems")]


def test_a_first_row_is_not_lost_as_headings():
    assert table("d2", "| 0 or less | Crash |", "| 1+ | Safe |")[1] == [(None, "Crash"), (1, "Safe")]


def test_each_half_has_its_own_effects():
    text = "team\n  Wear: tally\ntable Luck, roll d2\n  | Roll | Effect | Roll | Effect |\n"
    (luck,) = game(text + "  | 1 | | 2 | add 1 to Wear |").tables
    assert [len(row.effects) for row in luck.rows] == [0, 1]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["| 1 | Drizzle | 4 | Hail |", "| 2 | Haze |"], "3 has no row"),
        (["| 1-2 | 4 |", "| Dry | Wet |"], "3 has no row"),
        (["| d4 | Sky | d4 | Sky |", "| 1-2 | Dry | 2-4 | Wet |"], "2 has two rows"),
        (["| d4 | Sky | d4 | Wind |", "| 1-4 | Dry | 1-4 | Calm |"], 'two columns are called "d4"'),
    ],
)
def test_a_mistake_in_either_half_is_named(lines, message):
    with pytest.raises(Fault, match=message):
        table("d4", *lines)
