"""Holds cards to their sizes by where the letters really are in the PDF."""

import re
from dataclasses import replace
from itertools import combinations

import pypdfium2
import pytest

from racedsl.check.texts import load_texts
from racedsl.files.loading import load_game
from racedsl_print.aids.cards import decks
from racedsl_print.aids.cards import reference as cards
from racedsl_print.aids.cards.fitting import SMALLEST_POINTS, FittedFace, playing_faces, reference_faces
from racedsl_print.aids.cards.marks import PlacedText
from racedsl_print.aids.cards.pages import pages_html
from racedsl_print.aids.cards.placement import PlayingCard, deck_pages, reference_pages
from racedsl_print.job import Job
from racedsl_print.markup import document
from racedsl_print.typesetting.look import CARD_SIZES, Look
from racedsl_print.typesetting.paper import PAPERS

MM = 25.4 / 72
LOOKS = [Look(paper, size) for paper in PAPERS.values() for size in CARD_SIZES.values()]
TEXTS = {
    "many words": (" ".join(f"word{n}" for n in range(300)), "Ramble"),
    "one word": ("W" * 1500, "Ramble"),
    "long name": ("Hm.", "R" + "m" * 400),
    "other scripts": ("東京の祭り " * 40 + "مرحبا ♠⚅ " * 30, "Ramble"),
}


def game(text="Hm.", name="Ramble", count=1):
    return load_texts(
        {
            "x.race": f"""game "X" for 2 teams
kind Charm
  Price: number
  {name} Spent: yes or no, starting at no
deck Charms, each a Charm
  | Name   | Count   | Price | Text   |
  | {name} | {count} | 3     | {text} |
  | Pebble | 1       | 4     | Plain. |
shared
  Pile: zone of Charm, starting with Charms
each round
  each team in turn: choose {name} or Rest
action Rest: finish
action {name}
  "{text}"
  finish
"""
        }
    )


@pytest.fixture
def printed(renderer):
    return lambda job, **parts: pypdfium2.PdfDocument(renderer.print(document(job, parts)).pdf)


def letters(page):
    """Each with its left, top, right and bottom."""
    text, height = page.get_textpage(), page.get_height()
    for index in range(text.count_chars()):
        left, bottom, right, top = text.get_charbox(index)
        if (letter := text.get_text_range(index, 1)).strip():
            yield letter, (left * MM, (height - top) * MM, right * MM, (height - bottom) * MM)


def words(pdf):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())


def assert_on_their_cards(pdf, pages):
    assert len(pdf) == len(pages)
    for sheet, page in zip(pdf, pages, strict=True):
        inner = [
            (c.left + 2.8, c.top + 2.8, c.left + c.width - 2.8, c.top + c.height - 2.8) for c in page.cards
        ]
        for letter, (left, top, right, bottom) in letters(sheet):
            assert any(a < left and b < top and right < c and bottom < d for a, b, c, d in inner), letter


@pytest.mark.parametrize(("text", "name"), TEXTS.values(), ids=TEXTS)
def test_nothing_leaves_its_card(printed, text, name):
    job = Job(game(text, name), [], Look(backs="none"))
    size = job.look.card_size
    faces = [
        face for each in decks.deck_cards(job.ruleset.decks[0], job) for face in playing_faces(each, size)
    ]
    playing = list(deck_pages([PlayingCard(each, ()) for each in faces * 2], job.look))
    reference = reference_pages(reference_faces(cards.cards(job), size), job.look)
    pdf = printed(job, cards=pages_html(reference, job, ""), decks=pages_html(playing, job, "", playing=True))
    assert_on_their_cards(pdf, reference + playing)


@pytest.mark.parametrize("size", CARD_SIZES.values())
def test_a_real_games_text_stays_on_its_cards(printed, size):
    ruleset = load_game("rally")
    job = Job(ruleset, ruleset.usual_teams, Look(PAPERS["letter"], size))
    pdf = printed(job, cards=cards.cards_html(job))
    assert_on_their_cards(pdf, reference_pages(reference_faces(cards.cards(job), size), job.look))
    assert [round(each * MM, 1) for each in pdf[0].get_size()] == [215.9, 279.4]


def test_a_card_shrinks_to_a_floor_and_then_continues(printed):
    job = Job(game(*TEXTS["many words"]), [])
    text = words(printed(job, cards=cards.cards_html(job)))
    assert re.findall(r"word(\d+)", text) == [str(n) for n in range(300)]
    assert "continues on the next card" in text
    marks = [mark for face in reference_faces(cards.cards(job), job.look.card_size) for mark in face.marks]
    assert {
        each.type.points for each in marks if isinstance(each, PlacedText) and "word1" in str(each.lines)
    } == {SMALLEST_POINTS}


def test_a_long_word_and_a_long_name_lose_no_letter(printed):
    job = Job(game("Z" * 1500, "R" + "q" * 400), [], Look(backs="none"))
    text = words(printed(job, decks=decks.decks_html(job)))
    assert text.count("Z") == 1500 and text.count("q") >= 800


def test_author_text_stays_text():
    job = Job(game("<img src=x> & </p>"), [])
    for html in (cards.cards_html(job), decks.decks_html(job)):
        assert "&lt;img" in html and "<img" not in html


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("backs", ["none", "duplex", "fold"])
def test_cards_are_their_real_size_and_clear_of_each_other_and_of_the_edge(look, backs):
    look = replace(look, backs=backs, crop_marks=True)
    pages = list(deck_pages([PlayingCard(FittedFace(()), ())] * 11, look))
    assert sum(len(page.cards) for page in pages) == (11 if backs == "none" else 22)
    for page in pages:
        assert {(each.width, each.height) for each in page.cards} == {look.card_size}
        for one, other in combinations(page.cards, 2):
            assert (
                abs(one.left - other.left) > one.width - 0.01 or abs(one.top - other.top) > one.height - 0.01
            )
        for x, y in (point for guide in page.guides for point in guide.points):
            assert min(x, y, look.paper.width - x, look.paper.height - y) > 4.5


def test_crop_marks_outlast_the_margins_and_keep_off_the_faces():
    (page,) = deck_pages([PlayingCard(FittedFace(()), ())] * 9, Look(backs="none", crop_marks=True))
    left, top = page.cards[0].left, page.cards[0].top
    level = [each.points for each in page.guides if each.points[0][1] == each.points[1][1] == top + 88]
    assert any(start < left - 2 and end > left + 1 for (start, _), (end, _) in level)
    assert all(end - start < 5 for (start, _), (end, _) in level)


def centres(page, word):
    found = list(letters(page))
    starts = (each.start() for each in re.finditer(word, "".join(letter for letter, _ in found)))
    return sorted(
        (int(found[at][1][1] // 88), (found[at][1][0] + found[at + len(word) - 1][1][2]) / 2) for at in starts
    )


@pytest.mark.parametrize("paper", PAPERS.values())
def test_backs_lie_behind_their_fronts_on_a_part_full_sheet(printed, paper):
    job = Job(game(count=4), [], Look(paper))
    _, blank, fronts, backs = printed(job, cards=cards.cards_html(job), decks=decks.decks_html(job))
    assert "Ramble" not in words([blank])
    expected = sorted(paper.width - x for _, x in centres(fronts, "Price3") + centres(fronts, "Price4"))
    assert len(expected) == 5
    assert sorted(x for _, x in centres(backs, "Charms")) == pytest.approx(expected, abs=0.8)
    assert "Pebble" not in words([backs])


def test_a_folded_card_has_its_back_beside_it(printed):
    job = Job(game(), [], Look(backs="fold"))
    (page,) = printed(job, decks=decks.decks_html(job))
    ((_, front),), (_, (_, back)) = centres(page, "Pebble"), centres(page, "Charms")
    assert front - back == pytest.approx(63, abs=0.8)
