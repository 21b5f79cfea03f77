"""A line that is only about something switched off goes with it. Any other that names it is an error."""

from textwrap import dedent

import pytest

from helpers import DATA, RULESETS, game, played, stat
from racedsl.check.texts import load_texts, read_texts
from racedsl.check.variants import every_example
from racedsl.diagnostics.problems import Fault

FATIGUE = "optional rule Fatigue\n  extend team\n    Tired: track from 0 up to 5\n"


def sample(name):
    return (DATA / "switched-off" / f"off-{name}.race").read_text(encoding="utf-8")


def refused_lines(load):
    with pytest.raises(Fault) as found:
        load()
    assert all(each.title.startswith("this line needs") for each in found.value.problems), str(found.value)
    return [each.span.line_text.strip() for each in found.value.problems]


def with_the_stat_outside(text):
    """What the hint says to do."""
    moved = text.replace(
        FATIGUE, "extend team\n  Tired: track from 0 up to 5\noptional rule Fatigue\n  setting Unused = 1\n"
    )
    return load_texts({"game.race": moved})


def test_a_ranking_does_without_a_key():
    journalled, _ = played(load_texts({"game.race": sample("rank-line-lost-nobody-wins")}))
    scores = {name: stat(journalled, name, "Score") for name in ("Red", "Blue")}
    places = {team.name: place for team, place in journalled.game.places().items()}
    assert scores["Red"] != scores["Blue"]
    assert places == {max(scores, key=scores.get): 1, min(scores, key=scores.get): 2}


@pytest.mark.parametrize(
    ("name", "starts"),
    [
        ("core-check-and-sum-lost", ["target", "if", "add", "say"]),
        ("only-if-removes-core-action", ["only"]),
        ("when-or-loses-core-ending", ["when"]),
    ],
)
def test_each_line_with_core_work_is_refused(name, starts):
    lines = refused_lines(lambda: load_texts({"game.race": sample(name)}))
    assert [line.split()[0] for line in lines] == starts


def test_with_the_stat_declared_outside_the_core_work_is_done():
    journalled, _ = played(with_the_stat_outside(sample("when-or-loses-core-ending")))
    assert [team.out_because for team in journalled.game.teams] == ["Wrecked", "Wrecked"]
    longer = sample("only-if-removes-core-action").replace("round is 3", "round is 7")
    assert stat(played(with_the_stat_outside(longer))[0], "Red", "Score") == 10
    assert stat(played(with_the_stat_outside(sample("core-check-and-sum-lost")))[0], "Red", "Score") >= 2


def test_pig_needs_its_turn_points():
    texts = {
        "game.race": 'game "Bare Pig" for 2 players\nuse "pig"\nremove Turn Points\n',
        "pig.race": (RULESETS / "examples" / "pig.race").read_text(encoding="utf-8"),
    }
    assert refused_lines(lambda: load_texts(texts)) == [
        "if Score + Turn Points is at least Goal: Hold",
        "add Turn Points to Score",
        "prefer Roll if Turn Points is below 20",
    ]


BASE = """
setting Limit = 3
ladder Speed: Slow, Fast
kind Card
  Worth: number, usually 1
deck Pack, each a Card
  | Name | Count |
  | Ace  | 4     |
team
  Score: track from 0 up
  Pace: Speed, starting at Slow
  Hand: zone of Card, starting with Pack
check Leap
  roll 2d6
  target 2
  on success: add 10 to Score
action Work: add 1 to Score
each round
  each team in turn
    make Leap
    choose Work or Extra
  end the game
optional rule Fatigue
  setting Luck = 2
  extend ladder Speed: Warp
  extend team
    Tired: track from 0 up to 5
    Foes: list of team, starting empty
    Vault: zone of Card
  action Extra: add 1 to Tired
  check Endure
    roll d6
    target 4
  offer Strain
    gives +1 to the roll
"""


def with_lines(lines):
    """A step is put after Work, and a declaration is marked by a full stop before it."""
    added = lines[1:] if lines.startswith(".") else "after Work\n  " + lines.replace("\n", "\n  ")
    return game(f"{BASE}{added}\n")


@pytest.mark.parametrize(
    "lines",
    [
        "add Score + 1d6 to Tired",
        "Extra",
        "make Endure\non failure: add the margin to Tired",
        "if Score is 11 and Tired is 0: add 1 to Tired\notherwise: Extra",
        "repeat Tired times: subtract 1 from Tired",
        "repeat until Tired is 5: add 1 to Tired",
        "each Foe in Foes: add 1 to Tired of Foe",
        "let Strain Left = Tired * 2\nadd Strain Left to Tired",
        "choose Effort from 0 to Tired\nsubtract Effort from Tired",
        'say "{this team} has {Tired}."',
        "put this team in Foes",
        '.when Tired is at least Limit: drop out as "Spent"',
        ".when Pace is Warp: add 5 to Score",
        ".after Extra: add 5 to Score",
        '.modifier "Weary": -20 to the roll of Leap if Tired is below Limit',
        '.modifier "Weary": - Tired * 2 to the roll of Leap',
        ".allow Strain on Leap",
        ".title Freshest to the teams with the least Tired",
        ".extend team\n  Slack = Tired * 2\nstandings show Score and Slack",
        ".action Nap\n  offered beside Work\n  only if Tired is above 0\n  subtract 1 from Tired",
        ".strategy Keen\n  prefer Extra if Score is 0\n  prefer Work",
    ],
)
def test_a_line_that_is_only_about_it_goes(lines):
    journalled, _ = played(with_lines(lines))
    assert stat(journalled, "Red", "Score") == 11
    assert not any(team.out_because for team in journalled.game.teams)


@pytest.mark.parametrize(
    "lines",
    [
        "add Luck to Score",
        "if Tired is below 3: add 1 to Score",
        "unless Tired is 5: add 1 to Score",
        "if Tired is 5: add 1 to Tired\notherwise: add 1 to Score",
        "make Endure\non success: add 1 to Score",
        "make Leap\non success if Tired is 0: add 1 to Score",
        "repeat 2 - Tired times: add 1 to Score",
        "each Foe in the rivals whose Tired is 0: add 1 to Score",
        "let Gain = 3 - Tired",
        "choose Foe from Foes\nadd 1 to Score",
        "put Hand in Vault",
        "set Pace to Warp",
        'say "{Score} and {Tired}"',
        'drop out as "Tired: {Tired}"',
        ".when Score is 11 and Tired is below 3: end the game",
        ".when Score is at least Luck: end the game",
        '.modifier "Fit": 2 - Tired to the roll of Leap',
        '.modifier "Fit": +2 to the roll of Leap if Score is 0 or Tired is 0',
        '.check Vault Over\n  roll d20 - Tired\n  target 9\n  modifier "Fit": advantage',
        ".offer Dig\n  gives +1 to the roll\nallow Dig on Leap if Tired is 0",
        ".title Best to the teams whose Tired is 0 with the most Score",
        ".extend team\n  Fuel: track from Luck down to 0",
        ".extend team\n  Worth Now = Score - Tired",
        ".rank the teams by the least Tired",
        ".rank the teams by the most Score - Tired, then the most Pace",
        ".strategy Keen\n  prefer Work if Tired is below 3",
        '.ruling "Play to {Limit}, with {Luck}."',
        ".ready team Red\n  Pace is Warp",
    ],
)
def test_a_line_that_does_more_is_refused(lines):
    assert len(refused_lines(lambda: with_lines(lines))) == 1


def test_a_question_does_without_an_answer():
    journalled, _ = played(with_lines("choose Gear as Fast or Warp\nset Pace to Gear"))
    assert stat(journalled, "Red", "Pace") == 1


def test_a_rule_that_is_left_empty_keeps_what_comes_after_it():
    added = ".rule Tire: add 1 to Tired\nafter Work: Tire\nafter Tire: add 100 to Score"
    assert stat(played(with_lines(added))[0], "Red", "Score") == 111


def test_a_decks_name_is_no_zone():
    with pytest.raises(Fault, match='I don\'t know a stat called "Pack"'):
        with_lines("deal 1 from Pack to Hand")


def test_an_example_runs_with_all_the_optional_rules_that_it_names():
    text = """\
        game "Test" for 1 team
        optional rule Fatigue
          extend team
            Tired: track from 0 up
        optional rule Drills
          rule Drill: add 1 to Tired
          example "Both"
            when Drill
            then Tired is 1
    """
    assert [each.name for _, each in every_example(read_texts({"game.race": dedent(text)}))] == ["Both"]
