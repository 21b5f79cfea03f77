"""The print kit: which aids there are, and the documents that they go in."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple

from racedsl.problems import fault, listed
from racedsl_print import cards, course, decks, gm_screen, rulebook, sheets, tables, tokens
from racedsl_print.job import Job
from racedsl_print.markup import document

Pages = Callable[[Job], str]
"""Gives sections of HTML, or nothing where the game has no use for them."""
Reader = Literal["players", "rulebook", "gm"]


class Aid(NamedTuple):
    for_players: Pages | None
    for_gm: Pages | None = None


# Each may have a file of its name in `styles`.
AIDS = {
    "sheets": Aid(sheets.sheets_html, sheets.gm_sheets_html),
    "tables": Aid(tables.tables_html),
    "course": Aid(course.course_html),
    "tokens": Aid(tokens.tokens_html),
    "cards": Aid(cards.cards_html, cards.gm_cards_html),
    "decks": Aid(decks.decks_html, decks.gm_decks_html),
    "rulebook": Aid(rulebook.rulebook_html, rulebook.gm_rules_html),
    "screen": Aid(None, gm_screen.screen_html),
}
_GM_ORDER = ("screen", "rulebook", "sheets", "cards", "decks")


class Document(NamedTuple):
    reader: Reader
    html: str


def documents(job: Job, only: Collection[str] = AIDS) -> Iterator[Document]:
    """The players' handouts, the rulebook and the GM's pages, each made only when it is asked for."""
    plans: dict[Reader, dict[str, Pages | None]] = {
        "players": {name: aid.for_players for name, aid in AIDS.items() if name != "rulebook"},
        "rulebook": {"rulebook": AIDS["rulebook"].for_players},
        "gm": {name: AIDS[name].for_gm for name in _GM_ORDER},
    }
    made = 0
    for reader, plan in plans.items():
        parts = {
            name: html for name, pages in plan.items() if pages and name in only and (html := pages(job))
        }
        if parts:
            made += 1
            yield Document(reader, document(job, parts))
    if not made:
        raise fault(f"this game has no {listed(only, 'or')} to print")
