"""How secret a value is, at one line of the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from racedsl.analysis.effects import condition_of
from racedsl.analysis.reads import Reads, Whose, audience_of, reads_of, together
from racedsl.analysis.walk import within
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInKind
from racedsl.model.kinds import Audience, Field, Kind, Type, kind_of
from racedsl.model.ruleset import Adjustable, Check
from racedsl.model.secrets import OPEN, Level, joined, level_of


def level_of_stat(stat: Field, whose: Whose | Kind) -> Level:
    of_teams = stat.audience is Audience.TEAM or _is_a_teams(stat.kind) or _is_a_teams(stat.type)
    return level_of(audience_of(stat, whose), stat.name, of_teams=of_teams)


def _is_a_teams(type_: Type) -> bool:
    kind = kind_of(type_)
    return kind is not None and (kind.is_team or kind.member)


@dataclass(frozen=True)
class View:
    """The secret names that one line can see. A kind stands for the subject of that kind."""

    levels: Mapping[object, Level] = field(default_factory=dict)
    subjects: frozenset[Kind] = frozenset()
    foreign: frozenset[object] = frozenset()
    """The names of things that may belong to another team than the one in view."""
    revealed: frozenset[Field] = frozenset()
    """The stats of the team in view, or shared ones, that everyone has just been told."""

    def knowing(self, levels: Mapping[object, Level], *, foreign: bool = False) -> View:
        known = {name: each for name, each in {**self.levels, **levels}.items() if each}
        others = self.foreign.union(levels) if foreign else self.foreign.difference(levels)
        return replace(self, levels=known, foreign=others)

    def about(self, kind: Kind, level: Level, *, foreign: bool) -> View:
        """A new team in view knows none of the first one's secrets, but it knows who it is."""
        view = self
        if kind.is_team:
            view, level, foreign = self.for_another_team(), level.known_to_the_team(), False
        return replace(view.knowing({kind: level}, foreign=foreign), subjects=self.subjects | {kind})

    def for_another_team(self) -> View:
        levels = {name: each.for_another_team() for name, each in self.levels.items()}
        shared = frozenset(stat for stat in self.revealed if stat.kind.built_in is BuiltInKind.SHARED)
        return View(levels, self.subjects, self.foreign | self.subjects, shared)

    def of(self, *values: x.Expression | None) -> Level:
        return self.of_reads(reads_of(*values))

    def of_reads(self, reads: Reads) -> Level:
        theirs = [each for each in self.foreign if isinstance(each, Kind)]
        stats = (
            level_of_stat(stat, Whose.OTHERS if any(kind.is_a(stat.kind) for kind in theirs) else whose)
            for stat, whose in reads.shown
            if stat.audience
            if not (
                stat in self.revealed and (whose is Whose.OWN or stat.kind.built_in is BuiltInKind.SHARED)
            )
        )
        levels = (*stats, *(self.levels.get(name, OPEN) for name in reads.names))
        # Sets have no order, and a message must always name the same secret.
        return joined(*sorted(levels, key=lambda each: each.source))

    def is_foreign(self, *things: x.Expression) -> bool:
        """Whether they are reached through some other team."""
        return not self.foreign.isdisjoint(reads_of(*things).names) or any(
            (kind := kind_of(part.type)) and kind.is_team
            for part in within(things)
            if isinstance(part, x.Typed) and not isinstance(part, x.Subject | x.OwnerOf)
        )


def reads_of_roll(check: Check) -> Reads:
    """All that the log shows of it, as the one who rolls would read it."""
    grades = (each.guard.condition for each in check.grades if each.guard)
    return together([reads_of(check.dice, check.target, *grades), reads_of_adjustments(check)]).enclosed()


def reads_of_adjustments(adjuster: Adjustable) -> Reads:
    return together(_adjustments(adjuster))


def _adjustments(adjuster: Adjustable) -> Iterable[Reads]:
    for each in adjuster.modifiers:
        reads = reads_of(each.bonus.amount, each.label, condition_of(each.guard))
        yield reads.enclosed().placing(Whose.OWN, Whose.OTHERS) if each.against else reads
    yield from (reads_of(each.offer.bonus.amount).enclosed() for each in adjuster.allowances)
