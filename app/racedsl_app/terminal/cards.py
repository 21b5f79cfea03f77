"""Cards as boxes side by side, or in brackets on a line."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from racedsl.play.views.board_views import Card, Stat
from racedsl_app.terminal.bars import LONG_BARS, labelled
from racedsl_app.terminal.fitting import clipped, flowed, hanging, wrapped

_EDGES, _TOP_EDGES = 4, 6
_USUAL_BOX, _WIDEST_BOX = 25, 48


def _name(card: Card) -> str:
    return card.name if card.copies == 1 else f"{card.name} ×{card.copies}"


def _fact(fact: Stat) -> Text:
    if fact.cards:
        return Text.assemble((f"{fact.name}:", "dim"), " ", fact.text)
    return Text(fact.name) if fact.text == "yes" else labelled(fact, LONG_BARS)


def _inside(card: Card, width: int) -> list[Text]:
    facts = [line for fact in card.facts if not fact.blank for line in hanging(_fact(fact), width)]
    words = filter(None, (Text(card.effect), Text(card.flavour, "italic dim")))
    return facts + [line for part in words for line in wrapped(part, width)]


def boxes(cards: Sequence[Card], width: int, colour: str, usual: int = _USUAL_BOX) -> Iterator[Text]:
    """Boxes whose words must wrap are at least `usual` wide."""
    words = [cell_len(text) for card in cards for text in (card.effect, card.flavour) if text]
    words += (_fact(fact).cell_len for card in cards for fact in card.facts if not fact.blank)
    if not words:
        yield from _name_boxes(cards, width, colour)
        return
    titles = max(cell_len(_name(card)) for card in cards) + _TOP_EDGES
    wanted = max(titles, min(max(words) + _EDGES, _WIDEST_BOX))
    most = max(1, (width + 1) // (min(wanted, max(titles, usual)) + 1))
    # Rows are evened out, so that four cards make two and two, and each is wider.
    across = ceil(len(cards) / ceil(len(cards) / most))
    size = max(_TOP_EDGES + 1, min(wanted, (width + 1) // across - 1))
    for first in range(0, len(cards), across):
        row = cards[first : first + across]
        yield Text(" ").join(_top(card, size, colour) for card in row)
        yield from _below_tops([_inside(card, size - _EDGES) for card in row], size - _EDGES, colour)


def _top(card: Card, size: int, colour: str) -> Text:
    title = clipped(Text(_name(card), "bold"), size - _TOP_EDGES)
    return Text.assemble(("╭─ ", colour), title, (f" {'─' * (size - _TOP_EDGES - title.cell_len)}─╮", colour))


def _name_boxes(cards: Sequence[Card], width: int, colour: str) -> Iterator[Text]:
    """Cards that are only a name stand upright when there are many, a word or two to a line."""
    names = [_name(card) for card in cards]
    word = max((cell_len(word) for name in names for word in name.split()), default=1)
    across = min(len(cards), max(1, (width + 1) // (word + _EDGES + 1)))
    inside = max(2, min(max(map(cell_len, names)), (width + 1) // across - _EDGES - 1))
    for first in range(0, len(cards), across):
        row = [wrapped(Text(name, "bold"), inside) for name in names[first : first + across]]
        yield Text(" ".join([f"╭{'─' * (inside + 2)}╮"] * len(row)), colour)
        yield from _below_tops(row, inside, colour)


def _below_tops(row: Sequence[list[Text]], inside: int, colour: str) -> Iterator[Text]:
    for number in range(max(map(len, row))):
        lines = (each[number] if number < len(each) else Text() for each in row)
        yield Text(" ").join(
            Text.assemble(("│ ", colour), line, " " * (inside - line.cell_len), (" │", colour))
            for line in lines
        )
    yield Text(" ".join([f"╰{'─' * (inside + 2)}╯"] * len(row)), colour)


def bracketed(inside: str | Text, colour: str) -> Text:
    return Text.assemble(("[", colour), inside, ("]", colour))


def inline(cards: Iterable[Card], width: int, lead: Text, colour: str) -> Iterator[Text]:
    return flowed((bracketed(_name(card), colour) for card in cards), width, lead, gap=1)


def zones(stats: Iterable[Stat], whose: str, colour: str, width: int, *, boxed: bool) -> Iterator[Text]:
    """Those of these stats that hold cards face up."""
    for stat in stats:
        lead = Text(whose + stat.name, f"bold {colour}") if stat.cards else Text()
        if stat.cards and boxed:
            yield lead
            yield from boxes(stat.cards, width, colour)
        elif stat.cards:
            yield from inline(stat.cards, width, lead, colour)


def features(cards: Iterable[Card], width: int) -> Iterator[Text]:
    for card in cards:
        words = Text(" ").join(filter(None, (Text(card.flavour, "italic"), Text(card.effect))))
        yield from hanging(Text.assemble((card.name, "bold"), ": " if words else "", words), width)
