"""One way of switching a game's overlays, as the warnings see it."""

from collections.abc import Iterable
from functools import cached_property

from racedsl.analysis.call_graph import reached
from racedsl.analysis.survey import Holder, survey
from racedsl.analysis.walk import parts_of, within
from racedsl.diagnostics.problems import Problem, listed
from racedsl.diagnostics.source import Span
from racedsl.model.cards import Deck
from racedsl.model.kinds import Declared, Field, Kind, Ladder
from racedsl.model.ruleset import Chart, Formula, Headed, Offer, Procedure, Ruleset, Setting, Strategy
from racedsl.model.sheets import Sheet

# What these hold is not a use: a kind only lists its stats, and a sheet only fills them in.
_NO_USE = {Kind: {"fields"}, Field: {"kind"}, Sheet: {"values", "links"}}
_NEED_USING = (Setting, Formula, Ladder, Kind, Field, Headed, Chart, Deck)


class Variant:
    def __init__(self, ruleset: Ruleset, usual: Ruleset) -> None:
        self.ruleset = ruleset
        self._usual = usual
        self._titles = set(ruleset.titles)
        self.survey = survey(ruleset)
        self.uses = {holder: self._used_by(holder) for holder in self.survey.held_by}

    def _used_by(self, holder: Holder) -> list[Declared]:
        """The declarations that it names. A bot's liking for an action does not put it on offer."""
        parts: Iterable[object] = self.survey.held_by[holder]
        if isinstance(holder, Ruleset):
            parts = within([part for part in parts_of(holder) if not self.needs_using(part)])
        elif left_out := _NO_USE.get(type(holder)):
            parts = within([part for name, part in vars(holder).items() if name not in left_out])
        elif isinstance(holder, Strategy):
            parts = (part for part in parts if not isinstance(part, Procedure | Offer))
        return [part for part in parts if isinstance(part, Declared)]

    def needs_using(self, part: object) -> bool:
        """Whether this is a declaration that does nothing until some rule names it."""
        if isinstance(part, Procedure) and part.word == "GM action":
            return False
        return isinstance(part, _NEED_USING) and part.span is not None and part not in self._titles

    @cached_property
    def in_play(self) -> set[Holder]:
        """All that the order of play leads to."""
        starts: list[Holder] = [self.ruleset]
        return set(reached(starts, lambda holder: self.uses.get(holder, ())))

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


def identity(declared: Declared) -> tuple[str, str]:
    """What a declaration is known by in every variant of the game."""
    return declared.kind.name if isinstance(declared, Field) else type(declared).__name__, declared.name


def warning(title: str, span: Span | None, hint: str) -> Problem:
    return Problem(title, span, hint, "warning")
