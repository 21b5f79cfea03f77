"""Python through which the GM's rulings reach the rules."""

from racedsl.codegen.pieces import all_kinds
from racedsl.codegen.steps.changes import write_change, write_triggers
from racedsl.codegen.writer import Writer
from racedsl.model.kinds import Basic, Field, Kind, Ladder, ListOf
from racedsl.model.ruleset import Headed


def write_rulings(w: Writer) -> None:
    ruleset = w.ruleset
    w.span = None
    actions = (
        f"{w.constant(each)}: ({w.name('allowed', each)}, {w.name('rule', each)})"
        for each in ruleset.procedures
        if each.word == "GM action"
    )
    w.line(f"gm_actions = {{{', '.join(actions)}}}")
    w.line("setters, usable, test_triggers = {}, {}, None")
    if not w.ruled:
        return
    changed_by_rules = set(w.changed)
    for field in dict.fromkeys(field for kind in all_kinds(w) for field in kind.fields.values()):
        if _can_be_set(field):
            with w.block("def setter(piece, new)"):
                write_change(w, "piece", field, "new")
            w.line(f"setters[{w.constant(field)}] = setter")
    w.changed = changed_by_rules
    rules: list[tuple[str, Headed]] = [("table", each) for each in ruleset.tables]
    rules += [("rule", each) for each in ruleset.procedures if each.word != "GM action"]
    for word, rule in rules:
        takes_numbers = all(each.variable.type is Basic.NUMBER for each in rule.parameters)
        if takes_numbers and rule.subject in (None, ruleset.team):
            w.line(f"usable[{w.constant(rule)}] = {w.name(word, rule)}")
    with w.block("def test_triggers()"):
        write_triggers(w, None, None)


def _can_be_set(field: Field) -> bool:
    if not field.stored or field.zone or field.members or field.contents:
        return False
    if isinstance(field.type, ListOf):
        return isinstance(field.type.item, Ladder | Kind)
    return field.type is not Basic.HAND
