import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from helpers import game, part_way, setup_for, silently
from racedsl.files.loading import load_game
from racedsl.model.sheets import Sheet
from racedsl_print.aids.course.live import LivePicture, emblem_svg

RULES = "each round\n  each team in turn: move 3\nwhen the distance left is at most 0: finish\n"
ROUTE = "route Way, in feet\n  | Place | At |\n  | Gate | 0 |\n  | Well | 43 |\n  | Home | 100 |\n"


def lined_up(ruleset, names=("Red",)):
    ready = silently(ruleset, [Sheet(name=name) for name in names], [None] * len(names))
    ready.line_up()
    return ready


def spots(running):
    tokens = ElementTree.fromstring(LivePicture(running).tokens())
    return [tuple(map(float, re.findall(r"(-?[\d.]+)px", each.get("style")))) for each in tokens]


def lettering(running):
    texts = ElementTree.fromstring(LivePicture(running).still).iter("text")
    return {each.text: (float(each.get("x")), float(each.get("y"))) for each in texts}


@pytest.mark.parametrize(("travelled", "sign"), [(0, "0"), (43, "43"), (130, "100")])
def test_a_token_stands_at_its_distance_and_stops_at_the_finish(travelled, sign):
    running = lined_up(game(ROUTE + RULES))
    running.streets.place_at(running.teams[0], travelled)
    assert math.dist(spots(running)[0], lettering(running)[sign]) < 2


def test_tokens_on_one_spot_all_show_and_one_that_is_out_is_dimmed():
    running = lined_up(game(ROUTE + RULES), "ABCD")
    running.teams[2].out_because = "Crashed"
    assert min(math.dist(*pair) for pair in combinations(spots(running), 2)) > 9
    tokens = ElementTree.fromstring(LivePicture(running).tokens())
    assert [each.get("id") for each in tokens if "opacity" in each.get("style")] == ["token-2"]


def test_a_team_on_a_map_goes_along_its_street():
    running = part_way(load_game("danjiri", {"Course": "City Streets"}), 0)
    team, running.teams = running.teams[0], running.teams[:1]
    walked = []
    for ahead in (team.stretch.length, team.stretch.length // 2, 0):
        team.ahead = ahead
        walked += spots(running)
    assert math.dist(walked[0], lettering(running)["S/F"]) < 2
    assert math.dist(*walked[:2]) == pytest.approx(math.dist(*walked[1:]), abs=1)
    assert math.dist(walked[0], walked[2]) > 15


def test_scattered_places_are_those_of_this_game():
    running = part_way(load_game("danjiri", {"Course": "Winding Streets"}), 0.5)
    assert {place.name for place in running.streets.places} <= lettering(running).keys()


def test_a_circuit_has_a_token_for_the_space_and_one_for_the_lap():
    running = lined_up(game("board Ring, 10 spaces, 2 laps\n" + RULES))
    running.streets.place_at(running.teams[0], 4)
    space, lap = spots(running)
    running.streets.place_at(running.teams[0], 14)
    assert spots(running)[0] == space
    assert spots(running)[1][0] > lap[0]


def test_a_large_board_is_one_landscape_picture():
    running = lined_up(game("board Long, 300 spaces\n" + RULES))
    *_, width, height = map(float, ElementTree.fromstring(LivePicture(running).still).get("viewBox").split())
    assert 1.49 < width / height < 1.79
    assert set(map(str, range(1, 301))) <= lettering(running).keys()


@pytest.mark.parametrize("name", ["rally", "quadrigarium", "clocks", "horses"])
def test_markers_move_in_a_game_with_no_course(name):
    ruleset = load_game(name)
    early, late = (spots(part_way(ruleset, share)) for share in (0, 0.9))
    assert len(early) == len(late)
    assert early != late


def test_a_hidden_clock_is_not_drawn():
    def still(mark):
        text = f"shared\n  Doom: track from 0 up to 6{mark}\neach round\n  add 1 to Doom\n  end the game\n"
        return LivePicture(lined_up(game(text))).still

    assert "Doom" in still("")
    assert still(", hidden") == ""


def test_a_hidden_stat_does_not_mark_its_space():
    place = "extend place\n  Trap: number, usually 0, hidden\n"

    def still(space):
        board = f"board Way, 20 spaces\n  | Space | Trap |\n  | {space} | 3 |\n"
        return LivePicture(lined_up(game(place + board + RULES))).still

    assert still(4) == still(9)


def test_names_are_escaped():
    ruleset, name = game(ROUTE + RULES), '"><b>&'
    ruleset.course.places[1].sheet.name = "<i>&"
    running = part_way(ruleset, 0, setup_for(ruleset, sheets=[Sheet(name=name)]))
    assert "<i>&" in lettering(running)
    assert ElementTree.fromstring(LivePicture(running).tokens()).get("aria-label").startswith(name)
    assert ElementTree.fromstring(emblem_svg(ruleset, ["<&"], 0)).get("aria-hidden") == "true"
