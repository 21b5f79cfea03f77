"""Python for changing a stat: bounds, caches, narration and the triggers that follow."""

from collections.abc import Iterable
from dataclasses import replace

from racedsl.analysis.constants import NotConstant, constant_value
from racedsl.analysis.effort import STEP, effort_of
from racedsl.analysis.reads import reads_of
from racedsl.codegen.expressions import code, team_code
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.built_ins import BuiltInField
from racedsl.model.expressions import Expression
from racedsl.model.kinds import Field, Ladder
from racedsl.model.ruleset import Given

_SMALL = 10**9


def bounds(w: Writer, piece: str, field: Field) -> tuple[str | None, str | None]:
    """The lowest and highest values that the field can hold."""
    if isinstance(field.type, Ladder):
        return "0", str(len(field.type.rungs) - 1)
    if not field.track:
        return None, None

    def bound(expression: Expression | None, suffix: str) -> str:
        try:
            if expression:
                return w.constant(constant_value(expression))
        except (NotConstant, ArithmeticError):
            pass
        return f"{piece}.{w.slot(field)}_{suffix}"

    start = bound(None if field.given else field.start, "start")
    end = bound(field.track.end, "end") if field.track.end else None
    return (start, end) if field.track.direction == "up" else (end, start)


def write_change(
    w: Writer,
    piece: str,
    field: Field,
    value: str,
    told_in: Frame | None = None,
    *,
    is_set: bool = False,
    grows: bool = False,
) -> None:
    """With a frame, narrated rules tell of the change. `grows` says that it could pass the longest number."""
    slot = f"{piece}.{w.slot(field)}"
    w.changed.add(field)
    if w.narrated and told_in:
        w.line(f"before = {slot}")
    low, high = bounds(w, piece, field)
    is_within = value.isdigit() and all(
        bound is None or (bound.isdigit() and sign * (int(value) - int(bound)) >= 0)
        for bound, sign in ((low, 1), (high, -1))
    )
    if (low or high or grows) and (w.narrated or not is_within):
        w.line(f"value = {value}")
        # Comparing small numbers is much quicker than a call.
        ends = [
            f"{bound or 'sized_number(value)'} if value {sign} {bound or small} else "
            for bound, sign, small in ((low, "<", -_SMALL), (high, ">", _SMALL))
            if bound or grows
        ]
        value = "".join(ends) + "value"
    thresholds = sorted(w.caches.thresholds[field])
    w.line(f"{slot}, replaced = {value}, {slot}" if thresholds else f"{slot} = {value}")
    write_staleness(w, piece, field)
    write_crossing(w, piece, field, " or ".join(f"(replaced < {at}) != ({slot} < {at})" for at in thresholds))
    if w.narrated and told_in:
        wanted = "value != before" if is_set and field.track else False
        w.line(f"narrator.changed({piece}, {w.constant(field)}, before, {team_code(w, told_in)}, {wanted})")


def write_staleness(w: Writer, piece: str, changed: Field, *, is_team: bool = False) -> None:
    stale = w.caches.stale_after[changed]
    team = piece if is_team or changed.kind is w.ruleset.team else f"{piece}.owner"
    if slots := [f"{team}.{w.slot(each)}" for each in stale if each in w.caches.in_slots]:
        w.line(" = ".join([*slots, "None"]))
    for each in stale:
        if each in w.caches.in_tables:
            w.line(f"{w.name('kept', each)}.clear()")


def write_crossing(w: Writer, member: str, changed: Field, has_crossed: str) -> None:
    if slots := [f"{member}.owner.{w.slot(each)}" for each in w.caches.stale_at_thresholds[changed]]:
        w.line(f"if {has_crossed}: {' = '.join(slots)} = None")


def write_forgetting(w: Writer) -> None:
    for field in w.caches.in_tables:
        w.line(f"{w.name('kept', field)}.clear()")


def write_undoing(w: Writer, piece: str, field: Field, key: str, undone: str, restored: str) -> None:
    """Have a change undone when `rounds` have passed. `restored` reads `piece` and `undone`."""
    with w.block(f"def undo(piece={piece}, undone={undone})"):
        if w.narrated:
            w.line("narrator.cause = 'worn off'")
        write_change(w, "piece", field, restored, Frame())
        write_triggers(w, None, [field])
    w.line(f"turns.last({key}, {piece}, {w.constant(field)}, rounds, undo)")


def write_given(w: Writer, given: Given, frame: Frame) -> None:
    value = code(w, given.value, frame)
    match given.target:
        case x.FieldRead(owner=owner, field=field) if field.zone:
            w.line(f"lay_named(g, {value}, {code(w, given.target, frame)}_zone)")
        case x.FieldRead(owner=owner, field=field) if field.built_in:
            team = code(w, owner, frame)
            method = "go_to" if field.built_in is BuiltInField.SPACE else "place_at"
            w.line(f"g.streets.{method}({team}, {value})")
        case x.FieldRead(owner=owner, field=field):
            w.line(f"piece = {code(w, owner, frame)}")
            write_change(w, "piece", field, value)
        case x.Rating(choice=choice, stats=stats):
            for rung, stat in enumerate(stats):
                with w.block(f"if {code(w, choice, frame)} == {rung}"):
                    write_given(w, replace(given, target=stat), frame)
        case _:
            w.line(f"g.round = {value}")


def write_triggers(w: Writer, team: str | None, changed: Iterable[Field] | None) -> bool:
    """Test the triggers that a change to these fields may set off; for None, all. Says whether there are any.

    No fields at all stand for any other event: a card that moves, a team that leaves, or a new round.
    A trigger that reads only its own team is tested for `team` alone, if that is known.
    """
    numbers: Iterable[int] = range(len(w.ruleset.triggers))
    if changed is not None:
        causes: list[Field | None] = [*changed]
        watching = (number for cause in causes or [None] for number in w.watching[cause])
        numbers = sorted({*watching, *w.watching_all})
    before = len(w.lines)
    for trigger in (w.ruleset.triggers[number] for number in numbers):
        reads, test = reads_of(trigger.condition), w.name("trigger", trigger)
        if not trigger.about_team:
            w.line(f"{test}()")
        elif not (reads.local and team):
            w.line(f"for each in g.active: {test}(each)")
        elif team.isidentifier() and effort_of(trigger.condition) * len(w.ruleset.triggers) < STEP:
            # Nearly every test finds that the condition was false, and still is.
            condition = code(w, trigger.condition, Frame().about(w.ruleset.team, team))
            w.line(f"if {team}.{w.name('held', trigger)} or {condition}: {test}({team})")
        else:
            w.line(f"{test}({team})")
    return len(w.lines) > before


def write_exit_test(w: Writer, frame: Frame) -> None:
    """After a step that may have taken the subject's team out of the game."""
    if frame.has_left:
        jump = frame.on_leaving
        w.line(f"if {frame.has_left}: {jump.word if jump and jump.loops == w.loops else frame.way_out}")
