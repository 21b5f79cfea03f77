"""Expressions as English: values as noun phrases, and conditions as clauses."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from typing import assert_never

from racedsl.english.prose import Phrase, Run, joined, name, number, phrase, series
from racedsl.english.voice import YOU, Voice
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Field, Ladder, ListOf, Type
from racedsl.model.values import shown
from racedsl.syntax.operators import Op


class Grip(IntEnum):
    """How tightly a phrase holds together. A looser one needs brackets inside a tighter."""

    LOOSE = 0
    SUM = 1
    PRODUCT = 2
    WORD = 3


_BUILT_IN_FIELDS = {
    "distance ahead": "distance to the next place",
    "distance left": "distance to the finish",
    "stretch": "current stretch",
}
_SUPERLATIVES = {"standing": ("best", "worst"), "finishing round": ("earliest", "latest")}


def noun(expression: x.Expression, voice: Voice, grip: Grip = Grip.LOOSE) -> Phrase:
    words, own = _noun(*voice.unfolded(expression))
    return phrase("(", words, ")") if own < grip else words


def _noun(expression: x.Expression, voice: Voice) -> tuple[Phrase, Grip]:
    if not isinstance(expression, x.Text) and (value := voice.value(expression)) is not None:
        return literal(value, expression.type), Grip.WORD
    match expression:
        case x.Constant() | x.SettingValue():
            words = phrase("none")
        case x.Variable():
            words = _variable(expression, voice)
        case x.Subject():
            words = voice.subject(expression.type)
        case x.Item():
            words = phrase("it")
        case x.OwnerOf(member=x.Subject()):
            words = voice.subject(voice.ruleset.team)
        case x.OwnerOf(member=member):
            words = possessive(noun(member, voice), phrase("team"))
        case x.FieldRead():
            words = _field_read(expression, voice)
        case x.ColumnRead(rung=rung, column=column):
            words = phrase(
                "the ", name(column.name), " of ", noun(rung, replace(voice, bare=False), Grip.WORD)
            )
        case x.FactRead():
            words = _fact(expression, voice)
        case x.Operation():
            return _operation(expression, voice)
        case x.Text():
            words = quoted(expression, voice)
        case x.FormulaUse(formula=formula) if formula in voice.ruleset.titles:
            words = phrase("the holders of ", name(formula))
        case x.FormulaUse(formula=formula, arguments=arguments):
            using = handed(formula.inputs, arguments, voice)
            words = phrase("the ", name(formula), " (", using, ")") if using else name(formula)
        case x.Projection(source=source, value=inner):
            each = noun(inner, voice).without("the ")
            return phrase("the ", each, " of ", noun(source, voice)), _grip_of(source, voice)
        case x.Selection():
            return _selection(expression, voice), Grip.LOOSE
        case x.Within(source=source, team=team, distance=reach):
            near = phrase(" within ", distance(reach, voice), " of ", noun(team, voice))
            return phrase(noun(source, voice), near), Grip.LOOSE
        case x.Distance(team=team, other=other):
            words = phrase("the distance from ", noun(team, voice), " to ", noun(other, voice))
        case x.ActionChance(team=team, action=action):
            words = possessive(noun(team, voice), phrase("chance of succeeding at ", name(action)))
        case x.TeamNamed():
            words = name(expression.name)
        case _:
            assert_never(expression)
    return words, Grip.WORD


def _grip_of(expression: x.Expression, voice: Voice) -> Grip:
    return _noun(*voice.unfolded(expression))[1]


def literal(value: object, type_: Type) -> Phrase:
    match type_, value:
        case ListOf(item), tuple() if value:
            return series(literal(each, item) for each in value)
        case Ladder() as ladder, _:
            return Phrase((Run(shown(value, type_), "name", ladder),))
        case Basic.TEXT, _:
            return Phrase((Run(f"“{value}”", "quote"),))
        case Basic.NUMBER | Basic.FRACTION | Basic.CHANCE | Basic.DICE, _:
            return number(shown(value, type_))
    return phrase(shown(value, type_))


def written(text: x.Text, voice: Voice) -> str:
    """An author's text. What is not known before play is named in square brackets."""

    def inserted(part: x.Expression) -> str:
        value = voice.value(part)
        return f"[{noun(part, voice)}]" if value is None else shown(value, part.type)

    return "".join(part if isinstance(part, str) else inserted(part) for part in text.parts)


def quoted(text: x.Text, voice: Voice) -> Phrase:
    return literal(written(text, voice), Basic.TEXT)


def distance(expression: x.Expression, voice: Voice) -> Phrase:
    course = voice.ruleset.course
    unit = f" {course.unit}" if course and voice.value(expression) not in (None, 1) else ""
    return phrase(noun(expression, voice), unit)


def handed(variables: Iterable[x.Variable], arguments: Iterable[x.Expression], voice: Voice) -> Phrase:
    """What a rule or formula is given: "the margin as Damage"."""
    parts = []
    for variable, argument in zip(variables, arguments, strict=True):
        words = noun(argument, voice, Grip.SUM)
        same = str(words.without("the ")) == variable.name
        parts.append(words if same else phrase(words, " as ", name(variable.name)))
    return series(parts) if parts else Phrase()


def possessive(owner: Phrase, thing: Phrase) -> Phrase:
    if owner == YOU:
        return phrase("your ", thing)
    if str(owner) == "it":
        return thing
    if str(owner).startswith(("the ", "that ")) and len(owner.runs) <= 2 and str(owner).count(" ") <= 2:
        return phrase(owner, "’s ", thing)
    return phrase("the ", thing, " of ", owner)


def field_name(field: Field) -> Phrase:
    return phrase(_BUILT_IN_FIELDS.get(field.name, field.name)) if field.built_in else name(field)


def _field_read(read: x.FieldRead, voice: Voice) -> Phrase:
    own = isinstance(read.owner, x.Subject) and not read.field.built_in
    innermost = not voice.subjects or voice.subjects[0][0].is_a(read.field.kind)
    if own and voice.bare and innermost:
        return name(read.field)
    return possessive(noun(read.owner, voice, Grip.WORD), field_name(read.field))


def _variable(variable: x.Variable, voice: Voice) -> Phrase:
    if variable is voice.answer:
        return phrase("the answer")
    for offer in voice.ruleset.offers:
        if offer.taken is variable:
            return phrase("the number of times ", name(offer), " was taken")
    if variable.name.islower():
        return phrase(f"the {variable.name}")
    return phrase("" if voice.bare or variable.type is Basic.YES_NO else "the ", name(variable.name))


def _fact(read: x.FactRead, voice: Voice) -> Phrase:
    match read.fact:
        case x.Fact.ROUND:
            return phrase("the number of the round")
        case x.Fact.ACTIVE_TEAMS:
            return phrase("the teams still playing")
        case x.Fact.DROPOUTS:
            return phrase("the teams that dropped out")
        case x.Fact.RIVALS:
            return possessive(noun(read.team, voice) if read.team else YOU, phrase("rivals"))
        case x.Fact.CHANCE:
            return phrase("the chance of success")
        case x.Fact.LAST_TARGET:
            return phrase("the TN")
        case x.Fact.LAST_DICE:
            return phrase("the roll")
        case x.Fact.TEAMS | x.Fact.FINISHERS | x.Fact.PLACES | x.Fact.STRETCHES | x.Fact.FINISH_LINE:
            return phrase(f"the {read.fact.value}")
        case _:
            assert_never(read.fact)


def _selection(selection: x.Selection, voice: Voice) -> Phrase:
    source, key = selection.source, selection.key
    if not isinstance(source, x.Selection) or source.key.word != "whose":
        joint = ", and of these the ones " if isinstance(source, x.Selection) else " "
        return phrase(noun(source, voice), joint, qualifier(key, voice))
    first = qualifier(source.key, voice)
    if key.word == "whose":
        return phrase(noun(source, voice), " and ", qualifier(key, voice))
    best = phrase(noun(source.source, voice), " ", qualifier(key, voice))
    if str(first) == f"whose {noun(key.measure, voice)} is above 0":
        return phrase(best, ", if any")
    return phrase(best, ", among those ", first)


def qualifier(key: x.Key, voice: Voice) -> Phrase:
    """What follows "the teams": "with the most Gold", "whose Gold is above 0"."""
    voice = replace(voice, bare=False)
    if key.word != "whose":
        return phrase("with ", superlative(key, voice))
    match key.measure:
        case x.Operation(op=Op.AND | Op.OR as op, operands=operands):
            return series((qualifier(x.Key("whose", each), voice) for each in operands), op.name.lower())
        case x.Operation(
            op=Op.IS, operands=(x.FieldRead(owner=x.Item(), field=field), x.Constant(value=bool(marked)))
        ):
            if field.formula:
                return phrase("for which ", clause(key.measure, voice))
            return phrase("marked " if marked else "not marked ", name(field))
    return phrase("whose ", clause(key.measure, voice).without("the "))


def superlative(key: x.Key, voice: Voice) -> Phrase:
    words = ("lowest", "highest") if isinstance(key.measure.type, Ladder) else ("least", "most")
    if isinstance(key.measure, x.FieldRead):
        words = _SUPERLATIVES.get(key.measure.field.name, words)
    return phrase(f"the {words[key.word == 'most']} ", noun(key.measure, voice, Grip.WORD).without("the "))


def _operation(operation: x.Operation, voice: Voice) -> tuple[Phrase, Grip]:
    op, operands = operation.op, operation.operands

    def part(place: int, grip: Grip = Grip.SUM) -> Phrase:
        return noun(operands[place], voice, grip)

    def count(place: int) -> Phrase:
        return noun(operands[place], replace(voice, bare=True), Grip.WORD)

    match op:
        case Op.ADD:
            return phrase(part(0), " + ", part(1)), Grip.SUM
        case Op.SUBTRACT:
            return phrase(part(0), " − ", part(1, Grip.PRODUCT)), Grip.SUM
        case Op.MULTIPLY | Op.DIVIDE:
            word = " times " if op is Op.MULTIPLY else " divided by "
            return phrase(part(0, Grip.PRODUCT), word, part(1, Grip.WORD)), Grip.PRODUCT
        case Op.NEGATIVE:
            return phrase("minus ", part(0, Grip.WORD)), Grip.SUM
        case Op.ROUND_DOWN | Op.ROUND_UP:
            way = "down" if op is Op.ROUND_DOWN else "up"
            return phrase(part(0, Grip.PRODUCT), f", rounded {way}"), Grip.LOOSE
        case Op.LARGER | Op.SMALLER:
            which, limit = ("higher", "least") if op is Op.LARGER else ("lower", "most")
            for fixed in (0, 1):
                if voice.value(operands[fixed]) is not None:
                    return phrase(part(1 - fixed), f", but at {limit} ", part(fixed)), Grip.LOOSE
            return phrase(part(0), " or ", part(1), f", whichever is {which}"), Grip.LOOSE
        case Op.KEEP:
            return phrase(count(0), " keep ", count(1)), Grip.SUM
        case Op.DICE_COUNT:
            die = number(str(part(1)).removeprefix("1"))
            return phrase("as many ", die, " as ", part(0)), Grip.LOOSE
        case Op.WITHOUT_EXPLODING:
            return phrase(part(0, Grip.LOOSE), ", with no dice exploding"), Grip.LOOSE
        case Op.REROLLING_ONES:
            return phrase(part(0, Grip.LOOSE), ", rerolling each 1 once"), Grip.LOOSE
        case Op.CONDITIONAL:
            first = phrase(part(0), " if ", clause(operands[1], voice))
            return phrase(first, "; otherwise ", part(2, Grip.LOOSE)), Grip.LOOSE
        case Op.TOTAL | Op.HIGHEST | Op.LOWEST:
            values = part(0, Grip.LOOSE)
            of = values.without("the ") if isinstance(operands[0], x.Projection) else phrase("of ", values)
            return phrase(f"the {op.name.lower()} ", of), _grip_of(operands[0], voice)
        case Op.COUNT:
            return phrase("the number of ", part(0, Grip.LOOSE).without("the ")), _grip_of(operands[0], voice)
        case Op.FIRST:
            return phrase("the first of ", part(0, Grip.LOOSE)), _grip_of(operands[0], voice)
        case Op.IS | Op.IS_NOT | Op.ABOVE | Op.BELOW | Op.AT_LEAST | Op.AT_MOST:
            return phrase("whether ", clause(operation, voice)), Grip.LOOSE
        case Op.IN | Op.NOT_IN | Op.EITHER | Op.AND | Op.OR | Op.NOT:
            return phrase("whether ", clause(operation, voice)), Grip.LOOSE
        case _:
            assert_never(op)


# What stands between the two sides, and what does when the condition is denied.
_COMPARISONS = {
    Op.IS: ("", "not "),
    Op.IS_NOT: ("not ", ""),
    Op.ABOVE: ("above ", "at most "),
    Op.BELOW: ("below ", "at least "),
    Op.AT_LEAST: ("at least ", "below "),
    Op.AT_MOST: ("at most ", "above "),
    Op.IN: ("among ", "not among "),
    Op.NOT_IN: ("not among ", "among "),
}


def clause(condition: x.Expression, voice: Voice, *, denied: bool = False) -> Phrase:
    """A yes-or-no expression as a claim. "Not" is carried inward, to where English puts it."""
    condition, voice = voice.unfolded(condition)
    match condition:
        case x.Operation(op=Op.NOT, operands=(inner,)):
            return clause(inner, voice, denied=not denied)
        case x.Operation(op=Op.AND | Op.OR):
            return _compound(condition, voice, denied=denied)
        case x.Operation(op=Op.IS | Op.IS_NOT as op, operands=(left, x.Constant(value=bool(wanted)))):
            return clause(left, voice, denied=denied ^ (wanted is not (op is Op.IS)))
        case x.Operation(op=Op.IN | Op.NOT_IN as op, operands=(left, x.FormulaUse(formula=title))) if (
            title in voice.ruleset.titles
        ):
            holder = noun(left, voice)
            verbs = (" hold", " do not hold") if holder == YOU else (" holds", " does not hold")
            return phrase(holder, verbs[denied ^ (op is Op.NOT_IN)], " the title ", name(title))
        case x.Operation(op=Op.EITHER, operands=(left, *options)):
            first, last = ("neither ", "nor") if denied else ("either ", "or")
            return phrase(_is(left, voice), first, series((noun(each, voice) for each in options), last))
        case x.Operation(op=op, operands=(left, right)) if op in _COMPARISONS:
            return phrase(_is(left, voice), _COMPARISONS[op][denied], noun(right, voice, Grip.SUM))
        case x.FieldRead(field=field) if field.stored:
            return phrase(mark(condition, voice), " is not marked" if denied else " is marked")
        case x.FieldRead() | x.FormulaUse():
            return phrase(mark(condition, voice), " does not apply" if denied else " applies")
    return phrase(noun(condition, voice, Grip.WORD), " is no" if denied else " is yes")


def mark(read: x.Expression, voice: Voice) -> Phrase:
    """A yes-or-no value, which on paper is a box. Its name is seldom a noun, so it goes without "your"."""
    return noun(read, voice).without("your ")


def _is(subject: x.Expression, voice: Voice) -> Phrase:
    words = noun(subject, voice, Grip.SUM)
    return phrase(words, " are " if words == YOU else " is ")


def _compound(condition: x.Operation, voice: Voice, *, denied: bool) -> Phrase:
    def side(operand: x.Expression) -> Phrase:
        words = clause(operand, voice, denied=denied)
        inner, _ = voice.unfolded(operand)
        while isinstance(inner, x.Operation) and inner.op is Op.NOT:
            inner, _ = voice.unfolded(inner.operands[0])
        mixed = isinstance(inner, x.Operation) and inner.op in (Op.AND, Op.OR)
        return phrase("(", words, ")") if mixed else words

    return joined(map(side, condition.operands), " and " if (condition.op is Op.AND) ^ denied else " or ")
