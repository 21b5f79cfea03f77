"""A game in progress, for a program that brings the answers."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from racedsl.diagnostics.problems import fault
from racedsl.files.save_files import SaveFile, find_save
from racedsl.files.saves import SavedGame
from racedsl.play.session import Session
from racedsl.play.views.board_views import BoardView
from racedsl.play.views.boards import board_of
from racedsl.play.views.chronicle import viewer_called
from racedsl.play.views.log import passages
from racedsl.play.views.menus import Menu, read_reply
from racedsl.runners.journalled import OpenQuestion
from racedsl.runtime.questions.forms import WrongAnswer
from racedsl.runtime.questions.typed_dice import THEN, Unfinished
from racedsl.runtime.records.seats import PUBLIC, Viewer

T = TypeVar("T")


@dataclass(frozen=True)
class Question:
    seat: str
    menu: Menu
    ticket: str
    """Names this very asking."""

    def __str__(self) -> str:
        menu = self.menu
        lines = [menu.title, menu.situation]
        for option in menu.options:
            numbers = "-".join(map(str, dict.fromkeys((option.numbers[0], option.numbers[-1]))))
            odds = "; ".join(f"{each.label} {each.roll}, {each.chance}".strip() for each in option.odds)
            lines.append(
                f"{numbers}. {option.label}"
                + f" ({odds})" * bool(odds)
                + f": {option.about}" * bool(option.about)
            )
        lines += [f"{each.label}: {each.roll}, {each.chance}" for each in menu.odds]
        return "\n".join(filter(None, (*lines, menu.how, f"Suggested: {menu.suggestion}")))


def resume(save: str | os.PathLike[str]) -> "Table":
    file, saved = SaveFile.open(find_save(Path(save)))
    return Table(saved, file)


class Table:
    """Any thread may use it. Close it, or use it in a `with`, to let go of its save."""

    def __init__(self, saved: SavedGame, save: SaveFile | None) -> None:
        self._session, self._thread = Session(saved, save), ThreadPoolExecutor(1)
        self._closed = False
        try:
            self._step(self._session.start)
        except BaseException:
            self.close()
            raise

    def _run(self, work: Callable[[], T]) -> T:
        if self._closed:
            raise fault("this table is closed")
        return self._thread.submit(work).result()

    def _step(self, work: Callable[[], object]) -> None:
        self._run(work)
        if self._session.broken:
            raise self._session.broken

    def close(self) -> None:
        if not self._closed:
            self._run(self._session.close)
            self._closed = True
            self._thread.shutdown()

    def __enter__(self) -> "Table":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _question(self, asked: OpenQuestion) -> Question:
        return Question(asked.seat, self._session.menu(asked), self._session.ticket(asked))

    @property
    def questions(self) -> list[Question]:
        """Several where teams answer at once, and none when the game is over. Each is for its seat's eyes."""
        return self._run(lambda: list(map(self._question, self._session.open)))

    def answer(self, question: Question, typed: str = "") -> None:
        """As it would be typed in the terminal; nothing takes the suggestion. Raises WrongAnswer."""
        session = self._session

        def take() -> None:
            asked = next((each for each in session.open if session.ticket(each) == question.ticket), None)
            if asked is None:
                raise WrongAnswer("The game has moved on from that question.")
            try:
                session.answer(asked, read_reply(asked.question, typed, session.suggestion(asked)))
            except Unfinished as more:
                raise WrongAnswer(f'{more} Answer "{typed}{THEN}" and then that.') from None

        self._step(take)

    def undo(self) -> None:
        """Take back the latest decision, if there is one."""
        self._step(self._session.undo_latest)

    def redo(self) -> None:
        """Make the latest decision that was undone again, if there is one."""
        session = self._session
        self._step(lambda: session.redo() if session.can_redo else None)

    def _viewer(self, seat: str) -> Viewer:
        return viewer_called(seat, self._session.seating)[1]

    def log(self, seat: str = PUBLIC) -> list[str]:
        """The game so far in lines, as a seat, "GM" or "everyone" saw it."""

        def lines() -> list[str]:
            told = passages(self._session.game, self._session.events, self._viewer(seat))
            return [
                text
                for passage in told
                for text in (
                    passage.heading,
                    *("  " * bool(passage.heading) + line.text for line in passage.lines),
                )
                if text
            ]

        return self._run(lines)

    def board(self, seat: str = PUBLIC) -> BoardView:
        def look() -> BoardView:
            game = self._session.game
            with game.budget.on_the_house():
                return board_of(game, self._viewer(seat), final=self._session.over)

        return self._run(look)

    @property
    def over(self) -> bool:
        return self._run(lambda: self._session.over)

    @property
    def winners(self) -> list[str]:
        """Empty until the game is over."""
        session = self._session
        return self._run(lambda: [team.name for team in session.game.winners()] if session.over else [])
