"""Plays a run of a match's games. Each game has a number, which with the seed settles all its luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Fault, Problem
from racedsl.dice import Dice
from racedsl.lookahead.search import STEPS_IN_BULK, Lookahead
from racedsl.playtest.matches import Match
from racedsl.playtest.recorder import Recorder
from racedsl.playtest.tallies import Place, Tally
from racedsl.runners.journalled import JournalledGame, OpenQuestion
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece
from racedsl.runtime.questions.forms import Question
from racedsl.runtime.records.attempts import Throw
from racedsl.runtime.records.journal import Dealt, Draw, Entry
from racedsl.runtime.records.seats import GM, Setup
from racedsl.runtime.silent_table import SilentTable


@dataclass
class Recording:
    setup: Setup
    journal: list[Entry]
    problem: Problem | None


class Batch:
    def __init__(self, match: Match, seed: int) -> None:
        self.match, self.seed = match, seed
        self._table = SilentTable()
        if not match.looks_ahead:
            self._game = Game(match.program, match.sheets, match.strategies, self._table, self._table.luck)
            self._game.skip_the_table(True)
            self._scribe = Recorder(match, self._game)

    def play(self, first: int, count: int) -> Tally:
        """`first` is the start of a block."""
        if self.match.looks_ahead:
            return self._play_looking_ahead(first, count)
        match, game, recorder, block = self.match, self._game, self._scribe, self.match.block
        seats, varies = self._seats(0, match.strategies), match.rotated or match.dealt_out
        for number in range(first, first + count):
            if number % block == 0:
                self._seed(number)
            if varies:
                strategies = self._strategies()
                seats = self._seats(number, strategies)
                game.teams = [recorder.teams[place.team] for place in seats]
                game.hand_to_bots([place.strategy for place in seats])
            recorder.play(number, seats)
        return recorder.hand_in()

    def _seed(self, number: int) -> None:
        self._table.luck.seed((abs(self.seed) << 41) + ((self.seed < 0) << 40) + number)

    def _strategies(self) -> list[str]:
        match, luck = self.match, self._table.luck
        return [
            luck.choice(match.dealt_out) if match.dealt_out and not sheet.played_by_gm else own
            for sheet, own in zip(match.sheets, match.strategies, strict=True)
        ]

    def _seats(self, number: int, strategies: Sequence[str]) -> tuple[Place, ...]:
        return tuple(
            Place(team, seat, strategies[team]) for seat, team in enumerate(self.match.seating(number))
        )

    def _sitting(self, number: int) -> tuple[JournalledGame, list[str]]:
        self._seed(number)
        strategies = self._strategies()
        setup = self.match.setup(number, strategies, self._table.luck.getrandbits(30))
        bot = Lookahead(self.match.ruleset, setup, STEPS_IN_BULK)
        journalled = JournalledGame(self.match.ruleset, setup, look_ahead=bot.answer)
        return journalled, strategies

    def _play_looking_ahead(self, first: int, count: int) -> Tally:
        tally = Tally()
        for number in range(first, first + count):
            journalled, strategies = self._sitting(number)
            recorder = Recorder(self.match, journalled.game)
            recorder.play(number, self._seats(number, strategies))
            tally.add(recorder.hand_in())
        return tally

    def record(self, number: int) -> Recording:
        """Play one game again, narrated and with a journal."""
        if self.match.looks_ahead:
            journalled, _ = self._sitting(number)
            return Recording(journalled.setup, journalled.journal, _problem_in(journalled.game))
        if earlier := number % self.match.block:
            self.play(number - earlier, earlier)
        else:
            self._seed(number)
        setup = self.match.setup(number, self._strategies(), self.seed)
        table = _JournalTable(self._table.luck)
        program = compile_rules(self.match.ruleset, narrated=True)
        game = Game(program, setup.sheets, [seat.strategy for seat in setup.seats], table, table.luck)
        return Recording(setup, table.journal, _problem_in(game))


def _problem_in(game: Game) -> Problem | None:
    try:
        game.play()
    except Fault as found:
        return found.problems[0]
    return None


class _JournalTable(SilentTable):
    def __init__(self, luck: Random) -> None:
        self.luck = luck
        self.journal: list[Entry] = []

    def answer(self, question: Question) -> Any:
        answer = super().answer(question)
        seat = GM if question.gm_answers or question.team is None else question.team.name
        self.journal.append(OpenQuestion(seat, question).entry(answer))
        return answer

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        throw = super().roll(dice, faces=faces)
        self.journal.append(Draw(str(dice), throw.total, throw.fallen.flat_faces if throw.fallen else None))
        return throw

    def draw(self, pile: str, cards: Sequence[Piece], count: int) -> list[Piece]:
        drawn = super().draw(pile, cards, count)
        self.journal.append(Dealt(pile, list(map(str, drawn))))
        return drawn
