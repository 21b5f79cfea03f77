"""A small change to a game's text gives the same game or an error: never another game in silence."""

import re
from random import Random

import pytest

from helpers import RULESETS, end_of, silently
from mistakes.telling import LIBRARIES
from racedsl.check.texts import load_texts
from racedsl.diagnostics.problems import Fault
from racedsl.diagnostics.source import Source
from racedsl.english.rules.contents import contents
from racedsl.english.rules.order import order_of_play
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_file

SMALL_GAMES = ["pig", "chutes", "horses", "chase", "clocks"]
UNUSED = "\noptional rule Unused Rule\n  extend team\n    Spare Stat: track from 0 up to 5\n"
# While the stat stays at 0, none of these changes what a line does.
ADDITIONS = [
    (r"^( *(?:otherwise if|if|only if|unless|when) (?:(?! and )[^:\n\"])+)(?=:|$)", r"\1 or Spare Stat is 5"),
    (r"^( *(?:otherwise if|if|only if|when) (?:(?! or )[^:\n\"])+)(?=:|$)", r"\1 and Spare Stat is below 3"),
    (r"\b((?:add|subtract|move|target|roll) \d\w*)(?= to | from |$)", r"\1 + Spare Stat"),
    (r"^(rank .*)$", r"\1, then the least Spare Stat"),
    (r"^((?:standings|results) show )", r"\1Spare Stat, "),
    (r"^( +)((?:add|subtract|set|move) .*)$", r"\1if Spare Stat is 0: \2"),
    (r"^( +)((?:add|subtract|set|move) .*)$", r"\1\2\n\1subtract 1 from Spare Stat"),
]
# Whatever may stand under a course, an optional rule or a setting, beside the same at the margin.
NEIGHBOURS = """\
game "Neighbours" for 1 team
ruling "One."
setting Laps = 2
ruling "Two."
team
  Coins: track from 0 up
route The Hill, in yards
  | Place | At |
  | Foot  | 0  |
  | Top   | 10 |
setup
  each team: add 5 to Coins
board The Lane, 9 spaces
when Coins is 9: finish
board The Road, 9 spaces
  | Space | Name |
  | 3     | Inn  |
after each turn: add 1 to Coins
optional rule Tolls
  ladder Gate
    | Gate | Toll |
    | Open | 0    |
  before each turn: subtract 1 from Coins
each round
  each team in turn
    if Coins is 0
      add 1 to Coins
    move 1
"""


def text_of(name):
    return (RULESETS / "examples" / f"{name}.race").read_text(encoding="utf-8")


def as_played(text):
    """Its rulebook, and how two games come out. None if it is refused."""
    try:
        ruleset = load_texts({"game.race": text, **LIBRARIES})
    except Fault:
        return None
    teams = ruleset.usual_teams
    ends = [end_of(silently(ruleset, teams, ["random"] * len(teams), seed)) for seed in (1, 2)]
    return [*map(str, contents(ruleset).values()), *map(str, order_of_play(ruleset))], ends


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_an_unused_rules_stat_in_a_core_line(name):
    core = text_of(name).partition("\nexample ")[0] + UNUSED
    changes = [
        core[: found.start()] + found.expand(new) + core[found.end() :]
        for old, new in ADDITIONS
        for found in re.finditer(old, core, re.MULTILINE)
    ]
    usual = as_played(core)
    tried = Random(name).sample(changes, min(len(changes), 16))
    results = [as_played(each) for each in tried]
    assert [text for text, result in zip(tried, results, strict=True) if result not in (usual, None)] == []
    assert usual and None in results


def shape(part):
    """The tree without its places in the file."""
    if isinstance(part, tree.Row):
        return [cell.text for cell in part.cells]
    if isinstance(part, tree.Node):
        return type(part).__name__, [shape(each) for name, each in vars(part).items() if name != "span"]
    return [shape(each) for each in part] if isinstance(part, tuple) else part


def as_read(text):
    try:
        return shape(parse_file(Source("game.race", text)))
    except Fault:
        return None


@pytest.mark.parametrize("name", ["neighbours", *SMALL_GAMES])
def test_a_stray_space_before_a_line(name):
    text = NEIGHBOURS if name == "neighbours" else text_of(name)
    starts = [found.start() for found in re.finditer(r"^ *\S", text, re.MULTILINE)]
    usual = as_read(text)
    results = {
        start: as_read(f"{text[:start]} {text[start:]}")
        for start in Random(name).sample(starts, min(len(starts), 30))
    }
    changed = [
        text[start:].partition("\n")[0] for start, each in results.items() if each not in (usual, None)
    ]
    assert changed == []
    assert usual and usual in results.values() and None in results.values()
