"""Exact odds, without loading the language."""

from racedsl.diagnostics.problems import fault
from racedsl.dice import DiceError, Odds, parse_dice


def odds(dice: str) -> Odds:
    """Of dice such as "3d6+2" or "5k3". Raises Fault."""
    try:
        return parse_dice(dice).odds
    except DiceError as error:
        raise fault(error.message, hint=error.hint) from None
