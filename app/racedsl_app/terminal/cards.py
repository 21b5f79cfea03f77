"""Cards as boxes side by side, in brackets on a line, or as the rows of a table."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from racedsl.play.board_views import Card, ListingView, Stat
from racedsl_app.terminal.bars import LONG_BAR, NO_BAR, SHORT_BAR, alignment, gauge, labelled
from racedsl_app.terminal.fitting import clipped, flowed, wrapped
from racedsl_app.terminal.grid import grid

_EDGES = 4
_COMFORTABLE_BOX = 25
_WIDEST_BOX = 44
_TOP_EDGES = 6


def _name(card: Card) -> str:
    return card.name if card.copies == 1 else f"{card.name} ×{card.copies}"


def _facts(card: Card, longest_bar: int) -> list[Text]:
    facts = (fact for fact in card.facts if not fact.blank)
    return [Text(fact.name) if fact.text == "yes" else _fact(fact, longest_bar) for fact in facts]


def _fact(fact: Stat, longest_bar: int) -> Text:
    if fact.cards:
        return Text.assemble((fact.name, "dim"), " ", fact.text)
    return labelled(fact, longest_bar)


def _body(card: Card) -> list[Text]:
    words = [Text(card.effect), Text(card.flavour, "italic dim")]
    return [part for part in (*_facts(card, LONG_BAR), *words) if part]


def boxes(cards: Sequence[Card], width: int, colour: str) -> Iterator[Text]:
    bodies = [_body(card) for card in cards]
    if not any(bodies):
        yield from _name_boxes(cards, width, colour)
        return
    titles = max(cell_len(_name(card)) for card in cards) + _TOP_EDGES
    wanted = max(titles, *(part.cell_len + _EDGES for body in bodies for part in body))
    most = max(1, (width + 1) // (min(wanted, max(titles, _COMFORTABLE_BOX)) + 1))
    # Rows are evened out, so that four cards make two and two, and each is wider.
    across = -(-len(cards) // -(-len(cards) // most))
    size = max(_TOP_EDGES + 1, min(wanted, max(titles, _WIDEST_BOX), (width + 1) // across - 1))
    for first in range(0, len(cards), across):
        row = [
            [line for part in body for line in wrapped(part, size - _EDGES)]
            for body in bodies[first : first + across]
        ]
        height = max(map(len, row))
        drawn = [
            _box(card, lines + [Text()] * (height - len(lines)), size, colour)
            for card, lines in zip(cards[first:], row, strict=False)
        ]
        yield from (Text(" ").join(parts) for parts in zip(*drawn, strict=True))


def _box(card: Card, lines: Sequence[Text], size: int, colour: str) -> list[Text]:
    title = clipped(Text(_name(card), "bold"), size - _TOP_EDGES)
    top = Text.assemble(("╭─ ", colour), title, (f" {'─' * (size - 5 - title.cell_len)}╮", colour))
    middle = (_between_sides(line, size - _EDGES, colour) for line in lines)
    return [top, *middle, Text(f"╰{'─' * (size - 2)}╯", colour)]


def _name_boxes(cards: Sequence[Card], width: int, colour: str) -> Iterator[Text]:
    """Cards that are only a name stand upright, a word or two to a line."""
    names = [_name(card) for card in cards]
    inside = max(
        1, min(max(cell_len(word) for name in names for word in name.split() or [""]), width - _EDGES)
    )
    across = max(1, (width + 1) // (inside + _EDGES + 1))
    inside = max(inside, min(max(map(cell_len, names)), (width + 1) // min(across, len(cards)) - _EDGES - 1))
    for first in range(0, len(cards), across):
        row = [wrapped(Text(name, "bold"), inside) for name in names[first : first + across]]
        yield Text(" ".join([f"╭{'─' * (inside + 2)}╮"] * len(row)), colour)
        for number in range(max(map(len, row))):
            lines = (each[number] if number < len(each) else Text() for each in row)
            yield Text(" ").join(_between_sides(line, inside, colour) for line in lines)
        yield Text(" ".join([f"╰{'─' * (inside + 2)}╯"] * len(row)), colour)


def _between_sides(line: Text, inside: int, colour: str) -> Text:
    return Text.assemble(("│ ", colour), line, " " * (inside - line.cell_len), (" │", colour))


def inline(
    cards: Sequence[Card], width: int, lead: Text, colour: str, *, facts: bool = False
) -> Iterator[Text]:
    def bracketed(card: Card) -> Text:
        told = _facts(card, NO_BAR) if facts else []
        if told and len(card.facts) == 1 and card.facts[0].numeric:
            told = [gauge(card.facts[0], NO_BAR)]
        inside = Text.assemble((_name(card), "bold"), ": ", Text(", ").join(told)) if told else _name(card)
        return Text.assemble(("[", colour), inside, ("]", colour))

    return flowed(map(bracketed, cards), width, lead, gap=1)


def tight_listing(listing: ListingView, width: int) -> list[Text]:
    """As a table or in brackets, whichever is shorter."""
    names = [fact.name for fact in listing.things[0].facts]
    columns = list(zip(*(thing.facts for thing in listing.things), strict=True))
    rows = [
        [Text(thing.name, "bold"), *("" if fact.blank else gauge(fact, SHORT_BAR) for fact in thing.facts)]
        for thing in listing.things
    ]
    align = "<" + "".join(alignment(column, SHORT_BAR) for column in columns)
    heading, *blocks = grid([listing.name, *names], rows, align, width)
    table = heading + [line for block in blocks for line in block]
    if len(names) > 1:
        return table
    brackets = list(inline(listing.things, width, Text(names[0], "dim"), "cyan", facts=True))
    return min(table, brackets, key=len)
