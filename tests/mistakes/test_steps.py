"""Steps, questions and rules that are used in the wrong way."""

import pytest

from mistakes.telling import as_a_rule, mistake_and_mend

STEPS = {
    "rule with a stray word": "Mend« for 2→»",
    "table with too little": "roll on Luck«→ for 2»\n\ntable Luck for Stake, roll d6\n  | Roll |\n  | 1-6 |",
    "holding a check": "hold «Control→Shove» among the teams as Best",
    "raising a number": "«raise Wear by 1→add 1 to Wear»",
    "for with a list": "«for→each Member in» Members: add 1 to Strength",
    "changing a whole list": "«add 1 to Strength of Members→each Member in Members: add 1 to Strength»",
    "changing a local name": "let Gap = 1\nadd Gap to «Gap→Wear»",
    "changing the round": "add 1 to «the round→Wear»",
    "text after a step": 'finish« "at last"→»',
    "rerolling nothing": "«→roll 2d6 as Pips\n»reroll Pips",
    "outcome that names its check": "make Control against 5\non success« of Control→»: finish",
    "tie in a check": "make Control against 5\non «a tie→success if the margin is 0»: finish",
    "success with a capital": "make Control against 5\non «Success→success»: finish",
    "menu for the GM": "«the GM chooses→choose» Rest or Push",
    "rule in a menu": "choose Rest or Wait\n\n«rule→action» Wait: finish",
    "action listed twice": "choose Rest«, Rest→» or Push",
    "actions of a team and a member": "choose Rest or Bark\n\naction Bark« by a Member→»: add 1 to Wear",
    "action of a card": "choose Burn or nothing\n\naction Burn« by a Card→»: finish",
    "number with no bounds": "choose Bid «as number→from 1 to 10»",
    "answers that are not declared": 'choose Meal as «Fish→"Fish"» or "Biscuit"',
    "a number for each": "«choose a Strength for each of Members→each Member in Members\n"
    "  choose Effort from 1 to 3\n  set Strength to Effort»",
    "a prompt for each": 'choose a Rank for each of Hand«, asking "Which?"→»',
    "sharing from a shared stat": "share 3 among Members, taken from «Storm→Strength»",
    "usual vote": "vote among the teams for Captain from the teams,\n"
    "  ties going to the most Wear«, usually this team→»",
}
DECLARATIONS = {
    "action with a parameter": "action Ram« against Rival→\n  choose Rival from the rivals»\n  finish",
    "offer with a parameter": "offer Dig In« for Times→\n  up to 3»\n  gives +1 to the roll",
    "phase by a member": '«phase→rule» Dawn by a Member: say "Up!"',
    "offered beside a rule": "action Wait\n  offered beside «Mend→Rest»\n  finish",
    "only if in a rule": "rule Go\n  «only if Wear is 0\n  →if Wear is 0\n    »finish",
    "once in set-up": 'setup\n«  once per game\n→»  say "Go!"',
    "once for the GM": "GM action Calm\n  «once per game→only if Storm is above 0»\n  set Storm to 0",
    "modifier inside another check": "check Leap\n  roll d6\n  target 4\n"
    '  modifier "Wind": +1 to the roll« of Control→»',
    "modifier of nothing": 'modifier "Wind": +1 to the roll«→ of Control»',
    "allowance on nothing": "offer Dig In\n  gives +1 to the roll\nallow Dig In«→ on Control»",
    "unknown offer": "allow Dig In on Control«→\noffer Dig In\n  gives +1 to the roll»",
    "offer with no giver": "offer Treat by a Member\n  gives +1 to the roll\n"
    "allow Treat«→ from Members» on Control",
    "modifier against no team": "check Theft«→ against Mark (a team)»\n  roll d6\n  target 4\n"
    'modifier "Guard": -1 to the roll of Theft against this team',
    "target of a contest modified": 'modifier "Wind": +1 to the «target→roll» of Shove',
    "contest with a target": "contest Tug\n  roll d6«\n  target 4→»",
    "check with no target": "check Leap\n  roll d20«→\n  target 15»",
    "contest with a grade": "contest Tug\n  roll d20\n"
    "  «success if 20 is in the faces→on success if 20 is in the faces: finish»",
    "grade after the last": "check Leap\n  roll d6\n«  failure\n→»  success if the roll is 6«→\n  failure»",
    "grade of both results": "check Leap\n  roll d6\n  success as Close if the roll is 4\n"
    "  failure as «Close→Near» if the roll is 3",
    "success beside a grade": "check Leap\n  roll d6\n  success as Triumph if the roll is 6\n"
    "  on Triumph: finish\n  on «→any other »success: Mend",
    "preference for no question": "rule Go: choose Bid from 1 to 5\nstrategy Bold\n  prefer 5«→ as Bid»",
    "unknown strategy": "ready team Red\n  plays Bold«→\nstrategy Bold\n  prefer Push»",
    "unknown ready team": 'example "Test"\n  given team Red\n  then Wear is 10«→\nready team Red»',
    "results that list things": "«results→standings» show Rank for each of Discards",
}


@pytest.mark.parametrize("name", STEPS)
def test_step(name, snapshot):
    assert mistake_and_mend(as_a_rule(STEPS[name])) == snapshot


@pytest.mark.parametrize("name", DECLARATIONS)
def test_declaration(name, snapshot):
    assert mistake_and_mend(DECLARATIONS[name]) == snapshot
