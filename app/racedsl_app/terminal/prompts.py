"""Puts a question to the person at the terminal, or takes its answer from a pipe."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from rich.text import Text

from racedsl.diagnostics.source import loose, one_line
from racedsl.play.views.menus import Cancelled, Menu, menu_of, read_reply
from racedsl.runtime.questions.forms import Choice, Question, WriteText, WrongAnswer
from racedsl.runtime.questions.typed_dice import THEN, Unfinished
from racedsl_app.terminal.menu_lines import menu_lines
from racedsl_app.terminal.screen import Screen, indented

if TYPE_CHECKING:
    from racedsl_app.terminal.keyboard import Board, Keyboard

Command = Callable[[str], None]
"""Given the rest of its line."""

_QUIT_WORDS = ("quit", "q", "exit")


class Quit(Exception):
    pass


class CommandTyped(Exception):
    """The person has typed a command in place of an answer."""

    def __init__(self, run: Callable[[], None]) -> None:
        super().__init__()
        self.run = run


class Prompter:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.typed_ahead: list[str] = []
        """Answers for the next questions, which are then not shown."""

    @cached_property
    def keyboard(self) -> "Keyboard":
        from racedsl_app.terminal.keyboard import Keyboard

        return Keyboard(self.screen)

    def aside(self, question: Question) -> Any:
        """A question that is not the game's own. Raises Cancelled if the person goes back."""
        try:
            return self.ask(question, question.usual(), dict.fromkeys(("back", "cancel"), lambda _: None))
        except CommandTyped:
            raise Cancelled from None

    def ask(
        self,
        question: Question,
        suggested: Any,
        commands: Mapping[str, Command],
        menu: Menu | None = None,
        board: "Board | None" = None,
    ) -> Any:
        """An empty line takes the suggested answer. Raises CommandTyped, Cancelled, Quit and EOFError."""
        whole = menu = menu or menu_of(question, suggested)
        so_far, notice, shown = "", "", None
        while True:
            typed = (
                self.typed_ahead.pop(0)
                if self.typed_ahead
                else self._read(menu, board, notice, menu is shown)
            )
            typed, shown = one_line(typed).strip(), menu
            word, rest = _command_in(question, typed)
            if word in _QUIT_WORDS and not rest:
                raise Quit
            if word in commands:
                raise CommandTyped(partial(commands[word], rest))
            if so_far and not typed:
                so_far, notice, menu = "", "", whole
                continue
            try:
                return read_reply(question, so_far + typed, suggested)
            except Unfinished as more:
                so_far, notice = so_far + typed + THEN, ""
                menu = Menu("chance", whole.whose, str(more), "start this roll again")
            except WrongAnswer as wrong:
                notice = f"{wrong}" + ' Type "help" for more.' * ("help" in commands)
                shown = shown if self.screen.live or not self.typed_ahead else None

    def _read(self, menu: Menu, board: "Board | None", notice: str, again: bool) -> str:
        screen = self.screen
        if screen.live:
            try:
                return self.keyboard.read(menu, board, notice)
            except EOFError:
                # The end of a pipe takes the usual set-up, but a person's Ctrl-D means stop.
                raise Quit from None
        if not again:
            above, options, below = menu_lines(screen, menu)
            screen.write(
                [Text(), *above, *indented((line for lines in options for line in lines), 2), *below]
            )
        if notice:
            screen.say(notice, "red")
        cue = f"[Enter: {menu.suggestion}] > "
        if screen.is_terminal and sys.stdin.isatty():
            return input(cue)
        if not (typed := sys.stdin.readline()):
            raise EOFError
        screen.write([Text(cue + one_line(typed).strip())])
        return typed

    def pause(self, words: str, then: str) -> None:
        """Until Enter alone is pressed. Whoever types a command may not be the one who is to read on."""
        while True:
            with suppress(Cancelled):
                if not (typed := loose(self._read(Menu("text", "", words, then), None, "", False))):
                    return
                if typed in _QUIT_WORDS:
                    raise Quit
                self.screen.say("Press Enter alone to go on. Commands can be typed at a question.", "red")


def _command_in(question: Question, typed: str) -> tuple[str, str]:
    """An answer wins over a command of the same name, unless that starts with a slash."""
    if typed.startswith("?") and (typed == "?" or not isinstance(question, WriteText)):
        return "?", typed[1:].strip()
    labels = map(loose, question.labels) if isinstance(question, Choice) else ()
    is_text = isinstance(question, WriteText) and not (typed.isalpha() and typed.islower())
    is_answer = is_text or any(f"{label} ".startswith(f"{loose(typed)} ") for label in labels)
    if is_answer and not typed.startswith("/"):
        return "", ""
    word, _, rest = typed.removeprefix("/").partition(" ")
    return loose(word), rest.strip()
