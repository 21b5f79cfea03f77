"""Python functions for a Ruleset's rules, checks, offers, tables, triggers and formulas."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from racedsl.engine.generate.changes import write_exit_test, write_triggers
from racedsl.engine.generate.expressions import code
from racedsl.engine.generate.rolls import chance_code, heard_by, prospect_code, write_draw
from racedsl.engine.generate.statements import subject_block, write_block, write_outcomes
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model.expressions import Variable
from racedsl.model.kinds import Kind
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Check, Formula, Headed, Offer, Passage, Procedure, Table, Trigger


@contextmanager
def function(
    w: Writer, name: str, subject: Kind | None, variables: Sequence[Variable] = ()
) -> Iterator[Frame]:
    """A function that only works something out."""
    names = {variable: w.fresh("given") for variable in variables}
    with w.block(f"def {name}({', '.join(['it'] * bool(subject) + list(names.values()))})"):
        yield Frame(variables=names).about(subject, "it")


@contextmanager
def steps(w: Writer, name: str, subject: Kind | None, variables: Sequence[Variable] = ()) -> Iterator[Frame]:
    """A function of statements, which returns if its subject's team leaves the game."""
    with (
        function(w, name, subject, variables) as frame,
        subject_block(w, frame, subject, "it", "return") as inner,
    ):
        yield inner


def _inputs(declared: Headed) -> list[Variable]:
    return [parameter.variable for parameter in declared.parameters]


def write_formula(w: Writer, formula: Formula) -> None:
    w.span = formula.span
    with function(w, w.name("formula", formula), None, formula.inputs) as frame:
        w.line(f"return {code(w, formula.value, frame)}")


def write_procedure(w: Writer, procedure: Procedure) -> None:
    w.span = procedure.span
    with steps(w, w.name("rule", procedure), procedure.subject, _inputs(procedure)) as frame:
        w.count(procedure.name, procedure.word, procedure.span)
        passages = [
            *(hook.block for hook in procedure.before),
            procedure.block,
            *(hook.block for hook in procedure.after),
        ]
        for place, block in enumerate(passages, 1):
            if len(passages) == 1:
                write_block(w, block, frame, last=True)
                continue
            # A question with no answers ends its own passage, and not those around it.
            with w.block("try"):
                write_block(w, block, frame, last=place == len(passages))
            with w.block("except CutShort"):
                write_exit_test(w, frame)
    if "action" in procedure.word:
        _write_action_facts(w, procedure)


def allowed_code(w: Writer, action: Procedure, frame: Frame) -> str:
    tests = [code(w, requirement, frame) for requirement in action.requirements]
    if opening := action.opening_choice:
        tests.append(code(w, opening[1].options, frame))
    return " and ".join(tests) or "True"


def _write_action_facts(w: Writer, action: Procedure) -> None:
    """Whether it is on offer, its chance, and its prospects."""
    w.span = action.span
    with function(w, w.name("allowed", action), action.subject) as frame:
        w.line(f"return {allowed_code(w, action, frame)}")
    make, frame = action.declared_check, Frame().about(action.subject, "it")
    chance, prospects = "1.0", "[]"
    if make and (opening := action.opening_choice):
        ask, form = opening
        options, frame = code(w, form.options, frame), frame.knowing({ask.variable: "option"})
        chance = f"max([{chance_code(w, make, frame)} for option in {options}], default=0.0)"
        label = f"shown(option, {w.constant(ask.variable.type)})"
        prospects = f"[each for option in {options} for each in {prospect_code(w, make, frame, label)}]"
    elif make:
        chance, prospects = chance_code(w, make, frame), prospect_code(w, make, frame, "''")
    with function(w, w.name("chance", action), action.subject):
        w.line(f"return {chance}")
    with function(w, w.name("prospects", action), action.subject):
        w.line(f"return {prospects if w.narrated else '[]'}")


def write_check(w: Writer, check: Check) -> None:
    known = [*_inputs(check), check.margin, *(offer.taken for offer in w.ruleset.offers)]
    for result in dict.fromkeys(outcome.result for outcome in check.outcomes):
        w.span = check.span
        with steps(w, w.name("outcome", (check, result)), check.subject, known) as frame:
            write_outcomes(w, check.outcomes, result, frame)


def write_offer(w: Writer, offer: Offer) -> None:
    w.span = offer.span
    frame = Frame().about(offer.subject, "it")
    allowed = " and ".join(code(w, requirement, frame) for requirement in offer.requirements) or "True"
    times = f"lambda it: {code(w, offer.most, frame) if offer.most else 1} if {allowed} else 0"
    with steps(w, w.name("pay", offer), offer.subject) as paying:
        w.count(offer.name, "offer", offer.span)
        write_block(w, offer.cost, paying, last=True)
    w.span = offer.span
    bonus = f"lambda it: {code(w, offer.bonus.amount, frame)}"
    w.line(
        f"{w.name('offer', offer)} = LiveOffer({w.constant(offer)}, {times}, {bonus}, {w.name('pay', offer)})"
    )


def write_table(w: Writer, table: Table) -> None:
    w.span = table.span
    with steps(w, w.name("table", table), table.subject, _inputs(table)) as frame:
        w.line(f"dice = {code(w, table.dice, frame)}")
        write_draw(w, "dice", "total", "throw")
        for row in table.rows:
            w.span = row.span
            within = (
                f"{row.low} <= " * (row.low is not None)
                + "total"
                + f" <= {row.high}" * (row.high is not None)
            )
            with w.block(f"if {within}"):
                w.count(table.name, row.span.text, row.span)
                text = f"' '.join([{', '.join(code(w, each, frame) for each in row.texts)}])"
                audience = heard_by(reads_of(table.dice, *row.texts))
                w.tell("Rolled", w.constant(table.name), "dice", "throw", text, about="it", audience=audience)
                write_block(w, row.effects, frame, last=True)
                w.line("return")
        w.span = table.span
        w.line(f"raise RuleError({w.constant(f'{table.name} has no row for ')} + str(total))")


def write_trigger(w: Writer, trigger: Trigger) -> None:
    """The flag holds whether the condition was true when last tested."""
    w.span = trigger.passage.span
    subject = w.ruleset.team if trigger.about_team else None
    flag = f"{'it' if subject else 'g'}.{w.name('held', trigger)}"
    fire = w.name("fire", trigger)
    with function(w, w.name("trigger", trigger), subject) as frame:
        w.line(f"if not {code(w, trigger.condition, frame)}: {flag} = False")
        with w.block(f"elif not {flag}" + " and it.playing" * trigger.about_team):
            w.line(f"{flag} = True")
            w.line(f"{fire}({'it' * trigger.about_team})")
    with steps(w, fire, subject) as frame:
        w.count(trigger.passage.span.line_text.strip(), "trigger", trigger.passage.span)
        write_block(w, trigger.passage.block, frame, last=True)


def write_order_of_play(w: Writer) -> None:
    ruleset = w.ruleset
    w.span = None
    with w.block("def settle()"):
        write_triggers(w, None, None)
    with w.block("def set_up()"):
        _write_passages(w, ruleset.setup)
        w.line("settle()")
    with w.block("def play_round()"):
        w.line("g.round += 1")
        w.tell("RoundBegan", "g.round")
        write_triggers(w, None, ())
        _write_passages(w, [ruleset.round] if ruleset.round else [])
        w.tell("RoundEnded", "g.round")
    with w.block("def end()"):
        _write_passages(w, ruleset.ending)


def _write_passages(w: Writer, passages: Sequence[Passage]) -> None:
    for passage in passages:
        with subject_block(w, Frame(), None, "") as frame:
            write_block(w, passage.block, frame, last=True)
