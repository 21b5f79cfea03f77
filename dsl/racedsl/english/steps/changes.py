"""The steps that change a stat."""

from racedsl.english.grammar.prose import Draft, Phrase, name, phrase
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.grammar.wording import Grip, possessive
from racedsl.english.values.clauses import box, clause, is_state
from racedsl.english.values.expressions import cases, grip_of, noun
from racedsl.english.values.states import being, is_agent
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Kind, Ladder
from racedsl.model.operators import Op


def valued(lead: Phrase, value: x.Expression, voice: Voice) -> Draft:
    """A sentence that ends in a value. A chain of "if" and "otherwise" is a list under it."""
    *conditional, (last, _) = chain = cases(value, voice)
    if len(chain) <= 2:
        return Draft(phrase(lead, noun(value, voice)))
    lines = [phrase("if ", when, ": ", words) for words, when in conditional] + [phrase("otherwise: ", last)]
    return Draft(phrase(lead, "the first of these that fits"), tuple(map(Draft, lines)), simple=False)


def assignment(step: s.Assign, voice: Voice) -> Draft:
    target, value = step.target, step.value
    until = lasting(step.rounds, target, voice)
    is_nothing = isinstance(value, x.Constant) and value.value in (None, ())
    if isinstance(target, x.FieldRead):
        owner = noun(target.owner, voice, Grip.WORD)
        if target.type is Basic.YES_NO:
            return _ticking(target, value, until, voice)
        copied = isinstance(value, x.FieldRead) and is_agent(value.field)
        if is_agent(target.field) and target.field.kind is not voice.ruleset.shared and not copied:
            state = being(owner, target.field, voice, denied=is_nothing, now=True)
            return Draft(phrase(state, " ", "anyone" if is_nothing else noun(value, voice), until))
        if (
            is_agent(target.field)
            and isinstance(value, x.FieldRead)
            and noun(value.owner, voice) == owner
            and target.field.kind is not voice.ruleset.shared
        ):
            state = being(owner, target.field, voice, now=True)
            whoever = phrase(" whoever ", "you are " if owner == YOU else "it is ", name(value.field))
            return Draft(phrase(state, whoever, " (or by nobody, if there is no one)", until))
        if is_nothing and target.field.kind is not voice.ruleset.shared:
            has = " now have no " if owner == YOU else " now has no "
            return Draft(phrase(owner, has, name(target.field), until))
    if is_nothing:
        return Draft(phrase("there is now no ", noun(target, voice).without("the "), until))
    if isinstance(value, x.Operation) and value.op is Op.LARGER and not until:
        stat, (first, record) = noun(target, voice), value.operands
        if noun(first, voice) == stat:
            return Draft(
                phrase("raise ", stat, " to ", noun(record, voice), ", if that is higher"), simple=False
            )
    draft = valued(phrase("set ", noun(target, voice), " to "), value, voice)
    return Draft(phrase(draft.text, until), draft.steps, simple=draft.simple)


def _ticking(target: x.FieldRead, value: x.Expression, until: Phrase, voice: Voice) -> Draft:
    known = voice.value(value)
    if is_state(target, voice):
        owner = noun(target.owner, voice, Grip.WORD)
        change, converse = being(owner, target.field, voice, denied=known is False, now=True), "not"
    else:
        change, converse = phrase("clear " if known is False else "tick ", box(target, voice)), "clear it"
    if known is not None:
        return Draft(phrase(change, until))
    return Draft(
        phrase(change, " if ", clause(value, voice), ", and otherwise ", converse, until), simple=False
    )


def shift(step: s.Shift, voice: Voice) -> Phrase:
    target, amount, up = noun(step.target, voice), noun(step.amount, voice), step.sign > 0
    if isinstance(ladder := step.target.type, Ladder):
        known = voice.value(step.amount)
        if up and known == 1 and any(each.ladder is ladder for each in voice.ruleset.features):
            words = phrase("move ", target, " on to the next ", name(ladder))
        else:
            steps = {None: "", 1: " step"}.get(known, " steps")
            words = phrase("raise " if up else "lower ", target, " by ", amount, steps)
    elif grip_of(step.amount, voice) < Grip.PRODUCT:
        # A long amount goes last, where it needs no brackets.
        words = phrase("increase " if up else "reduce ", target, " by ", amount)
    else:
        words = (
            phrase("add ", amount, " to ", target) if up else phrase("subtract ", amount, " from ", target)
        )
    return phrase(words, lasting(step.rounds, step.target, voice))


def lasting(rounds: x.Expression | None, target: x.FieldRead | x.Rating, voice: Voice) -> Phrase:
    """The round under way counts only if the holder has yet to take its turn in it."""
    if rounds is None:
        return Phrase()
    holder = (target if isinstance(target, x.FieldRead) else target.stats[0]).owner
    who = noun(holder, voice, Grip.WORD)
    if isinstance(holder.type, Kind) and holder.type.owner and isinstance(holder, x.Subject):
        who = voice.subject(voice.ruleset.team)
    elif holder.type is not voice.ruleset.team:
        owned = isinstance(holder.type, Kind) and holder.type.owner
        who = phrase(f"its {voice.team.one}") if owned else Phrase()
    turn = phrase("its turn") if len(who.runs) > 2 else possessive(who, phrase("turn"))
    early = phrase(turn, " is still to come") if who else phrase("nobody’s turn has begun")
    if voice.value(rounds) == 1:
        return phrase(" until the end of next round (or of this one, if ", early, ")")
    return phrase(" for ", noun(rounds, voice, Grip.WORD), " rounds (this one counts only if ", early, ")")
