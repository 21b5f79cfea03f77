from itertools import combinations
from statistics import mean

import pytest

from helpers import played, playtest, setup_for
from racedsl.diagnostics.problems import WrongUsage
from racedsl.files.loading import load_game
from racedsl.runtime.records import events

DANJIRI = load_game("danjiri")
OPTIONS = [overlay.name for overlay in DANJIRI.overlays if overlay.word == "optional rule"]
COURSES = [overlay.name for overlay in DANJIRI.overlays if overlay.word == "course"]


@pytest.mark.parametrize("course", COURSES)
@pytest.mark.parametrize("option", [None, *OPTIONS])
def test_races_end_under_every_optional_rule_on_every_course(option, course):
    ruleset = load_game("danjiri", {"Course": course} | ({option: "on"} if option else {}))
    sensible, careless = playtest(ruleset, 30), playtest(ruleset, 10, "random")
    assert sensible.stuck == sensible.errors == careless.stuck == careless.errors == 0
    assert mean(team.finish_rate for team in sensible.teams) > 0.4
    assert isinstance(played(ruleset, setup_for(ruleset, strategy="random"))[1][-1], events.GameEnded)


@pytest.mark.parametrize("pair", list(combinations(OPTIONS, 2)), ids=" + ".join)
def test_optional_rules_combine(pair):
    choices = dict.fromkeys(pair, "on")
    if set(pair) == {"Attrition Only", "Structural Only"}:
        with pytest.raises(WrongUsage, match="can't both be on"):
            load_game("danjiri", choices)
    else:
        assert isinstance(played(load_game("danjiri", choices))[1][-1], events.GameEnded)


def test_random_bots_fire_every_action_and_every_row():
    usage = playtest(DANJIRI, 200, "random").usage
    actions = [each.per_game for each in usage.rules if each.sort == "action"]
    rows = [row.share for row in usage.tables[0].rows]
    assert (len(actions), len(rows)) == (7, 15)
    assert all(actions + rows)


def test_a_setting_changes_the_race():
    _, happened = played(load_game("danjiri", {"Starting Wear": "137"}))
    first = next(event for event in happened if isinstance(event, events.Changed) and event.field == "Wear")
    assert first.before == "137"
