from dataclasses import replace
from functools import cache

import pytest
from rich.text import Text

from helpers import RULESETS, part_way
from racedsl.files.loading import load_game
from racedsl.play.views.board_views import Card, Level, Stat
from racedsl.play.views.boards import board_of, sheet_of
from racedsl.runtime.records.seats import Viewer
from racedsl_app.terminal.bars import SHORT_BARS, gauge
from racedsl_app.terminal.board import board_lines, results_lines, sheet_lines
from racedsl_app.terminal.grid import grid

GAMES = sorted(path.stem for folder in (RULESETS, RULESETS / "examples") for path in folder.glob("*.race"))
STYLES = {"bold", "dim", "italic", "reverse", "red", "green", "yellow", "blue", "magenta", "cyan"}
ruleset = cache(load_game)


@cache
def moment(name, share):
    """The game, the viewer at its first seat, and that seat's team."""
    game = part_way(ruleset(name), share)
    return game, Viewer(frozenset({game.teams[0].name})), game.teams[0]


def words(lines):
    return "\n".join(line.plain for line in lines)


def assert_fits(lines, width, height=None):
    assert max(line.cell_len for line in lines) <= width
    assert height is None or len(lines) <= height
    assert not any("\n" in line.plain for line in lines)
    styles = [style for line in lines for style in (line.style, *(span.style for span in line.spans))]
    assert set(" ".join(styles).split()) <= STYLES


@pytest.mark.parametrize("name", ["danjiri", "rally", "quadrigarium", "mass-battle", "chutes", "horses"])
def test_how_it_looks(name, snapshot):
    game, viewer, team = moment(name, 0.5)
    drawings = [board_lines(board_of(game, viewer), 80, height, team.name) for height in (None, 12, 6)]
    drawings.append(sheet_lines(sheet_of(game, viewer, team), 80))
    drawings.append(results_lines(board_of(moment(name, 1)[0], viewer, final=True), 80))
    assert f"\n{'=' * 80}\n".join(map(words, drawings)) == snapshot


@pytest.mark.parametrize("name", GAMES)
def test_every_game_fits_at_any_moment(name):
    for share in (0, 0.5, 1):
        game, viewer, team = moment(name, share)
        view = board_of(game, Viewer(gm=True) if share == 1 else viewer)
        for width, height in ((24, 9), (40, None), (80, 1), (80, 3), (80, 6), (80, 9), (120, 12)):
            lines = board_lines(view, width, height, team.name)
            assert_fits(lines, width, height)
            assert "▶" in words(lines)
        assert_fits(sheet_lines(sheet_of(game, viewer, team), 40), 40)
        assert_fits(results_lines(board_of(game, viewer, final=share == 1), 40), 40)


def test_a_crowd_keeps_the_team_that_is_asked_and_its_hand():
    game, viewer, _ = moment("danjiri", 0.5)
    view = board_of(game, viewer)
    cards = tuple(Card(f"札 {number}", effect="[bold]とても長い説明" * 4) for number in range(60))
    first = replace(view.teams[0], stats=(*view.teams[0].stats, Stat("Hand", "60 cards", cards=cards)))
    teams = tuple(
        replace(first, name=f"T{seat}", title=f"[red]山車\n{seat}", seat=seat) for seat in range(50)
    )
    view = replace(view, teams=teams)
    for height in (4, 6, 12):
        lines = board_lines(view, 80, height, "T40")
        assert_fits(lines, 80, height)
        assert all(each in words(lines) for each in ("[red]山車 40", "▶ Hand [札 0]", "`board`"))
    lines = board_lines(replace(view, teams=teams[:1]), 80)
    assert_fits(lines, 80)
    assert {line.cell_len for line in lines if line.plain.startswith(("╭", "│", "╰"))} == {80}


def test_a_rival_s_cards_are_not_drawn():
    game, viewer, _ = moment("quadrigarium", 0.5)
    rival = game.teams[1]
    held = sheet_of(game, Viewer(gm=True), rival).zones[0].cards[0].name

    def seen(by):
        return words(
            board_lines(board_of(game, by), 200, focus=rival.name)
            + sheet_lines(sheet_of(game, by, rival), 200)
        )

    assert held in seen(Viewer(gm=True))
    assert held not in seen(viewer)


@pytest.mark.parametrize(("value", "bar"), [(0, "□□□□□"), (1, "■□□□□"), (99, "■■■■□"), (100, "■■■■■")])
def test_only_the_very_ends_look_empty_or_full(value, bar):
    stat = Stat("Fuel", f"{value} cans", level=Level(value, 100, 100))
    assert gauge(stat, SHORT_BARS).plain == f"{bar} {value}/100 cans"


def test_a_grid_aligns_stacks_and_wraps():
    rows = [["1", "", Text("Go", "bold"), "a long way round the hill"], ["10", "", "止まれ", ""]]

    def drawn(width, headings=("Menu Number", "Unused", "Name", "")):
        return [[line.plain for line in block] for block in grid(headings, rows, "><<~", width)]

    assert drawn(80, ()) == [[" 1  Go      a long way round the hill"], ["10  止まれ"]]
    assert drawn(80)[0] == ["Menu Number  Name"]
    assert drawn(32) == [
        ["  Menu", "Number  Name"],
        ["     1  Go      a long way round", "                the hill"],
        ["    10  止まれ"],
    ]
