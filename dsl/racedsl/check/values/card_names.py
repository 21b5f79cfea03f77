"""What a card's name means where it stands for a card. Each use becomes a test of the cards' own names."""

from collections.abc import Sequence

from racedsl.check.names import Names, Scope
from racedsl.check.values.lookup import read_phrase
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Kind, ListOf, Type
from racedsl.model.operators import Op
from racedsl.syntax import tree


def card_name(
    names: Names, node: tree.Expression, scope: Scope, wanted: Type | None = None
) -> x.CardName | None:
    """The name, if it is that of a card of the wanted kind, and nothing in view by that name holds one."""
    if not isinstance(node, tree.Name) or node.text not in names.cards or node.text in scope.variables:
        return None
    item = wanted.item if isinstance(wanted, ListOf) else wanted
    if item and not (isinstance(item, Kind) and any(kind.is_a(item) for kind in names.cards[node.text])):
        return None
    for kind in (names.ruleset.shared, *(kind for _, kind in scope.things())):
        stat = names.fields[kind].get(node.text)
        if stat and isinstance(stat.get(node.span).type, Kind | ListOf):
            return None
    return x.CardName(Basic.TEXT, node.text)


def _name_of(names: Names, card: x.Expression) -> x.Expression:
    return read_phrase(names, tree.Name(names.ruleset.span.part(0, 0), "Name"), Scope(), None, card)


def is_called(names: Names, card: x.Expression, called: Sequence[x.CardName]) -> x.Expression:
    return x.Operation(Basic.YES_NO, Op.EITHER if called[1:] else Op.IS, (_name_of(names, card), *called))


def is_among(names: Names, called: x.CardName, cards: x.Expression) -> x.Expression:
    return x.Operation(Basic.YES_NO, Op.IN, (called, _name_of(names, cards)))


def one_called(names: Names, called: x.CardName, cards: x.Expression) -> x.Expression:
    """The first of these cards with that name, or none."""
    assert isinstance(cards.type, ListOf) and isinstance(cards.type.item, Kind)
    kind = cards.type.item
    alike = x.Selection(cards.type, cards, x.Key("whose", is_called(names, x.Item(kind), [called])))
    return x.Operation(kind, Op.FIRST, (alike,))
