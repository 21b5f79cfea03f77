import re
from itertools import combinations

import pytest

from racedsl.loading import load_game, load_texts
from racedsl_print.cards import cards
from racedsl_print.faces import Pair, Strip
from racedsl_print.fitting import CARD_WIDTH, FORMATS, Fitted, fit
from racedsl_print.imposition import impose
from racedsl_print.markup import fill
from racedsl_print.paper import PAPERS
from racedsl_print.press import Press


def card(job, title):
    return next(each for each in cards(job) if each.title == title)


def strip(job, title):
    (found,) = (each for each in card(job, title).foot if isinstance(each, Strip))
    return found.caption, [value for _, value in found.cells]


def wordy(flavour, name="Ramble"):
    text = f'game "X" for 2 teams\neach round\n  each team in turn: choose {name} or Rest\n'
    return load_texts({"x.race": f'{text}action Rest: finish\naction {name}\n  "{flavour}"\n  finish\n'})


def test_an_action_has_its_tn_at_each_rung(job_for):
    job = job_for(load_game("danjiri"))
    assert strip(job, "Turn") == ("TN by Pace", ["20", "25", "30", "35", "40", "45"])
    assert strip(job, "Fine Maneuver")[1] == ["10", "15", "–", "–", "–", "–"]
    assert strip(job, "Exhaustion") == ("TN by Pace, then + Fatigue", ["10", "15", "20", "25", "30", "35"])


def test_a_modifier_that_the_rung_decides_is_in_the_tn(job_for, orchard):
    caption = "TN by Perch, Thin branch included, then − Stash"
    assert strip(job_for(orchard), "Climb") == (caption, ["5", "7", "11"])


def test_a_rung_lists_what_is_allowed_there(job_for):
    parts = card(job_for(load_game("danjiri")), "Stopped").body
    assert {each.name: each.value for each in parts if isinstance(each, Pair)} == {
        "Turn": "TN 20",
        "Increase Speed": "TN 15",
        "Fine Maneuver": "TN 10",
        "Exhaustion": "TN 10 + Fatigue",
        "Wait": "allowed",
    }


@pytest.mark.parametrize(
    ("flavour", "name"),
    [(" ".join(f"word{n}" for n in range(600)), "Ramble"), ("w" * 3000, "Ramble"), ("Hm.", "R" + "a" * 900)],
    ids=["many words", "one word", "long name"],
)
def test_long_text_stays_inside_its_cards(job_for, flavour, name):
    press = Press()
    fitted = fit(cards(job_for(wordy(flavour, name))), press.measure)
    places = press.measure(fill("measuring.html", cards=fitted))
    for number, each in enumerate(fitted):
        top, bottom = places[f"card-{number}"]
        assert bottom - top <= each.format.height
    text = "".join(str(part.text) for each in fitted for part in each.card.body)
    assert flavour in text and name in text


def test_every_word_of_a_long_card_reaches_the_pdf(page_texts):
    (page,) = page_texts(wordy(" ".join(f"word{n}" for n in range(400))), "cards")
    assert re.findall(r"word(\d+)", page) == [str(n) for n in range(400)]
    assert "continues on the next card" in page


@pytest.mark.parametrize("paper", PAPERS.values())
def test_cards_keep_clear_of_each_other_and_of_the_edge(job_for, paper):
    faces = cards(job_for(load_game("danjiri")))
    pages = impose([Fitted(each, FORMATS[n * 5 % len(FORMATS)]) for n, each in enumerate(faces)], paper)
    assert sum(len(page.cards) for page in pages) == len(faces)
    for page in pages:
        for each in page.cards:
            assert (
                min(each.left, each.top, paper.width - each.left - CARD_WIDTH, paper.height - each.bottom) > 6
            )
        for one, other in combinations(page.cards, 2):
            apart = max(one.top, other.top) - min(one.bottom, other.bottom)
            assert abs(one.left - other.left) > CARD_WIDTH - 0.01 or apart > -0.01
