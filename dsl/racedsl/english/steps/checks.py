"""What a check rolls, and how its result is read."""

from dataclasses import replace

from racedsl.analysis.survey import survey
from racedsl.english.grammar.prose import Draft, Phrase, name, phrase, with_article
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import EACH_SIDE
from racedsl.english.steps.adjustments import proviso
from racedsl.english.steps.changes import valued
from racedsl.english.values.expressions import cases, enclosed, kind_name, noun
from racedsl.model.ruleset import Check


def roll_of(check: Check, voice: Voice) -> Phrase:
    if check.contest:
        return _contest(check, voice)
    dice = phrase("the dice below") if pool_of(check, voice) else enclosed(check.dice, voice)
    if check.target is None:
        return phrase("roll ", dice)
    target, aim = noun(check.target, voice), voice.aim
    if check.under:
        return phrase("roll ", dice, ", needing no more than ", target)
    if target.runs[0].style == "number":
        against = f" against {aim} "
    else:
        against = " against " if str(target).startswith(f"the {aim}") else f" against a {aim} equal to "
    return phrase("roll ", dice, "," if "," in str(dice) else "", against, target)


def pool_of(check: Check, voice: Voice) -> list[Draft]:
    """Dice that are chosen by a chain of "if"s have a list of their own."""
    if check.contest or len(cases(check.dice, voice)) <= 2:
        return []
    return [replace(valued(Phrase(), check.dice, voice), label=phrase("Dice"))]


def _own_roll(check: Check, voice: Voice) -> Phrase:
    own, its = phrase("its own "), phrase("its ")
    dice = enclosed(check.dice, voice.about(check.subject or voice.ruleset.team, EACH_SIDE))
    while (told := dice.swapped(EACH_SIDE, phrase("it"))) != dice:
        dice = told
    # Once is enough to say whose they are.
    return Phrase(tuple(its.runs[0] if run in own.runs else run for run in dice.runs)).swapped(its, own)


def among_many(draft: Draft, check: Check, voice: Voice) -> Draft:
    """Such a contest has no sides, so those who roll are called what they are."""
    kind = check.subject or voice.ruleset.team
    one, its = kind_name(kind, voice), voice.team.its if kind is voice.ruleset.team else "its"
    instead = {
        "each side": f"each {one}",
        "that side": f"that {one}",
        "a side": str(with_article(one)),
        "its own ": f"{its} own ",
        "its ": f"{its} ",
    }
    runs = (
        replace(run, text=instead.get(run.text, run.text)) if run.style == "words" else run
        for run in draft.text.runs
    )
    steps = tuple(among_many(each, check, voice) for each in draft.steps)
    return replace(draft, text=Phrase(tuple(runs)), steps=steps)


def _contest(check: Check, voice: Voice) -> Phrase:
    rolls = phrase(EACH_SIDE, " rolls ", _own_roll(check, voice))
    if check in survey(voice.ruleset).held_among_many:
        return phrase(rolls, ". The highest total comes first, and those who tie roll again")
    return phrase(rolls, ". The higher total wins; on a tie, neither does")


def grades_of(check: Check, voice: Voice) -> list[Draft]:
    if not check.grades:
        return []
    voice = replace(voice.calling(check.aim, phrase(f"the {voice.aim}")), check=check)
    lines = []
    for grade in check.grades:
        result = phrase("a success" if grade.success else "a failure")
        says_more = grade.name and grade.name.lower() not in ("success", "failure")
        called = phrase(name(grade.name), " (", result, ")") if says_more else result
        when = proviso(grade.guard, voice) if grade.guard else phrase("otherwise")
        lines.append(Draft(phrase(when, ": ", called), simple=False))
    if check.grades[-1].guard:
        meets = "is no more than" if check.under else "meets"
        usual = f"a success if the roll {meets} the {voice.aim}, or else a failure"
        lines.append(Draft(phrase("otherwise: ", usual if check.target else "a failure")))
    return [Draft(phrase("take the first that fits"), tuple(lines), phrase("Result"), simple=False)]
