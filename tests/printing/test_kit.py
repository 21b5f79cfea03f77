import builtins
import re
from dataclasses import replace
from html.parser import HTMLParser

import pypdfium2
import pytest

from racedsl.loading import every_variant, load_texts, read_game
from racedsl.problems import Fault
from racedsl_print.kit import kit_html, kit_pdf
from racedsl_print.paper import PAPERS
from racedsl_print.press import BUNDLE, Press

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
    """Every tag, attribute and style sheet, without the text."""
    found = re.findall(r"<style>.*?</style>", html, re.DOTALL)
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, attributes))
    parser.feed(html)
    return found


@pytest.mark.parametrize("game", ["rally", "fast-times", "quadrigarium", "mass-battle"])
def test_each_optional_rule_changes_the_kit(job_for, game):
    kits = [kit_html(job_for(ruleset)) for _, ruleset in every_variant(read_game(game))]
    assert len(set(kits)) == len(kits) and all("Shared Sheet" in each for each in kits)


def test_every_optional_rule_and_course_prints(job_for):
    kits = {variant: kit_html(job_for(ruleset)) for variant, ruleset in every_variant(read_game("danjiri"))}
    assert len(set(kits.values())) == len(kits) > 5
    assert "Wear" in kits[None] and "<h2>Wear</h2>" not in kits["Attrition Only"]


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_page_is_the_chosen_size_and_has_something_on_it(paper, points):
    ruleset = game_saying("Plain")
    printed = kit_pdf(ruleset, ruleset.ready_teams, PAPERS[paper])
    pages = pypdfium2.PdfDocument(printed.pdf)
    assert [tuple(map(round, page.get_size())) for page in pages] == [points] * 4
    assert printed.pages == 4 and printed.missing == ()
    assert set(re.findall(rb"Kit-\w+|DejaVu", b" ".join(fonts_of(pages)))) == {
        b"Kit-Sans",
        b"Kit-Display",
        b"Kit-Symbols",
    }


def fonts_of(pages):
    for page in pages:
        for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
            yield each.get_font().get_base_name().encode()


def test_author_text_changes_no_markup(job_for):
    plain, hostile = (kit_html(job_for(game_saying(text))) for text in ("x" * len(HOSTILE), HOSTILE))
    assert markup_of(hostile) == markup_of(plain)


def test_author_text_is_printed_as_written(page_texts):
    assert HOSTILE in page_texts(game_saying(HOSTILE), "tables")[0]


def test_only_bundled_files_are_fetched(tmp_path):
    (private := tmp_path / "private.css").write_text("p { color: red }")
    fetcher = Press().fetcher
    assert b"@font-face" in fetcher.fetch(f"{BUNDLE}styles/base.css").read()
    for url in (private.as_uri(), f"{BUNDLE}styles/../press.py", f"{BUNDLE}..{private}"):
        with pytest.raises(ValueError, match="not part of racedsl"):
            fetcher.fetch(url)


@pytest.mark.parametrize(
    ("system", "command"), [("linux", "apt install"), ("darwin", "brew"), ("win32", "pacman")]
)
def test_without_pango_the_message_says_what_to_install(monkeypatch, capsys, system, command):
    real_import = builtins.__import__

    def without_pango(name, *rest):
        if name == "weasyprint":
            print("a banner")
            raise OSError("cannot load library")
        return real_import(name, *rest)

    with monkeypatch.context() as patch, pytest.raises(Fault, match=f"(?s)Pango.*{command}"):
        patch.setattr("sys.platform", system)
        patch.setattr(builtins, "__import__", without_pango)
        Press()
    assert capsys.readouterr().out == ""
