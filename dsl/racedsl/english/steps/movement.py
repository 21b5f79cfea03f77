"""The steps that move a team along its course."""

from racedsl.analysis.survey import survey
from racedsl.english.grammar.prose import Phrase, phrase
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import Grip, verb
from racedsl.english.values.expressions import distance, noun
from racedsl.english.values.qualifiers import qualifier
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.built_ins import BuiltInField


def move(step: s.Move, voice: Voice) -> Phrase:
    who, far = noun(step.team, voice), distance(step.distance, voice)
    match step.distance:
        case x.FieldRead(owner=owner, field=field) if field.built_in is BuiltInField.DISTANCE_AHEAD:
            if noun(owner, voice) == who and not step.backward and not step.toward:
                return phrase(verb(who, "move"), " up to the next place")
    if step.toward:
        return phrase(verb(who, "move"), " toward ", noun(step.toward, voice), " by up to ", far)
    by = " " if far.runs[0].style == "number" and len(far.runs) == 3 else " by "
    text = phrase(verb(who, "move"), " back" if step.backward else " forward", by, far)
    if not step.stops:
        return text
    place = "space" if voice.ruleset.course and voice.ruleset.course.word == "board" else "place"
    uncleared = "uncleared " * (survey(voice.ruleset).has(s.Clear) and not step.backward)
    where = phrase(" ", qualifier(x.Key("whose", step.stops_where), voice)) if step.stops_where else Phrase()
    return phrase(
        text, f", stopping at any {uncleared}{place}", where.swapped(phrase("that are "), phrase("that is "))
    )


def jump(step: s.GoTo, voice: Voice) -> Phrase:
    go, where = verb(noun(step.team, voice), "go", "goes"), noun(step.space, voice, Grip.SUM)
    if str(where).startswith("the ") and "space" not in str(where):
        return phrase(
            go,
            " straight to the space noted as "
            if isinstance(step.space, x.Variable)
            else " straight to the space whose number is ",
            where,
        )
    return phrase(go, " straight to ", "" if "space" in str(where) else "space ", where)
