"""Python classes for a Ruleset's kinds, and the functions that start, derive and read their fields."""

from racedsl.analysis.effort import effort_of
from racedsl.codegen.declarations import function
from racedsl.codegen.expressions import code, field_code, item_frame
from racedsl.codegen.steps.changes import write_forgetting
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Field, Kind
from racedsl.model.operators import Op
from racedsl.model.ruleset import Offer, Procedure

CLASS = "Kind"


def all_kinds(w: Writer) -> list[Kind]:
    return [w.ruleset.team, w.ruleset.shared, w.ruleset.place, w.ruleset.stretch, *w.ruleset.kinds]


def write_kinds(w: Writer) -> None:
    kinds = all_kinds(w)
    fields = list(dict.fromkeys(field for kind in kinds for field in kind.fields.values()))
    for kind in kinds:
        _write_class(w, kind)
    for field in fields:
        if field.formula:
            _write_derived(w, field)
    with w.block("def forget()"):
        write_forgetting(w)
    stale = (
        f"{w.constant(zone)}: [{', '.join(w.name('kept', each) for each in w.caches.stale_when_laid(zone))}]"
        for zone in fields
        if zone.zone
    )
    w.line(f"stale_when_laid = {{{', '.join(stale)}}}")

    def for_each_field(name: str, python: dict[Field, str]) -> None:
        w.line(f"{name} = {{}}")
        for field, value in python.items():
            w.span = field.span
            w.line(f"{name}[{w.constant(field)}] = lambda it: {value}")

    frames = {field: Frame().about(field.kind, "it") for field in fields}
    for_each_field("readers", {field: field_code(w, "it", field, field.kind) for field in fields})
    for_each_field("starts", {field: code(w, field.start, frames[field]) for field in fields if field.start})
    ends = {field: field.track.end for field in fields if field.track}
    for_each_field("ends", {field: code(w, end, frames[field]) for field, end in ends.items() if end})
    w.line("requirements = {}")
    for kind in kinds:
        frame = Frame().about(kind, "it")
        tests = (
            f"(lambda it: {code(w, test, frame)}, {w.constant(reason)})" for test, reason in kind.requirements
        )
        w.line(f"requirements[{w.constant(kind)}] = [{', '.join(tests)}]")
    w.span = None
    w.line(f"slots = {w.constant({field: w.slot(field) for field in fields if field.stored})}")
    w.line(f"classes = {{{', '.join(f'{w.constant(kind)}: {w.name(CLASS, kind)}' for kind in kinds)}}}")
    w.line(f"cached_slots = {[w.slot(field) for field in w.caches.in_slots]}")
    w.line(f"changing = {w.constant(frozenset(w.changed))}")
    _write_remember(w, kinds)


def _blank_slots(w: Writer, kind: Kind) -> list[str]:
    """The slots that the engine keeps for itself: cached values, triggers' flags, and once-only uses."""
    if kind is w.ruleset.shared:
        return [w.name("held", trigger) for trigger in w.ruleset.triggers if not trigger.about_team]
    if kind is not w.ruleset.team:
        return []
    flags = [w.name("held", trigger) for trigger in w.ruleset.triggers if trigger.about_team]
    limited: list[Procedure | Offer] = [*w.ruleset.procedures, *w.ruleset.offers]
    return [
        *map(w.slot, w.caches.in_slots),
        *flags,
        *(w.name("used", each) for each in limited if each.once_per),
    ]


def _write_class(w: Writer, kind: Kind) -> None:
    base = "Piece" if kind.span or kind is w.ruleset.shared else kind.name.capitalize()
    stored = [field for field in kind.fields.values() if field.stored]
    ends = [f"{w.slot(field)}_{end}" for field in stored if field.track for end in ("start", "end")]
    ends += [f"{w.slot(field)}_zone" for field in stored if field.zone]
    w.span = kind.span
    with w.block(f"class {w.name(CLASS, kind)}({base})"):
        w.line(f"__slots__ = {[*map(w.slot, stored), *ends, *_blank_slots(w, kind)]}")
        with w.block("def __init__(it)"):
            for slot in _blank_slots(w, kind):
                w.line(f"it.{slot} = None")
        if naming := kind.fields.get("Name"):
            w.line(f"def __str__(it): return str({field_code(w, 'it', naming, kind)})")


def _write_derived(w: Writer, field: Field) -> None:
    assert field.formula
    w.span = field.span
    with function(w, w.name("derive", field), field.kind) as frame:
        w.line(f"return {code(w, field.formula, frame)}")
    if field in w.caches.in_tables:
        w.line(f"{w.name('kept', field)} = Kept({w.name('derive', field)})")
    if field in w.caches.in_slots:
        with function(w, w.name("refresh", field), field.kind) as frame:
            _write_value(w, field.formula, frame)
            w.line(f"it.{w.slot(field)} = value")
            w.line("return value")


def _write_value(w: Writer, formula: x.Expression, frame: Frame) -> None:
    """Set `value`. The commonest sums over members are loops, which start sooner than a comprehension."""
    match formula:
        case x.Operation(op=Op.TOTAL, operands=(x.Projection(source=source, value=inner),)) if (
            inner.type is Basic.NUMBER
        ):
            start, each_pass = "0", "value += {inner}"
        case x.Selection(source=source, key=x.Key(word="whose", measure=inner)):
            start, each_pass = "[]", "if {inner}: value.append({item})"
        case _:
            w.line(f"value = {code(w, formula, frame)}")
            return
    item, within = item_frame(w, source, frame)
    w.line(f"value, items = {start}, {code(w, source, frame)}")
    w.line(f"budget.left -= len(items) * {effort_of(inner)}")
    w.line("if budget.left < 0: budget.top_up()")
    with w.block(f"for {item} in items"):
        w.line(each_pass.format(inner=code(w, inner, within), item=item))


def _write_remember(w: Writer, kinds: list[Kind]) -> None:
    """`remember(pieces)` gives a function that puts them all back as they are now."""
    saved = {}
    with w.block("def remember(pieces)"):
        for kind in kinds:
            slots = [
                w.slot(field)
                for field in kind.fields.values()
                if field in w.changed or field.zone or (w.ruled and field.stored)
            ] + _blank_slots(w, kind)
            slots += ["zone", "owner"] if any(deck.kind is kind for deck in w.ruleset.decks) else []
            if slots:
                name, row = w.fresh("saved"), f"it, {', '.join(f'it.{slot}' for slot in slots)}"
                saved[name] = row
                w.line(f"{name} = [({row}) for it in pieces if type(it) is {w.name(CLASS, kind)}]")
        with w.block("def restore()"):
            for name, row in saved.items():
                w.line(f"for {row} in {name}: pass")
            write_forgetting(w)
        w.line("return restore")
