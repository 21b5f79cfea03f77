"""Each .race file beside this one is a small game whose examples say what a feature does."""

from pathlib import Path

import pytest

from helpers import RULESETS, game
from racedsl.check.variants import every_example
from racedsl.diagnostics.problems import Fault
from racedsl.files.loading import read_game
from racedsl.runners.examples import run_example
from racedsl.syntax.grammar import build_lark


def examples():
    for path in sorted([*Path(__file__).parent.glob("*.race"), *RULESETS.rglob("*.race")]):
        for ruleset, example in every_example(read_game(str(path))):
            yield pytest.param(ruleset, example, id=f"{path.stem}: {example.name}")


@pytest.mark.parametrize(("ruleset", "example"), list(examples()))
def test_example_holds(ruleset, example):
    run_example(ruleset, example)


def test_grammar_has_no_conflicts_or_collisions():
    assert build_lark(strict=True).options.strict


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("then Score is 0 and Score + 1 is 3", "I found 1"),
        ("then Score of the teams are 1, 2", "they are 0"),
        ("when Try", "the rules roll 1d6"),
        ("when Try\n    rolling 7", "1d6 can't roll 7"),
        ("when Try\n    rolling 3 and 4", "the rules never needed 4"),
        ("when Pick", 'the rules ask "Choose Size."'),
        ('when Pick\n    answering "9"', "from 1 to 3"),
    ],
)
def test_a_wrong_example_fails(lines, message):
    ruleset = game(
        "team\n  Score: number, starting at 0\neach round: end the game\n"
        "rule Try: roll d6 as Pips\nrule Pick: choose Size from 1 to 3\n"
        f'example "Wrong"\n  given Score is 0\n  {lines}\n'
    )
    with pytest.raises(Fault) as failure:
        run_example(ruleset, ruleset.examples[0])
    assert message in str(failure.value)
