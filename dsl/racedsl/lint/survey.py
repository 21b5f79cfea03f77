"""One walk through a ruleset, from which every warning is worked out."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from racedsl.analysis.walk import parts_of, within
from racedsl.diagnostics.problems import Problem, listed
from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.cards import Deck
from racedsl.model.kinds import Declared, Field, Kind, Ladder
from racedsl.model.ruleset import (
    Chart,
    Example,
    Formula,
    Headed,
    Offer,
    Procedure,
    Ruleset,
    Setting,
    Strategy,
)
from racedsl.model.sheets import Sheet

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

Holder = Ruleset | Declared

# What these hold is not a use: a kind only lists its stats, and a sheet only fills them in.
_NO_USE = {Kind: {"fields"}, Field: {"kind"}, Sheet: {"values", "links"}}
_NEED_USING = (Setting, Formula, Ladder, Kind, Field, Headed, Chart, Deck)


class Survey:
    def __init__(self, ruleset: Ruleset, usual: Ruleset) -> None:
        self.ruleset = ruleset
        self._usual = usual
        self._titles = set(ruleset.titles)
        self.parts: dict[Holder, list[object]] = {}
        """All that each declaration holds at any depth, short of the insides of those that it names."""
        self._named: dict[Holder, list[Declared]] = {}
        self._sorted: dict[type, list[Any]] = {}
        waiting: list[Holder] = [ruleset]
        while waiting:
            holder = waiting.pop()
            if holder not in self.parts and not isinstance(holder, Example):
                parts = self.parts[holder] = list(within(self._contents(holder)))
                self._named[holder] = [part for part in parts if isinstance(part, Declared)]
                waiting += reversed(self._named[holder])
                waiting += reversed([part for part in parts_of(holder) if isinstance(part, Declared)])

    def _contents(self, holder: Holder) -> list[object]:
        if isinstance(holder, Ruleset):
            return [part for part in parts_of(holder) if not self.needs_using(part)]
        return [part for name, part in vars(holder).items() if name not in _NO_USE.get(type(holder), ())]

    def needs_using(self, part: object) -> bool:
        """Whether this is a declaration that does nothing until some rule names it."""
        if isinstance(part, Procedure) and part.word == "GM action":
            return False
        return isinstance(part, _NEED_USING) and part.span is not None and part not in self._titles

    def uses(self, holder: Holder) -> list[Declared]:
        """The declarations that this one names. A bot's liking for an action does not put it on offer."""
        named = self._named[holder]
        if isinstance(holder, Strategy):
            return [part for part in named if not isinstance(part, Procedure | Offer)]
        return named

    def each(self, sort: type[T]) -> list[T]:
        """Every declaration of this sort once, or every other part as often as it stands."""
        if sort not in self._sorted:
            among = self.parts if issubclass(sort, Declared) else chain.from_iterable(self.parts.values())
            self._sorted[sort] = [part for part in among if isinstance(part, sort)]
        return self._sorted[sort]

    @cached_property
    def in_play(self) -> set[Holder]:
        """All that the order of play leads to."""
        return set(reached([self.ruleset], {holder: self.uses(holder) for holder in self.parts}))

    @cached_property
    def changes(self) -> dict[Field, list[s.Step]]:
        changes: dict[Field, list[s.Step]] = {}
        for step in self.each(s.Step):
            for stat in _changed_by(step):
                changes.setdefault(stat, []).append(step)
        return changes

    def is_own(self, span: Span | None) -> bool:
        """Whether this stands in the game's own file, and not in one that it uses."""
        return span is not None and span.source is self.ruleset.sources[0]

    @cached_property
    def circumstance(self) -> str:
        """How this differs from the usual game, to begin a sentence: "with Terrain on, "."""
        usually_on = {overlay.name for overlay in self._usual.overlays if overlay.on}
        switched = [
            f"{overlay.name} {'on' if overlay.on else 'off'}"
            if overlay.word == "optional rule"
            else f"the course {overlay.name}"
            for overlay in self.ruleset.overlays
            if overlay.on != (overlay.name in usually_on) and (overlay.on or overlay.word == "optional rule")
        ]
        return f"with {listed(switched)}, " if switched else ""


def _changed_by(step: s.Step) -> Iterator[Field]:
    for name, part in vars(step).items():
        if isinstance(part, Field):
            yield part
        elif isinstance(part, x.Rating) and name == "target":
            yield from (each.field for each in part.stats)
        elif isinstance(part, x.FieldRead) and (name == "target" or part.field.zone):
            yield part.field


def reached(starts: Iterable[H], leads_to: Mapping[H, Sequence[H]], seen: set[H] | None = None) -> list[H]:
    """The starts and all that they lead to, except by way of those already `seen`, which grows."""
    seen = set() if seen is None else seen
    found, waiting = [], list(starts)
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            found.append(node)
            waiting += leads_to.get(node, ())
    return found


def identity(declared: Declared) -> tuple[str, str]:
    """What a declaration is known by in every variant of the game."""
    return declared.kind.name if isinstance(declared, Field) else type(declared).__name__, declared.name


def warning(title: str, span: Span | None, hint: str) -> Problem:
    return Problem(title, span, hint, "warning")
