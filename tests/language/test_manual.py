"""Everything that the manual shows of the language is run."""

import re
from pathlib import Path

import pytest

from helpers import played, setup_for
from racedsl.check.variants import every_example
from racedsl.diagnostics.source import Source
from racedsl.files.loading import load_game, read_game
from racedsl.runners.examples import run_example
from racedsl.syntax.grammar import GRAMMAR
from racedsl.syntax.parser import parse_value

MANUAL = (Path(__file__).parents[2] / "docs/language.md").read_text(encoding="utf-8")
FIRST, *OTHERS = re.findall(r"```race\n(.*?)```", MANUAL, re.DOTALL)
WHOLE = "\n".join([FIRST, *(each for each in OTHERS if not each.startswith("game "))])


def saved(folder, text):
    (folder / "game.race").write_text(text, encoding="utf-8")
    return str(folder / "game.race")


def snippets(heading):
    """What stands in backquotes in each table's column of this heading."""
    for table in re.findall(r"(?:^\|.*\n)+", MANUAL, re.MULTILINE):
        header, _, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
        for row in rows if heading in header else ():
            yield from re.findall(r"`([^`]+)`", row[header.index(heading)])


def test_the_passages_make_one_game_whose_examples_hold(tmp_path):
    examples = list(every_example(read_game(saved(tmp_path, WHOLE))))
    assert len(examples) == WHOLE.count('\nexample "')
    for ruleset, example in examples:
        run_example(ruleset, example)


@pytest.mark.parametrize(
    "choices", [{}, {"Course": "The Hills"}, {"Course": "The Lake"}, {"Fair Weather": "on"}]
)
@pytest.mark.parametrize("strategy", ["Bold", "random"])
def test_that_game_plays(tmp_path, choices, strategy):
    ruleset = load_game(saved(tmp_path, WHOLE), choices)
    assert played(ruleset, setup_for(ruleset, strategy=strategy))[0].journal


@pytest.mark.parametrize("text", [each for each in OTHERS if each.startswith("game ")])
def test_a_variant_plays(tmp_path, text):
    assert played(load_game(saved(tmp_path, text)))[0].journal


@pytest.mark.parametrize("step", list(snippets("Step")))
def test_a_step_in_a_table_can_be_read(tmp_path, step):
    below = "\n    finish" * bool(re.match(r"(each|for|if|unless|repeat|every) ", step))
    (file,) = read_game(saved(tmp_path, f"setup\n  {step}{below}\n"))
    assert file.declarations and not file.problems


@pytest.mark.parametrize("value", [*snippets("Write"), *snippets("Written")])
def test_a_value_in_a_table_can_be_read(value):
    assert parse_value(Source("manual", value).whole)


def test_every_word_of_the_language_is_shown():
    code = " ".join([WHOLE, *re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", MANUAL, flags=re.DOTALL))])
    rules = re.sub(r"//.*|/.*/", "", GRAMMAR)
    assert set(re.findall(r'"([a-zA-Z]+)"', rules)) - set(re.findall(r"[a-zA-Z]+", code)) == set()
