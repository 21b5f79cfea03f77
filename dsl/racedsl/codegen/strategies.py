"""Python for action menus, and for the strategies that answer them and other questions."""

from racedsl.codegen.declarations import allowed_code, function
from racedsl.codegen.expressions import code, guard_code
from racedsl.codegen.writer import Frame, Writer
from racedsl.model.ruleset import NOTHING, Offer, Procedure, Strategy
from racedsl.model.statements import Menu
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.strategies import SPLITS


def write_menus_and_bots(w: Writer) -> None:
    """Comes after every statement, since that is where menus are found."""
    w.line("menus = []")
    for menu in w.menus:
        w.span = menu.span
        pairs = ", ".join(f"({w.name('rule', each)}, {w.name('allowed', each)})" for each in menu.actions)
        facts = ", ".join(
            f"{w.name('rule', each)}: ({w.constant(each)}, {w.name('prospects', each)})"
            for each in menu.actions
        )
        offered = f"lambda it: [action for action, allowed in [{pairs}] if allowed(it)]"
        if menu.optional:
            offered += " + [no_action]"
            facts += f", no_action: ({w.constant(NOTHING)}, lambda it: [])"
        w.line(f"menus.append(LiveMenu({offered}, {{{facts}}}))")
    pickers = [_write_random_picker(w, menu) for menu in w.menus]
    w.line(f"bots = {{{RANDOM!r}: Bot({RANDOM!r}, [{', '.join(pickers)}], {{}})}}")
    for strategy in (None, *w.ruleset.strategies):
        pickers = [_write_picker(w, menu, strategy) for menu in w.menus]
        advice = _write_advice(w, strategy) if strategy else ""
        name = w.constant(strategy.name if strategy else None)
        w.line(f"bots[{name}] = Bot({name}, [{', '.join(pickers)}], {{{advice}}})")


def _write_random_picker(w: Writer, menu: Menu) -> str:
    """It draws as `any_of` does, so that a game goes the same way with a table or without."""
    name = w.fresh("pick")
    always = [w.name("rule", each) for each in menu.actions] + ["no_action"] * menu.optional
    with function(w, name, menu.actions[0].subject) as frame:
        if len(always) == 2 and all(allowed_code(w, each, frame) == "True" for each in menu.actions):
            w.line(f"return {always[0]} if random() < 0.5 else {always[1]}")
        else:
            w.line(f"offered = menus[{w.menus[menu]}].offered(it)")
            w.line("return no_action if offered in ([], [no_action]) else any_of(offered, random)")
    return name


def _write_picker(w: Writer, menu: Menu, strategy: Strategy | None) -> str:
    """The first preferred action that is on offer, or else the first on offer."""
    w.span = strategy.span if strategy else menu.span
    name = w.fresh("pick")
    preferred = [(each.choice, each.guard) for each in (strategy.preferences if strategy else ())]
    with function(w, name, menu.actions[0].subject) as frame:
        for action, guard in [*preferred, *((action, None) for action in menu.actions)]:
            if action is NOTHING and menu.optional:
                w.line(
                    f"if {guard_code(w, guard, frame.about(w.ruleset.team, 'it.owner'))}: return no_action"
                )
            elif isinstance(action, Procedure) and action in menu.actions:
                allowed = allowed_code(w, action, frame)
                w.line(f"if {allowed} and {guard_code(w, guard, frame)}: return {w.name('rule', action)}")
        w.line("return no_action")
    return name


def _write_advice(w: Writer, strategy: Strategy) -> str:
    w.span = strategy.span
    by_question: dict[str, list[str]] = {}
    for preference in strategy.preferences:
        frame = Frame().about(w.ruleset.team, "it").about(preference.about, "about")
        match preference.choice:
            case Procedure():
                continue
            case Offer(name=question):
                answer = "inf"
            case str(split):
                question, answer = SPLITS, w.constant(split)
            case choice:
                question, answer = preference.question or "", code(w, choice, frame)
        by_question.setdefault(question, []).append(
            f"if {guard_code(w, preference.guard, frame)}: yield {answer}"
        )
    entries = []
    for question, answers in by_question.items():
        name = w.fresh("advice")
        with w.block(f"def {name}(it, chance, about)"):
            for line in answers:
                w.line(line)
        entries.append(f"{w.constant(question)}: {name}")
    return ", ".join(entries)
