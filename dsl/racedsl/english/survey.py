"""What a whole game holds. It is gone through once, however many rules ask."""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache

from racedsl.analysis.walk import everything_in, within
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Field
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Check, Feature, Passage, Procedure, Ruleset


class Survey:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.parts = list(everything_in(ruleset))
        self.steps = [each for each in self.parts if isinstance(each, s.Step)]
        self._sorts = set(map(type, self.parts))

    def has(self, *sorts: type) -> bool:
        return any(issubclass(each, sorts) for each in self._sorts)

    def uses(self, op: Op) -> bool:
        return any(isinstance(each, x.Operation) and each.op is op for each in self.parts)

    @cached_property
    def held_among_many(self) -> set[Check]:
        """The contests that are never between just two sides."""
        held = {each.check for each in self.steps if isinstance(each, s.Hold)}
        return held - {each.check for each in self.steps if isinstance(each, s.Make)}

    @cached_property
    def zones_in_order(self) -> set[Field]:
        """Those whose order bears on the game: the order in which their cards came into them."""
        ordered = [each.source for each in self.steps if isinstance(each, s.Each) and not each.keys]
        ordered += [
            each.operands[-1]
            for each in self.parts
            if isinstance(each, x.Operation) and each.op in (Op.FIRST, Op.LAST, Op.POSITION, Op.REVERSE)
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
            if isinstance(step, s.Branch) or not (hasattr(step, "block") or isinstance(step, s.Make))
        )
        return Counter(part for head in heads for part in within(head) if isinstance(part, x.Variable))


@lru_cache(maxsize=8)
def survey(ruleset: Ruleset) -> Survey:
    return Survey(ruleset)


def features_of(rule: Adjustable) -> list[Feature]:
    """Those that give it a modifier, an offer or an outcome."""
    outcomes = rule.outcomes if isinstance(rule, Check) else ()
    features = [each.feature for each in rule.modifiers]
    features += [each.feature for each in rule.allowances]
    features += [each.feature for each in outcomes]
    return list(dict.fromkeys(filter(None, features)))
