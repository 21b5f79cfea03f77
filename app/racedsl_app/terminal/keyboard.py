"""The live part of the screen: the board, a menu with a cursor, and the line being typed.

It is wiped when the line is entered, so only the log scrolls away.
"""

import os
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from rich.style import Style
from rich.text import Text

from racedsl.play.views.menus import Cancelled, Menu
from racedsl_app.terminal.fitting import clipped
from racedsl_app.terminal.menu_lines import MenuLines, menu_lines
from racedsl_app.terminal.screen import Screen, indented

Board = Callable[[int], list[Text]]
"""Given the lines that the menu leaves free."""

_NUMBERS = re.compile(r"[0-9, ]*|none")


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        # Asking the terminal where its cursor is would make every prompt wait for the reply.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self.screen = screen
        self.line = Buffer(multiline=False)
        above = Window(FormattedTextControl(self._drawn), dont_extend_height=True)
        typing = BufferControl(self.line, input_processors=[BeforeInput(self._cue)])
        layout = Layout(HSplit([above, Window(typing, wrap_lines=True, dont_extend_height=True)]))
        self.app: Application[str] = Application(
            layout, key_bindings=self._keys(), erase_when_done=True, include_default_pygments_style=False
        )
        self.app.ttimeoutlen, self.app.max_render_postpone_time = 0.05, None
        self.pointed_at = ""
        """The label of the option that the person has moved to."""

    def read(self, menu: Menu, board: Board | None, notice: str) -> str:
        """Raises EOFError, KeyboardInterrupt, and for Escape, Cancelled."""
        self.menu, self.board, self.notice, self.pointed_at = menu, board, notice, ""
        self.cursor = next((place for place, option in enumerate(menu.options) if option.suggested), 0)
        self._laid_out: dict[object, tuple[list[Text], MenuLines]] = {}
        self.line.reset()
        return self.app.run()

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("up")(lambda _: self._move(-1))
        keys.add("down")(lambda _: self._move(1))
        keys.add("enter")(lambda _: self.app.exit(result=self._entered()))
        keys.add(" ")(self._space)
        keys.add("escape", eager=True)(lambda _: self.app.exit(exception=Cancelled))
        for key in ("c-c", "<sigint>"):
            keys.add(key)(lambda _: self.app.exit(exception=KeyboardInterrupt))
        keys.add("c-d")(lambda _: self.line.delete() if self.line.text else self.app.exit(exception=EOFError))
        return keys

    def _type(self, text: str) -> None:
        self.line.document = Document(text)

    def _move(self, step: int) -> None:
        menu = self.menu
        if menu.options:
            self.cursor = (self.cursor + step) % len(menu.options)
            self.pointed_at = menu.options[self.cursor].label
            if menu.sort != "some":
                self._type("")
        elif menu.sort == "number":
            now = self.line.text if re.fullmatch(r"-?[0-9]{1,15}", self.line.text) else menu.suggestion
            # Down goes down the list of odds, if there is one.
            self._type(
                str(max(menu.limits[0], min(menu.limits[1], int(now) + (step if menu.odds else -step))))
            )

    def _ticked(self) -> list[int]:
        if self.line.text and _NUMBERS.fullmatch(self.line.text):
            return [int(each) for each in re.findall(r"[0-9]{1,9}", self.line.text)]
        return [number for option in self.menu.options for number in option.numbers[: option.suggested]]

    def _space(self, event: KeyPressEvent) -> None:
        is_typing = self.line.text and not (self.pointed_at and _NUMBERS.fullmatch(self.line.text))
        if self.menu.sort != "some" or is_typing or not self.menu.options:
            self.line.insert_text(" ")
            return
        ticked, option = self._ticked(), self.menu.options[self.cursor]
        more = [number for number in option.numbers if number not in ticked][:1]
        self.pointed_at = option.label
        ticked = ticked + more if more else [number for number in ticked if number not in option.numbers]
        self._type(", ".join(map(str, ticked)) or "none")

    def _chooses_by_cursor(self) -> bool:
        return bool(self.pointed_at) and self.menu.sort != "some"

    def _entered(self) -> str:
        if self.line.text or not self._chooses_by_cursor():
            return self.line.text
        return str(self.menu.options[self.cursor].numbers[0])

    def _cue(self) -> str:
        suggestion = self.pointed_at if self._chooses_by_cursor() else self.menu.suggestion
        if self.menu.sort in ("some", "number") and self.line.text:
            return "> "
        return f"[Enter: {clipped(Text(suggestion), self.screen.width // 2).plain}] > "

    def _drawn(self) -> StyleAndTextTuples:
        size, screen = self.app.output.get_size(), self.screen
        notice = screen.paragraph(self.notice, "red") if self.notice else []
        rows = size.rows - 1 - len(notice)
        ticked = tuple(self._ticked()) if self.menu.sort == "some" else None
        if (size, ticked) not in self._laid_out:
            menu = menu_lines(screen, self.menu, ticked)
            board = self.board(rows - menu.height - 2) if self.board else []
            self._laid_out[size, ticked] = [Text(), *board, *[Text()] * bool(board)], menu
        board, menu = self._laid_out[size, ticked]
        room = rows - len(board) - len(menu.above) - len(menu.below)
        lines = [*board, *menu.above, *self._options(menu.options, room), *menu.below, *notice]
        return self._fragments(lines[-(size.rows - 1) :])

    def _options(self, options: Sequence[list[Text]], room: int) -> list[Text]:
        """Those round the cursor, if there is no room for all."""
        first, last = 0, len(options)
        if sum(map(len, options)) > room:
            first, last, room = self.cursor, self.cursor + 1, room - 1 - len(options[self.cursor])
            while True:
                sides = [
                    place
                    for place in (first - 1, last)
                    if 0 <= place < len(options) and len(options[place]) <= room
                ]
                if not sides:
                    break
                place = min(sides, key=lambda place: abs(place - self.cursor))
                first, last, room = min(first, place), max(last, place + 1), room - len(options[place])
        lines = []
        for place in range(first, last):
            top, *rest = options[place]
            lines += [
                Text.assemble(("› ", "bold cyan") if place == self.cursor else "  ", top),
                *indented(rest, 2),
            ]
        if unseen := len(options) - (last - first):
            lines.append(Text(f"  {unseen} more: use the arrows", "dim"))
        return lines

    def _fragments(self, lines: Sequence[Text]) -> StyleAndTextTuples:
        console = self.screen.console
        segments = Text("\n").join(lines).render(console)
        return [
            (_style(each.style) if each.style and console.color_system else "", each.text)
            for each in segments
        ]


@lru_cache(maxsize=128)
def _style(style: Style) -> str:
    words = [word for word in ("bold", "dim", "italic", "reverse") if getattr(style, word)]
    return " ".join([*words, f"ansi{style.color.name}"] if style.color else words)
