"""Python functions for a Ruleset's rules, checks, offers, triggers and formulas."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter

from racedsl.analysis.effort import STEP, effort_of
from racedsl.analysis.reads import reads_of
from racedsl.cards.patterns import HandRanking, Part
from racedsl.codegen.expressions import code, guard_code, team_code
from racedsl.codegen.rolls.checks import faces_of, results_of
from racedsl.codegen.rolls.foresight import may_change_odds
from racedsl.codegen.rolls.odds import chance_code, prospect_code
from racedsl.codegen.secrecy import secrets_ending, write_opening, write_secret_condition
from racedsl.codegen.steps import calls
from racedsl.codegen.steps.changes import write_forgetting, write_triggers
from racedsl.codegen.steps.outcomes import write_outcomes
from racedsl.codegen.steps.questions import write_loadout
from racedsl.codegen.steps.statements import write_block
from racedsl.codegen.steps.subjects import subject_block
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import statements as s
from racedsl.model.cards import Hands
from racedsl.model.expressions import Holds, Variable
from racedsl.model.kinds import Basic, Kind, Ladder
from racedsl.model.ruleset import Check, Formula, Headed, Offer, Passage, Procedure, Trigger
from racedsl.model.secrets import Extent
from racedsl.runtime.counts import OnSpace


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


def inputs_of(declared: Headed) -> list[Variable]:
    return [parameter.variable for parameter in declared.parameters]


def write_formula(w: Writer, formula: Formula) -> None:
    w.span = formula.span
    with function(w, w.name("formula", formula), None, formula.inputs) as frame:
        w.line(f"return {code(w, formula.value, frame)}")
    reads = reads_of(formula.value)
    if (
        reads.local
        and not reads.fields
        and all(isinstance(each.type, Basic | Ladder) for each in formula.inputs)
    ):
        w.line(f"{w.name('formula', formula)} = lru_cache(1000)({w.name('formula', formula)})")


def write_procedure(w: Writer, procedure: Procedure) -> None:
    w.span = procedure.span
    with steps(w, w.name("rule", procedure), procedure.subject, inputs_of(procedure)) as frame:
        calls.write_procedure(w, procedure, frame)
    if "action" in procedure.word:
        _write_action_facts(w, procedure)


def write_turn_hooks(w: Writer) -> None:
    for name, hooks in (("before_turn", w.ruleset.turn.before), ("after_turn", w.ruleset.turn.after)):
        with steps(w, name, w.ruleset.team) as frame:
            for hook in hooks:
                w.span = hook.span
                w.spend(hook.block)
                with calls.ending_alone(w, frame):
                    calls.write_hook(w, hook, frame, last=False)


def allowed_code(w: Writer, action: Procedure | Offer, frame: Frame) -> str:
    tests = [code(w, requirement, frame) for requirement in action.requirements]
    if action.once_per:
        tests.insert(
            0, f"it.owner.{w.name('used', action)} {'is None' if action.once_per == 'game' else '!= g.round'}"
        )
    match action.block if isinstance(action, Procedure) else ():
        case (s.Ask(form=s.OneOf(options=options)), *_):
            tests.append(code(w, options, frame))
        case (s.Ask(form=s.NumberFrom(low=low, high=high)), *_):
            tests.append(f"{code(w, low, frame)} <= {code(w, high, frame)}")
        case (s.Ask(form=s.Forming(options=cards, hands=hands, patterns=patterns)), *_):
            held = (code(w, Holds(Basic.YES_NO, cards, hands, each), frame) for each in patterns)
            tests.append(f"({' or '.join(held)})")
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
        may_change = may_change_odds(w, action, make, frame) if make and w.narrated else True
        w.line(f"return [] if {may_change} else {prospects}" if w.narrated else "return []")


def write_check(w: Writer, check: Check) -> None:
    w.span = check.span
    if check.grades:
        given = [*inputs_of(check), check.total, faces_of(check), check.aim]
        with function(w, w.name("grade", check), check.subject, given) as frame:
            w.line(f"budget.left -= {sum(map(effort_of, check.grades)) // 4}")
            for place, grade in enumerate(check.grades):
                w.line(f"if {guard_code(w, grade.guard, frame)}: return {place}")
    known = [*inputs_of(check), *results_of(w, check)]
    for result in dict.fromkeys(outcome.result for outcome in check.outcomes):
        w.span = check.span
        with steps(w, w.name("outcome", (check, result)), check.subject, known) as frame:
            w.spend([each for each in check.outcomes if each.result == result])
            write_outcomes(w, check, check.outcomes, result, frame)


def write_offer(w: Writer, offer: Offer) -> None:
    w.span = offer.span
    frame = Frame().about(offer.subject, "it")
    with steps(w, w.name("pay", offer), offer.subject) as paying:
        w.count(offer)
        w.spend(offer.cost)
        calls.write_use(w, offer, frame)
        write_block(w, offer.cost, paying, last=True)
    w.span = offer.span
    facts = (
        allowed_code(w, offer, frame),
        code(w, offer.most, frame) if offer.most else 1,
        code(w, offer.bonus.amount, frame),
    )
    functions = ", ".join(f"lambda it: {fact}" for fact in facts)
    w.line(f"{w.name('offer', offer)} = LiveOffer({w.constant(offer)}, {functions}, {w.name('pay', offer)})")


def write_cards(w: Writer) -> None:
    """The rankings of hands, and each card's effect."""
    for hands in w.ruleset.ladders:
        if isinstance(hands, Hands) and isinstance(ranks := hands.rank.type, Ladder):
            readers = {field: attrgetter(w.slot(field)) for field in hands.rank.kind.fields.values()}
            patterns = [
                [
                    Part(part.count, part.in_a_row, readers[part.alike] if part.alike else None)
                    for part in pattern
                ]
                for pattern in hands.patterns
            ]
            ranking = HandRanking(
                hands.rungs, patterns, hands.size, readers[hands.rank], ranks.rungs, hands.wraps
            )
            w.line(f"{w.name('hands', hands)} = {w.constant(ranking)}")
    w.line("effects = {}")
    shared_lists = (field.contents for field in w.ruleset.shared.fields.values() if field.contents)
    for deck in dict.fromkeys((*w.ruleset.decks, *shared_lists)):
        for card in deck.cards:
            if card.effects:
                with steps(w, w.name("effect", card), w.ruleset.team) as frame:
                    w.count(card)
                    w.spend(card.effects)
                    write_block(w, card.effects, frame, last=True)
                w.line(f"effects[{w.constant(card)}] = {w.name('effect', card)}")


def write_spaces(w: Writer) -> None:
    w.line("spaces = {}")
    for rule in w.ruleset.course.rules if w.ruleset.course else ():
        w.span = rule.sheet.span
        names = [w.fresh("space") if block else "None" for block in (rule.landing, rule.passing)]
        for name, block, deed in zip(
            names, (rule.landing, rule.passing), ("landing", "passing"), strict=True
        ):
            if block:
                with steps(w, name, w.ruleset.team) as frame:
                    w.count(OnSpace(rule, deed))
                    w.spend(block)
                    write_block(w, block, frame, last=True)
                write_opening(w, name)
        w.line(f"spaces[{w.constant(rule)}] = {', '.join(names)}")


def write_trigger(w: Writer, trigger: Trigger) -> None:
    """The flag holds whether the condition was true when last tested."""
    w.span = trigger.passage.span
    subject = w.ruleset.team if trigger.about_team else None
    flag = f"{'it' if subject else 'g.shared'}.{w.name('held', trigger)}"
    fire = w.name("fire", trigger)
    with function(w, w.name("trigger", trigger), subject) as frame:
        # Most games have too few triggers for their tests to be worth counting.
        if effort_of(trigger.condition) * len(w.ruleset.triggers) > 10 * STEP:
            w.spend([trigger.condition])
        w.line(f"if not {code(w, trigger.condition, frame)}: {flag} = False")
        given = "(it,)" if subject else "()"
        w.line(f"elif g.put_off is not None: g.put_off[{w.name('trigger', trigger)}, {given}] = None")
        with w.block(f"elif not {flag} and not g.setting_up" + " and it.playing" * trigger.about_team):
            w.line(f"{flag} = True")
            w.line(f"g.fire({fire}, {given})")
    with steps(w, fire, subject) as frame:
        w.count(trigger)
        w.spend(trigger.passage.block)
        write_secret_condition(w, trigger, team_code(w, frame))
        write_block(w, trigger.passage.block, frame, last=True)
    write_opening(w, fire)


def write_order_of_play(w: Writer) -> None:
    ruleset = w.ruleset
    w.span = None
    with w.block("def set_up()"):
        for field in ruleset.team.fields.values():
            if field.pick:
                write_loadout(w, field)
        w.line("g.setting_up = True")
        _write_passages(w, ruleset.setup)
        w.span = None
        w.line("g.setting_up = False")
        write_triggers(w, None, None)
    with w.block("def play_round()"):
        w.line("g.round += 1")
        write_forgetting(w)
        if w.narrated:
            w.line("narrator.new_round = events.RoundBegan(g.round)")
        if w.watching[None] or w.watching_all:
            w.line("g.round_is_played = False")
            write_triggers(w, None, ())
            w.line("g.round_is_played = True")
        if w.narrated:
            w.line("narrator.begin_round()")
        _write_passages(w, [ruleset.round] if ruleset.round else [])
        if ruleset.counts_turns and w.has_timed_steps:
            w.line("turns.end_round()")
        w.tell("RoundEnded", "g.round")
    with w.block("def end()"):
        _write_passages(w, ruleset.ending)


def _write_passages(w: Writer, passages: Sequence[Passage]) -> None:
    for passage in passages:
        w.span = passage.span
        w.spend(passage.block)
        with secrets_ending(w, Extent.TURN), subject_block(w, Frame(), None, "") as frame:
            write_block(w, passage.block, frame, last=True)
