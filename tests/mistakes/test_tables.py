"""Roll tables as people paste them, held against what their dice can roll."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import game
from mistakes.telling import told, with_source


def table(dice, *rows, heading="Roll", rest="", use="roll on Luck", name="Luck"):
    """A game that rolls on one table. `rest` declares what its dice need."""
    lines = "".join(f"  | {row} |\n" for row in (heading, *rows))
    play = f"each round\n  each team in turn: Go\n  end the game\nrule Go\n  {use}"
    return f"table {name}, roll {dice}\n{lines}{rest}\n{play}\n".replace("\n\n", "\n")


def shown(text):
    return text.replace("each round\n  each team in turn: Go\n  end the game\n", "")


def with_danger(dice, *rows, stat="track from 0 up to 3", step="add 1 to Danger", rest=""):
    return table(dice, *rows, rest=f"team\n  Danger: {stat}\n{rest}", use=f"roll on Luck\n  {step}")


D66 = [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]
SLOPE = """\
ladder Slope
  | Slope | Bonus |
  | Level | +0    |
  | Steep | +10   |
team
  Ground: Slope, starting at Level"""
SKILLED = "team\n  Skill: number\nready team Red\n  Skill is 1\nready team Blue\n  Skill is 2"
WITH_EFFECT = {"heading": "Roll | Effect", "rest": "team\n  Wear: tally"}

MISTAKES = {
    "a column with no heading": table(
        "d6", "1-6", rest="kind Gem\n  Worth: number\ndeck Loot, each a Gem\n  | Name | |\n  | Ruby | 3 |"
    ),
    "a number with a thousands dot": table(
        "d6",
        "1-6",
        rest="kind Gem\n  Worth: number\ndeck Loot, each a Gem\n  | Name | Worth |\n  | Ruby | 5.000 |",
    ),
    "d100 that ends at 99": table("d100", "01-96", "97-99"),
    "row swallowed by the one above": table(
        "d%", "01-60 | Calm.", "61-70 | Rain falls. 71-80 Hail.", "81-00 | Fog.", heading="Roll | Sky"
    ),
    "single row swallowed": table("d3", "1 | Calm. 2. Hail.", "3 | Fog.", heading="Roll | Sky"),
    "number in a row that is no swallowed row": table(
        "d3", "1 | Lose 2 Wear", "3 | Fog", heading="Roll | Sky"
    ),
    "17 rows on a d10": table("d10", *range(1, 18)),
    "2k2 that ends at 20": table("2k2", "2-10", "11-20"),
    "two rows for 6": table("d8", "1-3", "4-6", "6-8"),
    "every gap and overlap at once": table("d20", "2-5", "4-8", "10-16", "12", "13", "18-19"),
    "open rows that overlap": table("2d6", "6 or less", "4 or less", "7+", "11+"),
    "gaps on d66": table("d66", "11-14", "23-31", "65-66"),
    "unreadable roll": table("d6", "1-3", "Doubles", "6-4"),
    "row that exploding dice skip": table("d6!", "1-5", "6", "7+"),
    "dead rows at both ends": table("2d6", "1", "2-12", "13", "14+"),
    "bounded modifier past the last row": with_danger("d20 + Danger", "1-10", "11-20"),
    "bounded modifier below the first row": with_danger("d20 - Danger", "1-10", "11-20"),
    "modifier that only grows": with_danger("d20 + Danger", "1-10", "11-20", stat="tally"),
    "modifier with no bounds": with_danger(
        "d20 + Danger", "1-10", "11-20", stat="number, starting at 0", step="set Danger to 1 - Danger * 2"
    ),
    "rows past the modifier's reach": with_danger("d6 + Danger", "1-9", "10", "11+"),
    "hole with any modifier": with_danger("d6 + Danger", "1-3", "5+", stat="tally"),
    "hole that only the modifier reaches": with_danger("d6 + Danger", "1-7", "9+"),
    "hole that only the steps show": with_danger("d6 + Danger", "1-7", "9+", stat="tally"),
    "modifier on d66": with_danger("d66 + Danger", "11-16", "21+", stat="tally"),
    "ladder column": table(
        "d6 + Bonus of Ground", "1-6", "7-10", "11-15", rest=SLOPE, use="roll on Luck\n  raise Ground by 1"
    ),
    "conditional": table("d6 + (2 if the round > 1, otherwise 0)", "1-6"),
    "setting": table("d6 + Boost", "1-2", "3-8", rest="setting Boost = 2"),
    "stat as the ready teams give it": table("d6 + Skill", "1", "2-7", rest=SKILLED),
    "count of dice": table("(Skill)d6", "1-10", rest=SKILLED),
    "parameter": table(
        "d6 + Push", "1-8", name="Luck for Push", use="roll on Luck for 0\n  roll on Luck for 3"
    ),
    "parameter that is rolled": table(
        "d6 + Push", "1-8", name="Luck for Push", use="roll d4 as Pips\n  roll on Luck for Pips"
    ),
    "only with an optional rule": table(
        "d6 + Boost",
        "1-6",
        rest="define Boost = 0 * the round\noptional rule Wild\n"
        "  replace define Boost = the smaller of the round and 2",
    ),
    "dice too large for odds": table("1000d1000", "1000-5000", "5002-999999"),
    "effect in prose": table("d2", "1 | add 1 to Wear", "2 | The sled tips over.", **WITH_EFFECT),
    "effect that is one word": table("d2", "1 | add 1 to Wear", "2 | Nothing", **WITH_EFFECT),
    "effect misspelt": table("d2", "1 | add 1 to Wear", "2 | subtrct 1 from Wear", **WITH_EFFECT),
    "column of prose": table(
        "d3", "1 | You slip.", "2 | Lose a turn!", "3 | Nothing", heading="Roll | Effect"
    ),
}

SOUND = {
    "d66 has no 17": table("d66", *D66),
    "d66 in ranges": table("d66", "11-26", "31-66"),
    "exploding dice have no 6": table("d6!", "1-5", "7+"),
    "dice that skip": table("d3 * 4 - 3", "1", "5", "9"),
    "own faces": table("d[1,1,5,9]", "1", "5", "9"),
    "effect in quotes": table("d2", "1 | add 1 to Wear", '2 | "The sled tips over."', **WITH_EFFECT),
    "open ends": with_danger("d20 + Danger", "10 or less", "11+", stat="tally"),
    "a tally never goes below 0": with_danger("d20 + Danger", "1-10", "11+", stat="tally"),
    "rows as far as the track": with_danger("d6 + Danger", "1-8", "9"),
    "smaller of": with_danger("d6 + (the smaller of Danger and 2)", "1-7", "8", stat="tally"),
    "halved": with_danger("d6 + (Danger / 2 rounded down)", "1-55", "56", stat="track from 0 up to 101"),
    "only ever set": with_danger(
        "d6 + Danger", "1-6", "11-16", stat="number, starting at 0", step="set Danger to 10"
    ),
    "ladder column": table(
        "d6 + Bonus of Ground", "1-6", "11-16", rest=SLOPE, use="roll on Luck\n  raise Ground by 1"
    ),
    "ready teams": table("d6 + Skill", "2-7", "8", rest=SKILLED),
    "definition": table(
        "Boosted using Skill", "3-9", "10", rest=f"define Boosted using Rank = d6 + Rank * 2\n{SKILLED}"
    ),
    "count with no bound": with_danger("(Danger)d6", "6 or less", "7-99", "100+", stat="tally"),
    "parameter": table(
        "d6 + Push", "1-6", "11-16", name="Luck for Push", use="roll on Luck for 0\n  roll on Luck for 10"
    ),
    "rows for an optional rule": table(
        "d6 + Boost", "1-6", "7", rest="setting Boost = 0\noptional rule Wild\n  replace setting Boost = 1"
    ).replace("| 1-6 |", "| 1 |\n  | 2-6 |"),
    "large dice": table("1000d1000", "1000-500000", "500001+"),
    "far apart": table("d2 * 1000000", "1000000", "2000000"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_message(name, snapshot):
    problems = told(MISTAKES[name])
    assert problems
    assert with_source(shown(MISTAKES[name]), problems) == snapshot


@pytest.mark.parametrize("name", SOUND)
def test_silence(name):
    assert told(SOUND[name]) == []


@pytest.mark.parametrize(
    ("dice", "typed", "meant"),
    [
        ("d%", ["01-05", "06–95", "96-00"], [(1, 5), (6, 95), (96, 100)]),
        ("d100", ["01-99", "00"], [(1, 99), (100, 100)]),
        ("d100", ["00-04", "05-99"], [(1, 4), (100, 100), (5, 99)]),
        ("d10", ["1-9", "0"], [(1, 9), (10, 10)]),
        ("d10", ["1-8", "9-0"], [(1, 8), (9, 10)]),
        ("d10 - 1", ["0", "1-9"], [(0, 0), (1, 9)]),
        ("2d6", ["2, 12", "3, 4, 5", "**6** to **11**"], [(2, 2), (12, 12), (3, 5), (6, 11)]),
        ("d40 - 40", ["-39-0"], [(-39, 0)]),
        ("d20", ["≤6", "---", "7.", "8 or higher"], [(None, 6), (7, 7), (8, None)]),
    ],
)
def test_rows_as_typed(dice, typed, meant):
    (luck,) = game(table(dice, *typed)).tables
    assert [(row.low, row.high) for row in luck.rows] == meant
    assert sum(luck.chances) == pytest.approx(1)


@pytest.mark.parametrize(
    ("heading", "cell", "steps", "texts"),
    [
        ("Effects", "finish", 1, ()),
        ("EFFECT", "finish", 1, ()),
        ("Affect", "finish", 1, ()),
        ("Effect", "—", 0, ()),
        ("Defect", "Rust", 0, ("Defect",)),
    ],
)
def test_which_column_holds_the_steps(heading, cell, steps, texts):
    (luck,) = game(table("d2", f"1-2 | {cell}", heading=f"Roll | {heading}")).tables
    assert (len(luck.rows[0].effects), luck.text_headings) == (steps, texts)


def test_a_row_outlives_a_text_that_is_switched_off():
    rest = "optional rule Tolls\n  setting Toll = 2"
    (luck,) = game(table("d2", "1 | Pay {Toll}.", "2 | Free.", heading="Roll | Says", rest=rest)).tables
    assert luck.chances == (0.5, 0.5)


MODIFIERS = {
    "Danger": lambda danger: danger,
    "2 - Danger": lambda danger: 2 - danger,
    "Danger * 10": lambda danger: danger * 10,
    "the larger of Danger and 2": lambda danger: max(danger, 2),
    "Danger / 2 rounded up": lambda danger: -(-danger // 2),
}


@given(st.sampled_from(list(MODIFIERS)), st.sets(st.integers(-2, 14), min_size=1))
def test_findings_agree_with_trying_every_roll(modifier, rows):
    possible = {face + MODIFIERS[modifier](danger) for face in range(1, 5) for danger in range(4)}
    titles = " ".join(each.title for each in told(with_danger(f"d4 + ({modifier})", *rows)))
    assert ("no row" in titles) == bool(possible - rows)
    if not any(min(rows) < total < max(rows) for total in possible - rows):
        assert ("never come up" in titles) == bool(rows - possible)
