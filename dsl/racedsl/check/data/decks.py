"""Checks decks, the rows of shared lists, and the patterns of hands."""

import math
from itertools import product

from racedsl.analysis.constants import value_if_known
from racedsl.check.data.grids import Grid, read_grid, row_names
from racedsl.check.data.sheets import read_things, require_complete
from racedsl.check.names import Names, Scope
from racedsl.check.steps.statements import check_block
from racedsl.check.values.expressions import check_constant
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span
from racedsl.model.cards import Deck, Hands, PatternPart
from racedsl.model.kinds import Basic, Field, Kind, Ladder
from racedsl.model.sheets import LARGEST_TEAM, Sheet
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_effects, parse_pattern, parse_text

LARGEST_HAND = 20


def declare_deck(names: Names, node: tree.Deck, origin: str | None) -> None:
    kind = names.find(node.kind, names.kinds, "a kind")
    names.decks[node.name.text] = names.noted(
        Deck(name=node.name.text, span=node.name.span, origin=origin, kind=kind), node.notes
    )
    _note_cards(names, kind, row_names(node.rows))


def _note_cards(names: Names, kind: Kind, called: list[str]) -> None:
    for name in called:
        if kind not in names.cards.setdefault(name, []):
            names.cards[name].append(kind)


def fill_deck(
    names: Names, deck: Deck, crossed: tuple[tree.Name, ...], rows: tuple[tree.Row, ...] | None
) -> None:
    if crossed:
        deck.cards += _one_for_every(names, deck, crossed)
        _note_cards(names, deck.kind, [card.name for card in deck.cards])
    if rows:
        grid = read_grid(rows)
        effect, text = (
            grid.column("Effect"),
            None if "Text" in names.fields[deck.kind] else grid.column("Text"),
        )
        cards = read_things(names, grid, deck.kind, "Effect", *["Text"] * (text is not None))
        for card, row in zip(cards, grid.rows, strict=True):
            with names.line():
                if text is not None and (cell := row.cells[text]).text:
                    names.noted(card, (tree.Flavour(cell, parse_text(cell)),))
            with names.line():
                if effect and row.cells[effect].text:
                    steps = parse_effects(row.cells[effect])
                    card.effects = check_block(names, steps, Scope().about(names.ruleset.team))
        deck.cards += cards
    if not deck.cards:
        raise fault(
            "this deck has no cards", deck.span, 'add a table of them, or "one for every Rank and Suit"'
        )


def _one_for_every(names: Names, deck: Deck, crossed: tuple[tree.Name, ...]) -> list[Sheet]:
    fields = [_ladder_field(names, deck.kind, name) for name in crossed]
    sizes = [len(ladder.rungs) for _, ladder in fields]
    if math.prod(sizes) > LARGEST_TEAM:
        raise fault(
            "this deck is too large", crossed[0].span, f"the limit is {LARGEST_TEAM:,} cards: use fewer rungs"
        )
    naming = deck.kind.fields.get("Name")
    cards = []
    for rungs in product(*map(range, sizes)):
        values = {field: rung for (field, _), rung in zip(fields, rungs, strict=True)}
        plain = " ".join(ladder.rungs[values[field]] for field, ladder in fields)
        name = value_if_known(naming.formula if naming else None, dict(values.items())) or plain
        cards.append(Sheet(name=str(name), span=deck.span, values=dict(values.items())))
        require_complete(cards[-1], deck.kind, crossed[0].span)
    return cards


def _ladder_field(names: Names, kind: Kind, name: tree.Name) -> tuple[Field, Ladder]:
    field = names.find(name, names.fields[kind], f"a stat of each {kind.name}").get(name.span)
    if not field.stored or not isinstance(field.type, Ladder):
        raise fault(
            f"{field.name} must be a stat that holds a rung of a ladder",
            name.span,
            f'declare it like this: "{field.name}: {field.name}", with "ladder {field.name}: Low, High"',
        )
    return field, field.type


def fill_hands(names: Names, node: tree.Hands, hands: Hands, grid: Grid) -> Ladder:
    ranked = [kind for kind in names.ruleset.kinds if node.rank.text in names.fields[kind]]
    if not ranked:
        raise names.unknown(node.rank, "a stat of a card", {})
    hands.rank, _ = _ladder_field(names, ranked[0], node.rank)
    hands.size = _count(names, node.size, LARGEST_HAND, f"write a number from 1 to {LARGEST_HAND}")
    hands.wraps = bool(node.wraps)
    column = grid.needed_column("Pattern", "as in: | Pair | 2 of one Rank |")
    hands.patterns = tuple(_pattern(names, hands, row.cells[column]) for row in grid.rows)
    return hands


def _count(names: Names, node: tree.Number, most: int, hint: str) -> int:
    count: int = check_constant(names, node, Basic.NUMBER)
    if not 1 <= count <= most:
        raise fault(f"a hand has no room for {count} cards here", node.span, hint)
    return count


def _pattern(names: Names, hands: Hands, cell: Span) -> tuple[PatternPart, ...]:
    parts: list[PatternPart] = []
    for node in parse_pattern(cell) if cell.text else ():
        hint = f'a pattern takes 1 to {hands.size} cards in all; for more, raise "up to {hands.size} cards"'
        count = _count(names, node.count, hands.size - sum(part.count for part in parts), hint)
        alike = _ladder_field(names, hands.rank.kind, node.alike)[0] if node.alike else None
        parts.append(PatternPart(count, bool(node.in_a_row), alike))
    return tuple(parts)
