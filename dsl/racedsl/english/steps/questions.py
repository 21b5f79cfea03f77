"""The statements that ask something."""

import re
from dataclasses import replace
from typing import assert_never

from racedsl.analysis.survey import survey
from racedsl.english.grammar.prose import Draft, Phrase, Run, joined, name, phrase, series, with_article
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.grammar.wording import ANSWER, IT, Grip, literal, pattern_name, verb
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import cases, enclosed, noun, quoted, things, written
from racedsl.english.values.qualifiers import qualifier
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import ListOf
from racedsl.model.operators import Op


def menu(step: s.Menu, voice: Voice, *, repeated: bool = False) -> Draft:
    actions = series([*map(name, step.actions), *[phrase("nothing")] * step.optional], "or")
    chooses = _asked(noun(step.subject, voice), "choose", secret=step.secret)
    what = "actions, one at a time, until the turn ends: " if repeated else "one action: "
    return Draft(phrase(chooses, what, actions), simple=False)


def _asked(who: Phrase, deed: str, *, secret: bool) -> Phrase:
    return phrase(verb(who, f"secretly {deed}" if secret else deed), " ")


def _is_always_secret(step: s.Ask, voice: Voice) -> bool:
    secret = voice.ruleset.secrets.values.get(step)
    return bool(secret and secret.level.always)


def question(step: s.Ask, voice: Voice) -> Draft:
    who = phrase("the GM") if step.gm_answers else noun(step.team, voice) if step.team else YOU

    def asked(deed: str) -> Phrase:
        return _asked(who, deed, secret=_is_always_secret(step, voice))

    called, one = noun(step.variable, replace(voice, bare=False)), voice.called.get(step.variable, Phrase())
    prompt = phrase(": ", _prompt(step.prompt, voice)) if step.prompt else Phrase()
    usually = _usually(step, voice)
    match step.form:
        case s.OneOf(options=options) if one == IT or (len(one.runs) == 2 and one.runs[0].text == "that "):
            text = phrase(asked("choose"), "one of ", things(options, voice), usually)
        case s.Forming(options=options, hands=hands, patterns=patterns):
            wanted = series((pattern_name(hands, each) for each in patterns), "or")
            text = phrase(asked("choose"), wanted, " from ", enclosed(options, voice), " as ", called)
        case s.OneOf(options=options):
            is_listed = voice.value(options) or (isinstance(options, x.Operation) and options.op is Op.LIST)
            text = phrase(
                asked("choose"), called, ": " if is_listed else " from ", _options(options, voice), usually
            )
        case s.SomeOf(options=options, count=count, exactly=exactly) if voice.value(count) is None:
            many = phrase(" (as many as " if exactly else " (no more than ", noun(count, voice), ")")
            text = phrase(asked("choose"), called, many, " from ", enclosed(options, voice), usually)
        case s.SomeOf(options=options, count=count, exactly=exactly):
            many = phrase("" if exactly else "up to ", noun(count, voice, Grip.WORD))
            text = phrase(asked("choose"), many, " of ", things(options, voice), " as ", called, usually)
        case s.NumberFrom(low=low, high=high):
            bounds = phrase(", from ", noun(low, voice, Grip.SUM), " to ", noun(high, voice))
            text = phrase(asked("choose"), called, bounds, usually, prompt)
        case s.YesOrNo():
            about = "" if one == ANSWER and prompt else phrase(" for ", name(step.variable.name))
            text = phrase(asked("answer"), "yes or no", about, usually, prompt)
        case s.FreeText() if prompt and not one and survey(voice.ruleset).mentions[step.variable] == 1:
            text = phrase(asked("answer"), "in a few words", prompt)
        case s.FreeText():
            text = phrase(asked("write"), "down ", called, usually, prompt)
        case _:
            assert_never(step.form)
    return Draft(text, simple=False)


def _usually(step: s.Ask, voice: Voice) -> Phrase:
    """It is advice to a GM. A player needs no telling what a bot would do."""
    if step.usually is None or (step.team and not step.gm_answers):
        return Phrase()
    if isinstance(step.form, s.YesOrNo) and voice.value(step.usually) is None:
        return phrase(" (usually yes if ", clause(step.usually, voice), ")")
    *exceptions, (last, _) = cases(step.usually, voice)
    others = (phrase(words, " if ", when, ", or else ") for words, when in exceptions)
    return phrase(" (usually ", *others, last, ")")


def _prompt(prompt: x.Text, voice: Voice) -> Phrase:
    """Just its closing question, where the rest only reports the state of play."""
    *before, last = re.split(r"(?<=[.!?]) ", written(prompt, voice))
    if "[" in "".join(before) and "[" not in last:
        return Phrase((Run(f"“{last}”", "quote"),))
    return quoted(prompt, voice)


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
    text = phrase(voters, " vote, all at once, to pick ", noun(step.variable, voice), " from ", among)
    return Draft(phrase(text, ". A tie goes to the one ", qualifier(step.tie_break, voice)), simple=False)


def share(step: s.Share, voice: Voice) -> Draft:
    among = phrase(noun(step.amount, voice, Grip.SUM), " among ", noun(step.holders, voice))
    text = phrase("share ", among, " as you like; each subtracts their part from their ", name(step.field))
    advice = ". What follows is only advice" * bool(step.splits)
    return Draft(phrase(text, advice), tuple(_split(split, voice) for split in step.splits), simple=False)


def _split(split: s.Split, voice: Voice) -> Draft:
    order = joined((qualifier(key, voice) for key in split.keys), ", and of these from those ")
    label = phrase("Suggested way (", name(split.name), ")")
    return Draft(phrase("take each point in turn from those ", order), label=label)
