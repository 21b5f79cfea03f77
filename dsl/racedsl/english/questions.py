"""The statements that ask something."""

from typing import assert_never

from racedsl.english.expressions import Grip, literal, noun, qualifier, quoted
from racedsl.english.prose import Draft, Phrase, joined, name, phrase, series
from racedsl.english.voice import Voice
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, ListOf


def menu(step: s.Menu) -> Draft:
    actions = series(map(name, step.actions), "or")
    return Draft(phrase("secretly " if step.secret else "", "choose one action: ", actions), simple=False)


def question(step: s.Ask, voice: Voice) -> Draft:
    def asked(verb: str) -> str:
        secretly = "" if step.variable.audience is Audience.EVERYONE else "secretly "
        return f"the GM {secretly}{verb}s " if step.gm_answers else f"{secretly}{verb} "

    called = name(step.variable.name)
    usually = phrase(" (usually ", noun(step.usually, voice), ")") if step.usually else Phrase()
    prompt = phrase(": ", quoted(step.prompt, voice)) if step.prompt else Phrase()
    match step.form:
        case s.OneOf(options=options):
            text = phrase(asked("choose"), "the ", called, " from ", _options(options, voice), usually)
        case s.SomeOf(options=options, count=count, exactly=exactly):
            many = phrase("" if exactly else "up to ", noun(count, voice, Grip.WORD))
            among = phrase(many, " of ", noun(options, voice), " as the ", called)
            text = phrase(asked("choose"), among, usually)
        case s.NumberFrom(low=low, high=high):
            bounds = phrase(", from ", noun(low, voice, Grip.SUM), " to ", noun(high, voice))
            text = phrase(asked("choose"), "the ", called, bounds, usually)
        case s.YesOrNo():
            what = "yes or no" if step.variable is voice.answer else phrase(called, ", yes or no")
            text = phrase(asked("answer" if step.variable is voice.answer else "decide"), what, usually)
        case s.FreeText():
            text = phrase(asked("write"), "down the ", called, usually)
        case _:
            assert_never(step.form)
    # The other forms already say all that their prompts do.
    needs_prompt = isinstance(step.form, s.YesOrNo | s.FreeText | s.NumberFrom)
    return Draft(phrase(text, prompt if needs_prompt else ""), simple=False)


def _options(options: x.Expression, voice: Voice) -> Phrase:
    if isinstance(options.type, ListOf) and (values := voice.value(options)):
        return series((literal(each, options.type.item) for each in values), "or")
    return noun(options, voice)


def share(step: s.Share, voice: Voice) -> Draft:
    among = phrase(noun(step.amount, voice, Grip.SUM), " among ", noun(step.holders, voice))
    text = phrase("share ", among, " as you like; each subtracts their part from their ", name(step.field))
    return Draft(text, tuple(_split(split, voice) for split in step.splits), simple=False)


def _split(split: s.Split, voice: Voice) -> Draft:
    order = joined((qualifier(key, voice) for key in split.keys), ", and among those to one ")
    return Draft(phrase("you might give each point in turn to one ", order), label=name(split.name))
