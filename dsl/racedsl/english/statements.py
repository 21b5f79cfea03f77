"""Statements as instructions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from racedsl.english import questions
from racedsl.english.adjustments import adjustments, changed_by, holds, proviso, times
from racedsl.english.cards import card_step
from racedsl.english.clauses import clause, mark, qualifier
from racedsl.english.expressions import distance, enclosed, handed, noun, quoted, written
from racedsl.english.prose import Draft, Phrase, joined, labelled, name, number, phrase, under, with_article
from racedsl.english.voice import YOU, Voice
from racedsl.english.wording import IT, Grip, is_plural, verb
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, Kind, Ladder, ListOf
from racedsl.model.ruleset import Adjustable, Check, Headed, Procedure

_RESULTS = {"success": "Success", "failure": "Failure", "a tie": "Tie"}
_SIDES = {"success": "Winner", "failure": "Loser", "a tie": "Both, on a tie"}
_OWN_SIDE = {"success": "If you win", "failure": "If you lose", "a tie": "If you tie"}
_NAMES_ITS_SUBJECT = (
    s.Assign | s.Shift | s.Each | s.Menu | s.Make | s.Leave | s.Move | s.LoseTurns | s.Put | s.Take
)
_LISTENERS = {
    Audience.EVERYONE: "read out ",
    Audience.TEAM: "tell only this team ",
    Audience.GM: "tell only the GM ",
}


def instructions(block: s.Block, voice: Voice) -> list[Draft]:
    asks = [step for step in block if isinstance(step, s.Ask)]
    if len(asks) == 1 and isinstance(asks[0].form, s.YesOrNo) and asks[0].prompt and not voice.called:
        voice = voice.calling(asks[0].variable, phrase("the answer"))
    if voice.in_brief and len(block) == 2 and asks == [block[0]] and isinstance(asks[0].form, s.OneOf):
        voice = voice.calling(asks[0].variable, IT)
    return [draft for step in block for draft in _statement(step, voice)]


def _statement(step: s.Statement, voice: Voice) -> list[Draft]:
    def do(*parts: str | Phrase) -> list[Draft]:
        return [Draft(phrase(*parts))]

    match step:
        case s.Assign():
            return do(_assign(step, voice), _lasting(step.rounds, voice))
        case s.Shift():
            return do(_shift(step, voice), _lasting(step.rounds, voice))
        case s.Let(variable=variable, value=value):
            return do("work out ", noun(variable, voice), " as ", noun(value, voice))
        case s.Roll(variable=variable, dice=dice):
            return do("roll ", noun(dice, voice, Grip.SUM), " for ", noun(variable, voice))
        case s.RollSymbols(variable=variable, die=die, count=count):
            symbols = (
                phrase(noun(count, voice, Grip.WORD), " ", name(die), " dice")
                if count
                else phrase("the ", name(die), " die" * (not die.name.endswith("Die")))
            )
            return do("roll ", symbols, " for ", noun(variable, voice))
        case s.Reroll(roll=roll):
            return do("roll again for ", noun(roll.variable, voice))
        case s.PickAtRandom(variable=variable, options=options):
            return do("pick ", noun(variable, voice), " at random from ", noun(options, voice))
        case s.Prose(text=text):
            return [Draft(phrase(written(text, voice)), simple=False)]
        case s.EndTurn():
            return do("the turn ends")
        case s.LoseTurns(team=team, count=count):
            turns = (
                phrase("a turn")
                if voice.value(count) == 1
                else phrase(noun(count, voice, Grip.WORD), " turns")
            )
            return do(verb(noun(team, voice), "lose"), " ", turns)
        case s.GoTo(space=space):
            where = noun(space, voice, Grip.SUM)
            if str(where).startswith("the ") and "space" not in str(where):
                return do("go straight to the space whose number is ", where)
            return do("go straight to ", "" if "space" in str(where) else "space ", where)
        case s.Call():
            return _call(step, voice)
        case s.RollOn(table=table, arguments=arguments):
            word = "" if table.name.endswith(("Table", "Chart")) else " table"
            return do("roll on the ", name(table), word, _with(table, arguments, voice))
        case s.Make():
            return [_make(step, voice)]
        case s.Hold(variable=variable, check=check, entrants=entrants):
            among = phrase("hold ", with_article(name(check)), " contest among ", enclosed(entrants, voice))
            order = phrase(". From best to worst, they are ", noun(variable, voice))
            return [Draft(phrase(among, ", in which those who tie roll again", order), simple=False)]
        case s.Deal() | s.Put() | s.Take() | s.Gather() | s.Play():
            return do(
                card_step(step, voice), _lasting(step.rounds if isinstance(step, s.Put) else None, voice)
            )
        case s.RevealFeature(team=team, feature=feature):
            return do(verb(noun(team, voice), "reveal"), " ", name(feature.name), " to everyone")
        case s.Skip():
            return do("skip the remaining steps")
        case s.AskEach():
            return [questions.ask_each(step, voice)]
        case s.Vote():
            return [questions.vote(step, voice)]
        case s.Say(text=text, reveals=True):
            return [Draft(phrase("reveal to everyone: ", quoted(text, voice)), simple=False)]
        case s.Say(text=text, audience=audience):
            return [Draft(phrase(_LISTENERS[audience], quoted(text, voice)), simple=False)]
        case s.Move():
            return do(_move(step, voice))
        case s.Halt():
            return do("your move ends here")
        case s.Clear():
            return do("clear the next place, so that it no longer stops you")
        case s.Leave(team=team, reason=reason):
            who = noun(team, voice)
            finish, drop = (" finish", " drop out") if who == YOU else (" finishes", " drops out")
            return do(who, drop, " as ", quoted(reason, voice)) if reason else do(who, finish)
        case s.EndGame(ending=ending, winners=winners):
            who = phrase("nobody") if winners is None or winners.type is Basic.NONE else noun(winners, voice)
            won = phrase(", won by ", who) if winners else ""
            return do("the game ends", phrase(" as ", quoted(ending, voice)) if ending else "", won)
        case s.Menu():
            return [questions.menu(step, voice)]
        case s.Ask():
            return [questions.question(step, voice)]
        case s.Share():
            return [questions.share(step, voice)]
        case s.Branch():
            return _branch(step, voice)
        case s.EachTeam():
            return under(
                _teams_in_order(step, voice),
                instructions(step.block, voice.about(voice.ruleset.team, YOU)),
                ": ",
            )
        case s.Each():
            return _each(step, voice)
        case s.Focus(subject=subject, block=block):
            return _focus(subject, block, voice)
        case s.Repeat(times=count, block=block):
            return under(phrase("do this ", times(count, voice)), instructions(block, voice), ": ")
        case s.RepeatUntil(condition=condition, block=block):
            until = clause(condition, voice) if condition else "the turn ends"
            return under(phrase("repeat until ", until), instructions(block, voice), ": ")
        case s.Every(rounds=rounds, block=block):
            return _every(rounds, instructions(block, voice), voice)
        case _:
            assert_never(step)


def _assign(step: s.Assign, voice: Voice) -> Phrase:
    target, value = step.target, step.value
    if target.type is Basic.YES_NO and isinstance(target, x.FieldRead):
        if (marked := voice.value(value)) is not None:
            return phrase("mark " if marked else "unmark ", mark(target, voice))
        return phrase("mark ", mark(target, voice), " if ", clause(value, voice), ", or else unmark it")
    if isinstance(value, x.Constant) and value.value in (None, ()):
        return phrase("clear ", noun(target, voice))
    return phrase("set ", noun(target, voice), " to ", noun(value, voice))


def _lasting(rounds: x.Expression | None, voice: Voice) -> Phrase:
    if rounds is None:
        return Phrase()
    return phrase(
        " for ", noun(rounds, voice, Grip.WORD), " round" if voice.value(rounds) == 1 else " rounds"
    )


def _teams_in_order(step: s.EachTeam, voice: Voice) -> Phrase:
    order = step.order or ("in order" if step.keys else "")
    if step.teams is None:
        who = phrase("all teams" if order == "at once" else "each team", f" {order}".rstrip())
    elif order == "at once":
        who = phrase(enclosed(step.teams, voice), ", all at once")
    else:
        teams = enclosed(step.teams, voice)
        who = phrase(
            "each of " if is_plural(str(teams)) else "each team in ", teams, f", {order}" * bool(order)
        )
    return phrase(who, _starting_with(step.keys, voice))


def _starting_with(keys: Sequence[x.Key], voice: Voice) -> Phrase:
    order = joined((qualifier(key, voice) for key in keys), ", and on a tie the one ")
    return phrase(", starting with the one ", order) if keys else order


def _shift(step: s.Shift, voice: Voice) -> Phrase:
    target, amount = noun(step.target, voice), noun(step.amount, voice, Grip.SUM)
    if isinstance(step.target.type, Ladder):
        steps = {None: "", 1: " step"}.get(voice.value(step.amount), " steps")
        return phrase("raise " if step.sign > 0 else "lower ", target, " by ", amount, steps)
    if step.sign > 0:
        return phrase("add ", amount, " to ", target)
    return phrase("subtract ", amount, " from ", target)


def _move(step: s.Move, voice: Voice) -> Phrase:
    if step.toward:
        return phrase("move toward ", noun(step.toward, voice), " by up to ", distance(step.distance, voice))
    who = noun(step.team, voice)
    way = phrase(verb(who, "move"), " back by " if step.backward else " forward by ")
    place = "space" if voice.ruleset.course and voice.ruleset.course.word == "board" else "place"
    where = phrase(" ", qualifier(x.Key("whose", step.stops_where), voice)) if step.stops_where else ""
    stop = phrase(f", stopping at any {place}", where, ", unless you have cleared it") if step.stops else ""
    return phrase(way, distance(step.distance, voice), stop)


def _every(rounds: x.Expression, steps: list[Draft], voice: Voice) -> list[Draft]:
    gap = voice.value(rounds)
    if gap == 1:
        return steps
    if gap is None:
        return under(phrase("if the number of the round is a multiple of ", noun(rounds, voice)), steps)
    lead = phrase("in rounds ", number(f"{gap}, {2 * gap}, {3 * gap}"), " and so on")
    if len(steps) == 1 and not steps[0].steps and str(steps[0].text).startswith(("each team", "all teams")):
        steps = [replace(steps[0], simple=True)]
    return under(lead, steps)


def guarded(guard: s.Guard | None, block: s.Block, voice: Voice) -> list[Draft]:
    if guard and holds(guard, voice) is None:
        return under(proviso(guard, voice), instructions(block, voice))
    return instructions(block, voice) if holds(guard, voice) else []


def _branch(step: s.Branch, voice: Voice, lead: str = "") -> list[Draft]:
    """An if, and its chain of otherwises side by side. A guard that the settings decide leaves no trace."""
    settled = holds(step.guard, voice)
    if settled is not None:
        chosen = instructions(step.block if settled else step.otherwise, voice)
        return under(phrase("otherwise"), chosen) if lead else chosen
    steps = instructions(step.block, voice) or [Draft(phrase("do nothing"))]
    first = under(phrase(lead, proviso(step.guard, voice)), steps)
    match step.otherwise:
        case (s.Branch() as following,):
            rest = _branch(following, voice, "otherwise, ")
        case _:
            rest = under(phrase("otherwise"), instructions(step.otherwise, voice))
    return [*first, *(replace(draft, continues=True) for draft in rest)]


def _focus(subject: x.Expression, block: s.Block, voice: Voice) -> list[Draft]:
    assert isinstance(subject.type, Kind)
    who = noun(subject, voice)
    steps = instructions(block, voice.about(subject.type, who))
    if all(isinstance(step, _NAMES_ITS_SUBJECT) for step in block) and all(
        str(who) in str(step.text) for step in steps
    ):
        return steps
    return under(phrase("for ", who), steps)


def _each(step: s.Each, voice: Voice) -> list[Draft]:
    source = phrase(enclosed(step.source, voice), _starting_with(step.keys, voice))
    if step.variable:
        among = "" if str(source) == f"the {step.variable.name}s" else phrase(" among ", source)
        lead = phrase("for each ", name(step.variable.name), among)
        return under(lead, instructions(step.block, voice))
    assert isinstance(step.source.type, ListOf) and isinstance(step.source.type.item, Kind)
    kind = step.source.type.item
    if kind is voice.ruleset.team and voice.teamless:
        lead = phrase("each of " if is_plural(str(source)) else "each team in ", source, ", in turn")
        return under(lead, instructions(step.block, voice.about(kind, YOU)), ": ")
    inner = voice.about(kind, phrase(f"that {kind.name}"))
    steps = instructions(step.block, inner)
    if len(steps) == 1 and steps[0].simple and not steps[0].steps and kind.name not in str(steps[0].text):
        return [Draft(phrase(steps[0].text, " for each of ", source))]
    return under(phrase("for each of ", source), steps)


def _inputs(declared: Headed) -> list[x.Variable]:
    return [each.variable for each in declared.parameters]


def _with(declared: Headed, arguments: Sequence[x.Expression], voice: Voice) -> Phrase:
    """A thing, or a plain amount, follows the author's own preposition. The rest are named."""
    words, named = Phrase(), []
    for parameter, argument in zip(declared.parameters, arguments, strict=True):
        given, amount = noun(argument, voice), voice.value(argument)
        same = str(given.without("the ")) == parameter.variable.name
        if isinstance(argument.type, Kind | ListOf) or (same and len(arguments) == 1):
            words = phrase(words, f" {parameter.preposition} ", enclosed(argument, voice))
        elif parameter.preposition == "for" and argument.type is Basic.NUMBER and amount is not None:
            unit = parameter.variable.name
            words = phrase(
                words,
                " for ",
                given,
                " ",
                name(unit.removesuffix("s") if amount == 1 and not unit.endswith("ss") else unit),
            )
        else:
            named.append((parameter.variable, argument))
    rest = handed([each for each, _ in named], [each for _, each in named], voice)
    return phrase(words, ", with " if words else " with ", rest) if rest else words


def procedure_steps(procedure: Procedure, voice: Voice) -> list[Draft]:
    """Its own steps, with those of its before and after passages in their places, but for a feature's."""
    before, after = (
        [each.block for each in passages if not each.feature]
        for passages in (procedure.before, procedure.after)
    )
    return [step for block in (*before, procedure.block, *after) for step in instructions(block, voice)]


def _call(step: s.Call, voice: Voice) -> list[Draft]:
    procedure = step.procedure
    if (_is_one_line(procedure) or (voice.in_brief and _is_short(procedure))) and voice.may_fold(procedure):
        inner = voice.giving(_inputs(procedure), step.arguments)
        folded = instructions(procedure.block, replace(inner, folding=voice.folding | {procedure}))
        if (len(folded) == 1 or voice.in_brief) and not any(each.steps for each in folded):
            return folded
    if procedure.word == "phase":
        called = phrase("play the ", name(procedure), " phase")
    else:
        called = phrase("resolve ", name(procedure))
    return [Draft(phrase(called, _with(procedure, step.arguments, voice)))]


def _is_one_line(procedure: Procedure) -> bool:
    """Whether its one step is all that there is to say about it."""
    extras = (procedure.before, procedure.after, procedure.notes.flavour, procedure.notes.rulings)
    return len(procedure.block) == 1 and procedure.word in ("rule", "phase") and not any(extras)


def _is_short(procedure: Procedure) -> bool:
    """Whether it can be told within a card's effect."""
    return len(procedure.block) <= 2 and not procedure.before and not procedure.after


def _make(step: s.Make, voice: Voice) -> Draft:
    """An action's check is told in full, as is any that has parameters. Others have their own entry."""
    check = step.check
    who = noun(step.subject, voice)
    if step.opponent:
        text = phrase(
            verb(who, "hold"), " ", with_article(name(check)), " contest with ", noun(step.opponent, voice)
        )
    else:
        text = phrase(verb(who, "make"), " ", with_article(name(check)), " check")
    within = [step.within] if step.within else []
    details = adjustments(within, voice)
    results = [(outcome, voice) for outcome in step.outcomes]
    in_full = (bool(check.parameters) or any(each.word == "action" for each in within)) and voice.may_fold(
        check
    )
    if not in_full:
        text = phrase(text, _with(check, step.arguments, voice))
    else:
        inner = replace(voice.giving(_inputs(check), step.arguments), folding=voice.folding | {check})
        if check.subject and not isinstance(step.subject, x.Subject | x.OwnerOf):
            inner = inner.about(check.subject, who)
        for parameter, argument in zip(check.parameters, step.arguments, strict=True):
            if argument.type is voice.ruleset.team:
                text = phrase(text, f" {parameter.preposition} ", noun(argument, voice))
        text = phrase(text, ": ", roll_of(check, inner))
        details = adjustments([check, *within], inner) + grades_of(check, inner)
        if check.contest:
            details += outcomes_of(check, inner)
        else:
            results = [*((outcome, inner) for outcome in check.outcomes), *results]
    details += _outcomes(results, _OWN_SIDE if check.contest else _RESULTS)
    details += see_also([check, *within], voice) if in_full else []
    return Draft(text, tuple(details), simple=not in_full)


def see_also(adjusted: Sequence[Adjustable], voice: Voice) -> list[Draft]:
    features = [each.feature for one in adjusted for each in one.modifiers]
    features += [each.feature for one in adjusted for each in one.allowances]
    features += [each.feature for one in adjusted if isinstance(one, Check) for each in one.outcomes]
    words = changed_by(features, voice)
    return [Draft(words, label=phrase("Also"))] if words else []


def roll_of(check: Check, voice: Voice) -> Phrase:
    dice = enclosed(check.dice, voice)
    if check.contest:
        return phrase("each side rolls ", dice, ", and the higher total wins")
    if check.target is None:
        return phrase("roll ", dice)
    target = noun(check.target, voice)
    if check.under:
        return phrase("roll ", dice, ", needing at most ", target)
    against = " against TN " if target.runs[0].style == "number" else " against a TN of "
    return phrase("roll ", dice, "," if "," in str(dice) else "", against, target)


def grades_of(check: Check, voice: Voice) -> list[Draft]:
    if not check.grades:
        return []
    voice = voice.calling(check.aim, phrase("the TN"))
    lines = []
    for grade in check.grades:
        result = phrase("a success" if grade.success else "a failure")
        says_more = grade.name and grade.name.lower() not in ("success", "failure")
        called = phrase(name(grade.name), " (", result, ")") if says_more else result
        when = proviso(grade.guard, voice) if grade.guard else phrase("otherwise")
        lines.append(Draft(phrase(when, ": ", called), simple=False))
    if check.grades[-1].guard:
        lines.append(Draft(phrase("otherwise", ", the TN decides" if check.target else ": a failure")))
    return [Draft(phrase("take the first that fits"), tuple(lines), phrase("Result"), simple=False)]


def outcomes_of(check: Check, voice: Voice) -> list[Draft]:
    return _outcomes([(outcome, voice) for outcome in check.outcomes], _SIDES if check.contest else _RESULTS)


def _outcomes(outcomes: list[tuple[s.Outcome, Voice]], labels: dict[str, str]) -> list[Draft]:
    outcomes = [(each, voice) for each, voice in outcomes if not each.feature]
    drafts = []
    for result, label in labels.items():
        by_grades: dict[tuple[str, ...], list[Draft]] = {}
        for each, voice in outcomes:
            if each.result == result:
                by_grades.setdefault(each.grades, []).extend(guarded(each.guard, each.block, voice))
        for grades, steps in by_grades.items():
            plain = f"Any {label.lower()}" if len(by_grades) > 1 else label
            called = " or ".join(grades) if all(grades) else f"Any other {label.lower()}"
            drafts += labelled(phrase(called or plain), steps)
    return drafts
