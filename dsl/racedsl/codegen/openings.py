"""The questions that only decide whether a rule applies, so that having no answer is no news."""

from racedsl.analysis.walk import everything_in, within
from racedsl.model import statements as s
from racedsl.model.ruleset import Passage, Procedure, Ruleset


def quiet_openings(ruleset: Ruleset) -> set[s.Statement]:
    """The first step of each rule and of each pass through a list, unless a card was spent on it."""
    on_cards = set[Procedure]()
    waiting = [card.effects for deck in ruleset.decks for card in deck.cards]
    while waiting:
        called = {each.procedure for each in within(waiting.pop()) if isinstance(each, s.Call)} - on_cards
        on_cards |= called
        waiting += (each.block for each in called)
    return {
        part.block[0]
        for part in everything_in(ruleset)
        if isinstance(part, Procedure | Passage | s.Each | s.EachTeam) and part.block and part not in on_cards
    }
