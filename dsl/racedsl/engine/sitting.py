"""A narrated game with a journal: played live, resumed or replayed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from racedsl.dice import Dice, DiceError, read_faces, roll
from racedsl.engine.attempts import Throw
from racedsl.engine.bots import LOOKAHEAD, RANDOM, bot_answer, usual_strategy
from racedsl.engine.events import Event
from racedsl.engine.game import Game
from racedsl.engine.generate.program import compile_rules
from racedsl.engine.journal import Answer, Dealt, Draw, Entry, Intervention
from racedsl.engine.pieces import Piece, Team
from racedsl.engine.questions import PickOne, Question, WrongAnswer
from racedsl.engine.seats import GM, Setup
from racedsl.engine.zones import cards_named
from racedsl.model.ruleset import Procedure, Ruleset
from racedsl.problems import Fault, fault

T = TypeVar("T")


@dataclass(frozen=True)
class OpenQuestion:
    seat: str
    question: Question
    gm_actions: Sequence[Procedure]
    """What the GM may do before it is answered."""

    def entry(self, reply: Any | Procedure) -> Entry:
        """The journal's entry for an answer, or for one of the GM's actions."""
        question = self.question
        if isinstance(reply, Procedure):
            return Intervention(question.name, reply.name)
        return Answer(
            self.seat, question.team.name if question.team else None, question.name, question.written(reply)
        )


class Suspended(Exception):
    """The journal ran out. To go on, add the entry for any open question and play again."""

    def __init__(self, questions: Sequence[OpenQuestion]) -> None:
        super().__init__()
        self.questions = questions


class Sitting:
    def __init__(
        self,
        ruleset: Ruleset,
        setup: Setup,
        journal: Sequence[Entry] = (),
        *,
        ask_person: Callable[[OpenQuestion], Any | Procedure] | None = None,
        listen: Callable[[Event], None] = lambda _: None,
        record: Callable[[Entry], None] = lambda _: None,
        look_ahead: Callable[[Sequence[Entry], Question], Any] | None = None,
        game: Game | None = None,
    ) -> None:
        """Without `ask_person`, play is suspended wherever a person must answer.

        With `game`, this only reads the journal for that game's own table.
        """
        self.setup = setup
        self.journal = list(journal)
        self._listen, self._ask_person, self._record = listen, ask_person, record
        self._look_ahead = look_ahead
        strategies = [
            usual_strategy(ruleset, sheet) or RANDOM if chosen == LOOKAHEAD else chosen
            for sheet in setup.sheets
            for chosen in [setup.seat_of(sheet.name).strategy]
        ]
        self.game = game or Game(compile_rules(ruleset, narrated=True), setup.sheets, strategies, self)

    def play(self, *, replay_only: bool = False) -> None:
        """Run from the start, through the journal and on to the end. Raises Suspended if it cannot."""
        self.read_from(0, replay_only=replay_only)
        self.game.play(self.let_gm_start_round)
        if self.catching_up:
            raise self._mismatch("the game is over")

    def read_from(self, entry: int, *, replay_only: bool) -> None:
        self._replay_only, self._read, self._draws = replay_only, entry, 0
        self._answers_by: dict[str, int] = {}
        self._read_early: set[int] | None = None

    @property
    def entries_read(self) -> int:
        return self._read

    @property
    def catching_up(self) -> bool:
        return self._read + len(self._read_early or ()) < len(self.journal)

    def let_gm_start_round(self) -> None:
        if not self.setup.gm_starts_rounds:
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
        self._listen(event)

    def _add(self, entry: Entry) -> None:
        self._record(entry)
        self.journal.append(entry)

    def _mismatch(self, expected: str) -> Fault:
        hint = "the file was changed, or is damaged; nothing has been written to it"
        return fault(f"step {self._read + 1} of the saved game does not fit its rules: {expected}", hint=hint)

    def answer(self, question: Question, *, gm_may_act: bool) -> Any | Procedure:
        team = question.team.name if question.team else None
        seat = None if question.gm_answers or team is None else self.setup.seat_of(team)
        asked = OpenQuestion(
            seat.name if seat else GM, question, self.game.gm_actions() if gm_may_act else ()
        )
        number = self._answers_by[asked.seat] = self._answers_by.get(asked.seat, 0) + 1
        if (place := self._next_entry(team)) is None:
            is_bots = not self._replay_only and (seat.bot if seat else self._bot_is_gm(question))
            if is_bots and seat and seat.strategy == LOOKAHEAD and self._look_ahead:
                reply = self._look_ahead(self.journal, question)
            elif is_bots:
                reply = bot_answer(question, Random(f"{self.setup.seed} bot {asked.seat} {number}"))
            elif self._ask_person and not self._replay_only:
                reply = self._ask_person(asked)
            else:
                raise Suspended([asked])
            self._add(asked.entry(reply))
            place = len(self.journal) - 1
        reply = self._reply_in(self.journal[place], asked, team)
        if self._read_early is None:
            self._read += 1
        else:
            self._read_early.add(place)
        return reply

    def _bot_is_gm(self, question: Question) -> bool:
        """A bot that plays the GM's side keeps the GM's secrets from the people at the table."""
        plays_a_side = any(seat.gm and seat.bot for seat in self.setup.seats)
        return self.setup.gm_is_bot or (plays_a_side and question.secret)

    def _next_entry(self, team: str | None) -> int | None:
        """While teams answer at once their entries stand as they came in, so each looks for its own."""
        for place in range(self._read, len(self.journal)):
            entry = self.journal[place]
            if self._read_early is None or not isinstance(entry, Answer):
                return place
            if entry.team == team and place not in self._read_early:
                return place
        return None

    def _reply_in(self, entry: Entry, asked: OpenQuestion, team: str | None) -> Any | Procedure:
        question = asked.question
        match entry:
            case Answer() if (entry.team, entry.question) == (team, question.name):
                try:
                    return question.restored(entry.answer)
                except WrongAnswer as wrong:
                    raise self._mismatch(str(wrong)) from None
            case Intervention() if entry.question == question.name:
                for action in asked.gm_actions:
                    if action.name == entry.gm_action:
                        return action
        raise self._mismatch(f'they ask {team or "the GM"} "{question.prompt}"')

    def together(self, askings: Mapping[Team, Callable[[], T]]) -> list[T]:
        answers: list[T] = []
        waiting: list[OpenQuestion] = []
        read: set[int] = set()
        self._read_early = read
        for asking in askings.values():
            try:
                answers.append(asking())
            except Suspended as suspended:
                waiting += suspended.questions
        if read != set(range(self._read, self._read + len(read))) or (waiting and self.catching_up):
            raise self._mismatch("they ask all teams at once")
        self._read, self._read_early = self._read + len(read), None
        if waiting:
            raise Suspended(waiting)
        return answers

    def _fresh_luck(self) -> Random | None:
        """None while the journal has the outcome. Seeded by the draw's number, so resuming is exact."""
        self._draws += 1
        if self.catching_up:
            return None
        if self._replay_only:
            raise Suspended([])
        return Random(f"{self.setup.seed} dice {self._draws}")

    def draw(self, pile: str, cards: Sequence[Piece], count: int) -> list[Piece]:
        if luck := self._fresh_luck():
            names = [str(card) for card in cards]
            self._add(Dealt(pile, [names.pop(int(luck.random() * len(names))) for _ in range(count)]))
        entry = self.journal[self._read]
        drawn = cards_named(entry.cards, cards) if isinstance(entry, Dealt) and entry.pile == pile else []
        if len(drawn) != count:
            raise self._mismatch(f"they deal {count} from {pile}")
        self._read += 1
        return drawn

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        if luck := self._fresh_luck():
            rolled = roll(dice, luck)
            self._add(Draw(str(dice), rolled.total, rolled.flat_faces))
        entry = self.journal[self._read]
        if not isinstance(entry, Draw) or entry.dice != str(dice):
            raise self._mismatch(f"they roll {dice}")
        try:
            fallen = None if entry.faces is None else read_faces(dice, entry.faces)
        except DiceError as error:
            raise self._mismatch(error.message) from None
        if faces and not fallen:
            raise self._mismatch(f"they read the faces of {dice}")
        if not (fallen.total == entry.total if fallen else dice.odds.can_roll(entry.total)):
            raise self._mismatch(f"these dice do not come to {entry.total}")
        self._read += 1
        return Throw(entry.total, fallen)
