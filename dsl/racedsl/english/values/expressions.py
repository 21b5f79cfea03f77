"""Values as noun phrases."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from racedsl.analysis.constants import value_if_known
from racedsl.diagnostics.problems import plural
from racedsl.english.grammar.inflection import singular
from racedsl.english.grammar.prose import Phrase, name, number, phrase, series
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.grammar.wording import (
    ITEM,
    Grip,
    a_card,
    field_name,
    is_participle,
    is_plural,
    is_short,
    literal,
    possessive,
)
from racedsl.english.values import clauses, qualifiers
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Basic, Kind, Ladder, ListOf
from racedsl.model.operators import Op
from racedsl.model.values import shown

_NEAREST = {BuiltInField.RIVAL_AHEAD: "rival ahead of ", BuiltInField.RIVAL_BEHIND: "rival behind "}
_LONGEST_POOL = 40


def noun(expression: x.Expression, voice: Voice, grip: Grip = Grip.LOOSE) -> Phrase:
    words, own = _noun(*voice.unfolded(expression))
    return phrase("(", words, ")") if own < grip else words


def _noun(expression: x.Expression, voice: Voice) -> tuple[Phrase, Grip]:
    if isinstance(expression, x.CardName):
        return name(str(expression.value)), Grip.WORD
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
            words = ITEM
        case x.OwnerOf(member=x.Subject()):
            words = voice.subject(voice.ruleset.team)
        case x.OwnerOf(member=member):
            words = possessive(noun(member, voice), phrase(voice.team.one))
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
            plain = voice.bare or formula.value.type is Basic.YES_NO or formula.name.startswith("The ")
            given = phrase(" (with ", using, ")") if using else Phrase()
            if (
                len(arguments) == 1
                and isinstance(arguments[0].type, Kind)
                and formula.value.type is not Basic.YES_NO
            ):
                given = phrase(" for ", noun(arguments[0], voice, Grip.WORD))
            words = phrase("" if plain else "the ", name(formula), given)
        case x.Projection(source=source, value=inner):
            each = noun(inner, voice).without("the ")
            return phrase("the ", each, " of ", noun(source, voice)), grip_of(source, voice)
        case x.Selection():
            return _selection(expression, voice), Grip.LOOSE
        case x.Matching(source=source, op=op, value=value):
            test = phrase(" that are ", clauses.COMPARISONS[op][0], noun(value, voice, Grip.SUM))
            return phrase(noun(source, voice, Grip.SUM), test), Grip.SUM
        case x.Rolled(dice=dice):
            return _noun(*voice.unfolded(dice))
        case x.Within(source=source, team=team, distance=reach):
            near = phrase(" within ", distance(reach, voice), " of ", noun(team, voice))
            near = phrase(" level with ", noun(team, voice)) if voice.value(reach) == 0 else near
            return phrase(noun(source, voice), near), Grip.LOOSE
        case x.Distance(team=team, other=other):
            words = phrase("the distance from ", noun(team, voice), " to ", noun(other, voice))
        case x.ActionChance(team=team, action=action):
            words = possessive(noun(team, voice), phrase("chance of succeeding at ", name(action)))
        case x.CardsCalled():
            words = a_card(expression.name)
        case x.TeamNamed():
            words = name(expression.name)
        case x.Rating():
            words = _rating(expression, voice)
        case x.ChartRead(chart=chart, row=row, column=column):
            sides = phrase(noun(row, voice, Grip.SUM), " against ", noun(column, voice, Grip.SUM))
            return phrase("the result on the ", name(chart), " of ", sides), Grip.SUM
        case x.Holds():
            return phrase("whether ", clauses.clause(expression, voice)), Grip.LOOSE
        case x.BestHand(cards=cards, hands=hands):
            return phrase("the best ", name(hands), " that can be made from ", noun(cards, voice)), Grip.SUM
        case _:
            assert_never(expression)
    return words, Grip.WORD


def enclosed(expression: x.Expression, voice: Voice) -> Phrase:
    """For the middle of a sentence, where a chain of "if"s would seem to govern the whole."""
    return noun(expression, voice, Grip.SUM if len(cases(expression, voice)) > 2 else Grip.LOOSE)


def cases(expression: x.Expression, voice: Voice) -> list[tuple[Phrase, Phrase]]:
    """Each value of a chain of "if" and "otherwise", with its condition. The last has none."""
    said, voice = voice.unfolded(expression)
    match said:
        case x.Operation(op=Op.CONDITIONAL, operands=(value, condition, otherwise)):
            return [(enclosed(value, voice), clauses.clause(condition, voice)), *cases(otherwise, voice)]
        case x.Operation(op=Op.ADD, operands=(first, x.Operation(op=Op.CONDITIONAL) as second)):
            value, condition, otherwise = second.operands
            sums = [replace(said, operands=(first, each)) for each in (value, otherwise)]
            return cases(replace(second, operands=(sums[0], condition, sums[1])), voice)
    return [(noun(said, voice), Phrase())]


def _conditional(operation: x.Operation, voice: Voice) -> Phrase:
    """The usual value, with the exception in brackets."""
    *conditional, (last, _) = chain = cases(operation, voice)
    if len(chain) > 2:
        return phrase(*(phrase(words, " if ", when, "; ") for words, when in conditional), "otherwise ", last)
    ((first, when),) = conditional
    value, condition, otherwise = operation.operands
    if voice.value(value) is not None and voice.value(otherwise) is not None and "," not in f"{first}{last}":
        return phrase(first, " if ", when, ", or else ", last)
    match otherwise:
        case x.Operation(op=Op.WITHOUT, operands=(whole, part)) if enclosed(whole, voice) == first:
            return phrase(first, " (but ", noun(part, voice), " only if ", when, ")")
    match condition:
        case x.Operation(op=Op.IS, operands=(tested, x.Constant(value=()))) if noun(tested, voice) == last:
            if (
                isinstance(value, x.Operation)
                and value.op is Op.JOIN
                and noun(value.operands[0], voice) == last
            ):
                first = noun(value.operands[1], voice)
            return phrase(last, " (or, if there are none, ", first, ")")
        case (
            x.Operation(op=Op.IS_NOT, operands=(_, x.Constant(value=None)))
            | x.Operation(op=Op.ABOVE, operands=(_, x.Constant(value=0)))
        ):
            # Having something is the usual case.
            first, last, when = last, first, clauses.clause(condition, voice, denied=True)
    if len(first.runs) == 1:
        return phrase(last, " (or ", first, " if ", when, ")")
    return phrase(last, " (or, if ", when, ", ", first, ")")


def grip_of(expression: x.Expression, voice: Voice) -> Grip:
    return _noun(*voice.unfolded(expression))[1]


def written(text: x.Text, voice: Voice) -> str:
    """An author's text. What is not known before play is named in square brackets."""
    return str(_filled_in(text, voice))


def quoted(text: x.Text, voice: Voice) -> Phrase:
    if not any(text.parts):
        return phrase("blank")
    return Phrase(
        tuple(replace(run, style="quote") for run in phrase("“", _filled_in(text, voice), "”").runs)
    )


def _filled_in(text: x.Text, voice: Voice) -> Phrase:
    def inserted(part: x.Expression) -> Phrase:
        if (value := voice.value(part)) is not None:
            return phrase(shown(value, part.type))
        words = noun(part, voice)
        return phrase(
            "[", f"your {voice.team.one}" if words == YOU else words.without("the ").without("that "), "]"
        )

    return phrase(*(part if isinstance(part, str) else inserted(part) for part in text.parts))


def things(expression: x.Expression, voice: Voice) -> Phrase:
    """A list as a plural, which its own name may not be: "the Cards in your Hand"."""
    words, (said, _) = noun(expression, voice), voice.unfolded(expression)
    item = said.type.item if isinstance(said.type, ListOf) else None
    if isinstance(item, Kind) and isinstance(said, x.FieldRead | x.Variable):
        called = said.field.name if isinstance(said, x.FieldRead) else str(variable_name(said, voice))
        if not is_plural(called):
            return phrase("the ", kind_name(item, voice, several=True), " in ", words)
    return words


def kind_name(kind: Kind, voice: Voice, *, several: bool = False) -> Phrase:
    if kind is voice.ruleset.team:
        return phrase(voice.team.several if several else voice.team.one)
    return name(plural(kind.name) if several else kind.name)


def distance(expression: x.Expression, voice: Voice) -> Phrase:
    course, words = voice.ruleset.course, noun(expression, voice)
    known = voice.value(expression.dice if isinstance(expression, x.Rolled) else expression)
    if course is None or known is None:
        return words
    return phrase(words, " ", singular(course.unit) if known == 1 else course.unit)


def handed(variables: Iterable[x.Variable], arguments: Iterable[x.Expression], voice: Voice) -> Phrase:
    """What a rule or formula is given: "the margin as Damage"."""
    parts = []
    for variable, argument in zip(variables, arguments, strict=True):
        words = noun(argument, voice, Grip.SUM)
        same = str(words.without("the ")) == variable.name
        parts.append(words if same else phrase(words, " as ", name(variable.name)))
    return series(parts) if parts else Phrase()


def _field_read(read: x.FieldRead, voice: Voice) -> Phrase:
    if read.field.kind is voice.ruleset.shared:
        return phrase("" if voice.bare else "the ", name(read.field))
    if read.field.built_in in _NEAREST:
        return phrase("the nearest ", _NEAREST[read.field.built_in], noun(read.owner, voice, Grip.WORD))
    own = isinstance(read.owner, x.Subject) and not read.field.built_in
    innermost = not voice.subjects or voice.subjects[0][0].is_a(read.field.kind)
    if own and voice.bare and innermost:
        return name(read.field)
    return possessive(noun(read.owner, voice, Grip.WORD), field_name(read.field))


def _rating(rating: x.Rating, voice: Voice) -> Phrase:
    owner = noun(rating.stats[0].owner, voice, Grip.WORD)
    choice = noun(rating.choice, replace(voice, bare=False), Grip.WORD)
    if owner in (YOU, ITEM) or is_short(owner):
        return possessive(owner, phrase("rating in ", choice))
    return phrase("the rating of ", owner, " in ", choice)


def variable_name(variable: x.Variable, voice: Voice) -> Phrase:
    """A name that is only a participle is given its noun: "Pinned" is "Pinned Unit"."""
    many = isinstance(variable.type, ListOf)
    kind = variable.type.item if isinstance(variable.type, ListOf) else variable.type
    if isinstance(kind, Kind) and is_participle(variable.name):
        return name(f"{variable.name} {kind_name(kind, voice, several=many)}")
    return name(variable.name)


def _variable(variable: x.Variable, voice: Voice) -> Phrase:
    if variable in voice.called:
        return voice.called[variable]
    for offer in voice.ruleset.offers:
        if offer.taken is variable:
            if offer.name.endswith("s"):
                return phrase("the number of ", name(offer))
            return phrase("the number of times ", name(offer), " was taken")
    if variable.name[0].islower():
        return phrase(f"the {variable.name}")
    return phrase(
        "" if voice.bare or variable.type is Basic.YES_NO else "the ", variable_name(variable, voice)
    )


def _fact(read: x.FactRead, voice: Voice) -> Phrase:
    match read.fact:
        case x.Fact.SHARED:
            return phrase("the game")
        case x.Fact.ROUND:
            return phrase("the round number")
        case x.Fact.ACTIVE_TEAMS:
            return phrase(f"the {voice.team.several} still playing")
        case x.Fact.DROPOUTS:
            return phrase(f"the {voice.team.several} that dropped out")
        case x.Fact.RIVALS:
            return possessive(noun(read.team, voice) if read.team else YOU, phrase("rivals"))
        case x.Fact.CHANCE:
            return phrase("the chance of success")
        case x.Fact.LAST_TARGET:
            return phrase(f"the {voice.aim}")
        case x.Fact.LAST_DICE:
            return phrase("the roll")
        case x.Fact.PLACES if voice.ruleset.course and voice.ruleset.course.word == "board":
            return phrase("the spaces")
        case x.Fact.TEAMS:
            return phrase(f"the {voice.team.several}")
        case x.Fact.FINISHERS | x.Fact.PLACES | x.Fact.STRETCHES | x.Fact.FINISH_LINE:
            return phrase(f"the {read.fact.value}")
        case _:
            assert_never(read.fact)


def _only_called(cards: x.Expression) -> str:
    """The name, if these are all the cards of a zone that have one name."""
    match cards:
        case x.Selection(source=x.FieldRead(field=zone), key=x.Key("whose", x.Operation(op=Op.IS) as test)):
            stat, called = test.operands
            is_name = isinstance(stat, x.FieldRead) and isinstance(stat.owner, x.Item) and stat.field.is_name
            if is_name and (zone.zone or isinstance(called, x.CardName)):
                return str(value_if_known(called) or "")
    return ""


def _selection(selection: x.Selection, voice: Voice) -> Phrase:
    source, key = selection.source, selection.key
    if called := _only_called(selection):
        return phrase("the ", name(called), " cards in ", noun(source, voice))
    if not isinstance(source, x.Selection) or source.key.word != "whose":
        joint = ", and of these the ones " if isinstance(source, x.Selection) else " "
        return phrase(things(source, voice), joint, qualifiers.qualifier(key, voice))
    first = qualifiers.qualifier(source.key, voice)
    if key.word == "whose":
        both = x.Operation(Basic.YES_NO, Op.AND, (source.key.measure, key.measure))
        return _selection(x.Selection(selection.type, source.source, x.Key("whose", both)), voice)
    best = phrase(noun(source.source, voice), " ", qualifiers.qualifier(key, voice))
    if str(first) in (f"whose {noun(key.measure, voice)} {verb} above 0" for verb in ("is", "are")):
        return phrase(best, ", if any")
    return phrase(best, ", among those ", first)


def _operation(operation: x.Operation, voice: Voice) -> tuple[Phrase, Grip]:
    op, operands = operation.op, operation.operands

    def part(place: int, grip: Grip = Grip.SUM) -> Phrase:
        return noun(operands[place], voice, grip)

    def count(place: int) -> Phrase:
        return noun(operands[place], replace(voice, bare=True), Grip.WORD)

    match op:
        case Op.ADD | Op.SUBTRACT:
            first, second = part(0), part(1, Grip.SUM if op is Op.ADD else Grip.PRODUCT)
            word, sign = ("plus", "+") if op is Op.ADD else ("minus", "−")
            if "," in str(first):
                return phrase(first, f", {word} ", second), Grip.SUM
            # Signs belong in dice and in formulas, and words in a sentence.
            is_formula = voice.bare or operation.type is Basic.DICE
            return phrase(first, f" {sign if is_formula else word} ", second), Grip.SUM
        case Op.MULTIPLY:
            for factor in (0, 1):
                if voice.value(operands[factor]) == 2 and not voice.bare:
                    return phrase("twice ", part(1 - factor, Grip.WORD)), Grip.PRODUCT
            sign = " × " if voice.bare else " times "
            return phrase(part(0, Grip.PRODUCT), sign, part(1, Grip.WORD)), Grip.PRODUCT
        case Op.DIVIDE if voice.value(operands[1]) == 2:
            return phrase("half of ", part(0, Grip.WORD)), Grip.PRODUCT
        case Op.DIVIDE:
            return phrase(part(0, Grip.PRODUCT), " divided by ", part(1, Grip.WORD)), Grip.PRODUCT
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
            if grip_of(operands[1], voice) is Grip.SUM and grip_of(operands[0], voice) is Grip.WORD:
                # "The lower of A and B plus 1" leaves it open what the 1 is added to.
                return phrase(part(0), f", but at {limit} ", part(1)), Grip.LOOSE
            return phrase(f"the {which} of ", part(0), " and ", part(1)), Grip.LOOSE
        case Op.KEEP:
            if len(str(count(0))) <= _LONGEST_POOL:
                return phrase(count(0), " keep ", count(1)), Grip.SUM
            return phrase("dice equal to ", part(0), ", keeping as many as ", part(1)), Grip.LOOSE
        case Op.DICE_COUNT:
            die = number(str(part(1)).removeprefix("1"))
            return phrase("as many ", die, "s as ", part(0)), Grip.LOOSE
        case Op.WITHOUT_EXPLODING:
            return phrase(part(0, Grip.LOOSE), ", with no dice exploding"), Grip.LOOSE
        case Op.REROLLING_ONES:
            return phrase(part(0, Grip.LOOSE), ", rerolling each 1 once"), Grip.LOOSE
        case Op.CONDITIONAL:
            return _conditional(operation, voice), Grip.LOOSE
        case Op.TOTAL | Op.HIGHEST | Op.LOWEST:
            values = part(0, Grip.LOOSE)
            if str(values).startswith("the faces") and op is not Op.TOTAL:
                return phrase(f"the {op.name.lower()} face", values.without("the faces")), Grip.WORD
            of = (
                values.without("the ")
                if isinstance(operands[0], x.Projection | x.ColumnRead)
                else phrase("of ", values)
            )
            if op is not Op.TOTAL and isinstance(operands[0], x.Projection):
                of = of.swapped(phrase(" of "), phrase(" among "))
            return phrase(f"the {op.name.lower()} ", of), grip_of(operands[0], voice)
        case Op.COUNT:
            counted = things(operands[0], voice)
            owned = len(counted.runs) > 2 and counted.runs[2].text == "’s "
            return phrase("the number of ", counted if owned else counted.without("the ")), grip_of(
                operands[0], voice
            )
        case Op.FIRST | Op.LAST:
            if isinstance(cards := operands[0], x.Selection) and (called := _only_called(cards)):
                return phrase(a_card(called), " from ", noun(cards.source, voice)), Grip.SUM
            end = phrase(f"the {op.name.lower()} of ", part(0, Grip.LOOSE))
            if part(0).runs[0].text == "every ":
                rest = part(0).without("every ").swapped(phrase(" but "), phrase(" other than "))
                end = phrase(f"the {op.name.lower()} ", rest)
            return end, grip_of(operands[0], voice)
        case Op.REVERSE:
            return phrase(part(0, Grip.LOOSE), " in reverse order"), Grip.SUM
        case Op.POSITION:
            return phrase(possessive(part(0, Grip.WORD), phrase("place")), " in ", part(1)), Grip.SUM
        case Op.NEXT:
            return phrase(f"the next {voice.team.one} after ", part(0), " in ", part(1)), Grip.SUM
        case Op.SPACE:
            return phrase("space ", part(0, Grip.WORD)), Grip.WORD
        case Op.LIST:
            return series(map(part, range(len(operands))), "or"), Grip.LOOSE
        case Op.JOIN:
            return phrase(
                part(0), " together with " if " and " in str(part(0)) else " and ", part(1)
            ), Grip.SUM
        case Op.WITHOUT:
            whole = operands[0].type.item if isinstance(operands[0].type, ListOf) else None
            if isinstance(whole, Ladder) and voice.value(operands[0]) == tuple(range(len(whole.rungs))):
                return phrase("every ", name(whole), " but ", part(1)), Grip.SUM
            again = isinstance(operands[0], x.Operation) and operands[0].op is Op.WITHOUT
            return phrase(part(0), " and " if again else " other than ", part(1)), Grip.SUM
        case Op.IS | Op.IS_NOT | Op.ABOVE | Op.BELOW | Op.AT_LEAST | Op.AT_MOST:
            return phrase("whether ", clauses.clause(operation, voice)), Grip.LOOSE
        case Op.IN | Op.NOT_IN | Op.EITHER | Op.AND | Op.OR | Op.NOT | Op.DOUBLES | Op.TRIPLES:
            return phrase("whether ", clauses.clause(operation, voice)), Grip.LOOSE
        case _:
            assert_never(op)
