"""Runs a ruleset's worked examples as tests."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Fault, counted, fault, listed
from racedsl.diagnostics.source import Span
from racedsl.dice import Dice, DiceError, read_faces
from racedsl.model import expressions as x
from racedsl.model.kinds import ListOf
from racedsl.model.ruleset import Example, Expectation, Given, ListExpectation, Ruleset, Trial
from racedsl.model.values import shown
from racedsl.runtime.failures import line_at
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.chance import cards_named
from racedsl.runtime.questions.forms import Question, WrongAnswer
from racedsl.runtime.records.attempts import Attempt, Throw
from racedsl.runtime.records.events import Checked, Contested, Entered, Event
from racedsl.runtime.records.signals import GameOver, RuleError

T = TypeVar("T")
_MOST_NAMED = 4


def run_example(ruleset: Ruleset, example: Example) -> dict[Trial, list[Event]]:
    """What happened at each step. Raises a Fault at the first line that does not hold."""
    script = _Script()
    program = compile_rules(ruleset, narrated=True, examples=True)
    game = Game(program, example.teams, [None] * len(example.teams), script)
    subject = game.teams[0] if game.teams else None

    def value(part: object) -> Any:
        return game.rules.example_parts[part](subject)

    with game.explaining():
        game.line_up()
        for step in example.steps:
            match step:
                case Given():
                    value(step)
                case Trial():
                    try:
                        unused = script.run(step, value)
                    except _OneMoreRoll as wanted:
                        raise wanted.told(line_at(wanted, program), step) from None
                    if unused:
                        hint = _early_end(game, step.span) or "fewer rolls or questions came up"
                        raise fault(f"the rules never needed {', '.join(unused)}", step.span, hint)
                case Expectation():
                    _expect(step, value, _early_end(game, step.span))
                case ListExpectation():
                    assert isinstance(step.actual.type, ListOf)
                    if value(step.actual) != [value(each) for each in step.expected]:
                        found = f"they are {shown(value(step.actual), step.actual.type)}"
                        hint = "; ".join(filter(None, (found, _early_end(game, step.span))))
                        raise fault("these are not as expected", step.span, hint)
    return script.heard


def _early_end(game: Game, asked_at: Span) -> str:
    """What has cut the example short, if anything has."""
    subject = game.teams[0] if game.teams else None
    if span := game.stopped_at.get(None):
        what = "the game ended"
    elif subject and (span := game.stopped_at.get(subject)):
        what = f"{subject} left the game"
    else:
        return ""
    file = "" if span.source is asked_at.source else f" of {span.source.name}"
    told = f"{what} part-way, at line {span.line}{file} ({span.line_text.strip()})"
    if None in game.stopped_at and len(game.teams) < game.ruleset.fewest_teams:
        return f'{told}. An example has only the teams that "given team" names'
    return told


def _expect(step: Expectation, value: Callable[[object], Any], early_end: str) -> None:
    for span, claim in step.claims:
        if not value(claim):
            sides = claim.operands if isinstance(claim, x.Operation) else ()
            found = [shown(value(side), side.type) for side in sides if not isinstance(side, x.Constant)]
            facts = [f"I found {' and '.join(found)}"] * bool(found) + [early_end] * bool(early_end)
            raise fault(
                "this does not hold", span, "; ".join(facts) or "mend this line, or the rule that it tests"
            )


class _OneMoreRoll(Exception):
    def told(self, rolled_at: Span | None, trial: Trial) -> Fault:
        dice, hint = self.args
        is_elsewhere = rolled_at and rolled_at.line != trial.span.line
        where = (
            f" at line {rolled_at.line} ({rolled_at.line_text.strip()})" if rolled_at and is_elsewhere else ""
        )
        after = f", after the {counted(len(trial.rolls), 'roll')} that you gave" * bool(trial.rolls)
        return fault(f"the rules roll {dice}{where}{after}", trial.span, hint)


class _Script:
    """A table at which the dice, cards and answers are those that the example gives."""

    def __init__(self) -> None:
        self._rolls: list[int | tuple[int, ...]] = []
        self._answers: list[tuple[str, str]] = []
        self._draws: list[str] = []
        self._span: Span | None = None
        self._attempt: Attempt | None = None
        self.heard: dict[Trial, list[Event]] = {}
        self._hearing: list[Event] = []

    def run(self, trial: Trial, carry_out: Callable[[Trial], None]) -> list[str]:
        """Gives the rolls, answers and cards that were left over."""
        self._rolls, self._span = list(trial.rolls), trial.span
        self._hearing = self.heard[trial] = []
        self._answers = [(word, text) for word, text in trial.script if word != "drawing"]
        self._draws = [text for word, text in trial.script if word == "drawing"]
        with suppress(GameOver):
            carry_out(trial)
        texts = [*(text for _, text in self._answers), *self._draws]
        return [*map(str, self._rolls), *(f'"{text}"' for text in texts)]

    def answer(self, question: Question) -> Any:
        while self._answers:
            word, text = self._answers.pop(0)
            try:
                answer = question.read(text)
            except WrongAnswer as wrong:
                if word == "refusing":
                    continue
                raise fault(f'the answer to "{question.prompt}" is refused', self._span, str(wrong)) from None
            if word == "refusing":
                hint = 'if it should be, write "answering" for "refusing"; if not, narrow the question'
                raise fault(f'"{text}" is allowed as an answer to "{question.prompt}"', self._span, hint)
            return answer
        raise fault(
            f'the rules ask "{question.prompt}"', self._span, 'add a line under this: answering "..."'
        )

    def draw(self, pile: str, cards: Sequence[Piece], count: int) -> list[Piece]:
        if not self._draws:
            return list(cards[:count])
        names = [name.strip() for name in self._draws.pop(0).split(",")]
        drawn = cards_named(names, cards)
        if len(drawn) != count or len(names) != count:
            held = list(dict.fromkeys(map(str, cards)))[:_MOST_NAMED]
            raise fault(
                f"the rules deal {count} from {pile}, and it has {len(drawn)} of those named",
                self._span,
                f'after "drawing", name {count} of its cards, such as {listed(held, "or")}',
            )
        return drawn

    def together(self, askings: Mapping[Team, Callable[[], T]]) -> list[T]:
        return [asking() for asking in askings.values()]

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        terms = dice.settled().terms
        one_die = len(terms) == 1 and terms[0].kept == terms[0].times == 1 and not terms[0].explosion
        by_face = 'give its faces on a line under this: "showing 6, 3, ..."'
        if not terms:
            return Throw(dice.settled().bonus, None)
        if self._span is None:
            # Places that are scattered before the example begins lie an average gap apart.
            return Throw(round(dice.odds.mean), None)
        if not self._rolls:
            hint = by_face if faces and not one_die else 'give its total on a line under this: "rolling ..."'
            raise _OneMoreRoll(dice, hint)
        if isinstance(given := self._rolls.pop(0), int):
            if not dice.odds.can_roll(given):
                hint = (
                    f"give the total with its {dice.bonus:+}"
                    if dice.bonus
                    else "give a total that these dice can make"
                )
                raise fault(f"{dice} can't roll {given}", self._span, hint)
            if not faces:
                return Throw(given, None)
            if not one_die:
                raise fault(f"the rules read the faces of {dice}, not just its total", self._span, by_face)
            given = (given - dice.settled().bonus,) * terms[0].rolled
        try:
            fallen = read_faces(dice, given)
        except DiceError as error:
            raise fault(error.message, self._span, error.hint) from None
        return Throw(fallen.total, fallen)

    def hear(self, event: Event) -> None:
        if not event.for_the_rest:
            self._hearing.append(event)
        if isinstance(event, Checked | Entered | Contested):
            self._attempt = event.attempts[0] if isinstance(event, Contested) else event.attempt

    def last_attempt(self) -> Attempt:
        if self._attempt is None:
            raise RuleError(
                "no check has been made yet", 'put a line such as "when make Control" above this one'
            )
        return self._attempt
