import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from racedsl.analysis.constants import constant_value
from racedsl.check.overlays import passes
from racedsl.check.overlays.passes import Planner
from racedsl.files.catalogue import catalogue
from racedsl.files.checking import examine
from racedsl.files.loading import load_game, read_game

# The command's fixture also moves each test to an empty folder.
pytestmark = pytest.mark.usefixtures("racedsl")

GAME = """\
game "A" for 1 team
setting Goal = 3
team
  Score: number, starting at 0
  Grip: number, starting at 5
rule Slip: subtract 1 from Grip
rule Gain: add Goal to Score
each round
  each team in turn
    Slip
    Gain
    if Score is above Grip: finish
"""


def write(text, name="a.race"):
    Path(name).write_text(text, encoding="utf-8")


def route(name, cell="10", column="", value=""):
    rows = f"| Place | At |{column}", f"| Top | 0 |{value}", f"| End | {cell} |" + " |" * bool(column)
    return f"route {name}, in feet\n" + "".join(f"  {row}\n" for row in rows)


def errors(text):
    write(text)
    return [problem.title for problem in examine("a").problems if problem.severity == "error"]


def test_list_says_of_each_game_what_the_checked_game_says(racedsl):
    listing = " ".join(racedsl("list").out.split())
    for entry in catalogue():
        ruleset = load_game(entry.name)
        assert f"{entry.name} {ruleset.title}, for {ruleset.fewest_teams} " in listing
        assert all(constant_value(text).strip() in listing for text in ruleset.notes.flavour[:1])
    assert listing.index("rally") < listing.index("Examples") < listing.index("danjiri-harbour")


def test_list_needs_no_parser():
    script = "import sys; from racedsl_app.cli import run\n"
    script += "run(['list']); print(*sys.modules)"
    assert (
        "racedsl.syntax"
        not in subprocess.check_output([sys.executable, "-X", "utf8", "-c", script]).decode().split()
    )


@pytest.mark.parametrize(
    ("stat", "given", "said"),
    [
        ("Pace: number, starting at (10 / Luck) rounded down", 0, "this divides by zero"),
        ("Nerve: track from Luck down to 0", -1, "can't be below 0"),
        ("Nerve: track from 3 up to Luck", 2, "can't be above 2"),
        ('require Luck is above 1, because "Unlucky."', 1, "Owl is not allowed"),
    ],
)
def test_a_sheet_that_play_would_refuse_is_found(stat, given, said):
    game = f'game "A" for 1 team\nteam\n  Luck: number\n  {stat}\nready team Owl\n  Luck is '
    write(f"{game}{given}\n")
    assert said in examine("a").problems[0].title
    write(f"{game}5\n")
    assert not examine("a").errors


def test_an_optional_rule_that_nests_too_deeply_to_compile_is_found():
    perks = "".join(f"    Perk {number}\n      replace Edge = {number}\n" for number in range(210))
    stats = "  extend team\n    Edge = 0\n    Perks: pick 1 of Perk\n"
    write(f'game "A" for 1 team\noptional rule Deep\n{stats}  features Perk\n{perks}')
    assert examine("a").problems[0].title == "this is nested too deeply"


def test_an_unfinished_game_checks_and_prints_but_does_not_play(racedsl):
    write('game "A" for 2 teams\n  "The rest is in my head."\nteam\n  Grip: track from 6 down to 0\n')
    checked, played = racedsl("check", "a"), racedsl("play", "a", "--auto")
    assert (checked.status, checked.out) == (0, "A: no errors.\n")
    assert re.search(r"what happens in a round.*\na: \d warnings?\.\n$", checked.err, re.DOTALL)
    assert racedsl("print", "a", "--only", "sheets").status == 0
    assert (played.status, played.out) == (1, "")
    assert "can't be played yet" in played.err


def test_a_flood_of_problems_is_capped_but_counted(racedsl):
    write(GAME + "setup\n" + "  Nonsense\n" * 50)
    run = racedsl("check", "a", "nowhere", "danjiri-harbour")
    assert (run.status, run.err.count("Nonsense\n")) == (1, 20)
    assert "... and 30 more.\n\na: 50 errors." in run.err
    assert "nowhere: 1 error." in run.err
    assert "Harbour Danjiri" in run.out


def test_json_has_the_documented_shape(racedsl, snapshot):
    racedsl("new", "good")
    with Path("good.race").open("a") as file:
        file.write("optional rule Wind\n  setting Gust = 2\n  after Jog: move Gust\n")
    write(GAME.replace("Goal to", "Gaol to"), "bad.race")
    run = racedsl("check", "good", "bad", "gone", "--json")
    assert (run.status, run.err) == (1, "")
    assert json.dumps(json.loads(run.out), indent=1) == snapshot


def test_mistakes_in_the_core_and_in_each_overlay_come_in_one_run():
    overlays = (
        "optional rule B\n  setup: Bee\noptional rule C\n  setup: Cee\n" + route("One") + route("Two", "Dee")
    )
    found = errors(GAME + "setup: Ay\n" + overlays + route("Three", "Eee"))
    assert [re.search('"(.*)"', title)[1] for title in found] == ["Ay", "Bee", "Cee", "Dee", "Eee"]


@pytest.mark.parametrize(
    "hider",
    ["remove Grip", "remove Slip", "replace rule Slip: add 1 to Score\n  remove Grip"],
)
def test_a_rule_that_switches_lines_off_hides_no_mistake_in_another(hider):
    core = GAME.replace("is above Grip", "is above 5")
    text = f"optional rule Hider\n  {hider}\noptional rule Faulty\n  after Slip: Nonsense\n"
    assert ["Nonsense" in title for title in errors(core + text)] == [True]


def test_a_replacement_hides_no_mistake_that_another_makes_in_the_core():
    text = "optional rule Hider\n  replace rule Gain: add 1 to Score\n"
    text += 'optional rule Odd\n  replace setting Goal = "x"\n'
    assert [title.endswith("(with Odd on)") for title in errors(GAME + text)] == [True]


def test_a_mistake_in_the_core_is_traced_to_the_one_rule_that_causes_it():
    rules = "".join(f'optional rule Extra {n}\n  setup: say "{n}"\n' for n in range(7))
    text = rules + "optional rule Lucky\n  extend team\n    Luck: number\nready team Red\n  Score is 1\n"
    assert errors(GAME + text) == ["Red has no Luck (with Lucky on)"]


def test_a_column_that_only_an_optional_rule_reads_is_checked_on_every_course():
    hills = "optional rule Hills\n  ladder Slope: Flat, Steep\n"
    hills += "  extend stretch\n    Ground: Slope, usually Flat\n"
    courses = "".join(
        route(name, column=" Ground |", value=f" {value} |")
        for name, value in (("One", "Stepe"), ("Two", "Steep"), ("Three", "Falt"))
    )
    assert [re.search('"(.*)"', title)[1] for title in errors(GAME + hills + courses)] == ["Stepe", "Falt"]


def test_rules_that_exclude_each_other_are_no_mistake():
    text = "".join(
        f"optional rule {name}\n  replace setting Goal = 4\n  setting Bonus = 1\n"
        for name in ("Long", "Longer")
    )
    assert errors(GAME + text + "optional rule Usual, on by default\n  replace setting Goal = 5\n") == []


def test_what_fails_only_when_teams_line_up_is_found():
    text = 'extend team\n  Size: number\n  require Size is below 9, because "Too big."\n'
    teams = "ready team Red\n  Size is 9\nready team Blue\n  Size is 10\n"
    assert errors(GAME + text + teams) == ["Red is not allowed", "Blue is not allowed"]
    assert "divides by zero" in errors(GAME + "extend team\n  Odd: fraction, starting at 1 / Score\n")[0]


def test_ten_times_the_optional_rules_and_courses_take_no_more_passes():
    def passes_for(copies):
        parts = (
            f"setting Fee{n} = 1\nrule Pay{n}: subtract Fee{n} from Score\n"
            f"{route(f'Way{n}')}{route(f'Lane{n}')}"
            f"optional rule Dear{n}\n  replace setting Fee{n} = 2\noptional rule Free{n}\n  remove Fee{n}\n"
            for n in range(copies)
        )
        write(GAME + "".join(parts))
        return len(Planner(read_game("a")).shared())

    assert passes_for(1) == passes_for(10) == 2


def test_too_many_optional_rules_are_refused(monkeypatch):
    rules = [f"optional rule Rule{n}\n  replace setting Goal = {n}\n" for n in range(201)]
    assert errors(GAME + "".join(rules)) == ["this game has too many optional rules and courses"]
    monkeypatch.setattr(passes, "MOST_WORK", 10_000)
    assert "change the same things" in errors(GAME + "".join(rules[:30]))[0]


def test_an_example_runs_with_the_rule_that_wakes_it_and_not_in_a_variant(racedsl):
    write(GAME + 'optional rule B\n  setting Bonus = 2\nexample "Woken"\n  then Bonus is 2\n')
    assert "1 of 1 examples hold" in racedsl("test", "a").out
    write(
        'game "V" for 1 team\nuse "a"\nreplace setting Goal = 4\nexample "Mine"\n  then Goal is 4\n', "v.race"
    )
    assert racedsl("test", "v").out == "ok      Mine\n1 of 1 examples hold.\n"


def test_watch_checks_again_after_each_sort_of_save(racedsl, monkeypatch):
    write('game "A" for 1 team\nuse "part"\neach round: end the game\n')
    library = 'library "Part"\nsetting Goal = {}\n'

    def save_by_renaming():
        write(library.format(22), "part.tmp")
        Path("part.tmp").replace("part.race")

    def idle(pauses):
        return [lambda: None] * pauses

    # Each stands in for one of the watcher's pauses.
    doings = iter(
        [
            lambda: write(library.format(1), "part.race"),
            *idle(3),
            save_by_renaming,
            *idle(3),
            lambda: write("unrelated", "notes.txt"),
            *idle(3),
            Path("part.race").unlink,
            *idle(2),
            lambda: write(library.format(333), "part.race"),
            *idle(3),
            Path("a.race").unlink,
            *idle(8),
            lambda: write(GAME),
            *idle(3),
        ]
    )

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr("time.sleep", lambda seconds: next(doings, interrupt)())
    run = racedsl("check", "a", "--watch", "--json")
    games = [json.loads(line)["games"][0] for line in run.out.splitlines()]
    assert [each["settings"][0]["value"] if each["settings"] else "error" for each in games] == (
        ["error", "1", "22", "333", "error", "3"]
    )
    assert run.status == 130
    assert run.err.endswith("Ctrl-C stops.\n")
