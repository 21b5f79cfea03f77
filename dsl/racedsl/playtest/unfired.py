"""Finds the rules that were within reach in a playtest and still never fired."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from racedsl.analysis.constants import value_if_known
from racedsl.analysis.effects import effects_of
from racedsl.diagnostics.source import Span
from racedsl.english.rules.tables import roll_range
from racedsl.model import statements as s
from racedsl.model.ruleset import Adjustable, Check, Modifier, Passage, Procedure, Ruleset, Table
from racedsl.playtest.usage import describe
from racedsl.runtime.counts import Counted, OnSpace, Otherwise, Result

# A check that is hardly ever made says nothing by always going one way.
_ENOUGH_ROLLS = 200


class Unfired(NamedTuple):
    thing: Counted
    span: Span
    sentence: str


class Search:
    """Goes through the order of play. What lies inside something that never fired is passed over."""

    def __init__(self, ruleset: Ruleset, totals: Counter[Counted]) -> None:
        self._totals = totals
        self._seen: set[object] = set()
        self._waiting: list[Sequence[s.Statement]] = []
        self._applied = {each.span for each in totals if isinstance(each, Modifier) and totals[each]}
        self._results: defaultdict[Check, Counter[str]] = defaultdict(Counter)
        for each, times in totals.items():
            if isinstance(each, Result):
                self._results[each.check][each.result] += times
        self.found: list[Unfired] = []
        for passage in (
            *ruleset.setup,
            ruleset.round,
            *ruleset.ending,
            *ruleset.turn.before,
            *ruleset.turn.after,
        ):
            self._passage(passage)
        for trigger in ruleset.triggers:
            self._visit(trigger, trigger.passage.block, "This never happened")
        for card in (card for deck in ruleset.decks for card in deck.cards if card.effects):
            self._visit(card, card.effects, f"The card {card.name} was never played")
        for rule in ruleset.course.rules if ruleset.course else ():
            for deed, block, verb in (
                ("landing", rule.landing, "landed"),
                ("passing", rule.passing, "came by"),
            ):
                if block:
                    self._visit(OnSpace(rule, deed), block, f"No team ever {verb} here")
        while self._waiting:
            for step in self._waiting.pop():
                self._step(step)

    def _is_new(self, thing: object) -> bool:
        is_new = thing not in self._seen
        self._seen.add(thing)
        return is_new

    def _visit(
        self, thing: Counted, block: Sequence[s.Statement], sentence: str, span: Span | None = None
    ) -> bool:
        if not self._is_new(thing):
            return False
        if self._totals[thing]:
            self._waiting.append(block)
            return True
        if span := span or ((named := describe(thing)) and named[2]) or (block and block[0].span) or None:
            self.found.append(Unfired(thing, span, sentence))
        return False

    def _passage(self, passage: Passage | None) -> None:
        if passage and passage.feature:
            self._visit(
                passage, passage.block, f"This rule of {passage.feature.name} never ran", passage.span
            )
        elif passage:
            self._waiting.append(passage.block)

    def _procedure(self, procedure: Procedure) -> None:
        verb = "taken" if procedure.word == "action" else "used"
        if self._visit(procedure, procedure.block, f"The {procedure.word} {procedure.name} was never {verb}"):
            for hook in (*procedure.before, *procedure.after):
                self._passage(hook)
            self._adjustments(procedure)

    def _adjustments(self, adjusted: Adjustable) -> None:
        for modifier in adjusted.modifiers:
            is_counted = modifier.guard or modifier.feature
            if is_counted and modifier.span not in self._applied and self._is_new(modifier.span):
                label = f' "{text}"' if (text := value_if_known(modifier.label)) else ""
                self._visit(modifier, (), f"The modifier{label} never applied to a roll")
        for offer in (each.offer for each in adjusted.allowances):
            self._visit(offer, offer.cost, f"The offer {offer.name} was never taken")

    def _check(self, check: Check) -> None:
        if not self._is_new(check):
            return
        results = self._results[check]
        if check.span and not check.contest and results["success"] + results["failure"] >= _ENOUGH_ROLLS:
            nevers = {"success": "succeeded", "failure": "failed"} | {
                each: f"came to {each}" for each in check.results
            }
            for result, never in nevers.items():
                if not results[result]:
                    self.found.append(
                        Unfired(Result(check, result), check.span, f"{check.name} never {never}")
                    )
        self._outcomes(check, check.outcomes)

    def _outcomes(self, check: Check, outcomes: Sequence[s.Outcome]) -> None:
        results = self._results[check]
        for outcome in outcomes:
            # In a contest, one side's success is the other's failure.
            if results[outcome.result] or (check.contest and outcome.result != "a tie"):
                if outcome.guard or outcome.feature:
                    self._visit(outcome, outcome.block, f"This outcome of {check.name} never came about")
                else:
                    self._waiting.append(outcome.block)

    def _table(self, table: Table) -> None:
        if not self._is_new(table):
            return
        rolls = sum(self._totals[row] for row in table.rows)
        for row in table.rows:
            sentence = f"Row {roll_range(row)} of {table.name} never came up in {rolls:,} rolls"
            if self._totals[row] or rolls >= _ENOUGH_ROLLS:
                self._visit(row, row.effects, sentence, row.span)

    def _step(self, step: s.Statement) -> None:
        effects = effects_of(step)
        for rule in effects.calls:
            match rule:
                case Procedure():
                    self._procedure(rule)
                case Table():
                    self._table(rule)
                case Check():
                    self._check(rule)
                case _:
                    assert_never(rule)
        for adjusted in effects.adjusted_by:
            self._adjustments(adjusted)
        if isinstance(step, s.Make):
            self._outcomes(step.check, step.outcomes)
        elif isinstance(step, s.Branch):
            self._branch(step)
        else:
            self._waiting += effects.blocks

    def _branch(self, branch: s.Branch) -> None:
        # A line that tests a setting is meant to be off for a whole game.
        is_settled = value_if_known(branch.guard.condition) is not None
        for thing, block, sentence in _ways(branch):
            if self._totals[thing] or not is_settled:
                self._visit(thing, block, sentence)
        if len(branch.otherwise) == 1 and isinstance(branch.otherwise[0], s.Branch):
            self._waiting.append(branch.otherwise)


def _ways(branch: s.Branch) -> Iterator[tuple[Counted, s.Block, str]]:
    yield branch, branch.block, "The steps under this condition never ran"
    if branch.otherwise and not (len(branch.otherwise) == 1 and isinstance(branch.otherwise[0], s.Branch)):
        yield Otherwise(branch), branch.otherwise, 'This "otherwise" was never reached'
