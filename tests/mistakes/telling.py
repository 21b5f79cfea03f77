"""All that the author of a small game is told about it."""

import re
from textwrap import dedent, indent

import pytest

from helpers import RULESETS
from racedsl.check.texts import load_texts
from racedsl.diagnostics.problems import Fault
from racedsl.lint.warnings import warnings_about

LIBRARIES = {path.name: path.read_text(encoding="utf-8") for path in RULESETS.glob("lib/*.race")}


def told(text, *, header='game "Test" for 2 to 4 teams', others=None):
    """The errors, or else the warnings, with each optional rule switched in turn."""
    texts = {"game.race": f"{header}\n{dedent(text).strip()}\n", **LIBRARIES, **(others or {})}
    try:
        usual = load_texts(texts)
        options = [each for each in usual.overlays if each.word == "optional rule"]
        return warnings_about(
            [usual, *(load_texts(texts, {each.name: str(not each.on)}) for each in options)]
        )
    except Fault as found:
        return list(found.problems)


def with_source(text, problems):
    return "\n\n".join([dedent(text).strip(), *map(str, problems)])


# What the cases below it take for granted. It follows each, so that their line numbers start at the top.
BACKGROUND = """
ladder Speed
  | Speed | TN |
  | Slow  | +5 |
  | Fast  | +9 |
ladder Rank: Low, High
kind Member
  Strength: number, usually 1
kind Card
  Rank: Rank, usually Low
deck Pack, each a Card
  one for every Rank
team
  Members: list of Member
  Wear: track from 10 down to 0
  Pace: Speed, starting at Slow
  Dazed: yes or no, starting at no
  Foes: list of team, starting empty
  Hand: zone of Card
  Pull = total Strength of Members
shared
  Storm: track from 0 up to 6
  Pile: zone of Card, starting with Pack
  Discards: zone of Card
check Control against Need
  roll d20
  target Need
contest Shove
  roll 2d6
action Rest: add 1 to Wear
action Push: subtract 1 from Wear
rule Mend: add 2 to Wear
"""
_CHANGE = re.compile("«(.*?)→(.*?)»", re.DOTALL)


def checked(text):
    header = "" if text.startswith("game") else 'game "Test" for 1 to 4 teams\n'
    return load_texts({"game.race": f"{header}{text}\n{BACKGROUND}"})


def as_a_rule(steps):
    """The lines up to any blank one become the steps of a rule."""
    steps, _, declarations = steps.partition("\n\n")
    return f"rule Go\n{indent(steps, '  ')}\n{declarations}".strip()


def mistake_and_mend(case, run=checked):
    """A case marks «the mistake→what its hint leads to». The first gets one message, and the second none."""
    wrong, mended = _CHANGE.sub(r"\1", case), _CHANGE.sub(r"\2", case)
    with pytest.raises(Fault) as found:
        run(wrong)
    assert len(found.value.problems) == 1, str(found.value)
    run(mended)
    return with_source(wrong, found.value.problems)
