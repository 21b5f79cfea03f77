"""A game in progress. It runs until a person is needed, and goes on with an answer or a ruling."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from greenlet import getcurrent, greenlet

from racedsl.diagnostics.problems import Fault
from racedsl.files import saves
from racedsl.files.save_files import NotSaved, SaveFile
from racedsl.play.views.menus import Menu, menu_of
from racedsl.runners.history import Change, History
from racedsl.runners.journalled import DoesNotFit, JournalledGame, OpenQuestion, Step
from racedsl.runners.replays import Replay
from racedsl.runtime.questions.chance import Chance
from racedsl.runtime.questions.forms import Question, WrongAnswer
from racedsl.runtime.records.events import Event
from racedsl.runtime.records.journal import Answer, Draw, Entry
from racedsl.runtime.records.rulings import Reroll, Ruling
from racedsl.runtime.records.seats import Setup
from racedsl.runtime.strategies import suggested_answer

if TYPE_CHECKING:
    from racedsl.lookahead.search import Lookahead, Tried


class Session:
    """The rules wait in a greenlet, so an answer costs the same however long the game is.

    That ties a session to the thread that started it.
    """

    def __init__(
        self,
        saved: saves.SavedGame,
        save: SaveFile | None = None,
        *,
        auto: bool = False,
        on_event: Callable[[Event], None] = lambda _: None,
        on_thinking: Callable[[], None] = lambda: None,
        recalls_rolls: bool = False,
        pauses: bool = False,
    ) -> None:
        """`on_event` hears each new event once its step is saved, with the game as it is at that moment.

        `on_thinking` is called before a bot takes its time. With `recalls_rolls`, a real roll that was
        undone is suggested to whoever typed it. `pauses` is for people who can see who is being asked.
        """
        self._on_thinking, self._recalls_rolls, self._pauses = on_thinking, recalls_rolls, pauses
        self.ruleset, self.history, self.save = saved.ruleset, saved.history, save
        self._setup, self._auto, self._on_event = saved.setup, auto, on_event
        self._lookahead: Lookahead | None = None
        self._rules: greenlet | None = None

    def start(self, news_from: int | None = None) -> None:
        """Go through the journal, and on to the first question that it does not answer.

        The entries from `news_from` on have not been heard yet.
        """
        self._stop_rules()
        self._news_from = len(self.history.journal) if news_from is None else news_from
        self.events: list[Event] = []
        self.open: Sequence[OpenQuestion] = ()
        self.broken: Fault | None = None
        """Why the rules can't go on. Undoing may get round it."""
        self.journalled = JournalledGame(
            self.ruleset,
            self._setup,
            self.history.journal,
            wait=self._wait,
            listen=self._hear,
            record=self._record,
            look_ahead=self._think,
            auto=self._auto,
            pauses=self._pauses,
        )
        self.game = self.journalled.game
        self._rules = greenlet(self.journalled.play)
        self._go_on()

    def close(self) -> None:
        self._stop_rules()
        if self.save:
            self.save.close()

    def _stop_rules(self) -> None:
        if self._rules:
            self._rules.throw()

    def _go_on(self) -> None:
        assert self._rules is not None
        self.open, self._rules.parent = (), getcurrent()
        try:
            self.open = self._rules.switch() or ()
        except Fault as found:
            self.broken = found
            if isinstance(found, NotSaved | DoesNotFit):
                raise
        self._rest()

    def _rest(self) -> None:
        if self.save:
            if self.over and not self.save.finished:
                self.save.append(saves.FINISHED_LINE)
            self.save.sync()

    def _write(self, lines: str) -> None:
        if self.save:
            self.save.append(lines)

    def copy_with(self, journal: Sequence[Entry]) -> "Session":
        """The game as it would stand with this journal. It is neither saved nor shown."""
        saved = saves.SavedGame(self.ruleset, self._setup, History(list(journal)))
        copy = Session(saved, auto=self._auto, on_thinking=self._on_thinking, pauses=self._pauses)
        copy.start()
        return copy

    def _wait(self, questions: Sequence[OpenQuestion]) -> None:
        # Odds and suggestions run the author's rules too, so they are worked out where a fault can be told.
        with self.game.budget.on_the_house():
            self._offered = {asked: self._offer(asked) for asked in questions}
            getcurrent().parent.switch(questions)

    def _hear(self, event: Event) -> None:
        self.events.append(event)
        if not self.journalled.catching_up or self.journalled.entries_read > self._news_from:
            self._on_event(event)

    def _record(self, entry: Entry) -> None:
        self._write(saves.entry_line(entry))
        self.history.add(entry)

    def _think(self, journal: Sequence[Entry], question: Question) -> Any:
        self._on_thinking()
        return self._bot().answer(journal, question)

    def _bot(self) -> "Lookahead":
        from racedsl.lookahead.search import STEPS_AT_THE_TABLE, STEPS_IN_BULK, Lookahead

        if self._lookahead is None:
            steps = STEPS_IN_BULK if self._setup.gm_is_bot else STEPS_AT_THE_TABLE
            self._lookahead = Lookahead(self.ruleset, self._setup, steps)
        return self._lookahead

    @property
    def over(self) -> bool:
        return self._rules is not None and self._rules.dead and not self.broken

    @property
    def seating(self) -> Setup:
        return self.journalled.seating

    def _offer(self, asked: OpenQuestion) -> tuple[Any, Menu]:
        question, team = asked.question, asked.question.team
        suggested = suggested_answer(question)
        undone = self.history.next_undone
        if self._recalls_rolls and isinstance(undone, Draw) and undone.seat == asked.seat:
            with suppress(WrongAnswer):
                suggested = asked.reply_in(undone)
        menu = menu_of(question, suggested, self.ruleset)
        is_whole_team = any(seat.name == asked.seat and not seat.character for seat in self.seating.seats)
        if team and not is_whole_team:
            menu = replace(menu, whose=f"{asked.seat} ({team})")
        return suggested, menu

    def suggestion(self, asked: OpenQuestion) -> Any:
        return self._offered[asked][0]

    def menu(self, asked: OpenQuestion) -> Menu:
        return self._offered[asked][1]

    def hint(self, question: Question) -> "list[Tried]":
        return self._bot().weigh(self.history.journal, question)

    def ticket(self, asked: OpenQuestion | None = None) -> str:
        """Names this moment of the game, or this very asking of a question. No other ever has the same."""
        journal, read = self.history.journal, self.journalled.entries_read
        if asked is None:
            return f"{self.history.rewinds}.{len(journal)}"
        # While teams answer at once, another's answer leaves this question as it is.
        team = asked.question.team
        own = sum(
            isinstance(entry, Answer) and team is not None and entry.team == team.name
            for entry in journal[read:]
        )
        return f"{self.history.rewinds}.{read}.{self.game.teams.index(team) if team else ''}.{own}"

    def answer(self, asked: OpenQuestion, reply: Any) -> None:
        if reply is None and isinstance(asked.question, Chance):
            reply = self.journalled.luck(asked.question)
        self._add(asked.entry(reply))

    def _add(self, entry: Entry) -> None:
        self.journalled.add(entry)
        self._go_on()

    def rule(self, ruling: Ruling) -> None:
        """While teams answer at once, it goes before their answers, which stand where they still fit."""
        journal, place = self.history.journal, self.journalled.entries_read
        if place == len(journal):
            self._add(ruling)
            return
        with closing(self.copy_with([*journal[:place], ruling])) as trial:
            for entry in journal[place:]:
                if trial.journalled.all_at_once and trial._is_asked_for(entry):
                    trial._add(entry)
        self.rewrite(place, trial.history.journal[place:])

    def _is_asked_for(self, entry: Entry) -> bool:
        for asked in self.open:
            with suppress(WrongAnswer):
                asked.reply_in(entry)
                return True
        return False

    def rewrite(self, place: int, entries: Sequence[Entry]) -> None:
        """Put these in place of the journal's end, as one decision of the GM's that can be undone."""
        self._write(saves.rewrite_line(place, entries))
        self.history.rewrite(place, entries)
        self.start(place)

    @property
    def decisions(self) -> list[Step]:
        """All that people have answered or ruled, the earliest first. A rewrite is one, whatever it kept."""
        kept: set[int] = set()
        limit = len(self.history.journal)
        for each in reversed(self.history.rewrites):
            kept |= set(range(each.place, min(each.end, limit))) - {_place_of_ruling(each)}
            limit = min(limit, each.place)
        return [step for step in self.journalled.steps if step.seat and step.place not in kept]

    @property
    def chances(self) -> list[Step]:
        """Every roll and deal, the earliest first."""
        return [
            step for step in self.journalled.steps if isinstance(step.what, Chance) and step.what.answers > 1
        ]

    def undo(self, decision: Step) -> None:
        """Go back to just before it. Each decision on the way can be redone by itself."""
        history = self.history
        while history.rewrites and (rewrite := history.rewrites[-1]).end > decision.place:
            self._cut(rewrite.end)
            self._restore(rewrite.place, rewrite.before)
            if rewrite.place <= decision.place:
                return
        if isinstance(decision.what, Ruling) and self._goes_on_unasked(decision.place):
            self._cut(decision.place + 1)
            self._restore(decision.place, ())
        else:
            self._cut(decision.place)
            self.start()

    def undo_latest(self, count: int = 1) -> Step | None:
        """Gives the last one to be taken back, if there is any."""
        undone = None
        while count and (decisions := self.decisions):
            # Undoing a rewrite brings other decisions back, which are then the latest.
            since = self.history.rewrites[-1].place if self.history.rewrites else 0
            latest = [step for step in decisions if step.place >= since][-count:] or decisions[-1:]
            self.undo(undone := latest[0])
            count -= len(latest)
        return undone

    def _goes_on_unasked(self, length: int) -> bool:
        """A ruling in a format 1 save may stand where the game never stopped."""
        with closing(self.copy_with(self.history.journal[:length])) as trial:
            return len(trial.history.journal) > length

    def _cut(self, place: int) -> None:
        places = [step.place for step in reversed(self.decisions) if step.place >= place]
        if places:
            self._write("".join(map(saves.cut_line, places)))
        for each in places:
            self.history.cut(each)

    def _restore(self, place: int, entries: Sequence[Entry]) -> None:
        kept = self.history.journal[:place]
        journal = [*kept, *entries] if self._fits([*kept, *entries]) else kept
        # What bots and dice would add is restored with it, or it would count as a new step and end redo.
        with closing(self.copy_with(journal)) as trial:
            entries = trial.history.journal[place:]
        self._write(saves.restore_line(place, entries))
        self.history.restore(place, entries)
        self.start(place)

    def _fits(self, journal: Sequence[Entry]) -> bool:
        """Entries that were set aside before the rules were corrected may not."""
        return Replay(self.ruleset, self._setup, journal).fits

    @property
    def can_redo(self) -> bool:
        return bool(self.history.undone)

    def redo(self, count: int = 1) -> None:
        """As many of them as fit the rules. Raises WrongAnswer if none does."""
        if not (changes := self.history.undone[: -count - 1 : -1]):
            raise WrongAnswer("There is nothing to redo.")
        while changes:
            history, lines = _redone(self.history, changes)
            if self._fits(history.journal):
                self._write(lines)
                self.history = history
                self.start(min(change.place for change in changes))
                return
            changes.pop()
        raise WrongAnswer("What was undone does not fit the rules as they are now.")


def _redone(history: History, changes: Sequence[Change]) -> tuple[History, str]:
    """A copy with these made again, and the lines that say so in a save."""
    history, lines = history.copy(), []
    for change in changes:
        if change.before:
            lines.append(saves.rewrite_line(change.place, change.after))
            history.rewrite(change.place, change.after)
        else:
            for entry in change.after:
                lines.append(saves.entry_line(entry))
                history.add(entry)
    return history, "".join(lines)


def _place_of_ruling(rewrite: Change) -> int:
    """It comes first, unless notes had to go before a reroll."""
    rerolls = (place for place, entry in enumerate(rewrite.after) if isinstance(entry, Reroll))
    return rewrite.place + next(rerolls, 0)
