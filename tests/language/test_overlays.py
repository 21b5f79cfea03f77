import pytest

from helpers import RULESETS, game, played, stat
from racedsl.diagnostics.problems import Fault, WrongUsage
from racedsl.files.loading import load_game

BASE = """
    setting Step = 1, at least 1
    team
      Score: number, starting at 0
      Noise: number, starting at 0
    each round
      each team in turn: Play
      end the game
    rule Play
      add Step to Score
      Shout
    rule Shout: add 1 to Noise
    title Loudest to the teams with the most Noise
    optional rule Lucky
      setting Luck = 10
      after Play: add Luck to Score
    optional rule Quiet
      remove Noise
    optional rule Double
      replace rule Play: add 2 * Step to Score
    optional rule Triple
      replace rule Play: add 3 * Step to Score
    optional rule Bonus, on by default
      after Play: add 100 to Score
"""


@pytest.mark.parametrize(
    ("choices", "score"),
    [
        ({}, 101),
        ({"bonus": "off", "STEP": "4"}, 4),
        ({"lucky": "on"}, 111),
        ({"Lucky": "yes", "luck": "20"}, 121),
        ({"Double": "on", "Quiet": "on"}, 102),
    ],
)
def test_choices_change_the_game(choices, score):
    journalled, _ = played(game(BASE, choices))
    assert stat(journalled, "Red", "Score") == score


def test_removing_a_stat_takes_its_titles_and_emptied_rules_with_it():
    ruleset = game(BASE, {"Quiet": "on"})
    assert not ruleset.titles
    assert [procedure.name for procedure in ruleset.procedures] == ["Play"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"Double": "on", "Triple": "on"}, "Double and Triple can't both be on"),
        ({"Luck": "3"}, 'add --set "Lucky=on"'),
        ({"Stpe": "3"}, 'did you mean "Step"?'),
        ({"Step": "0"}, "Step must be at least 1"),
        ({"Step": "lots"}, 'must be a whole number, not "lots"'),
        ({"Quiet": "maybe"}, "either on or off"),
    ],
)
def test_impossible_choices_are_wrong_usage(choices, message):
    with pytest.raises(WrongUsage) as refusal:
        game(BASE, choices)
    assert message in str(refusal.value)


def test_a_file_builds_on_another_game(tmp_path):
    (tmp_path / "short.race").write_text(
        'game "Short" for 1 to 8 teams\nuse "danjiri"\nreplace setting Starting Wear = 40\n'
        "route Alley, in feet\n  | Place | At |\n  | Start | 0 |\n  | End | 90 |\n"
    )
    ruleset = load_game(str(tmp_path / "short.race"))
    journalled, _ = played(ruleset)
    assert ruleset.course.name == "Alley"
    assert 0 < stat(journalled, "Brewers", "Wear") <= 40


def test_use_reads_nothing_outside_the_games_folder(tmp_path):
    (tmp_path / "outside.race").write_text('library "Outside"\n')
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "a.race").write_text('library "A"\nuse "../outside"\n')
    with pytest.raises(Fault, match="I can't find"):
        load_game(str(tmp_path / "game" / "a.race"))


def test_files_cannot_use_each_other(tmp_path):
    (tmp_path / "a.race").write_text('library "A"\nuse "b"\n')
    (tmp_path / "b.race").write_text('library "B"\nuse "a"\n')
    with pytest.raises(Fault, match="in a circle"):
        load_game(str(tmp_path / "a.race"))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("'", "’").replace("2-3", "2–3").encode("cp1252"),
        lambda text: text.replace("  ", "\t").encode(),
        lambda text: text.replace(" = ", "\xa0=\xa0").replace('"Wrecked"', "“Wrecked”").encode(),
    ],
    ids=["windows", "utf-16", "cp1252", "tabs", "word processor"],
)
def test_a_file_as_people_save_it_is_the_same_game(saved, tmp_path):
    (tmp_path / "mine.race").write_bytes(saved((RULESETS / "danjiri.race").read_text(encoding="utf-8")))
    assert (
        played(load_game(str(tmp_path / "mine.race")))[0].journal == played(load_game("danjiri"))[0].journal
    )


def test_a_variant_can_remove_a_course_and_an_optional_rule(tmp_path):
    variant = tmp_path / "bare.race"
    variant.write_text('game "Bare" for 2 teams\nuse "danjiri"\nremove Festival Route and Terrain', "utf-8")
    names = {overlay.name for overlay in load_game(str(variant)).overlays}
    assert names == {each.name for each in load_game("danjiri").overlays} - {"Festival Route", "Terrain"}
