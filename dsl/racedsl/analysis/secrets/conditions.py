"""What the steps under a secret condition may do before they come into the open."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from racedsl.analysis.call_graph import Rule, blocks_of, rules_used_by
from racedsl.analysis.effects import Ends, effects_of
from racedsl.analysis.survey import survey
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.ruleset import Procedure, Ruleset
from racedsl.model.secrets import Asked, Extent, Level, Secret


class _Where(NamedTuple):
    same_team: bool = True
    only_here: bool = True
    """Nothing else leads to these steps."""
    reach: Extent = Extent.TURN
    """The farthest that a step here can skip to, as seen from the condition."""
    in_a_pass: bool = False
    """A "skip the rest" ends only a rule or pass that lies within the condition."""


def names_the_team(say: s.Say) -> bool:
    """Whether it tells everyone which team is in view."""
    named = (
        part.owner if isinstance(part, x.FieldRead) and part.field.is_name else part
        for part in say.text.parts
    )
    is_named = any(
        isinstance(each, x.OwnerOf) or (isinstance(each, x.Subject) and each.type.is_team) for each in named
    )
    return is_named and not say.audience


class Reach:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        steps = survey(ruleset).steps
        self._uses = Counter(rule for step in steps for rule in rules_used_by(step, ruleset))
        self._sayings = Counter(_words(step) for step in steps if isinstance(step, s.Say))

    def of_condition(
        self,
        level: Level,
        blocks: Sequence[Sequence[s.Statement]],
        rules: Sequence[Rule] = (),
        rest: Sequence[s.Statement] = (),
        *,
        is_a_loop: bool = False,
    ) -> Secret:
        """It decides among these blocks and rules. `rest` follows, up to the end of its own rule."""
        self._secret = secret = Secret(level, is_condition=True)
        self._opens: dict[tuple[object, _Where], bool] = {}
        for block in blocks:
            self._block(block, _Where(in_a_pass=is_a_loop))
        for rule in rules:
            self._rule(rule, _Where())
        if secret.extent and not self._block(rest, _Where()) and secret.extent is Extent.TURN:
            secret.asks.add(Asked.THIS_TEAM)
        return secret

    def _rule(self, rule: Rule, where: _Where) -> bool:
        where = where._replace(only_here=where.only_here and self._uses[rule] <= 1, in_a_pass=True)
        if (rule, where) not in self._opens:
            # A rule that uses itself finds this.
            self._opens[rule, where] = False
            if isinstance(rule, Procedure):
                for hook in rule.before:
                    self._block(hook.block, where)
                self._opens[rule, where] = self._block(rule.block, where)
                blocks = [hook.block for hook in rule.after if not self._opens[rule, where]]
            else:
                blocks = blocks_of(rule)
            for block in blocks:
                self._block(block, where)
        return self._opens[rule, where]

    def _block(self, block: Sequence[s.Statement], where: _Where) -> bool:
        """Whether it surely comes into the open."""
        for step in block:
            effects = effects_of(step)
            if self._announces(step, where):
                self._secret.announcers.add(step)
                return True
            if effects.ends is Ends.TURN:
                self._secret.extent = max(self._secret.extent, where.reach)
            elif effects.ends is Ends.RULE and not where.in_a_pass:
                self._secret.extent = max(self._secret.extent, min(where.reach, Extent.RULE))
            elif not effects.noticed_by:
                # After what everyone sees, it is no secret that the rest is skipped.
                where = where._replace(reach=Extent.STEPS)
            if self._step(step, where):
                return True
        return False

    def _step(self, step: s.Statement, where: _Where) -> bool:
        effects = effects_of(step)
        where = where._replace(
            same_team=where.same_team and not effects.about_other_teams,
            reach=Extent.STEPS if effects.gives_turns else where.reach,
            in_a_pass=where.in_a_pass or effects.makes_passes,
        )
        if asked := effects.asks or (Asked.THIS_TEAM if effects.allowances else None):
            self._secret.asks.add(
                Asked.ANY_TEAM if asked is Asked.THIS_TEAM and not where.same_team else asked
            )
        for block in effects.blocks:
            self._block(block, where)
        opens = [self._rule(rule, where) for rule in rules_used_by(step, self.ruleset)]
        return isinstance(step, s.Call) and opens[0]

    def _announces(self, step: s.Statement, where: _Where) -> bool:
        of_teams = self._secret.level.of_teams
        if not isinstance(step, s.Say):
            return effects_of(step).reveals and (where.same_team or not of_teams)
        if of_teams:
            return where.same_team and names_the_team(step)
        # Words that may also be said for another reason tell nobody that the condition holds.
        is_unique = where.only_here and self._sayings[_words(step)] == 1
        return not step.audience and (step.reveals or is_unique)


def _words(say: s.Say) -> tuple[str, ...]:
    return tuple(part for part in say.text.parts if isinstance(part, str))
