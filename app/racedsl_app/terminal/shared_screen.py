"""One screen, shared by several people: whose secrets are on it, and how much of the log each has seen."""

from collections.abc import Sequence

from racedsl.play.session import Session
from racedsl.play.views.boards import board_of, sheet_of
from racedsl.play.views.log import Passage, passages, round_start
from racedsl.runners.journalled import OpenQuestion
from racedsl.runtime.records.events import Event
from racedsl.runtime.records.seats import EVERYONE, GM, THE_GM, Viewer
from racedsl_app.terminal.log_and_results import show_passages
from racedsl_app.terminal.prompts import Prompter

_MOST_EVENTS_RETOLD = 200


class SharedScreen:
    def __init__(self, prompter: Prompter, session: Session, *, auto: bool) -> None:
        self.prompter, self.screen, self.session, self.auto = prompter, prompter.screen, session, auto
        self._holder: Viewer | None = None
        """Whose secrets are on the screen, beyond what everyone here may see."""
        self._seen: dict[Viewer | None, int] = {}
        self._first: int | None = None
        """Where the log begins, for each who takes the device."""
        self._last_held: dict[Viewer, int] = {}
        """How many chances of private news there had been by then."""
        self._has_news = False
        """The holder must be given time to read before the screen is cleared."""
        self.why_back = ""
        """Said once the undo is saved and the log told again, so that it stays in view."""
        self._last: tuple[int, Passage | None] = 0, None
        """The latest passage shown, and the line of the screen that it ended on."""

    @property
    def _people(self) -> list[Viewer]:
        return [seat.viewer for seat in self.session.seating.seats if not seat.bot]

    @property
    def is_passed(self) -> bool:
        return self.screen.live and not self.auto and len(self._people) > 1

    @property
    def _open_view(self) -> Viewer:
        people = self._people or [THE_GM]
        if self.is_passed and len(set(people)) > 1:
            return EVERYONE
        # A pipe has one reader, who answers for everyone.
        return Viewer(frozenset().union(*(each.teams for each in people)), any(each.gm for each in people))

    @property
    def viewer(self) -> Viewer:
        return self._holder or self._open_view

    def start_over(self) -> None:
        """After going back, the log takes up again from the start of its round, if that is near."""
        self._seen = {}

    def say_why_back(self) -> None:
        if self.why_back:
            self.screen.say()
            self.screen.say(self.why_back, "magenta")
            self.why_back, self._has_news = "", True

    def _unseen(self, holder: Viewer | None, end: int | None = None) -> Sequence[Event]:
        events = self.session.events
        if not self._seen or self._first is None:
            # Set-up is told with the first round, but not again after each undo.
            is_new = self._first is None and self.session.game.round <= 1
            latest = max(0, len(events) - _MOST_EVENTS_RETOLD)
            self._first = 0 if is_new else latest + round_start(events[latest:])
        return events[self._seen.setdefault(holder, self._first) : end]

    def catch_up(self, end: int | None = None) -> None:
        """Show what has happened since the log was last written."""
        session = self.session
        told = passages(session.game, self._unseen(self._holder, end), self.viewer)
        self._seen[self._holder] = len(session.events) if end is None else max(end, self._seen[self._holder])
        self._has_news |= any(passage.secret for passage in told)
        teams = {seat.team for seat in session.seating.seats}
        people = {seat.team for seat in session.seating.seats if not seat.bot}
        line, last = self._last
        above = last if line == self.screen.lines_written else None
        show_passages(self.screen, told, () if self.auto else teams - people, above)
        self._last = self.screen.lines_written, told[-1] if told else above

    def hand_to_whoever_answers(self, asked: OpenQuestion) -> None:
        self.hand_to(asked.seat if self._has_secrets(asked) else None)
        self._has_news = False

    def _has_secrets(self, asked: OpenQuestion) -> bool:
        if not self.is_passed:
            return False
        game, question, open_view = self.session.game, asked.question, self._open_view
        viewer = self.session.seating.viewer_of(asked.seat)
        if viewer == self._holder or question.secret:
            return True
        if asked.seat == GM or not question.team:
            return False
        # Passing it only to those who do have news would tell who they are.
        if self._last_held.get(viewer, 0) != game.secrecy.chances_of_news:
            return True
        if any(viewer.hears(event) and not open_view.hears(event) for event in self._unseen(viewer)):
            return True
        return not question.plain and (
            sheet_of(game, viewer, question.team) != sheet_of(game, open_view, question.team)
            or board_of(game, viewer) != board_of(game, open_view)
        )

    def hand_to(self, seat: str | None) -> None:
        """With None, it goes back to the middle of the table."""
        viewer = self.session.seating.viewer_of(seat) if seat and self.is_passed else None
        viewer = None if viewer == self._open_view else viewer
        if viewer == self._holder:
            return
        if self._holder:
            self._last_held[self._holder] = self.session.game.secrecy.chances_of_news
            if self._has_news:
                self.prompter.pause("When you have read this, hide it.", "hide")
            self.hide()
            self.catch_up()
        if viewer:
            self.prompter.pause(
                f"Pass the device to {'the GM' if seat == GM else seat}.", "only I can see it"
            )
            news = [each for each in self._unseen(viewer) if not self._open_view.hears(each)]
            self._holder, self._seen[viewer] = viewer, len(self.session.events)
            self.screen.heading(f"For {'the GM' if seat == GM else seat} alone")
            show_passages(self.screen, passages(self.session.game, news, viewer))

    def hide(self) -> None:
        if self._holder:
            self.screen.clear()
            self._last = 0, None
        self._holder, self._has_news = None, False
