"""The `odds` and `roll` commands."""

import json
import os
import sys
from bisect import bisect
from random import Random
from typing import Annotated

from typer import Argument, Option

from racedsl.dice import Dice, Odds, parse_dice, percent, versus
from racedsl.dice import roll as roll_dice
from racedsl_app.commands.options import SeedOption, number_option
from racedsl_app.messages import say

_MOST_ROWS = 20
_BAR_WIDTH = 30
_RARE = 0.005
_BOLD, _CYAN, _PLAIN = "\x1b[1m", "\x1b[36m", "\x1b[0m"

_DiceWords = Annotated[list[str], Argument(metavar="DICE", help="Such as 3d6+2, 2d20kh1 or 5k3.")]


def odds(
    words: _DiceWords,
    tn: Annotated[int | None, number_option("--tn", "The total to meet or beat.")] = None,
    vs: Annotated[str | None, Option("--vs", metavar="DICE", help="Dice to roll against.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with unrounded chances.")] = False,
) -> None:
    """Show the exact odds of a roll."""
    dice = parse_dice(" ".join(map(str.lstrip, words)))
    rival = None if vs is None else parse_dice(vs)
    if as_json:
        say(json.dumps(_report(dice, tn, rival)))
        return
    lines = _summary(dice)
    if rival is not None:
        lines += _summary(rival)
    if tn is not None:
        lines.append(f"{dice} reaches {tn}: {_strong(percent(dice.odds.at_least(tn)))}")
    if rival is not None:
        win, tie, lose = map(percent, versus(dice, rival))
        lines.append(f"{dice} against {rival}: wins {_strong(win)}, ties {tie}, loses {lose}")
    if tn is None and rival is None:
        lines += ["", *_table(dice.odds)]
    _show(lines)


def roll(
    words: _DiceWords,
    seed: SeedOption = None,
) -> None:
    """Roll dice and show each one."""
    dice = parse_dice(" ".join(map(str.lstrip, words)))
    result = roll_dice(dice, Random(seed))
    outcome = f"{result.dice} = {_strong(str(result.total))}  [{result.shown()}]"
    _show([*_settling(dice), outcome])


def _report(dice: Dice, tn: int | None, rival: Dice | None) -> dict[str, object]:
    report: dict[str, object] = {
        "dice": str(dice),
        "rolled_as": str(dice.settled()),
        "mean": dice.odds.mean,
        "low": None if dice.odds.bottomless else dice.odds.low,
        "high": dice.odds.high,
    }
    if tn is not None:
        report |= {"tn": tn, "chance": dice.odds.at_least(tn)}
    if rival is not None:
        report["versus"] = {"dice": str(rival), **versus(dice, rival)._asdict()}
    return report


def _settling(dice: Dice) -> list[str]:
    """Say so when what is rolled is not what was asked for."""
    settled = dice.settled()
    if settled == dice:
        return []
    if dice.meets_ten_dice_rule:
        return [f"The Ten Dice Rule makes {dice} into {settled}."]
    if not settled.terms:
        return [f"{dice} keeps no dice, so its total is {settled}."]
    return [f"{dice} is rolled as {settled}."]


def _summary(dice: Dice) -> list[str]:
    chances = dice.odds
    if chances.bottomless:
        totals = "any total" if chances.high is None else f"totals {chances.high} and down"
    elif chances.high is None:
        totals = f"totals {chances.low} and up"
    elif chances.high == chances.low:
        totals = f"always {chances.low}"
    else:
        totals = f"totals {chances.low} to {chances.high}"
    mean = f"{chances.mean:z.2f}".rstrip("0").removesuffix(".")
    return [*_settling(dice), f"{_strong(str(dice.settled()))}: mean {mean}, {totals}"]


def _table(chances: Odds) -> list[str]:
    totals = _totals_to_show(chances)
    width = max(len(str(total)) for total in ["At least", *totals])
    lines = [f"{'At least':>{width}}  Chance"]
    for total in totals:
        chance = chances.at_least(total)
        length = round(chance * _BAR_WIDTH)
        bar = f"{_CYAN}{'█' * length}{_PLAIN}" if _in_colour() else "#" * length
        lines.append(f"{total:>{width}}  {percent(chance):>6}  {bar}".rstrip())
    return lines


def _totals_to_show(chances: Odds) -> list[int]:
    """Every total if there are few; otherwise round numbers across all but the rarest."""
    totals = [total for total, chance in enumerate(chances.chances, chances.low) if chance]
    if len(totals) <= _MOST_ROWS:
        return totals
    first = chances.low + bisect(chances.cumulative, _RARE)
    last = chances.low + bisect(chances.cumulative, 1 - _RARE)
    totals = [total for total in totals if first <= total <= last]
    if len(totals) <= _MOST_ROWS:
        return totals
    steps = (base * 10**power for power in range(7) for base in (5, 10, 20))
    step = next(step for step in steps if last - first < step * _MOST_ROWS)
    return list(range(first + -first % step, last + 1, step))


def _in_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def _strong(text: str) -> str:
    return f"{_BOLD}{text}{_PLAIN}" if _in_colour() else text


def _show(lines: list[str]) -> None:
    if _in_colour():
        # Rich knows how to colour an old Windows console too.
        from rich.console import Console
        from rich.text import Text

        Console(soft_wrap=True).print(Text.from_ansi("\n".join(lines)))
    else:
        say("\n".join(lines))
