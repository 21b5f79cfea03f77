"""Checks the team and the other kinds, and their fields."""

from functools import partial
from typing import assert_never

from racedsl.analysis.constants import value_if_known
from racedsl.analysis.reads import reads_of
from racedsl.check.names import Names, Pending, Scope
from racedsl.check.overlays.plan import KindPlan, Placed, declared_twice, is_given
from racedsl.check.values.expressions import (
    check_as,
    check_constant,
    check_expression,
    check_optional,
    check_text,
    require_modest,
)
from racedsl.check.values.variables import named_type
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.cards import Deck
from racedsl.model.kinds import Audience, Basic, Field, Kind, Ladder, ListOf, Side, Track, Type
from racedsl.model.operators import Op
from racedsl.model.ruleset import Ruleset
from racedsl.syntax import tree


def declare_kinds(names: Names, plans: dict[str, KindPlan], *, course: tree.Course | None) -> None:
    ruleset = names.ruleset
    built_in = {kind.name: kind for kind in (ruleset.team, ruleset.shared, ruleset.place, ruleset.stretch)}
    for name, plan in plans.items():
        kind = built_in.get(name) or Kind(name=name)
        if placed := plan.declaration:
            names.noted(kind, placed.node.notes)
            if not kind.built_in:
                kind.span, kind.origin = placed.node.name.span, placed.origin
                ruleset.kinds.append(kind)
        names.kinds[name] = kind
        names.fields[kind] = {
            field_name: Pending(
                placed.node.name, names, partial(_check_field, names, kind, placed), _about(placed.node)
            )
            for field_name, placed in plan.fields.items()
        }
    _add_built_in_fields(names, course)
    inherited: set[Kind] = set()
    for kind in names.kinds.values():
        _inherit(names, kind, plans, inherited)
        names.parts.update(names.fields[kind])
    names.parts.add("Name")
    for placed_field in plans["team"].fields.values():
        match placed_field.node:
            case tree.StoredField(type=tree.ListType(word=word, item=item)) as node if (
                item.text in names.kinds
            ):
                kind = names.kinds[item.text]
                if kind.span and (word == "zone" or is_given(node)):
                    kind.owner, kind.member = ruleset.team, kind.member or word == "list"


def _about(node: tree.StoredField | tree.DerivedField) -> list[tree.Node]:
    """A stat goes with what it is worked out from, its sort or its deck, but not with its start or end."""
    if isinstance(node, tree.DerivedField):
        return [node.value]
    decks = [each.deck for each in node.options if isinstance(each, tree.StartWith)]
    sort = node.type.item if isinstance(node.type, tree.ListType | tree.Pick) else node.type
    return [] if isinstance(sort, tree.Track) else [sort, *decks]


def _add_built_in_fields(names: Names, course: tree.Course | None) -> None:
    def add(field: Field) -> None:
        name = tree.Name(names.ruleset.span, field.name)
        names.fields[field.kind][field.name] = Pending(name, names, lambda: field)

    for each in BuiltInField:
        kinds, type_ = _holders_and_type(each, names.ruleset, course)
        for kind in kinds:
            add(Field(name=each.value, kind=kind, type=type_, built_in=each))


def _holders_and_type(
    field: BuiltInField, ruleset: Ruleset, course: tree.Course | None
) -> tuple[list[Kind], Type]:
    racers = [ruleset.team] if course else []
    on_a_board = racers if isinstance(course, tree.Board) else []
    match field:
        case BuiltInField.FINISHING_ROUND | BuiltInField.STANDING:
            return [ruleset.team], Basic.NUMBER
        case BuiltInField.GROUP_SIZE:
            return ruleset.kinds, Basic.NUMBER
        case BuiltInField.PLAYABLE:
            return ruleset.kinds, Basic.YES_NO
        case BuiltInField.NAME:
            return ruleset.kinds, Basic.TEXT
        case BuiltInField.DISTANCE_AHEAD | BuiltInField.DISTANCE_LEFT | BuiltInField.DISTANCE_TRAVELLED:
            return racers, Basic.NUMBER
        case BuiltInField.RACE_POSITION:
            return racers, Basic.NUMBER
        case BuiltInField.NEXT_PLACE:
            return racers, ruleset.place
        case BuiltInField.RIVAL_AHEAD | BuiltInField.RIVAL_BEHIND:
            return racers, ruleset.team
        case BuiltInField.SPACE:
            # In language 1, "space" was always a team's.
            places = [ruleset.place] if on_a_board and ruleset.language > 1 else []
            return on_a_board + places, Basic.NUMBER
        case BuiltInField.LAP:
            return on_a_board, Basic.NUMBER
        case BuiltInField.PLACE:
            return on_a_board, ruleset.place
        case BuiltInField.STRETCH:
            return [] if on_a_board else racers, ruleset.stretch
        case _:
            assert_never(field)


def _inherit(names: Names, kind: Kind, plans: dict[str, KindPlan], done: set[Kind]) -> None:
    if kind in done:
        return
    done.add(kind)
    for name in plans[kind.name].parents:
        with names.line(name):
            parent = names.find(name, names.kinds, "a kind")
            if kind.built_in and not kind.is_team:
                raise fault(
                    "only a team or a kind of your own can be another kind as well",
                    name.span,
                    "delete this line, and list the stats here instead",
                )
            _inherit(names, parent, plans, done)
            if parent.is_a(kind):
                raise fault(
                    f"{kind.name} and {parent.name} can't each be a kind of the other",
                    name.span,
                    'keep "is a" under one of them, and delete the other',
                )
            own = names.fields[kind]
            passed_on = {text: each for text, each in names.fields[parent].items() if not text.islower()}
            for text, pending in passed_on.items():
                if own.get(text, pending) is not pending:
                    hint = f"every {parent.name} has it already, so delete this line"
                    raise declared_twice(text, own[text].name.span, pending.name.span, hint)
            kind.parents.append(parent)
            names.fields[kind] = passed_on | own


def settle_fields(names: Names, plans: dict[str, KindPlan]) -> None:
    """Check every field that nothing has needed yet, and give each kind its list."""
    for kind, pendings in names.fields.items():
        kind.fields = {name: field for name, pending in pendings.items() if (field := pending.settled())}
        for name, pending in pendings.items():
            with names.line():
                if name in names.values:
                    raise declared_twice(name, pending.name.span, names.values[name].name.span)
    for name, (stat, side) in plans["team"].sides.items():
        with names.line():
            if field := names.ruleset.team.fields.get(name):
                field.side = _side(names, stat, side)
    for kind in names.fields:
        for node in plans[kind.name].requirements:
            with names.line(node.condition):
                condition = check_as(names, node.condition, Scope().about(kind), Basic.YES_NO)
                if not reads_of(condition).local:
                    raise fault(
                        f"this can look only at the {kind.name}'s own sheet",
                        node.condition.span,
                        'use only its own stats and settings, as in "require Driving is at most 5"',
                    )
                kind.requirements.append((condition, check_text(names, node.reason, Scope())))
        ready = {field for field in kind.fields.values() if field.given and field.start is None}
        for field in kind.fields.values():
            with names.line():
                _check_start_order(kind, field, ready)
            ready.add(field)


def _side(names: Names, stat: tree.Name, side: tree.Name) -> Side:
    field = names.find(stat, names.ruleset.team.fields, "a stat of each team")
    if not (field.stored and isinstance(field.type, Ladder)):
        hint = (
            f'declare "ladder {field.name}: {side.text}, ..." and give the team "{field.name}: {field.name}"'
        )
        raise fault("a side is a rung that each team has", stat.span, hint)
    rung = check_constant(names, side, field.type)
    return Side(field, rung, value_if_known(field.start) == rung)


def _check_start_order(kind: Kind, field: Field, ready: set[Field]) -> None:
    reads = reads_of(field.start, field.track.end if field.track else None)
    if not reads.local:
        raise fault(
            f"{field.name} can start only from settings and from this {kind.name}'s own stats",
            field.span,
            'start it at a plain value such as 0, and "set" it under "setup"',
        )
    for needed in sorted(reads.fields, key=lambda each: each.name):
        own = kind.is_a(needed.kind)
        # A team's members are made before it is.
        if (
            (needed.built_in and needed.built_in.rests_on == "its sheet")
            or needed in ready
            or (not own and kind.owner is None)
        ):
            continue
        hint = (
            f"declare {needed.name} above it"
            if own and needed.stored
            else 'start it at a plain value, and "set" it under "setup"'
        )
        raise fault(f"{field.name} starts from {needed.name}, which is not set yet", field.span, hint)


def _check_field(names: Names, kind: Kind, placed: Placed[tree.StoredField | tree.DerivedField]) -> Field:
    node = placed.node
    scope = Scope() if kind is names.ruleset.shared else Scope().about(kind)
    field = Field(
        name=node.name.text, span=node.name.span, origin=placed.origin, kind=kind, type=Basic.NUMBER
    )
    field.given = is_given(node)
    if isinstance(node, tree.DerivedField):
        field.formula = check_expression(names, node.value, scope)
        if kind is names.ruleset.team:
            field.formula = _with_features(names, field, field.formula, scope)
        require_modest(field.formula, node.name.span)
        field.type, field.audience = field.formula.type, reads_of(field.formula).audience
    else:
        _check_stored_type(names, field, node.type, scope)
        if node.rows:
            if kind is not names.ruleset.shared or not isinstance(field.type, ListOf) or field.zone:
                raise fault(
                    "only a shared list has rows of its own",
                    node.rows[0].span,
                    'move this stat under "shared", or give each team its own rows under "ready team"',
                )
            field.contents = Deck(name=field.name, span=field.span, kind=_card_kind(field, node.span))
    for option in node.options:
        match option:
            case tree.Start() if field.track and field.start:
                hint = f'to begin between its ends, write under "setup": set {field.name} to ...'
                raise fault("a track starts at the end that it runs from", option.span, hint)
            case tree.Start() if field.formula or field.start or isinstance(field.type, ListOf):
                raise fault(
                    f"{field.name} already has its value", option.span, f'leave out ", {option.span.text}"'
                )
            case tree.Start():
                field.start = check_as(names, option.value, scope, field.type)
            case tree.StartWith():
                field.contents = names.find(option.deck, names.decks, "a deck")
                if not field.zone or not field.contents.kind.is_a(_card_kind(field, option.span)):
                    raise fault(
                        f"only a zone of {field.contents.kind.name} can start with this deck",
                        option.span,
                        f'write "{field.name}: zone of {field.contents.kind.name}, {option.span.text}"',
                    )
            case tree.StartEmpty() if not isinstance(field.type, ListOf):
                raise fault("only a list can start empty", option.span, 'write ", starting at ..."')
            case tree.Refill():
                zones = names.fields[names.ruleset.shared] | names.fields[kind]
                field.refill = names.find(option.zone, zones, "a zone").get(option.zone.span)
                if not (field.zone and field.refill.zone and field.refill.type == field.type):
                    hint = 'as in "Pile: zone of Card, starting with Deck, refilled from Discards"'
                    raise fault("only a zone is refilled, from another of the same cards", option.span, hint)
            case tree.Secrecy(word="quiet"):
                field.quiet = True
            case tree.Secrecy():
                field.audience = max(
                    field.audience, Audience.TEAM if option.word == "secret" else Audience.GM
                )
            case tree.Unit():
                field.unit = unit_name(names, option)
    if isinstance(field.type, Kind) and field.stored and field.start is None:
        field.given, field.start = False, x.Constant(Basic.NONE, None)
    if kind is names.ruleset.shared and field.given and field.start is None:
        raise fault(
            f"{field.name} has nothing to start from",
            node.name.span,
            'add ", starting at ..." or ", starting empty"',
        )
    return names.noted(field, node.notes)


def _with_features(names: Names, field: Field, usual: x.Expression, scope: Scope) -> x.Expression:
    """The formula, with the version of each feature that replaces it. The last declared prevails."""
    formula = usual
    for pending, node in names.replacements.get(field.name, ()):
        with names.line(node.name):
            feature = pending.get(node.span)
            value = check_as(names, node.value, scope, usual.type)
            feature.replacements.append((field, value))
            formula = x.Operation(usual.type, Op.CONDITIONAL, (value, feature.held, formula))
    return formula


def _card_kind(field: Field, span: Span) -> Kind:
    item = field.type.item if isinstance(field.type, ListOf) else None
    if not isinstance(item, Kind) or item.built_in or item.member:
        raise fault(
            "this needs a kind of your own that is not a team's member", span, 'declare one: "kind Card"'
        )
    return item


def _check_stored_type(
    names: Names, field: Field, node: tree.Name | tree.ListType | tree.Pick | tree.Track, scope: Scope
) -> None:
    match node:
        case tree.ListType():
            field.type, field.zone = named_type(names, node), node.word == "zone"
            if field.zone:
                _card_kind(field, node.span)
            if field.members and field.members.built_in:
                raise fault(
                    "a team's members need a kind of your own",
                    node.span,
                    'for a list that is filled in play, add ", starting empty"',
                )
        case tree.Pick():
            ladder = names.find(node.item, names.ladders, "a ladder or a list of features")
            field.type, field.pick = ListOf(ladder), check_constant(names, node.count, Basic.NUMBER)
            if field.kind is not names.ruleset.team or not 0 < (field.pick or 0) <= len(ladder.rungs):
                raise fault(
                    f"a team can pick from 1 to {len(ladder.rungs)} of these",
                    node.span,
                    f'write under "team": {field.name}: pick 1 of {ladder.name}',
                )
        case tree.Track():
            field.start = check_optional(names, node.start, scope, Basic.NUMBER)
            field.track = Track(node.direction, check_optional(names, node.end, scope, Basic.NUMBER))
        case tree.Name(text="tally"):
            field.tally, field.quiet, field.start = True, True, x.Constant(Basic.NUMBER, 0)
        case tree.Name():
            field.type = named_type(names, node)


def unit_name(names: Names, node: tree.Unit) -> str:
    name: str = (
        node.name.text if isinstance(node.name, tree.Name) else check_constant(names, node.name, Basic.TEXT)
    )
    return name
