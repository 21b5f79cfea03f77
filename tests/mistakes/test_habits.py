"""Lines as a non-programmer, a dabbler in other languages or a word processor would have them.

Each snapshot shows the lines, and the one thing that their author is told.
"""

from textwrap import indent

import pytest

from racedsl.check.texts import load_texts
from racedsl.diagnostics.problems import Fault

HEADING = 'game "Test" for 1 to 4 teams\n'
GAME = """
ladder Speed: Slow, Fast
kind Member
  Stamina: number
team
  Members: list of Member
  Wear: track from 10 down to 0
  Score: number, starting at 0
  Top Speed: number, starting at 3
  Ready: yes or no, starting at no
  Pace: Speed, starting at Slow
check Control against Need
  roll d20
  target Need
rule Accident for Damage: subtract Damage from Wear
rule Rest: add 1 to Wear
"""

STEPS = [
    # Marks
    "// slow down",
    "add 1 to Score // a bonus",
    "- add 1 to Score",
    "•\tadd 1 to Score",
    "1. add 1 to Score",
    "add 1 to **Score**",
    "if Wear is 0:\n  finish",
    "add 1 to Score;",
    "add 1 to Score; finish",
    "set Wear to 3.",
    "if (Wear is 0) {\n  finish\n}",
    "if Wear is 0 { finish }",
    "add {Wear} to Score",
    "say 'Well done!'",
    "say ‘Well done!’",
    "say Well done!",
    'say "He shouts "Go" and runs"',
    'say Well done"',
    'say "You have {Wear +} left"',
    'say "You have {} left"',
    'subtract 1 from "Wear"',
    "add 1,000 to Score",
    "set Wear to 0,5",
    "set Wear to [Score + 1] * 2",
    "set Wear to (Score + 1 * 2",
    "add 1 to Score,\nfinish",
    "add $5 to Score",
    # Names and case
    "add 1 to top speed",
    "add 1 to Top speed",
    "add 1 to top_speed",
    "add 1 to topSpeed",
    "add 1 to luck",
    "add 1 to Score.",
    "add Rival.Wear to Score",
    "add Rival’s Wear to Score",
    "set Wear to Score-1",
    "set Ready to True",
    "Set Wear to 3",
    "Subtract 1 from Wear",
    "End The Game",
    "if Wear Is 0: finish",
    "If Wear is 0: finish",
    "add 1 To Score",
    "Each Team In Turn\n  finish",
    "If Ready\n  finish",
    "if Ready\n  finish\nElse\n  Rest",
    # Comparing and sums
    "if Wear === 0: finish",
    "if Wear = 0: finish",
    "if Wear != 0: finish",
    "if Wear ≠ 0: finish",
    "if Wear isn’t 0: finish",
    "if Score => 10: finish",
    "if Score is greater than or equal to 10: finish",
    "if Score is 10 or more: finish",
    "if Wear is less than or equal to 3: finish",
    "if Wear is 3 or less: finish",
    "if Score is greater than 10: finish",
    "if Wear is less than 3: finish",
    "if Wear equals 0: finish",
    "if Wear is between 1 and 5: finish",
    "if Wear is 0 && Ready: finish",
    "if Wear is 0 || Ready: finish",
    "if !Ready: finish",
    "if (Wear == 0 && Score != 3) {\n  finish\n}",
    "set Ready to true",
    "let Leader = null",
    "set Wear to Score x 2",
    "set Wear to Score plus 2",
    "set Wear to half of Score",
    "set Wear to max(Wear, Score)",
    "set Wear to len(Members)",
    "set Wear to random(1, 6)",
    "add 1 to my Score",
    "let Fit = Members where Stamina is above 0",
    # Steps
    "Wear = 3",
    "set Wear = 3",
    "Wear is 3",
    "Wear += 1",
    "Wear++",
    "Wear -= 2",
    "Wear = Wear - 1",
    "increase Score by 2",
    "reduce Wear by 2",
    "gain 3 Score",
    "gain a point",
    "if Score is 0: add 1 to Score, lose 1 Score",
    "lose 2 Wear",
    "subtract 2 to Wear",
    "add 1 too Score",
    "add Score",
    "var Gap = 3",
    "let Gap be 3",
    "roll 2d6",
    "Pips = roll 2d6",
    'print("Well done!")',
    'say "You have " + Wear',
    "move 3 spaces",
    "move forward 3",
    "if Ready\n  finish\nelse\n  Rest",
    "if Ready\n  finish\nelif Wear is 0\n  Rest",
    "if Ready: finish\notherwise Rest",
    "Rest\notherwise: finish",
    "if Wear is 0 then\n  finish",
    "if Wear is 0 then finish",
    "if Wear is 0, finish",
    "if Wear is 0 finish",
    "finish if Wear is 0",
    "if Ready: if Wear is 0: finish",
    "if Ready\n  finish\nend if",
    "if Ready\n  finish\nend",
    "while Wear is above 0\n  subtract 1 from Wear",
    "for i in range(3):\n  Rest",
    "for each Member in Members\n  add 1 to Stamina",
    "every racer\n  finish",
    "make Control against 10\non a success: finish",
    "make Control against 10\nif you fail: finish",
    "return",
    "miss a turn",
    "go to square 5",
    "win the game",
    "select Rival from the rivals",
    "draw a card",
    "shuffle Members",
    "make a Control check against 10",
    "make Control vs 10",
    "Rest()",
    "Accident(3)",
    "call Rest",
    "set Wear to Bonus(2, 3)",
    "add 1 to Score and add 1 to Wear",
    "drop out",
    "Whoever is furthest behind gets another go.",
    "Rest\nonly if Ready",
    "Rest\nrule Stop: finish",
    "prefer Rest",
    "| Roll | Effect |",
    "if this team is in the lead: finish",
    "if this team is on space 5: finish",
    "add 2 * the number of Members whose Stamina is 1 to Score",
    "each rival: subtract 1 from Wear",
]

DECLARATIONS = [
    "extend table Mishaps",
    "replace Laps = 5",
    "def Sprint():\n  finish",
    "Rule Sprint\n  finish",
    "rul Sprint\n  finish",
    "rule Sprint:\n  finish",
    "rule Sprint",
    "rule Crash(Damage)\n  finish",
    "rule Chutes and Ladders: finish",
    "rule Hit the Wall\n  finish",
    'rule "Hit Hard"\n  finish',
    "rule sprint\n  finish",
    "class Horse\n  Legs: number",
    "import l5r",
    "Laps = 3",
    "setting Laps: 3",
    "setting Laps",
    "setting Laps = 3\n  add 1 to Laps",
    "ladder Size: [Small, Large]",
    "Extend team\n  Luck: number, usually 0",
    "extend team\n  Luck: 0",
    "extend team\n  Luck: int",
    "extend team\n  Luck: number = 0",
    "extend team\n  Luck: number starting at 0",
    "extend team\n  Luck: track from 10 to 0",
    "extend team\n  Luck",
    "extend team\n  add 1 to Wear",
    "ready team Red\n  Wear: 3",
    "team Red\n  Wear is 3",
    "every turn\n  finish",
    "at the start\n  finish",
    "if Wear is 0: finish",
    "when Score reaches 10: finish",
    "add 1 to Score",
    "The first sled to reach the bottom wins.",
    "the sled with the most Score wins",
    '"The first sled home wins."',
    "check Luck\n  target 7",
    "offer Push\n  up to 3",
    "table Luck\n  | Roll |\n  | 1-6 |",
    "table Luck, roll d6",
    "table Luck, roll d6\n  | Roll | Effect |\n  | 1-6 | Score += 1 |",
    "table Luck, roll d6\n  | Roll | Effect |\n  | 1-6 | The sled tips over and everyone laughs. |",
    "table Luck, roll d6\n  | Roll | Says |\n  | 1-6 | This | or that |",
    "route Hill\n  | Place | At |\n  | Top | 0 |",
    "modifier Ice: +5 to the target of Control",
    'rule Sprint\n  "A long tale that goes on\n  and on, and is never closed.\n  finish',
    'ruling "' + "On and on. " * 20 + '" twice "' + "And on. " * 20 + '"',
]

FIRST_LINES = [
    'game "Sled Race"',
    'game "Sled Race" for 2-6 teams',
    'game "Sled Race" for 2 to 6',
    "game Sled Race for 2 to 6 teams",
    "Game: Sled Race",
    "Sled Race",
]


def told(text):
    with pytest.raises(Fault) as found:
        load_texts({"game.race": text + "\n" + GAME})
    (problem,) = found.value.problems
    assert problem.span and problem.hint
    return str(problem)


def label(lines):
    return " ".join(lines.split())[:60]


@pytest.mark.parametrize("lines", STEPS, ids=label)
def test_step(lines, snapshot):
    assert f"{lines}\n\n{told(HEADING + 'rule Go' + chr(10) + indent(lines, '  '))}" == snapshot


@pytest.mark.parametrize("lines", DECLARATIONS, ids=label)
def test_declaration(lines, snapshot):
    assert f"{lines}\n\n{told(HEADING + chr(10) + lines)}" == snapshot


@pytest.mark.parametrize("line", FIRST_LINES)
def test_first_line(line, snapshot):
    assert f"{line}\n\n{told(line)}" == snapshot
