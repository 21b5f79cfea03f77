import re

import pytest

from racedsl.check.texts import load_texts
from racedsl.files.loading import load_game
from racedsl_print.aids.tables.odds import odds_grids
from racedsl_print.aids.tables.pages import ladder_tables, tables_html

GAME = """game "X" for 2 teams
team
  Luck: number, starting at 1
each round
  each team in turn: roll on Loot
"""


def test_every_roll_and_chance_reaches_the_pdf(page_texts):
    page = " ".join(page_texts(load_game("danjiri"), "tables"))
    rolls = ["2–3", "4–5", 6, 7, 8, "9–10", 11, 12, "13–14", 15, 16, 17, 18, 19, "20+"]
    chances = [3, 7, 5, 6, 7, 17, 8, 7.2, 12, 4.8, 4, 3.2, 2.4, 1.6, 11.8]
    rows = page.partition("Chance ")[2].split("% ")[: len(rolls)]
    assert [(row.split()[0], row.split()[-1]) for row in rows] == [
        (str(roll), str(chance)) for roll, chance in zip(rolls, chances, strict=True)
    ]
    assert "Collateral, Structural 6%" in page and "Structural: Subtract the Damage from your Wear." in page
    assert "Medium 15 +15 25 35 30 35 – +15 25" in page


def test_100_rows_flow_across_pages(page_texts):
    rows = "".join(f"  | {n} | {n * 7} coins |\n" for n in range(1, 101))
    pages = page_texts(
        load_texts({"x.race": f"{GAME}table Loot, roll d100\n  | Roll | Find |\n{rows}"}), "tables"
    )
    assert len(pages) > 1 and all("Roll Find Chance" in page for page in pages)
    assert all(f" {n} {n * 7} coins 1%" in " ".join(pages) for n in range(1, 101))


def test_dice_that_depend_on_play_have_no_chances(page_texts):
    table = "table Loot, roll 1d6 + Luck\n  | Roll | Find |\n  | 4 or less | Dust |\n  | 5+ | Gold |\n"
    (page,) = page_texts(load_texts({"x.race": GAME + table}), "tables")
    assert "Roll 1d6 + your Luck." in page and "4 or less Dust 5+ Gold" in page and "Chance" not in page


def test_charts_and_hands_are_among_the_tables(job_for, market):
    tables = " ".join(re.sub(r"<[^>]*>", " ", tables_html(job_for(market))).split())
    assert "Loud Sly Loud 0 2 Sly −1 1" in tables
    assert "Full House 3 cards of one Rank and 2 cards of one Rank" in tables


def test_every_figure_of_the_ladders_and_odds_reaches_the_pdf(page_texts, job_for):
    ruleset = load_game("danjiri")
    text, job = " ".join(page_texts(ruleset, "tables", ruleset.ready_teams)), job_for(ruleset)
    (speed,) = ladder_tables(job)
    lines = [
        [rung, *(each.cells[place] for each in speed.grids[0])] for place, rung in enumerate(speed.rungs)
    ]
    lines += [[row.label, *(cell for cell, _ in row.cells)] for grid in odds_grids(job) for row in grid.rows]
    assert len(lines) > 15 and [line for line in lines if " ".join(line) not in text] == []


@pytest.fixture
def grids_of(job_for):
    def grids(step, rules="", secret=""):
        game = f"""game "X" for 2 teams
team
  Skill: number{secret}
ready team A
  Skill is 1
ready team B
  Skill is 4
each round
  each team in turn: {step}
when the round is 3: end the game
{rules}
"""
        return odds_grids(job_for(load_texts({"x.race": game})))

    return grids


def chances(grid):
    return {
        (row.label or row.detail, heading): round(chance, 9)
        for row in grid.rows
        for heading, chance in zip(grid.headings, row.chances, strict=True)
    }


def test_a_d20_game_has_bonus_against_target(grids_of):
    rules = "check Leap against Gap\n  roll d20 + Skill\n  target Gap"
    (grid,) = grids_of("make Leap against 10, make Leap against 15", rules)
    assert chances(grid) == {
        (f"1d20+{bonus}".removesuffix("+0"), str(target)): (21 - target + bonus) / 20
        for bonus in range(6)
        for target in (10, 15)
    }


def test_a_roll_under_counts_the_other_way(grids_of):
    (grid,) = grids_of("make Leap", "check Leap\n  roll d10\n  target at most Skill")
    assert chances(grid) == {("1d10", "1"): 0.1, ("1d10", "4"): 0.4}


def test_each_grade_has_its_chance(grids_of):
    rules = "check Leap\n  roll d20 + Skill\n  target 12\n  success as Soar if 20 is in the faces"
    (grid,) = grids_of("make Leap", rules)
    assert [chances(grid)["1d20+1", each] for each in ("Soar", "Success", "Failure")] == [0.05, 0.45, 0.5]


def test_a_contest_is_pool_against_pool(grids_of):
    (grid,) = grids_of("make Shove against the first of the rivals", "contest Shove\n  roll d6 + Skill")
    assert chances(grid)["1d6+1", "1d6+4"] == round(3 / 36, 9)
    assert chances(grid)["1d6+4", "1d6+1"] == round(30 / 36, 9)


def test_without_checks_there_are_the_plain_rolls(grids_of):
    (grid,) = grids_of("add 2d4 to Skill")
    assert (chances(grid)["Exactly", "5"], chances(grid)["At least", "7"]) == (0.25, 0.1875)
    assert grids_of("add 1d6 to Skill") == []


def test_the_odds_do_not_tell_a_secret_stat(grids_of):
    assert grids_of("make Leap", "check Leap\n  roll d20 + Skill\n  target 12", ", secret") == []
