"""Python for the statements that move and play cards, and change lists."""

from racedsl.codegen.expressions import code, team_code, zone_code
from racedsl.codegen.steps.changes import write_change, write_triggers, write_undoing
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import statements as s


def deal_code(w: Writer, deal: s.Deal, frame: Frame) -> str:
    refill = "None"
    if spare := deal.source.field.refill:
        holder = "g.shared" if spare.kind is w.ruleset.shared else code(w, deal.source.owner, frame)
        refill = f"{holder}.{w.slot(spare)}_zone"
    zones = f"{zone_code(w, deal.source, frame)}, {zone_code(w, deal.target, frame)}, {refill}, {deal.up_to}"
    return f"deal(g, {team_code(w, frame)}, {code(w, deal.count, frame)}, {zones})"


def write_card_step(w: Writer, step: s.Put | s.Take | s.Gather | s.Play, frame: Frame) -> bool:
    match step:
        case s.Put(target=target) if target.field.zone:
            cards = f"as_list({code(w, step.things, frame)})"
            w.line(f"put(g, {team_code(w, frame)}, {cards}, {zone_code(w, target, frame)})")
        case s.Put() | s.Take():
            return _write_list_change(w, step, frame)
        case s.Gather():
            w.line(f"walk({zone_code(w, step.zone, frame)}.deck, 5)")
            w.line(f"gather({zone_code(w, step.zone, frame)})")
        case s.Play():
            w.line(f"if effect := {code(w, step.card, frame)}.effect: effect({code(w, step.team, frame)})")
            return True
    return write_triggers(w, None, ())


def _write_list_change(w: Writer, step: s.Put | s.Take, frame: Frame) -> bool:
    field = step.target.field
    w.line(f"piece, things = {code(w, step.target.owner, frame)}, as_list({code(w, step.things, frame)})")
    held = f"piece.{w.slot(field)}"
    w.line(f"earlier = walk({held}, 5)")
    if isinstance(step, s.Take):
        write_change(w, "piece", field, "without(earlier, things)", frame)
        return write_triggers(w, None, [field])
    rounds = code(w, step.rounds, frame) if step.rounds else None
    if rounds:
        w.line(f"rounds = {rounds}")
    after = code(w, step.after, frame) if step.after else None
    write_change(w, "piece", field, f"sized_list(inserted(earlier, things, {after}))", frame)
    if rounds:
        key = f"(piece, {w.constant(field)}, thing)"
        # What was there for good stays for good.
        with w.block("for thing in things"), w.block(f"if thing not in earlier or turns.is_lasting({key})"):
            write_undoing(w, "piece", field, key, "thing", f"without({held}, undone)")
    return write_triggers(w, None, [field])
