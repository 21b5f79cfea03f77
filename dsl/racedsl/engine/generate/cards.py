"""Python for the statements that move and play cards."""

from racedsl.engine.generate.changes import write_change, write_triggers
from racedsl.engine.generate.expressions import code, team_code, zone_code
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import statements as s


def write_card_step(w: Writer, step: s.Deal | s.Put | s.Gather | s.Play, frame: Frame) -> bool:
    match step:
        case s.Deal():
            zones = f"{zone_code(w, step.source, frame)}, {zone_code(w, step.target, frame)}"
            w.line(f"deal(g, {team_code(w, frame)}, {code(w, step.count, frame)}, {zones})")
        case s.Put(target=target) if target.field.zone:
            cards = f"as_list({code(w, step.things, frame)})"
            w.line(f"put(g, {team_code(w, frame)}, {cards}, {zone_code(w, target, frame)})")
        case s.Put(target=target):
            after = code(w, step.after, frame) if step.after else None
            w.line(f"piece = {code(w, target.owner, frame)}")
            reordered = (
                f"inserted(piece.{w.slot(target.field)}, as_list({code(w, step.things, frame)}), {after})"
            )
            write_change(w, "piece", target.field, reordered, frame)
            return write_triggers(w, None, [target.field])
        case s.Gather():
            w.line(f"gather({zone_code(w, step.zone, frame)})")
        case s.Play():
            w.line(f"if effect := {code(w, step.card, frame)}.effect: effect({code(w, step.team, frame)})")
            return True
    return write_triggers(w, None, ())
