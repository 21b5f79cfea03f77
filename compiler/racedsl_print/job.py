"""What every aid is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from racedsl.check.checker import check_game
from racedsl.check.overlays.files import File
from racedsl.check.texts import read_texts
from racedsl.diagnostics.source import loose
from racedsl.english.grammar.prose import Entry
from racedsl.english.grammar.voice import Voice
from racedsl.english.rules.contents import contents
from racedsl.english.rules.declarations import Explained
from racedsl.english.rules.order import order_of_play
from racedsl.english.values.expressions import written
from racedsl.model.kinds import Audience, Basic, Declared, Field, Kind, Ladder, ListOf
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl_print.typesetting.look import Look, Palette
from racedsl_print.typesetting.paper import Paper

_FIGURES = (Basic.NUMBER, Basic.FRACTION, Basic.CHANCE, Basic.DICE)


@dataclass(eq=False)
class Job:
    ruleset: Ruleset
    teams: Sequence[Sheet]
    look: Look = field(default_factory=Look)

    @property
    def paper(self) -> Paper:
        return self.look.paper

    @cached_property
    def palette(self) -> Palette:
        return Palette.of(self.ruleset.colour, low_ink=self.look.low_ink)

    def variant(self, choices: Mapping[str, str]) -> Ruleset:
        """The game with these settings and optional rules changed too."""
        kept = {
            name: value
            for name, value in self.ruleset.choices.items()
            if loose(name) not in map(loose, choices)
        }
        return check_game(self._files, kept | dict(choices))

    @cached_property
    def _files(self) -> list[File]:
        texts = {source.name: source.text for source in self.ruleset.sources}
        return read_texts(texts, self.ruleset.language)

    @cached_property
    def entries(self) -> dict[Explained, Entry]:
        """All that the game uses and everyone may read, in English."""
        return contents(self.ruleset, secrets=False)

    @cached_property
    def order(self) -> list[Entry]:
        """The order of play, as everyone may read it."""
        return order_of_play(self.ruleset)

    @cached_property
    def secrets(self) -> dict[Explained, Entry]:
        """The secret features, and all that only they use. These are for the GM's pages."""
        if not any(each.secret for each in self.ruleset.features):
            return {}
        return {each: entry for each, entry in contents(self.ruleset).items() if each not in self.entries}

    def open_fields(self, kind: Kind) -> list[Field]:
        """The fields that belong on a player's sheet."""
        return [each for each in kind.fields.values() if each in self.entries and self._is_kept(each, kind)]

    def _is_kept(self, field: Field, kind: Kind) -> bool:
        ruleset = self.ruleset
        has_team = kind is ruleset.team or kind.member
        # Everyone knows that a face-down pile is there.
        if field.audience > (Audience.TEAM if has_team else Audience.EVERYONE) and not field.zone:
            return False
        if not field.formula:
            return field.tally or not field.quiet
        if field in (*ruleset.standings_fields, *ruleset.results_fields):
            return True
        if isinstance(field.type, ListOf):
            return kind is ruleset.team and isinstance(field.type.item, Kind) and field.type.item.member
        return kind.member or (has_team and (field.type in _FIGURES or isinstance(field.type, Ladder)))

    def flavour(self, declared: Declared) -> list[str]:
        return [written(text, Voice(self.ruleset)) for text in declared.notes.flavour]
