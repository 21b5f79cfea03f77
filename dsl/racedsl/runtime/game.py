"""One game, from set-up to results."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from racedsl.diagnostics.problems import Fault, Problem
from racedsl.dice import Dice
from racedsl.model.ruleset import Procedure
from racedsl.model.secrets import Secret
from racedsl.model.sheets import Sheet
from racedsl.runtime.game_table import GameTable
from racedsl.runtime.limits import MOST_ROUNDS
from racedsl.runtime.parts import positions
from racedsl.runtime.parts.gm import Gm
from racedsl.runtime.parts.roller import Roller
from racedsl.runtime.parts.spaces import Spaces
from racedsl.runtime.parts.streets import Streets
from racedsl.runtime.parts.turns import Turns
from racedsl.runtime.piece_maker import PieceMaker
from racedsl.runtime.pieces import Action, MenuPicker, Piece, Team
from racedsl.runtime.program import Program
from racedsl.runtime.records import events
from racedsl.runtime.records.rulings import Ruling
from racedsl.runtime.records.signals import CutShort, GameOver, TurnOver
from racedsl.runtime.talking.asking import AskingGame
from racedsl.runtime.talking.narrator import team_name


class Stuck(Fault):
    """The game went on past the limit on rounds."""


class Game(AskingGame):
    """Generated code reaches everything outside itself through this, as `g`."""

    streets: Streets | Spaces

    nearest_rival = positions.nearest_rival
    race_position = positions.race_position

    def __init__(
        self,
        program: Program,
        sheets: Sequence[Sheet],
        strategies: Sequence[str | None],
        table: GameTable,
        luck: Random | None = None,
    ) -> None:
        """`luck` rolls the dice of a silent game; a narrated one asks its table."""
        super().__init__(program, table, luck or Random(0))
        self.turns, self.roller = Turns(self), Roller(self)
        self.gm = Gm(self, self.roller, lambda team, distance: self.streets.move(team, distance, None))
        parts = {"g": self, "narrator": self.narrator, "secrecy": self.secrecy, "turns": self.turns}
        shortcuts = {"budget": self.budget, "walk": self.budget.walk, "random": self.luck.random}
        self.rules = program.start(parts | shortcuts)
        self.maker = PieceMaker(self.rules)
        with self.explaining():
            self.shared = self.maker.make(Piece, self.ruleset.shared, Sheet(name=""))
            self.teams = [self.maker.make(Team, self.ruleset.team, sheet) for sheet in sheets]
            self.teams_by_name = {team.name: team for team in self.teams}
            if (course := self.ruleset.course) and not course.scatter:
                self.streets = (Spaces if course.word == "board" else Streets)(self, course)
        self.pieces = list(self.maker.made)
        self._at_table: list[MenuPicker] = [
            partial(self._choose_silently, number) for number in range(len(self.rules.menus))
        ]
        self.hand_to_bots(strategies)
        self._restore, self._restore_turns = self.rules.remember(self.pieces), self.turns.remember()
        self._restore_rulings = self.gm.remember()

    def hand_to_bots(self, strategies: Sequence[str | None]) -> None:
        for team, strategy in zip(self.teams, strategies, strict=True):
            team.bot = self.rules.bots[strategy]
        self.skip_the_table(self.quick)

    def skip_the_table(self, quick: bool) -> None:
        """Let silent rules roll and ask their bots directly, which draws the same luck as a SilentTable."""
        self.quick = self.rules.namespace["quick"] = quick
        for team in self.teams:
            team.menus = team.bot.menus if quick else self._at_table

    def _choose_silently(self, number: int, actor: Piece) -> Action:
        assert actor.owner
        return self.choose_action(number, actor.owner, actor, None)

    def line_up(self) -> None:
        """Put everything as it is before set-up, however the last game ended."""
        self._restore()
        self.maker.made.clear()
        self.round, self.setting_up, self.over = 0, False, False
        self.round_is_played = True
        """False if a trigger ends the game as the round begins."""
        self.budget.start_game()
        self._restore_turns()
        if self.program.ruled:
            self._restore_rulings()
        self._final_ranks = None
        self.active = self.teams
        self.ending = self.named_winners = None
        self.revealed = set()
        for team in self.teams:
            team.playing, team.finishing_round, team.out_because = True, None, None
        if course := self.ruleset.course:
            if course.scatter:
                self.streets = Streets(self, course)
            for team in self.teams:
                self.streets.line_up(team)
        if self.program.narrated:
            self._end_secrecy()
            self.narrator.start_watching()

    def _end_secrecy(self) -> None:
        self.secrecy.reset()
        self.pauses.reset()

    def play(self, before_round: Callable[[], None] | None = None) -> None:
        # A plain "try" is quicker than "with", and a short game takes only microseconds.
        try:
            self.line_up()
            self.play_on(before_round, set_up=True)
        except Exception:
            with self.explaining():
                raise

    def play_on(self, before_round: Callable[[], None] | None = None, *, set_up: bool = False) -> None:
        """From the line-up, or from between two rounds, to the end."""
        try:
            if set_up:
                self._set_up()
            self._play_rounds(before_round)
        except GameOver:
            self.narrator.new_round = None
            self._end_secrecy()
        self.setting_up, self.over = False, True
        if self.ruleset.ending:
            with suppress(GameOver):
                self.rules.end()
        self._final_ranks = {}
        if self.program.narrated:
            self.narrator.ended()

    def remember(self) -> Callable[[], None]:
        """A function that puts the game back as it is now: lined up, or between two rounds."""
        pieces = [*self.pieces, *self.maker.made]
        parts = self.turns, self.gm, self.budget, self.narrator, self.secrecy, self.pauses
        restorers = self.rules.remember(pieces), *(part.remember() for part in parts)
        teams = [
            (team, slot, getattr(team, slot))
            for team in self.teams
            for slot in Team.__slots__
            if slot != "menus" and hasattr(team, slot)
        ]
        number, active, revealed = self.round, self.active, set(self.revealed)

        def restore() -> None:
            for each in restorers:
                each()
            for team, slot, value in teams:
                setattr(team, slot, value)
            self.round, self.active, self.revealed = number, active, set(revealed)
            self.setting_up = self.over = False
            self.ending = self.named_winners = self._final_ranks = None
            self.secrets.clear()

        return restore

    def _set_up(self) -> None:
        if self.ruleset.course and isinstance(self.streets, Streets) and len(self.streets.start.exits) > 1:
            for team in self.teams:
                with suppress(CutShort):
                    self.streets.set_off(team, self.streets.start)
        self.rules.set_up()

    def _play_rounds(self, before_round: Callable[[], None] | None) -> None:
        play_round = self.rules.play_round
        for _ in range(self.round, MOST_ROUNDS):
            if before_round and self.active:
                before_round()
            if not self.active:
                return
            play_round()
        if self.active:
            still = f"{self.active[0].name} is still playing"
            hint = 'some rule must "finish", "drop out" or "end the game"'
            span = self.ruleset.round.span if self.ruleset.round else None
            raise Stuck(Problem(f"after {MOST_ROUNDS:,} rounds, {still}", span, hint))

    def roll_amount(self, dice: Dice, team: Team | None, secret: Secret | None = None) -> int:
        if secret:
            mark = self.secrecy.mark()
            self.secrecy.enter(secret, team)
            total = self.roll_amount(dice, team)
            self.secrecy.leave(mark)
            return total
        dice, throw = self.roller.plain(dice, "", team) if self.program.ruled else (dice, self.roll(dice))
        if self.program.narrated:
            self.narrator.tell(events.Rolled("", dice, throw, team=team_name(team)))
        return throw.total

    def fire(self, steps: Callable[..., None], given: tuple[Team, ...]) -> None:
        """One trigger's steps all run before another's begin."""
        put_off = self.put_off = {}
        turn_is_over = False
        try:
            steps(*given)
        except TurnOver:
            turn_is_over = True
        finally:
            self.put_off = None
        for test, its_given in put_off:
            test(*its_given)
        if turn_is_over:
            raise TurnOver

    def move_toward(self, team: Team, distance: int, other: Team | None) -> None:
        if other and distance > 0:
            gap = team.ahead + team.beyond - other.ahead - other.beyond
            self.streets.move(team, max(-distance, min(distance, gap)), None)

    def carry_out(self, ruling: Ruling, *, in_a_turn: bool) -> None:
        self.gm.carry_out(ruling, in_a_turn=in_a_turn)

    def gm_actions(self) -> list[Procedure]:
        return [action for action, (allowed, _) in self.rules.gm_actions.items() if allowed()]
