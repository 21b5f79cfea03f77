"""Statements as instructions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from racedsl.analysis.call_graph import may_change, steps_in
from racedsl.analysis.effects import Ends, effects_of
from racedsl.analysis.reads import reads_of
from racedsl.analysis.survey import features_of
from racedsl.english.grammar.prose import (
    Draft,
    Phrase,
    labelled,
    name,
    number,
    phrase,
    series,
    under,
    with_article,
)
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.grammar.wording import Grip, verb
from racedsl.english.steps import questions
from racedsl.english.steps.adjustments import adjustments, changed_by, holds, proviso, times
from racedsl.english.steps.calls import referral, with_arguments
from racedsl.english.steps.cards import card_step
from racedsl.english.steps.changes import assignment, lasting, shift, valued
from racedsl.english.steps.checks import grades_of, pool_of, roll_of
from racedsl.english.steps.movement import jump, move
from racedsl.english.steps.shortcuts import plainly
from racedsl.english.steps.turns import by_each_team, sorted_by
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import enclosed, grip_of, kind_name, noun, quoted, written
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, Kind, ListOf
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Check, Headed, Procedure
from racedsl.model.secrets import Asked

_RESULTS = {"success": "Success", "failure": "Failure", "a tie": "Tie"}
_SIDES = {"success": "Winner", "failure": "Loser", "a tie": "Both, on a tie"}
_OWN_SIDE = {"success": "If you win", "failure": "If you lose", "a tie": "If you tie"}
_NAMES_ITS_SUBJECT = (
    s.Assign
    | s.Shift
    | s.Each
    | s.Menu
    | s.Make
    | s.Leave
    | s.Move
    | s.LoseTurns
    | s.Put
    | s.Take
    | s.Call
    | s.GoTo
    | s.RollOn
    | s.Ask
)
_LISTENERS = {
    Audience.EVERYONE: "read out ",
    Audience.TEAM: "the GM says in private: ",
    Audience.GM: "for the GM alone: ",
}
_ROLLED_FOR = {Audience.TEAM: "in secret, ", Audience.GM: "with only the GM seeing the result, "}
_CONTESTANTS = {"success": "the winner", "failure": "the loser"}


def instructions(block: s.Block, voice: Voice) -> list[Draft]:
    drafts: list[Draft] = []
    may_be_cut_short = False
    for step, told_in in plainly(block, voice):
        told = _statement(step, told_in)
        roll = voice.ruleset.secrets.values.get(step)
        if told and roll and roll.level.always and effects_of(step).asks in (None, Asked.ANY_TEAM):
            told[0] = replace(
                told[0],
                text=phrase(
                    _ROLLED_FOR[Audience.TEAM if isinstance(step, s.Vote) else roll.level.always],
                    told[0].text,
                ),
                simple=False,
            )
        if step in voice.ruleset.secrets.fixing:
            told = [replace(each, simple=False, private=True) for each in told]
        if may_be_cut_short and told and not told[0].label:
            lead = "whether or not there was anything to choose, "
            told[0] = replace(told[0], text=phrase(lead, told[0].text), simple=False)
        drafts += told
        may_be_cut_short = voice.in_brief and _is_a_choice_in_place(step, told)
    return drafts


def _is_a_choice_in_place(step: s.Statement, told: list[Draft]) -> bool:
    """Having nothing to choose ends a rule, and a reader cannot see where one that is told in place ends."""
    if not isinstance(step, s.Call) or any(
        run.about is step.procedure for each in told for run in each.text.runs
    ):
        return False
    return any(isinstance(each, s.Ask) and isinstance(each.form, s.OneOf) for each in step.procedure.block)


def _statement(step: s.Statement, voice: Voice) -> list[Draft]:
    def do(*parts: str | Phrase) -> list[Draft]:
        return [Draft(phrase(*parts))]

    match step:
        case s.Assign():
            return [assignment(step, voice)]
        case s.Shift():
            return do(shift(step, voice))
        case s.Let(variable=variable, value=value):
            if grip_of(value, voice) is Grip.WORD:
                return do("note ", noun(value, voice), " as ", noun(variable, voice))
            deed = "find " if isinstance(value.type, Kind | ListOf) else "work out "
            return [replace(valued(phrase(deed, noun(variable, voice), ": "), value, voice), simple=False)]
        case s.Roll(variable=variable, dice=dice):
            purpose = noun(variable, voice)
            return do(
                "roll ",
                enclosed(dice, voice),
                "" if str(purpose) == "the result" else phrase(" for ", purpose),
            )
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
            return do("end the turn", _still_to_come(voice))
        case s.LoseTurns(team=team, count=count):
            turns = (
                phrase("a turn")
                if voice.value(count) == 1
                else phrase(noun(count, voice, Grip.WORD), " turns")
            )
            return do(verb(noun(team, voice), "lose"), " ", turns)
        case s.GoTo():
            return do(jump(step, voice))
        case s.Call():
            return _call(step, voice)
        case s.RollOn(table=table, arguments=arguments):
            word = "" if table.name.endswith(("Table", "Chart")) else " table"
            return do(
                verb(voice.subject(voice.ruleset.team), "roll"),
                " on the ",
                name(table),
                word,
                with_arguments(table, arguments, voice),
            )
        case s.Make():
            return [_make(step, voice)]
        case s.Hold(variable=variable, check=check, entrants=entrants):
            among = phrase("hold ", with_article(name(check)), " contest among ", enclosed(entrants, voice))
            order = phrase(". Their order, from best to worst, is ", noun(variable, voice))
            return [Draft(phrase(among, ", rerolling ties", order), simple=False)]
        case s.Deal() | s.Put() | s.Take() | s.Gather() | s.Play():
            until = lasting(step.rounds, step.target, voice) if isinstance(step, s.Put) else ""
            return do(card_step(step, voice), until)
        case s.RevealFeature(team=team, feature=feature):
            return do(verb(noun(team, voice), "reveal"), " ", name(feature), " to everyone")
        case s.Skip():
            return do("skip the remaining steps", phrase(" for ", voice.passing) if voice.passing else "")
        case s.AskEach():
            return [questions.ask_each(step, voice)]
        case s.Vote():
            return [questions.vote(step, voice)]
        case s.Say():
            return [_say(step, voice)]
        case s.Move():
            return do(move(step, voice))
        case s.Halt():
            return do("your move ends here")
        case s.Clear():
            return do("clear the next place, so that it no longer stops you")
        case s.Leave(team=team, reason=reason):
            who = noun(team, voice)
            finish, drop = (" finish", " drop out") if who == YOU else (" finishes", " drops out")
            return do(who, drop, " as ", quoted(reason, voice)) if reason else do(who, finish)
        case s.EndGame(ending=ending, winners=winners):
            told = phrase(" as ", quoted(ending, voice)) if ending and voice.value(ending) else ""
            if ending and not told and any(isinstance(part, str) and part for part in ending.parts):
                told = phrase(" (", quoted(ending, voice), ")")
            return do("the game ends", told, phrase(", and ", _winning(winners, voice)) if winners else "")
        case s.Menu():
            return [questions.menu(step, voice)]
        case s.Ask():
            return [questions.question(step, voice)]
        case s.Share():
            return [questions.share(step, voice)]
        case s.Branch():
            return _branch(step, voice)
        case s.EachTeam():
            steps = instructions(step.block, replace(voice.about(voice.ruleset.team, YOU), passing=Phrase()))
            return by_each_team(step.teams, step.order, step.keys, steps, voice)
        case s.Each():
            return _each(step, voice)
        case s.Focus(subject=subject, block=block):
            return _focus(subject, block, voice)
        case s.Repeat(times=count, block=block):
            return _repeat(count, block, voice)
        case s.RepeatUntil(condition=None, block=(s.Menu() as menu,)):
            return [questions.menu(menu, voice, repeated=True)]
        case s.RepeatUntil(condition=condition, block=block):
            # "Repeat until" would be read as at least once, but the test comes first.
            until = clause(condition, voice) if condition else "the turn ends"
            return [
                Draft(
                    phrase("until ", until, ", keep doing this"),
                    tuple(instructions(block, voice)),
                    simple=False,
                )
            ]
        case s.Every(rounds=rounds, block=block):
            return _every(rounds, instructions(block, voice), voice)
        case _:
            assert_never(step)


def _still_to_come(voice: Voice) -> Phrase:
    """Ending a turn does not skip what comes after its rule. A secret is not even hinted at."""
    rules = [
        name(rule)
        for rule in voice.ruleset.procedures
        if rule in voice.folding and any(not (each.feature and each.feature.secret) for each in rule.after)
    ]
    return phrase(", but still do whatever comes after ", series(rules)) if rules else Phrase()


def _say(step: s.Say, voice: Voice) -> Draft:
    inserts = (part for part in step.text.parts if not isinstance(part, str))
    secrets = [noun(part, voice) for part in inserts if reads_of(part).audience is not Audience.EVERYONE]
    if step.reveals and secrets:
        listener = ("everyone", phrase(noun(step.team, voice), " alone") if step.team else "", "the GM")
        return Draft(phrase("reveal ", series(secrets), " to ", listener[step.audience]))
    audience = step.audience
    has_blanks = any(not isinstance(part, str) and voice.value(part) is None for part in step.text.parts)
    lead = "fill in the brackets and " * (has_blanks and audience is Audience.EVERYONE)
    text = phrase(lead + _LISTENERS[audience], quoted(step.text, voice))
    return Draft(text, simple=False, private=audience is not Audience.EVERYONE)


def _winning(winners: x.Expression, voice: Voice) -> Phrase:
    if winners.type is Basic.NONE:
        return phrase("nobody wins")
    if isinstance(winners, x.FactRead) and winners.fact is x.Fact.TEAMS:
        return phrase("everyone wins")
    who = noun(winners, voice)
    if isinstance(winners.type, ListOf):
        return phrase("the winners are ", who)
    return phrase(who, " win" if who == YOU else " wins")


def _repeat(count: x.Expression, block: s.Block, voice: Voice) -> list[Draft]:
    steps, often = instructions(block, voice), times(count, voice)
    if isinstance(count, x.Operation) and count.op is Op.CONDITIONAL and voice.value(count) is None:
        some, condition, usual = count.operands
        often = phrase(
            times(usual, voice), " (or, if ", clause(condition, voice), ", ", times(some, voice), ")"
        )
    if (
        len(steps) == 1
        and steps[0].simple
        and "," not in str(steps[0].text)
        and isinstance(block[0], s.Call | s.RollOn)
    ):
        return [Draft(phrase(steps[0].text, " ", often), simple=False)]
    return under(phrase("do this ", often), steps, ": ")


def _every(rounds: x.Expression, steps: list[Draft], voice: Voice) -> list[Draft]:
    gap = voice.value(rounds)
    if gap == 1:
        return steps
    if gap is None:
        return under(phrase("if the round number is a multiple of ", noun(rounds, voice)), steps)
    lead = phrase("in rounds ", number(f"{gap}, {2 * gap}, {3 * gap}"), " and so on")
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
    steps = instructions(block, replace(voice.about(subject.type, who), passing=who))
    if isinstance(subject, x.Subject) and subject.type is voice.ruleset.team:
        return instructions(block, voice)
    if all(isinstance(step, _NAMES_ITS_SUBJECT) for step in block) and all(
        str(who) in str(step.text) for step in steps
    ):
        return steps
    return under(phrase("for ", who), steps)


def _each(step: s.Each, voice: Voice) -> list[Draft]:
    source = phrase(enclosed(step.source, voice), sorted_by(step.keys, voice))
    if step.variable:
        one, inner = noun(step.variable, voice), voice
        among = "" if str(source) == f"the {step.variable.name}s" else phrase(" among ", source)
        each = phrase("each ", name(step.variable.name), among)
    else:
        assert isinstance(step.source.type, ListOf) and isinstance(step.source.type.item, Kind)
        kind = step.source.type.item
        if kind is voice.ruleset.team and voice.teamless:
            steps = instructions(step.block, voice.about(kind, YOU))
            return by_each_team(step.source, None, step.keys, steps, voice)
        one, each = phrase("that ", kind_name(kind, voice)), phrase("each of ", source)
        inner = voice.about(kind, one)
    steps = instructions(step.block, replace(inner, passing=one))
    if len(steps) == 1 and not steps[0].steps and str(text := steps[0].text).count(str(one)) == 1:
        # One step that opens or closes with the thing can be said of them all.
        opens = text.runs[: len(one.runs)] == one.runs and str(text).startswith(f"{one} ")
        if opens or (steps[0].simple and text.runs[-len(one.runs) :] == one.runs):
            everyone = each if not step.variable or not among else phrase("each of ", source)
            return [replace(steps[0], text=text.swapped(one, everyone))]
    return under(phrase("for ", each), steps)


def _inputs(declared: Headed) -> list[x.Variable]:
    return [each.variable for each in declared.parameters]


def procedure_steps(procedure: Procedure, voice: Voice) -> list[Draft]:
    """Its own steps, with those of its before and after passages in their places, but for a feature's."""
    before, after = (
        [each.block for each in passages if not each.feature]
        for passages in (procedure.before, procedure.after)
    )
    steps = [step for block in (*before, procedure.block) for step in instructions(block, voice)]
    last = [step for block in after for step in instructions(block, voice)]
    if any(effects_of(each).ends is Ends.TURN for each in steps_in(procedure.block)):
        last = labelled(phrase("After ", name(procedure.name)), last)
    return steps + last


def _call(step: s.Call, voice: Voice) -> list[Draft]:
    procedure = step.procedure
    if (_is_one_line(procedure) or (voice.in_brief and _is_short(procedure))) and voice.may_fold(procedure):
        inner = voice.giving(_inputs(procedure), step.arguments)
        folded = instructions(
            procedure.block, replace(inner, folding=voice.folding | {procedure}, passing=Phrase())
        )
        if (len(folded) == 1 or voice.in_brief) and not any(each.steps for each in folded):
            return folded
    return referral(step, voice)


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
    voice = replace(voice, check=check)
    who = noun(step.subject, voice)
    if step.opponent:
        text = phrase(
            verb(who, "hold"), " ", with_article(name(check)), " contest against ", noun(step.opponent, voice)
        )
    else:
        text = phrase(verb(who, "make"), " ", with_article(name(check)), " check")
    around = [step.within] if step.within else []
    details = adjustments(around, voice)
    results = [(outcome, voice) for outcome in step.outcomes]
    in_full = (bool(check.parameters) or any(each.word == "action" for each in around)) and voice.may_fold(
        check
    )
    if not in_full:
        text = phrase(text, with_arguments(check, step.arguments, voice))
    else:
        inner = replace(voice.giving(_inputs(check), step.arguments), folding=voice.folding | {check})
        if check.subject and not isinstance(step.subject, x.Subject | x.OwnerOf):
            inner = inner.about(check.subject, who)
        for parameter, argument in zip(check.parameters, step.arguments, strict=True):
            if argument.type is voice.ruleset.team:
                text = phrase(text, f" {parameter.preposition} ", noun(argument, voice))
        text = phrase(text, ": ", roll_of(check, inner))
        details = pool_of(check, inner) + adjustments([check, *around], inner) + grades_of(check, inner)
        if check.contest:
            details += outcomes_of(check, inner)
        else:
            results = [*((outcome, inner) for outcome in check.outcomes), *results]
    details += _outcomes(results, _OWN_SIDE if check.contest else _RESULTS)
    details += see_also([check, *around], voice) if in_full else []
    return Draft(text, tuple(details), simple=not in_full)


def see_also(adjusted: Sequence[Adjustable], voice: Voice) -> list[Draft]:
    words = changed_by((each for one in adjusted for each in features_of(one)), voice)
    return [Draft(words, label=phrase("Also"))] if words else []


def outcomes_of(check: Check, voice: Voice) -> list[Draft]:
    if not check.contest:
        return _outcomes([(outcome, voice) for outcome in check.outcomes], _RESULTS)
    kind = check.subject or voice.ruleset.team
    voices = {result: voice.about(kind, phrase(called)) for result, called in _CONTESTANTS.items()}
    return _outcomes([(each, voices.get(each.result, voice)) for each in check.outcomes], _SIDES)


def _in_a_row(outcomes: list[tuple[s.Outcome, Voice]]) -> list[Draft]:
    """A guard that comes twice running is said once, unless the steps between may change its answer."""
    groups: list[tuple[Phrase, list[Draft]]] = []
    last_lead: Phrase = Phrase()
    last_block: s.Block = ()
    for each, voice in outcomes:
        guard = each.guard if holds(each.guard, voice) is None else None
        lead = proviso(guard, voice) if guard else Phrase()
        steps = guarded(None if guard else each.guard, each.block, voice)
        if not guard or lead != last_lead:
            groups.append((lead, steps))
        elif may_change(last_block, guard.condition, voice.ruleset):
            groups.append((phrase(lead, " after that"), steps))
        else:
            groups[-1][1].extend(steps)
        last_lead, last_block = lead, each.block
    return [draft for lead, steps in groups for draft in (under(lead, steps) if lead else steps)]


def _outcomes(outcomes: list[tuple[s.Outcome, Voice]], labels: dict[str, str]) -> list[Draft]:
    outcomes = [(each, voice) for each, voice in outcomes if not each.feature]
    drafts = []
    for result, label in labels.items():
        by_grades: dict[tuple[str, ...], list[tuple[s.Outcome, Voice]]] = {}
        for each, voice in outcomes:
            if each.result == result:
                by_grades.setdefault(each.grades, []).append((each, voice))
        for grades, alike in by_grades.items():
            steps = _in_a_row(alike)
            plain = f"Any {label.lower()}" if len(by_grades) > 1 else label
            called = " or ".join(grades) if all(grades) else f"Any other {label.lower()}"
            drafts += labelled(phrase(called or plain), steps)
    return drafts
