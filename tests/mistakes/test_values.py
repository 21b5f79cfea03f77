"""Values of the wrong sort, and names that mean nothing where they stand."""

import pytest

from mistakes.telling import as_a_rule, mistake_and_mend

STEPS = {
    "number as a condition": "if «Wear→Wear is above 0»: finish",
    "text as a number": 'set Wear to «"full"→3»',
    "rung as a number": "add «Pace→TN of Pace» to Wear",
    "rung with no numbers": "add «Low→3» to Wear",
    "number as dice": "roll «6→2d6» as Pips",
    "number as text": 'set Name to «Wear→"Down to {Wear}"»\n\nextend team\n  Name: text',
    "number as a team": "«→choose Rival from the rivals\n»make Shove against «3→Rival»",
    "number as a member": "«→choose Chosen from Members\n»Fall for «1→Chosen»\n\n"
    "rule Fall for Member: finish",
    "members as teams": "hold Shove among «Members→the teams» as Best",
    "teams as cards": "if «the rivals→Hand» holds a Pair: finish\n\n"
    "hands Set, up to 3 cards by Rank\n  | Set | Pattern |\n  | Pair | 2 of one Rank |",
    "hand against a number": "if the best Set in Hand is above «3→the best Set in Pile»: finish\n\n"
    "hands Set, up to 3 cards by Rank\n  | Set | Pattern |\n  | Pair | 2 of one Rank |",
    "none against a number": "if «none is 3→the first of Foes is none»: finish",
    "percentage as a number": "set Wear to 50«%→»",
    "list as a number": "set Wear to «→total »Strength of Members",
    "list as one thing": "make Shove against «→the first of »the rivals",
    "number as a list": "choose Rival from «Wear→the rivals»",
    "narrowing rungs": "let Some = Speed «whose TN is 5→that are Slow»",
    "order of a list": "if «→the number of »Members is above 2: finish",
    "order of yes or no": "if Dazed is «above →»no: finish",
    "chance against a number": "if the chance of Try is above 50«→%»: finish\n\n"
    "action Try: make Control against 5",
    "chance of no check": "if the chance of Try is above 50%: finish\n\n"
    "action Try: «finish→make Control against 5»",
    "total of things": "set Wear to total «→Strength of »Members",
    "no member in view": '«→each Member in Members: »say "{this Member}"',
    "faces of no roll": "«→roll 2d6 as Pips\n»if the faces«→ of Pips» show doubles: finish",
    "faces of a number": "«let Pips = 3→roll 2d6 as Pips»\nif the faces of Pips show doubles: finish",
    "margin outside an outcome": "«→make Control against 5\non success: »add the margin to Wear",
    "roll outside an outcome": "«add the roll→roll 2d6 as Pips\nadd Pips» to Wear",
    "definition with nothing": "add «Twice→(Twice using 2)» to Wear\n\ndefine Twice using Level = Level * 2",
    "definition with too much": "set Wear to Twice using 2« and 3→»\n\ndefine Twice using Level = Level * 2",
    "chart with nothing": "set Wear to «Clash→(Clash using Slow and Slow)»\n\nchart Clash\n"
    "  | | Slow | Fast |\n  | Slow | 1 | 2 |\n  | Fast | 3 | 4 |",
    "chart with one rung": "set Wear to Clash using Slow«→ and Slow»\n\nchart Clash\n"
    "  | | Slow | Fast |\n  | Slow | 1 | 2 |\n  | Fast | 3 | 4 |",
    "rung of two ladders": "if «Slow is Pace→Pace is Slow»: finish\n\nladder Wit: Slow, Quick",
    "column alone": "add TN«→ of Pace» to Wear",
    "grade as a value": "make Leap\n«if→on» Triumph: finish\n\ncheck Leap\n  roll d6\n"
    "  success as Triumph if the roll is 6",
    "stat of a number": "add Wear« of Storm→» to Wear",
    "rating in a number": "add the rating in «Wear→Gauge» to Wear\n\nladder Gauges: Wear, Pull\n"
    "define Gauge = the first of Gauges",
    "rating in unlike stats": "add the rating in Gauge to Wear\n\nladder Gauges: Wear, «Dazed→Pull»\n"
    "define Gauge = the first of Gauges",
    "using with no brackets": "add «→(»Twice using 2«→)» to Wear\n\ndefine Twice using Level = Level * 2",
    "name taken": "let «Wear→Gap» = 3",
    "empty braces": 'say "Down to {« →Wear»}"',
    "unknown stat": "add 1 to Glory\n\n«→extend team\n  Glory: number, starting at 0»",
    "unknown stat of a member": "add total Zeal of Members to Wear\n\n«→extend Member\n"
    "  Zeal: number, usually 0»",
    "unknown rule": "Celebrate\n\n«→rule Celebrate\n  finish»",
    "unknown action": "choose Rest or Gallop\n\n«→action Gallop\n  finish»",
    "unknown check": "make Leap\n\n«→check Leap\n  roll d20\n  target 10»",
    "unknown contest": "hold Initiative among the teams as Best\n\n«→contest Initiative\n  roll d20»",
    "unknown table": "roll on Luck\n\n«→table Luck, roll d6\n  | Roll |\n  | 1-6 |»",
    "unknown definition": "set Wear to Boost using 2\n\n«→define Boost using Level = Level + 1»",
    "unknown die": "roll 3 Bone as Omens\n\n«→die Bone: Hit, Miss»",
    "unknown rung among many": "if Monday is «Zzz→Friday»: finish\n\n"
    "ladder Day: Monday, Tuesday, Wednesday, Thursday, Friday",
    "unknown feature": 'reveal «Lucky→"Lucky"»',
}
DECLARATIONS = {
    "setting from play": "setting Goal = «the round→3»",
    "setting divided by zero": "setting Goal = 6 / «0→2»",
    "setting of too many dice": "setting Pool = 2d6 * «99999999999999 * 99999999999999→10»",
    "table of too many dice": "table Luck, roll («50000→5»)d6\n  | Roll |\n  | 1+ |",
    "setting past its limit": "setting Laps = «12→9», at most 9",
    "chances outside an example": "table Luck, roll d2\n  | Roll |\n  | 1 |\n  | 2 |\n"
    '«define Odds = the chances of Luck→example "Even"\n  then the chances of Luck are 50%, 50%»',
    "no team in view": "setup\n  «→each team in turn: »finish",
    "rule with no team in view": "setup\n  «→each team in turn: »Mend",
}


@pytest.mark.parametrize("name", STEPS)
def test_step(name, snapshot):
    assert mistake_and_mend(as_a_rule(STEPS[name])) == snapshot


@pytest.mark.parametrize("name", DECLARATIONS)
def test_declaration(name, snapshot):
    assert mistake_and_mend(DECLARATIONS[name]) == snapshot
