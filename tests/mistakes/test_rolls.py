"""Mistakes with advantage and single dice."""

import pytest

from mistakes.telling import mistake_and_mend

DECLARATIONS = {
    "advantage on two dice": 'modifier "Big": advantage on «Shove→Control»',
    "advantage on a pool": 'check Leap\n  roll «(Wear)d6→d6 + Wear»\n  target 4\n  modifier "Big": advantage',
    "advantage on an action's two dice": 'action Leap: make Jump\nmodifier "Big": advantage on Leap\n'
    "check Jump\n  roll «d20 + d4→d20»\n  target 4",
    "advantage offered on two dice": "offer Luck\n  gives advantage\nallow Luck on «Shove→Control»",
    "advantage afterwards": "offer Luck\n  gives advantage«, after a failure→»",
    "advantage on nothing": 'modifier "Big": disadvantage«→ on Control»',
    "die for its face": "check Leap\n  roll d20\n  success if «the d20 is 20→20 is in the faces»",
    "die for its total": "rule Go\n  «if d6 is 6→roll d6 as Result\n  if Result is 6»: Mend",
    "a natural roll": "check Leap\n  roll d20\n  target 9\n"
    "  «on a natural 20: finish→success as Triumph if 20 is in the faces»",
    "a condition in a cell": "table Luck, roll d2\n  | Roll | Effect |\n"
    "  | 1-2 | «if Wear is 0: finish→Mend» |",
    "two steps on a line": "rule Go\n  set Wear to 1«, →\n  »set Wear to 2",
    "a natural roll in a grade": "check Leap\n  roll d20\n"
    "  success if «the roll is a natural 20→20 is in the faces»",
    "too many dice in a setting": "setting Pool = («50000→50»)d6",
}


@pytest.mark.parametrize("name", DECLARATIONS)
def test_declaration(name, snapshot):
    assert mistake_and_mend(DECLARATIONS[name]) == snapshot
