"""Rosters and games as people's programs save them: the right value, or a message with the cause."""

import io
import re
from datetime import date
from fractions import Fraction
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from helpers import DATA
from racedsl.diagnostics.problems import Fault
from racedsl.files.loading import load_game
from racedsl.files.reading import as_text
from racedsl.files.rosters.teams import open_roster, roster_in

SAMPLES = DATA / "rosters"
CREW, DOGS = (load_game(str(SAMPLES / name)) for name in ("crew.race", "roster-game.race"))


def members(roster):
    """Each with its team, its name, its own values and its team's."""
    return [
        (team.name, member.name, *member.values.values(), *team.values.values())
        for team in roster.teams
        for crew in team.lists.values()
        for member in crew
    ]


def read(content, ruleset=CREW):
    return members(roster_in(content.encode() if isinstance(content, str) else content, "teams", ruleset))


def refusal(action, *arguments):
    with pytest.raises(Fault) as found:
        action(*arguments)
    (problem,) = found.value.problems
    return f"{problem.span.line}: {problem.title} = {problem.hint}"


@pytest.mark.parametrize(
    ("name", "ruleset", "expected"),
    [
        ("roster-decimal-comma.csv", DOGS, [("A", "x", 1, Fraction(3, 2))]),
        ("xlsx-literal-percent.xlsx", CREW, [("Reds", "Ada", 65), ("Blues", "Bo", 50)]),
        ("xlsx-crlf-name.xlsx", CREW, [("Reds", "Ada the Bold", 40), ("Blues", "Bo", 50)]),
    ],
)
def test_a_sample_is_read(name, ruleset, expected):
    assert members(open_roster(SAMPLES / name, ruleset)) == expected


@pytest.mark.parametrize(
    ("name", "ruleset", "start"),
    [
        ("csv-unclosed-quote.csv", CREW, "2: this quote is not closed"),
        ("roster-thousands-dot.csv", DOGS, '2: row 2, column Purse: "5.000" could be 5000 or 5 '),
        ("xlsx-formula-zero.xlsx", CREW, '2: sheet "Sheet1", row 2, column Skill: this formula was saved w'),
        ("xlsx-error-name.xlsx", CREW, '3: sheet "Sheet1", row 3, column Team: "#N/A" is a spreadsheet'),
        ("roster-cp1251.csv", CREW, "2: this comes out garbled"),
        ("csv-bom-mixed.csv", CREW, "3: this character is not saved as UTF-8"),
    ],
)
def test_a_sample_is_refused_with_its_cause(name, ruleset, start):
    assert refusal(open_roster, SAMPLES / name, ruleset).startswith(start)


def test_a_stray_byte_in_a_game_is_pointed_at():
    told = refusal(load_game, str(SAMPLES / "one-stray-byte.race"))
    assert told.startswith("4: this character is not saved as UTF-8")


def test_a_stray_byte_is_found_among_bytes_that_windows_1252_lacks():
    assert refusal(as_text, "“Ox”\r\n".encode() + b"caf\xe9", "a").startswith("2: this character")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Νίκος", "cp1253"),
        ("Łukasz", "cp1250"),
        ("Małgosia", "cp1250"),
        ("Müller", "mac_roman"),
        ("René", "mac_roman"),
    ],
)
def test_another_code_page_is_refused(name, encoding):
    assert refusal(as_text, f"Team\n{name}".encode(encoding), "a").startswith("2: this comes out garbled")


@pytest.mark.parametrize(
    "text",
    ["„Spaß“", "“CAFÉ”", "hääyöaie", "þýðing óæð", "£5 for 2m³", "¿Qué? ¡Olé!", "2 ×3\xa0m", "Šárka Žofie"],
)
def test_windows_1252_is_not_taken_for_garble(text):
    assert as_text(text.encode("cp1252"), "a") == text.replace("\xa0", " ")


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ('Reds,Ada,4,\nReds,"Bea,5,', 3),
        ('Reds,Ada,4,"fast\nReds,Bea,5,"slow\nBlues,Bo,6,\n', 2),
        ('Reds,Ada,4,"fast\nReds,Bea,5,6 feet 2"\nBlues,Bo,6,\n', 2),
        ('Reds,Ada,4,\n",Bea,5,\n",Cy,6,\n', 3),
    ],
)
def test_a_quote_takes_in_no_rows(rows, line):
    assert refusal(read, f"Team,Name,Skill,Notes\n{rows}").startswith(f"{line}: this quote is not closed")


def test_an_open_quote_above_the_headings_is_the_cause():
    assert refusal(read, '"Our teams\nTeam,Name,Skill\nReds,Ada,4\n').startswith("1: this quote")


def test_quotes_that_lose_nothing_are_read():
    text = 'Team;Name;Skill;Notes\nReds;"Ada" ;4;"fast,""\nand; rude"\nReds;Bo 6\'2";5;a,"b\n'
    assert read(text) == [("Reds", "Ada", 4), ("Reds", "Bo 6'2\"", 5)]


def stat(separator, column, cell):
    rows = (("Team", "Name", "Strength", column), ("A", "x", "1", f'"{cell}"'))
    return read("\n".join(map(separator.join, rows)), DOGS)[0][-1]


@pytest.mark.parametrize(
    ("separator", "column", "cell", "value"),
    [
        (",", "Purse", "5,000", 5000),
        (",", "Weight", "1.125", Fraction(9, 8)),
        (",", "Weight", "1,5", Fraction(3, 2)),
        (",", "Weight", "1,234.5", Fraction(2469, 2)),
        (";", "Weight", "1.234,5", Fraction(2469, 2)),
        (";", "Weight", "0,125", Fraction(1, 8)),
        (";", "Weight", "1,1250", Fraction(9, 8)),
        (";", "Weight", "-.5", Fraction(-1, 2)),
        (";", "Purse", "5\xa0000", 5000),
        (";", "Purse", "5'000", 5000),
        (";", "Purse", "1.000.000", 10**6),
        (";", "Purse", "5.000,00", 5000),
        (";", "Purse", "－１２", -12),
        (";", "Motto", "5.000", "5.000"),
    ],
)
def test_a_number_that_can_be_only_one_is_read(separator, column, cell, value):
    assert stat(separator, column, cell) == value


@pytest.mark.parametrize(
    ("separator", "column", "cell", "message"),
    [
        (",", "Purse", "5.000", "could be 5000 or 5 = write 5000 or 5"),
        (";", "Purse", "5,000", "could be 5000 or 5 = write 5000 or 5"),
        ("\t", "Weight", "1.125", "could be 1125 or 1.125 = write 1125 or 1.1250"),
        (",", "Weight", "1,250", "could be 1250 or 1.25 = write 1250 or 1.25"),
        (";", "Purse", "1,5", '"1,5" is not a whole number'),
        (";", "Purse", "1.000.5", '"1.000.5" is not a whole number'),
        (",", "Motto", "#REF!", '"#REF!" is a spreadsheet\'s error'),
        (",", "Attack", "2-12", '"2-12" is not dice'),
        (",", "Attack", "4d6kh3ro1", "write 4d6ro1kh3"),
    ],
)
def test_a_cell_that_could_be_misread_is_refused(separator, column, cell, message):
    assert message in refusal(stat, separator, column, cell)


GROUPS = "Team,Name,Count,Skill\nReds,Ada,,4\nReds,Hand,3,2\n{}\nBlues,Bo,,5\n{}\n"


@pytest.mark.parametrize(
    "totals",
    [(",Subtotal,3,6", "Grand Total,,3,11"), (",Total,4,10", ",Total,1,5"), ("Totals:,,,", "Total,,5,15")],
)
def test_totals_are_passed_over(totals):
    assert [name for _, name, _ in read(GROUPS.format(*totals))] == ["Ada", "Hand", "Bo"]


def test_a_team_called_total_is_not_dropped():
    assert 'row 6, column Team: this "Total" is not the sum' in refusal(read, GROUPS.format("", "Total,,,7"))


def test_a_team_has_one_strategy():
    danjiri = load_game("danjiri")
    first, second, *_ = (each.name for each in danjiri.strategies)
    text = f"Team,Strength,Stamina,Strategy\nRed,3,3,{first}\nRed,3,3,{second}\n"
    assert "an earlier row gives Red another Strategy" in refusal(read, text, danjiri)


def workbook(place, value, number_format="General", change=lambda xml: xml):
    book = Workbook()
    book.active.append(["Team", "Name", "Strength", "Weight", "Notes"])
    book.active.append(["A", "x", 1])
    book.active[place], book.active[place].number_format = value, number_format
    book.save(saved := io.BytesIO())
    with ZipFile(saved) as parts, ZipFile(content := io.BytesIO(), "w") as changed:
        for name in parts.namelist():
            changed.writestr(name, change(parts.read(name)))
    return content.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format"),
    [(0.65, "0%"), (0.65, '0.0%" sure"'), (65, r"0\%"), (65, '0" %"'), (65, "0_%")],
)
def test_a_percentage_is_what_the_cell_shows(value, number_format):
    assert read(workbook("C2", value, number_format), DOGS) == [("A", "x", 65)]


def test_a_workbooks_own_number_is_never_unclear():
    assert read(workbook("D2", 1.125), DOGS) == [("A", "x", 1, Fraction(9, 8))]


def test_a_formula_may_come_to_zero():
    def calculated(xml):
        return re.sub(rb"</f><v ?/?>(</v>)?", b"</f><v>0</v>", xml).replace(b' fullCalcOnLoad="1"', b"")

    assert read(workbook("C2", "=1-1", change=calculated), DOGS) == [("A", "x", 0)]


def test_a_name_that_became_a_date_is_refused():
    assert 'column Name: "2020-05-01" is a date' in refusal(
        read, workbook("B2", date(2020, 5, 1), "d-mmm"), DOGS
    )


@pytest.mark.parametrize("value", ["#N/A", "=1+1", date(2020, 5, 1)])
def test_an_unused_column_may_hold_anything(value):
    assert read(workbook("E2", value, "d-mmm"), DOGS) == [("A", "x", 1)]
