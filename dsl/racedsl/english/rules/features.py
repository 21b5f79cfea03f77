"""A feature's rules, gathered from all the rules that it changes."""

from collections.abc import Iterator

from racedsl.analysis.survey import survey
from racedsl.english.grammar.prose import Draft, labelled, name, phrase, with_article
from racedsl.english.grammar.voice import YOU, Voice, voice_of
from racedsl.english.grammar.wording import is_several, phase_name
from racedsl.english.steps.adjustments import holds, modified, offered
from racedsl.english.steps.statements import guarded, instructions
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import noun, written
from racedsl.english.values.states import adjective, being, possession
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Field, Notes
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Check, Feature, Ruleset

_RESULTS = {"success": "when you succeed at ", "failure": "when you fail ", "a tie": "when you tie "}


def feature_rules(feature: Feature, ruleset: Ruleset) -> list[Draft]:
    drafts = [_replacement(field, value, ruleset) for field, value in feature.replacements]
    for rule in survey(ruleset).adjusted_by[feature]:
        drafts += _adjustments(feature, rule, voice_of(rule, ruleset))
    for when, procedure, passage in survey(ruleset).passages_of[feature]:
        voice = voice_of(procedure, ruleset)
        lead = phrase(when, " ", "each of your turns" if procedure is ruleset.turn else name(procedure))
        if procedure.subject is None:
            lead = phrase(when, " ", phase_name(procedure))
            if feature.holder.kind is ruleset.team:
                voice = voice.about(ruleset.team, YOU)
        drafts += labelled(lead.capitalised(), instructions(passage.block, voice))
    return drafts


def feature_notes(feature: Feature, ruleset: Ruleset) -> list[Notes]:
    return [feature.notes, *(passage.notes for _, _, passage in survey(ruleset).passages_of[feature])]


def usual_formula(field: Field, ruleset: Ruleset) -> tuple[x.Expression | None, list[Feature]]:
    """The formula of a team that has no feature, and the features that replace it."""
    replacing = {each.held: each for each in ruleset.features if field in dict(each.replacements)}
    formula = field.formula
    while (
        isinstance(formula, x.Operation) and formula.op is Op.CONDITIONAL and formula.operands[1] in replacing
    ):
        formula = formula.operands[2]
    return formula, list(replacing.values())


def _replacement(field: Field, value: x.Expression, ruleset: Ruleset) -> Draft:
    """The stat's own flavour comes too, since its name alone does not say what the feature is for."""
    voice = Voice(ruleset)
    known = voice.value(value)
    when = phrase(" if ", clause(value, voice)) if known is None and field.type is Basic.YES_NO else ""
    if field.type is not Basic.YES_NO:
        stat, (usual, _) = phrase("your ", name(field)), usual_formula(field, ruleset)
        instead = (
            phrase(" instead of ", noun(usual, voice)) if usual and voice.value(usual) is not None else ""
        )
        text = phrase(stat, " are " if is_several(stat) else " is ", noun(value, voice), instead)
    elif field.kind is ruleset.team and (adjective(field) or possession(field)):
        text = phrase(being(YOU, field, voice, denied=known is False), when)
    else:
        text = phrase(name(field), " does not apply" if known is False else " applies", when)
    gloss = " ".join(written(each, voice) for each in field.notes.flavour if known is not False)
    return Draft(phrase(text, f". {gloss}" * bool(gloss)))


def _adjustments(feature: Feature, rule: Adjustable, voice: Voice) -> Iterator[Draft]:
    rolls = phrase(name(rule), " rolls")
    for modifier in rule.modifiers:
        if modifier.feature is feature and holds(modifier.guard, voice) is not False:
            text = modified(modifier, voice)
            if modifier.bonus.part == "result":
                text = text if modifier.guard else phrase("these ", text)
            yield Draft(text, label=phrase(rolls, " against you" if modifier.against else ""))
    for allowance in rule.allowances:
        if allowance.feature is feature and holds(allowance.guard, voice) is not False:
            yield Draft(phrase("on ", rolls, ", ", offered(allowance, voice)), label=name(allowance.offer))
    for outcome in rule.outcomes if isinstance(rule, Check) else ():
        if outcome.feature is feature:
            result = (
                f"on {' or '.join(outcome.grades)} in "
                if all(outcome.grades) and outcome.grades
                else _RESULTS[outcome.result]
            )
            lead = phrase(result, with_article(name(rule)), " roll")
            yield from labelled(lead.capitalised(), guarded(outcome.guard, outcome.block, voice))
