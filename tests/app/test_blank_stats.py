"""A stat on show that can't be worked out is told of alike wherever games are played."""

from pathlib import Path

import pytest

GAME = """game "Darts" for 2 teams
setting Slips = 0
team
  Misses: tally
  Ratio = 6 / Misses
each round
  each team in turn: add Slips to Misses
  end the game
rank the teams by the most Misses
results show Ratio
"""


@pytest.mark.parametrize(
    "command", [["play", "--auto"], ["simulate", "-n", 10], ["simulate", "-n", 10, "--sweep", "teams=2"]]
)
@pytest.mark.parametrize("slips", [0, 1])
def test_its_line_is_named_and_no_game_stops(racedsl, command, slips):
    Path("x.race").write_text(GAME, "utf-8")
    run = racedsl(*command, "x.race", "--set", f"Slips={slips}")
    said = run.out + run.err
    assert run.status == 0 and ("Ratio can't be worked out" in said, "x.race:5" in said) == (not slips,) * 2
