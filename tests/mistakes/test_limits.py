"""A stranger's file cannot run for ever or fill the memory: each of these is refused, with its line."""

import pytest

from helpers import game, played, silently
from racedsl.diagnostics.problems import Fault
from racedsl.model.sheets import Sheet
from racedsl.runners.examples import run_example

GAME = """\
team
  Score: number, starting at 2
  Part: fraction, starting at 0.5
  Motto: text, starting at "Go"
  Pool: dice, starting at 2d6
  Foes: list of team, starting empty
each round
  each team in turn: Go
  end the game
"""


def chain(first, each, count=40):
    return "\n".join([first, *(each.format(this=number + 1, last=number) for number in range(count))])


CROWD = "kind Fan\n  Cheer: number, usually 1\nextend shared\n  Fans: list of Fan\n"
CROWD += "    | Name | Count |\n    | Fan | 2000 |\n"
RUNAWAYS = {
    "squared number": "rule Go\n  repeat 99 times: set Score to Score * Score",
    "doubled number": "rule Go\n  repeat 999 times: add Score to Score",
    "squared parameter": "rule Go: Grow for 9\nrule Grow for Size: Grow for Size * Size",
    "doubled text": 'rule Go\n  repeat 99 times: set Motto to "{Motto}{Motto}"',
    "doubled list": "rule Go\n  set Foes to the teams\n  repeat 99 times: set Foes to Foes + Foes",
    "doubled dice": 'rule Go\n  repeat 9999 times: add Pool to Pool\n  say "{Pool}"',
    "multiplied dice": 'rule Go\n  repeat 9999 times: set Pool to Pool * 1000\n  say "{Pool}"',
    "too many dice": "rule Go: roll (Score * 9999)d6 as Pips",
    "many repeats": "rule Go\n  repeat 999999999999 times: add 0 to Score",
    "a turn that never ends": "rule Go\n  repeat until the turn ends: roll d6 as Pips",
    "branching recursion": "rule Go: Fork for 60\nrule Fork for Depth\n  if Depth is above 0\n"
    "    Fork for Depth - 1\n    Fork for Depth - 1",
    "branching rules": "rule Go: Fork 40\n"
    + chain("rule Fork 0: add 0 to Score", "rule Fork {this}\n  Fork {last}\n  Fork {last}"),
    "branching definitions": "rule Go: add Sum 40 to Score\n"
    + chain("define Sum 0 = the round", "define Sum {this} = Sum {last} + Sum {last}"),
    "branching stats": "rule Go: add Sum 40 to Score\nextend team\n"
    + chain("  Sum 0 = Score", "  Sum {this} = Sum {last} + Sum {last}"),
    "squared settings": "rule Go: finish\n"
    + chain("setting Big 0 = 9", "setting Big {this} = Big {last} * Big {last}"),
    "doubled text settings": "rule Go: finish\n"
    + chain('setting Cry 0 = "Ha"', 'setting Cry {this} = "{{Cry {last}}}{{Cry {last}}}"'),
    "nested loops": CROWD
    + "rule Go\n  each A in Fans\n    each B in Fans\n      each C in Fans: add 0 to Score",
    "nested lists": CROWD + "define Cheering = Fans whose Cheer is (the number of Fans whose Cheer is 1)\n"
    "rule Go: set Score to the number of Fans whose Cheer is (the number of Cheering)",
    "huge share": "kind Fan\n  Cheer: number, usually 99999999999\nextend shared\n  Fans: list of Fan\n"
    "    | Name | Count |\n    | Fan | 2 |\nrule Go\n  share 99999999999 among Fans, taken from Cheer",
    "spaces that feed each other": "rule Go: move 1\nboard Loop, 9 spaces\n  | Space | Landing |\n"
    "  | 1 | Again |\nrule Again\n  go to space 0\n  move 1",
    "many large rolls": "rule Go\n  repeat 9999 times\n    set Score to 900\n    make Test\n"
    "check Test\n  roll (Score)d100\n  target 5",
}


def in_bulk(ruleset):
    silently(ruleset, [Sheet(name="Red"), Sheet(name="Blue")], [None, None]).play()


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_stopped(name, snapshot):
    told = []
    for play in (played, in_bulk):
        with pytest.raises(Fault) as found:
            play(game(GAME + RUNAWAYS[name] + "\n"))
        told.append(str(found.value))
    assert told[0] == snapshot
    assert told[1].splitlines()[0] == told[0].splitlines()[0]


def test_a_long_game_of_long_rounds_is_stopped():
    with pytest.raises(Fault, match="2,000,000 steps in one game"):
        in_bulk(game("each round\n  repeat 20000 times: let Idle = 1"))


def test_dice_too_many_for_exact_odds_still_roll_in_bulk_and_have_a_rough_chance():
    rules = "action Go: make Test\ncheck Test\n  roll 1000d100\n  target 50500\n"
    ruleset = game(GAME + rules + 'example "Even"\n  given Score is 1\n  then the chance of Go is above 35%')
    in_bulk(ruleset)
    run_example(ruleset, ruleset.examples[0])
