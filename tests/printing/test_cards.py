import re
from html import unescape

import pytest

from racedsl.check.texts import load_texts
from racedsl.dice import parse_dice
from racedsl.files.loading import load_game
from racedsl_print.aids.cards.decks import deck_cards, decks_html, gm_decks_html, sets_of
from racedsl_print.aids.cards.faces import Blanks, Pair, Strip
from racedsl_print.aids.cards.reference import cards, cards_html, gm_cards, gm_cards_html
from racedsl_print.typesetting.lines import RuleLine

SIDES = """
game "Hunt" for 2 teams
ladder Side: Boat, Beast
team
  Side: Side, usually Boat
each round
  each team whose Side is Boat, in turn: choose Row or Wait
  each team whose Side is Beast, in turn: choose Dive or Wait
  each team in turn: choose Roar or Wait
action Row: finish
action Dive: finish
action Wait: finish
action Roar
  only if Side is Beast
  finish
"""
TRICKS = """
game "Tricks" for 2 teams
kind Card
deck Tricks, each a Card
  | Name | Effect      | Text      |
  | Grab | Steal for 2 | Mine now. |
team
  Gold: number, starting at 0
shared
  Pile: zone of Card, starting with Tricks
each round
  each team in turn: finish
rule Steal for Loot
  choose Victim from the rivals
  subtract Loot from Gold of Victim
  add Loot to Gold
  if Gold is above 9: finish
"""


def card(job, title):
    return next(each for each in cards(job) if each.title == title)


def strip(job, title):
    (found,) = (each for each in card(job, title).foot if isinstance(each, Strip))
    return found


def figures(job, title):
    return strip(job, title).caption, [value for _, value in strip(job, title).cells]


def text_of(parts):
    return " ".join(f"{each.label} {each.text}" for each in parts if isinstance(each, RuleLine))


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


@pytest.fixture
def danjiri(job_for):
    return job_for(load_game("danjiri"))


def test_an_action_has_its_tn_at_each_rung(danjiri):
    assert figures(danjiri, "Turn") == ("TN by Pace", ["20", "25", "30", "35", "40", "45"])
    assert figures(danjiri, "Fine Maneuver")[1] == ["10", "15", "–", "–", "–", "–"]
    assert figures(danjiri, "Exhaustion") == (
        "TN by Pace, then + Fatigue",
        ["10", "15", "20", "25", "30", "35"],
    )


def test_a_shared_ladder_is_worked_out_too(job_for):
    assert figures(job_for(load_game("rally")), "Drive")[1] == ["10", "15", "15", "20", "20"]


def test_a_modifier_that_the_rung_decides_is_in_the_tn(job_for, orchard):
    caption = "TN by Perch, Thin branch included, then − Stash"
    assert figures(job_for(orchard), "Go Up") == (caption, ["5", "7", "–"])


def test_the_chances_are_those_of_the_teams_dice(danjiri, job_for):
    chances = dict(strip(danjiri, "Turn").chances)
    assert chances["6k6"][-1] == f"{parse_dice('6k6').odds.at_least(45):.0%}"
    assert strip(job_for(load_game("fast-times")), "Sabotage").cells == (("1d20", "30%"),)


def test_a_rung_lists_what_is_allowed_there(danjiri):
    assert {each.name: each.value for each in card(danjiri, "Stopped").body if isinstance(each, Pair)} == {
        "Turn": "TN 20",
        "Increase Speed": "TN 15",
        "Fine Maneuver": "TN 10",
        "Exhaustion": "TN 10 + Fatigue",
        "Wait": "allowed",
    }


def test_rules_are_left_to_the_rulebook_and_gm_actions_to_the_gm(danjiri):
    titles = [each.title for each in cards(danjiri)]
    assert titles.count("Order of Play") == 1
    assert not {"Travel", "Results", "Deface A Float"} & set(titles)
    assert "Deface A Float" in [each.title for each in gm_cards(danjiri)]


def test_an_action_of_one_side_says_so(job_for):
    sorts = {each.title: each.sort for each in cards(job_for(load_texts({"x.race": SIDES})))}
    assert [sorts[each] for each in ("Row", "Dive", "Roar", "Wait")] == [
        "Boat only",
        "Beast only",
        "Beast only",
        "action",
    ]


def test_secret_features_are_the_gms_alone(job_for, market):
    job = job_for(market)
    open_, kept_back = plain(cards_html(job) + decks_html(job)), plain(gm_cards_html(job))
    for secret in ("False Bottom", "Bribed Watch", "Alibi", "Wink"):
        assert secret in kept_back and secret not in open_
    assert gm_cards_html(job).count("For the GM only") == gm_cards_html(job).count("<section")


def test_a_features_rules_are_on_its_own_card(job_for, market):
    job = job_for(market)
    assert "Haggling" in text_of(card(job, "Scales").body)
    assert "Toll" in text_of(card(job, "Dawn").body)
    assert not re.search("Scales|Toll|Second Call", text_of(card(job, "Sell").body))


def test_each_team_gets_a_set_of_its_deck_and_the_gm_keeps_their_own(job_for, market):
    job = job_for(market)
    charms = market.decks[[each.name for each in market.decks].index("Charms")]
    frog, *_ = deck_cards(charms, job)
    assert frog.body[0].cells == (("Price", "3"),) and frog.foot == (Blanks(("Cracked",), ()),)
    assert sets_of(charms, job) == 3
    assert plain(decks_html(job)).count("Jade Frog") == 4
    assert plain(gm_decks_html(job)).count("Jade Frog") == 2


def test_an_effect_is_spelled_out_and_the_text_is_flavour(job_for):
    ruleset = load_texts({"x.race": TRICKS})
    (grab,) = deck_cards(ruleset.decks[0], job_for(ruleset))
    assert "Steal" not in text_of(grab.body) and re.search(r"\b2\b.*Gold", text_of(grab.body))
    assert "Steal" in text_of(grab.brief)
    assert [(each.style, str(each.text)) for each in grab.foot] == [("flavour", "Mine now.")]
