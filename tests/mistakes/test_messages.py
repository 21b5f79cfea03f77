"""Each snapshot shows a mistake in a small game, and what its author is told."""

from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import RULESETS, game, played
from mistakes.telling import LIBRARIES
from racedsl.check.texts import load_texts
from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Fault

GAME = """\
ladder Speed
  | Speed | TN |
  | Slow  | +5 |
  | Fast  | +9 |
kind Member
  Strength: number
team
  Members: list of Member
  Wear: track from 10 down to 0
  Base: number, starting at 1
  Pace: Speed, starting at Slow
  Team Strength = total Strength of Members
check Control against Need
  roll d20
  target Need
each round
  each team in turn: Go
  end the game
"""

MISTAKES = {
    "misspelt stat": "rule Go: add Team Strenght to Wear",
    "misspelt column": "rule Go: add TM of Pace to Wear",
    "misspelt rung": "rule Go: set Pace to Fats",
    "misspelt rule": "rule Go: Rest\nrule Reset: finish",
    "misspelt word": "rule Go: subtrct 1 from Wear",
    "name in lower case": "rule Go: add 1 to wear",
    "word with a capital": "rule Go: Raise Pace",
    "minus without spaces": "rule Go: set Wear to Base-Wear",
    "several in one run": "rule Go\n  add 1 to Waer\n  set Pace to 3\nrule Stop: Halt",
    "several that cannot be parsed": "rule Go: add 1 Wear\nrule Stop: if\n",
    "indented too far": "rule Go\n  add 1 to Wear\n    finish",
    "indentation that matches nothing": "rule Go\n    if Wear is 0\n        finish\n  add 1 to Wear",
    "not indented": "rule Go\nadd 1 to Wear",
    "block not indented": "rule Go\n  if Wear is 0\n  finish",
    "unclosed text": 'rule Go\n  say "Hello\n  say "Goodbye"',
    "double equals": "rule Go\n  if Wear == 0: finish",
    "trailing colon": "rule Go\n  if Wear is 0:\n    finish",
    "sum before keep": "rule Go: roll Base + Wear keep Base as Total",
    "sum inside whose": "rule Go: set Wear to total Strength of Members whose Strength > 0 + 1",
    "and with or": "rule Go\n  if Wear is 0 and Base is 1 or Base is 2: finish",
    "or between rungs": "rule Go\n  if Pace is Slow or Fast: finish",
    "unstated rounding": "rule Go: set Wear to Wear / 2",
    "dice as a number": "rule Go\n  if d6 is above 3: finish",
    "dice that dialects read differently": "rule Go: roll 5d10!k3 as Total",
    "changing a derived stat": "rule Go: add 1 to Team Strength",
    "adding to a ladder": "rule Go: add 1 to Pace",
    "check without make": "rule Go: Control against 10",
    "missing argument": "rule Go: make Control",
    "outcome without a check": "rule Go\n  on success: finish",
    "no team in view": "rule Go: finish\nsetup: add 1 to Wear",
    "two teams in view": "rule Go\n  each team in the rivals: add Base to Wear",
    "no course": "rule Go: move 3",
    "declared twice": "rule Go: finish\nrule Go: finish",
    "worked out from itself": "rule Go: finish\ndefine Egg = Hen\ndefine Hen = Egg",
    "two readings": "define TN of Pace = 3\nrule Go: add TN of Pace to Wear",
    "gap in a table": "rule Go: finish\ntable Luck, roll 2k2\n  | Roll | Says |\n  | 2-20 | Fine |",
    "overlap in a table": "rule Go: finish\ntable Luck, roll d8\n  | Roll |\n  | 1-6 |\n  | 6-8 |",
    "member without a stat": "rule Go: finish\nready team Red\n  Members\n    | Name |\n    | Ichi |",
    "missing chart cell": "rule Go: finish\nchart Clash\n  | | Slow | Fast |\n  | Slow | 1 | 2 |",
    "feature that nothing holds": 'rule Go: finish\nfeatures Perk\n  Lucky\n    "Nice."',
    "dealing from what is no zone": "rule Go: deal 1 from Members to Members",
    "rating in rungs that are no stats": "rule Go: add the rating in Pace to Wear",
    "sheet that breaks a requirement": 'rule Go: finish\nextend team\n  require Base is 2, because "Two."',
    "empty deck in play": "kind Card\nextend team\n  Hand: zone of Card\nrule Go: deal 1 from Hand to Hand",
    "strategy that peeks": "extend team\n  Doom: number, usually 0, hidden\naction Go: finish\n"
    "strategy Sly\n  prefer Go if Doom is 0",
    "name that looks like dice": "rule Go: finish\nsetting D20 = 3",
    "secret in a prompt": "extend team\n  Doom: number, usually 0, hidden\n"
    'rule Go: choose Sure as yes or no, asking "Your doom is {Doom}. Go on?"',
    "missing library": 'rule Go: finish\nuse "l6r"',
    "division by zero in play": "rule Go\n  set Wear to 1 / Team Strength rounded down",
    "endless loop in play": "rule Go\n  repeat until Wear is 0: add 0 to Wear",
    "endless recursion in play": "rule Go\n  Go",
    "none in play": "rule Go\n  set Wear to Strength of the first of Members",
    "no row in play": "rule Go: roll on Luck\ntable Luck, roll d1 + 11 + Base\n  | Roll |\n  | 1-10 |",
}


@pytest.mark.parametrize("name", MISTAKES)
def test_message(name, snapshot):
    with pytest.raises(Fault) as found:
        played(game(GAME + dedent(MISTAKES[name]) + "\n"))
    assert f"{MISTAKES[name]}\n\n{found.value}" == snapshot


def test_a_game_with_no_ending_is_stopped():
    with pytest.raises(Fault, match="after 2,000 rounds, Red is still playing"):
        played(game('each round: say "Again"'))


@pytest.mark.parametrize("path", sorted(RULESETS.glob("*.race")), ids=lambda path: path.stem)
@settings(max_examples=35)
@given(chaos=st.randoms(use_true_random=True))
def test_a_damaged_ruleset_runs_or_gets_a_message(path, chaos):
    lines = path.read_text(encoding="utf-8").splitlines()
    vocabulary = " ".join(lines).split()
    place = chaos.choice([number for number, line in enumerate(lines) if line.strip()])
    words = lines[place].split(" ")
    words[chaos.randrange(len(words))] = chaos.choice(["", chaos.choice(vocabulary)])
    lines[place] = chaos.choice(["", " ".join(words), " ".join(words), chaos.choice(lines)])
    try:
        ruleset = load_texts({"game.race": "\n".join(lines), **LIBRARIES})
        compile_rules(ruleset, narrated=False)
        if len(ruleset.ready_teams) >= ruleset.fewest_teams:
            played(ruleset)
    except Fault as found:
        assert str(found).startswith("error: ")
        assert not {"token", "dedent", "_indent"} & set(str(found).lower().split())
