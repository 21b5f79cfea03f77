"""Checks the statements that move and play cards."""

from racedsl.check.expressions import check_amount, check_expression, check_optional
from racedsl.check.lookup import this_team
from racedsl.check.names import Names, Scope
from racedsl.check.typing_rules import as_list, item_type, require
from racedsl.check.variables import check_lasting, declare_variable, settable, zone
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Kind, describe
from racedsl.model.reads import reads_of
from racedsl.problems import fault
from racedsl.syntax import tree


def check_card_step(
    names: Names, node: tree.Deal | tree.Put | tree.Take | tree.Gather | tree.Play, scope: Scope
) -> s.Statement:
    match node:
        case tree.Deal():
            source, target = zone(names, node.source, scope), zone(names, node.target, scope)
            require(source, target.type, node.source.span)
            deal = s.Deal(node.span, check_amount(names, node.count, scope, Basic.NUMBER), source, target)
            deal.up_to = bool(node.up_to)
            if node.name:
                one = not node.up_to and isinstance(node.count, tree.Number) and node.count.value == 1
                dealt = item_type(source, node.span) if one else source.type
                deal.variable = declare_variable(names, node.name, dealt, scope, reads_of(target).audience)
            return deal
        case tree.Take():
            held = check_expression(names, node.target, scope)
            if isinstance(held, x.FieldRead) and held.field.zone:
                hint = f'say where it goes: "put {node.things.span.text} in Discards"'
                raise fault("a card is always in some zone", node.span, hint)
            taken = _put(names, tree.Put(node.span, node.things, None, node.target, None), scope)
            return s.Take(node.span, taken.things, taken.target)
        case tree.Put():
            return _put(names, node, scope)
        case tree.Gather():
            pile = zone(names, node.zone, scope)
            if not pile.field.contents:
                hint = 'gather the zone that says ", starting with" a deck, and its cards come back'
                raise fault(f"no cards belong in {pile.field.name}", node.zone.span, hint)
            return s.Gather(node.span, pile)
        case tree.Play():
            card = check_expression(names, node.card, scope)
            if not isinstance(card.type, Kind) or card.type.span is None:
                raise fault(
                    f"only a card can be played, and this is {describe(card.type)}",
                    node.card.span,
                    'pick one first, as in "choose Chosen from Hand", and then "play Chosen"',
                )
            return s.Play(node.span, this_team(names, scope, node.span), card)


def _put(names: Names, node: tree.Put, scope: Scope) -> s.Put:
    target = check_expression(names, node.target, scope)
    is_zone = isinstance(target, x.FieldRead) and target.field.zone
    if not is_zone:
        target = settable(names, node.target, scope)
    item = item_type(target, node.target.span)
    if not isinstance(target, x.FieldRead) or (is_zone and node.after):
        raise fault(
            "this has no order to put things in",
            node.target.span,
            'leave out "after" and what it names' if is_zone else "name the list itself: put Rival in Foes",
        )
    if is_zone and node.lasting:
        raise fault(
            "a card stays where it is put",
            node.lasting.span,
            f'leave out "{node.lasting.span.text}", and move it back with another "put"',
        )
    things = check_expression(names, node.things, scope, item)
    require(x.Constant(as_list(things.type), None), target.type, node.things.span)
    after = check_optional(names, node.after, scope, item)
    return s.Put(node.span, things, after, target, check_lasting(names, node.lasting, scope))
