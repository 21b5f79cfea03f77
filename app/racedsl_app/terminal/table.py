"""Runs a game in the terminal: shows what happens, and asks the people at the keyboard."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rich.text import Text

from racedsl.collector import collect_in_short_pauses
from racedsl.diagnostics.problems import quoted_path
from racedsl.files.save_files import SaveFile
from racedsl.files.saves import origin_of
from racedsl.play.session import Session
from racedsl.play.views.blank_stats import blank_stats
from racedsl.play.views.board_views import BoardView
from racedsl.play.views.boards import board_of
from racedsl.play.views.chronicle import rules_in_force, who_plays
from racedsl.play.views.menus import Cancelled
from racedsl.runners.journalled import OpenQuestion
from racedsl.runners.saving import SavedGame
from racedsl.runtime.questions.forms import PickOne, Question, WrongAnswer
from racedsl.runtime.records import events
from racedsl.runtime.talking.narrator import team_name
from racedsl_app.messages import INTERRUPTED, show_problems
from racedsl_app.terminal.board import board_lines
from racedsl_app.terminal.log_and_results import show_board, show_facts, show_results
from racedsl_app.terminal.prompts import CommandTyped, Prompter, Quit
from racedsl_app.terminal.shared_screen import SharedScreen
from racedsl_app.terminal.typed_commands import TypedCommands

_LEAST_BOARD = 5
_PIPED_BOARD = 14
_LEAVE, _TAKE_BACK = "Leave the table", "Take back the last decision"


class TerminalTable:
    def __init__(self, prompter: Prompter, saved: SavedGame, save: SaveFile | None, *, auto: bool) -> None:
        self.prompter, self.screen, self.saved, self.save = prompter, prompter.screen, saved, save
        self.auto = auto or saved.setup.gm_is_bot
        self.session = Session(
            saved, save, auto=auto, on_event=self._hear, recalls_rolls=True, pauses=self.screen.live
        )
        self.device = SharedScreen(prompter, self.session, auto=self.auto)
        self._told_of = 0
        """The start of the session that the log is of. An undo makes another."""
        self._board_printed: BoardView | None = None
        self._ending_shown_at = ""
        self._after_a_command, self._read_up_to = False, 0

    def play(self) -> None:
        self._introduce()
        try:
            self.session.start()
            if self.screen.live:
                collect_in_short_pauses()
            while self._take_a_step():
                pass
        except (Quit, EOFError, KeyboardInterrupt) as stop:
            self._say_how("Saved. To go on: racedsl resume")
            raise SystemExit(INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0) from None
        finally:
            if self.save:
                self.save.close()
            self.device.hide()
        if self.session.broken:
            corrected = quoted_path(self.saved.origin or origin_of(self.saved.ruleset) or "GAME")
            self._say_how("Saved. Once the rule is corrected: racedsl resume", f" --rules {corrected}")
            raise SystemExit(1)
        self._say_how("To see it again: racedsl replay")

    def _introduce(self) -> None:
        screen, setup = self.screen, self.saved.setup
        screen.say()
        is_for_the_gm = all(seat.bot for seat in setup.seats)
        show_facts(screen, rules_in_force(self.saved.ruleset, secrets=is_for_the_gm))
        screen.table([], who_plays(setup, secrets=is_for_the_gm))
        if (save := self.save) and save.notice:
            screen.say(save.notice, "yellow", indent=2)
        if is_for_the_gm:
            screen.say(f"Seed {setup.seed}", "dim", indent=2)
        if not self.auto:
            screen.say(
                'At any question, "?" explains the rule, and "help" lists the commands.', "dim", indent=2
            )

    def _say_how(self, words: str, options: str = "") -> None:
        self.device.hide()
        if save := self.save:
            self.screen.write([Text(), Text(f"{words} {quoted_path(save.path)}{options}")])

    def _catch_up(self, end: int | None = None) -> None:
        if self._told_of != self.session.starts:
            self._told_of = self.session.starts
            self.device.start_over()
        self.device.catch_up(end)

    def _hear(self, event: events.Event) -> None:
        """Bots may take a while to think, so each turn is shown as the next begins."""
        game = self.session.game
        if isinstance(event, events.Acted):
            self._catch_up(len(self.session.events) - 1)
        elif isinstance(event, events.RoundEnded):
            self._catch_up()
            if self.auto and game.active:
                show_board(self.screen, board_of(game, self.device.viewer))

    def _take_a_step(self) -> bool:
        """False once the people have left the table."""
        session = self.session
        self._catch_up()
        self.device.say_why_back()
        if not session.open:
            return self._last_word()
        # Whoever has the device answers all that they can before it is passed.
        asked = min(session.open, key=lambda each: session.seating.viewer_of(each.seat) != self.device.viewer)
        self.device.hand_to_whoever_answers(asked)
        suggested = session.suggestion(asked)
        self._put(asked, lambda commands: session.answer(asked, self._reply(asked, suggested, commands)))
        return True

    def _reply(self, asked: OpenQuestion, suggested: Any, commands: TypedCommands) -> Any:
        question, screen = asked.question, self.screen
        board, focus = board_of(self.session.game, self.device.viewer), team_name(question.team)
        news, least = screen.lines_written - self._read_up_to, 0 if self._after_a_command else _LEAST_BOARD

        def fitted(room: int) -> list[Text]:
            """What has just been written stays in view, so long as the board has a few lines."""
            height = min(room, max(least, room - news))
            return board_lines(board, screen.width, height, focus) if height > 2 else []

        if not screen.live and self._is_worth_printing(board, question):
            self._board_printed = board
            show_board(screen, board, _PIPED_BOARD, focus)
        try:
            reply = self.prompter.ask(
                question, suggested, commands.by_word(), self.session.menu(asked), fitted
            )
        finally:
            self._read_up_to, self._after_a_command = screen.lines_written, False
        if not screen.live:
            screen.say()
        return reply

    def _is_worth_printing(self, board: BoardView, question: Question) -> bool:
        """Through a pipe, the board is printed as a turn begins and when the cards on the table change."""
        last = self._board_printed
        if not self.session.game.round:
            return False
        if question.name in ("action", "round"):
            return board != last
        return (board.shared, board.listings) != ((last.shared, last.listings) if last else ((), ()))

    def _put(self, asked: OpenQuestion | None, ask: Callable[[TypedCommands], None]) -> None:
        with suppress(Cancelled):
            try:
                ask(TypedCommands(self.device, asked))
            except CommandTyped as commanded:
                ticket = self.session.ticket()
                try:
                    commanded.run()
                except WrongAnswer as wrong:
                    self.screen.say(str(wrong), "red")
                self._after_a_command = ticket == self.session.ticket()

    def _last_word(self) -> bool:
        """When the game is over or its rules have broken, a person may still take something back."""
        self.device.hand_to(None)
        self._show_ending()
        if self.auto or not self.screen.live:
            return False
        try:
            self._put(None, self._offer_to_undo)
        except Quit:
            return False
        return True

    def _show_ending(self) -> None:
        session = self.session
        if self._ending_shown_at == session.ticket():
            return
        self._ending_shown_at = session.ticket()
        if session.broken:
            show_problems(session.broken.problems)
        elif isinstance(ended := session.events[-1], events.GameEnded):
            show_results(self.screen, ended, board_of(session.game, self.device.viewer, final=True))
            if warnings := blank_stats(session.game, self.device.viewer):
                show_problems(warnings)

    def _offer_to_undo(self, commands: TypedCommands) -> None:
        prompt = "The game is over." if self.session.over else "The rules can't go on from here."
        question = PickOne(name="", prompt=prompt, team=None, options=[_LEAVE, _TAKE_BACK])
        if self.prompter.ask(question, _LEAVE, commands.by_word()) == _LEAVE:
            raise Quit
        raise CommandTyped(lambda: commands.undo(""))
