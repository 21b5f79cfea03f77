"""The statements that ask something."""

from typing import assert_never

from racedsl.english.clauses import qualifier
from racedsl.english.expressions import enclosed, noun, quoted, things, variable_name
from racedsl.english.prose import Draft, Phrase, joined, name, phrase, series, with_article
from racedsl.english.voice import YOU, Voice
from racedsl.english.wording import IT, Grip, literal, pattern_name, verb
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, ListOf
from racedsl.syntax.operators import Op


def menu(step: s.Menu, voice: Voice) -> Draft:
    actions = series([*map(name, step.actions), *[phrase("nothing")] * step.optional], "or")
    chooses = _asked(noun(step.subject, voice), "choose", secret=step.secret)
    return Draft(phrase(chooses, "one action: ", actions), simple=False)


def _asked(who: Phrase, deed: str, *, secret: bool) -> Phrase:
    return phrase(verb(who, f"secretly {deed}" if secret else deed), " ")


def question(step: s.Ask, voice: Voice) -> Draft:
    who = phrase("the GM") if step.gm_answers else noun(step.team, voice) if step.team else YOU

    def asked(deed: str) -> Phrase:
        return _asked(who, deed, secret=step.variable.audience is not Audience.EVERYONE)

    called, unnamed = variable_name(step.variable), step.variable in voice.called
    usually = phrase(" (usually ", noun(step.usually, voice), ")") if step.usually else Phrase()
    prompt = phrase(": ", quoted(step.prompt, voice)) if step.prompt else Phrase()
    match step.form:
        case s.OneOf(options=options) if voice.called.get(step.variable) == IT:
            text = phrase(asked("choose"), "one of ", things(options, voice), usually)
        case s.Forming(options=options, hands=hands, patterns=patterns):
            wanted = series((pattern_name(hands, each) for each in patterns), "or")
            text = phrase(asked("choose"), wanted, " from ", enclosed(options, voice), " as the ", called)
        case s.OneOf(options=x.Operation(op=Op.LIST) as options):
            text = phrase(
                asked("choose"),
                "the ",
                called,
                ": ",
                _options(
                    options,
                    voice,
                ),
                usually,
            )
        case s.OneOf(options=options):
            text = phrase(asked("choose"), "the ", called, " from ", _options(options, voice), usually)
        case s.SomeOf(options=options, count=count, exactly=exactly) if voice.value(count) is None:
            many = phrase(", as many as " if exactly else ", no more than ", noun(count, voice, Grip.SUM))
            text = phrase(asked("choose"), "the ", called, " from ", enclosed(options, voice), many, usually)
        case s.SomeOf(options=options, count=count, exactly=exactly):
            many = phrase("" if exactly else "up to ", noun(count, voice, Grip.WORD))
            among = phrase(many, " of ", enclosed(options, voice), " as the ", called)
            text = phrase(asked("choose"), among, usually)
        case s.NumberFrom(low=low, high=high):
            bounds = phrase(", from ", noun(low, voice, Grip.SUM), " to ", noun(high, voice))
            text = phrase(asked("choose"), "the ", called, bounds, usually)
        case s.YesOrNo():
            what = "yes or no" if unnamed else phrase(called, ", yes or no")
            text = phrase(asked("answer" if unnamed else "decide"), what, usually)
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
    return enclosed(options, voice)


def ask_each(step: s.AskEach, voice: Voice) -> Draft:
    what = phrase("a different ", name(step.field)) if step.different else with_article(name(step.field))
    chooses = _asked(noun(step.team, voice), "choose", secret=step.secret)
    return Draft(phrase(chooses, what, " for each of ", noun(step.things, voice)))


def vote(step: s.Vote, voice: Voice) -> Draft:
    voters, candidates = enclosed(step.voters, voice), enclosed(step.candidates, voice)
    among = phrase("among themselves") if voters == candidates else candidates
    text = phrase(voters, " vote, all at once, to pick the ", variable_name(step.variable), " from ", among)
    return Draft(phrase(text, ". A tie goes to the one ", qualifier(step.tie_break, voice)), simple=False)


def share(step: s.Share, voice: Voice) -> Draft:
    among = phrase(noun(step.amount, voice, Grip.SUM), " among ", noun(step.holders, voice))
    text = phrase("share ", among, " as you like; each subtracts their part from their ", name(step.field))
    return Draft(text, tuple(_split(split, voice) for split in step.splits), simple=False)


def _split(split: s.Split, voice: Voice) -> Draft:
    order = joined((qualifier(key, voice) for key in split.keys), ", and among those to one ")
    return Draft(phrase("you might give each point in turn to one ", order), label=name(split.name))
