"""The HTML report, read as a browser would read it."""

import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from importlib.resources import files
from itertools import pairwise

import pytest

from helpers import game
from racedsl.check.texts import load_texts
from racedsl.diagnostics.source import Source
from racedsl.dice import percent
from racedsl.model.sheets import Sheet
from racedsl.playtest.comparisons import Comparison
from racedsl.playtest.figures import figure
from racedsl.playtest.findings import Finding
from racedsl.playtest.matches import Match
from racedsl.playtest.studies import carry_out, plan_for
from racedsl_app.cli import run
from racedsl_print.report.page import comparison_page, study_page

STARTER = (files("racedsl.files") / "starter.race").read_text(encoding="utf-8")
HOSTILE = "</svg></style><script>alert(1)</script>\" onload='x' &amp; {{ 7*7 }}"
COUNTING = """
setting Goal = 20
team
  Score: track from 0 up
each round
  each team in turn
    add {gain} to Score
    if Score is at least Goal: end the game, won by this team
"""
BREAKING = """
team
  Score: track from 0 up
each round
  each team in turn
    add 6 / Score rounded down to Score
    if Score is at least 9: finish
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self._open, self._texts = html, [], [], []
        self.feed(html)
        assert not self._open
        self.text = " ".join("".join(self._texts).split())
        assert not re.search(r"\b(nan|inf|None)\b", html.partition("</style>")[2])

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag not in ("meta", "br"):
            self._open.append(tag)

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        if "style" not in self._open:
            self._texts.append(data)

    def having(self, name):
        return [attrs for _, attrs in self.tags if name in attrs.get("class", "").split()]


def studied(ruleset, games=30, names=(), label=""):
    match = Match.of(ruleset, [Sheet(name=name) for name in names])
    return carry_out([plan_for(match, games, label=label)], seed=7)[0]


def page_of(study, saves=None):
    return Page(study_page(study, saves or {}))


def counting(gain="1", goal=20):
    return game(COUNTING.format(gain=gain), {"Goal": str(goal)})


def rolling(goal=20):
    text = COUNTING.format(gain="Pips").replace("    add", "    roll d6 as Pips\n    add")
    return game(text, {"Goal": str(goal)})


@cache
def race():
    return studied(load_texts({"race.race": STARTER}), 400)


def sweep(labels, varied="Goal", team=None):
    studies = [
        studied(rolling(5 * number), 60, ["Red", "Blue"], label) for number, label in enumerate(labels, 1)
    ]
    return Comparison(varied, team, studies)


def test_findings_come_before_every_chart():
    line = Source("race.race", "one\n  when Hare's Pace < 2\n").whole.part(6, 10)
    findings = [
        Finding("unfired", "The action Nap was never taken.", line),
        Finding("error", "It all went wrong.", line, "try less"),
        Finding("unfired", "This never happened.", None),
    ]
    page = page_of(replace(race(), findings=findings), {findings[1]: "my saves/it's.save"})
    wanted = [
        "400 games, with seed 7",
        "Hares plays Daring",
        "Starting Stamina = 6",
        "It all went wrong.",
        "when Hare's Pace < 2 race.race, line 2",
        "Try less",
        'racedsl replay "my saves/it\'s.save"',
        "The action Nap was never taken.",
        "This never happened.",
        "Is it fair?",
    ]
    places = [page.text.index(each) for each in wanted]
    assert places == sorted(places)
    assert page.html.index("This never happened.") < page.html.index("<svg")
    assert len(page.having("unfired")) == 1


def test_figures_reach_the_page():
    study = race()
    summary, text = study.summary, page_of(study).text
    for team in summary.teams:
        assert f"{team.name} plays {team.strategy} {percent(team.win_rate)}" in text
        assert f"{team.name} {percent(team.finish_rate)}" in text
        assert f"–{percent(team.win_interval[1])}" in text
        assert f"average {figure(team.stats['Stamina'].mean)}" in text
    for each in (*study.rotated.seats, *study.dealt_out.strategies):
        assert f"{each.name} {percent(each.win_rate)}" in text
    for row in summary.usage.tables[0].rows:
        assert f"{row.text} {percent(row.share)} {percent(row.chance)}" in text
    assert f"{figure(summary.rounds.mean)} rounds" in text
    assert percent(summary.usage.checks[0].success_rate) in text
    assert "Dropping out: Worn out" in text


def test_bars_and_the_fair_share_are_on_one_scale():
    study = studied(rolling(), 200, ["Red", "Blue"])
    page = page_of(study)
    fair = float(page.having("fair")[0]["style"].removeprefix("left:").rstrip("%"))
    for team, bar in zip(study.summary.teams, page.having("bar"), strict=True):
        assert float(bar["width"].rstrip("%")) / fair == pytest.approx(team.win_rate / 0.5, abs=0.001)


def hostile_pages():
    text = STARTER
    for name in ("TITLE", "Worn out", "A wobble."):
        text = text.replace(name, "<script>alert(1)</script> &amp;")
    study = studied(load_texts({"race.race": text}), 30, [HOSTILE, "<b>"], HOSTILE)
    line = Source(HOSTILE, HOSTILE).whole
    study.findings = [Finding(sort, HOSTILE, line, HOSTILE) for sort in ("error", "unfired")]
    saves = {study.findings[0]: HOSTILE}
    numbered = [replace(study, label=label) for label in "12"]
    return [
        study_page(study, saves),
        comparison_page(Comparison(None, None, [study, study]), saves),
        comparison_page(Comparison(HOSTILE, HOSTILE, [study, study]), saves),
        comparison_page(Comparison(HOSTILE, None, numbered), saves),
    ]


def test_hostile_names_stay_text():
    for page in map(Page, hostile_pages()):
        assert HOSTILE in page.text
        assert "<script" not in page.html
        assert not [name for _, attrs in page.tags for name in attrs if name.startswith("on")]


def test_nothing_refers_to_an_address_or_a_file():
    for page in (page_of(race()), Page(comparison_page(sweep("12"), {}))):
        assert not {tag for tag, _ in page.tags} & {"script", "link", "img", "image", "use", "iframe", "a"}
        assert not {name for _, attrs in page.tags for name in attrs} & {"src", "href", "xlink:href"}
        assert not re.search(r"://|@import|url\((?!data:)", page.html)


def test_every_drawing_is_described_or_stands_beside_its_figures():
    for _, attrs in (each for each in page_of(race()).tags if each[0] == "svg"):
        is_nested = "viewbox" in attrs or "x" in attrs
        assert is_nested or attrs.get("aria-label") or attrs.get("aria-hidden")


def test_one_team_has_no_fair_share():
    page = page_of(studied(rolling(), names=["Solo"]))
    assert "Solo plays alone" in page.text
    assert not page.having("fair")


@pytest.mark.parametrize("name", ["Team", "The Most Honourable Company of Very Long Names"])
def test_twelve_lines_differ_and_their_labels_do_not_overlap(name):
    page = page_of(studied(rolling(), names=[f"{name} {number}" for number in range(12)]))
    labels = page.having("end")
    tops = sorted(float(each["style"].removeprefix("top:").rstrip("%")) for each in labels)
    assert len({each["class"] for each in labels}) == 12
    assert all(0 <= above <= below - 8 <= 92 for above, below in pairwise(tops))
    assert bool(page.having("legend")) == (name != "Team")


def test_a_game_with_no_rolls_and_no_finishers():
    text = page_of(studied(counting(), names=["Red", "Blue"])).text
    assert "No game had any rolls or decisions." in text
    assert "Finishes" not in text
    assert "What do the dice do?" not in text


def test_one_game_comes_with_a_caution():
    text = page_of(studied(race().match.ruleset, 1)).text
    assert "Bots played 1 game," in text
    assert "So few games" in text


def test_all_games_broken():
    study = studied(game(BREAKING), 5, ["Red", "Blue"], "1")
    assert study.summary.errors == 5
    text = page_of(study).text
    assert "5 of 5 games (100%) stopped with an error" in text
    assert "no game came to a proper end" in text
    assert "Where do teams end up?" not in text
    sound = studied(rolling(), 5, ["Red", "Green"], "2")
    for varied in (None, "Goal"):
        for studies in ([study], [study, study], [study, sound]):
            assert "It breaks" in Page(comparison_page(Comparison(varied, None, studies), {})).text


def test_very_long_games_make_a_short_page():
    page = page_of(studied(counting(goal=1999), 2, ["Red", "Blue"]))
    assert "1,999 rounds" in page.text
    assert page.having("column") and not page.having("rare")
    assert all(len(line["points"].split()) < 300 for line in page.having("line"))


def test_a_sweep_of_numbers_is_lines_with_margins():
    comparison = sweep(["10", "-5", "2.5"])
    page = Page(comparison_page(comparison, {}))
    assert page.html.index(comparison.sentences[0]) < page.html.index("<svg")
    across = [float(point.split(",")[0]) for point in page.having("line")[0]["points"].split()]
    assert across == [0, 50, 100]
    assert page.having("band")
    for study in comparison.studies:
        assert percent(study.summary.teams[1].win_rate) in page.text


def test_a_sweep_gives_each_of_many_teams_its_own_chart():
    studies = [studied(rolling(), 5, "ABCDEF"[:count], str(count)) for count in (2, 6)]
    page = Page(comparison_page(Comparison("teams", None, studies), {}))
    assert all(f"{name}, by teams. Wins:" in page.html for name in "ABCDEF")


def test_a_sweep_of_names_is_sorted_bars():
    page = Page(comparison_page(sweep("ABCDEF", "Kit of Blue", "Blue"), {}))
    widths = [float(bar["width"].rstrip("%")) for bar in page.having("bar")]
    assert len(widths) == 6
    assert widths == sorted(widths, reverse=True)


def test_rulesets_are_paired_even_with_different_teams():
    studies = [
        studied(rolling(), 30, ["Red", other], label) for label, other in (("old", "Blue"), ("new", "Jade"))
    ]
    page = Page(comparison_page(Comparison(None, None, studies), {}))
    old, new = (percent(study.summary.teams[0].win_rate) for study in studies)
    assert re.search(f"Red .*? old {old} .*? new {new}", page.text)
    assert "Jade wins" in page.text


def test_simulate_writes_the_report(tmp_path):
    report = tmp_path / "pig.html"
    run(["simulate", "pig", "-n", "20", "--jobs", "1", "--report", str(report)])
    assert "Bots played 20 games" in Page(report.read_text(encoding="utf-8")).text


def test_the_report_does_not_load_weasyprint():
    code = "import sys, racedsl_print.report.page; sys.exit('weasyprint' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
