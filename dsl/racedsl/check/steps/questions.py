"""Checks the statements that ask something."""

from dataclasses import replace

from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.steps.calls import subject_for
from racedsl.check.values.expressions import (
    check_as,
    check_expression,
    check_key,
    check_keys,
    check_text,
    find_pattern,
)
from racedsl.check.values.lookup import is_known, this_team
from racedsl.check.values.typing_rules import item_kind, item_type, require, result_type
from racedsl.check.values.variables import declare_variable, settable
from racedsl.diagnostics.problems import fault, listed
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, Kind, Ladder, ListOf, Type
from racedsl.model.operators import Op
from racedsl.model.ruleset import Procedure
from racedsl.syntax import tree

Form = s.OneOf | s.SomeOf | s.Forming | s.NumberFrom | s.YesOrNo | s.FreeText


def check_menu(names: Names, node: tree.Menu, scope: Scope) -> s.Menu:
    team = this_team(names, scope, node.span)
    if "GM" in node.chooser:
        raise fault("a team chooses its own actions", node.span, 'write "choose"')
    actions: list[Procedure] = []
    optional = node.actions[-1].text == "nothing"
    for name in node.actions[: -1 if optional else None]:
        with names.line(name):
            action = names.find(name, names.procedures, "an action")
            if action.word != "action":
                hint = f'declare it with "action {action.name}"'
                raise fault(f"{action.name} is a {action.word}, not an action", name.span, hint)
            if action in actions:
                raise fault(f"{action.name} is listed twice", name.span, "name each action once")
            if actions and action.subject is not actions[0].subject:
                raise fault(
                    f"{action.name} and {actions[0].name} are not taken by the same one",
                    name.span,
                    'give each a "choose" of its own, or declare both with the same "by"',
                )
            assert action.subject
            if not (action.subject is names.ruleset.team or action.subject.member):
                raise fault(
                    "only a team or its members can take actions",
                    name.span,
                    f'leave out "by a {action.subject.name}" where {action.name} is declared',
                )
            actions.append(action)
    if not actions:
        raise SwitchedOff
    for action in actions:
        actions += [each for each in names.beside.get(action, ()) if each not in actions]
    prompt = check_text(names, node.asking.prompt, scope) if node.asking else None
    return s.Menu(
        node.span,
        team,
        subject_for(actions[0], scope, node.span),
        tuple(actions),
        "secretly" in node.chooser,
        prompt,
        optional,
    )


def check_question(names: Names, node: tree.Question, scope: Scope) -> s.Ask | s.AskEach:
    if isinstance(node.form, tree.ForEach):
        return _ask_each(names, node, node.form, scope)
    team = scope.subject_of(names.ruleset.team)
    gm_answers = scope.gm_answers or "GM" in node.chooser or team is None
    form, type_ = _form(names, node.form, scope)
    variable = declare_variable(names, node.form.name, type_, scope)
    about = next((each for each in reversed(scope.subjects) if each.type is not names.ruleset.team), None)
    names.note_question(variable.name, type_, about.type if about else None)
    ask = s.Ask(node.span, variable, form, team, gm_answers, None, None, about, "secretly" in node.chooser)
    for option in node.options:
        if isinstance(option, tree.Asking):
            ask.prompt = check_text(names, option.prompt, scope)
        else:
            ask.usually = check_as(names, option.answer, scope, type_)
    return ask


def _form(
    names: Names,
    node: tree.OneOf | tree.SomeOf | tree.Forming | tree.NumberFrom | tree.AnswerAs | tree.AnswerAmong,
    scope: Scope,
) -> tuple[Form, Type]:
    match node:
        case tree.OneOf():
            options = check_expression(names, node.options, scope)
            return s.OneOf(options), item_type(options, node.options.span)
        case tree.AnswerAmong(answers=(tree.Name(text="yes"), tree.Name(text="no"))):
            return s.YesOrNo(), Basic.YES_NO
        case tree.AnswerAmong():
            options = _answers(names, node, scope)
            return s.OneOf(options), item_type(options, node.span)
        case tree.SomeOf():
            options = check_expression(names, node.options, scope)
            count = check_as(names, node.count, scope, Basic.NUMBER)
            return s.SomeOf(options, count, exactly=not node.up_to), ListOf(
                item_type(options, node.options.span)
            )
        case tree.Forming():
            found = [find_pattern(names, name) for name in node.patterns]
            hands = found[0][0]
            if any(each is not hands for each, _ in found):
                raise fault(
                    f"these are not all patterns of {hands.name}",
                    node.span,
                    f"choose from {listed(hands.rungs, 'or')}",
                )
            cards = check_as(names, node.cards, scope, ListOf(hands.rank.kind))
            return s.Forming(cards, hands, tuple(pattern for _, pattern in found)), cards.type
        case tree.NumberFrom():
            low, high = (check_as(names, end, scope, Basic.NUMBER) for end in (node.low, node.high))
            return s.NumberFrom(low, high), Basic.NUMBER
    if node.type.text == "text":
        return s.FreeText(), Basic.TEXT
    raise fault("a number needs its bounds", node.type.span, f"write: choose {node.name.text} from 1 to 10")


def _answers(names: Names, node: tree.AnswerAmong, scope: Scope) -> x.Expression:
    if left := tuple(each for each in node.answers if not names.is_absent_rung(each)):
        node = replace(node, answers=left)
    # Rungs come before stats of the same names, as skills to choose from are both.
    written = {each.text if isinstance(each, tree.Name) else None for each in node.answers}
    ladder = next((each for each in names.ladders.values() if written <= set(each.rungs)), None)
    for answer in node.answers:
        if ladder is None and isinstance(answer, tree.Name) and not is_known(names, answer.text, scope):
            hint = f'put each answer in quotes, or declare "ladder {node.name.text}: {answer.text}, ..."'
            raise fault(f'I don\'t know an answer called "{answer.text}"', answer.span, hint)
    answers = tuple(check_expression(names, each, scope, ladder) for each in node.answers)
    return x.Operation(result_type(Op.LIST, answers, [each.span for each in node.answers]), Op.LIST, answers)


def _ask_each(names: Names, node: tree.Question, form: tree.ForEach, scope: Scope) -> s.AskEach:
    things = check_expression(names, form.things, scope)
    kind = item_kind(things, form.things.span)
    field = _stat_of_each(names, form.name, kind).field
    if not isinstance(field.type, Ladder):
        raise fault(
            f"{field.name} is not a ladder, so there is nothing to choose from",
            form.name.span,
            f'under "each {kind.name} in {form.things.span.text}", '
            f'"choose" an answer and "set {field.name}" to it',
        )
    if node.options or "GM" in node.chooser:
        raise fault(
            "this question takes nothing more, and is the team's to answer",
            node.span,
            f"write: choose {form.span.text}",
        )
    names.note_question(field.name, field.type, kind)
    team = this_team(names, scope, node.span)
    return s.AskEach(node.span, team, field, things, bool(form.different), "secretly" in node.chooser)


def _stat_of_each(names: Names, name: tree.Name, kind: Kind) -> x.FieldRead:
    stat = settable(names, name, Scope().looking_at(kind))
    if not (isinstance(stat, x.FieldRead) and isinstance(stat.owner, x.Item)):
        raise fault(
            f"{name.text} is not a stat of each {kind.name}",
            name.span,
            f'name one that is declared under "{"kind " if kind.span else ""}{kind.name}"',
        )
    return stat


def check_vote(names: Names, node: tree.Vote, scope: Scope) -> s.Vote:
    voters = check_as(names, node.voters, scope, ListOf(names.ruleset.team))
    candidates = check_expression(names, node.candidates, scope)
    kind = item_kind(candidates, node.candidates.span)
    variable = declare_variable(names, node.name, kind, scope)
    names.note_question(variable.name, kind, None)
    vote = s.Vote(
        node.span, variable, voters, candidates, check_key(names, node.tie_break, scope, kind), None
    )
    for option in node.options:
        if isinstance(option, tree.Usually):
            raise fault(
                "a vote has no usual answer",
                option.span,
                f'leave out ", {option.span.text}": bots vote as "ties going to" says',
            )
        vote.prompt = check_text(names, option.prompt, scope)
    return vote


def check_share(names: Names, node: tree.Share, scope: Scope) -> s.Share:
    amount = check_as(names, node.amount, scope, Basic.NUMBER)
    holders = check_expression(names, node.holders, scope)
    kind = item_kind(holders, node.holders.span)
    source = _stat_of_each(names, node.field, kind)
    require(source, Basic.NUMBER, node.field.span)
    splits = []
    for split in node.splits:
        names.splits.add(split.name.text)
        with names.line():
            if keys := check_keys(names, split.keys, scope, kind):
                splits.append(s.Split(split.name.text, keys))
    evenly = s.Split("Evenly", (x.Key("most", source),))
    return s.Share(
        node.span,
        this_team(names, scope, node.span),
        amount,
        holders,
        source.field,
        tuple(splits or [evenly]),
    )
