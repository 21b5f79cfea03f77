"""What keeps a stranger's rules from running for ever or filling the memory."""

from collections.abc import Sized
from typing import Any, NoReturn, TypeVar

from racedsl.dice import Dice, Odds
from racedsl.dice.effort import is_quick, steps_for
from racedsl.dice.falls import SAMPLED_DICE
from racedsl.engine.attempts import Attempt
from racedsl.engine.signals import RuleError
from racedsl.model.effort import STEP
from racedsl.model.values import LARGEST_NUMBER, LONGEST_TEXT

MOST_ROUNDS = 2000
MOST_STEPS_A_ROUND = 100_000
MOST_STEPS_A_GAME = 2_000_000
LONGEST_LIST = 100_000

S = TypeVar("S", bound=Sized)


class Budget:
    """Generated code takes each rule's and each loop's effort from `left`."""

    __slots__ = ("_after_this_round", "_paid_for", "left")

    def __init__(self) -> None:
        self._paid_for: set[object] = set()
        self.start_game()

    def start_game(self) -> None:
        self.left, self._after_this_round = 0, MOST_STEPS_A_GAME * STEP
        self.start_round()

    def start_round(self) -> None:
        unspent = self.left + self._after_this_round
        self.left = min(unspent, MOST_STEPS_A_ROUND * STEP)
        self._after_this_round = unspent - self.left

    def walk(self, items: S, effort_each: int = 1) -> S:
        self.left -= len(items) * effort_each
        if self.left < 0:
            self.run_out()
        return items

    def prepare(self, dice: Dice) -> Odds | None:
        """The odds of dice that are new to the game, unless they are too many for that to be quick."""
        terms = dice.settled().terms
        if is_quick(terms) and terms not in self._paid_for:
            self._paid_for.add(terms)
            self.walk(terms[:1], int(steps_for(terms)) // 10)
        return dice.get_ready()

    def pay_for_roll(self, dice: Dice) -> None:
        self.walk(range(sum(term.rolled for term in dice.settled().terms)), 10)

    def chance(self, attempt: Attempt) -> float:
        for side in filter(None, (attempt, attempt.against)):
            if not (side.dice.ready_odds or self.prepare(side.dice)):
                self.walk(range(SAMPLED_DICE), 10)
        return attempt.chance

    def run_out(self) -> NoReturn:
        most, period = (
            (MOST_STEPS_A_ROUND, "round") if self._after_this_round else (MOST_STEPS_A_GAME, "game")
        )
        raise RuleError(
            f"this is still going after {most:,} steps in one {period}", "something must bring it to an end"
        )


def sized_number(number: Any) -> Any:
    if abs(number) > LARGEST_NUMBER or getattr(number, "denominator", 1) > LARGEST_NUMBER:
        raise RuleError("this number has grown too long", "the limit is 15 digits")
    return number


def sized_text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise RuleError("this text has grown too long", f"the limit is {LONGEST_TEXT:,} characters")
    return text


def sized_list(items: list[Any]) -> list[Any]:
    if len(items) > LONGEST_LIST:
        raise RuleError("this list has grown too long", f"the limit is {LONGEST_LIST:,} things")
    return items
