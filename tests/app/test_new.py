import csv
import re
from pathlib import Path

import pytest
from openpyxl import load_workbook

from helpers import played, setup_for
from racedsl.files.checking import examine
from racedsl.files.loading import load_game
from racedsl.files.locating import bundled_games
from racedsl.files.rosters.blank import roster_columns
from racedsl.model.values import shown

GAMES = [path.stem for path in bundled_games()]
SMALL = 'game "Base" for 2 teams\neach round: end the game\n'


def test_a_new_game_checks_tests_plays_and_prints(racedsl):
    made = racedsl("new", "élan-dash")
    assert "racedsl play élan-dash.race" in made.out
    checked = racedsl("check", "élan-dash")
    assert (checked.status, checked.err) == (0, "")
    assert "Élan Dash: no problems." in checked.out
    assert "1 of 1 examples hold" in racedsl("test", "élan-dash").out
    assert "── Results" in racedsl("play", "élan-dash", "--auto", "--seed", 1).out
    assert racedsl("print", "élan-dash", "--only", "sheets").status == 0


@pytest.mark.parametrize("name", ["my {big} race", "そり", "games/sled.race", "sled.race.txt"])
def test_any_name_gives_a_game(racedsl, name):
    assert racedsl("new", name).status == 0
    assert racedsl("check", name.removesuffix(".txt")).status == 0


@pytest.mark.parametrize("name", ["", ".", "..", ".race", "games/", "a\x1b[2Jb"])
def test_what_is_no_name_is_refused(racedsl, name):
    run = racedsl("new", name)
    assert (run.status, list(Path().iterdir())) == (2, [])
    assert "can't be the name of a game" in run.err


@pytest.mark.parametrize(
    ("existing", "arguments"),
    [("sled.race", ["sled"]), ("Sled.race.txt", ["sled"]), ("rally-roster.csv", ["rally", "--roster"])],
)
def test_new_never_overwrites_or_hides_a_file(racedsl, existing, arguments):
    Path(existing).write_text("mine")
    assert "never overwrites" in racedsl("new", *arguments).err
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize("game", GAMES)
def test_each_suggestion_in_a_variant_works_alone_and_with_the_rest(racedsl, game):
    assert racedsl("new", "mine", "--from", game).status == 0
    text = Path("mine.race").read_text(encoding="utf-8")
    blocks = [re.sub(r"(?m)^# ", "", block) for block in re.findall(r"(?:## .*\n)+((?:# .*\n)+)", text)]
    base = load_game(game)
    wanted = {
        "replace setting": base.settings,
        "ready team New": base.ready_teams,
        "House Course": base.course,
    }
    assert all(words in text for words, has in {**wanted, "Omen Table": True}.items() if has)
    for lines in ["", *blocks, "".join(blocks)]:
        Path("mine.race").write_text(text + lines, encoding="utf-8")
        ruleset = load_game("mine")
        sheets = ruleset.ready_teams[: ruleset.most_teams]
        assert played(ruleset, setup_for(ruleset, sheets=sheets))[0].game.round
    assert examine("mine").errors == 0


def test_a_variant_of_danjiri_as_it_is_written(racedsl, snapshot):
    racedsl("new", "night-race", "--from", "danjiri")
    assert Path("night-race.race").read_text(encoding="utf-8") == snapshot


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["danjiri", "--from", "danjiri"], "racedsl new my-danjiri --from danjiri"),
        (["l5r", "--from", "danjiri"], "would use itself"),
        (["here/mine", "--from", "there/base"], "racedsl new there/mine --from there/base"),
        (["there/mine", "--from", "rally"], "in place of the bundled game"),
        (["mine", "--from", "rally", "--roster"], "do one, and then the other"),
    ],
)
def test_a_variant_that_could_not_work_is_not_written(racedsl, arguments, message):
    Path("there").mkdir()
    for name in ("base", "rally"):
        Path(f"there/{name}.race").write_text(SMALL)
    run = racedsl("new", *arguments)
    assert (run.status, len(list(Path().rglob("*")))) == (2, 3)
    assert message in run.err.replace("\\", "/")


def test_a_variant_builds_on_a_game_in_a_folder_below(racedsl):
    racedsl("new", "old/sled")
    racedsl("new", "icy", "--from", "old/sled")
    assert 'use "old/sled"' in Path("icy.race").read_text(encoding="utf-8")
    assert racedsl("play", "icy", "--auto").status == 0


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("game", GAMES)
def test_a_blank_roster_loads_once_it_is_filled_in(racedsl, game, ending):
    made = racedsl("new", game, "--roster", *["--xlsx"] * (ending == "xlsx"))
    path, ruleset = Path(f"{game}-roster.{ending}"), load_game(game)
    assert "has headings but no teams" in racedsl("print", game, "--teams", path).err
    columns = roster_columns(ruleset)
    for column in columns:
        assert re.search(rf"{column.heading} +{'needed' if column.needed else 'optional'}", made.out)
    teams = ruleset.ready_teams[:1]
    sheets = [*teams, *(members[0] for team in teams for members in team.lists.values())]
    values = {stat.name: shown(value, stat.type) for sheet in sheets for stat, value in sheet.values.items()}
    cells = [values.get(each.heading, 3 if each.needed else "") for each in columns[1:]]
    rows = [[f"Zoë {number}", *cells] for number in range(ruleset.fewest_teams)]
    if ending == "csv":
        assert path.read_bytes().startswith(b"\xef\xbb\xbfTeam")
        with path.open("a", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = load_workbook(path)
        for row in rows:
            book.active.append(row)
        book.save(path)
    run = racedsl("play", game, "--teams", path, "--seed", 1, typed="")
    assert (run.status, run.err) == (0, "")
    assert "Zoë 0" in run.out


def test_an_optional_rule_adds_its_columns_to_a_blank_roster(racedsl):
    assert "Agility" in racedsl("new", "danjiri", "--roster", "--set", "Encouragement=on").out
