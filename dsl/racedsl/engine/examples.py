"""Runs a ruleset's worked examples as tests."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from racedsl.dice import Dice
from racedsl.engine.attempts import Attempt, Throw
from racedsl.engine.events import Checked, Contested, Event
from racedsl.engine.game import Game
from racedsl.engine.generate.program import compile_rules
from racedsl.engine.questions import Question, WrongAnswer
from racedsl.engine.signals import GameOver, RuleError
from racedsl.model import expressions as x
from racedsl.model.constants import constant_value
from racedsl.model.kinds import ListOf
from racedsl.model.ruleset import Example, Expectation, ListExpectation, Ruleset, Trial
from racedsl.model.values import shown
from racedsl.problems import fault
from racedsl.source import Span

T = TypeVar("T")


def run_example(ruleset: Ruleset, example: Example) -> None:
    """Raises a Fault at the first line that does not hold."""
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
                case Trial():
                    script.run(step, value)
                case Expectation():
                    _expect(step, value)
                case ListExpectation():
                    assert isinstance(step.actual.type, ListOf)
                    if value(step.actual) != [value(each) for each in step.expected]:
                        raise fault(
                            "these are not as expected",
                            step.span,
                            f"they are {shown(value(step.actual), step.actual.type)}",
                        )


def _expect(step: Expectation, value: Callable[[object], Any]) -> None:
    for span, claim in step.claims:
        if not value(claim):
            sides = claim.operands if isinstance(claim, x.Operation) else ()
            found = [shown(value(side), side.type) for side in sides if not isinstance(side, x.Constant)]
            raise fault("this does not hold", span, f"I found {' and '.join(found)}" if found else "")


class _Script:
    """A table at which the dice and the answers are those that the example gives."""

    def __init__(self) -> None:
        self._totals: list[int] = []
        self._answers: list[str] = []
        self._span: Span | None = None
        self._attempt: Attempt | None = None

    def run(self, trial: Trial, carry_out: Callable[[Trial], None]) -> None:
        self._totals, self._answers = list(trial.totals), [constant_value(each) for each in trial.answers]
        self._span = trial.statement.span
        with suppress(GameOver):
            carry_out(trial)
        if unused := [*map(str, self._totals), *(f'"{answer}"' for answer in self._answers)]:
            raise fault(
                f"the rules never needed {', '.join(unused)}", self._span, "fewer rolls or questions came up"
            )

    def answer(self, question: Question, *, gm_may_act: bool) -> Any:
        if not self._answers:
            raise fault(
                f'the rules ask "{question.prompt}"', self._span, 'add a line under this: answering "..."'
            )
        try:
            return question.read(self._answers.pop(0))
        except WrongAnswer as wrong:
            raise fault(f'the answer to "{question.prompt}" is refused', self._span, str(wrong)) from None

    def together(self, askings: Sequence[Callable[[], T]]) -> list[T]:
        return [asking() for asking in askings]

    def roll(self, dice: Dice) -> Throw:
        if not self._totals:
            raise fault(
                f"the rules roll {dice}", self._span, 'give its total on a line under this: "rolling ..."'
            )
        if not dice.odds.can_roll(total := self._totals.pop(0)):
            raise fault(f"{dice} can't roll {total}", self._span)
        return Throw(total, None)

    def hear(self, event: Event) -> None:
        if isinstance(event, Checked | Contested):
            self._attempt = event.attempt if isinstance(event, Checked) else event.attempts[0]

    def last_attempt(self) -> Attempt:
        if self._attempt is None:
            raise RuleError("no check has been made yet")
        return self._attempt
