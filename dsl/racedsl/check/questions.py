"""Checks the statements that ask something."""

from racedsl.check.calls import subject_for
from racedsl.check.expressions import check_as, check_expression, check_key, check_text
from racedsl.check.lookup import this_team
from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.typing_rules import item_kind, item_type, require
from racedsl.check.variables import declare_variable, named_type, settable
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, ListOf, Type
from racedsl.problems import fault
from racedsl.syntax import tree

Form = s.OneOf | s.SomeOf | s.NumberFrom | s.YesOrNo | s.FreeText


def check_menu(names: Names, node: tree.Menu, scope: Scope) -> s.Menu:
    team = this_team(names, scope, node.span)
    if "GM" in node.chooser:
        raise fault("a team chooses its own actions", node.span, 'write "choose"')
    actions = []
    for name in node.actions:
        with names.line():
            action = names.find(name, names.procedures, "an action")
            if action.word != "action":
                hint = f'declare it with "action {action.name}"'
                raise fault(f"{action.name} is a {action.word}, not an action", name.span, hint)
            if action in actions:
                raise fault(f"{action.name} is listed twice", name.span)
            subject_for(action, scope, name.span)
            actions.append(action)
    if not actions:
        raise SwitchedOff
    return s.Menu(node.span, team, tuple(actions), "secretly" in node.chooser)


def check_question(names: Names, node: tree.Question, scope: Scope) -> s.Ask:
    team = scope.subject_of(names.ruleset.team)
    gm_answers = scope.gm_answers or "GM" in node.chooser or team is None
    form, type_ = _form(names, node.form, scope)
    audience = Audience.EVERYONE
    if "secretly" in node.chooser:
        audience = Audience.GM if gm_answers else Audience.TEAM
    variable = declare_variable(names, node.form.name, type_, scope, audience)
    names.questions[variable.name] = type_
    ask = s.Ask(node.span, variable, form, team, gm_answers, prompt=None, usually=None)
    for option in node.options:
        if isinstance(option, tree.Asking):
            ask.prompt = check_text(names, option.prompt, scope)
        else:
            ask.usually = check_as(names, option.answer, scope, type_)
    return ask


def _form(
    names: Names, node: tree.OneOf | tree.SomeOf | tree.NumberFrom | tree.AnswerAs, scope: Scope
) -> tuple[Form, Type]:
    match node:
        case tree.OneOf():
            options = _options(names, node.options, scope)
            return s.OneOf(options), item_type(options, node.options.span)
        case tree.SomeOf():
            options = _options(names, node.options, scope)
            count = check_as(names, node.count, scope, Basic.NUMBER)
            return s.SomeOf(options, count, exactly=not node.up_to), ListOf(
                item_type(options, node.options.span)
            )
        case tree.NumberFrom():
            low, high = (check_as(names, end, scope, Basic.NUMBER) for end in (node.low, node.high))
            return s.NumberFrom(low, high), Basic.NUMBER
    match named_type(names, node.type):
        case Basic.YES_NO:
            return s.YesOrNo(), Basic.YES_NO
        case Basic.TEXT:
            return s.FreeText(), Basic.TEXT
    hint = f"for a number, give its bounds: choose {node.name.text} from 1 to 10"
    raise fault('"as" asks for "yes or no", or for "text"', node.type.span, hint)


def _options(names: Names, node: tree.Expression, scope: Scope) -> x.Expression:
    if isinstance(node, tree.Name) and (ladder := names.ladders.get(node.text)):
        return x.Constant(ListOf(ladder), tuple(range(len(ladder.rungs))))
    return check_expression(names, node, scope)


def check_share(names: Names, node: tree.Share, scope: Scope) -> s.Share:
    amount = check_as(names, node.amount, scope, Basic.NUMBER)
    holders = check_expression(names, node.holders, scope)
    kind = item_kind(holders, node.holders.span)
    source = settable(names, node.field, Scope().looking_at(kind))
    require(source, Basic.NUMBER, node.field.span)
    if not isinstance(source.owner, x.Item):
        raise fault(f"{source.field.name} is not a stat of each {kind.name}", node.field.span)
    splits = []
    for split in node.splits:
        names.splits.add(split.name.text)
        with names.line():
            splits.append(
                s.Split(split.name.text, tuple(check_key(names, key, scope, kind) for key in split.keys))
            )
    evenly = s.Split("Evenly", (x.Key("most", source),))
    return s.Share(
        node.span,
        this_team(names, scope, node.span),
        amount,
        holders,
        source.field,
        tuple(splits or [evenly]),
    )
