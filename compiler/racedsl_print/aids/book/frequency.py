"""Roughly how often in a round each rule is looked at, judged from where the rules call for it."""

from collections import defaultdict

from racedsl.analysis.effects import effects_of
from racedsl.analysis.walk import parts_of
from racedsl.model import statements as s
from racedsl.model.kinds import Declared, Field
from racedsl.model.ruleset import Check, Formula, Offer, Procedure, Ruleset, Table

_ONCE_A_GAME = 0.05
_TIMES_IN_A_LOOP = 2
_PERHAPS = 0.7
_DEEPEST = 12


def frequencies(ruleset: Ruleset) -> dict[Declared, float]:
    uses: dict[Declared, float] = defaultdict(float)
    known: dict[Declared, dict[Declared, float]] = {}

    def named_in(whole: object, weight: float, found: dict[Declared, float]) -> dict[Declared, float]:
        """Naming a thing twice in one rule is no second look at it."""
        if s.is_step(whole) and effects_of(whole).repeats:
            weight *= _TIMES_IN_A_LOOP
        elif isinstance(whole, s.Menu):
            weight /= len(whole.actions) ** 0.5
        elif isinstance(whole, s.Branch) or getattr(whole, "feature", None):
            weight *= _PERHAPS
        for part in parts_of(whole):
            if isinstance(part, Declared):
                found[part] = max(weight, found.get(part, 0))
            else:
                named_in(part, weight, found)
        return found

    def leads_to(rule: Declared) -> dict[Declared, float]:
        if rule not in known:
            is_rule = isinstance(rule, Procedure | Check | Offer | Table | Formula)
            known[rule] = named_in(
                [rule.formula] if isinstance(rule, Field) else rule if is_rule else [], 1, {}
            )
        return known[rule]

    cards = [card.effects for deck in ruleset.decks for card in deck.cards]
    spaces = ruleset.course.rules if ruleset.course else []
    wave = named_in([ruleset.setup, ruleset.ending], _ONCE_A_GAME, {})
    named_in([ruleset.triggers, cards, spaces], _PERHAPS, wave)
    named_in([ruleset.round, ruleset.turn], 1, wave)
    # A rule may call for itself, so the search stops at a depth.
    for _ in range(_DEEPEST):
        following: dict[Declared, float] = defaultdict(float)
        for rule, weight in wave.items():
            uses[rule] += weight
            for each, share in leads_to(rule).items():
                following[each] += weight * share * (each is not rule)
        wave = following
    for feature in ruleset.features:
        uses[feature] += sum(uses[stat] for stat, _ in feature.replacements) * _PERHAPS
    # A ladder is looked up wherever a stat on it is.
    for each, weight in list(uses.items()):
        if isinstance(each, Field) and isinstance(each.type, Declared):
            uses[each.type] = max(uses[each.type], weight)
    return uses
