"""Finds what a name in an expression stands for."""

import re

from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.values.typing_rules import as_list
from racedsl.diagnostics.problems import fault, listed
from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Kind, Ladder, ListOf, Type, describe
from racedsl.model.ruleset import Chart, Setting
from racedsl.syntax import tree
from racedsl.syntax.typography import plain_name

_OF = re.compile(r"\s+of\s+(?:(?:the|a)\s+)?")
_MOST_OFS = 8
_LITERALS = {
    "yes": x.Constant(Basic.YES_NO, True),
    "no": x.Constant(Basic.YES_NO, False),
    "none": x.Constant(Basic.NONE, None),
    "empty": x.Constant(ListOf(Basic.NONE), ()),
}
_ONLY_IN = {
    "margin": 'only under "on success" or "on failure", after a roll against a target',
    "roll": 'only in a check\'s grades and outcomes; elsewhere, give it a name: "roll 2d6 as Pips"',
    "chance": 'only in a strategy; elsewhere, name an action: "the chance of Turn"',
    "target": "only in an example, and in the grades of a check that has one",
    "dice": "only in an example",
}
_COURSE_WORDS = (
    *("distance ahead", "distance left", "distance travelled", "next place", "stretch"),
    *("places", "stretches", "finish line", "rival ahead", "rival behind", "race position"),
)
_BOARD_WORDS = ("space", "spaces", "lap")


def _teams_have(names: Names, field: BuiltInField) -> bool:
    return field.value in names.fields[names.ruleset.team]


def require_course(names: Names, span: Span) -> None:
    if not _teams_have(names, BuiltInField.NEXT_PLACE):
        if names.dormant & {"route", "map", "board"}:
            raise SwitchedOff
        raise fault(
            "this needs a course, and the game has none",
            span,
            'declare a "route" or a "map", or a board such as "board Track, 40 spaces"',
        )


def require_board(names: Names, span: Span) -> None:
    if not _teams_have(names, BuiltInField.SPACE):
        if "board" in names.dormant:
            raise SwitchedOff
        raise fault(
            "this needs a board, and the game has none", span, 'declare one: "board Track, 40 spaces"'
        )


def _require_its_course(names: Names, name: tree.Name) -> None:
    if name.text in _BOARD_WORDS:
        require_board(names, name.span)
    elif name.text in _COURSE_WORDS:
        require_course(names, name.span)
    if name.text in ("stretch", "stretches") and not _teams_have(names, BuiltInField.STRETCH):
        raise fault("a board has no stretches", name.span, 'write "the space"')


def _own_stat(member: Kind) -> str:
    return f'give each {member.name} a stat such as "Progress: track from 0 up", and use that'


def _require_a_team(name: tree.Name, member: x.Expression) -> None:
    # Language 1 gave a member its team's place on the course.
    if name.text in (*_COURSE_WORDS, *_BOARD_WORDS) and name.span.source.language > 1:
        assert isinstance(member.type, Kind)
        raise fault(
            f"only a team has a place on the course, and this asks about {describe(member.type)}",
            name.span,
            _own_stat(member.type),
        )


def whole_team(names: Names, scope: Scope, span: Span) -> x.Expression:
    """For a step that a member can't take alone, such as a move."""
    team = this_team(names, scope, span)
    kinds = (
        each.type for each in reversed(scope.subjects) if each.type.member or each.type is names.ruleset.team
    )
    # Language 1 did it to the member's whole team.
    if (kind := next(kinds, None)) and kind.member and span.source.language > 1:
        raise fault(
            f"this is about one {kind.name}, but only a whole team can do this",
            span,
            f'if the team does, write "for this team: {span.text}"; if not, {_own_stat(kind)}',
        )
    return team


def this_team(names: Names, scope: Scope, span: Span) -> x.Expression:
    if team := scope.subject_of(names.ruleset.team):
        return team
    raise fault("I can't tell which team this is about", span, 'put it under "each team in turn"')


def shared_thing(names: Names) -> x.Expression:
    return x.FactRead(names.ruleset.shared, x.Fact.SHARED)


def read_rating(
    names: Names, node: tree.Rating, choice: x.Expression, scope: Scope, owner: x.Expression | None
) -> x.Rating:
    if not isinstance(choice.type, Ladder):
        hint = "declare a ladder whose rungs have the names of the stats"
        raise fault(
            f"this must choose among stats, but it is {describe(choice.type)}", node.choice.span, hint
        )
    stats = []
    for rung in choice.type.rungs:
        holder = owner or next((thing for thing, kind in scope.things() if rung in names.fields[kind]), None)
        stat = _read_part(names, tree.Name(node.span, rung), holder) if holder else None
        if not isinstance(stat, x.FieldRead):
            hint = f"each rung of {choice.type.name} must be the name of one"
            raise fault(f'there is no stat called "{rung}" in view here', node.span, hint)
        stats.append(stat)
        if stat.type != stats[0].type:
            raise fault(
                f"{stats[0].field.name} and {rung} are not the same sort of stat",
                node.span,
                f"declare all the stats that {choice.type.name} names alike, such as all numbers",
            )
    return x.Rating(stats[0].type, choice, tuple(stats))


def read_phrase(
    names: Names, phrase: tree.Name, scope: Scope, expected: Type | None, owner: x.Expression | None = None
) -> x.Expression:
    """Resolve "TN of Pace" or "Test of Fate". With an owner, every name in the phrase is a field."""
    path = _split(names, phrase, scope, all_fields=owner is not None)
    value = owner or _read_name(names, path.pop(), scope, None if path else expected)
    for name in reversed(path):
        value = _read_part(names, name, value)
    return value


def _split(names: Names, phrase: tree.Name, scope: Scope, *, all_fields: bool) -> list[tree.Name]:
    gaps = [gap.span() for gap in _OF.finditer(phrase.span.text)]
    if not gaps or len(gaps) > _MOST_OFS:
        return [phrase]
    starts = [0, *(end for _, end in gaps)]
    ends = [*(start for start, _ in gaps), len(phrase.span.text)]

    def piece(first: int, last: int) -> tree.Name:
        span = phrase.span.part(starts[first], ends[last])
        return tree.Name(span, plain_name(span.text))

    def readings(first: int) -> list[list[tree.Name]]:
        found = []
        for last in range(first, len(ends)):
            name = piece(first, last)
            is_part = name.text in names.parts or name.text in names.dormant
            if last < len(ends) - 1:
                found += [[name, *rest] for rest in readings(last + 1)] if is_part else []
            elif is_part or (not all_fields and _is_value(names, name.text, scope)):
                found.append([name])
        return found

    found = readings(0)
    if len(found) > 1:
        ways = listed((" of ".join(f'"{name.text}"' for name in reading) for reading in found), "or")
        raise fault("this can be read in two ways", phrase.span, f"it may mean {ways}: rename one of them")
    if found:
        return found[0]
    pieces = [piece(each, each) for each in range(len(ends))]
    knows_a_piece = any(each.text in names.parts or _is_value(names, each.text, scope) for each in pieces)
    return pieces if knows_a_piece else [phrase]


def is_known(names: Names, phrase: str, scope: Scope) -> bool:
    first = _OF.split(phrase)[0]
    return any(
        each in names.parts or each in names.dormant or _is_value(names, each, scope)
        for each in (phrase, first)
    )


def _is_value(names: Names, name: str, scope: Scope) -> bool:
    return name in scope.variables or any(
        name in among for among in (names.values, names.rungs, names.ladders, names.cards)
    )


def _read_name(names: Names, name: tree.Name, scope: Scope, expected: Type | None) -> x.Expression:
    text = name.text
    if text in scope.variables:
        if isinstance(variable := scope.variables[text], SwitchedOff):
            raise variable.used_at(name.span)
        return variable
    ladder = expected.item if isinstance(expected, ListOf) else expected
    if isinstance(ladder, Ladder) and text in ladder.rungs:
        return x.Constant(ladder, ladder.rungs.index(text))
    _require_its_course(names, name)
    for thing, kind in (*scope.things(), (shared_thing(names), names.ruleset.shared)):
        if text in names.fields[kind] or (text == "Name" and BuiltInField.NAME.value in names.fields[kind]):
            if isinstance(thing, x.OwnerOf) and isinstance(thing.member, x.Item):
                _require_a_team(name, thing.member)
            return _read_part(names, name, thing)
    if text in names.values:
        declared = names.values[text].get(name.span)
        if isinstance(declared, Setting):
            return x.SettingValue(declared.type, declared)
        if isinstance(declared, Chart):
            raise fault(
                f"{text} needs a row and a column",
                name.span,
                f"write: ({text} using {declared.rows.rungs[0]} and {declared.columns.rungs[0]})",
            )
        if declared.inputs:
            inputs = " and ".join(each.name for each in declared.inputs)
            raise fault(f"{text} needs something to work with", name.span, f"write: ({text} using {inputs})")
        return x.FormulaUse(declared.value.type, declared, ())
    if ladders := names.rungs.get(text):
        if len(ladders) > 1:
            both = listed(ladder.name for ladder in ladders)
            raise fault(
                f'"{text}" is a rung of {both}',
                name.span,
                f'put the stat first, as in "... is {text}"; or rename one of the rungs',
            )
        return x.Constant(ladders[0], ladders[0].rungs.index(text))
    if whole := names.ladders.get(text):
        return x.Constant(ListOf(whole), tuple(range(len(whole.rungs))))
    if text in names.cards and expected is Basic.TEXT:
        return x.CardName(Basic.TEXT, text)
    return _read_built_in(names, name, scope) or _refuse(names, name, scope, expected)


def _read_built_in(names: Names, name: tree.Name, scope: Scope) -> x.Expression | None:
    ruleset = names.ruleset
    match name.text:
        case "yes" | "no" | "none" | "empty":
            return _LITERALS[name.text]
        case "this team":
            return this_team(names, scope, name.span)
        case "round":
            return x.FactRead(Basic.NUMBER, x.Fact.ROUND)
        case "teams" | "active teams" | "finishers" | "dropouts":
            return x.FactRead(ListOf(ruleset.team), x.Fact(name.text))
        case "places" | "spaces":
            return x.FactRead(ListOf(ruleset.place), x.Fact.PLACES)
        case "stretches":
            return x.FactRead(ListOf(ruleset.stretch), x.Fact.STRETCHES)
        case "rivals":
            return x.FactRead(ListOf(ruleset.team), x.Fact.RIVALS, this_team(names, scope, name.span))
        case "finish line":
            return x.FactRead(ruleset.place, x.Fact.FINISH_LINE, this_team(names, scope, name.span))
        case word if word in _ONLY_IN:
            raise fault(f'"the {word}" has no meaning here', name.span, f"it is known {_ONLY_IN[word]}")
    return None


def _refuse(names: Names, name: tree.Name, scope: Scope, expected: Type | None) -> x.Expression:
    for kind, fields in names.fields.items():
        if name.text in fields:
            loop = "each team in turn" if kind is names.ruleset.team else f"each {kind.name} in ..."
            hint = f'say whose, as in "{name.text} of ...", or put this line under "{loop}"'
            if kind.built_in and not kind.is_team:
                own = "space" if _teams_have(names, BuiltInField.SPACE) else "next place"
                hint = f'write "{name.text} of the {"stretch" if kind is names.ruleset.stretch else own}"'
            raise fault(f"{name.text} belongs to {describe(kind)}, and none is in view here", name.span, hint)
    if (card := name.text) in names.cards and not isinstance(expected, Ladder):
        hint = (
            f'write "{card} is in Hand", "Chosen is {card}" or "put {card} from Hand in Discards"; '
            f"all such cards are: Hand whose Name is {card}"
        )
        raise fault(f"{card} is the name of a card, and I can't tell which one is meant", name.span, hint)
    if any(name.text in check.results for check in names.checks.values()):
        hint = f'write "on {name.text}" under the check, and "on any other success" for the rest'
        raise fault(f"{name.text} is a grade, not a value", name.span, hint)
    if name.text in names.parts and name.text != "Name":
        hint = f'say which row, as in "{name.text} of ..."'
        raise fault(f"{name.text} is a column of a ladder", name.span, hint)
    known: dict[str, Span | None] = {rung: ladders[0].span for rung, ladders in names.rungs.items()}
    if isinstance(expected, Ladder):
        raise names.unknown(name, f"a rung of {expected.name}", dict.fromkeys(expected.rungs, expected.span))
    known |= {text: pending.name.span for text, pending in names.values.items()}
    for fields in names.fields.values():
        known |= {text: pending.name.span for text, pending in fields.items() if not text.islower()}
    known |= {card: None for card in names.cards if card not in known}
    raise names.unknown(name, "a stat", known | dict.fromkeys(scope.variables))


def _read_part(names: Names, name: tree.Name, owner: x.Expression) -> x.Expression:
    """A field of a thing, a column of a rung, or a field of each thing in a list."""
    _require_its_course(names, name)
    if isinstance(owner, x.FieldRead) and owner.field.built_in is BuiltInField.SPACE:
        # A team's space is a number, and has the stats of the place that it stands for.
        owner = owner.owner
        if owner.type is not names.ruleset.place:
            owner = _read_part(names, tree.Name(name.span, BuiltInField.PLACE.value), owner)
    match owner.type:
        case Kind() as kind if name.text in names.fields[kind]:
            field = names.fields[kind][name.text].get(name.span)
            return x.FieldRead(field.type, owner, field)
        case Kind() as kind if name.text == "Name" and BuiltInField.NAME.value in names.fields[kind]:
            return _read_part(names, tree.Name(name.span, BuiltInField.NAME.value), owner)
        case Kind(owner=Kind() as team) if name.text in names.fields[team]:
            _require_a_team(name, owner)
            return _read_part(names, name, x.OwnerOf(team, owner))
        case Kind() as kind:
            known = {text: each.name.span for text, each in names.fields[kind].items() if not text.islower()}
            raise names.unknown(name, f"a stat of {describe(kind)}", known)
        case (Ladder() as ladder) | ListOf(Ladder() as ladder):
            column = names.find(
                name, names.columns[ladder].get(name.span).columns, f"a column of {ladder.name}"
            )
            return x.ColumnRead(column.type if owner.type is ladder else ListOf(column.type), owner, column)
        case ListOf(Kind() as kind):
            value = _read_part(names, name, x.Item(kind))
            return x.Projection(as_list(value.type), owner, value)
    raise fault(
        f"{describe(owner.type)} has no {name.text}",
        name.span,
        f'after "of" comes a team, a thing or a rung; or write "{name.text}" alone',
    )
