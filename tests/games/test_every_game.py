import re
from pathlib import Path

import pytest

from helpers import RULESETS, played, playtest, setup_for, through_a_save
from racedsl.files.loading import load_game
from racedsl.runtime.records import events

GAMES = sorted(path.stem for path in RULESETS.glob("*.race"))


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        *((name, {}) for name in GAMES if name != "mass-battle"),
        ("rally", {"Rugged Survival": "on"}),
        ("fast-times", {"Secrets": "off"}),
        ("quadrigarium", {"Minor Arcana": "on", "Free Changes": "on"}),
        *(("mass-battle", {"Players": str(players)}) for players in range(1, 7)),
    ],
    ids=str,
)
def test_random_games_end(name, choices):
    summary = playtest(load_game(name, choices), 300, "random")
    assert (summary.games, summary.stuck, summary.errors) == (300, 0, 0)


@pytest.mark.parametrize("strategy", [None, "random"])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_resumed_half_way_is_the_unbroken_game(name, strategy):
    ruleset = load_game(name)
    for seed in range(4):
        setup = setup_for(ruleset, seed, strategy=strategy)
        whole, happened = played(ruleset, setup)
        half = whole.journal[: len(whole.journal) // 2]
        saved = through_a_save(ruleset, setup, half)
        assert played(saved.ruleset, saved.setup, saved.history.journal)[1] == happened
        assert isinstance(happened[-1], events.GameEnded)


@pytest.mark.parametrize("name", GAMES)
def test_the_usual_game_is_close_and_the_last_team_does_worse_at_random(name):
    ruleset = load_game(name)
    sensible = playtest(ruleset, 1000)
    careless = playtest(ruleset, 200, [*(team.strategy for team in ruleset.ready_teams[:-1]), "random"])
    assert [side.win_rate for side in sensible.sides] == pytest.approx(
        [1 / len(sensible.sides)] * len(sensible.sides), abs=0.08
    )
    assert sensible.teams[-1].win_rate > careless.teams[-1].win_rate


def test_the_mass_battle_is_close_with_six_players():
    sides = playtest(load_game("mass-battle", {"Players": "6"}), 400).sides
    assert [side.win_rate for side in sides] == pytest.approx([0.5, 0.5], abs=0.08)


@pytest.mark.parametrize(
    ("name", "for_people"),
    [
        ("rally", set()),
        ("fast-times", {"Improvise", "Hold Tight"}),
        ("quadrigarium", set()),
        ("mass-battle", {"Hold Back"}),
    ],
)
def test_the_ready_teams_use_every_action_and_offer_between_them(name, for_people):
    rules = playtest(load_game(name), 700).usage.rules
    unused = {each.name for each in rules if each.sort in ("action", "offer", "card") and not each.per_game}
    assert unused <= for_people


def test_no_code_or_template_knows_a_game():
    words = re.compile(
        r"danjiri|koku|collateral|attrition|maneuver|nitro|nakahama|whirlpool|saboteur|duelist|chariot|"
        r"quadrigarium|full house|warlord",
        re.IGNORECASE,
    )
    sources = [
        path
        for folder in ("dsl", "compiler", "app")
        for path in (Path(__file__).parents[2] / folder).rglob("*")
        if path.suffix in (".py", ".lark", ".html", ".css")
    ]
    assert all(words.search(path.read_text(encoding="utf-8")) for path in RULESETS.glob("*.race"))
    assert [path.name for path in sources if words.search(path.read_text(encoding="utf-8"))] == []
