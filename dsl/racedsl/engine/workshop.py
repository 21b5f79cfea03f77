"""Makes pieces from their sheets, and reads their fields from outside the generated code."""

from collections import Counter
from typing import Any, TypeVar

from racedsl.engine.generate.program import Rules
from racedsl.engine.pieces import Piece, Team
from racedsl.model.kinds import Audience, Field, Kind, ListOf
from racedsl.model.sheets import Sheet
from racedsl.model.values import shown
from racedsl.problems import fault

P = TypeVar("P", bound=Piece)


class Workshop:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.made: list[Piece] = []
        self._kinds = {made: kind for kind, made in rules.classes.items()}

    def make(self, base: type[P], kind: Kind, sheet: Sheet, owner: Team | None = None) -> P:
        piece = self.rules.classes[kind]()
        assert isinstance(piece, base)
        piece.name, piece.group, piece.group_size = sheet.name, sheet.name, sheet.count
        piece.owner = piece if isinstance(piece, Team) else owner
        self.made.append(piece)
        stored = [field for field in kind.fields.values() if field.stored]
        # A starting value may read any given one.
        for field in sorted(stored, key=lambda field: not field.given or field.start is not None):
            self._start(piece, field, sheet)
        return piece

    def _start(self, piece: Piece, field: Field, sheet: Sheet) -> None:
        slot = self.rules.slots[field]
        if isinstance(field.type, ListOf):
            assert isinstance(field.type.item, Kind) and isinstance(piece, Team)
            setattr(piece, slot, self._members(field.type.item, sheet.lists.get(field, []), piece))
            return
        usual = self.rules.starts[field](piece) if field.start else None
        value: Any = sheet.values.get(field, usual)
        setattr(piece, slot, value)
        if field.track:
            start: Any = value if field.given else usual
            end = self.rules.ends[field](piece) if field.track.end else None
            low, high = (start, end) if field.track.direction == "up" else (end, start)
            if (low is not None and value < low) or (high is not None and value > high):
                bound = f"below {low}" if low is not None and value < low else f"above {high}"
                title = f"{field.name} of {sheet.name} is {value}, but it can't be {bound}"
                raise fault(title, sheet.span if field in sheet.values else field.span)
            setattr(piece, f"{slot}_start", start)
            setattr(piece, f"{slot}_end", end)

    def _members(self, kind: Kind, rows: list[Sheet], team: Team) -> list[Piece]:
        sharing_a_name = Counter(row.name for row in rows for _ in range(row.count))
        numbered: Counter[str] = Counter()
        members = []
        for row in rows:
            for _ in range(row.count):
                members.append(self.make(Piece, kind, row, team))
                if sharing_a_name[row.name] > 1:
                    numbered[row.name] += 1
                    members[-1].name = f"{row.name} {numbered[row.name]}"
        return members

    def read(self, piece: Piece, field: Field) -> Any:
        return self.rules.readers[field](piece)

    def peculiarities(self, *pieces: Piece) -> list[str]:
        """The public stats of these pieces that are not as usual."""
        return [
            f"{field.name} {shown(self.read(piece, field), field.type)}"
            for piece in pieces
            for field in self._kinds[type(piece)].fields.values()
            if field.stored and field.audience is Audience.EVERYONE and not field.tally
            if not isinstance(field.type, ListOf)
            if field.start is None or self.read(piece, field) != self.rules.starts[field](piece)
        ]
