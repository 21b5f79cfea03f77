"""The questions that only decide whether a rule applies, so that having no answer is no news."""

from racedsl.analysis.call_graph import Rule, cards_with_effects, reached, steps_in, steps_of
from racedsl.analysis.survey import survey
from racedsl.model import statements as s
from racedsl.model.ruleset import Passage, Procedure, Ruleset


def _called_by(rule: Rule) -> list[Rule]:
    """What is chosen from a menu, or comes of a roll, is not what the card was spent on."""
    return [each.procedure for each in steps_in(steps_of(rule)) if isinstance(each, s.Call)]


def quiet_openings(ruleset: Ruleset) -> set[s.Statement]:
    """The first step of each rule and of each pass through a list, unless a card was spent on it."""
    cards: list[Rule] = [*cards_with_effects(ruleset)]
    on_cards = set(reached(cards, _called_by))
    return {
        part.block[0]
        for part in survey(ruleset).parts
        if isinstance(part, Procedure | Passage | s.Each | s.EachTeam) and part.block and part not in on_cards
    }
