"""Checks the uses of rules, checks and tables."""

from racedsl.analysis.survey import Survey
from racedsl.check.names import Names, Scope
from racedsl.check.values.expressions import check_amount, check_as, check_optional
from racedsl.check.values.variables import declare_variable
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import ListOf, Type, describe
from racedsl.model.ruleset import Check, Headed, Table
from racedsl.syntax import tree


def check_call(names: Names, node: tree.Call, scope: Scope) -> s.Call:
    procedure = names.find(node.name, names.procedures, "a rule")
    subject = subject_for(procedure, scope, node.span) if procedure.subject else None
    return s.Call(node.span, procedure, subject, _arguments(names, node, scope, procedure))


def check_roll_on(names: Names, node: tree.RollOn, scope: Scope) -> s.RollOn:
    table = names.find(node.call.name, names.tables, "a table")
    return s.RollOn(
        node.span, table, subject_for(table, scope, node.span), _arguments(names, node.call, scope, table)
    )


def check_make(names: Names, node: tree.Make, scope: Scope) -> s.Make:
    check = names.find(node.call.name, names.checks, "a check")
    assert check.subject
    subject = check_optional(names, node.roller, scope, check.subject) or subject_for(check, scope, node.span)
    if not check.contest:
        return s.Make(
            node.span, check, subject, _arguments(names, node.call, scope, check), None, scope.within
        )
    opponent, *arguments = _arguments(names, node.call, scope, check, ("against", "Rival", check.subject))
    return s.Make(node.span, check, subject, tuple(arguments), opponent, scope.within)


def check_hold(names: Names, node: tree.Hold, scope: Scope) -> s.Hold:
    check = names.find(node.contest, names.checks, "a contest")
    assert check.subject
    if not check.contest or check.parameters:
        raise fault(
            f"{check.name} can't be held among many",
            node.contest.span,
            'that takes a "contest" with nothing after its name, such as "contest Initiative"',
        )
    names.held.append((check, node.span))
    entrants = check_as(names, node.entrants, scope, ListOf(check.subject))
    return s.Hold(node.span, declare_variable(names, node.name, entrants.type, scope), check, entrants)


def require_outcomes_run(names: Names) -> None:
    """A contest that is held only puts its entrants in order, so its outcomes need a "make" somewhere."""
    # Language 1 passed over them.
    held = [(check, span) for check, span in names.held if check.outcomes and span.source.language > 1]
    if not held or names.has_mistakes:
        return
    made = {each.check for each in Survey(names.ruleset).each(s.Make)}
    for check, span in held:
        with names.line():
            if check not in made:
                hint = 'delete them, and put the steps below this line, as in "for the first of Order"'
                raise fault(f'the outcomes of {check.name} never run, since "hold" has none', span, hint)


def subject_for(declared: Headed, scope: Scope, span: Span) -> x.Expression:
    assert declared.subject
    if subject := scope.subject_of(declared.subject):
        return subject
    loop = "each team in turn" if declared.subject.built_in else f"each {declared.subject.name} in ..."
    title = f"{declared.name} is about {describe(declared.subject)}, and none is in view here"
    raise fault(title, span, f'put this line under "{loop}" or "for ..."')


def _arguments(
    names: Names, node: tree.Call, scope: Scope, declared: Headed, *leading: tuple[str, str, Type]
) -> tuple[x.Expression, ...]:
    # A check's odds are worked out beforehand, so nothing that it is given may be rolled.
    check = check_as if isinstance(declared, Check) else check_amount
    wanted = [
        *leading,
        *((each.preposition, each.variable.name, each.variable.type) for each in declared.parameters),
    ]
    if [each.preposition for each in node.arguments] != [preposition for preposition, _, _ in wanted]:
        form = " ".join([declared.name, *(f"{preposition} {name}" for preposition, name, _ in wanted)])
        title = (
            "needs something more" if len(node.arguments) < len(wanted) else "is not used with these words"
        )
        verb = "make " if isinstance(declared, Check) else "roll on " if isinstance(declared, Table) else ""
        raise fault(f"{declared.name} {title}", node.span, f"write it like this: {verb}{form}")
    return tuple(
        check(names, given.value, scope, type_)
        for given, (_, _, type_) in zip(node.arguments, wanted, strict=True)
    )
