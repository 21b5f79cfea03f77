import re

import pytest

from racedsl.loading import load_game
from racedsl.model.sheets import Sheet
from racedsl_print.boxes import member_boxes, track_boxes
from racedsl_print.sheets import sheets_html


def boxes_of(html, stat):
    """How many boxes the stat has on each sheet."""
    gauges = re.findall(rf"<h2>{stat}</h2>.*?</div>(.*?)</div>", html, re.DOTALL)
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
    assert boxes or f"<td>{wear}</td>" in html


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
    assert "The highest Nerve of Pickers. 4" in filled and "Imp × 3 2" in filled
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
