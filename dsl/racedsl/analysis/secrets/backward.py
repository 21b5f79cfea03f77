"""Which rolls, picks and answers must be secret, because of what later steps do with them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from racedsl.analysis.call_graph import Rule, all_rules, blocks_of, rules_used_by
from racedsl.analysis.effects import condition_of, effects_of, results_of, subject_kind, values_of
from racedsl.analysis.reads import Whose, reads_of, whose_are
from racedsl.analysis.secrets.levels import level_of_stat
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Kind
from racedsl.model.ruleset import Check, Procedure, Ruleset, Table
from racedsl.model.secrets import OPEN, Level, joined, level_of


class Use(NamedTuple):
    """What becomes of a value."""

    stored: Level = OPEN
    """The secret stats that it goes into."""
    kept: Level = OPEN
    """Those that are set to it as it stands."""
    decides: Level = OPEN
    """Those that change or not, according to it."""
    told: Level = OPEN
    """The private messages that it bears on."""
    in_the_open: bool = False
    """It bears on something that everyone sees."""

    def __or__(self, other: Use) -> Use:
        stored, kept, decides, told = map(joined, self[:4], other[:4])
        return Use(stored, kept, decides, told, self.in_the_open or other.in_the_open)

    def for_another_team(self) -> Use:
        stored, kept, decides, told = (each.for_another_team() for each in self[:4])
        return Use(stored, kept, decides, told, self.in_the_open)

    @property
    def as_a_condition(self) -> Use:
        return Use(decides=joined(self.stored, self.decides), told=self.told, in_the_open=self.in_the_open)

    def secrecy(self, *, chosen: bool = False) -> Level:
        """A player can be told to choose "secretly", so less is read into an open choice."""
        surely = self.kept if chosen else self.stored
        level = surely or (
            OPEN if self.in_the_open else joined(self.stored, self.decides, OPEN if chosen else self.told)
        )
        return level.known_to_the_team() if chosen else level


_UNUSED, _SEEN = Use(), Use(in_the_open=True)


@dataclass
class _Uses:
    """Of the names that some steps read."""

    names: dict[object, Use] = field(default_factory=dict)
    effect: Use = _UNUSED
    """That of whatever decides whether the steps are carried out."""
    exits: bool = False

    def add(self, other: _Uses) -> None:
        for name, use in other.names.items():
            self.names[name] = self.names.get(name, _UNUSED) | use
        self.effect |= other.effect
        self.exits |= other.exits

    def take(self, *names: object) -> Use:
        found = _UNUSED
        for name in names:
            found |= self.names.pop(name, _UNUSED)
        return found

    def for_another_team(self) -> _Uses:
        names = {name: use.for_another_team() for name, use in self.names.items()}
        return _Uses(names, self.effect.for_another_team())


def secrets_by_use(ruleset: Ruleset) -> dict[object, Level]:
    """By the variable, the `Rolled`, the table, or the step that makes a check."""
    finder = _Finder(ruleset)
    for start in all_rules(ruleset):
        finder.of_declared(start)
    return {key: level for key, level in finder.found.items() if level}


class _Finder:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.found: dict[object, Level] = {}
        self._declared: dict[object, _Uses] = {}

    def of_declared(self, declared: Rule) -> _Uses:
        if declared not in self._declared:
            # A rule that uses itself finds this.
            uses = self._declared[declared] = _Uses()
            for block in blocks_of(declared):
                uses.add(self._of_block(block))
            if isinstance(declared, Check):
                self._read_guards(uses, declared.outcomes)
        known = self._declared[declared]
        return _Uses(dict(known.names), known.effect)

    def _of_block(self, block: Sequence[s.Statement]) -> _Uses:
        uses = _Uses()
        for step in reversed(block):
            self._add_step(uses, step)
        return uses

    def _read(self, uses: _Uses, use: Use, values: Iterable[x.Expression | None]) -> None:
        for value in filter(None, values):
            if isinstance(value, x.Rolled):
                self._note(value, use.secrecy())
                use = use.as_a_condition
            its = use if isinstance(value, x.Variable) else use._replace(kept=OPEN)
            uses.add(_Uses(dict.fromkeys(reads_of(value).names, its)))

    def _read_guards(self, uses: _Uses, outcomes: Sequence[s.Outcome]) -> None:
        self._read(uses, uses.effect, (condition_of(each.guard) for each in outcomes))

    def _note(self, key: object, level: Level) -> None:
        self.found[key] = joined(self.found.get(key, OPEN), level)

    def _add_step(self, uses: _Uses, step: s.Statement) -> None:
        """`uses` are those of the steps after it."""
        match step:
            case s.Assign() | s.Shift() | s.Put() | s.Take():
                self._add_change(uses, step)
            case s.Let():
                self._read(uses, uses.take(step.variable), [step.value])
            case s.Roll() | s.RollSymbols() | s.PickAtRandom() | s.Hold() | s.Ask() | s.Vote():
                use = uses.take(step.variable, step.variable.faces)
                chosen = isinstance(step, s.Vote) or (isinstance(step, s.Ask) and not step.gm_answers)
                self._note(step.variable, use.secrecy(chosen=chosen))
                self._read(uses, use.as_a_condition, values_of(step))
            case s.Say() if step.audience:
                self._add_effect(uses, Use(told=level_of(step.audience, "a private message")), step)
            case s.Say(reveals=True) | s.Reroll() | s.RevealFeature():
                pass
            case s.AskEach(field=stat) | s.Share(field=stat):
                level = level_of_stat(stat, Whose.OWN)
                self._add_effect(uses, Use(decides=level, in_the_open=not level), step)
            case s.Say() | s.Prose() | s.Deal() | s.Gather() | s.LoseTurns() | s.Leave() | s.EndGame():
                self._add_effect(uses, _SEEN, step)
            case s.Move() | s.GoTo() | s.Halt() | s.Clear():
                self._add_effect(uses, _SEEN, step)
            case s.Skip() | s.EndTurn():
                uses.exits = True
            case s.Call(procedure=declared) | s.RollOn(table=declared) | s.Make(check=declared):
                self._add_use(uses, step, declared)
            case s.Menu() | s.Play():
                for each in rules_used_by(step, self.ruleset):
                    uses.effect |= self.of_declared(each).effect
            case s.Branch() | s.Repeat() | s.RepeatUntil() | s.Every():
                inner = self._of_block(step.block)
                inner.add(self._of_block(step.otherwise if isinstance(step, s.Branch) else ()))
                self._read(uses, inner.effect | (uses.effect if inner.exits else _UNUSED), values_of(step))
                uses.add(inner)
            case s.EachTeam() | s.Each() | s.Focus():
                self._add_subject(uses, step)
            case _:
                assert_never(step)

    def _add_effect(self, uses: _Uses, effect: Use, step: s.Statement) -> None:
        uses.effect |= effect
        self._read(uses, effect, values_of(step))

    def _add_change(self, uses: _Uses, step: s.Assign | s.Shift | s.Put | s.Take) -> None:
        targets = effects_of(step).targets
        level = joined(*map(_level_of_target, targets))
        if not level or targets[0].field.zone:
            self._add_effect(uses, _SEEN, step)
            return
        uses.effect |= Use(decides=level)
        is_set = isinstance(step, s.Assign | s.Put)
        self._read(uses, Use(level) if is_set else Use(decides=level), [step.target])
        values = (each for each in values_of(step) if each is not step.target)
        self._read(uses, Use(level, level if is_set else OPEN), values)

    def _add_use(
        self, uses: _Uses, step: s.Call | s.RollOn | s.Make, declared: Procedure | Table | Check
    ) -> None:
        inner = self.of_declared(declared)
        if isinstance(step, s.Make):
            if effects_of(step).about_other_teams:
                inner = inner.for_another_team()
            for outcome in step.outcomes:
                inner.add(self._of_block(outcome.block))
            self._read_guards(inner, step.outcomes)
            inner.effect |= uses.effect if inner.exits else _UNUSED
            self._note(step, (inner.take(*results_of(step.check, self.ruleset)) | inner.effect).secrecy())
        elif isinstance(declared, Table):
            self._note(declared, inner.effect.secrecy())
        # Whatever a roll is given may bear on all that comes of it.
        rolled = _UNUSED if isinstance(declared, Procedure) else inner.effect
        given = [inner.take(each.variable) | rolled for each in declared.parameters]
        self._read(uses, inner.take(declared.subject), [step.subject])
        for use, argument in zip(given, step.arguments, strict=True):
            self._read(uses, use, [argument])
        uses.add(inner)

    def _add_subject(self, uses: _Uses, step: s.EachTeam | s.Each | s.Focus) -> None:
        inner, things = self._of_block(step.block), values_of(step)
        name = subject_kind(step, self.ruleset) or effects_of(step).names
        if name is self.ruleset.team:
            inner = inner.for_another_team()
        inner.exits = False
        self._read(uses, inner.take(name) | inner.effect, things)
        uses.add(inner)


def _level_of_target(target: x.FieldRead) -> Level:
    """A card's stats are as secret as the card."""
    kind, holder = target.owner.type, reads_of(target.owner).audience
    is_card = isinstance(kind, Kind) and kind.owner and not kind.member
    of_card = level_of(holder, target.field.name) if is_card else OPEN
    return joined(level_of_stat(target.field, whose_are(target.owner)), of_card)
