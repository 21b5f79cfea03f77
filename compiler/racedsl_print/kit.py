"""The print kit: the chosen aids, one after another in one document."""

from collections.abc import Callable, Iterable, Sequence

from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.problems import fault, listed
from racedsl_print.cards import card_pages, cards_html, secret_cards
from racedsl_print.decks import decks_html
from racedsl_print.job import Job
from racedsl_print.markup import document
from racedsl_print.paper import Paper
from racedsl_print.press import Press, Printed
from racedsl_print.sheets import gm_sheets_html, sheets_html
from racedsl_print.tables import tables_html


def _gm_html(job: Job) -> str:
    """Last in the kit, so that it is easy to keep back."""
    return gm_sheets_html(job) + card_pages(secret_cards(job), job, "Secret cards", "For the GM only")


# Each gives its pages, or nothing where the game has no use for it.
AIDS: dict[str, Callable[[Job], str]] = {
    "sheets": sheets_html,
    "cards": cards_html,
    "decks": decks_html,
    "tables": tables_html,
    "secrets": _gm_html,
}


def kit_html(job: Job, aids: Iterable[str] = AIDS) -> str:
    parts = {aid: AIDS[aid](job) for aid in aids}
    if not any(parts.values()):
        raise fault(f"this game has no {listed(parts, 'or')} to print")
    return document(job.ruleset.title, job.paper, parts.values())


def kit_pdf(ruleset: Ruleset, teams: Sequence[Sheet], paper: Paper, aids: Iterable[str] = AIDS) -> Printed:
    press = Press()
    return press.print(kit_html(Job(ruleset, teams, paper, press.measure), aids))
