"""How a ready opponent makes its choices."""

from racedsl.english.adjustments import holds, proviso
from racedsl.english.declarations import noted
from racedsl.english.expressions import noun
from racedsl.english.prose import Draft, Entry, Phrase, finished, name, phrase
from racedsl.english.voice import Voice
from racedsl.model.ruleset import NOTHING, Offer, Preference, Procedure, Ruleset, Strategy

HOW_TO_FOLLOW = (
    "At each choice, go down the list and take the first line that fits and is allowed. If none does, "
    "take the first action that is allowed, take no offer, and give a question its usual answer."
)


def strategy_entry(strategy: Strategy, ruleset: Ruleset) -> Entry:
    """Actions come first, as a list to go down. Other choices never compete with those, so stand apart."""
    actions: list[Draft] = []
    others: list[Draft] = []
    for each in strategy.preferences:
        voice = Voice(ruleset)
        if each.about and each.about is not ruleset.team:
            voice = voice.about(each.about, voice.subject(each.about))
        if (applies := holds(each.guard, voice)) is not False:
            when = phrase(", ", proviso(each.guard, voice)) if each.guard and applies is None else ""
            (actions if isinstance(each.choice, Procedure) else others).append(
                Draft(phrase(_choice(each, voice), when), simple=False)
            )
    steps = [*actions, *([Draft(Phrase(), tuple(others), phrase("Also"), continues=True)] * bool(others))]
    entry = Entry(strategy.name, "strategy", steps=finished(steps if actions else others))
    return noted(entry, [strategy.notes], ruleset)


def _choice(preference: Preference, voice: Voice) -> Phrase:
    match preference.choice:
        case Procedure() as action:
            return phrase("do nothing") if action is NOTHING else name(action)
        case Offer() as offer:
            return phrase("take ", name(offer))
        case str(split):
            return phrase("share out losses as ", name(split))
        case answer:
            return phrase("for ", name(preference.question or "the answer"), ", choose ", noun(answer, voice))
