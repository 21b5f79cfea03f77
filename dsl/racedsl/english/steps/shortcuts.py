"""Does without the names that a rule needs only because a computer reads it."""

from collections import Counter
from collections.abc import Iterator

from racedsl.analysis.walk import within
from racedsl.english.grammar.prose import name, phrase
from racedsl.english.grammar.voice import Voice
from racedsl.english.grammar.wording import ANSWER, IT, Grip, is_participle
from racedsl.english.values.expressions import grip_of, noun
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Kind

_Naming = s.Let | s.Ask | s.Roll | s.RollSymbols | s.Hold | s.Vote | s.PickAtRandom
_LONGEST_IN_PLACE = 60


def plainly(block: s.Block, voice: Voice) -> Iterator[tuple[s.Statement, Voice]]:
    """The steps that are worth telling, each with the voice to tell it in."""
    parts = list(within(block)) if any(isinstance(step, _Naming) for step in block) else []
    # Naming a variable counts as one mention of it.
    mentions = Counter(part for part in parts if isinstance(part, x.Variable))
    told_already = None
    for step, following in zip(block, (*block[1:], None), strict=False):
        if step is told_already or (len(block) > 1 and _is_for_the_log(step, voice)):
            continue
        if isinstance(step, _Naming):
            variable = step.variable
            used_next = mentions[variable] == 2 and not variable.faces and variable in _read_first(following)
            if isinstance(step, s.Let):
                if used_next and _fits_in_place(step.value, voice):
                    voice = voice.giving([variable], [step.value])
                    continue
            elif used_next and isinstance(following, s.Assign) and _only_stores(following, step):
                told_already = following
                yield step, voice.calling(variable, noun(following.target, voice))
                continue
            elif isinstance(step, s.Ask) and isinstance(step.form, s.YesOrNo) and used_next:
                voice = voice.calling(variable, ANSWER)
            elif isinstance(step, s.Ask) and isinstance(step.form, s.OneOf):
                if voice.in_brief and len(block) == 2 and step is block[0]:
                    voice = voice.calling(variable, IT)
                elif isinstance(kind := variable.type, Kind) and _is_the_only(variable, parts, voice):
                    called = phrase(voice.team.one) if kind is voice.ruleset.team else name(kind.name)
                    voice = voice.calling(variable, phrase("that ", called))
            elif used_next and isinstance(step, s.Roll) and isinstance(following, s.Shift | s.Move):
                voice = voice.calling(variable, phrase("the result"))
        yield step, voice


def _read_first(step: s.Statement | None) -> list[object]:
    """What a step reads once, before it changes anything."""
    match step:
        case s.Assign() | s.Shift() | s.Let() | s.Move() | s.GoTo() | s.Call() | s.Put() | s.Ask() | s.Roll():
            parts = list(within(step))
        case s.Branch(guard=guard):
            parts = list(within(guard))
        case _:
            return []
    return [] if any(isinstance(part, x.Item | x.Text) for part in parts) else parts


def _fits_in_place(value: x.Expression, voice: Voice) -> bool:
    return grip_of(value, voice) > Grip.LOOSE and len(str(noun(value, voice))) <= _LONGEST_IN_PLACE


def _only_stores(assign: s.Assign, step: _Naming) -> bool:
    if assign.value is not step.variable or assign.rounds or step.variable.audience is not Audience.EVERYONE:
        return False
    return not isinstance(step, s.Ask) or isinstance(step.form, s.OneOf | s.NumberFrom | s.FreeText)


def _is_the_only(variable: x.Variable, parts: list[object], voice: Voice) -> bool:
    """Whether "that Unit" would do better than "the Recruited Unit", and could mean no other."""
    others = (part for part in parts if isinstance(part, x.Variable | x.Subject) and part is not variable)
    return (
        is_participle(variable.name)
        and not any(isinstance(part, x.Variable) and part.type is variable.type for part in others)
        and not any(isinstance(part, s.Each) for part in parts)
        and not any(kind is variable.type for kind, _ in voice.subjects)
    )


def _is_for_the_log(step: s.Statement, voice: Voice) -> bool:
    """A line that reports figures which everyone at the table has just worked out."""
    if not isinstance(step, s.Say) or step.reveals or step.audience is not Audience.EVERYONE:
        return False
    inserts = [part for part in step.text.parts if not isinstance(part, str) and voice.value(part) is None]
    return len(inserts) > 1 or any(isinstance(part, x.Operation) for part in inserts)
