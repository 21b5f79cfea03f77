"""The menu before play, answered through a pipe."""

import json
import re
from pathlib import Path

from helpers import DATA

TYPED_TEAM = ["teams", "type", "Foxes", "Ichi", "lots", "6", "7", "", "12 Porters", "3", "3", "yes", ""]


def set_up(racedsl, game, *lines):
    """What was shown, and all that the save's first three lines hold."""
    run = racedsl("play", game, "--seed", 1, "--save", "a.save", typed="\n".join([*lines, "start", ""]))
    assert (run.status, run.err) == (0, "")
    heading, seating, teams = map(json.loads, Path("a.save").read_text("utf-8").splitlines()[:3])
    return run.out, heading | seating | teams


def people(saved):
    return [seat["name"] for seat in saved["seats"] if not seat["bot"]]


def test_a_team_is_typed_in_and_a_wrong_stat_is_asked_again(racedsl):
    shown, saved = set_up(racedsl, "danjiri", *TYPED_TEAM)
    assert '"lots" is not' in shown
    assert people(saved) == ["Foxes"]
    (members,) = saved["teams"][0]["lists"].values()
    assert [(each["name"], each["count"], each["values"]["Stamina"]) for each in members] == [
        ("Ichi", 1, "7"),
        ("Porters", 12, "3"),
    ]


def test_a_roster_is_read_and_two_of_its_members_are_people(racedsl):
    shown, saved = set_up(
        racedsl,
        "danjiri",
        *("teams", "read", f"'{DATA / 'danjiri.csv'}'"),
        *("people", "crane"),
        *("characters", "Crane 2, Crane 3"),
    )
    assert [team["name"] for team in saved["teams"]] == ["Crane", "Crab", "Hare", "Ox"]
    assert people(saved) == ["Crane 2", "Crane 3"]
    assert "Crane 2 (Crane): What do you do?" in shown


def test_a_loadout_that_is_settled_is_not_asked_for_again(racedsl):
    shown, saved = set_up(racedsl, "rally", "loadouts", "kestrel", "1, 2, 4")
    picked = saved["teams"][0]["values"]["Upgrades"]
    assert re.search(f"Loadouts +Kestrel: {picked}\n", shown)
    assert f"  Upgrades: {picked}\n" in shown
    assert "\nKestrel: " not in shown


def test_rules_settings_bots_and_dice_reach_the_save(racedsl):
    _, saved = set_up(
        racedsl,
        "danjiri",
        *("optional", "terrain"),
        *("course", "city"),
        *("settings", "starting wear", "137"),
        *("bots", "actors", "random"),
        *("dice", "back", "dice", "ronin"),
    )
    assert saved["set"] == {"Terrain": "on", "Course": "City Streets", "Starting Wear": "137"}
    assert saved["seats"][3]["strategy"] == "random"
    assert [seat["physical"] for seat in saved["seats"]] == [True, False, False, False]
    assert not saved["gm_physical"]


def test_a_kept_set_up_can_be_simulated(racedsl):
    shown, _ = set_up(racedsl, "danjiri", *TYPED_TEAM, "optional", "terrain", "keep", "")
    assert "Wrote our-danjiri.race" in shown
    run = racedsl("simulate", "our-danjiri.race", "-n", 20, "--jobs", 1)
    assert run.status == 0
    assert "Foxes" in run.out and "Terrain" in run.out


def test_quitting_at_the_menu_saves_nothing(racedsl, saves_folder):
    run = racedsl("play", "fast-times", typed="people\nquit\n")
    assert (run.status, saves_folder.exists()) == (0, False)
