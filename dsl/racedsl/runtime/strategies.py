"""Answers questions for seats that no person plays."""

from collections.abc import Sequence
from random import Random
from typing import Any

from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.runtime.counts import Common
from racedsl.runtime.pieces import RANDOM, Piece, Team
from racedsl.runtime.questions.forms import PickOne, Question, any_of, first_allowed
from racedsl.runtime.questions.sharing import ShareOut, SortKey, leaves_a_choice, levelled, points_by
from racedsl.runtime.records.signals import CutShort
from racedsl.runtime.state import GameState

LOOKAHEAD = "lookahead"
# What a strategy takes a chance to be when it rests on a secret that its team may not see.
UNKNOWN_CHANCE = 0.5
# The splits that a strategy prefers are kept under a name that no author's question can have.
SPLITS = "splits"


def usual_strategy(ruleset: Ruleset, sheet: Sheet) -> str | None:
    """The team's own, or else the game's first."""
    return sheet.strategy or next((each.name for each in ruleset.strategies), None)


def stand_in(ruleset: Ruleset, sheet: Sheet, strategy: str | None) -> str | None:
    """The strategy that the rules themselves run for a seat. Looking ahead starts from the usual one."""
    return usual_strategy(ruleset, sheet) or RANDOM if strategy == LOOKAHEAD else strategy


def suggested_answer(question: Question) -> Any:
    """What the team's strategy would answer. For the GM, the usual answer."""
    team = question.team
    if team is None or question.gm_answers or question.settled:
        return question.usual()
    if question.follow:
        return question.follow()
    name = SPLITS if isinstance(question, ShareOut) else question.name
    return question.advised(team.bot.preferences(name, team, about=question.about))


def bot_answer(question: Question, luck: Random) -> Any:
    if question.team and question.team.bot.is_random and not (question.gm_answers or question.settled):
        return question.at_random(luck)
    if question.gm_answers and isinstance(question, PickOne) and question.usually is None:
        return question.at_random(luck)
    return suggested_answer(question)


def quick_pick(
    game: GameState, team: Team, name: str, options: Sequence[Any], usually: Any, about: Piece | None
) -> Any:
    """What asking a PickOne of the team's bot comes to."""
    if len(options) < 2:
        if options:
            return options[0]
        raise CutShort
    game.budget.walk(options, 10)
    game.rules.fired[Common.DECISION] += 1
    bot = team.bot
    if bot.is_random:
        return any_of(options, game.luck.random)
    return first_allowed(bot.preferences(name, team, 0.0, about), options, usually)


def quick_share(
    game: GameState,
    team: Team,
    amount: int,
    holders: Sequence[Piece],
    room: list[int],
    slot: str,
    splits: dict[str, SortKey | None] | None,
) -> list[Piece]:
    """What asking a ShareOut of the team's bot comes to. `splits` is None if that bot always levels."""
    all_room = sum(room)
    amount = all_room if amount > all_room else amount if amount > 0 else 0
    game.budget.pay(10 * (amount + len(room)))
    if leaves_a_choice(amount, room, all_room):
        game.rules.fired[Common.DECISION] += 1
        if splits and team.bot.is_random:
            return points_by(lambda _: game.luck.random(), amount, holders, room, slot)
        if splits:
            name = first_allowed(team.bot.preferences(SPLITS, team), [*splits], None)
            return points_by(splits[name], amount, holders, room, slot)
    return levelled(amount, holders, room)
