"""The shortcuts that silent games take, and the number of processes, change nothing."""

import json
import pickle
import tracemalloc
from dataclasses import asdict

import pytest

from helpers import RULESETS, end_of, game, playtest, silently
from racedsl.files.loading import load_game
from racedsl.playtest import workers
from racedsl.playtest.batches import Batch
from racedsl.playtest.matches import Match
from racedsl.playtest.summaries import summarise

GAMES = [path.stem for path in (*RULESETS.glob("*.race"), *RULESETS.glob("examples/*.race"))]
EXTRAS = {"Terrain": "on", "Encouragement": "on", "Course": "City Streets"}


@pytest.mark.parametrize("strategy", [None, "random"])
@pytest.mark.parametrize(
    ("name", "choices"), [*((name, {}) for name in sorted(GAMES)), ("danjiri", EXTRAS)], ids=str
)
def test_a_silent_game_is_the_narrated_one(name, choices, strategy):
    match = Match.of(load_game(name, choices), strategy=strategy)
    silent, narrated = (
        silently(match.ruleset, match.sheets, match.strategies, narrated=each) for each in (False, True)
    )
    for _ in range(8):
        assert end_of(silent) == end_of(narrated)
    totals = [each.program.counters.totals(each.rules.fired) for each in (silent, narrated)]
    assert +totals[0] == +totals[1]


@pytest.mark.parametrize("name", ["danjiri", "horses"])
def test_any_number_of_jobs_gives_the_same_result(racedsl, monkeypatch, name):
    monkeypatch.setattr(workers, "_WORTH_SHARING", 0)
    results = [
        racedsl("simulate", name, "-n", 805, "--seed", 7, "--jobs", jobs, "--json").out for jobs in (1, 2, 3)
    ]
    assert results[0] == results[1] == results[2]
    assert json.loads(results[0])["games"] == 805
    assert (
        racedsl("simulate", name, "-n", 805, "--seed", 8, "--json").out.replace('"seed": 8', '"seed": 7')
        != results[0]
    )


@pytest.mark.parametrize("name", ["rally", "mass-battle", "danjiri-harbour"])
def test_a_match_that_is_sent_to_another_process_plays_the_same(name):
    match = Match.of(load_game(name))
    copy = pickle.loads(pickle.dumps(match))
    assert asdict(summarise(match, Batch(copy, 1).play(0, 20))) == asdict(
        summarise(match, Batch(match, 1).play(0, 20))
    )


def test_memory_does_not_grow_with_the_number_of_games():
    ruleset = game(
        "team\n  Gold: number, starting at 0\n"
        "each round\n  each team: add 10d100 * 997 to Gold\n  end the game"
    )
    playtest(ruleset, 10)
    kept = []
    for games in (2000, 8000):
        run = workers.Run(Match.of(ruleset), games)
        tracemalloc.start()
        workers.play_runs([run], 1)
        kept.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    assert kept[1] < 1.5 * kept[0]
