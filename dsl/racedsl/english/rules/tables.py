"""The rows of a roll table, and the key to the rules that they name."""

from racedsl.english.grammar.prose import Draft, Sentence, finished, joined, labelled, name
from racedsl.english.grammar.voice import Voice
from racedsl.english.rules.secrecy import veiled
from racedsl.english.steps.statements import instructions, procedure_steps
from racedsl.english.values.expressions import written
from racedsl.model import statements as s
from racedsl.model.ruleset import Procedure, Ruleset, Table, TableRow


def roll_range(row: TableRow) -> str:
    low, high = (str(end).replace("-", "−") for end in (row.low, row.high))
    if row.low is None:
        return f"{high} or less"
    if row.high is None:
        return f"{low}+"
    if row.low == row.high:
        return low
    return f"{low} to {high}" if row.low < 0 else f"{low}–{high}"


def row_texts(row: TableRow, ruleset: Ruleset) -> list[str]:
    return [written(text, Voice(ruleset)) for text in row.texts]


def row_effects(
    row: TableRow, table: Table, ruleset: Ruleset, *, secrets: bool = False
) -> tuple[Sentence, ...]:
    """Just the rules' names where the key explains them all; otherwise the steps."""
    if rules := _keyed(row, table):
        return (Sentence(joined((name(rule.name) for rule in rules), ", ")),)
    steps = finished(instructions(row.effects, Voice(ruleset)))
    return steps if secrets else veiled(steps, ruleset)


def effect_key(table: Table, voice: Voice) -> list[Draft]:
    key = []
    for rule in dict.fromkeys(rule for row in table.rows for rule in _keyed(row, table)):
        key += labelled(name(rule.name), procedure_steps(rule, voice))
    return key


def _keyed(row: TableRow, table: Table) -> list[Procedure]:
    """The row's rules, if it does nothing but hand them the table's own parameters under the same names."""
    own = {each.variable.name: each.variable for each in table.parameters}
    rules = [
        step.procedure
        for step in row.effects
        if isinstance(step, s.Call)
        and list(step.arguments) == [own.get(each.variable.name) for each in step.procedure.parameters]
    ]
    return rules if len(rules) == len(row.effects) else []
