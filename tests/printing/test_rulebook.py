import html
import re

import pytest

from racedsl.english.rules.worked_examples import worked_examples
from racedsl.files.loading import load_game
from racedsl_print.aids.book.flowchart import flowchart
from racedsl_print.aids.book.rulebook import gm_rules_html, rulebook_html
from racedsl_print.job import Job

HEIST = """
game "Heist" for 2 to 4 teams
setting Vault Code = 4711
setting Goal = 10
shared
  Combination: number, starting at Vault Code, hidden
team
  Loot: track from 0 up
  Ruses: list of Ruse, secret
features Ruse
  False Beard
    after Rob: add 1 to Loot
each round
  each team in turn: choose Rob or Lurk
  say "The guard is bribed" to the GM
action Rob
  add 1d6 to Loot
  say "The butler did it" to the GM
action Lurk
  say "The key is under the mat" privately
  if False Beard is in Ruses: add 2 to Loot
when Loot is at least Goal: end the game, won by this team
optional rule Alarm
  after Lurk
    say "The wire is behind the vase" to the GM
    subtract 1 from Loot
example "The safe"
  given team Ada
  then Combination is 4711
ready team Ada
example "A quiet job"
  when Rob
    rolling 3
  then Loot is 3
"""


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())


@pytest.fixture
def written(tmp_path):
    def load(text):
        (tmp_path / "game.race").write_text(text, encoding="utf-8")
        return load_game(str(tmp_path / "game.race"))

    return load


@pytest.mark.parametrize("game", ["danjiri", "rally", "fast-times", "quadrigarium", "mass-battle", "clocks"])
def test_every_entry_and_ruling_is_in_the_rulebook_or_its_appendix(job_for, game):
    job = job_for(load_game(game))
    text = text_of(rulebook_html(job) + gm_rules_html(job)).replace("’", "'")
    for entry in (*job.entries.values(), *job.secrets.values()):
        steps = [str(line.text) for each in entry.steps for _, line in each.lines()]
        for part in (entry.title, *entry.rulings, *steps):
            assert part.replace("’", "'") in text


def test_the_contents_and_bookmarks_lead_to_each_chapter(pdf_of):
    pdf = pdf_of(load_game("rally"), "rulebook")
    opening = pdf[0].get_textpage().get_text_range()
    pages = {each.get_title(): each.get_dest().get_index() + 1 for each in pdf.get_toc() if each.level}
    assert {"Order of play", "Upgrades", "Worked examples", "Glossary"} <= set(pages)
    for title, page in pages.items():
        assert re.search(rf"{title}[ .]+{page}\b", opening), title


def test_secret_features_and_their_holders_are_only_in_the_appendix(job_for):
    job = job_for(load_game("fast-times"))
    book, appendix = text_of(rulebook_html(job)), text_of(gm_rules_html(job))
    for secret in ("Yuan-Ti Oil", "Scary Stickers", "Fire never takes", "The stickers stop"):
        assert secret in appendix
        assert secret not in book
    assert "Iron Wind: Yuan-Ti Oil" in appendix


def test_an_open_rule_does_not_give_away_what_it_touches(job_for, written):
    job = job_for(written(HEIST))
    book, appendix = text_of(rulebook_html(job)), text_of(gm_rules_html(job))
    for secret in (
        "butler",
        "bribed",
        "under the mat",
        "False Beard",
        "4711",
        "A quiet job",
        "The safe",
        "behind the vase",
    ):
        assert secret not in book
        assert secret in appendix
    assert "Goal: 10" in book


def test_an_optional_rule_gives_only_its_changes(job_for):
    text = text_of(rulebook_html(job_for(load_game("danjiri"))))
    terrain = text[text.index("The city has hills.") : text.index("No Collateral Or Decoration")]
    assert "In Maneuver, add at the start" in terrain
    # Once each for Turn and Increase Speed, which change in other ways too, and once for all the rest.
    assert terrain.count("Steep hill:") == 3
    assert "Rolling back down the hill" in terrain
    assert "Jostle" not in terrain
    assert re.search("Attrition Only .{0,100}Play without: Wear", text)


def test_an_optional_rule_in_force_is_marked(job_for):
    text = text_of(rulebook_html(job_for(load_game("danjiri", {"Attrition Only": "on"}))))
    assert "Attrition Only optional rule, in force" in text
    assert re.search("Structural Only .{0,120}It clashes", text)


def examples(*game):
    return {each.entry.title: str(each.entry) for each in worked_examples(load_game(*game))}


def test_an_example_tells_what_the_engine_did():
    told = examples("danjiri")["A corner taken too fast"]
    assert re.search(r"Medium.*TN 35.*rolls 17: failure by 18.*Wear goes from 100 to 82", told, re.DOTALL)


def test_examples_that_do_not_hold_or_are_a_base_games_are_left_out():
    sturdier = examples("danjiri", {"Starting Wear": "120"})
    assert "A corner taken too fast" not in sturdier
    assert "Points and ranks" in sturdier
    assert "Points and ranks" not in examples("danjiri-harbour")


def test_the_basics_are_only_those_that_the_game_relies_on(job_for):
    pig, danjiri = (text_of(rulebook_html(job_for(load_game(each)))) for each in ("pig", "danjiri"))
    for topic in ("More than ten dice:", "Contests:", "Rounding:", "At any time:"):
        assert topic in danjiri
        assert topic not in pig


def test_the_flowchart_follows_the_round():
    chart = flowchart(load_game("fast-times"))
    steps = ["Set up", "Hazard", "Crews Act", "Pilots Roll", "Falling Behind", "Has the game ended?"]
    assert [each.text for each in chart.labels if each.text in steps] == steps


def test_author_text_stays_text(job_for, written):
    markup = "</text><img src=x>"
    job = job_for(written(f'game "{markup}" for 2 teams\n  "{markup}"\neach round\n  "{markup}"\n'))
    page = rulebook_html(job)
    assert "<img" not in page
    assert text_of(page).count(markup) >= 4


def book_of(game):
    ruleset = load_game(game)
    job = Job(ruleset, ruleset.usual_teams)
    return text_of(rulebook_html(job)), text_of(gm_rules_html(job))


def test_a_phase_that_makes_everyone_finish_is_the_ending():
    book, _ = book_of("quadrigarium")
    opening = book[: book.index("Contents")]
    assert "round 7" in opening
    assert "Victory ends the game" in opening
    assert "Chariot Team" not in opening
    assert "Each Duelist" in book[book.rindex("Glossary") :]


def test_prizes_are_with_the_results_and_raises_are_taken_one_at_a_time():
    book, appendix = book_of("rally")
    assert "Voucher: 5 if" in book[book.rindex("Ending and results") : book.rindex("Worked examples")]
    assert "Take Raises one at a time while the chance of success is above 80%" in appendix
    assert "In Drive, asked “Who takes the wheel?”" in appendix


def test_opponents_have_only_the_choices_and_teams_that_are_printed():
    ruleset = load_game("danjiri")
    ronin = [each for each in ruleset.ready_teams if each.name == "Ronin"]
    appendix = text_of(gm_rules_html(Job(ruleset, ronin)))
    assert "Bold Ronin" in appendix
    assert "If No Line Fits" in appendix
    assert not any(each in appendix for each in ("Void Point", "Daredevils", "Brewers"))


@pytest.mark.parametrize("game", ["quadrigarium", "rally"])
def test_the_endings_beside_the_flowchart_are_printed_once(page_texts, game):
    pages = page_texts(load_game(game), "rulebook", paper="letter")
    assert "How It Ends" in pages[1]
    assert pages[1].count("no team is still") == 1


def test_the_last_page_has_more_than_a_few_lines(pdf_of):
    *_, last = pdf_of(load_game("horses"), "rulebook")
    assert len(last.get_textpage().get_text_range().splitlines()) > 12
