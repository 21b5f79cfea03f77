import re

import pytest

from racedsl.check.texts import load_texts
from racedsl.files.loading import load_game
from racedsl.model.sheets import Sheet
from racedsl_print.aids.sheets.boxes import member_boxes, track_boxes
from racedsl_print.aids.sheets.dials import dial
from racedsl_print.aids.sheets.pages import gm_sheets_html, sheets_html
from racedsl_print.typesetting.paper import PAPERS

SIDES = """game "Hunt" for 2 to 4 ponies
ladder Side: Herd, Wolf
ladder Gait: Walk, Trot, Gallop
pony
  Side: Side, usually Herd
  Pace: Gait, starting at Walk
  Oats: number, starting at 0
  Luck: number, starting at 0
  Tired: yes or no, starting at no, quiet
extend pony whose Side is Herd
  Wind: track from 5 down to 0
extend pony whose Side is Wolf
  Hunger: track from 0 up to 3
ready pony Dapple
ready pony Fang
  Side is Wolf
define Hunter = the first of the ponies whose Side is Wolf
board Moor, 30 spaces
setup
  for Hunter: go to space 6
  each pony
    add 1d6 to Luck
    add 7 to Oats
each round
  each pony whose Side is Herd, in turn: choose Bolt or Plod
  each pony whose Side is Wolf, in turn: choose Howl or Plod
action Plod: move 1, set Tired to yes, add 1 to Hunger, subtract 1 from Wind
action Bolt
  once per game
  raise Pace by 1
action Howl
  once per game
  move 3
when Wind is 0
  say "Down!"
  if Tired: add 1 to Oats
  drop out as "Blown"
when Side is Wolf and the distance left is at most 0: end the game as "Cut off"
"""
SECRETS = """game "Spies" for 2 teams
kind Agent
  Cover: number, secret
  Doubt: number, hidden
team
  Agents: list of Agent
  Code: number, secret
  Nerve: track down to 0, secret
  Heat: number, hidden
  Bluff: number, starting at 0
  Double = Code * 2
shared
  Alarm: number, starting at 8642, hidden
ready team Red
  Code is {}
  Nerve is {}
  Heat is {}
  Agents
    | Name | Cover | Doubt |
    | Ash  | {}    | {}    |
setup
  each team: set Bluff to Code + 1
each round
  each team in turn: add Double + Heat + Nerve to Alarm
"""


def plain(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def texts(html):
    return [plain(each.partition("<h1")[2].partition(">")[2]) for each in html.split("<section")[1:]]


@pytest.fixture
def market_sheets(job_for, market):
    return {each.split()[0]: each for each in texts(sheets_html(job_for(market)))}


@pytest.fixture
def sides(job_for):
    return texts(sheets_html(job_for(load_texts({"x.race": SIDES}))))


def boxes_of(html, stat):
    """How many boxes the stat has on each sheet."""
    gauges = re.findall(rf"<h2>{stat}</h2>.*?</div>(.*?)</(?:div|td)>", html, re.DOTALL)
    return [sum(path.count("z") for path in re.findall(r' d="(.*?)"', gauge)) for gauge in gauges]


def crowd(ruleset, size):
    members = ruleset.team.fields["Members"]
    values = {members.type.item.fields[name]: 3 for name in ("Strength", "Stamina")}
    return Sheet(
        name="Crowd", lists={members: [Sheet(name=f"Hand {n}.", values=values) for n in range(size)]}
    )


@pytest.mark.parametrize(("wear", "boxes"), [(100, 100), (137, 137), (1, 1), (5000, 0)])
def test_a_setting_changes_the_boxes_on_every_sheet(job_for, wear, boxes):
    ruleset = load_game("danjiri", {"Starting Wear": str(wear)})
    html = sheets_html(job_for(ruleset))
    assert boxes_of(html, "Wear") == [boxes] * (len(ruleset.ready_teams) + 1)
    assert boxes or f'"opening">{wear}<' in html


def test_boxes_are_numbered_by_what_is_left_or_reached():
    def numbers(start, end):
        return [value for line in track_boxes(start, end, 180) for _, value in line.numbers]

    assert numbers(42, 0) == [42, 40, 35, 30, 25, 20, 15, 10, 5]
    assert numbers(-2, 2) == [-1, 0, 1, 2]


@pytest.mark.parametrize(
    ("points", "members", "boxes"), [(3, 21, 63), (12, 1, 12), (99, 4, 4), (None, 2, 2), (0, 5, 0)]
)
def test_each_member_of_a_group_has_boxes_within_the_cell(points, members, boxes):
    lefts = [
        float(left) for line in member_boxes(points, members, 40) for left in re.findall(r"M(\S+)", line.path)
    ]
    assert len(lefts) == boxes and all(left < 37 for left in lefts)


def test_starting_values_are_worked_out(page_texts, orchard):
    filled, blank = page_texts(orchard, "sheets", orchard.ready_teams[:1])
    assert "The highest Nerve among Pickers. 4" in filled and "Imp × 3 2" in filled
    assert "Pickers. 4" not in blank and "Starts at Nerve + 2" in blank


def test_what_only_the_gm_sees_is_on_no_sheet(job_for, orchard):
    html = sheets_html(job_for(orchard))
    assert "Stash" in html and "Rot" not in html


def test_26_members_fit_one_page(page_texts):
    ruleset = load_game("danjiri")
    filled, _blank = page_texts(ruleset, "sheets", [crowd(ruleset, 26)], "letter")
    assert "Hand 25." in filled


def test_a_huge_group_starts_on_the_first_page(page_texts):
    ruleset = load_game("danjiri")
    team = crowd(ruleset, 1)
    team.lists[ruleset.team.fields["Members"]][0].count = 1200
    *pages, _blank = page_texts(ruleset, "sheets", [team])
    assert "× 1200" in pages[0] and 2 <= len(pages) <= 3


def test_60_members_flow_across_pages(page_texts):
    ruleset = load_game("danjiri")
    *pages, _blank = page_texts(ruleset, "sheets", [crowd(ruleset, 60)])
    assert len(pages) > 1 and all("Name Strength" in page and "Crowd" in page for page in pages)
    assert sorted(map(int, re.findall(r"Hand (\d+)\.", " ".join(pages)))) == list(range(60))


def test_set_up_is_counted_in_where_it_is_sure(sides):
    dapple, fang, blank, _ = sides
    assert "Space On Moor. 0" in dapple and re.search(r"Set-up is counted in\. [^.]*\. 6 ", fang)
    assert "Oats Set-up is counted in. 7" in dapple and not re.search(r"Luck [^.]*\. \d", dapple)
    assert not re.search(r"On Moor\. \d", blank) and "7" not in blank


def test_each_side_has_its_own_stats_powers_and_endings(sides):
    assert [each.split()[:3] for each in sides[2:]] == [["Pony", "Side", "Herd"], ["Pony", "Side", "Wolf"]]
    herd, wolf = ("Wind", "Bolt", "Blown"), ("Hunger", "Howl", "Cut off")
    for sheet, own in zip(sides, (herd, wolf, herd, wolf), strict=True):
        assert tuple(each for each in (*herd, *wolf) if each in sheet) == own


def test_a_quiet_yes_or_no_has_a_box(job_for):
    html = sheets_html(job_for(load_texts({"x.race": SIDES})))
    assert len(re.findall(r'<b>Tired</b>[^<]*</td>\s*<td class="mark">', html)) == 4


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_danjiris_sheets_are_a_page_each_with_a_dial(pdf_of, job_for, paper):
    ruleset = load_game("danjiri")
    assert len(pdf_of(ruleset, "sheets", ruleset.ready_teams[:1], paper)) == 2
    assert sheets_html(job_for(ruleset, paper=PAPERS[paper])).count('class="dial"') == 5


def test_a_dial_points_at_its_start_and_refuses_names_that_do_not_fit():
    tips = [float(dial("ABC", rung, 40).needle.split("M")[2].split()[0]) for rung in range(3)]
    assert tips[0] < -5 and abs(tips[1]) < 0.01 and tips[2] > 5
    assert dial(["Incomprehensibilities"] * 6, 0, 40) is None


def test_zones_take_a_real_card(job_for):
    html = sheets_html(job_for(load_game("mass-battle")))
    sizes = re.findall(r"width: ([\d.]+)mm; height: ([\d.]+)mm\"><h2>", html)
    assert len(sizes) == 15 and all(float(wide) >= 63 and float(high) >= 88 for wide, high in sizes)


def test_the_players_sheets_are_the_same_whatever_the_secrets(job_for):
    one, other = (
        job_for(load_texts({"x.race": SECRETS.format(*values)}))
        for values in ((4321, 7, 9753, 2468, 1357), (1, 2, 3, 4, 5))
    )
    assert sheets_html(one) == sheets_html(other) and "8642" not in sheets_html(one)
    hidden, slip = plain(gm_sheets_html(one)).split("For your eyes only")
    assert all(each in hidden and each not in slip for each in ("9753", "1357", "Alarm"))
    assert all(each in slip for each in ("4321", "2468", "7 6 5 4 3 2 1"))


def test_secret_features_and_the_gms_team_are_for_the_gm(job_for, market):
    players, gms = sheets_html(job_for(market)), gm_sheets_html(job_for(market))
    for secret in ("False Bottom", "Nothing is where", "Swordfish", "Magistrate"):
        assert secret in gms and secret not in players


def test_a_loadout_marks_what_was_picked(market_sheets):
    assert "Pick 1. Scales Honest weight. ✓ Bell" in market_sheets["Foxes"]
    assert "✓ Scales" in market_sheets["Geese"] and "✓" not in market_sheets["Team"]


def test_a_power_has_a_box_only_for_teams_that_can_use_it(market_sheets):
    assert [name for name, text in market_sheets.items() if "Second Call" in text] == ["Foxes", "Team"]
    assert "Once per game Mark it when it is used. Pilfer" in market_sheets["Geese"]


def test_bookkeeping_is_left_off(market_sheets):
    geese = market_sheets["Geese"]
    assert "Sales" in geese and "Last Booth" not in geese and "Hunch" not in geese


def test_zones_are_spaces_or_tick_lists(market_sheets):
    assert "Bag Starts with Charms. Face down." in market_sheets["Geese"]
    assert "Lit Cross off each one as it leaves. Red Lamp Paper Lamp" in market_sheets["Geese"]


def test_the_blank_sheet_says_what_a_team_must_be(market_sheets):
    assert "Wit must beat Grit." in market_sheets["Team"]


def test_the_shared_sheet(market_sheets):
    shared = market_sheets["Shared"]
    assert "Name Across Cry Keeper North South South North" in shared
    assert "Queue 1 2 3 4 Warden" in shared and "Hour Bustle Tests Dusk 5 Wit" in shared


def test_a_secrets_slip_has_its_rule(page_texts):
    ruleset = load_game("fast-times")
    assert "These fail automatically" in " ".join(
        page_texts(ruleset, "sheets", ruleset.usual_teams, reader="gm")
    )


def test_a_record_too_short_for_the_game_is_left_out(page_texts):
    ruleset = load_game("quadrigarium")
    assert "Round by round" not in page_texts(ruleset, "sheets", ruleset.usual_teams)[0]


@pytest.mark.parametrize(("count", "told"), [(2, True), (40, False)])
def test_a_stat_that_sets_off_very_many_rules_leaves_them_to_the_rulebook(job_for, count, told):
    rules = "".join(f"when Oats is {100 + each}: add 1 to Luck\n" for each in range(count))
    page = sheets_html(job_for(load_texts({"x.race": SIDES + rules})))
    assert ("101" in page and "As soon as your Oats" in page, "At Any Time" in page) == (told, not told)
