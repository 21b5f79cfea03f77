"""The print kit: which aids there are, and the documents that they go in."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple

from racedsl.diagnostics.problems import fault, listed
from racedsl_print.aids.book.gm_screen import screen_html
from racedsl_print.aids.book.rulebook import gm_rules_html, rulebook_html
from racedsl_print.aids.cards.decks import decks_html, gm_decks_html
from racedsl_print.aids.cards.reference import cards_html, gm_cards_html
from racedsl_print.aids.course.pages import course_html
from racedsl_print.aids.course.tokens import tokens_html
from racedsl_print.aids.sheets.pages import gm_sheets_html, sheets_html
from racedsl_print.aids.tables.pages import tables_html
from racedsl_print.job import Job
from racedsl_print.markup import document

Pages = Callable[[Job], str]
"""Gives sections of HTML, or nothing where the game has no use for them."""
Reader = Literal["players", "rulebook", "gm", "decks", "decks-gm"]


class Aid(NamedTuple):
    for_players: Pages | None
    for_gm: Pages | None = None


# Each may have a file of its name in `styles`. Tokens join the course's page, so they come straight after it.
AIDS = {
    "sheets": Aid(sheets_html, gm_sheets_html),
    "tables": Aid(tables_html),
    "course": Aid(course_html),
    "tokens": Aid(tokens_html),
    "cards": Aid(cards_html, gm_cards_html),
    "decks": Aid(decks_html, gm_decks_html),
    "rulebook": Aid(rulebook_html, gm_rules_html),
    "screen": Aid(None, screen_html),
}
_GM_ORDER = ("screen", "rulebook", "sheets", "cards")
CONTENTS: dict[Reader, dict[str, Pages | None]] = {
    "players": {name: aid.for_players for name, aid in AIDS.items() if name not in ("rulebook", "decks")},
    "rulebook": {"rulebook": AIDS["rulebook"].for_players},
    "gm": {name: AIDS[name].for_gm for name in _GM_ORDER},
    # These are printed on both sides, or on card.
    "decks": {"decks": AIDS["decks"].for_players},
    "decks-gm": {"decks": AIDS["decks"].for_gm},
}


class Document(NamedTuple):
    reader: Reader
    html: str


def documents(job: Job, only: Collection[str] = AIDS) -> Iterator[Document]:
    """Each is made only when it is asked for, so that the first can be printed meanwhile."""
    made = 0
    for reader, plan in CONTENTS.items():
        parts = {
            name: html for name, pages in plan.items() if pages and name in only and (html := pages(job))
        }
        if parts:
            made += 1
            yield Document(reader, document(job, parts))
    if not made:
        raise fault(f"this game has no {listed(only, 'or')} to print")
