"""A listing's things as boxes, as the rows of a table, or in brackets."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from rich.cells import cell_len
from rich.text import Text

from racedsl.play.views.board_views import ListingView, Stat
from racedsl_app.terminal.bars import SHORT_BARS, alignment, figure, gauge
from racedsl_app.terminal.cards import boxes, bracketed
from racedsl_app.terminal.fitting import flowed
from racedsl_app.terminal.grid import grid

_USUAL_BOX = 38
_LONGEST_SHORT_FACT = 16


def _columns(listing: ListingView) -> list[tuple[Stat, ...]]:
    return list(zip(*(thing.facts for thing in listing.things), strict=True))


def as_boxes(listing: ListingView, width: int) -> Iterator[Text]:
    return boxes(listing.things, width, "dim", _USUAL_BOX)


def as_table(listing: ListingView, width: int) -> list[Text]:
    columns = _columns(listing)
    rows = [
        [Text(thing.name, "bold"), *("" if fact.blank else gauge(fact, SHORT_BARS) for fact in thing.facts)]
        for thing in listing.things
    ]
    align = "<" + "".join(alignment(column, SHORT_BARS) for column in columns)
    return list(chain(*grid([listing.name, *(column[0].name for column in columns)], rows, align, width)))


def as_brackets(listing: ListingView, width: int) -> list[Text]:
    """The first bracket is the key to the others."""
    key = Text(f"[{_entry(listing.name, [fact.name for fact in listing.things[0].facts])}]", "dim")
    entries = (
        _entry(thing.name, ["–" if fact.blank else figure(fact) for fact in thing.facts])
        for thing in listing.things
    )
    return list(flowed([key, *(bracketed(entry, "cyan") for entry in entries)], width, gap=1))


def _entry(name: str, values: list[str]) -> Text:
    return Text.assemble((name, "bold"), ": " if values else "", ", ".join(values))


def in_short(listing: ListingView) -> ListingView:
    """Less the facts that are long for some thing, or blank for all."""
    kept = [
        at
        for at, column in enumerate(_columns(listing))
        if 0 < max(0 if fact.blank else cell_len(figure(fact)) for fact in column) <= _LONGEST_SHORT_FACT
    ]
    things = (replace(thing, facts=tuple(thing.facts[at] for at in kept)) for thing in listing.things)
    return replace(listing, things=tuple(things))
