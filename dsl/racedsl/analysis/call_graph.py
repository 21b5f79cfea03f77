"""Which rules a step may set going, and so all the steps that it may lead to."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar, assert_never

from racedsl.analysis.effects import effects_of
from racedsl.analysis.walk import within
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.courses import SpaceRule
from racedsl.model.kinds import Basic, Field, Kind, Ladder
from racedsl.model.ruleset import Check, Offer, Passage, Procedure, Ruleset, Table, Trigger
from racedsl.model.sheets import Sheet

Rule = Procedure | Check | Offer | Table | Trigger | Passage | SpaceRule | Sheet
"""Anything that holds steps and is not one. A Sheet is a card's."""

H = TypeVar("H", bound=Hashable)


def reached(starts: Iterable[H], leads_to: Callable[[H], Iterable[H]], seen: set[H] | None = None) -> list[H]:
    """The starts and all that they lead to, depth first, except by way of those `seen`, which grows."""
    seen = set() if seen is None else seen
    found, waiting = [], list(starts)[::-1]
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            found.append(node)
            waiting += list(leads_to(node))[::-1]
    return found


def unnamed_rules(ruleset: Ruleset) -> list[Rule]:
    """Those that come up in play without a step that names them."""
    return [*_order_of_play(ruleset), *_spaces(ruleset), *cards_with_effects(ruleset)]


def all_rules(ruleset: Ruleset) -> list[Rule]:
    named: list[Rule] = [*ruleset.procedures, *ruleset.checks, *ruleset.offers, *ruleset.tables]
    return [*_order_of_play(ruleset), *named, *_spaces(ruleset), *cards_with_effects(ruleset)]


def _order_of_play(ruleset: Ruleset) -> list[Rule]:
    return [*ruleset.setup, *filter(None, [ruleset.round]), *ruleset.ending, *ruleset.triggers, ruleset.turn]


def _spaces(ruleset: Ruleset) -> list[SpaceRule]:
    return ruleset.course.rules if ruleset.course else []


def cards_with_effects(ruleset: Ruleset, kind: Kind | None = None) -> list[Sheet]:
    shared_lists = (each.contents for each in ruleset.shared.fields.values() if each.contents)
    decks = dict.fromkeys((*ruleset.decks, *shared_lists))
    return [card for deck in decks if not kind or deck.kind.is_a(kind) for card in deck.cards if card.effects]


def blocks_of(rule: Rule) -> list[s.Block]:
    match rule:
        case Procedure():
            return [rule.block, *(each.block for each in (*rule.before, *rule.after))]
        case Check():
            return [each.block for each in rule.outcomes]
        case Offer():
            return [rule.cost]
        case Table():
            return [row.effects for row in rule.rows]
        case Trigger():
            return [rule.passage.block]
        case Passage():
            return [rule.block]
        case SpaceRule():
            return [rule.landing, rule.passing]
        case Sheet():
            return [rule.effects]
        case _:
            assert_never(rule)


def steps_of(*rules: Rule) -> list[s.Statement]:
    """Without those under them."""
    return [step for rule in rules for block in blocks_of(rule) for step in block]


def rules_used_by(step: s.Statement, ruleset: Ruleset) -> list[Rule]:
    """Those whose steps it may carry out. Triggers are left out, since they wait for a condition."""
    effects = effects_of(step)
    rules: list[Rule] = [*effects.calls, *(each.offer for each in effects.allowances)]
    if effects.plays:
        rules += cards_with_effects(ruleset, effects.plays)
    if effects.passes_spaces:
        rules += _spaces(ruleset)
    if effects.gives_turns:
        rules.append(ruleset.turn)
    return rules


def steps_in(block: Iterable[s.Statement]) -> Iterator[s.Statement]:
    """These steps and those under them."""
    for step in block:
        yield step
        for inner in effects_of(step).blocks:
            yield from steps_in(inner)


def steps_from(block: Iterable[s.Statement], ruleset: Ruleset) -> list[s.Statement]:
    """These steps, those under them, and those of every rule that they may use, as a reader meets them."""

    def leads_to(node: s.Statement | Rule) -> Iterable[s.Statement | Rule]:
        if not isinstance(node, s.Step):
            return steps_of(node)
        return [*rules_used_by(node, ruleset), *(step for each in effects_of(node).blocks for step in each)]

    starts: Iterable[s.Statement | Rule] = block
    return list(filter(s.is_step, reached(starts, leads_to)))


def may_change(block: s.Block, condition: x.Expression, ruleset: Ruleset) -> bool:
    """False only if the condition is sure to come out the same after these steps."""
    parts = list(within([condition]))
    stats = {part for part in parts if isinstance(part, Field)}
    plain = (x.FieldRead, x.Subject, x.Constant, x.SettingValue, x.Operation)
    if any(isinstance(part, x.Typed) and not isinstance(part, plain) for part in parts):
        return True
    if not all(each.stored and isinstance(each.type, Basic | Ladder) for each in stats):
        return True
    effects = map(effects_of, steps_from([*block, *steps_of(*ruleset.triggers)], ruleset))
    return any(each.changes_unnamed_stats or not stats.isdisjoint(each.changes) for each in effects)
