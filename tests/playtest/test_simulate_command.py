import csv
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import RULESETS

PIG = (RULESETS / "examples/pig.race").read_text("utf-8")


def simulated(racedsl, *arguments):
    result = racedsl("simulate", *arguments, "--seed", 1, "--jobs", 1, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_what_it_shows(racedsl, snapshot):
    assert racedsl("simulate", "clocks", "-n", 1000, "--seed", 1).out == snapshot


def test_the_figures_agree_with_each_other(racedsl):
    found = simulated(racedsl, "danjiri", "-n", 400)
    usage, ronin = found["usage"], found["teams"][0]
    actions = sum(each["per_game"] for each in usage["rules"] if each["sort"] == "action")
    checks = {each["name"]: each["per_game"] for each in usage["checks"] if not each["used_in"]}
    assert checks["Control"] + checks["Jostle"] == pytest.approx(actions)
    rolls = sum(checks.values()) + checks["Jostle"] + usage["tables"][0]["per_game"]
    assert found["rolls"]["mean"] == pytest.approx(rolls) and found["decisions"]["mean"] > actions
    assert ronin["finish_rate"] + sum(ronin["dropouts"].values()) == pytest.approx(1)
    assert ronin["titles"]["Wayward Fortune"] == pytest.approx(1 - ronin["finish_rate"])
    assert ronin["win_interval"][0] < ronin["win_rate"] < ronin["win_interval"][1]
    wear = ronin["stats"]["Wear"]
    assert sum(value * share for value, share in wear["histogram"]) == pytest.approx(wear["mean"])
    assert ronin["tracks"]["Wear"][0] == 100 and ronin["tracks"]["Wear"][-1] == pytest.approx(
        wear["mean"], abs=0.5
    )


def test_teams_that_win_together_are_one_side(racedsl):
    sides = simulated(racedsl, "mass-battle", "-n", 50)["sides"]
    assert [side["name"] for side in sides] == ["Akira + Botan + Chiyo", "Warlord Gen"]


def test_strategies_meet_each_other(racedsl):
    found = simulated(racedsl, "pig", "-n", 500, "--strategy", "random", "--strategy", "hold-at-20")
    assert [each["name"] for each in found["strategies"]] == ["Hold At 20", "random"]
    assert sum(each["games"] for each in found["strategies"]) == 1000


def test_two_rulesets_side_by_side(racedsl):
    Path("short.race").write_text(PIG.replace("Goal = 100", "Goal = 20"), encoding="utf-8")
    (said,) = simulated(racedsl, "pig", "short.race", "-n", 3000)["differences"]
    assert re.match(
        r"From pig to short.race: wins for First Player rise .*; rounds fall from 10\.\d to 1\.\d", said
    )
    assert simulated(racedsl, "pig", "pig", "-n", 100)["differences"] == [
        "No difference is larger than luck would make it."
    ]


@pytest.mark.parametrize(
    ("game", "sweep", "labels"),
    [
        ("pig", "Goal=20..60 by 20", ["20", "40", "60"]),
        ("pig", "goal=6-4, 50", ["6", "5", "4", "50"]),
        ("danjiri", "terrain", ["off", "on"]),
        ("danjiri", "Course", ["Festival Route", "Winding Streets", "City Streets"]),
        ("rally", "teams=1,6", ["1", "6"]),
        ("mass-battle", "Players=1..2", ["1", "2"]),
        ("mass-battle", "Battle of Warlord Gen=1,5", ["1", "5"]),
        ("rally", "Drive of Hayato=1,5", ["1", "5"]),
        ("quadrigarium", "strategy of Rival=Passive,random", ["Passive", "random"]),
    ],
)
def test_a_sweep_plays_another_game_for_each_value(racedsl, game, sweep, labels):
    results = simulated(racedsl, game, "-n", 20, "--sweep", sweep)["results"]
    assert [each["label"] for each in results] == labels
    assert len({str(each["teams"]) for each in results}) == len(labels)


def test_every_loadout_as_a_table_and_as_csv(racedsl):
    out = racedsl("simulate", "rally", "-n", 10, "--sweep", "Upgrades of Mule", "--csv", "out/all.csv").out
    with Path("out/all.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    loadouts = {row["Upgrades of Mule"] for row in rows}
    assert (len(rows), len(loadouts)) == (56 * 4, 56) and all(each in out for each in loadouts)


def test_a_name_stays_text_in_a_spreadsheet(racedsl):
    Path("teams.csv").write_text("Team\n=1+1\n@Two\n", encoding="utf-8")
    racedsl("simulate", "pig", "-n", 10, "--teams", "teams.csv", "--csv", "out.csv")
    assert re.findall(r"^pig,([^,]*)", Path("out.csv").read_text("utf-8"), re.MULTILINE) == ["'=1+1", "'@Two"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pig", "--sweep", "Gaol=1..3"], 'did you mean "Goal"?'),
        (["pig", "--sweep", "Goal"], "say which values of Goal to try"),
        (["pig", "--sweep", "Goal=1..99999999999"], "the limit is 500"),
        (["pig", "--sweep", "teams=3"], "this game is for 2 to 2 teams, not 3"),
        (["rally", "--sweep", "Drive of Nobody=1"], 'no team called "nobody"'),
        (["rally", "--sweep", "Drive of Mule=fast"], "it must be a whole number"),
        (["pig", "pig", "--sweep", "Goal=1"], "a sweep is of one game"),
        (["pig", "--strategy", "Hold"], 'no strategy called "Hold"'),
        (["pig", "--report", "mine.race"], 'I won\'t write over "mine.race"'),
        (["pig", "-n", "0"], "'-n': it must be from 1 to"),
    ],
)
def test_wrong_usage(racedsl, arguments, message):
    Path("mine.race").write_text("keep", encoding="utf-8")
    result = racedsl("simulate", *arguments)
    assert result.status == 2 and message in result.err
    assert Path("mine.race").read_text("utf-8") == "keep"


def test_the_first_broken_game_can_be_replayed(racedsl):
    broken = PIG.replace("add Pips to Turn Points", "add Pips + (0 / (Score - 43) rounded up) to Turn Points")
    Path("broken.race").write_text(broken, encoding="utf-8")
    finding = simulated(racedsl, "broken.race", "-n", 300)["findings"][0]
    replay = racedsl("replay", finding["save"])
    assert "Score" in replay.out and f"broken.race:{finding['line']}" in replay.err
    assert "this divides by zero" in replay.err


def test_it_gives_up_on_a_game_that_never_ends(racedsl):
    Path("endless.race").write_text('game "Endless" for 1 team\neach round: say "Again."\n', encoding="utf-8")
    assert "20 of 20 games (100%) never ended" in racedsl("simulate", "endless.race").out


def test_a_game_with_no_strategy_is_played_by_looking_ahead_and_gives_hints(racedsl):
    plain = re.sub(r"(?s)strategy Hold.*", "", PIG).replace("Goal = 100", "Goal = 10")
    Path("plain.race").write_text(plain, encoding="utf-8")
    out = racedsl("play", "plain.race", "--seed", 1, typed="\nhint\n").out
    assert "a bot, playing lookahead" in out and re.search(
        r"Try Roll\..*\n +Roll +\d+% +of [\d,]+ games", out
    )


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_what_has_run(jobs):
    import pty

    screen, terminal = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "racedsl_app",
        "simulate",
        "pig",
        "-n",
        "99999999",
        "--json",
        "--jobs",
        jobs,
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm"},
    ) as process:
        bar = b""
        while not re.search(rb"\d,\d\d\d of [\d,]+ games", bar):
            bar += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        found = json.loads(process.communicate()[0])
    os.close(terminal)
    os.close(screen)
    assert process.returncode == 130 and 1000 <= found["games"] < 99999999
    assert sum(team["win_rate"] for team in found["teams"]) == pytest.approx(1)
