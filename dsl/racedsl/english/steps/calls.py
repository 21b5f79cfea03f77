"""How one rule names another, and what it hands over."""

from collections.abc import Sequence

from racedsl.english.grammar.inflection import is_order, singular
from racedsl.english.grammar.prose import Draft, Phrase, name, phrase, series
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.grammar.wording import phase_name, verb
from racedsl.english.values.expressions import enclosed, handed, noun
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Kind, ListOf
from racedsl.model.ruleset import Headed


def referral(step: s.Call, voice: Voice) -> list[Draft]:
    """Sends the reader to a rule's own entry."""
    procedure = step.procedure
    has_amount = any(each.type is Basic.NUMBER for each in step.arguments)
    is_about_another = step.subject and procedure.subject is not voice.ruleset.team
    if procedure.word == "rule" and has_amount and is_order(procedure.name) and not is_about_another:
        return [Draft(_as_an_order(step, voice))]
    handing = with_arguments(procedure, step.arguments, voice)
    if procedure.word == "phase":
        return [Draft(phrase("carry out ", phase_name(procedure), handing))]
    rule = phrase("" if procedure.name.startswith("The ") else "the ", name(procedure))
    is_action = procedure.word == "action"
    if step.subject and is_about_another:
        who, handing = YOU, phrase(" for ", noun(step.subject, voice), handing)
    else:
        who = voice.subject(voice.ruleset.team)
    deed = verb(who, "take" if is_action else "follow")
    return [Draft(phrase(deed, " ", rule, " action" if is_action else " rule", handing))]


def _as_an_order(step: s.Call, voice: Voice) -> Phrase:
    """A lone verb never opens the sentence, where its capital would not show that it is a rule's name."""
    rule, who = step.procedure, voice.subject(voice.ruleset.team)
    lead = phrase(who, " must ") if who != YOU else phrase("you " * (" " not in rule.name))
    return phrase(lead, name(rule), with_arguments(rule, step.arguments, voice, terse=True))


def with_arguments(
    declared: Headed, arguments: Sequence[x.Expression], voice: Voice, *, terse: bool = False
) -> Phrase:
    """A thing or a plain amount follows the author's preposition, as does a lone amount if `terse`."""
    words, named = Phrase(), []
    is_lone = sum(not isinstance(each.type, Kind | ListOf) for each in arguments) == 1
    for parameter, argument in zip(declared.parameters, arguments, strict=True):
        given, amount = noun(argument, voice), voice.value(argument)
        same = str(given.without("the ")) == parameter.variable.name
        if isinstance(argument.type, Kind | ListOf) or (same and len(arguments) == 1):
            words = phrase(words, f" {parameter.preposition} ", enclosed(argument, voice))
        elif parameter.preposition == "for" and argument.type is Basic.NUMBER and amount is not None:
            unit = parameter.variable.name
            words = phrase(words, " for ", given, " ", name(singular(unit) if amount == 1 else unit))
        elif terse and is_lone and argument.type is Basic.NUMBER and argument is arguments[-1]:
            words = phrase(words, f" {parameter.preposition} ", enclosed(argument, voice))
        else:
            is_amount = argument.type in (Basic.NUMBER, Basic.FRACTION) and not same
            equal = phrase(name(parameter.variable.name), " equal to ", given)
            named.append(equal if is_amount else handed([parameter.variable], [argument], voice))
    return phrase(words, ", with ", series(named)) if named else words
