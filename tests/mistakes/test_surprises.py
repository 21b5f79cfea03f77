"""Lines that once checked clean and did something else than they say, or whose hint led nowhere."""

import pytest

from helpers import played, stat
from mistakes.telling import checked, mistake_and_mend
from racedsl.check.texts import load_texts
from racedsl.diagnostics.problems import Fault

BOARD = "\nboard Lane, 9 spaces"
ROUTE = "route Hill, in yards\n«INDENT»| Place | At |\n«INDENT»| Foot | 0 |\n«INDENT»| Top | 10 |\n"
EACH = "rule Go\n  each Member in Members"
CAUTION = "\nallow Caution on Control"

CASES = {
    "a space after a course's rows": ROUTE.replace("«INDENT»", "  ") + "« →»setup\n  set Storm to 1",
    "two spaces after deeper rows": ROUTE.replace("«INDENT»", "    ") + "«  →»setup\n    set Storm to 1",
    "a space after a bare board": "board Lane, 9 spaces\n« →»setup\n  set Storm to 1",
    "a space before a ruling": 'setting Laps = 2\n« →»ruling "Ties stand."',
    "a member moves": f"{EACH}\n    «→for this team: »move Strength{BOARD}",
    "a member drops out": 'rule Fall by a Member\n  «→for this team: »drop out as "Hurt"',
    "members by their distance": f"{EACH}, by the most «distance travelled→Strength»: Mend{BOARD}",
    "a member's space": f'rule Go\n  each Runner in Members: say "{{«the space→Strength» of Runner}}"{BOARD}',
    "a test that is not about the items": 'rule Go: say "{the rivals whose «Storm→Wear» is 0}"',
    "advantage twice": f"offer Caution\n«  up to 2\n→»  gives advantage\n  subtract 1 from Wear{CAUTION}",
    "advantage from each member": "offer Help by a Member\n  gives advantage\n  subtract 1 from Strength\n"
    "allow Help from Members«→, at most 1» on Control",
    "outcomes of a contest that is only held": "rule Go: hold Race among the teams as Best\n"
    "contest Race\n  roll d20«\n  on success: add 1 to Wear→»",
    "a column of counts": "deck Court, each a Card\n  | Name | «Qty→Count» |\n  | Ace | 3 |\n  | Duke | 2 |",
    "a sum with a space": "rule Go\n  let Corner = the last of the spaces\n"
    f"  go to space («→the space of »Corner - 1){BOARD}",
    "a narrowed list as an amount": "rule Go: add «→(»the number of the teams whose Wear is 0«→)» to Wear",
    "a narrowed list to put": "rule Go: put «→(»the rivals with the most Wear«→)» in Foes",
}


@pytest.mark.parametrize("name", CASES)
def test_surprise(name, snapshot):
    assert mistake_and_mend(CASES[name]) == snapshot


def gold_after(steps, declarations=""):
    text = (
        'game "Test" for 2 teams\nboard Lane, 8 spaces\n  | Space | Toll |\n  | 5 | 7 |\n'
        "extend space\n  Toll: number, usually 0\n"
        "team\n  Gold: number, starting at 0\n  Luck: number, starting at 0\n"
        f"each round\n  each team in turn: Go\n  end the game\nrule Go: {steps}\n{declarations}"
    )
    return stat(played(load_texts({"game.race": text}))[0], "Red", "Gold")


@pytest.mark.parametrize(
    ("steps", "gold"),
    [
        ("move 2, set Gold to the number of the spaces whose space is above 1", 7),
        ("move 2, set Gold to the number of the spaces whose space is above (the space of this team)", 6),
        (
            "let End = the last of the spaces, go to space (the space of End - 1), set Gold to the space",
            7,
        ),
        ("let Corner = the last of the spaces, go to the space of Corner, set Gold to the space", 8),
        ("let Aim = 5, set Gold to Toll of space Aim", 7),
        ("set Gold to the number of the teams whose Gold is 0 and (Luck is 0 or Luck is 1)", 2),
        ("set Gold to the number of the teams whose Gold is 0 and (Luck is 2 or Luck is 1)", 0),
        ("set Gold to the number of the spaces whose space is either 1, 4 or 20", 2),
    ],
)
def test_the_value(steps, gold):
    assert gold_after(steps) == gold


def test_a_deck_whose_column_is_called_count_has_all_its_cards():
    ruleset = checked(CASES["a column of counts"].replace("«Qty→Count»", "Count"))
    assert sum(card.count for card in ruleset.decks[0].cards) == 5


def branches(first, last):
    return "".join(
        f"  {'otherwise ' * (number > first)}if Luck is {number}: set Gold to {number}\n"
        for number in range(first, last)
    )


def test_too_many_branches(snapshot):
    with pytest.raises(Fault) as found:
        gold_after("Sort", f"rule Sort\n{branches(0, 200)}")
    assert str(found.value) == snapshot


def test_branches_go_on_in_other_rules():
    rules = "  otherwise: Sort {0}\nrule Sort {0}\n"
    sort = "".join(
        rules.format(first) * bool(first) + branches(first, first + 50) for first in range(0, 200, 50)
    )
    assert gold_after("set Luck to 199, Sort", f"rule Sort\n{sort}") == 199


def test_each_member_moves_the_team_where_it_says_so():
    crew = "kind Rider\n  Legs: number\nextend team\n  Riders: list of Rider\n"
    crew += "".join(
        f"ready team {name}\n  Riders\n    | Name | Count | Legs |\n    | Al | 2 | 3 |\n"
        for name in ("Red", "Blue")
    )
    ride = "rule Ride\n  each Rider in Riders\n    for this team: move Legs\n"
    assert gold_after("Ride, set Gold to the space", crew + ride) == 6


def test_a_move_back_on_a_board_can_stop():
    assert (
        gold_after("move 7, move back 4, stopping at any space whose Toll is 7, set Gold to the space") == 5
    )
