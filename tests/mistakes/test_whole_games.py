"""Mistakes in a game as a whole: its files, its size, and what is asked of it."""

import pytest

from mistakes.telling import checked, told, with_source
from racedsl.check.overlays.files import gather
from racedsl.check.overlays.passes import Planner
from racedsl.check.texts import load_texts, read_texts
from racedsl.check.variants import every_example
from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Fault
from racedsl.diagnostics.source import Source


def numbered(line, count):
    return "".join(line.format(this=number, next=number + 1) for number in range(count))


def nested(*lines):
    return "\n".join("  " * depth + line for depth, line in enumerate(lines))


def abridged(text):
    lines = [line if len(line) <= 80 else f"{line[:80]}…" for line in text.splitlines()]
    return "\n".join(lines if len(lines) <= 14 else [*lines[:5], "…", *lines[-2:]])


TOO_LARGE = {
    "number": "setting Goal = 1234567890123456",
    "sum": "setting Goal = 1" + " + 1" * 300,
    "value": "setting Goal = " + "not " * 70 + "yes",
    "indentation": nested("rule Go", *["if Wear is 0"] * 11, "finish"),
    "features on one stat": "extend team\n  Perks: list of Perk\n  Edge = 0\nfeatures Perk\n"
    + numbered("  Perk {this}\n    replace Edge = {this}\n", 210),
    "board": "board Track, 40 spaces\n  | Space |\n" + "  | 1 |\n" * 2001,
    "deck": f"ladder Pip: {numbered('Pip {this}, ', 50)}Last\nkind Domino\n  Left: Pip\n  Right: Pip\n"
    "deck Dominoes, each a Domino\n  one for every Left and Right",
    "visits": f"map Town, in yards\n  start at Inn 0\n  visit {numbered('Inn {next}, ', 10)}Inn 11\n"
    "  finish at Inn 0\n  places\n    | Place | East | North |\n"
    + numbered("    | Inn {this} | {this} | 0 |\n", 12)
    + "  stretches\n    | Stretch | From | To | Length |\n    | Lane | Inn 0 | Inn 1 | 5 |",
    "chain of stats": "extend team\n" + numbered("  Sum {this} = Sum {next}\n", 400) + "  Sum 400 = 1",
}
OPTIONS = """\
game "Test" for 2 teams
setting Laps = 2, at most 9
optional rule Sprint
  replace setting Laps = 1
  setting Prize = 5
optional rule Marathon
  replace setting Laps = 9"""
CHOICES = [
    {"Laps": "many"},
    {"Laps": "12"},
    {"Prize": "6"},
    {"Sprint": "maybe"},
    {"Sprint": "on", "Marathon": "on"},
]


@pytest.mark.parametrize("name", TOO_LARGE)
def test_too_large(name, snapshot):
    with pytest.raises(Fault) as found:
        compile_rules(checked(TOO_LARGE[name]), narrated=True)
    assert with_source(abridged(TOO_LARGE[name]), found.value.problems) == snapshot


@pytest.mark.parametrize(
    ("count", "comment"), [(201, 0), (60, 100_000)], ids=["in any game", "in a long one"]
)
def test_too_many_optional_rules(count, comment, snapshot):
    rules = numbered("optional rule Race {this}\n  replace setting Laps = {next}\n", count)
    text = f'game "Test" for 2 teams\nsetting Laps = 2\n{rules}#{"-" * comment}'
    with pytest.raises(Fault) as found:
        Planner(gather(Source("game.race", text), None)).spend(count)
    assert with_source(abridged(text), found.value.problems) == snapshot


@pytest.mark.parametrize("choices", CHOICES, ids=lambda each: " ".join(map("=".join, each.items())))
def test_choice(choices, snapshot):
    with pytest.raises(Fault) as found:
        load_texts({"game.race": OPTIONS}, choices)
    asked = " ".join(f"--set {name}={value}" for name, value in choices.items())
    assert with_source(f"{OPTIONS}\n\n{asked}", found.value.problems) == snapshot


def test_no_first_line(snapshot):
    text = "setting Laps = 2"
    assert with_source(text, told(text, header="# My race")) == snapshot


def test_files_in_a_circle(snapshot):
    text, other = 'use "dogs"', 'library "Dogs"\nuse "game"'
    assert with_source(f"{text}\n\n{other}", told(text, others={"dogs.race": other})) == snapshot


def test_an_example_that_can_never_run(snapshot):
    text = 'game "Test" for 1 team\nteam\n  Luck: tally\nremove Luck\nexample "Never"\n  then Luck is 0'
    with pytest.raises(Fault) as found:
        list(every_example(read_texts({"game.race": text})))
    assert with_source(text, found.value.problems) == snapshot
