import re
from pathlib import Path

import pytest

from racedsl.check.texts import load_texts
from racedsl.check.variants import every_variant
from racedsl.english.rules.contents import contents
from racedsl.english.rules.declarations import effect_in_words, explain
from racedsl.english.rules.order import order_of_play, ranking_sentence
from racedsl.english.rules.tables import roll_range, row_effects
from racedsl.files.loading import load_game, read_game

ORCHARD = str(Path(__file__).with_name("orchard.race"))
MARKET = str(Path(__file__).with_name("market.race"))


def rulebook(ruleset):
    parts = [*order_of_play(ruleset, secrets=True), *contents(ruleset).values(), ranking_sentence(ruleset)]
    for table in ruleset.tables:
        for row in table.rows:
            parts.append(
                f"{roll_range(row)}: " + " ".join(map(str, row_effects(row, table, ruleset, secrets=True)))
            )
    return "\n".join(map(str, filter(None, parts)))


def entry(ruleset, title):
    return str(next(each for each in contents(ruleset).values() if each.title == title))


def small_game(steps, more=""):
    team = "team\n  Gold: number, starting at 0\n  Luck: number, starting at 0\n"
    return load_texts(
        {"x.race": f'game "X" for 2 teams\n{team}each round\n  each team in turn: {steps}\n{more}'}
    )


def test_danjiri(snapshot):
    assert rulebook(load_game("danjiri", {"Terrain": "on", "Encouragement": "on"})) == snapshot


@pytest.mark.parametrize("game", ["rally", "fast-times", "quadrigarium", "mass-battle"])
def test_the_other_bundled_games(game, snapshot):
    assert rulebook(load_game(game)) == snapshot


def test_the_constructs_that_danjiri_lacks(snapshot):
    assert rulebook(load_game(ORCHARD)) == snapshot


def test_cards_features_and_shared_stats(snapshot):
    assert rulebook(load_game(MARKET)) == snapshot


@pytest.mark.parametrize("name", ["card_names", "advantage"])
def test_named_cards_and_advantage(name, snapshot):
    assert rulebook(load_game(str(Path(__file__).parents[1] / f"language/{name}.race"))) == snapshot


def test_an_effect_is_one_line_with_its_short_rules_written_out():
    ruleset = load_game(MARKET)
    (charms,) = (each for each in ruleset.decks if each.name == "Charms")
    assert [effect_in_words(card.effects, ruleset) for card in charms.cards] == [
        "Add 2 to your Coins.",
        "Choose one of the Charms in your Broken. It is no longer Cracked. Add 1 to your Coins.",
        "",
        "Shine it up.",
    ]


@pytest.mark.parametrize("game", ["danjiri", "rally", "fast-times", "quadrigarium", "mass-battle"])
def test_no_variant_shows_code(game):
    for variant, ruleset in every_variant(read_game(game)):
        assert not re.search(r"[_*/<>={}]|\bNone\b(?! if)|\bthe the\b|\.\.", rulebook(ruleset)), variant


def test_a_setting_appears_as_its_value():
    assert "within 45 feet" in entry(load_game("danjiri", {"Attack Range": "45"}), "Attack")


def test_a_setting_chooses_between_rules():
    calm, wasps = (load_game(ORCHARD, {"Wasps": value}) for value in ("no", "yes"))
    assert "Stung" not in entry(calm, "Pick") and "Wasps" not in entry(calm, "Climb")
    assert "You are now Stung." in entry(wasps, "Pick") and "apples" not in entry(wasps, "Pick")
    assert "Wasps: Subtract 2 from the roll." in entry(wasps, "Climb")


def test_unused_library_things_have_no_entry():
    def titles(choices):
        return {each.title for each in contents(load_game("danjiri", choices)).values()}

    assert not titles({}) & {"Void Point", "Void", "Skill Roll", "Trait Roll"}
    with_riders = titles({"Encouragement": "on"})
    assert with_riders >= {"Void Point", "Void Points", "Void"}
    assert not with_riders & {"Raises", "Raise Limit"}


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        ("Gold - (Luck - 1)", "its Gold minus (its Luck minus 1)"),
        ("(Gold + 1) * Luck", "(its Gold plus 1) times its Luck"),
        ("Gold + (Luck / 2 rounded up)", "its Gold plus (half of its Luck, rounded up)"),
        ("the larger of 0 and Gold - 3", "its Gold minus 3, but at least 0"),
        (
            "1 if not (Gold > 1 or Luck < 2), otherwise 0",
            "1 if its Gold is at most 1 and its Luck is at least 2, or else 0",
        ),
        ("Luck if Gold is above 0, otherwise 2", "its Luck (or 2 if its Gold is at most 0)"),
        ("Twice using Luck + 1", "twice (its Luck plus 1)"),
        ("Twice using 4", "8"),
    ],
)
def test_sums_keep_their_meaning(formula, english):
    ruleset = small_game(f"set Gold to {formula}", "define Twice using N = N * 2\n")
    assert str(order_of_play(ruleset)[0].steps[0]) == f"Each team in turn sets its Gold to {english}."


def test_a_rule_that_calls_itself_is_folded_only_once():
    ruleset = small_game("Spin", "rule Spin\n  if Gold is above 0: Spin\n")
    assert "If your Gold is above 0, follow the Spin rule." in str(order_of_play(ruleset)[0])


def test_supposed_values_are_worked_in():
    ruleset = load_game("danjiri")
    fields = ruleset.team.fields
    reach = explain(fields["Reach"], ruleset, {fields["Pace"]: 3})
    assert str(reach.terms[0]) == "Team Strength × 15, in feet."
