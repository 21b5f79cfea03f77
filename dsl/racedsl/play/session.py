"""A game in progress. It runs until a person is needed, and goes on with an answer or a ruling."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from racedsl.diagnostics.problems import Fault
from racedsl.play.views.menus import Menu, menu_of
from racedsl.runners.history import Change, Cut, Edit, History, Restore, Rewrite
from racedsl.runners.journalled import DoesNotFit, JournalledGame, OpenQuestion, Step, Suspended
from racedsl.runners.replays import Replay
from racedsl.runners.saving import NotSaved, SavedGame, Saver
from racedsl.runtime.game import Game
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
    """The rules stop at a question, and go on by playing its round again with the answer in the journal."""

    def __init__(
        self,
        saved: SavedGame,
        saver: Saver | None = None,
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
        self.ruleset, self.history, self._saver = saved.ruleset, saved.history, saver
        self._setup, self._auto, self._on_event = saved.setup, auto, on_event
        self._lookahead: Lookahead | None = None
        self._news_from = 0
        self.starts = 0
        """How often the game was taken up from its journal, as it is after an undo."""

    @cached_property
    def journalled(self) -> JournalledGame:
        return JournalledGame(
            self.ruleset,
            self._setup,
            listen=self._hear,
            record=self._edit,
            before_stop=self._make_offers,
            look_ahead=self._think,
            auto=self._auto,
            pauses=self._pauses,
        )

    @property
    def game(self) -> Game:
        return self.journalled.game

    @property
    def events(self) -> list[Event]:
        return self.journalled.events

    def start(self, news_from: int | None = None) -> None:
        """Go through the journal, and on to the first question that it does not answer.

        The entries from `news_from` on have not been heard yet.
        """
        self.starts += 1
        self._news_from = len(self.history.journal) if news_from is None else news_from
        self.journalled.follow(self.history.journal, self._news_from)
        # A random strategy's suggestions begin anew, as they do in a game that is resumed.
        self.game.luck.seed(0)
        self._go_on()

    def _go_on(self) -> None:
        self.open: Sequence[OpenQuestion] = ()
        self.over = False
        self.broken: Fault | None = None
        """Why the rules can't go on. Undoing may get round it."""
        try:
            self.journalled.play()
            self.over = True
        except Suspended as suspended:
            self.open = suspended.questions
        except Fault as found:
            self.broken = found
            if isinstance(found, NotSaved | DoesNotFit):
                raise
        if self._saver:
            self._saver.sync(over=self.over)

    def _make_offers(self, questions: Sequence[OpenQuestion]) -> None:
        """Odds and suggestions run the author's rules, so they are worked out where a fault can be told."""
        # Looking at the game must not run short of steps. Playing the round again puts the budget back.
        self.game.budget.start_game()
        self._offered = {asked: self._offer(asked) for asked in questions}

    def _edit(self, *edits: Edit) -> None:
        if self._saver and edits:
            self._saver.write(edits)
        for edit in edits:
            self.history.make(edit)

    @cached_property
    def _copy(self) -> "Session":
        """It is kept, so that each use plays only the rounds that are new to it."""
        saved = SavedGame(self.ruleset, self._setup)
        return Session(saved, auto=self._auto, on_thinking=self._on_thinking, pauses=self._pauses)

    def copy_with(self, journal: Sequence[Entry]) -> "Session":
        """The game as it would stand with this journal, until the next call. It is not saved or shown."""
        self._copy.history = History(list(journal))
        self._copy.start()
        return self._copy

    def _hear(self, event: Event) -> None:
        if not self.journalled.catching_up or self.journalled.entries_read > self._news_from:
            self._on_event(event)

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
        trial = self.copy_with([*journal[:place], ruling])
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
        self._edit(Rewrite(place, entries))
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
        return len(self.copy_with(self.history.journal[:length]).history.journal) > length

    def _cut(self, place: int) -> None:
        self._edit(*(Cut(step.place) for step in reversed(self.decisions) if step.place >= place))

    def _restore(self, place: int, entries: Sequence[Entry]) -> None:
        kept = self.history.journal[:place]
        journal = [*kept, *entries] if self._fits([*kept, *entries]) else kept
        # What bots and dice would add is restored with it, or it would count as a new step and end redo.
        self._edit(Restore(place, self.copy_with(journal).history.journal[place:]))
        self.start(place)

    def _fits(self, journal: Sequence[Entry]) -> bool:
        """Entries that were set aside before the rules were corrected may not."""
        self._copy.journalled.follow(journal)
        return Replay(self._copy.journalled).fits

    @property
    def can_redo(self) -> bool:
        return bool(self.history.undone)

    def redo(self, count: int = 1) -> None:
        """As many of them as fit the rules. Raises WrongAnswer if none does."""
        if not (changes := self.history.undone[: -count - 1 : -1]):
            raise WrongAnswer("There is nothing to redo.")
        while changes:
            edits, history = [edit for change in changes for edit in _made_again(change)], self.history.copy()
            for edit in edits:
                history.make(edit)
            if self._fits(history.journal):
                self._edit(*edits)
                self.start(min(change.place for change in changes))
                return
            changes.pop()
        raise WrongAnswer("What was undone does not fit the rules as they are now.")


def _made_again(change: Change) -> Sequence[Edit]:
    return [Rewrite(change.place, change.after)] if change.before else change.after


def _place_of_ruling(rewrite: Change) -> int:
    """It comes first, unless notes had to go before a reroll."""
    rerolls = (place for place, entry in enumerate(rewrite.after) if isinstance(entry, Reroll))
    return rewrite.place + next(rerolls, 0)
