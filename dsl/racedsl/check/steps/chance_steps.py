"""Checks the steps that roll plain dice, or pick at random."""

from racedsl.check.names import Names, Scope, SwitchedOff
from racedsl.check.values.expressions import check_as, check_expression
from racedsl.check.values.typing_rules import item_type
from racedsl.check.values.variables import declare_variable
from racedsl.diagnostics.problems import fault
from racedsl.model import statements as s
from racedsl.model.kinds import Basic, ListOf, SymbolDie
from racedsl.syntax import tree


def check_chance_step(
    names: Names, node: tree.Roll | tree.RollSeveral | tree.Reroll | tree.PickAtRandom, scope: Scope
) -> s.Statement:
    dice = {name: each for name, each in names.ladders.items() if isinstance(each, SymbolDie)}
    match node:
        case tree.Roll(dice=tree.Name(text=die)) if die in dice:
            return s.RollSymbols(
                node.span, declare_variable(names, node.name, dice[die], scope), dice[die], None
            )
        case tree.Roll():
            rolled = check_as(names, node.dice, scope, Basic.DICE)
            variable = declare_variable(names, node.name, Basic.NUMBER, scope)
            return s.Roll(node.span, variable, rolled)
        case tree.RollSeveral():
            symbols = names.find(node.die, dice, "a die with symbols")
            count = check_as(names, node.count, scope, Basic.NUMBER)
            variable = declare_variable(names, node.name, ListOf(symbols), scope)
            return s.RollSymbols(node.span, variable, symbols, count)
        case tree.Reroll(name=name):
            if isinstance(scope.variables.get(name.text), SwitchedOff):
                raise SwitchedOff
            if name.text not in scope.rolls:
                hint = f'write "roll 2d6 as {name.text}" first; a check needs an offer that "gives a reroll"'
                raise fault(f'no roll above this line is called "{name.text}"', name.span, hint)
            return s.Reroll(node.span, scope.rolls[name.text])
        case tree.PickAtRandom():
            options = check_expression(names, node.options, scope)
            item = item_type(options, node.options.span)
            return s.PickAtRandom(node.span, declare_variable(names, node.name, item, scope), options)
