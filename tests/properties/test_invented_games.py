"""Whatever is written, the result is a message or a game that runs: never a Python exception."""

import json
from dataclasses import replace
from random import Random

import pytest

from helpers import end_of, played, setup_for, silently
from properties.invention import invent
from racedsl.check.texts import load_texts
from racedsl.diagnostics.problems import Fault
from racedsl.english.log.narration import narrate
from racedsl.english.rules.contents import contents
from racedsl.english.rules.order import order_of_play
from racedsl.lint.warnings import warnings_about
from racedsl.lookahead.search import Lookahead
from racedsl.playtest.exports import study_as_json
from racedsl.playtest.matches import Match
from racedsl.playtest.studies import carry_out, plan_for


def mended(text):
    """The game, with each step that the checker refuses made harmless. None if it refuses anything else."""
    lines = text.split("\n")
    for _ in range(3):
        try:
            return load_texts({"invented.race": "\n".join(lines)})
        except Fault as found:
            assert all(problem.span for problem in found.problems)
            for number in {problem.span.line for problem in found.problems}:
                line, below = lines[number - 1], lines[number]
                indent = line[: len(line) - len(line.lstrip())]
                lines[number - 1] = indent + (
                    "if yes" if below.startswith(f"{indent} ") else "add 1 to Score"
                )
    return None


def outcome(seed):
    if (ruleset := mended(invent(Random(seed)))) is None:
        return "refused"
    assert all(map(str, [*contents(ruleset).values(), *order_of_play(ruleset), *warnings_about([ruleset])]))
    (study,) = carry_out([plan_for(Match.of(ruleset), 1)], seed)
    assert json.dumps(study_as_json(study, {}))
    if study.summary.errors:
        assert study.findings[0].span
        return "stopped"
    try:
        ends = [
            end_of(silently(ruleset, ruleset.ready_teams, ["random", "Keen One", None], seed, narrated=each))
            for each in (False, True)
        ]
        assert ends[0] == ends[1]
        setup = setup_for(ruleset, seed, strategy=["random", "Keen One", "lookahead"][seed % 3])
        journalled, happened = played(ruleset, setup, look_ahead=Lookahead(ruleset, setup, steps=1).answer)
    except Fault as found:
        assert found.problems[0].span
        return "stopped"
    assert all(line.text for event in happened for line in narrate(event))
    assert played(ruleset, replace(setup, seed=0), journalled.journal)[1] == happened
    return "played"


@pytest.mark.parametrize("first", [0, 35])
def test_an_invented_game_runs_or_gets_a_message(first):
    outcomes = [outcome(seed) for seed in range(first, first + 35)]
    assert outcomes.count("played") >= 5 and "stopped" in outcomes
