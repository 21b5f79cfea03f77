"""Mistakes that show only when a game is played, or its examples are run."""

from textwrap import indent

import pytest

from helpers import played
from mistakes.telling import as_a_rule, checked, mistake_and_mend
from racedsl.runners.examples import run_example

IN_PLAY = {
    "empty list": "«→if the number of Members is above 0: »set Wear to the highest Strength of Members",
    "stat of none": "let Foe = the first of Foes\n«→if Foe is not none: »set Wear to Wear of Foe",
    "space off the board": "go to space «41→40»\n\nboard Track, 40 spaces",
    "deal past the discards": "deal «→up to »3 from Stock to Hand\n\nextend shared\n"
    "  Stock: zone of Card, starting with Pack, refilled from Discards",
    "row of a list in a zone": "put «Loose→Pile» in Discards\n\nextend shared\n  Loose: list of Card\n"
    "    | Name |\n    | Joker |",
    "advantage on a stat's two dice": "make Leap\n\ncheck Leap\n  roll Legs\n  target 4\n"
    '  modifier "Big": advantage\nextend team\n  Legs: dice, usually «2d6→d6»',
    "sheet past its track": "finish\n\nextend team\n  Luck: track up to 6\nready team Red\n  Luck is «9→6»",
    "sheet with too few picks": "finish\n\nextend team\n  Gears: pick 2 of Speed\nready team Red\n"
    "  Gears «is Slow→are Slow and Fast»",
}
EXAMPLES = {
    "claim that fails": "when Push\nthen Wear is «8→9»",
    "list that differs": "given Members\n  | Name | Count |\n  | Ichi | 2 |\n"
    "then Strength of Members are 1, «2→1»",
    "roll never needed": "when Push«\n  rolling 3→»",
    "answer refused": 'when choose Bid from 1 to 5\n  answering "«9→5»"',
    "answer not refused": 'when choose Bid from 1 to 5\n  refusing "«5→9»"\n  answering "1"',
    "question not answered": 'when choose Bid from 1 to 5«→\n  answering "1"»',
    "card not in the pile": 'when deal 1 from Pile to Hand\n  drawing "«Joker→High»"',
    "roll not given": "when make Control against 5«→\n  rolling 7»",
    "roll out of reach": "when make Control against 5\n  rolling «21→20»",
    "total for faces": "when\n  roll 2d6 as Pips\n  if the faces of Pips show doubles: Push\n"
    "  «rolling 6→showing 3, 3»",
    "face out of reach": "when roll 2d6 as Pips\n  showing 3, «7→6»",
    "target of no check": "when «Push→make Control against 5\n  rolling 7»\nthen the target is 5",
    "too many of a card": "given Hand are Low and «Low→High»\nthen Wear is 10",
}


CUT_SHORT = {
    "game ends with rolls left": 'game "Test" for 2 teams\nready team Red\nready team Blue\n'
    'when Wear is 9 and the rivals is empty: end the game\nexample "Test"\n  given team Red«→ and Blue»\n'
    "  when\n    Push\n    make Control against 5\n    rolling 7",
    "team leaves before a claim": 'when Wear is «9→0»: drop out as "Worn"\nexample "Test"\n'
    "  when\n    Push\n    Mend\n  then Wear is 10",
}


def play(text):
    played(checked(f"{text}\neach round\n  each team in turn: Go\n  end the game"))


def run_examples(text):
    ruleset = checked(text)
    for example in ruleset.examples:
        run_example(ruleset, example)


@pytest.mark.parametrize("name", IN_PLAY)
def test_play(name, snapshot):
    assert mistake_and_mend(as_a_rule(IN_PLAY[name]), play) == snapshot


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, snapshot):
    assert mistake_and_mend(f'example "Test"\n{indent(EXAMPLES[name], "  ")}', run_examples) == snapshot


@pytest.mark.parametrize("name", CUT_SHORT)
def test_example_cut_short(name, snapshot):
    assert mistake_and_mend(CUT_SHORT[name], run_examples) == snapshot


def test_a_game_with_no_ending(snapshot):
    case = 'each round: say "Again"«→\nwhen the round is 30: end the game»'
    assert mistake_and_mend(case, lambda text: played(checked(text))) == snapshot


def test_rerolling_some_of_mixed_dice(snapshot):
    case = (
        "check Leap\n  roll d6 + «d8→1»\n  target 20\n  allow Luck\n"
        "offer Luck\n  gives a reroll of the faces below 3, after any roll\n"
        'example "Test"\n  when make Leap\n    showing 1«, 1→»\n    answering "«yes→no»"'
    )
    assert mistake_and_mend(case, run_examples) == snapshot
