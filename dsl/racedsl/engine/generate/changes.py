"""Python for changing a stat: bounds, caches, narration and the triggers that follow."""

from collections.abc import Iterable
from dataclasses import replace

from racedsl.engine.generate.expressions import code, team_code
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model.constants import NotConstant, constant_value
from racedsl.model.expressions import Expression
from racedsl.model.kinds import Field, Ladder
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Given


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
    w: Writer, piece: str, field: Field, value: str, told_in: Frame | None = None, *, is_set: bool = False
) -> None:
    """With a frame, narrated rules tell of the change."""
    slot = f"{piece}.{w.slot(field)}"
    w.changed.add(field)
    if w.narrated and told_in:
        w.line(f"before = {slot}")
    low, high = bounds(w, piece, field)
    if low or high:
        w.line(f"value = {value}")
        value = (
            f"{low} if value < {low} else " * bool(low)
            + f"{high} if value > {high} else " * bool(high)
            + "value"
        )
    w.line(f"{slot} = {value}")
    if stale := w.stale_after[field]:
        team = piece if field.kind is w.ruleset.team else f"{piece}.owner"
        w.line(" = ".join([*(f"{team}.{w.slot(each)}" for each in stale), "None"]))
    if w.narrated and told_in:
        wanted = "value != before" if is_set and field.track else False
        w.line(f"narrator.changed({piece}, {w.constant(field)}, before, {team_code(w, told_in)}, {wanted})")


def write_undoing(w: Writer, piece: str, field: Field, key: str, undone: str, restored: str) -> None:
    """Have a change undone when `rounds` have passed. `restored` reads `piece` and `undone`."""
    with w.block(f"def undo(piece={piece}, undone={undone})"):
        if w.narrated:
            w.line("narrator.cause = 'worn off'")
        write_change(w, "piece", field, restored, Frame())
        write_triggers(w, None, [field])
    w.line(f"g.turns.last({key}, {piece}, {w.constant(field)}, rounds, undo)")


def write_given(w: Writer, given: Given, frame: Frame) -> None:
    value = code(w, given.value, frame)
    match given.target:
        case x.FieldRead(owner=owner, field=field) if field.zone:
            w.line(f"lay_named(g, {value}, {code(w, given.target, frame)}_zone)")
        case x.FieldRead(owner=owner, field=field) if field.built_in:
            team = code(w, owner, frame)
            w.line(f"g.streets.{'go_to' if field.name == 'space' else 'place_at'}({team}, {value})")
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

    A trigger that reads only its own team is tested for `team` alone, if that is known.
    """
    numbers: Iterable[int] = range(len(w.ruleset.triggers))
    if changed is not None:
        numbers = sorted({number for field in (None, *changed) for number in w.watching[field]})
    before = len(w.lines)
    for trigger in (w.ruleset.triggers[number] for number in numbers):
        reads, test = reads_of(trigger.condition), w.name("trigger", trigger)
        if not trigger.about_team:
            w.line(f"{test}()")
        elif reads.local and team:
            w.line(f"{test}({team})")
        else:
            w.line(f"for each in g.active: {test}(each)")
    return len(w.lines) > before


def write_exit_test(w: Writer, frame: Frame) -> None:
    """After a step that may have taken the subject's team out of the game."""
    if frame.has_left:
        w.line(f"if {frame.has_left}: {frame.way_out}")
