"""Whose turn it is, turns that are lost, and changes that last so many rounds."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from racedsl.model.kinds import Field
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.forms import PickOne
from racedsl.runtime.records import events
from racedsl.runtime.talking.asking import AskingGame
from racedsl.runtime.talking.narrator import audience_of, team_name


class _Lasting(NamedTuple):
    last_round: int
    undo: Callable[[], None]


class Turns:
    def __init__(self, game: AskingGame) -> None:
        self.game = game
        self.open = 0
        """How many turns are under way, one inside another."""
        self._lost: dict[Team, int] = {}
        self._begun: dict[Team, bool] = {}
        """The teams whose turn has come this round, and whether they took it."""
        self._lasting: dict[Hashable, _Lasting] = {}

    def remember(self) -> Callable[[], None]:
        """A function that puts all back as it is now, between two rounds."""
        lost, lasting = dict(self._lost), dict(self._lasting)

        def restore() -> None:
            self._lost, self._lasting, self._begun = lost.copy(), lasting.copy(), {}

        return restore

    def takes_turn(self, team: Team) -> bool:
        """A round may have several turns for each team. One lost turn is all of them."""
        if self.game.over or not self.game.round:
            return True
        if team not in self._begun:
            self._begun[team] = not self._lost.get(team)
            if not self._begun[team]:
                self._lost[team] -= 1
                self.game.narrator.tell(events.SatOut(team=team.name))
        return self._begun[team]

    def lose(self, team: Team, count: int) -> None:
        if count > 0:
            self._lost[team] = self._lost.get(team, 0) + count
            self.game.narrator.tell(events.LostTurns(count, team=team.name, cause=self.game.narrator.cause))

    def is_lasting(self, key: Hashable) -> bool:
        return key in self._lasting

    def last(self, key: Hashable, piece: Piece, field: Field, rounds: int, undo: Callable[[], None]) -> None:
        """This round counts if the holder's turn is still to come. A change made again is prolonged."""
        game = self.game
        begun = piece.owner in self._begun if piece.owner else bool(self._begun)
        last_round = game.round + rounds - (bool(game.round) and not begun)
        if earlier := self._lasting.get(key):
            last_round, undo = max(last_round, earlier.last_round), earlier.undo
        self._lasting[key] = _Lasting(last_round, undo)
        if not field.quiet:
            audience = audience_of(piece, field)
            told = events.Lasts(
                field.name, max(last_round, game.round), team=team_name(piece), audience=audience
            )
            game.narrator.tell(told)

    def end_round(self) -> None:
        for key, lasting in reversed(list(self._lasting.items())):
            if lasting.last_round <= self.game.round:
                del self._lasting[key]
                lasting.undo()
        self._begun.clear()


def in_any_order(game: AskingGame, teams: Sequence[Team]) -> Iterator[Team]:
    """The GM says who is next."""
    waiting = list(teams)

    def pose() -> PickOne:
        prompt = "Who goes next?"
        return PickOne(
            name="next",
            prompt=prompt,
            team=None,
            gm_answers=True,
            options=waiting,
            usually=waiting[0],
            audience=None,
        )

    while waiting := [team for team in waiting if team.playing or game.over]:
        waiting.remove(team := game.ask(pose))
        yield team


def next_playing(team: Team, order: Sequence[Team]) -> Team | None:
    place = order.index(team) + 1 if team in order else 0
    return next(
        (each for each in (*order[place:], *order[:place]) if each.playing and each is not team), None
    )
