"""Contests among many, and votes."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from racedsl.model.kinds import Audience
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.forms import PickOne
from racedsl.runtime.records import events
from racedsl.runtime.records.attempts import Attempt
from racedsl.runtime.records.signals import CutShort
from racedsl.runtime.talking.narrator import team_name

# Dice that can only tie would go on for ever. After this many rolls, the first listed is ahead.
_MOST_TIES = 50


def hold_contest(game: Game, entrants: Sequence[Piece], enter: Callable[[Piece], Attempt]) -> list[Piece]:
    attempts = {entrant: enter(entrant) for entrant in entrants}

    def in_order(level: Sequence[Piece], ties: int) -> list[Piece]:
        scores: dict[Piece, tuple[int, int]] = {}
        for entrant in level:
            try:
                attempt, throw = game.roller.attempt(attempts[entrant], entrant, contest=True)
            except CutShort:
                # The GM has withdrawn it, which must not end the contest for the others.
                scores[entrant] = (2, len(scores))
                continue
            scores[entrant] = (-attempt.fate, -throw.total)
            game.narrator.tell(events.Entered(attempt, throw, bool(ties), team=team_name(entrant)))
        order = []
        for _, group in groupby(sorted(level, key=scores.__getitem__), key=scores.__getitem__):
            tied = list(group)
            order += in_order(tied, ties + 1) if len(tied) > 1 and ties < _MOST_TIES else tied
        return order

    return in_order(list(attempts), 0)


def hold_vote(
    game: Game,
    name: str,
    prompt: str,
    voters: Sequence[Team],
    candidates: Sequence[Piece],
    tie_break: Callable[[Piece], Any],
) -> Piece:
    if not voters or not candidates:
        raise CutShort
    favourite = min(candidates, key=tie_break)
    audience = Audience.EVERYONE if len(candidates) > 1 else None

    def vote(team: Team) -> Any:
        return game.ask(
            lambda: PickOne(
                name=name, prompt=prompt, team=team, options=candidates, usually=favourite, audience=audience
            )
        )

    votes = Counter(choice for _, choice in game.together(vote, voters))
    chosen = min(candidates, key=lambda candidate: (-votes[candidate], tie_break(candidate)))
    # They have not seen each other's votes.
    for voter in voters if game.secrecy.hides_the_steps else ():
        game.narrator.tell(
            events.Said(f"The vote is for {chosen}.", False, team=voter.name, audience=Audience.TEAM)
        )
    return chosen
