"""The game's own decks, as cards to cut out."""

from racedsl.english.cards import crossed_by
from racedsl.english.declarations import card_entry, effect_flavour, effect_sentences
from racedsl.english.prose import phrase
from racedsl.model.cards import Deck
from racedsl.model.constants import value_if_known
from racedsl.model.kinds import Audience, Basic
from racedsl.model.sheets import Sheet
from racedsl_print.cards import card_pages
from racedsl_print.faces import Blanks, Card, Part, Strip
from racedsl_print.figures import figure
from racedsl_print.holdings import is_ticked_off
from racedsl_print.job import Job
from racedsl_print.lines import Line, lines_of

_TO_A_STRIP = 3
_MOST_COPIED = 216
"""Past this many cards, a deck that every team has is printed once, to be copied."""


def decks_html(job: Job) -> str:
    return card_pages(deck_cards(job), job, "Decks")


def deck_cards(job: Job) -> list[Card]:
    decks = [each for each in job.ruleset.decks if each in job.entries and not crossed_by(each)]
    return [_face(card, deck, job) for deck in decks if not is_ticked_off(deck, job) for card in deck.cards]


def sets_of(deck: Deck, job: Job) -> int:
    """How many times over the deck is printed: once for each zone that starts with it."""
    ruleset = job.ruleset
    teams = max(len(job.teams), ruleset.fewest_teams)
    owners = ((ruleset.team, teams), (ruleset.shared, 1))
    sets = sum(count for kind, count in owners for each in kind.fields.values() if each.contents is deck)
    return sets if 0 < sets * sum(card.count for card in deck.cards) <= _MOST_COPIED else 1


def _face(card: Sheet, deck: Deck, job: Job) -> Card:
    fields = [each for each in deck.kind.fields.values() if each.stored and each.audience < Audience.GM]
    stats = [
        (each.name, figure(card.values.get(each, value_if_known(each.start)), each.type))
        for each in fields
        if each.given
    ]
    body: list[Part] = [
        Strip("", tuple(stats[at : at + _TO_A_STRIP])) for at in range(0, len(stats), _TO_A_STRIP)
    ]
    body += (Line(phrase(each), style="flavour") for each in card_entry(card, job.ruleset).flavour)
    if len(card.effects) == 1:
        body += (Line(phrase(each), style="flavour") for each in effect_flavour(card.effects, job.ruleset))
    body += lines_of(effect_sentences(card.effects, job.ruleset))
    changing = [each for each in fields if not each.given and not each.quiet]
    boxes = tuple(each.name for each in changing if each.type is Basic.YES_NO)
    spaces = tuple(each.name for each in changing if each.type is not Basic.YES_NO)
    foot = (Blanks(boxes, spaces),) if changing else ()
    copies = card.count * sets_of(deck, job)
    return Card(card.name, deck.name, "dark", tuple(body), foot, family=deck.name, copies=copies)


def gm_decks_html(job: Job) -> str:
    return ""
