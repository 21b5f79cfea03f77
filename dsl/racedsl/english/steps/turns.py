"""Steps that every team, or every thing of a list, goes through."""

from collections.abc import Sequence
from dataclasses import replace

from racedsl.english.grammar.inflection import in_third_person
from racedsl.english.grammar.prose import Draft, Phrase, joined, phrase
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import is_plural
from racedsl.english.values.expressions import enclosed
from racedsl.english.values.qualifiers import qualifier, superlative
from racedsl.model import expressions as x

_ORDERS = {
    None: "",
    "in turn": " in turn",
    "in any order": ", in the order that the GM picks,",
    "at once": "",
}


def by_each_team(
    teams: x.Expression | None, order: str | None, keys: Sequence[x.Key], steps: list[Draft], voice: Voice
) -> list[Draft]:
    """One plain step is told of the teams. More are addressed to each of them."""
    if not steps:
        return []
    how = _ORDERS[order]
    how = ", in turn," if how == " in turn" and teams else how
    who = phrase(
        _each_of(teams, voice), how.removesuffix(","), sorted_by(keys, voice), "," * how.endswith(",")
    )
    who = phrase("at the same time, " * (order == "at once"), who)
    is_plain = len(steps) == 1 and not steps[0].steps and ". " not in str(steps[0].text)
    if is_plain and (deed := in_third_person(steps[0].text, voice.team.its)):
        return [replace(steps[0], text=phrase(who, " ", deed))]
    return [Draft(phrase(who, " does the following"), tuple(steps), simple=False)]


def _each_of(teams: x.Expression | None, voice: Voice) -> Phrase:
    each, all_ = f"each {voice.team.one}", f"the {voice.team.several}"
    if teams is None:
        return phrase(each)
    words = enclosed(teams, voice)
    if words.runs[0].text.startswith(all_) and " that " not in str(words):
        return phrase(each, words.without(all_))
    return phrase("each of " if is_plural(str(words)) else f"{each} in ", words)


def sorted_by(keys: Sequence[x.Key], voice: Voice) -> Phrase:
    if not keys:
        return Phrase()
    first, *ties = (
        phrase("those ", qualifier(key, voice))
        if key.word == "whose"
        else superlative(key, voice).without("the ")
        for key in keys
    )
    return phrase(" (", first, " first", phrase("; on a tie, ", joined(ties, ", then ")) if ties else "", ")")
