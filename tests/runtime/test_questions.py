import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from racedsl.runtime.pieces import Piece
from racedsl.runtime.questions.forms import PickNumber, PickOne, PickSome, WrongAnswer
from racedsl.runtime.questions.sharing import ShareOut

ABOUT = {"name": "Test", "prompt": "Which?", "team": None}
ACTIONS = ["Move Straight", "Increase Speed", "Decrease Speed", "Turn"]


class Member(Piece):
    __slots__ = ("stamina",)


def share_out(amount, staminas, groups=("Ichi", "Ni", "Hand", "Hand")):
    members = []
    for number, stamina in enumerate(staminas):
        member = Member()
        member.group = groups[number] if number < len(groups) else "Crowd"
        member.name = member.group if number < 2 else f"{member.group} {number - 1}"
        member.stamina = stamina
        members.append(member)
    splits = {"Evenly": None, "Sorted": lambda member: -member.stamina}
    return ShareOut(
        **ABOUT, amount=amount, room={each: each.stamina for each in members}, slot="stamina", splits=splits
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("2", "Increase Speed"), ("TURN", "Turn"), ("dec", "Decrease Speed"), ("straight", "Move Straight")],
)
def test_an_option_by_number_name_or_start(typed, meant):
    assert PickOne(**ABOUT, options=ACTIONS).read(typed) == meant


@pytest.mark.parametrize(
    ("question", "typed", "message"),
    [
        (PickOne(**ABOUT, options=ACTIONS), "speed", "could be Increase Speed or Decrease Speed"),
        (PickOne(**ABOUT, options=ACTIONS), "5", "from 1 to 4"),
        (PickSome(**ABOUT, options=ACTIONS, fewest=0, most=2), "1 2 3", "at most 2, not 3"),
        (PickSome(**ABOUT, options=ACTIONS, fewest=0, most=2), "turn, 4", "only once"),
        (PickNumber(**ABOUT, low=1, high=3), "two", "from 1 to 3"),
        (share_out(5, [3, 3, 2, 2]), "4, 1, 0", "Ichi can take 3 at most"),
        (share_out(5, [3, 3, 2, 2]), "Ni 1, Hand 2", "comes to 3, and there are 5"),
        (share_out(5, [3, 3, 2, 2]), "3, 2", "2 amounts for 3 rows"),
    ],
)
def test_a_wrong_answer_says_what_would_do(question, typed, message):
    with pytest.raises(WrongAnswer, match=message):
        question.read(typed)


@pytest.mark.parametrize(
    ("typed", "shares"),
    [("2, 0, 3", {"Ichi": 2, "Hand 1": 2, "Hand 2": 1}), ("ni 3, hand 2 2", {"Ni": 3, "Hand 2": 2})],
)
def test_shares_by_row_or_by_name(typed, shares):
    question = share_out(5, [3, 3, 2, 2])
    assert question.written(question.read(typed)) == shares


@given(
    staminas=st.lists(st.integers(1, 9), min_size=1, max_size=12),
    amount=st.integers(0, 80),
    seed=st.integers(),
)
def test_every_way_of_sharing_is_legal_and_survives_the_journal(staminas, amount, seed):
    question = share_out(amount, staminas)
    assert question.split("Evenly") == question.split("Sorted")
    for shares in (question.usual(), question.at_random(Random(seed))):
        assert sum(shares.values()) == min(amount, sum(staminas))
        assert question.restored(json.loads(json.dumps(question.written(shares)))) == shares
    assert [member.stamina for member in question.room] == staminas
