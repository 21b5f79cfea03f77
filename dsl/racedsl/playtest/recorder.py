"""Notes how each game goes. Games are kept as rows, and counted a column at a time, which is far quicker."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, combinations
from operator import attrgetter, itemgetter, sub
from typing import Any

from racedsl.diagnostics.problems import Fault
from racedsl.model.kinds import Field, Kind
from racedsl.model.values import shown
from racedsl.playtest.matches import Match
from racedsl.playtest.tallies import Breakdown, Place, Tally
from racedsl.runtime.counts import Common
from racedsl.runtime.failures import as_fault
from racedsl.runtime.game import Game, Stuck
from racedsl.runtime.pieces import Piece, Team

FOLLOWED = 500
SHORTEST_WITH_A_LEAD = 4
"""In a game of fewer rounds, nothing is early."""


class Recorder:
    def __init__(self, match: Match, game: Game) -> None:
        self.match, self.game = match, game
        self.teams = [game.teams_by_name[sheet.name] for sheet in match.sheets]
        ruleset, rules = match.ruleset, game.rules

        def may_have(piece: Piece, stat: Field) -> bool:
            return piece.sheet.has(stat) or bool(stat.side and stat.side.stat in rules.changing)

        holders: list[tuple[int | None, Piece, Kind]] = [(None, game.shared, ruleset.shared)]
        holders += [(number, team, ruleset.team) for number, team in enumerate(self.teams)]
        self._stored = [
            (number, piece, stats, attrgetter(*map(self._slot, stats), "name"))
            for number, piece, kind in holders
            if (
                stats := [each for each in match.stats_of(kind) if not each.formula and may_have(piece, each)]
            )
        ]
        self._derived: list[tuple[tuple[int | None, str], Any, Callable[[Any], Any]]] = [
            ((number, stat.name), piece, self._as_shown(rules.readers[stat]))
            for number, piece, kind in holders
            for stat in match.stats_of(kind)
            if stat.formula and may_have(piece, stat)
        ]
        self._derived += [
            (
                (number, f"{stat.name} of {members.name}"),
                rules.readers[members](team),
                _total(self._slot(stat)),
            )
            for number, team in enumerate(self.teams)
            for members, stat in match.member_stats
        ]
        self._tracks = [
            (number, stat.name, piece, self._slot(stat))
            for number, piece, kind in holders
            for stat in match.tracks_of(kind)
            if may_have(piece, stat)
        ]
        self._titles = list(rules.titles.values())
        # The first counter comes twice so that each gives a tuple, and is taken off again.
        self._lengths = [itemgetter(0, *match.program.counters.places_of(each)) for each in Common]
        self._start()

    def _as_shown(self, read: Callable[[Piece], Any]) -> Callable[[Piece], Any]:
        """As on the board, a stat that can't be worked out has no value, and stops nothing."""

        def read_or_none(piece: Piece) -> Any:
            try:
                return read(piece)
            except Exception as error:
                if isinstance(error, Fault) or as_fault(error, self.game.program, self.game.round):
                    return _NO_VALUE
                raise

        return read_or_none

    def _slot(self, stat: Field) -> str:
        return "travelled" if stat.built_in else self.game.rules.slots[stat]

    def _start(self) -> None:
        rules = self.game.rules
        rules.fired[:] = [0] * len(rules.fired)
        for answers in rules.answered:
            answers.clear()
        self._tally = Tally()
        self._rows: list[tuple[Any, ...]] = []
        self._counted: list[tuple[int, Any, Any]] = []
        self._rounds: list[tuple[list[int], Team | None]] = []

    def play(self, number: int, seats: tuple[Place, ...]) -> None:
        game, fired = self.game, self.game.rules.fired
        try:
            game.play(self._note_round if number < FOLLOWED else None)
            self._rows.append(
                (
                    (seats, game.named_winners is not None, *game.winners()),
                    game.ending,
                    *map(_FATE, self.teams),
                    *[read(piece) for _, piece, _, read in self._stored],
                    *[read(piece) for _, piece, read in self._derived],
                    *[title() for title in self._titles],
                )
            )
            if self._rounds:
                self._note_course_of_game()
        except Exception as error:
            self._note_breakdown(number, seats, error)
        rolls, decisions = self._lengths
        self._counted.append((game.round - (not game.round_is_played), rolls(fired), decisions(fired)))

    def _note_breakdown(self, number: int, seats: tuple[Place, ...], error: Exception) -> None:
        try:
            with self.game.explaining():
                raise error
        except Fault as found:
            span = found.problems[0].span
            breakdown = Breakdown(isinstance(found, Stuck), (span.source.name, span.line) if span else None)
        self._tally.broken[breakdown] += 1
        self._tally.first_broken.setdefault(breakdown, number)
        self._tally.played.update(seats)
        self._rounds = []

    def _note_round(self) -> None:
        self._rounds.append(([getattr(piece, slot) for _, _, piece, slot in self._tracks], self._leader()))

    def _leader(self) -> Team | None:
        game, ruleset = self.game, self.match.ruleset
        racing = [team for team in self.teams if team.out_because is None]
        try:
            keys = [
                (ruleset.ranking and game.rules.rank_key(team), ruleset.course and team.ahead + team.beyond)
                for team in racing
            ]
        except Exception as error:
            # What the ranking reads may make no sense before the end.
            if as_fault(error, game.program, game.round):
                return None
            raise
        return racing[keys.index(min(keys))] if keys and keys.count(min(keys)) == 1 else None

    def _note_course_of_game(self) -> None:
        tally, winners = self._tally, self.game.winners()
        self._note_round()
        rounds, self._rounds = self._rounds, []
        tally.followed += 1
        for (team, name, _, _), values in zip(
            self._tracks, zip(*(each for each, _ in rounds), strict=True), strict=True
        ):
            for number, change in enumerate(map(sub, values, (0, *values))):
                if change:
                    tally.changes[team, name, number] += change
        length = len(rounds) - 1
        if length >= SHORTEST_WITH_A_LEAD and winners and (leader := rounds[round(length / 3)][1]):
            tally.early_leads += 1
            tally.early_leads_kept += leader in winners

    def hand_in(self) -> Tally:
        """All since the last time."""
        tally, rules = self._tally, self.game.rules
        tally.games = len(self._counted)
        rounds, *counters = zip(*self._counted, strict=True)
        tally.values["rounds"].note(rounds)
        for name, readings in zip(("rolls", "decisions"), counters, strict=True):
            so_far = list(map(sub, map(sum, readings), map(itemgetter(0), readings)))
            tally.values[name].note(map(sub, so_far, [0, *so_far]))
        tally.fired.update({place: times for place, times in enumerate(rules.fired) if times})
        for number, ask in enumerate(self.match.program.counters.questions):
            for answer, times in rules.answered[number].items():
                tally.answers[number, _named(answer, ask.variable.type)] += times
        if self._rows:
            self._count_columns(tally)
        self._start()
        return tally

    def _count_columns(self, tally: Tally) -> None:
        columns = zip(*self._rows, strict=True)
        self._count_wins(tally, next(columns))
        tally.endings.update(next(columns))
        for number in range(len(self.teams)):
            for (playing, reason), times in Counter(next(columns)).items():
                if not playing:
                    tally.left[number, reason] += times
        for holder, _, stats, _ in self._stored:
            for stat, values in zip(stats, zip(*next(columns), strict=True), strict=False):
                tally.values[holder, stat.name].note(values)
        lacking: defaultdict[tuple[bool, str], set[int]] = defaultdict(set)
        for (holder, name), _, _ in self._derived:
            values = next(columns)
            tally.values[holder, name].note(
                each for each in values if each is not None and each is not _NO_VALUE
            )
            if games := {game for game, each in enumerate(values) if each is _NO_VALUE}:
                lacking[holder is None, name] |= games
        tally.no_value.update({stat: len(games) for stat, games in lacking.items()})
        for title in self.game.rules.titles:
            for team, times in Counter(chain.from_iterable(next(columns))).items():
                tally.titles[self.teams.index(team), title.name] += times

    def _count_wins(self, tally: Tally, results: Sequence[tuple[Any, ...]]) -> None:
        for (seats, were_named, *teams), times in Counter(results).items():
            winners = sorted({self.teams.index(team) for team in teams})
            tally.unwon += times * (not winners)
            for place in seats:
                tally.played[place] += times
                if place.team in winners:
                    tally.won[place, len(winners)] += times
            for pair in combinations(winners, 2) if were_named else ():
                tally.won_with[pair] += times


_NO_VALUE = object()
_FATE = attrgetter("playing", "out_because")


def _total(slot: str) -> Callable[[list[Piece]], int]:
    read = attrgetter(slot)
    return lambda members: sum(map(read, members))


def _named(answer: Any, type_: Any) -> str:
    """By its row, since the stats that name a card may have changed since."""
    return answer.group if isinstance(answer, Piece) else shown(answer, type_)
