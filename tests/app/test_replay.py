"""A saved game told again, and exported."""

import re
from html import unescape
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

pytestmark = pytest.mark.usefixtures("rules_read_once")

HOSTILE = "<script>alert(1)</script> *b* _i_ `c` [x](http://a.example) ![y](z) | &amp; ~~s~~ # \\"
GAME = """game "<i>Spies</i>" for 2 teams
kind Card
deck Pack, each a Card
  | Name   |
  | Dagger |
  | Poison |
team
  Hand: zone of Card, secret
  Coins: tally
shared
  Pile: zone of Card, starting with Pack, hidden
ready team Owl
ready team "<b>Fox|"
setup
  each team in turn: deal 1 from Pile to Hand
each round
  each team in turn: choose Beg or Rob
action Beg: add 1 to Coins
action Rob: add 1d4 to Coins
when the round is above 1: end the game
rank the teams by the most Coins
"""
SEED = "918273"
OUR_TAGS = {
    *("html", "meta", "title", "style", "h1", "h2", "p", "b", "strong", "ul", "li", "dl", "dt", "dd"),
    *("div", "table", "thead", "tbody", "tr", "th", "td"),
}


@pytest.fixture(autouse=True)
def _a_saved_game(racedsl):
    Path("spies.race").write_text(GAME, "utf-8")
    typed = ["", f"note {HOSTILE}", "gm note", "Owl is a traitor", "only", "note Mistake", "undo", *[""] * 4]
    run = racedsl("play", "spies", "--seed", SEED, "--save", "a.save", typed="\n".join(typed))
    assert "── Results" in run.out, run.err


@pytest.mark.parametrize("form", [[], ["--format", "markdown"], ["--format", "html"]])
def test_a_seat_sees_only_its_own_secrets_and_never_the_seed(racedsl, form):
    def secrets(*seat):
        told = racedsl("replay", "a.save", *form, *seat).out
        assert "Results" in told and "Mistake" not in told
        return {secret for secret in ("Dagger", "Poison", "traitor", SEED) if secret in told}

    assert secrets() == {"Dagger", "Poison", "traitor", SEED}
    assert secrets("--seat", "everyone") == set()
    assert sorted([*secrets("--seat", "owl"), *secrets("--seat", "<b>Fox|")]) == ["Dagger", "Poison"]


@pytest.mark.parametrize("name", ["notes.md", "notes.html"])
def test_hostile_text_stays_text(racedsl, name):
    assert racedsl("replay", "a.save", "-o", name).status == 0
    page = Path(name).read_text("utf-8")
    if name.endswith(".md"):
        page = MarkdownIt().enable(["table", "strikethrough"]).render(page)
    assert set(re.findall(r"<(\w+)", page)) <= OUR_TAGS
    assert HOSTILE in unescape(page)
    assert "<td>&lt;b&gt;Fox|</td>" in page
    assert "<h1>&lt;i&gt;Spies&lt;/i&gt;</h1>" in page


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["-o", "notes.md"], 1, "never overwrites"),
        (["-o", "a.save", "--format", "html"], 1, "never overwrites"),
        (["-o", "notes.pdf"], 2, "end its name in .md or .html"),
        (["-o", "new.md", "--seat", "Ow1"], 2, "choose from GM, everyone, Owl"),
    ],
)
def test_a_refused_export_changes_no_file(racedsl, options, status, message):
    Path("notes.md").write_text("mine")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = racedsl("replay", "a.save", *options)
    assert run.status == status
    assert message in run.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
