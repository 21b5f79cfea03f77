"""A rulebook's opening page: who plays, how to win, and what is needed."""

from collections.abc import Collection, Iterable

from racedsl.analysis.survey import survey
from racedsl.diagnostics.problems import listed
from racedsl.english.grammar.prose import Sentence, phrase
from racedsl.english.rules.dice_key import dice_terms, is_common
from racedsl.english.rules.general_rules import that_apply
from racedsl.english.rules.order import ranking_sentence
from racedsl.english.rules.turning_points import finales, named_wins
from racedsl.english.steps.cards import crossed_by
from racedsl.model import statements as s
from racedsl.model.cards import Deck
from racedsl.model.kinds import Declared, SymbolDie
from racedsl.model.ruleset import Ruleset


def players(ruleset: Ruleset) -> str:
    fewest, most, called = (ruleset.fewest_teams, ruleset.most_teams, ruleset.teams_are_called)
    return "For one player" if most == 1 else f"For {f'{fewest} to ' * (fewest < most)}{most} {called}"


def winning(ruleset: Ruleset, rules: Iterable[Declared], *, quoting: bool = True) -> list[Sentence]:
    """With `quoting`, it opens with the steps of these rules that end it for all or name a winner."""
    rules = list(rules)
    wins = named_wins(ruleset, rules)
    if ranking := ranking_sentence(ruleset):
        text = phrase(ranking.text, " First place wins, and teams that are still level share a place.")
    elif any(not each.reason for each in survey(ruleset).each(s.Leave)):
        text = phrase("The first to finish wins. Teams that finish in the same round share a place.")
    else:
        text = phrase("" if wins else "The rules name no winner: the GM judges how it turned out.")
    otherwise = [Sentence(text, label=phrase("If no rule names a winner" * bool(wins)))] * bool(text)
    lead = [Sentence(phrase("The rule that ends the game says who has won."))] * (not text)
    return [
        *(finales(ruleset, rules) if quoting else ()),
        *lead,
        *wins * (quoting or not text),
        *otherwise,
    ]


def needs(ruleset: Ruleset, on_sheets: Collection[Deck] = ()) -> list[Sentence]:
    terms = dice_terms(ruleset)
    sides = sorted({6 if each.style == "digits" else each.sides for each in terms if is_common(each)})
    dice = [f"d{each}" for each in sides]
    dice += dict.fromkeys(each.die_name for each in terms if not is_common(each))
    dice += [
        f"a d{len(each.faces)} for {each.name}" for each in ruleset.ladders if isinstance(each, SymbolDie)
    ]
    pools = " No pool takes more than ten d10." * any(each.style == "pool" for each in terms)
    decks = [
        f"{deck.name} ({sum(card.count for card in deck.cards)} cards"
        + (", which you bring)" if crossed_by(deck) else ")")
        for deck in ruleset.decks
        if deck not in on_sheets
    ]
    return that_apply(
        ruleset,
        (dice, "Dice", f"{listed(dice)}.{pools}"),
        (decks, "Cards", f"{listed(decks)}."),
        (True, "Sheets", "One for each team, with a pencil and an eraser."),
        (ruleset.course, "Course", "The printed course, and a token for each team."),
    )
