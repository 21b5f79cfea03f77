from racedsl.loading import load_game, load_texts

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
