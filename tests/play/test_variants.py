"""A set-up that is kept as a variant plays the same game."""

import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from helpers import RULESETS, end_of, roster, silently
from racedsl.diagnostics.problems import Fault
from racedsl.diagnostics.source import Source
from racedsl.files.checking import examine
from racedsl.files.loading import load_game
from racedsl.files.locating import bundled_games
from racedsl.files.rosters.teams import read_roster
from racedsl.model.sheets import Sheet
from racedsl.model.values import read_value
from racedsl.model.written_sheets import written_sheet
from racedsl.play.set_up.variants import keep_as_variant

REGATTA = """game "Regatta" for 1 to 6 boats
  "First to {Goal}."
setting Goal = 9, at least 1
setting Drift = 1 / 2
setting Luck = 50%
setting Gust = 1d4
setting Cheer = "Ahoy"
setting Flag = Crane
ladder Clan: Crane, Crab
ladder Gear: Oars, Sail, Pump
kind Hand
  Pull: number, usually 1
  Motto: text, usually ""
team
  Crew: list of Hand
  Clan: Clan, usually Crane
  Kit: pick 2 of Gear
  Score: number, starting at 0
  require the number of Crew is at most 9, because "It would sink."
board Lake, 20 spaces
board The Sea, 30 spaces
optional rule Tides, on by default
  before each turn: add 1 to Score
optional rule Calm
  remove Eel
optional rule Cargo
  extend team
    Load: number, usually 0
optional rule Ranks
  extend Hand
    Rank: number
strategy Bold
  prefer Row
strategy Idle
  prefer Rest
action Row: add Gust + total Pull of Crew to Score
action Rest: add 1 to Score, move 1
each round
  each boat in turn: choose Row or Rest
when Score is at least Goal: finish
ready boat Eel
  "Slippery."
  plays Bold
  Kit are Oars and Sail
  Crew
    | Name | Pull | Rank |
    | Ann  | 2    | 1    |
ready boat Pike
  only if Goal is above 50
  played by the GM
example "Resting"
  given team Eel
  when Rest
  then Score is 1
"""


@pytest.fixture
def regatta(tmp_path):
    (tmp_path / "regatta.race").write_text(REGATTA, encoding="utf-8")
    return lambda **choices: load_game(str(tmp_path / "regatta.race"), choices)


def set_up_of(ruleset, sheets):
    settings = {each.name: each.value for each in ruleset.settings}
    return settings, [each.name for each in ruleset.overlays if each.on], list(map(written_sheet, sheets))


def outcome(ruleset, sheets):
    return end_of(silently(ruleset, sheets, [each.strategy or "random" for each in sheets], seed=7))


def kept(ruleset, sheets, path):
    """The file's text, once it is shown to hold this set-up and to play the same game."""
    written = keep_as_variant(ruleset, sheets, path)
    loaded = load_game(str(written))
    assert set_up_of(loaded, loaded.usual_teams) == set_up_of(ruleset, sheets)
    assert outcome(loaded, loaded.usual_teams) == outcome(ruleset, sheets)
    return written.read_text(encoding="utf-8")


def refusal(ruleset, sheets, path):
    before = sorted(path.parent.glob("*"))
    with pytest.raises(Fault) as found:
        keep_as_variant(ruleset, sheets, path)
    assert sorted(path.parent.glob("*")) == before
    return str(found.value)


def crewed(ruleset, name, *hands):
    return Sheet(name=name, lists={ruleset.team.fields["Crew"]: list(hands)})


@pytest.mark.parametrize("game", [path.stem for path in bundled_games()])
def test_a_bundled_game_with_a_rule_switched_and_its_teams_turned_round(game, tmp_path):
    usual = load_game(game)
    options = [each for each in usual.overlays if each.word == "optional rule"]
    ruleset = load_game(game, {options[0].name: str(not options[0].on)}) if options else usual
    first, *others = [*ruleset.usual_teams, *ruleset.spare_teams][: ruleset.most_teams]
    kept(ruleset, [*others[::-1], replace(first, name="the sea cows")], tmp_path / "friday")


@pytest.mark.parametrize("game", ["danjiri", "rally"])
def test_a_roster(game, tmp_path):
    ruleset = load_game(game)
    kept(ruleset, roster(ruleset, f"{game}.csv"), tmp_path / "friday")


def test_only_what_differs_is_written(regatta, tmp_path):
    ruleset = regatta(goal="12", tides="off", cargo="on", course="the sea", drift="0.5")
    (eel,), (pike,), kit = ruleset.ready_teams, ruleset.spare_teams, ruleset.team.fields["Kit"]
    eel = replace(eel, strategy="Idle", values={kit: read_value("Pump, Oars", kit.type)})
    text = kept(ruleset, [pike, eel], tmp_path / "friday")
    assert text.splitlines() == [
        *('game "Regatta" for 1 to 6 boats', '  "First to {Goal}."', 'use "regatta"', ""),
        *("usually Course is The Sea", "usually Tides is off", "usually Cargo is on", "usually Goal is 12"),
        *("usually the teams are Pike and Eel", ""),
        *("extend ready team Eel", "  plays Idle", "  Kit are Pump and Oars"),
    ]
    assert examine(str(tmp_path / "friday.race")).problems == []


def test_settings_of_every_type(regatta, tmp_path):
    ruleset = regatta(drift="-2/3", luck="33.33%", gust="2d6+1", cheer='Say "go" #1', flag="crab")
    assert "teams" not in kept(ruleset, ruleset.usual_teams, tmp_path / "friday")


def test_a_variant_of_a_variant_and_choices_over_both(regatta, tmp_path):
    ruleset = regatta(goal="12", course="The Sea", tides="off")
    first = keep_as_variant(ruleset, [*ruleset.spare_teams, *ruleset.ready_teams], tmp_path / "one")
    ruleset = load_game(str(first), {"Goal": "9", "Course": "Lake", "Tides": "on"})
    assert set_up_of(ruleset, [])[:2] == set_up_of(regatta(), [])[:2]
    kept(ruleset, ruleset.ready_teams[1:], tmp_path / "two")


def test_a_later_variant_adds_teams_and_replaces_a_setting(regatta, tmp_path):
    ruleset = regatta(goal="12")
    keep_as_variant(ruleset, ruleset.spare_teams, tmp_path / "one")
    later = tmp_path / "two.race"
    later.write_text('game "Two" for 2 teams\nuse "one"\nreplace setting Goal = 3\nready team Cod\n')
    settings, _, teams = set_up_of(loaded := load_game(str(later)), loaded.usual_teams)
    assert (settings["Goal"], [each["name"] for each in teams]) == (3, ["Pike", "Cod"])


def test_a_rule_that_the_teams_lack_stats_for_is_kept_off(regatta, tmp_path):
    ruleset = regatta()
    teams = read_roster(Source("crew.csv", "Team,Name,Pull\nCod,O’Neil,3\n"), ruleset).teams
    text = kept(ruleset, teams, tmp_path / "friday")
    assert "usually Ranks is off" in text and "Cargo" not in text
    assert examine(str(tmp_path / "friday.race")).problems == []


@pytest.mark.parametrize("calm", ["on", "off"])
def test_teams_named_as_other_things_are(regatta, tmp_path, calm):
    ruleset = regatta(calm=calm)
    names = ["Crane", "Eel", "Goal", "Row", "Tides", "GM"]
    kept(ruleset, [crewed(ruleset, name, Sheet(name=name)) for name in names], tmp_path / "friday")
    assert examine(str(tmp_path / "friday.race")).errors == 0


def test_awkward_names(regatta, tmp_path):
    pieces = [
        *"\"'’“”{}|\\#*_,:=.-–«」 ",
        "  ",
        "the ",
        " and ",
        " of ",
        "Bob",
        "boat",
        "鶴",
        "é",
        "2",
        "D6",
        "🐄",
    ]
    ruleset, luck = regatta(), random.Random(1)

    def name():
        return "".join(luck.choices(pieces, k=luck.randint(1, 6))).strip() or "Bob's crew #2"

    for number in range(10):
        names = dict.fromkeys(name() for _ in range(6))
        hands = (Sheet(name=name(), count=luck.randint(1, 2)) for _ in range(12))
        kept(
            ruleset,
            [crewed(ruleset, each, next(hands), next(hands)) for each in names],
            tmp_path / f"v{number}",
        )


def test_set_ups_that_no_file_can_hold(regatta, tmp_path):
    ruleset, path = regatta(), tmp_path / "friday"
    (eel,) = ruleset.ready_teams
    assert "too few teams" in refusal(ruleset, [], path)
    assert 'two teams are called "Eel"' in refusal(ruleset, [eel, eel], path)
    assert 'plays "lookahead"' in refusal(ruleset, [replace(eel, strategy="lookahead")], path)
    assert "It would sink." in refusal(ruleset, [crewed(ruleset, "Ark", Sheet(name="Ox", count=10))], path)
    assert 'the team "Bell" would not read back' in refusal(ruleset, [Sheet(name="Be\all")], path)
    assert "the setting Cheer" in refusal(regatta(cheer="{Goal}"), [eel], path)


def test_places_where_it_cannot_go(regatta, tmp_path):
    ruleset, pig = regatta(), load_game("pig")
    teams = ruleset.usual_teams
    path = keep_as_variant(ruleset, teams, tmp_path / "v1.2")
    assert path == tmp_path / "v1.2.race"
    assert "already a file" in refusal(ruleset, teams, path)
    assert "needs a name" in refusal(ruleset, teams, tmp_path / ".race")
    assert "would hide" in refusal(pig, pig.usual_teams, tmp_path / "Pig.race")
    assert "can't write" in refusal(pig, pig.usual_teams, tmp_path / "missing" / "friday")
    (tmp_path / "inner").mkdir()
    assert "keep it beside the game" in refusal(ruleset, teams, tmp_path / "inner" / "friday")
    (tmp_path / "pig.race").write_text(REGATTA, encoding="utf-8")
    assert "not the game as it was set up" in refusal(pig, pig.usual_teams, tmp_path / "friday")


def test_a_game_in_a_folder_inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games").mkdir()
    shutil.copy(RULESETS / "examples" / "pig.race", "games/hog.race")
    ruleset = load_game("games/hog", {"Goal": "20"})
    assert 'use "games/hog"' in kept(ruleset, ruleset.usual_teams, Path("friday"))
