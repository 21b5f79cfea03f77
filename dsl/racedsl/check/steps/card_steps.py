"""Checks the statements that move and play cards."""

from racedsl.check.names import Names, Scope
from racedsl.check.values.card_names import card_name, one_called
from racedsl.check.values.expressions import check_amount, check_as, check_expression, check_optional
from racedsl.check.values.lookup import read_phrase, this_team
from racedsl.check.values.typing_rules import as_list, item_type, require
from racedsl.check.values.variables import check_lasting, declare_variable, settable, zone
from racedsl.diagnostics.problems import fault, listed
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Kind, describe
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
                deal.variable = declare_variable(names, node.name, dealt, scope)
            return deal
        case tree.Take():
            held = check_expression(names, node.target, scope)
            if isinstance(held, x.FieldRead) and held.field.zone:
                hint = f'say where it goes: "put {node.things.span.text} in Discards"'
                raise fault("a card is always in some zone", node.span, hint)
            taken = _put(names, tree.Put(node.span, node.things, None, None, node.target, None), scope)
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
            if called := card_name(names, node.card, scope):
                card = one_called(names, called, _own_zone(names, node, node.card, scope, None))
            else:
                card = check_expression(names, node.card, scope)
            if not isinstance(card.type, Kind) or card.type.built_in:
                raise fault(
                    f"only a card can be played, and this is {describe(card.type)}",
                    node.card.span,
                    'pick one first, as in "choose Chosen from Hand", and then "play Chosen"',
                )
            return s.Play(node.span, this_team(names, scope, node.span), card)


def _own_zone(
    names: Names, step: tree.Put | tree.Play, card: tree.Expression, scope: Scope, target: x.FieldRead | None
) -> x.Expression:
    """The team's one zone that a card of this name could come from."""
    assert isinstance(card, tree.Name)

    def zones_of(holder: Kind) -> list[str]:
        stats = (pending.settled() for pending in names.fields[holder].values())
        return [
            each.name for each in stats if each and each.zone and card_name(names, card, scope, each.type)
        ]

    team = scope.subject_of(names.ruleset.team)
    into = (
        target.field.name if target and isinstance(target.owner, x.Subject | x.OwnerOf | x.FactRead) else None
    )
    own = [each for each in zones_of(names.ruleset.team) if team and each != into]
    if team and len(own) == 1:
        return read_phrase(names, tree.Name(card.span, own[0]), scope, None, team)
    places = own or [each for each in zones_of(names.ruleset.shared) if each != into] or ["Hand of Rival"]
    forms = (
        f'"put {card.text} from {each} in {step.target.span.text}"'
        if isinstance(step, tree.Put)
        else f'"play the first of ({each} whose Name is {card.text})"'
        for each in places[:3]
    )
    raise fault(f"I can't tell where this {card.text} comes from", card.span, f"write {listed(forms, 'or')}")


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
    if called := card_name(names, node.things, scope, item):
        source = (
            check_as(names, node.source, scope, target.type)
            if node.source
            else _own_zone(names, node, node.things, scope, target)
        )
        things = one_called(names, called, source)
    else:
        things = check_expression(names, node.things, scope, item)
        if node.source:
            hint = f'leave out "from {node.source.span.text}"'
            raise fault("only a card's name needs to say where it is from", node.source.span, hint)
    require(x.Constant(as_list(things.type), None), target.type, node.things.span)
    after = check_optional(names, node.after, scope, item)
    return s.Put(node.span, things, after, target, check_lasting(names, node.lasting, scope))
