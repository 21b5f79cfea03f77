import re

import pytest

from racedsl_print.cards import cards
from racedsl_print.decks import deck_cards
from racedsl_print.faces import Blanks, Card, Strip
from racedsl_print.fitting import FORMATS, Fitted
from racedsl_print.imposition import impose
from racedsl_print.kit import AIDS
from racedsl_print.paper import PAPERS

SCHEMES = ["False Bottom", "Nothing is where", "Bribed Watch", "stays bought", "Alibi", "Wink", "Hush Money"]


def plain(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


@pytest.fixture
def job(job_for, market):
    return job_for(market)


@pytest.fixture
def sheets(job):
    sections = AIDS["sheets"](job).split("<section")[1:]
    return {re.search(r"<h1[^>]*>(.*?)</h1>", each)[1]: plain(each) for each in sections}


def text_of(job, title):
    (card,) = (each for each in cards(job) if each.title == title)
    return " ".join(f"{each.label} {each.text}" for each in card.body if each.form == "line")


def test_no_secret_reaches_the_players_pages(job, sheets):
    own = sheets.pop("Foxes")
    others = " ".join([*sheets.values(), *(plain(AIDS[aid](job)) for aid in ("cards", "decks", "tables"))])
    kept_back = plain(AIDS["secrets"](job))
    for secret in (*SCHEMES, "Magistrate", "Gavel"):
        assert secret in kept_back and secret not in others
    assert "Swordfish" not in others and "Schemes may" not in others
    assert all(each in own for each in ("False Bottom", "Swordfish", "For this team only"))
    assert not any(each in own for each in ("Bribed Watch", "Wink", "Gavel"))


def test_every_secret_page_is_marked(page_texts, market):
    pages = page_texts(market, "secrets", market.ready_teams)
    assert len(pages) == 2 and all("FORTHEGMONLY" in page.replace(" ", "") for page in pages)


def test_a_loadout_marks_what_was_picked(sheets):
    assert "Pick 1. Scales Honest weight. ✓ Bell" in sheets["Foxes"]
    assert "✓ Scales" in sheets["Geese"] and "✓" not in sheets["Team"]


def test_a_power_has_a_box_only_for_teams_that_can_use_it(sheets):
    assert [name for name, text in sheets.items() if "Second Call" in text] == ["Foxes", "Team"]
    assert "Once per game Mark it when it is used. Pilfer" in sheets["Geese"]


def test_bookkeeping_is_left_off(sheets):
    assert "Sales" in sheets["Geese"] and "Toll" in sheets["Geese"]
    assert "Last Booth" not in sheets["Geese"] and "Hunch" not in sheets["Geese"]


def test_zones_are_spaces_or_tick_lists(sheets):
    assert "Bag Starts with Charms. Face down." in sheets["Geese"]
    assert "Lit Cross off each one as it leaves. Red Lamp Paper Lamp" in sheets["Geese"]


def test_the_blank_sheet_says_what_a_team_must_be(sheets):
    assert "Wit must beat Grit." in sheets["Team"]


def test_the_shared_sheet(sheets):
    shared = sheets["Shared Sheet"]
    assert "Name Across Cry Keeper North South South North" in shared
    assert "Queue 1 2 3 4 Warden" in shared and "Dusk Bustle" in shared


def test_a_features_rules_are_on_its_own_card(job):
    assert "Haggling rolls Add 1 to the roll." in text_of(job, "Scales")
    assert "Subtract your Toll from your Coins." in text_of(job, "Dawn")
    assert not re.search("Scales|Toll|Second Call", text_of(job, "Sell"))
    assert "Your Tools and the Now may change this." in text_of(job, "Sell")


def test_each_team_gets_a_set_of_its_deck(job):
    frog, *_ = faces = deck_cards(job)
    assert {each.title: each.copies for each in faces} == {
        "Jade Frog": 6,
        "Glass Eye": 3,
        "Pebble": 3,
        "Brass Pin": 3,
    }
    assert frog.body[0] == Strip("", (("Price", "3"),)) and str(frog.body[1].text) == "Add 2 to your Coins."
    assert frog.foot == (Blanks(("Cracked",), ()),)
    assert plain(AIDS["decks"](job)).count("Jade Frog") == 6


def test_charts_hands_decks_and_terms_are_among_the_tables(job):
    tables = plain(AIDS["tables"](job))
    assert "Loud Sly Loud 0 2 Sly −1 1" in tables
    assert "Full House 3 cards of one Rank and 2 cards of one Rank" in tables
    assert "Keep Last Booth in mind." in tables
    assert "52 cards, one for every Rank" in tables
    assert "Broken: The Charms in Tray marked Cracked." in tables


def test_a_continuation_never_comes_before_its_card():
    faces = [Card("Short", "", "light", ()), Card("Long", "", "light", (), continued=True)]
    faces.append(Card("Rest", "", "light", ()))
    (page,) = impose(list(map(Fitted, faces, (FORMATS[0], FORMATS[-1], FORMATS[0]))), PAPERS["a4"])
    assert [each.fitted.card.title for each in page.cards] == ["Short", "Long", "Rest"]
