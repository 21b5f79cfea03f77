"""Makes the rolls of a game that has a GM, who may adjust them or step in before the dice fall."""

from collections.abc import Callable, Sequence
from typing import Any

from racedsl.dice import Dice, parse_dice
from racedsl.model.ruleset import Table
from racedsl.runtime.counts import Common
from racedsl.runtime.pieces import Piece
from racedsl.runtime.questions.chance import RollDice
from racedsl.runtime.records.attempts import Attempt, Part, Throw
from racedsl.runtime.records.rulings import Adjust
from racedsl.runtime.talking.asking import AskingGame

GMS_WORD = "GM's ruling"


def amount_of(adjust: Adjust) -> Dice:
    """Raises DiceError."""
    return parse_dice(f"0{adjust.amount}")


class Roller:
    """Without a GM, this only passes rolls on to the table."""

    def __init__(self, game: AskingGame) -> None:
        self.game = game
        self.waiting: tuple[Adjust, ...] = ()

    def _due(self, roller: Piece | None, parts: Sequence[str] = ()) -> list[Adjust]:
        whose = (None, roller.owner.name if roller and roller.owner else None)
        return [each for each in self.waiting if each.team in whose and (not parts or each.part in parts)]

    def _spend(self, due: Sequence[Adjust]) -> None:
        self.waiting = tuple(each for each in self.waiting if each not in due)

    def adjusted(self, attempt: Attempt, roller: Piece) -> Attempt:
        for each in self._due(roller) if self.waiting else ():
            if each.part in ("success", "failure"):
                attempt = attempt.fated(Part(GMS_WORD, each.part == "success"))
            else:
                amount = amount_of(each)
                attempt = attempt.plus(GMS_WORD, amount if amount.terms else amount.bonus, each.part)
        return attempt

    def attempt(
        self, attempt: Attempt, roller: Piece, faces: bool = False, contest: bool = False
    ) -> tuple[Attempt, Throw]:
        """The attempt as it was made, and its roll."""
        if not self.game.program.ruled:
            return attempt, self.game.roll(attempt.dice, faces=faces)
        made = attempt

        def pose() -> RollDice:
            nonlocal made
            made = self.adjusted(attempt, roller)
            shown = None if contest else made
            return _question(made.dice, attempt.check, roller, faces=faces, attempt=shown)

        throw = self._ask(pose)
        self._spend(self._due(roller))
        return made, throw

    def plain(
        self,
        dice: Dice,
        purpose: str,
        roller: Piece | None,
        faces: bool = False,
        table: Table | None = None,
    ) -> tuple[Dice, Throw]:
        """The dice that were rolled, and how they fell."""
        if not self.game.program.ruled:
            return dice, self.game.roll(dice, faces=faces)

        def adjusted() -> Dice:
            return sum(map(amount_of, self._due(roller, ["roll"])), dice)

        throw = self._ask(lambda: _question(adjusted(), purpose, roller, faces=faces))
        rolled = adjusted()
        self._spend(self._due(roller, ["roll"]))
        return rolled, _on_a_row(throw, table) if table and rolled is not dice else throw

    def symbols(self, dice: Dice, die: str, symbols: Sequence[str], roller: Piece | None) -> Throw:
        if not self.game.program.ruled:
            return self.game.roll(dice, faces=True)
        return self._ask(lambda: _question(dice, die, roller, faces=True, symbols=symbols))

    def _ask(self, pose: Callable[[], RollDice]) -> Throw:
        game = self.game
        game.rules.fired[Common.ROLL] += 1
        game.budget.pay_for_roll(pose().dice)
        throw: Throw = game.leave_to_chance(lambda: game.secrecy.covered(pose()))
        return throw


def _question(dice: Dice, purpose: str, roller: Piece | None, **more: Any) -> RollDice:
    team = roller.owner if roller else None
    return RollDice(
        name=purpose or "roll",
        prompt=f"Roll {dice.settled()}" + f" for {purpose}" * bool(purpose),
        team=team,
        about=roller,
        gm_answers=team is None,
        plain=True,
        dice=dice,
        **more,
    )


def _on_a_row(throw: Throw, table: Table) -> Throw:
    """An adjusted roll may miss every row, and then counts as the nearest."""
    total = throw.total
    nearest = (
        min(total if row.high is None else row.high, max(total if row.low is None else row.low, total))
        for row in table.rows
    )
    best = min(nearest, key=lambda each: abs(each - total))
    return throw if best == total else Throw(best, None)
