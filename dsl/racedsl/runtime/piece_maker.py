"""Makes pieces from their sheets, and reads their fields from outside the generated code."""

from collections.abc import Sequence
from typing import Any, TypeVar

from racedsl.analysis.constants import constant_value
from racedsl.diagnostics.problems import fault
from racedsl.dice import Dice
from racedsl.model.kinds import Audience, Basic, Field, Kind, ListOf
from racedsl.model.sheets import Sheet
from racedsl.model.values import shown
from racedsl.runtime.pieces import Piece, Team, Zone
from racedsl.runtime.program import Rules

_UNUSED: dict[object, object] = {Basic.TEXT: "", Basic.YES_NO: False, Basic.DICE: Dice.flat(0)}

P = TypeVar("P", bound=Piece)


class PieceMaker:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.made: list[Piece] = []
        self.zones: list[Zone] = []
        self._as_made: dict[Piece, list[tuple[str, Any]]] = {}
        self._kinds = {made: kind for kind, made in rules.classes.items()}

    def make(self, base: type[P], kind: Kind, sheet: Sheet, owner: Team | None = None) -> P:
        piece = self.rules.classes[kind]()
        assert isinstance(piece, base)
        piece.name, piece.group, piece.group_size, piece.sheet = sheet.name, sheet.name, sheet.count, sheet
        piece.owner = piece if isinstance(piece, Team) else owner
        piece.zone, piece.listed_in, piece.effect = None, None, self.rules.effects.get(sheet)
        self.made.append(piece)
        stored = [field for field in kind.fields.values() if field.stored]
        # A starting value may read any given one.
        for field in sorted(stored, key=lambda field: not field.given or field.start is not None):
            if isinstance(field.type, ListOf):
                setattr(piece, self.rules.slots[field], self._starting_list(piece, field, sheet))
            else:
                self._start(piece, field, sheet)
        for holds, reason in self.rules.requirements[kind]:
            if not holds(piece):
                raise fault(f"{sheet.name} is not allowed", sheet.span, constant_value(reason))
        return piece

    def _starting_list(self, piece: Piece, field: Field, sheet: Sheet) -> list[Any]:
        if field.members:
            members = self._pieces(field.members, sheet.lists.get(field, []), piece.owner, numbered=True)
            for member in members:
                member.listed_in = field
            return members
        deck = field.contents
        things = self._pieces(deck.kind, deck.cards, piece.owner, numbered=not field.zone) if deck else []
        if field.zone:
            zone = Zone(piece, field, self.rules.slots[field], things)
            for card in things:
                card.zone = zone
                changing = (
                    each for each in self.kind_of(card).fields.values() if each in self.rules.changing
                )
                self._as_made[card] = [(self.rules.slots[each], self.read(card, each)) for each in changing]
            zone.renew, zone.stale = self.rules.remember(things), self.rules.stale_when_laid[field]
            self.zones.append(zone)
            setattr(piece, f"{zone.slot}_zone", zone)
        rungs = sheet.values.get(field)
        if not isinstance(rungs, tuple):
            return things
        if len(set(rungs)) < len(rungs) or (rungs and field.pick and len(rungs) != field.pick):
            hint = f"it takes {field.pick}, all different" if field.pick else "each can be had once"
            raise fault(
                f"{sheet.name} can't have {shown(rungs, field.type)} as its {field.name}", sheet.span, hint
            )
        return list(rungs)

    def _start(self, piece: Piece, field: Field, sheet: Sheet) -> None:
        slot = self.rules.slots[field]
        self.rules.forget()
        usual = (
            self.rules.starts[field](piece) if field.start else sheet.name if field.name == "Name" else None
        )
        if usual is None and field.given and not sheet.has(field):
            usual = self.blank(field)
        value: Any = sheet.values.get(field, usual)
        setattr(piece, slot, value)
        if field.track:
            start: Any = value if field.given else usual
            end = self.rules.ends[field](piece) if field.track.end else None
            low, high = (start, end) if field.track.direction == "up" else (end, start)
            if sheet.has(field) and (
                (low is not None and value < low) or (high is not None and value > high)
            ):
                bound = f"below {low}" if low is not None and value < low else f"above {high}"
                title = f"{field.name} of {sheet.name} is {value}, but it can't be {bound}"
                hint = (
                    f"start it within its track, or move the end of the track where {field.name} is declared"
                )
                raise fault(title, sheet.span if field in sheet.values else field.span, hint)
            setattr(piece, f"{slot}_start", start)
            setattr(piece, f"{slot}_end", end)

    def _pieces(self, kind: Kind, rows: list[Sheet], team: Team | None, *, numbered: bool) -> list[Piece]:
        pieces = [self.make(Piece, kind, row, team) for row in rows for _ in range(row.count)]
        by_name: dict[str, list[Piece]] = {}
        for piece in pieces:
            by_name.setdefault(piece.name, []).append(piece)
        for piece in pieces:
            for field, names in piece.sheet.links.items():
                linked = [by_name[name][0] for name in names]
                setattr(
                    piece, self.rules.slots[field], linked if isinstance(field.type, ListOf) else linked[0]
                )
        for namesakes in by_name.values():
            for number, piece in enumerate(namesakes if numbered and len(namesakes) > 1 else (), 1):
                piece.name += f" {number}"
        return pieces

    def blank(self, field: Field) -> Any:
        """For a stat that has no usual value, and that no sheet gives."""
        return _UNUSED.get(field.type, 0)

    def kind_of(self, piece: Piece) -> Kind:
        return self._kinds[type(piece)]

    def renew(self, cards: Sequence[Piece]) -> None:
        """Give these cards the stats that they were made with."""
        for card in cards:
            for slot, value in self._as_made[card]:
                setattr(card, slot, value)

    def read(self, piece: Piece, field: Field) -> Any:
        return self.rules.readers[field](piece)

    def has(self, piece: Piece, field: Field) -> bool:
        """False for a stat of another side than the one that it is on now."""
        return not field.side or self.read(piece, field.side.stat) == field.side.rung

    def peculiarities(self, *pieces: Piece) -> list[str]:
        """The public stats of these pieces that are not as usual."""
        return [
            field.name
            if (value := self.read(piece, field)) is True
            else f"{field.name} {shown(value, field.type)}"
            for piece in pieces
            for field in self._kinds[type(piece)].fields.values()
            if field.stored and field.audience is Audience.EVERYONE and not field.quiet
            if not isinstance(field.type, ListOf) and field not in piece.sheet.links
            if "Name" not in self._kinds[type(piece)].fields
            if field.start is None or self.read(piece, field) != self.rules.starts[field](piece)
        ]
