"""What a whole game holds. It is gone through once, however many rules ask."""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from racedsl.analysis.effects import effects_of
from racedsl.analysis.walk import within
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Declared, Field
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Check, Example, Feature, Passage, Procedure, Ruleset

T = TypeVar("T")

Holder = Ruleset | Declared


class Survey:
    """Examples are left out, since they are not rules."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.held_by: dict[Holder, list[object]] = {ruleset: []}
        """All that each declaration holds at any depth, short of the insides of those that it names."""
        self.parts: list[object] = []
        """Every declaration once, and every other part as often as it stands."""
        self._by_sort: dict[type, list[Any]] = {}
        waiting: list[Holder] = [ruleset]
        while waiting:
            holder = waiting.pop()
            self.held_by[holder] = list(within(holder))
            for part in self.held_by[holder]:
                if not isinstance(part, Declared):
                    self.parts.append(part)
                elif part not in self.held_by and not isinstance(part, Example):
                    self.held_by[part] = []
                    self.parts.append(part)
                    waiting.append(part)

    def each(self, sort: type[T]) -> list[T]:
        if sort not in self._by_sort:
            among = self.held_by if issubclass(sort, Declared) else self.parts
            self._by_sort[sort] = [part for part in among if isinstance(part, sort)]
        return self._by_sort[sort]

    def has(self, *sorts: type) -> bool:
        return any(map(self.each, sorts))

    def uses(self, op: Op) -> bool:
        return any(each.op is op for each in self.each(x.Operation))

    @cached_property
    def steps(self) -> list[s.Statement]:
        return list(filter(s.is_step, self.parts))

    @cached_property
    def changes(self) -> dict[Field, list[s.Step]]:
        """The steps that change each stat."""
        changes: dict[Field, list[s.Step]] = {}
        for step in self.steps:
            for stat in effects_of(step).changes:
                changes.setdefault(stat, []).append(step)
        return changes

    @cached_property
    def held_among_many(self) -> set[Check]:
        """The contests that are never between just two sides."""
        return {each.check for each in self.each(s.Hold)} - {each.check for each in self.each(s.Make)}

    @cached_property
    def zones_in_order(self) -> set[Field]:
        """Those whose order bears on the game: the order in which their cards came into them."""
        ordered = [each.source for each in self.each(s.Each) if not each.keys]
        ordered += [
            each.operands[-1]
            for each in self.each(x.Operation)
            if each.op in (Op.FIRST, Op.LAST, Op.POSITION, Op.REVERSE)
        ]
        return {each.field for each in ordered if isinstance(each, x.FieldRead) and each.field.zone}

    @cached_property
    def adjusted_by(self) -> dict[Feature, list[Adjustable]]:
        found = defaultdict(list)
        rules: list[Adjustable] = [*self._ruleset.checks, *self._ruleset.procedures]
        for rule in rules:
            for feature in features_of(rule):
                found[feature].append(rule)
        return found

    @cached_property
    def passages_of(self) -> dict[Feature, list[tuple[str, Procedure, Passage]]]:
        """Each with whether it comes "before" or "after", and the rule that it is beside."""
        found = defaultdict(list)
        for rule in (*self._ruleset.procedures, self._ruleset.turn):
            for when, passages in (("before", rule.before), ("after", rule.after)):
                for each in passages:
                    if each.feature:
                        found[each.feature].append((when, rule, each))
        return found

    @cached_property
    def mentions(self) -> Counter[x.Variable]:
        """A step with others under it is looked at through those, and through its own condition."""
        heads = (
            step.guard if isinstance(step, s.Branch) else step
            for step in self.steps
            if isinstance(step, s.Branch) or not (effects_of(step).blocks or isinstance(step, s.Make))
        )
        return Counter(part for head in heads for part in within(head) if isinstance(part, x.Variable))


@lru_cache(maxsize=8)
def survey(ruleset: Ruleset) -> Survey:
    """Only for a ruleset that has all its parts, since the answer is kept."""
    return Survey(ruleset)


def features_of(rule: Adjustable) -> list[Feature]:
    """Those that give it a modifier, an offer or an outcome."""
    outcomes = rule.outcomes if isinstance(rule, Check) else ()
    features = [each.feature for each in rule.modifiers]
    features += [each.feature for each in rule.allowances]
    features += [each.feature for each in outcomes]
    return list(dict.fromkeys(filter(None, features)))
