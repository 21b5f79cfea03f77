"""What keeps a stranger's rules from running for ever or filling the memory."""

from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeVar

from racedsl.analysis.effort import STEP
from racedsl.dice import Dice, Odds
from racedsl.dice.effort import is_quick, steps_for
from racedsl.dice.falls import SAMPLED_DICE, falls
from racedsl.model.values import LARGEST_NUMBER, LONGEST_TEXT, shortened
from racedsl.runtime.records.attempts import Attempt
from racedsl.runtime.records.signals import RuleError

MOST_ROUNDS = 2000
MOST_STEPS_A_ROUND = 100_000
MOST_STEPS_A_GAME = 2_000_000
LONGEST_LIST = 100_000
_TOP_UP = MOST_STEPS_A_ROUND * STEP
_TO_START_WITH = _TOP_UP // 10
_MOST_CHANCES_KEPT = 10_000

S = TypeVar("S", bound=Sized)


class Budget:
    """Generated code takes each rule's and each loop's effort from `left`."""

    __slots__ = ("_chances", "_one_off", "_paid_for", "_reserve", "_round", "_topped_up_in", "left")

    def __init__(self, round_now: Callable[[], int]) -> None:
        self._round = round_now
        self._paid_for: set[object] = set()
        self._chances: dict[object, float] = {}
        self.start_game()

    def start_game(self) -> None:
        self.left, self._reserve, self._topped_up_in = (
            _TO_START_WITH,
            MOST_STEPS_A_GAME * STEP - _TO_START_WITH,
            -1,
        )
        self._one_off = 0

    def remember(self) -> Callable[[], None]:
        kept = self.left, self._reserve, self._topped_up_in, self._one_off

        def restore() -> None:
            self.left, self._reserve, self._topped_up_in, self._one_off = kept

        return restore

    @contextmanager
    def on_the_house(self) -> Iterator[None]:
        """Looking at a game takes steps too, and how often it is looked at must not change its course."""
        restore = self.remember()
        self.start_game()
        try:
            yield
        finally:
            restore()

    @property
    def spent(self) -> int:
        """Without what is worked out once and kept, so that the same game always comes to the same."""
        return MOST_STEPS_A_GAME * STEP - self._reserve - self.left - self._one_off

    def top_up(self) -> None:
        """Once a round at most. Waiting until it is needed keeps the cost out of ordinary rounds."""
        if self._reserve <= 0 or self._topped_up_in == self._round():
            most, period = (MOST_STEPS_A_ROUND, "round") if self._reserve > 0 else (MOST_STEPS_A_GAME, "game")
            raise RuleError(
                f"this is still going after {most:,} steps in one {period}",
                "something must bring it to an end",
            )
        self.left += _TOP_UP
        self._reserve -= _TOP_UP
        self._topped_up_in = self._round()
        if self.left < 0:
            self.top_up()

    def walk(self, items: S, effort_each: int = 1) -> S:
        self.left -= len(items) * effort_each
        if self.left < 0:
            self.top_up()
        return items

    def pay(self, effort: int) -> None:
        self.left -= effort
        if self.left < 0:
            self.top_up()

    def prepare(self, dice: Dice) -> Odds | None:
        """The odds of dice that are new to the game, unless they are too many for that to be quick."""
        terms = dice.settled().terms
        if is_quick(terms) and terms not in self._paid_for:
            self._paid_for.add(terms)
            self._one_off += (effort := int(steps_for(terms)) // 10)
            self.pay(effort)
        return dice.get_ready()

    def pay_for_roll(self, dice: Dice) -> None:
        self.pay(10 * sum(term.rolled for term in dice.settled().terms))

    def chance(self, attempt: Attempt) -> float:
        if attempt.grades_are_fixed and not attempt.against:
            key = attempt.check, attempt.dice, attempt.target, attempt.fate, tuple(attempt.standing_faces)
            if key not in self._chances:
                if len(self._chances) > _MOST_CHANCES_KEPT:
                    self._chances.clear()
                before = self.spent
                self._chances[key] = self._work_out(attempt)
                self._one_off += self.spent - before
            return self._chances[key]
        return self._work_out(attempt)

    def _work_out(self, attempt: Attempt) -> float:
        for side in (attempt, attempt.against):
            if side and not (side.dice.ready_odds or self.prepare(side.dice)):
                self.pay(10 * SAMPLED_DICE)
        if attempt.grades:
            self.pay(10 * len(falls(attempt.dice, attempt.sides)))
        return attempt.chance


def sized_number(number: Any) -> Any:
    if type(number) is int and -1_000_000_000 < number < 1_000_000_000:
        return number
    if abs(number) > LARGEST_NUMBER:
        raise _too_long()
    return shortened(number) if type(number) is Fraction else number


def exact_number(number: Any) -> Any:
    """Language 1 stopped at a fraction that could not be kept exactly."""
    if sized_number(number) != number:
        raise _too_long()
    return number


def _too_long() -> RuleError:
    return RuleError("this number has grown too long", "the limit is 15 digits")


def sized_text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise RuleError("this text has grown too long", f"the limit is {LONGEST_TEXT:,} characters")
    return text


def sized_list(items: list[Any]) -> list[Any]:
    if len(items) > LONGEST_LIST:
        raise RuleError("this list has grown too long", f"the limit is {LONGEST_LIST:,} things")
    return items
