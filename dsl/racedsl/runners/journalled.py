"""A narrated game with a journal: played live, resumed or replayed."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, TypeVar

from racedsl.analysis.survey import survey
from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Fault, Problem
from racedsl.dice import Dice
from racedsl.model import statements as s
from racedsl.model.kinds import Audience
from racedsl.model.ruleset import Ruleset
from racedsl.runtime.failures import rules_under_way
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.chance import Chance, DrawCards, RollDice
from racedsl.runtime.questions.forms import PickOne, Question, WrongAnswer
from racedsl.runtime.records.attempts import Throw
from racedsl.runtime.records.events import Event, Ruled
from racedsl.runtime.records.journal import Answer, Dealt, Draw, Entry
from racedsl.runtime.records.rulings import PassOver, Reroll, Ruling
from racedsl.runtime.records.seats import GM, Seat, Setup
from racedsl.runtime.records.signals import Misfit
from racedsl.runtime.strategies import LOOKAHEAD, bot_answer, stand_in
from racedsl.runtime.talking.narrator import team_name
from racedsl.runtime.talking.pauses import PAUSE

T = TypeVar("T")
# So many of the latest rounds' starts are kept, and before those, one in so many.
_STARTS_KEPT = 20


@dataclass(frozen=True, eq=False)
class OpenQuestion:
    seat: str
    question: Question
    rules: Sequence[object] = ()
    """The rules that led to it, the innermost first."""

    def entry(self, reply: Any) -> Entry:
        question = self.question
        if isinstance(question, RollDice):
            return Draw(str(question.dice), *question.written(reply), self.seat or None)
        if isinstance(question, DrawCards):
            return Dealt(question.name, question.written(reply), self.seat or None)
        return Answer(self.seat, team_name(question.team), question.name, question.written(reply))

    def reply_in(self, entry: Entry) -> Any:
        """Raises WrongAnswer if the entry is no answer to this."""
        match self.question, entry:
            case RollDice() as roll, Draw() if entry.dice == str(roll.dice):
                return roll.restored((entry.total, entry.faces))
            case RollDice() as roll, _:
                raise WrongAnswer(f"they roll {roll.dice}")
            case DrawCards() as deal, _:
                return deal.restored(
                    entry.cards if isinstance(entry, Dealt) and entry.pile == deal.name else ()
                )
            case question, Answer() if (entry.team, entry.question) == (
                team_name(question.team),
                question.name,
            ):
                return question.restored(entry.answer)
        raise WrongAnswer(f'they ask {team_name(self.question.team) or "the GM"} "{self.question.prompt}"')


@dataclass(frozen=True, eq=False)
class Step:
    """An entry that the game can go back to."""

    place: int
    round: int
    seat: str
    """Empty for what the game rolled or dealt itself."""
    what: Question | Ruling
    reply: str = ""
    """In the words of that moment, since a card may change its name."""
    is_held: bool = False
    """Others are still answering at the same time, and must not hear it yet."""


class RoundStart(NamedTuple):
    """A moment that the game can go on from, with how much had been read and told by then."""

    number: int
    """0 for set-up."""
    restore: Callable[[], None]
    read: int
    draws: int
    steps: int
    events: int


class Suspended(Exception):
    """The journal ran out. To go on, add the entry for any open question and play again."""

    def __init__(self, questions: Sequence[OpenQuestion]) -> None:
        super().__init__()
        self.questions = questions


class DoesNotFit(Fault):
    """The journal is not one that these rules could have written."""


@lru_cache(maxsize=16)
def _has_choices(ruleset: Ruleset) -> bool:
    return survey(ruleset).has(s.Ask, s.AskEach, s.Menu, s.Vote)


class JournalledGame:
    def __init__(
        self,
        ruleset: Ruleset,
        setup: Setup,
        journal: Sequence[Entry] = (),
        *,
        listen: Callable[[Event], None] = lambda _: None,
        record: Callable[[Entry], None] = lambda _: None,
        before_stop: Callable[[Sequence[OpenQuestion]], None] = lambda _: None,
        look_ahead: Callable[[Sequence[Entry], Question], Any] | None = None,
        auto: bool = False,
        pauses: bool = False,
        game: Game | None = None,
    ) -> None:
        """`listen` hears each event once, however often its round is played again.

        `before_stop` is given the open questions while the rules that ask them are still running.
        With `auto`, bots stand in for all. With `game`, this only reads the journal for that game's table.
        With `pauses`, people are asked even where they have nothing to decide, if that keeps a secret.
        """
        self.setup = setup
        self.journal: list[Entry] = []
        self.steps: list[Step] = []
        self.events: list[Event] = []
        self.round_starts: list[RoundStart] = []
        self.all_at_once = False
        """Whether the open questions are put to several teams at the same time."""
        self._listen, self._record, self._before_stop, self._pauses = listen, record, before_stop, pauses
        self._look_ahead, self._auto, self._replay_only = look_ahead, auto or setup.gm_is_bot, False
        self._read = self._draws = self._told = 0
        self._read_early: set[int] | None = None
        self.follow(journal)
        strategies = [stand_in(ruleset, sheet, setup.seat_of(sheet.name).strategy) for sheet in setup.sheets]
        self.game = game or Game(
            compile_rules(ruleset, narrated=True, ruled=True), setup.sheets, strategies, self
        )
        if not game:
            self.game.gm.teams_of = lambda name: [seat.team for seat in setup.seats if seat.name == name]
            self.game.pauses.is_for = self._is_watched
        self._seated: tuple[object, Setup] = (), setup

    @property
    def seating(self) -> Setup:
        """The set-up, with the seats as the GM's rulings have left them."""
        if (rulings := self.game.gm.seating) != self._seated[0]:
            self._seated = rulings, self.setup.after(rulings)
        return self._seated[1]

    def _is_watched(self, team: Team | None) -> bool:
        """Games of language 1 were saved with no pauses."""
        people = {seat.team for seat in self.seating.seats if not seat.bot}
        is_a_person = team.name in people if team else not self.setup.gm_is_bot
        return is_a_person and bool(people - {team_name(team)}) and self.game.ruleset.language > 1

    def follow(self, journal: Sequence[Entry], retell_from: int | None = None) -> None:
        """Take another journal of the same game, for `play` to go on from the last round that both begin.

        With `retell_from`, that round is early enough for all that follows so many entries to be heard again.
        """
        starts, old, self.journal = self.round_starts, self.journal, list(journal)
        limit = len(old) + 1 if retell_from is None else retell_from
        # Nothing before set-up can be undone: only the dice that scatter a course.
        while starts[1:] and ((read := starts[-1].read) >= limit or old[:read] != self.journal[:read]):
            starts.pop()
        del self.events[starts[-1].events if starts else 0 :]
        self._answers_by = Counter(entry.seat for entry in journal if isinstance(entry, Answer))
        self._steps_saved = len(journal)

    def play(self, *, replay_only: bool = False) -> None:
        """Run from the latest round's start, through the journal and on to the end. Raises Suspended."""
        self._replay_only, self.all_at_once = replay_only, False
        try:
            with self.game.explaining():
                if not self.round_starts:
                    self._read = self._draws = 0
                    self.game.line_up()
                    self._keep_start(0)
                number, restore, self._read, self._draws, steps, self._told = self.round_starts[-1]
                restore()
                del self.steps[steps:]
                self.game.play_on(self._start_round, set_up=not number)
        except Misfit as misfit:
            raise self._mismatch(str(misfit), self._read) from None
        if self.catching_up:
            raise self._mismatch("the game is over")

    def _start_round(self) -> None:
        if self.game.round >= self.round_starts[-1].number:
            self._keep_start(self.game.round + 1)
        self.let_gm_start_round()

    def _keep_start(self, number: int) -> None:
        starts = self.round_starts
        starts.append(
            RoundStart(number, self.game.remember(), self._read, self._draws, len(self.steps), self._told)
        )
        if len(starts) > _STARTS_KEPT and starts[-_STARTS_KEPT].number % _STARTS_KEPT:
            del starts[-_STARTS_KEPT]

    @property
    def entries_read(self) -> int:
        """While teams answer at once, this stays at the start of their answers."""
        return self._read

    @property
    def catching_up(self) -> bool:
        return self._read + len(self._read_early or ()) < len(self.journal)

    def let_gm_start_round(self) -> None:
        """A game that asks no person anything stops before each round, or the GM would never have a word."""
        people_are_asked = _has_choices(self.game.ruleset) and not all(
            seat.bot for seat in self.seating.seats
        )
        if self.setup.gm_is_bot or people_are_asked:
            return
        prompt = f"Round {self.game.round + 1}."
        self.game.ask(
            lambda: PickOne(
                name="round",
                prompt=prompt,
                team=None,
                gm_answers=True,
                audience=None,
                options=["Go on"],
                always_asked=True,
            )
        )

    def hear(self, event: Event) -> None:
        self._told += 1
        if self._told > len(self.events):
            self.events.append(event)
            self._listen(event)

    def add(self, entry: Entry) -> None:
        self._record(entry)
        self.journal.append(entry)
        if isinstance(entry, Answer):
            self._answers_by[entry.seat] += 1

    def _mismatch(self, expected: str, step: int | None = None) -> Fault:
        title = f"step {step or self._read + 1} of the saved game does not fit its rules: {expected}"
        return DoesNotFit(
            Problem(title, hint="the file was changed, or is damaged; nothing was written to it")
        )

    def answer(self, question: Question) -> Any | Ruling:
        seat = self._seat_for(question)
        while (place := self._next_entry(team_name(question.team))) is None:
            if self._replay_only or not (entry := self._without_a_person(question, seat)):
                name = seat.name if seat and not seat.bot else GM
                asked = [OpenQuestion(name, question, rules_under_way(self.game.program))]
                if self._read_early is None:
                    self._before_stop(asked)
                raise Suspended(asked)
            self.add(entry)
        entry = self.journal[place]
        if isinstance(entry, Ruling):
            return self._read_ruling(entry, place, question)
        reply = self._reply_in(entry, question)
        if isinstance(question, Chance) or (entry.seat and not self._is_bots(question, seat, by_choice=True)):
            self.steps.append(Step(place, self.game.round, entry.seat or "", question, question.shown(reply)))
        self._draws += isinstance(question, Chance)
        if self._read_early is None:
            self._read += 1
        else:
            self._read_early.add(place)
        return reply

    def _seat_for(self, question: Question) -> Seat | None:
        if question.gm_answers or question.team is None:
            return None
        return self.seating.seat_of(question.team.name, question.about)

    def _is_bots(self, question: Question, seat: Seat | None, *, by_choice: bool = False) -> bool:
        """`by_choice` leaves out the bots that only stand in for now."""
        if self.setup.gm_is_bot or (self._auto and not by_choice):
            return True
        if seat:
            return seat.bot or (question.settled and seat.keeps_loadout)
        # A bot that plays the GM's side keeps the GM's secrets from the people at the table.
        return (
            question.secret
            and question.name != PAUSE
            and any(each.gm and each.bot for each in self.seating.seats)
        )

    def _without_a_person(self, question: Question, seat: Seat | None) -> Entry | None:
        if self._was_left_to_a_person(question):
            return None
        if question.name == PAUSE and (self._auto or not self._pauses):
            return OpenQuestion("", question).entry(question.usual())
        if isinstance(question, Chance):
            return (
                None if self._is_physical(question) else OpenQuestion("", question).entry(self.luck(question))
            )
        if not self._is_bots(question, seat):
            return None
        name = seat.name if seat else GM
        if seat and self._look_ahead and (seat.strategy or LOOKAHEAD) == LOOKAHEAD:
            reply = self._look_ahead(self.journal, question)
        else:
            reply = bot_answer(question, Random(f"{self.setup.seed} bot {name} {self._answers_by[name] + 1}"))
        return OpenQuestion(name, question).entry(reply)

    def _was_left_to_a_person(self, question: Question) -> bool:
        """A game of language 1 may have been saved at a question that was no secret then."""
        is_first = 0 < self._steps_saved == len(self.journal) and self.game.ruleset.language == 1
        is_asked = self.seating.has_physical_dice if isinstance(question, Chance) else question.gm_answers
        return is_first and question.secret and is_asked and question.answers > 1 and not self._auto

    def _is_physical(self, question: Chance) -> bool:
        seating = self.seating
        if self._auto or not seating.has_physical_dice or question.answers == 1 or question.unknown:
            return False
        keeper = question.keeper
        return seating.seat_of(keeper.name, question.about).physical if keeper else seating.gm_physical

    def luck(self, question: Chance) -> Any:
        """Seeded by the draw's number, so that resuming, or undoing and choosing again, gives the same."""
        again = f" again {rerolls}" if (rerolls := self.game.gm.rerolls) else ""
        return question.at_random(Random(f"{self.setup.seed} dice {self._draws + 1}{again}"))

    def _next_entry(self, team: str | None) -> int | None:
        """While teams answer at once their entries stand as they came in, so each looks for its own."""
        for place in range(self._read, len(self.journal)):
            entry = self.journal[place]
            if self._read_early is None or not isinstance(entry, Answer):
                return place
            if entry.team == team and place not in self._read_early:
                return place
        return None

    def _read_ruling(self, ruling: Ruling, place: int, question: Question) -> Ruling:
        """One that is made while teams answer at once stands before all their answers."""
        cannot_pass = isinstance(ruling, PassOver) and (
            question.name != "action" or self._read_early is not None
        )
        if place != self._read or cannot_pass:
            raise self._mismatch("they ask something else", place + 1)
        self._read += 1
        self.steps.append(Step(place, self.game.round, GM, ruling))
        if isinstance(ruling, Reroll):
            audience = question.audience or Audience.EVERYONE
            self.game.narrator.tell(
                Ruled(ruling, question.name, team=team_name(question.team), audience=audience)
            )
        return ruling

    def _reply_in(self, entry: Entry, question: Question) -> Any:
        try:
            return OpenQuestion("", question).reply_in(entry)
        except WrongAnswer as wrong:
            raise self._mismatch(str(wrong)) from None

    def together(self, askings: Mapping[Team, Callable[[], T]]) -> list[T]:
        answers: list[T] = []
        waiting: list[OpenQuestion] = []
        read: set[int] = set()
        self._read_early, first_step = read, len(self.steps)
        try:
            for asking in askings.values():
                try:
                    answers.append(asking())
                except Suspended as suspended:
                    waiting += suspended.questions
            if read != set(range(self._read, self._read + len(read))) or (waiting and self.catching_up):
                raise self._mismatch("they ask all teams at once")
            self.steps[first_step:] = sorted(self.steps[first_step:], key=lambda step: step.place)
            if waiting:
                self.steps[first_step:] = [replace(step, is_held=True) for step in self.steps[first_step:]]
                self.all_at_once = True
                self._before_stop(waiting)
                raise Suspended(waiting)
        finally:
            self._read_early = None
        self._read += len(read)
        return answers

    def draw(self, pile: str, cards: Sequence[Piece], count: int) -> list[Piece]:
        drawn: list[Piece] = self._unseen(
            DrawCards(name=pile, prompt="", team=None, cards=cards, count=count)
        )
        return drawn

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        throw: Throw = self._unseen(RollDice(name="", prompt="", team=None, dice=dice, faces=faces))
        return throw

    def _unseen(self, question: Chance) -> Any:
        """Luck at which the game never stops."""
        if not self.catching_up:
            if self._replay_only:
                raise Suspended([])
            self.add(OpenQuestion("", question).entry(self.luck(question)))
        reply = self._reply_in(self.journal[self._read], question)
        self._read, self._draws = self._read + 1, self._draws + 1
        return reply
