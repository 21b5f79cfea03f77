import pytest

from racedsl.files.loading import load_game
from racedsl.model.sheets import Sheet


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", ["danjiri", "rally", "quadrigarium", "mass-battle"])
def test_a_large_game_takes_two_pages(page_texts, game, paper):
    ruleset = load_game(game)
    first, second = page_texts(ruleset, "screen", ruleset.usual_teams, paper)
    assert "Each Round" in first
    assert all(each.name in second for each in ruleset.usual_teams)


def test_a_small_game_takes_one(page_texts):
    (page,) = page_texts(load_game("pig"), "screen")
    assert "Turn Points" in page


def test_it_has_the_targets_the_table_and_the_gm_actions(page_texts):
    text = " ".join(page_texts(load_game("danjiri"), "screen"))
    for part in ("Turn 20 25 30 35 40 45", "20+ Collateral, Cosmetic", "Sharpen A Corner", "Exhaustion"):
        assert part in text


def test_it_has_the_gms_decisions(page_texts):
    assert "Whose roll does it change?" in " ".join(page_texts(load_game("fast-times"), "screen"))


def test_what_has_no_room_is_named(page_texts, tmp_path):
    rows = "".join(f"  | {roll} | Omen number {roll} |\n" for roll in range(1, 101))
    game = 'game "Omens" for 1 to 12 teams\neach round\n  each team in turn: roll on the Portents\n'
    (tmp_path / "omens.race").write_text(f"{game}table Portents, roll d100\n  | Roll | Omen |\n{rows}")
    teams = [Sheet(name=f"The Most Honourable Company of Seers {number}") for number in range(12)]
    pages = page_texts(load_game(str(tmp_path / "omens.race")), "screen", teams, "letter")
    assert len(pages) <= 2
    assert "Tables and charts: Portents." in " ".join(pages)
    assert "Omen number" not in " ".join(pages)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("rally", ["Transmission Before Cross The Line"]),
        (
            "mass-battle",
            ["Press The step", "Threat:", "Command Dice:", "Maneuver Roll", "Trumped", "Clash 1."],
        ),
    ],
)
def test_the_rules_that_are_used_most_get_the_room(page_texts, game, rules):
    ruleset = load_game(game)
    text = " ".join(page_texts(ruleset, "screen", ruleset.usual_teams, "letter"))
    assert [each for each in rules if each not in text] == []


def test_a_short_strategy_is_on_the_screen(page_texts):
    pig = load_game("pig")
    (page,) = page_texts(pig, "screen", pig.usual_teams)
    assert "Hold At 20" in page


def test_a_target_has_the_authors_word(page_texts, tmp_path):
    (tmp_path / "ride.race").write_text(
        'game "Ride" for 1 to 2 teams\nladder Ground\n  | Ground | Risk |\n  | Sand | 10 |\n  | Rock | 15 |\n'
        "team\n  Footing: Ground, starting at Sand\neach round\n  each team in turn: "
        "make Ride against Risk of Footing\n"
        "  if the round is 3: end the game\ncheck Ride against DC\n  roll d20\n  target DC\n"
        "  on success: raise Footing by 1\n"
    )
    ruleset = load_game(str(tmp_path / "ride.race"))
    for aid in ("screen", "tables", "cards"):
        text = " ".join(page_texts(ruleset, aid))
        assert "DC" in text
        assert "TN" not in text
