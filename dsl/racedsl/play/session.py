"""A game in progress. It runs until a person is needed, and goes on with an answer or a ruling."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from greenlet import getcurrent, greenlet

from racedsl.engine.bots import suggested_answer
from racedsl.engine.chance import Chance
from racedsl.engine.events import Event
from racedsl.engine.journal import Answer, Draw, Entry
from racedsl.engine.questions import Question, WrongAnswer
from racedsl.engine.rulings import Reroll, Ruling
from racedsl.engine.seats import Setup
from racedsl.engine.sitting import DoesNotFit, OpenQuestion, Sitting, Step, Suspended
from racedsl.model.ruleset import Ruleset
from racedsl.play import saves
from racedsl.play.menus import Menu, menu_of
from racedsl.play.save_files import NotSaved, SaveFile
from racedsl.problems import Fault, Problem

if TYPE_CHECKING:
    from racedsl.playtest.lookahead import Lookahead, Tried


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
    ) -> None:
        """`on_event` hears each new event once its step is saved, with the game as it is at that moment.

        `on_thinking` is called before a bot takes its time. With `recalls_rolls`, a real roll that was
        undone is suggested to whoever typed it.
        """
        self._on_thinking, self._recalls_rolls = on_thinking, recalls_rolls
        self.ruleset, self.history, self.save = saved.ruleset, saved.history, save
        self._setup, self._auto, self._on_event = saved.setup, auto, on_event
        self._lookahead: Lookahead | None = None
        self._rules: greenlet | None = None
        self._unwritten: list[str] | None = None

    def start(self) -> None:
        """Go through the journal, and on to the first question that it does not answer."""
        self._stop_rules()
        self.events: list[Event] = []
        self.open: Sequence[OpenQuestion] = ()
        self.broken: Fault | None = None
        """Why the rules can't go on. Undoing may get round it."""
        self.sitting = Sitting(
            self.ruleset,
            self._setup,
            self.history.journal,
            wait=self._wait,
            listen=self._hear,
            record=self._record,
            look_ahead=self._think,
            auto=self._auto,
        )
        self.game = self.sitting.game
        self._rules = greenlet(self.sitting.play)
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
        if self.save and self._unwritten is None:
            if self.over and not self.save.finished:
                self.save.append(saves.FINISHED_LINE)
            self.save.sync()

    def _write(self, lines: str) -> None:
        if self._unwritten is not None:
            self._unwritten.append(lines)
        elif self.save:
            self.save.append(lines)

    @contextmanager
    def _in_one_write(self) -> Iterator[None]:
        """Nothing is shown meanwhile, and if the write fails, nothing has happened."""
        before = replace(self.history, journal=[*self.history.journal], undone=[*self.history.undone])
        lines: list[str] = []
        self._unwritten = lines
        try:
            yield
            self._unwritten = None
            self._write("".join(lines))
        except NotSaved:
            self.history = before
            self.start()
            raise
        finally:
            self._unwritten = None
        self._rest()

    def _wait(self, questions: Sequence[OpenQuestion]) -> None:
        # Odds and suggestions run the author's rules too, so they are worked out where a fault can be told.
        with self.game.budget.on_the_house():
            self._offered = {asked: self._offer(asked) for asked in questions}
            getcurrent().parent.switch(questions)

    def _hear(self, event: Event) -> None:
        self.events.append(event)
        if not self.sitting.catching_up and self._unwritten is None:
            self._on_event(event)

    def _record(self, entry: Entry) -> None:
        self._write(saves.entry_line(entry))
        self.history.add(entry)

    def _think(self, journal: Sequence[Entry], question: Question) -> Any:
        if self._unwritten is None:
            self._on_thinking()
        return self._bot().answer(journal, question)

    def _bot(self) -> "Lookahead":
        from racedsl.playtest.lookahead import STEPS_AT_THE_TABLE, STEPS_IN_BULK, Lookahead

        if self._lookahead is None:
            steps = STEPS_IN_BULK if self._setup.gm_is_bot else STEPS_AT_THE_TABLE
            self._lookahead = Lookahead(self.ruleset, self._setup, steps)
        return self._lookahead

    @property
    def over(self) -> bool:
        return self._rules is not None and self._rules.dead and not self.broken

    @property
    def seating(self) -> Setup:
        return self.sitting.seating

    def _offer(self, asked: OpenQuestion) -> tuple[Any, Menu]:
        question, team = asked.question, asked.question.team
        suggested = suggested_answer(question)
        undone = next(reversed(self.history.undone), None)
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
        journal, read = self.history.journal, self.sitting.entries_read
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
            reply = self.sitting.luck(asked.question)
        self._add(asked.entry(reply))

    def _add(self, entry: Entry) -> None:
        self.sitting.add(entry)
        self._go_on()

    def rule(self, ruling: Ruling) -> None:
        """While teams answer at once, it goes before their answers, which stand where they still fit."""
        given = self.history.journal[self.sitting.entries_read :]
        if not given:
            self._add(ruling)
            return
        with self._in_one_write():
            self._rewind(self.sitting.entries_read, ruling)
            for entry in given:
                if self.sitting.all_at_once and self._fits(entry):
                    self._add(entry)

    def _fits(self, entry: Entry) -> bool:
        for asked in self.open:
            with suppress(WrongAnswer):
                asked.reply_in(entry)
                return True
        return (
            bool(self.open)
            and isinstance(entry, Ruling)
            and len(self.history.journal) == self.sitting.entries_read
        )

    def _rewind(self, length: int, then: Entry | None = None) -> None:
        self._write(saves.rewind_line(length) + (saves.entry_line(then) if then else ""))
        self.history.rewind(length)
        if then:
            self.history.add(then)
        self.start()

    @property
    def decisions(self) -> list[Step]:
        """All that people have answered or ruled, the earliest first."""
        return [step for step in self.sitting.steps if step.seat]

    @property
    def chances(self) -> list[Step]:
        """Every roll and deal, the earliest first."""
        return [
            step for step in self.sitting.steps if isinstance(step.what, Chance) and step.what.answers > 1
        ]

    def undo(self, decision: Step) -> None:
        """Go back to just before it."""
        self._rewind(decision.place)

    @property
    def can_redo(self) -> bool:
        return bool(self.history.undone) and self._fits(self.history.undone[-1])

    def redo(self) -> None:
        self._add(self.history.undone[-1])

    def reroll(self, chance: Step) -> None:
        """All that came after it is undone."""
        self._rewind(chance.place, Reroll(chance.reply))


def with_corrected_rules(saved: saves.SavedGame, ruleset: Ruleset, save: SaveFile) -> saves.SavedGame:
    """The game under these rules from now on, if every step of its journal fits them."""
    corrected = saved.under(ruleset)
    sitting = Sitting(ruleset, corrected.setup, corrected.history.journal)
    try:
        with suppress(Suspended):
            sitting.play(replay_only=True)
    except Fault as found:
        if sitting.catching_up or isinstance(found, DoesNotFit):
            title = (
                f"the game so far does not fit {ruleset.sources[0].name}, from round {sitting.game.round} on"
            )
            hint = f"resume without --rules, undo to before that point, and try again; {saves.UNTOUCHED}"
            cause = found.problems[0]
            raise Fault(Problem(title, hint=hint), replace(cause, hint="")) from None
    save.append(saves.rules_line(ruleset))
    corrected.history.rewinds = saved.history.rewinds
    return corrected
