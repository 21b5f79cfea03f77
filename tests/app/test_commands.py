import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import DATA

ENTER = "\n" * 400


def results(run):
    return run.out[run.out.index("── Results") :].partition("\nTo see it again")[0].strip()


def test_the_same_seed_prints_the_same_race(racedsl):
    first = racedsl("play", "danjiri.race", "--auto", "--seed", 7)
    assert first.status == 0
    assert "Bearers of Fortune" in first.out
    assert "\x1b" not in first.out
    assert racedsl("play", "DANJIRI", "--auto", "--seed", 7).out == first.out
    assert racedsl("play", "danjiri", "--auto", "--seed", 8).out != first.out


def test_the_first_rounds_as_a_person_sees_them(racedsl, snapshot):
    run = racedsl("play", "danjiri", "--seed", 3, "--save", "game.save", typed="\n\nfly\n2\nundo\n")
    assert run.status == 0
    assert run.out == snapshot


def test_a_game_stopped_and_resumed_ends_as_an_unbroken_one(racedsl, saves_folder):
    whole = racedsl("play", "danjiri", "--seed", 4, typed=ENTER)
    stopped = racedsl("play", "danjiri", "--seed", 4, typed="\n" * 6)
    assert stopped.status == 0
    assert "racedsl resume" in stopped.out
    resumed = racedsl("resume", typed=ENTER)
    assert "── Round 1 " not in resumed.out
    assert results(resumed) == results(whole)
    assert [results(racedsl("replay", path)) for path in saves_folder.iterdir()] == [results(whole)] * 2
    assert "no unfinished game" in racedsl("resume").err


def test_a_save_opens_after_its_ruleset_and_roster_are_gone(racedsl):
    Path("mine.race").write_text('game "Mine" for 1 to 8 teams\nuse "danjiri"\n')
    Path("teams.csv").write_bytes((DATA / "danjiri.csv").read_bytes())
    racedsl(
        "play",
        "mine",
        "--teams",
        "teams.csv",
        "--with",
        "ronin",
        "--save",
        "a.save",
        typed="people\ncrab\n\nquit\n",
    )
    Path("mine.race").unlink()
    Path("teams.csv").unlink()
    assert "stops here" in racedsl("replay", "a.save").out
    final = results(racedsl("resume", "a.save", "--auto"))
    assert all(team in final for team in ("Crane", "Crab", "Hare", "Ox", "Ronin"))


def test_an_undo_late_in_a_long_round_does_not_tell_all_of_it_again(racedsl):
    Path("a.race").write_text(
        'game "A" for 1 team\neach round\n  each team in turn\n    repeat 500 times: choose Walk or Trot\n'
        '  end the game\naction Walk: say "On."\naction Trot: say "On!"\n'
    )
    run = racedsl("play", "a", typed="\n" + "walk\n" * 300 + "undo\n")
    assert 0 < run.out.partition("> undo")[2].count("On.") < 150


def test_strategies_seat_bots(racedsl):
    run = racedsl(
        "play",
        "danjiri",
        "--strategy",
        "actors=random",
        "--strategy",
        "steady",
        typed="people\n1,2\n\nquit\n",
    )
    seats = [" ".join(line.split()) for line in run.out.splitlines() if "a person" in line or "a bot" in line]
    assert seats == [
        "Ronin a person",
        "Garrison a person",
        "Brewers a bot, playing Steady",
        "Actors a bot, playing random",
    ]


def test_a_gm_who_plays_no_team_can_act_between_rounds(racedsl):
    run = racedsl("play", "danjiri", "--seed", 1, typed="people\nnone\n\ngm\ndeface\nactors\n12\n" + ENTER)
    assert "Decoration 50 → 38" in run.out
    assert "── Results" in run.out


@pytest.mark.parametrize("game", ["rally", "fast-times", "quadrigarium", "mass-battle"])
@pytest.mark.parametrize("people", ["1", "1, 2"])
def test_people_play_each_game_to_the_end_and_can_look_around(racedsl, game, people):
    typed = f"people\n{people}\n\n" + "/sheet\n/board\n?\n/log\n\n" * 10 + ENTER * 5
    run = racedsl("play", game, "--seed", 2, "--save", "a.save", typed=typed)
    assert (run.status, run.err) == (0, "")
    assert run.out.count(" a person\n") == len(people.split())
    assert results(run) == results(racedsl("replay", "a.save"))


def test_a_renamed_team_goes_by_its_new_name(racedsl):
    run = racedsl("play", "fast-times", "--seed", 1, typed="\nSea Cow\n" + ENTER)
    race = run.out[run.out.index("── Round 1") :]
    assert "Sea Cow: What does Odo do?" in race
    assert "Newcomer" not in race


def test_a_roster_gives_loadouts_and_the_gms_side_stays(racedsl):
    Path("heroes.csv").write_text("Team,Air,Earth,Fire,Water,Battle\nZed,2,2,2,3,2\n")
    assert "Warlord Gen" in results(racedsl("play", "mass-battle", "--auto", "--teams", "heroes.csv"))
    rally = racedsl("play", "rally", "--auto", "--strategy", "random", "--teams", DATA / "rally.csv")
    assert "Upgrades: Sponsorship Support, Durable Engine and Kamipower Boost" in rally.out


def test_a_file_in_the_current_folder_wins(racedsl):
    Path("danjiri.race").write_text('game "Local" for 2 teams\neach round: end the game\n')
    assert "Local" in racedsl("play", "danjiri.race", "--auto").out


def test_an_authors_text_stays_text(racedsl):
    Path("a.race").write_text('game "A" for 1 team\neach round\n  say "[red]\x1b[2Jhi[/]"\n  end the game\n')
    assert "[red][2Jhi[/]" in racedsl("play", "a", "--auto").out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["play", "danjri.race"], 1, 'did you mean "danjiri.race"?'),
        (["play", "danjiri", "--teams", "nope.csv"], 1, 'I can\'t read "nope.csv"'),
        (["play", "danjiri", "--set", "Terrain"], 2, 'write --set "Terrain=..."'),
        (["play", "danjiri", "--set", "Course=Moon"], 2, "choose from Festival Route"),
        (["play", "danjiri", "--strategy", "Stedy"], 2, 'did you mean "Steady"?'),
        (["play", "danjiri", "--strategy", "Crab=Steady"], 2, 'no team called "Crab"'),
        (["play", "danjiri", "--seed", "x"], 2, "--seed"),
        (["replay", "nope.save"], 1, 'I can\'t read "nope.save"'),
        (["odds", "5d10!k3"], 2, "5k3"),
    ],
)
def test_a_mistake_gets_a_message_and_its_status(racedsl, arguments, status, message):
    run = racedsl(*arguments)
    assert (run.status, run.out) == (status, "")
    assert message in run.err


def test_check_and_test_report_on_a_game(racedsl):
    assert "Courses: Festival Route (usual)" in racedsl("check", "danjiri").out
    assert "12 of 12 examples hold" in racedsl("test", "danjiri").out


def test_check_looks_inside_optional_rules_and_test_fails_on_a_wrong_example(racedsl):
    opening = 'game "A" for 1 team\neach round: end the game\n'
    Path("a.race").write_text(opening + "optional rule Odd\n  setup: Nonsense\n")
    Path("b.race").write_text(opening + 'example "Sums"\n  then 1 + 1 is 3\n')
    checked, tested = racedsl("check", "a"), racedsl("test", "b")
    assert (checked.status, tested.status) == (1, 1)
    assert "a.race:4:10" in checked.err
    assert "I found 2" in tested.err


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_says_how_to_resume(tmp_path):
    command = [sys.executable, "-u", "-m", "racedsl_app", "play", "danjiri", "--save", tmp_path / "a.save"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, text=True, encoding="utf-8", preexec_fn=restore, **pipes) as process:
        process.stdin.write("\n")
        process.stdin.flush()
        assert any("What do you do?" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130
        assert "racedsl resume" in process.stdout.read()
        assert process.stderr.read() == ""


def test_help_and_odds_load_neither_the_parser_nor_the_printer():
    script = (
        "import sys; from racedsl_app.cli import app\n"
        "for words in (['--help'], ['odds', '5k3']): app(words, standalone_mode=False)\n"
        "print('loaded:', {'lark', 'weasyprint', 'jinja2'} & sys.modules.keys())"
    )
    assert "loaded: set()" in subprocess.check_output([sys.executable, "-c", script], text=True)
