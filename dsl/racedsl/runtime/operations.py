"""The names that generated code may use."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn

from racedsl.dice import Dice, Odds, Term, keep
from racedsl.dice.dice import combine
from racedsl.dice.falls import sides_of
from racedsl.model.kinds import Ladder, SymbolDie, Type
from racedsl.model.values import shown
from racedsl.runtime.game import Game
from racedsl.runtime.limits import sized_list, sized_number, sized_text
from racedsl.runtime.parts.turns import in_any_order, next_playing
from racedsl.runtime.parts.zones import deal, gather, lay_named, put
from racedsl.runtime.pieces import Bot, Piece, Place, Stretch, Team
from racedsl.runtime.program import Kept, LiveMenu, no_action
from racedsl.runtime.questions.card_picks import PickCards
from racedsl.runtime.questions.forms import (
    Details,
    PickNumber,
    PickOne,
    PickSome,
    WriteText,
    any_of,
    yes_or_no,
)
from racedsl.runtime.questions.sharing import ShareOut, each_point
from racedsl.runtime.records import events
from racedsl.runtime.records.attempts import Attempt, Part, Prospect
from racedsl.runtime.records.signals import CutShort, GameOver, RuleError, TurnOver
from racedsl.runtime.rolls.contests import hold_contest, hold_vote
from racedsl.runtime.rolls.offers import MOST_PROSPECTS, Allowed, LiveOffer, put_offers
from racedsl.runtime.rolls.second_tries import put_late_offers
from racedsl.runtime.strategies import quick_pick, quick_share
from racedsl.runtime.talking.narrator import flavour_of, team_name


def best(items: Sequence[Any], measure: Callable[[Any], Any], extreme: Callable[[Any], Any]) -> list[Any]:
    if len(items) < 2:
        return list(items)
    measures = list(map(measure, items))
    top = extreme(measures)
    if measures.count(top) == 1:
        return [items[measures.index(top)]]
    return [item for item, its in zip(items, measures, strict=True) if its == top]


def not_empty(items: Sequence[Any]) -> Sequence[Any]:
    if not items:
        raise RuleError("this list is empty", 'test it first: "if the number of ... is above 0"')
    return items


def missing(name: str) -> NoReturn:
    if not name:
        raise RuleError(
            "this needs something that is none at the moment", 'test it first: "if ... is not none"'
        )
    raise RuleError(f"{name} is none at the moment", f'test it first: "if {name} is not none"')


def as_list(things: Any) -> list[Any]:
    return things if isinstance(things, list) else [] if things is None else [things]


def without(things: Any, unwanted: Any) -> list[Any]:
    """Of equal things, such as two dice that show 6, one goes for each that is unwanted."""
    if not isinstance(unwanted, list):
        kept = list(as_list(things))
        if unwanted in kept:
            kept.remove(unwanted)
        return kept
    left, kept = Counter(unwanted), []
    for thing in as_list(things):
        if left.get(thing):
            left[thing] -= 1
        else:
            kept.append(thing)
    return kept


def most_alike(values: Sequence[Any]) -> int:
    return max(Counter(values).values(), default=0)


def roll_symbols(game: Game, die: SymbolDie, count: int, team: Team | None) -> list[int]:
    symbols = [die.rungs[rung] for rung in die.faces]
    throw = game.roller.symbols(numbered(count, len(die.faces)), die.name, symbols, team)
    return [die.faces[face - 1] for face in reversed(throw.faces())]


def total_and_faces(game: Game, dice: Dice) -> list[Any]:
    throw = game.roll(dice, faces=True)
    return [throw.total, throw.faces()]


def pick_at_random(game: Game, options: Sequence[Any]) -> Any:
    if not options:
        raise CutShort
    return options[game.roll(numbered(1, len(options))).total - 1 if len(options) > 1 else 0]


def at_least(odds: Odds | None, target: int) -> float | None:
    return odds.at_least(target) if odds else None


def numbered(count: int, sides: int) -> Dice:
    return combine([Term(count, sides)])


def inserted(order: list[Any], things: list[Any], after: Any) -> list[Any]:
    rest = without(order, things)
    place = rest.index(after) + 1 if after in rest else len(rest)
    return [*rest[:place], *things, *rest[place:]]


def labelled(*names: str) -> str:
    return " and ".join(dict.fromkeys(names))


def finishing_round(game: Game, team: Team) -> int:
    """A team that has not finished counts as later than any that has."""
    return game.round + 1 if team.finishing_round is None else team.finishing_round


def describe(game: Game, option: Any, type_: Type, prospects: Sequence[Prospect]) -> Details:
    if isinstance(option, Piece) and not isinstance(option, Team):
        where = [f"from {option.zone.field.name}"] if option.zone else []
        stats = [*where, *game.maker.peculiarities(option)]
        return Details(flavour_of(option.sheet), prospects, option.sheet.effects, stats)
    if not isinstance(type_, Ladder):
        return Details("", prospects)
    features = [each for each in game.ruleset.features if each.ladder is type_ and each.rung == option]
    columns = (f"{each.name}: {shown(each.values[option], each.type)}" for each in type_.columns.values())
    return Details(flavour_of(features[0]) if features else ", ".join(columns), prospects)


def numbered_prospects(low: int, high: int, prospects: Callable[[int], list[Prospect]]) -> list[Prospect]:
    numbers = range(low, high + 1)[:MOST_PROSPECTS]
    return [Prospect(str(number), each.attempt) for number in numbers for each in prospects(number)]


NAMES: dict[str, Any] = {"events": events, "inf": math.inf, "bisect": bisect} | {
    each.__name__: each
    for each in (
        *(math.floor, math.ceil, Fraction, keep, shown, team_name),
        *(Attempt, Part, Prospect, Bot, LiveMenu, LiveOffer, put_offers, Piece, Place, Stretch, Team),
        *(PickNumber, PickOne, PickSome, WriteText, ShareOut, CutShort, GameOver, RuleError),
        *(no_action, best, not_empty, finishing_round, describe, numbered_prospects),
        *(as_list, without, inserted, labelled, deal, put, gather, hold_contest, hold_vote),
        *(Allowed, put_late_offers, PickCards, yes_or_no, TurnOver, in_any_order, next_playing),
        *(
            each_point,
            lay_named,
            missing,
            at_least,
            most_alike,
            roll_symbols,
            pick_at_random,
            total_and_faces,
        ),
        *(sides_of, sized_list, sized_number, sized_text, Kept, lru_cache, any_of, quick_pick, quick_share),
    )
}
