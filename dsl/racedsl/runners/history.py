"""A game's journal, with all that it takes to undo a reroll and to redo any undo."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from racedsl.runtime.records.journal import Entry


@dataclass(frozen=True)
class Change:
    """What one decision did to the journal from some place on. Most only add, so that `before` is empty."""

    place: int
    before: tuple[Entry, ...]
    after: tuple[Entry, ...]

    @property
    def end(self) -> int:
        return self.place + len(self.after)


@dataclass(frozen=True)
class Cut:
    """Undo what was added from this place on."""

    place: int


@dataclass(frozen=True)
class Rewrite:
    """Put these in place of the journal's end, as one decision."""

    place: int
    entries: Sequence[Entry]


class Restore(Rewrite):
    """Undo a rewrite."""


Edit = Entry | Cut | Rewrite


@dataclass
class History:
    journal: list[Entry] = field(default_factory=list)
    undone: list[Change] = field(default_factory=list)
    """The next to be redone is last."""
    rewrites: list[Change] = field(default_factory=list)
    """The decisions in force that replaced earlier entries, as a reroll does. The latest is last."""
    rewinds: int = 0

    def copy(self) -> "History":
        return History([*self.journal], [*self.undone], [*self.rewrites], self.rewinds)

    @property
    def next_undone(self) -> Entry | None:
        """The entry that stood next before an undo. To add it again is to redo it."""
        change = self.undone[-1] if self.undone else None
        return change.after[0] if change and not change.before else None

    def make(self, edit: Edit) -> None:
        match edit:
            case Cut():
                self.cut(edit.place)
            case Restore():
                self.restore(edit.place, edit.entries)
            case Rewrite():
                self.rewrite(edit.place, edit.entries)
            case _:
                self.add(edit)

    def add(self, entry: Entry) -> None:
        if entry != self.next_undone:
            self.undone = []
        elif len((change := self.undone.pop()).after) > 1:
            self.undone.append(replace(change, place=change.place + 1, after=change.after[1:]))
        self.journal.append(entry)

    def cut(self, place: int) -> None:
        while self.rewrites and self.rewrites[-1].end > place:
            self.rewrites.pop()
        if removed := self._replace(place, ()):
            self.undone.append(Change(place, (), removed))

    def rewrite(self, place: int, entries: Sequence[Entry]) -> None:
        change = Change(place, self._replace(place, entries), tuple(entries))
        self.rewrites.append(change)
        if not self.undone or self.undone.pop() != change:
            self.undone = []

    def restore(self, place: int, entries: Sequence[Entry]) -> None:
        if self.rewrites and self.rewrites[-1].place == place:
            self.rewrites.pop()
        if removed := self._replace(place, entries):
            self.undone.append(Change(place, tuple(entries), removed))

    def _replace(self, place: int, entries: Sequence[Entry]) -> tuple[Entry, ...]:
        removed = tuple(self.journal[place:])
        self.journal[place:] = entries
        self.rewinds += 1
        return removed
