"""Python for steps that are about one team, member or thing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from racedsl.codegen.secrecy import (
    secrets_ending,
)
from racedsl.codegen.writer import Frame, Writer
from racedsl.model.kinds import Kind
from racedsl.model.secrets import Extent


@contextmanager
def subject_block(
    w: Writer, frame: Frame, kind: Kind | None, name: str, way_out: str = "raise CutShort"
) -> Iterator[Frame]:
    """Steps about one subject, which end early if its team leaves the game."""
    inner = frame.about(kind, name)
    if w.teams_can_leave and kind and (kind is w.ruleset.team or kind.member):
        playing = f"{name}.playing" if kind is w.ruleset.team else f"{name}.owner.playing"
        # A rule that is written out inside another about the same team can share its test.
        if not (frame.has_left or "").startswith(f"{playing} "):
            was = w.fresh("was")
            w.line(f"{was} = {playing}", runs_on=True)
            inner = replace(inner, has_left=f"{playing} is not {was}", on_leaving=None)
    outer = w.team
    w.team = outer or (name if kind is w.ruleset.team else None)
    with secrets_ending(w, Extent.RULE):
        with w.block("try"):
            yield replace(inner, way_out="raise CutShort" if w.secrets else way_out)
        w.line("except CutShort: pass")
    w.team = outer
