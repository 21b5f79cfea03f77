"""Shortcuts for large games give the plain answer, and their steps grow no faster than the game."""

import operator

import pytest

from helpers import game, silently

CREW = """
kind Sailor
  Grit: track down to 0
team
  Crew: list of Sailor
  Fit = number of Crew whose Grit {test}
  Seen: tally
ready team Gull
  Crew
    | Name | Count | Grit |
    | Bo   | {count} | 4    |
when Fit is below 0: finish
each round
  each team
    {step}
    set Seen to Seen * 10 + Fit
  if the round is {rounds}: end the game
"""
COMPARISONS = {
    "is above": operator.gt,
    "is at least": operator.ge,
    "is below": operator.lt,
    "is at most": operator.le,
    "is": operator.eq,
    "is not": operator.ne,
}
CHANGE = "each Sailor in Crew: subtract 1 from Grit"
SHARE = "share 1 among Crew, taken from Grit\n      split Evenly by the most Grit"


def played(text, *, narrated=False):
    ruleset = game(text)
    one = silently(ruleset, ruleset.ready_teams, [None], narrated=narrated)
    one.play()
    return one


def seen(one):
    return one.maker.read(one.teams[0], one.ruleset.team.fields["Seen"])


@pytest.mark.parametrize("step", [CHANGE, SHARE], ids=["change", "share"])
@pytest.mark.parametrize("words", COMPARISONS)
def test_a_count_of_members_follows_a_stat_across_its_threshold(words, step):
    text = CREW.format(test=f"{words} 2", count=1, step=step, rounds=4)
    expected = int("".join(str(int(COMPARISONS[words](grit, 2))) for grit in (3, 2, 1, 0)))
    assert seen(played(text)) == seen(played(text, narrated=True)) == expected


def test_changing_every_member_takes_steps_in_line_with_their_number():
    few, many = (
        played(CREW.format(test="is above 0", count=count, step=CHANGE, rounds=2)) for count in (200, 2000)
    )
    assert many.budget.spent < 11 * few.budget.spent


def test_each_roll_finds_its_row_in_a_long_table():
    rows = "".join(f"  | {2 * n - 1}-{2 * n} | set Seen to {n} |\n" for n in range(1, 24))
    one = played(
        "team\n  Seen: tally\nready team Gull\ntable Omens for Total, roll d1 + Total\n  | Roll | Effect |\n"
        f"  | 0 or less | set Seen to 0 |\n{rows}  | 47+ | set Seen to 24 |\neach round\n  each team\n"
        + "".join(
            f"    roll on the Omens for {total - 1}\n    if Seen is not {(total + 1) // 2}: finish\n"
            for total in range(49)
        )
        + "  end the game"
    )
    assert one.active and seen(one) == 24
