"""Games through a real pseudo-terminal of 80 by 24, whose screen an emulator keeps."""

import json
import os
import re
import sys
from pathlib import Path

import pyte
import pytest

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

UP, DOWN, ESCAPE, CTRL_C, CTRL_D = "\x1b[A", "\x1b[B", "\x1b", "\x03", "\x04"
# A new prompt switches bracketed paste on, and every drawing ends by showing the cursor.
NEW_PROMPT, DRAWN = "\x1b[?2004h", "\x1b[?25h"
COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:[349]\d|10\d)(?:;\d+)*m")


class NarrowScreen(pyte.HistoryScreen):
    # The original turns the page before every lookup, which only slows a screen that is never paged.
    __getattribute__ = object.__getattribute__

    def draw(self, data):
        assert self.cursor.x + len(data) <= self.columns, f"too wide: {data}"
        super().draw(data)


class Terminal:
    def __init__(self, folder, *arguments, **environment):
        self.save, self.raw = folder / "game.save", ""
        self._screen = NarrowScreen(80, 24, history=10_000)
        self._stream = pyte.Stream(self._screen)
        inherited = {name: os.environ[name] for name in os.environ.keys() - {"NO_COLOR", "COLUMNS", "LINES"}}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "racedsl_app", "play", *arguments, "--save", self.save.name],
            cwd=folder,
            env=inherited | {"TERM": "xterm-256color", "RACEDSL_DEBUG": "1", **environment},
            dimensions=(24, 80),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None
        self._read_to(NEW_PROMPT, DRAWN)

    def _read_to(self, *marks):
        for mark in marks:
            self.child.expect_exact(mark)
            written = self.child.before + ("" if mark is pexpect.EOF else mark)
            self.raw += written
            self._stream.feed(written)

    def press(self, *keys):
        for key in keys:
            self.child.send(key)
            self._read_to(DRAWN)
        return self.screen

    def enter(self, *lines, key="\r"):
        for line in lines or [""]:
            self.child.send(line + key)
            self._read_to(NEW_PROMPT, DRAWN)
        return self.screen

    def leave(self, keys):
        self.child.send(keys)
        self._read_to(pexpect.EOF)
        return self.child.wait()

    def _text(self, rows):
        return "\n".join("".join(row[column].data for column in range(80)).rstrip() for row in rows)

    @property
    def screen(self):
        return self._text(self._screen.buffer[row] for row in range(24))

    @property
    def all_in_reach(self):
        return self._text(self._screen.history.top) + "\n" + self.screen

    @property
    def journal(self):
        return list(map(json.loads, self.save.read_text("utf-8").splitlines()[4:]))

    def latest(self, **wanted):
        return [entry for entry in self.journal if wanted.items() <= entry.items()][-1]


@pytest.fixture
def play(tmp_path):
    opened = []

    def start(*arguments, **environment):
        opened.append(Terminal(tmp_path, *arguments, **environment))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.child.close(force=True)


def test_a_race_by_the_keys(play):
    terminal = play("danjiri", "--seed", "3")
    assert "› 10  Keep" in terminal.press(UP)
    assert "[Enter: People]" in terminal.press(DOWN, DOWN)
    assert "Which teams do people play?" in terminal.enter()
    assert "\n> 1, 2" in terminal.press(DOWN, " ")
    assert re.search(r"People +Ronin\n", terminal.enter(key=ESCAPE))
    terminal.enter("2")
    terminal.press(" ", DOWN, DOWN, " ")
    assert re.search(r"People +Brewers\n", terminal.enter())

    assert "Brewers: What do you do?" in terminal.enter()
    assert "1000 to go" in terminal.screen
    terminal.press(DOWN)
    assert "Line up for a sharp corner" in terminal.enter("?").partition("1000 to go")[0]
    terminal.press(UP)
    terminal.enter()
    assert terminal.latest(seat="Brewers")["answer"] == "Wait"
    assert "Undone, back to before Brewers: Wait" in terminal.enter("undo")
    terminal.enter("1")
    assert terminal.latest(seat="Brewers")["answer"] == "Increase Speed"
    assert 'Type "help"' in terminal.enter("fly")

    before = terminal.journal
    assert "What is your ruling?" in terminal.enter("gm")
    assert "Brewers: What do you do?" in terminal.enter(key=ESCAPE)
    assert terminal.journal == before
    assert "Decoration 50 → 38" in terminal.enter("gm", "deface", "actors", "12")
    terminal.enter("help", "sheet", "log", "board", "history", "back", "gm end", "none")
    assert "The game is over." in terminal.screen
    assert "What do you do?" in terminal.enter("2")

    assert COLOUR.search(terminal.raw)
    assert terminal.leave(CTRL_C) == 130
    assert "To go on: racedsl resume game.save" in terminal.screen


def test_real_dice_without_colour(play):
    terminal = play("danjiri", "--seed", "3", "--dice", "Ronin=physical", NO_COLOR="1")
    assert "6k6" in terminal.enter("", "increase")
    before = terminal.journal
    assert "Join an explosion to its die" in terminal.enter("1 2 3 4 5 6 7 8")
    assert "[Enter: start this roll again]" in terminal.enter("10 2 3 4 5 6")
    assert terminal.journal == before
    terminal.enter("7")
    assert terminal.latest(seat="Ronin")["total"] == 37
    assert "[10+7, 2, 3, 4, 5, 6] = 37" in terminal.all_in_reach
    assert terminal.leave(CTRL_D) == 0
    assert "To go on: racedsl resume game.save" in terminal.screen
    assert not COLOUR.search(terminal.raw)


def test_a_menu_taller_than_the_window_follows_the_cursor(play, tmp_path):
    roads = [f"Road {letter}{vowel}" for letter in "BCDFGHJK" for vowel in "aeiou"]
    Path(tmp_path, "maze.race").write_text(
        'game "Maze" for 1 team\neach round\n'
        + f"  each team in turn: choose {', '.join(roads[1:])} or {roads[0]}\n  end the game\n"
        + "".join(f'action {road}\n  "{"A long way round. " * 6}"\n  say "On."\n' for road in roads)
    )
    terminal = play("maze.race")
    screen = terminal.enter()
    assert "What do you do?" in screen and "more: use the arrows" in screen
    assert "Road Ku" not in screen
    screen = terminal.press(UP, UP)
    assert "What do you do?" in screen and re.search(r"› 39 +Road Ku", screen)
    assert "The game is over." in terminal.enter()
    assert terminal.latest(question="action")["answer"] == "Road Ku"
    assert terminal.leave("\r") == 0
    assert "racedsl replay game.save" in terminal.screen


def test_a_hand_of_cards_is_wiped_before_the_device_is_passed(play):
    terminal = play("quadrigarium", "--seed", "3")
    terminal.enter("people", "1, 2", "")
    ours, theirs = (entry["cards"] for entry in terminal.journal if len(entry.get("cards", ())) == 2)

    def in_reach(cards):
        return [card for card in cards if card in " ".join(terminal.all_in_reach.split())]

    while "Pass the device to Adventurers" not in terminal.screen:
        assert not in_reach(ours + theirs)
        terminal.enter()
    assert not in_reach(ours + theirs)
    terminal.enter("", "board", "sheet rival", "log", "history", "back")
    assert (in_reach(ours), in_reach(theirs)) == (ours, [])
    assert "Pass the device to Rival" in terminal.enter("stand")
    assert not in_reach(ours + theirs)
    terminal.enter()
    assert in_reach(theirs) == theirs
    assert "Undone" in terminal.enter("undo")
    assert "Pass the device to Adventurers" in terminal.enter()
    assert not in_reach(ours + theirs)
    terminal.enter()
    assert (in_reach(ours), in_reach(theirs)) == (ours, [])
    assert terminal.leave("quit\r") == 0
    assert not in_reach(ours + theirs)


def test_secret_orders_and_hands_are_wiped_before_the_device_is_passed(play):
    terminal = play("mass-battle", "--seed", "3")
    terminal.enter("people", "akira, warlord", "")
    while "Akira: Order for Allied Left?" not in terminal.screen:
        terminal.enter()
    assert "The Ancestors Wake" in terminal.screen
    assert "Seize the Ridge" not in terminal.all_in_reach
    assert "Pass the device to Warlord Gen" in terminal.enter("feint", "hold", "attack")
    assert not re.search("Feint|Hold|Attack|The Ancestors Wake", terminal.all_in_reach)
    assert "Seize the Ridge" in terminal.enter()
    terminal.enter("position")
    assert not re.search("Order for Allied", terminal.all_in_reach)
    assert "The Ancestors Wake" in terminal.enter("look akira", "")
    assert not re.search("Position|Seize the Ridge", terminal.all_in_reach)
    assert terminal.leave(CTRL_C) == 130
    assert not re.search("Feint|Position|The Ancestors Wake|Seize the Ridge", terminal.all_in_reach)


def test_a_player_who_looks_around_and_undoes_sees_no_other_players_hand(play):
    terminal = play("mass-battle", "--seed", "3")
    terminal.enter("people", "akira, botan", "")
    while "Botan: Do you spend a Void Point" not in terminal.screen:
        terminal.enter()
    akiras, botans = (set(each["cards"]) for each in terminal.journal if each.get("pile") == "Fate Deck")
    terminal.enter("board", "sheet akira", "log")
    assert {card for card in akiras | botans if card in terminal.all_in_reach} == botans != akiras
    assert "Undone" in terminal.enter("undo")
    assert "Pass the device to Akira" in terminal.enter()
    assert not any(card in terminal.all_in_reach for card in akiras | botans)


def test_ctrl_d_at_the_set_up_menu_starts_no_game(play):
    terminal = play("fast-times")
    assert terminal.leave(CTRL_D) == 0
    assert "Stopped before the game began." in terminal.screen
    assert not terminal.save.exists()


def test_a_set_up_is_kept_when_its_save_cannot_be_made(play):
    terminal = play("danjiri", "--seed", "3")
    terminal.enter("2")
    terminal.press(" ", DOWN, DOWN, " ")
    terminal.enter()
    terminal.save.write_text("Someone else's.")
    assert "Which file shall it be saved in?" in terminal.enter()
    assert "Brewers: What do you do?" in terminal.enter("other.save")
    assert terminal.save.read_text() == "Someone else's."
    assert terminal.leave(CTRL_D) == 0
    assert "racedsl resume other.save" in terminal.screen
