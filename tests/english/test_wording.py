"""Turns of phrase where a reader could get a different result from the engine's."""

import pytest

from racedsl.check.texts import load_texts
from racedsl.dice import parse_dice
from racedsl.english.log.narration import target_in_full
from racedsl.english.rules.contents import contents
from racedsl.english.rules.declarations import card_entry
from racedsl.english.rules.order import order_of_play
from racedsl.english.rules.secrecy import VEIL
from racedsl.files.loading import load_game
from racedsl.runtime.records.attempts import Attempt, Part

TEAM = """
team
  Side: Side, usually Crew
  Gold: number, starting at 0
  Luck: number, starting at 0
  Soaked: yes or no, starting at no
  Lantern: yes or no, starting at no
ladder Side: Crew, Bandit
"""


def game(steps, more="", teams="teams"):
    turn = "".join(f"    {line}\n" for line in steps.split("\n"))
    return load_texts(
        {"x.race": f'game "X" for 2 {teams}{TEAM}each round\n  each team in turn\n{turn}{more}'}
    )


def text(ruleset, secrets=True):
    entries = [*order_of_play(ruleset, secrets=secrets), *contents(ruleset, secrets=secrets).values()]
    return "\n".join(map(str, entries))


@pytest.mark.parametrize(
    ("teams", "english"),
    [
        ("boats", "Each boat in turn adds 1 to its Gold."),
        ("witches", "Each witch in turn adds 1 to their Gold."),
        ("ponies", "Each pony in turn"),
        ("sheep", "Each sheep in turn"),
        ("rivals", "Each team in turn"),
    ],
)
def test_a_team_goes_by_the_authors_word(teams, english):
    assert english in text(game("add 1 to Gold", teams=teams))


@pytest.mark.parametrize(
    ("steps", "english"),
    [
        ("add 2d20kh1 to Gold", "two d20s, keeping the higher"),
        ("add 4d6dl1 + 2 to Gold", "four d6s, dropping the lowest, plus 2"),
        ("add 1 to Gold for 2 rounds", "for 2 rounds (this one counts only if its turn is still to come)"),
        (
            "set Soaked to no\nset Lantern to yes",
            "You no longer count as Soaked.\n    Tick your Lantern box.",
        ),
        ("if (the number of the rivals whose Gold is 0) is 0: finish", "you have no rivals whose Gold is 0"),
        ("if Gold is 1 and (Luck is 2 or Soaked): finish", "is 1, and either your Luck is 2 or you count as"),
        (
            "if not (Gold is 1 and (Luck is 2 or Soaked)): finish",
            "is not 1, or your Luck is not 2 and you do",
        ),
        ("repeat until Gold is 3: add 1 to Gold", "Until your Gold is 3, keep doing this:"),
        (
            "set Gold to 5 if Luck is 1, otherwise 3 if Luck is 2, otherwise 0",
            "that fits:\n      If your Luck is 1: 5.\n      If your Luck is 2: 3.\n      Otherwise: 0.",
        ),
    ],
)
def test_a_step(steps, english):
    assert english in text(game(steps))


def test_a_name_that_is_used_at_once_and_never_again_is_left_out():
    assert "Spare" not in text(game("let Spare = Luck + 1\nadd Spare to Gold"))
    assert "chooses its Gold, from 1 to 3." in text(game("choose Bid from 1 to 3\nset Gold to Bid"))


def test_a_name_is_kept_if_its_value_may_have_changed_or_is_used_again():
    assert "Note your Luck as the Old" in text(game("let Old = Luck\nset Luck to 0\nadd Old to Gold"))
    assert "Note your Luck as the Old" in text(game("let Old = Luck\nadd Old to Luck\nadd Old to Gold"))


def test_each_side_of_a_contest_adds_its_own():
    shove = 'contest Shove\n  roll d20 + Luck\n  modifier "Rich": +1 to the roll if Gold is above 3\n'
    english = text(game("choose Foe from the rivals\nmake Shove against Foe", shove))
    assert "Each side rolls 1d20 + its own Luck. The higher total wins; on a tie, neither does." in english
    assert "If a side’s Gold is above 3, that side adds 1 to the roll." in english


def test_a_dc_and_a_natural_twenty():
    save = "check Save against DC\n  roll d20 + Luck\n  target DC\n  success if 20 is in the faces\n"
    english = text(game("make Save against 12", save))
    assert "against DC 12" in english and "a natural 20" in english and "TN" not in english
    attempt = Attempt("Save", parse_dice("d20"), 12, target_parts=(Part("DC", 12),))
    assert target_in_full(attempt) == "DC 12"


def test_a_dc_from_a_ladder():
    ground = "ladder Ground\n  | Ground | DC |\n  | Firm | 10 |\n  | Soft | 15 |\n"
    save = "extend team\n  Footing: Ground\ncheck Save\n  roll d20\n  target DC of Footing\n"
    english = text(game("make Save", ground + save))
    assert "DC" in english and "TN" not in english


def test_a_trigger_for_one_side():
    english = text(game("add 1 to Gold", "when Side is Bandit and Gold is 3: finish\n"))
    assert "Bandit only: As soon as your Gold is 3, you finish." in english


SECRETS = """
extend team
  Tricks: list of Trick, secret
features Trick
  Loaded Dice
    "They never miss."
rule Gamble
  "Play a hand."
  ruling "Loaded Dice work only here."
  if Loaded Dice is in Tricks: Fleece
  otherwise: subtract 7 from Gold
  add 1 to Luck
  say "The dealer is a spy." to the GM
rule Fleece
  "Take the lot."
  add 99 to Gold
"""


def test_players_read_no_secret_feature_and_no_line_for_the_gm():
    ruleset = game('Gamble\nsay "The bridge is out." to the GM', SECRETS)
    whole, public = text(ruleset), text(ruleset, secrets=False)
    for secret in ("Loaded Dice", "Fleece", "99", "subtract 7", "spy", "bridge"):
        assert secret in whole and secret not in public
    assert f"Play a hand.\n  {VEIL}\n  Add 1 to your Luck.\n  {VEIL}" in public


QUEUE = """
shared
  Queue: list of team, starting empty
extend team
  Spot = the position in Queue
"""


@pytest.mark.parametrize(
    ("condition", "english"),
    [
        ("Spot is 1", "you are first in the Queue"),
        ("Spot is at least 3", "you are behind second place in the Queue"),
        ("the standing is below 4", "you are among the first 3 in the standings"),
        ("(Queue whose Spot is below Spot of this team) is empty", "that are ahead of you in the Queue"),
        ("this team is in (Queue with the most Spot)", "with the worst place in the Queue"),
        ("lowest Gold of the teams is above 2", "every team’s Gold is above 2"),
        ("lowest Gold of the teams is below 2", "any team’s Gold is below 2"),
        ("lowest Gold of the teams is 2", "the lowest Gold among the teams is 2"),
        ("this team is in (Queue whose Gold is above Luck)", "whose Gold is above the same team’s Luck"),
    ],
)
def test_a_comparison(condition, english):
    assert english in text(game(f"if {condition}: finish", QUEUE))


@pytest.mark.parametrize(
    ("mishap", "english"),
    [
        (
            "add 1 to Gold",
            "Failure: Unless you count as Soaked, add 1 to your Gold, then add 2 to your Luck.",
        ),
        ("set Soaked to yes", "Unless you count as Soaked after that, add 2 to your Luck."),
    ],
)
def test_a_guard_is_said_twice_only_if_its_answer_may_have_changed(mishap, english):
    more = f"""rule Slip: {mishap}
check Wade
  roll d6
  target 4
  on failure unless Soaked: Slip
  on failure unless Soaked: add 2 to Luck
"""
    assert english in text(game("make Wade", more))


def test_ending_the_turn_does_not_skip_what_comes_after():
    rest = "rule Rest\n  add 1 to Gold\n  end the turn\nafter Rest: add 1 to Luck\n"
    english = "End the turn, but still do whatever comes after Rest.\n  After Rest: Add 1 to your Luck."
    assert english in text(game("Rest", rest))


def test_a_cards_second_effect_does_not_hang_on_its_first():
    ruleset = load_game("mass-battle")
    cards = {card.name: card for deck in ruleset.decks for card in deck.cards}
    both, one = (str(card_entry(cards[each], ruleset)) for each in ("The Ancestors Wake", "Seize the Ridge"))
    assert "Whether or not there was anything to choose, add 5" in both and "Whether" not in one


@pytest.mark.parametrize(
    ("rule", "step", "english"),
    [
        ("Take Harm", "Take Harm for 1", "Take Harm for 1 Point."),
        ("Take Harm", "Take Harm for Gold + 1", "Take Harm for your Gold plus 1."),
        ("Heal", "Heal for Gold", "You Heal for your Gold."),
        ("Heal", "for the first of the rivals: Heal for 2", "rivals must Heal for 2 Points."),
        ("Strike Roll", "Strike Roll for Gold", "the Strike Roll rule, with Points equal to your Gold."),
    ],
)
def test_a_rule_that_is_named_like_an_order_is_told_as_one(rule, step, english):
    declared = f"rule {rule} for Points\n  add Points to Luck\n  add 1 to Gold\n"
    assert english in text(game(f"add 1 to Luck\nadd 2 to Gold\n{step}", declared))
