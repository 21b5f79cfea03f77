"""A game in progress, for a program that brings the answers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from racedsl.diagnostics.problems import fault
from racedsl.files.save_files import SaveFile, find_save
from racedsl.play.session import Session
from racedsl.play.views.board_views import BoardView
from racedsl.play.views.boards import board_of
from racedsl.play.views.chronicle import viewer_called
from racedsl.play.views.log import passages
from racedsl.play.views.menus import Menu, read_reply
from racedsl.runners.saving import SavedGame
from racedsl.runtime.questions.forms import WrongAnswer
from racedsl.runtime.questions.typed_dice import THEN, Unfinished
from racedsl.runtime.records.seats import PUBLIC, Viewer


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
        self._session, self._save, self._lock, self._closed = Session(saved, save), save, Lock(), False
        try:
            with self._changing() as session:
                session.start()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _holding(self) -> Iterator[Session]:
        with self._lock:
            if self._closed:
                raise fault("this table is closed")
            yield self._session

    @contextmanager
    def _changing(self) -> Iterator[Session]:
        with self._holding() as session:
            yield session
            if session.broken:
                raise session.broken

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._save:
                self._save.close()

    def __enter__(self) -> "Table":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def questions(self) -> list[Question]:
        """Several where teams answer at once, and none when the game is over. Each is for its seat's eyes."""
        with self._holding() as session:
            return [Question(each.seat, session.menu(each), session.ticket(each)) for each in session.open]

    def answer(self, question: Question, typed: str = "") -> None:
        """As it would be typed in the terminal; nothing takes the suggestion. Raises WrongAnswer."""
        with self._changing() as session:
            asked = next((each for each in session.open if session.ticket(each) == question.ticket), None)
            if asked is None:
                raise WrongAnswer("The game has moved on from that question.")
            try:
                session.answer(asked, read_reply(asked.question, typed, session.suggestion(asked)))
            except Unfinished as more:
                raise WrongAnswer(f'{more} Answer "{typed}{THEN}" and then that.') from None

    def undo(self) -> None:
        """Take back the latest decision, if there is one."""
        with self._changing() as session:
            session.undo_latest()

    def redo(self) -> None:
        """Make the latest decision that was undone again, if there is one."""
        with self._changing() as session:
            if session.can_redo:
                session.redo()

    def _viewer(self, seat: str) -> Viewer:
        return viewer_called(seat, self._session.seating)[1]

    def log(self, seat: str = PUBLIC) -> list[str]:
        """The game so far in lines, as a seat, "GM" or "everyone" saw it."""
        with self._holding() as session:
            told = passages(session.game, session.events, self._viewer(seat))
        return [
            text
            for passage in told
            for text in (
                passage.heading,
                *("  " * bool(passage.heading) + line.text for line in passage.lines),
            )
            if text
        ]

    def board(self, seat: str = PUBLIC) -> BoardView:
        with self._holding() as session, session.game.budget.on_the_house():
            return board_of(session.game, self._viewer(seat), final=session.over)

    @property
    def over(self) -> bool:
        with self._holding() as session:
            return session.over

    @property
    def winners(self) -> list[str]:
        """Empty until the game is over."""
        with self._holding() as session:
            return [team.name for team in session.game.winners()] if session.over else []
