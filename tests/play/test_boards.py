from dataclasses import astuple

import pytest

from helpers import game, part_way, played
from racedsl.files.loading import load_game
from racedsl.play.views.board_views import Card, Landmark, Level, Stat
from racedsl.play.views.boards import board_of, sheet_of
from racedsl.runtime.records.seats import Viewer

RED, BLUE, GM = Viewer(frozenset({"Red"})), Viewer(frozenset({"Blue"})), Viewer(gm=True)

SECRETS = """
    setting Hoard = 1
    ladder Mood: Calm, Cross, Wild
    kind Card
      Worth: number, usually 0
    deck Pack, each a Card
      | Name | Count | Worth | Effect        | Text       |
      | Coin | 3     | Hoard | add 1 to Gold | It glints. |
    features Trick
      Grease
        "Slippery."
        after Wait: say "Oops" privately
    team
      Gold: track from 0 up to 9, secret
      Temper: Mood, starting at Calm, secret
      Tricks: list of Trick, starting empty, secret
      Hand: zone of Card, secret
      Stock: zone of Card, starting with Pack, hidden
      Keen: yes or no, usually no
    shared
      Omen: Mood, starting at Calm, hidden
    ready team Blue
    ready team Red
      Keen is yes
    action Wait: say "Waiting"
    each round
      raise Omen by Hoard
      each team whose Keen is yes
        add Hoard to Gold
        raise Temper by Hoard
        if Hoard is above 0: put Grease in Tricks
        deal 2 from Stock to Hand
      end the game
    rank the teams by the most Gold
    standings show Gold, Temper, Tricks, Stock and Omen
"""


def ended(text, **choices):
    return played(game(text, choices))[0].game


def stats(row):
    return {stat.name: stat for stat in row.stats}


def test_secrets_make_no_difference_to_what_a_rival_sees():
    poor, rich = ended(SECRETS, Hoard="0"), ended(SECRETS, Hoard="2")
    assert board_of(poor, BLUE) == board_of(rich, BLUE)
    assert sheet_of(poor, BLUE, poor.teams[1]) == sheet_of(rich, BLUE, rich.teams[1])
    assert board_of(poor, RED) != board_of(rich, RED)


def test_a_team_sees_its_own_bars_and_hand():
    rich = ended(SECRETS, Hoard="2")
    blue, red = board_of(rich, RED).teams
    coins = Card("Coin", 2, (Stat("Worth", "2", numeric=True),), "Add 1 to your Gold.", "It glints.")
    assert (stats(red)["Gold"].level, stats(red)["Temper"].level) == (Level(2, 9, 9), Level(3, 3, None))
    assert stats(red)["Hand"].cards == (coins,)
    assert (stats(red)["Stock"].cards, stats(red)["Stock"].unseen) == ((), 1)
    assert "Hand" not in stats(blue)
    assert [card.name for card in sheet_of(rich, RED, rich.teams[1]).features] == ["Grease"]


def test_the_gm_sees_a_secret_ranking_and_a_hidden_ladder():
    view = board_of(ended(SECRETS, Hoard="2"), GM)
    assert [(team.name, team.place, team.seat) for team in view.teams] == [
        ("Red", "1st", 1),
        ("Blue", "2nd", 0),
    ]
    assert (view.course.name, view.course.current) == ("Omen", 2)


def test_a_bar_does_not_tell_a_secret_end():
    over = ended("""
        team
          Limit: number, usually 7, secret
          Strain: track from 0 up to Limit
        each round: end the game
        standings show Strain
    """)
    assert [stats(team)["Strain"].level for team in board_of(over, RED).teams] == [Level(0, 7, 7), None]


def test_a_board_with_laps():
    view = board_of(
        ended("""
            board Ring, 10 spaces, 2 laps
              | Space | Name |
              | 4-5   | Bog  |
            each round
              each team: move 12
              end the game
        """),
        RED,
    )
    marks = [("Start", 0), ("Bog", 0.2), ("Lap 2", 0.5), ("Bog", 0.7), ("Finish", 1)]
    assert view.course.places == tuple(Landmark(*mark) for mark in marks)
    red = view.teams[0]
    assert (red.share, red.status, red.where, red.place) == (
        0.6,
        "8 to go",
        "on space 2, lap 2; Bog in 2",
        "",
    )


@pytest.mark.parametrize("course", ["Festival Route", "Winding Streets", "City Streets"])
def test_teams_go_from_the_start_to_the_finish(course):
    ruleset = load_game("danjiri", {"Course": course})
    start, middle, end = (board_of(part_way(ruleset, share), GM) for share in (0, 0.5, 1))
    assert not any(team.share or team.place for team in start.teams)
    assert all(0 < team.share < 1 and team.where for team in middle.teams)
    assert (end.teams[0].share, end.teams[0].place, end.teams[0].where) == (1, "1st", "")
    assert [end.course.places[at].share for at in (0, -1)] == [0, 1]


def test_a_view_is_plain_values():
    def leaves(value):
        return [leaf for each in value for leaf in leaves(each)] if isinstance(value, tuple) else [value]

    battle = part_way(load_game("mass-battle"), 0.5)
    views = astuple(board_of(battle, GM)), astuple(sheet_of(battle, GM, battle.teams[0]))
    assert {type(leaf) for leaf in leaves(views)} <= {str, int, float, bool, type(None)}
