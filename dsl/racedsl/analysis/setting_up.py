"""What set-up changes, and which of that rests on luck, a choice or a secret."""

from collections.abc import Iterable
from typing import Final

from racedsl.analysis.call_graph import Rule, rules_used_by, steps_of
from racedsl.analysis.effects import effects_of, inputs_of, is_luck_or_choice
from racedsl.analysis.reads import reads_of
from racedsl.model import statements as s
from racedsl.model.ruleset import Procedure, Ruleset

POSITION: Final = "position"
"""Stands among the stats for where the teams are on the course."""


class SetUp:
    def __init__(self, ruleset: Ruleset) -> None:
        self.changed: set[object] = set()
        self.unsure: set[object] = set()
        """Stats, and the names that steps give to values."""
        self._ruleset = ruleset
        self._cut_short = False
        # A loop may carry doubt back to an earlier step.
        doubts = -1
        while doubts < len(self.unsure):
            doubts = len(self.unsure)
            self._seen: set[tuple[Rule, bool]] = set()
            self._follow(steps_of(*ruleset.setup), in_doubt=False)

    def _follow(self, steps: Iterable[s.Statement], *, in_doubt: bool) -> None:
        for step in steps:
            self._step(step, in_doubt=in_doubt or self._cut_short)

    def _step(self, step: s.Statement, *, in_doubt: bool) -> None:
        effects = effects_of(step)
        in_doubt = in_doubt or is_luck_or_choice(step) or self._reads_a_doubt(step)
        written = written_by(step)
        self.changed.update(written)
        if in_doubt:
            self.unsure.update(written, filter(None, [effects.names]))
            self._cut_short |= bool(effects.ends)
        for block in effects.blocks:
            self._follow(block, in_doubt=in_doubt)
        for rule in rules_used_by(step, self._ruleset):
            # Which card is played, or which space is reached, is not followed.
            is_unsure = in_doubt or not isinstance(rule, Procedure)
            if (rule, is_unsure) not in self._seen:
                self._seen.add((rule, is_unsure))
                self._follow(steps_of(rule), in_doubt=is_unsure)

    def _reads_a_doubt(self, step: s.Statement) -> bool:
        reads = reads_of(*inputs_of(step))
        return not self.unsure.isdisjoint(reads.names) or any(
            stat in self.unsure or stat.audience or (stat.built_in and POSITION in self.unsure)
            for stat in (*reads.fields, *(stat for stat, _ in reads.shown))
        )


def written_by(step: s.Statement) -> list[object]:
    effects = effects_of(step)
    return [*effects.changes, *[POSITION] * effects.moves_team]
