"""Replays a game up to its open question, and plays it out from there as one seat might imagine it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from racedsl.analysis.effort import STEP
from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Fault
from racedsl.dice import Dice
from racedsl.lookahead.guessing import Guesser
from racedsl.model.ruleset import Ruleset
from racedsl.runners.journalled import JournalledGame, RoundStart, Suspended
from racedsl.runtime.failures import as_fault
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import RANDOM, Piece, Team
from racedsl.runtime.questions.forms import Choice, Question
from racedsl.runtime.records.attempts import Throw
from racedsl.runtime.records.events import Event
from racedsl.runtime.records.journal import Entry
from racedsl.runtime.records.seats import Setup
from racedsl.runtime.records.signals import GameOver
from racedsl.runtime.silent_table import SilentTable
from racedsl.runtime.strategies import usual_strategy

T = TypeVar("T")
# A game that goes on for longer is judged as it stands.
_ROUNDS_AHEAD = 200
_STEPS_AHEAD = 50_000


class Result(NamedTuple):
    places: dict[Team, int]
    """Empty if the rules broke on the way."""
    rank: Any
    """What the ranking sorts our team by, or None where it leaves the team out."""


class Rollout:
    """The table of a silent copy of the game. It follows the journal."""

    def __init__(self, ruleset: Ruleset, setup: Setup, *, ruled: bool) -> None:
        self._silent_table = SilentTable()
        # A seat does not know how the others play, so it expects of each what its sheet says.
        strategies = [usual_strategy(ruleset, sheet) or RANDOM for sheet in setup.sheets]
        program = compile_rules(ruleset, narrated=False, ruled=ruled)
        self.game = Game(program, setup.sheets, strategies, self, self._silent_table.luck)
        self._reader = JournalledGame(ruleset, setup, game=self.game)
        self._tape: list[Any] = []
        """What came into the game between the round's start and the open question."""
        self._at_question: Callable[[Question], Any] | None = None

    def catch_up(self, journal: Sequence[Entry], team: str) -> None:
        """Go to the question that this team is asked at the end of the journal."""
        game, reader = self.game, self._reader
        self.team = game.teams_by_name[team]
        self._tape, self._at_question, self._open_block = [], None, -1
        reader.follow(journal)
        # The first run finds the question's round, and the second puts that round alone on tape.
        for table in (reader, self):
            self._take_the_table()
            game.table = table
            with suppress(Suspended):
                reader.play(replay_only=True)
        self._round = game.round
        self._guesser = Guesser(game, reader.setup.seat_of(team).viewer)

    def _go_back_to(self, start: RoundStart) -> None:
        """Each imagined game counts its own effort."""
        start.restore()
        self.game.budget.start_game()

    def _take_the_table(self) -> None:
        self.game.table, self._place, self._blocks, self.game.is_guessing = self, 0, 0, False
        self.game.skip_the_table(False)

    def _leave_the_table(self) -> None:
        self.game.table, self.game.is_guessing = self._silent_table, True
        self.game.skip_the_table(True)

    def study_secrets(self, seed: int, games: int) -> int:
        """Play other games as far as this round, to see what unseen stats may hold. Gives the effort."""
        game, effort = self.game, 0
        self._silent_table.luck.seed(seed)
        self._leave_the_table()
        for _ in range(games if self._guesser.has_unseen_stats else 0):
            self._go_back_to(self._reader.round_starts[0])
            with self._guesser.blindfolded():
                self._play(partial(self._stop_after, self._round), set_up=True)
                self._guesser.note_stats()
            effort += game.budget.spent
        return effort

    def play_out(self, seed: int, answer: Any) -> Result:
        """Give this answer, as the journal would have it, and play on to the end."""

        def at_question(question: Question) -> Any:
            reply = question.restored(answer)
            self._silent_table.luck.seed(seed)
            self._leave_the_table()
            self._guesser.make_up_secrets(question.options if isinstance(question, Choice) else ())
            return reply

        self._at_question = at_question
        self._take_the_table()
        self._go_back_to(start := self._reader.round_starts[-1])
        with self._guesser.putting_back():
            return self._play(self._start_round, set_up=not start.number)

    def _start_round(self) -> None:
        if not self.game.quick:
            self._reader.let_gm_start_round()
        elif self.game.round >= self._round + _ROUNDS_AHEAD or self.game.budget.spent > _STEPS_AHEAD * STEP:
            raise GameOver

    def _stop_after(self, last_round: int) -> None:
        if self.game.round >= last_round or self.game.budget.spent > _STEPS_AHEAD * STEP:
            raise GameOver

    def _play(self, before_round: Callable[[], None], *, set_up: bool) -> Result:
        game = self.game
        try:
            game.play_on(before_round, set_up=set_up)
            return Result(game.places(), game.rules.rank().get(self.team))
        except Exception as error:
            if isinstance(error, Fault) or as_fault(error, game.program, game.round):
                return Result({}, None)
            raise

    def _next(self, read: Callable[[], T]) -> T:
        if self._place == len(self._tape):
            self._tape.append(read())
        self._place += 1
        taped: T = self._tape[self._place - 1]
        return taped

    def answer(self, question: Question) -> Any:
        if self._at_question and self._place == len(self._tape):
            return self._at_question(question)
        return self._next(lambda: self._reader.answer(question))

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        return self._next(lambda: self._reader.roll(dice, faces=faces))

    def draw(self, pile: str, cards: Sequence[Piece], count: int) -> list[Piece]:
        return self._next(lambda: self._reader.draw(pile, cards, count))

    def together(self, askings: Mapping[Team, Callable[[], T]]) -> list[T]:
        """If the open question is among these, the others' answers are unknown, even those already given."""
        self._blocks += 1
        if self._at_question:
            ours = {self.team: askings[self.team]()} if self._blocks == self._open_block else {}
            return [ours[team] if team in ours else asking() for team, asking in askings.items()]
        start, own = len(self._tape), list[Any]()

        def noting_own() -> T:
            before = len(self._tape)
            try:
                return askings[self.team]()
            finally:
                own.extend(self._tape[before:])

        try:
            return self._reader.together(
                {team: noting_own if team is self.team else asking for team, asking in askings.items()}
            )
        except Suspended:
            self._tape[start:], self._open_block = own, self._blocks
            raise

    def hear(self, event: Event) -> None:
        """Silent rules tell nothing."""
