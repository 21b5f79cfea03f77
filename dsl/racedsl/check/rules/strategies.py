"""Checks bots' strategies."""

from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.values.card_names import card_name
from racedsl.check.values.expressions import check_expression, check_guard
from racedsl.check.values.typing_rules import as_list, fits, require
from racedsl.diagnostics.problems import fault
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic
from racedsl.model.ruleset import NOTHING, Offer, Preference, Procedure, Strategy
from racedsl.syntax import tree


def check_strategy(names: Names, node: tree.Strategy, origin: str | None) -> Strategy:
    strategy = Strategy(name=node.name.text, span=node.name.span, origin=origin)
    for line in node.preferences:
        with names.line(line.question, line.choice):
            strategy.preferences.append(_preference(names, line))
    return names.noted(strategy, node.notes)


def _preference(names: Names, node: tree.Preference) -> Preference:
    scope = Scope().about(names.ruleset.team)
    at_a_roll = scope.knowing({"chance": x.FactRead(Basic.CHANCE, x.Fact.CHANCE)})
    if node.question:
        answers = names.questions | dict.fromkeys(names.offers, (Basic.NUMBER, None))
        if node.question.text not in answers and names.has_mistakes:
            # The line that asks it may be among those already reported.
            raise SwitchedOff
        wanted, about = names.find(node.question, answers, "a question")
        scope = at_a_roll if node.question.text in names.offers else scope.about(about)
        if called := card_name(names, node.choice, scope, wanted):
            answer: x.Expression = x.CardsCalled(as_list(wanted), str(called.value))
        else:
            answer = check_expression(names, node.choice, scope, wanted)
        if not fits(as_list(answer.type), as_list(wanted)):
            require(answer, wanted, node.choice.span)
        return Preference(node.span, answer, node.question.text, check_guard(names, node.guard, scope), about)
    known = names.procedures.keys() | names.offers.keys() | names.splits
    if not isinstance(node.choice, tree.Name) or node.choice.text in names.cards.keys() - known:
        question = "Chosen" if isinstance(node.choice, tree.Name) else "Bid"
        raise fault(
            "I can't tell which question this answers",
            node.choice.span,
            f'add "as" and the name that follows "choose": prefer {node.choice.span.text} as {question}',
        )
    choices: dict[str, Procedure | Offer | str] = {name: name for name in sorted(names.splits)}
    choices |= names.offers | {"nothing": NOTHING}
    choices |= {name: each for name, each in names.procedures.items() if each.word == "action"}
    choice = names.find(node.choice, choices, "an action, offer or split")
    if isinstance(choice, Procedure) and choice.subject:
        scope = Scope().about(choice.subject)
    return Preference(
        node.span,
        choice,
        None,
        check_guard(names, node.guard, at_a_roll if isinstance(choice, Offer) else scope),
    )
