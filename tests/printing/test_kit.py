import re
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser

import pypdfium2
import pytest

from helpers import RULESETS, game
from racedsl.check.texts import load_texts
from racedsl.check.variants import every_variant
from racedsl.files.loading import load_game, read_game
from racedsl_print.kit import documents
from racedsl_print.pdf.renderer import BUNDLE
from racedsl_print.typesetting.look import Palette
from racedsl_print.typesetting.paper import PAPERS

HOSTILE = "</style></title></svg><img src=x><b id=card-0>&amp;'; url(x) %}"


def game_saying(text):
    source = f"""game "{text}" for 2 teams
  "{text}"
ladder Mood
  "{text}"
  | Mood | Motto    |
  | Calm | "{text}" |
team
  Temper: Mood, starting at Calm
  Gold: track from 9 down to 0, in "{text}"
    "{text}"
check Dare
  roll 1d6
  target 3
  modifier "{text}": +1 to the roll
table Loot, roll 1d2
  | Roll | Find   |
  | 1-2  | {text} |
each round
  ruling "{text}"
  each team in turn: make Dare
ready team Owls
  "{text}"
"""
    ruleset = load_texts({"x.race": source})
    ruleset.ready_teams[0] = replace(ruleset.ready_teams[0], name=text)
    return ruleset


def markup_of(html):
    """Every style sheet, and each sort of tag and attribute, since longer text takes more lines."""
    found = set(re.findall(r"<style>.*?</style>", html, re.DOTALL))
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.update(
        [
            tag,
            *(
                f"{name} {value}" if re.search("url|[<>%]}", value or "") else name
                for name, value in attributes
            ),
        ]
    )
    parser.feed(html)
    return found


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html.partition("<body>")[2])).split())


def whole_kit(job):
    return "".join(each.html for each in documents(job))


@pytest.mark.parametrize("name", ["danjiri", "rally", "fast-times", "quadrigarium", "mass-battle"])
def test_every_optional_rule_and_course_prints_and_changes_the_kit(job_for, name):
    kits = [whole_kit(job_for(ruleset)) for _, ruleset in every_variant(read_game(name))]
    assert len(set(kits)) == len(kits)


@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_every_page_is_the_chosen_size_and_has_something_on_it(job_for, renderer, paper, points):
    for document in documents(job_for(game_saying("Plain"), paper=PAPERS[paper])):
        printed = renderer.print(document.html)
        pages = pypdfium2.PdfDocument(printed.pdf)
        assert [sorted(map(round, page.get_size())) for page in pages] == [points] * printed.pages
        assert all(page.get_textpage().count_chars() > 20 for page in pages) and printed.missing == ()
        assert all(b"Kit-" in font for font in fonts_of(pages))


def fonts_of(pages):
    for page in pages:
        for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
            yield each.get_font().get_base_name().encode()


def test_author_text_changes_no_markup(job_for):
    plainly, hostile = (markup_of(whole_kit(job_for(game_saying(text)))) for text in ("Plain", HOSTILE))
    assert hostile == plainly


def test_author_text_is_printed_as_written(page_texts):
    assert HOSTILE in page_texts(game_saying(HOSTILE), "tables")[0]


def test_only_bundled_files_are_fetched(tmp_path, renderer):
    (private := tmp_path / "private.css").write_text("p { color: red }")
    fetcher = renderer.fetcher
    assert b"@font-face" in fetcher.fetch(f"{BUNDLE}styles/base.css").read()
    for url in (private.as_uri(), f"{BUNDLE}styles/../press.py", f"{BUNDLE}..{private}"):
        with pytest.raises(ValueError, match="not part of racedsl"):
            fetcher.fetch(url)


@pytest.mark.parametrize("name", ["fast-times", "quadrigarium", "mass-battle"])
def test_no_secret_feature_reaches_the_players(job_for, name):
    ruleset = load_game(name)
    pages = {each.reader: plain(each.html) for each in documents(job_for(ruleset))}
    for secret in (each.name for each in ruleset.features if each.secret):
        assert [secret in pages[reader] for reader in ("players", "rulebook", "gm")] == [False, False, True]
    for team in ruleset.ready_teams:
        flavour = "".join(map(str, job_for(ruleset).flavour(team))).replace("'", "’")
        assert (flavour in pages["players"]) != team.played_by_gm


def test_a_ready_teams_secret_values_are_for_the_gm_alone(job_for):
    ruleset = game("""
        team
          Stash: number, secret
          Doom: number, hidden
          Half = Stash / 2 rounded down
        ready team Owls
          Stash is 8642
          Doom is 9753
        each round
          each team in turn
            add Half to Stash
            say "The bridge is sawn through." to the GM
            if Doom is 0: finish
    """)
    pages = {each.reader: plain(each.html) for each in documents(job_for(ruleset))}
    assert not re.search("8642|8,642|4321|4,321|9753|9,753|sawn", pages["players"] + pages["rulebook"])
    assert re.search("8,?642", pages["gm"]) and re.search("9,?753", pages["gm"])


@pytest.mark.parametrize("name", [path.stem for path in sorted(RULESETS.glob("examples/*.race"))])
def test_each_example_has_all_three_documents(job_for, name):
    assert {each.reader for each in documents(job_for(load_game(name)))} >= {"players", "rulebook", "gm"}


def test_a_light_accent_is_darkened_until_it_can_be_read():
    assert Palette.of("#1f4e86", low_ink=False).accent == "#1f4e86"
    assert max(bytes.fromhex(Palette.of("#ffff00", low_ink=False).accent[1:])) < 130
