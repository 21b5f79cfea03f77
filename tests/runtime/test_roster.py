import io
import re
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from racedsl.diagnostics.problems import Fault
from racedsl.diagnostics.source import Source
from racedsl.files.loading import load_game
from racedsl.files.rosters.teams import open_roster, read_roster

DANJIRI = load_game("danjiri")
CLEAN = "Team,Name,Count,Strength,Stamina\nRed,Ichi,,6,7\nRed,Hand,8,3,3\nBlue,Ni,,5,4\n"


def read(text):
    return summary(read_roster(Source("teams.csv", text), DANJIRI))


def summary(roster):
    teams = {
        team.name: [
            (member.name, member.count, {field.name: value for field, value in member.values.items()})
            for members in team.lists.values()
            for member in members
        ]
        for team in roster.teams
    }
    return teams, roster.ignored


def test_a_count_makes_a_group():
    assert read(CLEAN)[0]["Red"] == [
        ("Ichi", 1, {"Strength": 6, "Stamina": 7}),
        ("Hand", 8, {"Strength": 3, "Stamina": 3}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Our floats, 1123\n\n" + CLEAN + ",,,,\n\n",
        CLEAN.replace(",", ";").replace("Strength", " STRENGTH "),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("Red,Hand", "ＲＥＤ.,Hand"),
        CLEAN + "Total,,8,14,14\n",
        CLEAN.replace("Red,Hand", ",Hand").replace(",6,", ",6.0,"),
    ],
)
def test_a_spreadsheets_habits_change_nothing(text):
    assert read(text) == read(CLEAN)


def test_unused_columns_are_named():
    assert read(CLEAN.replace("Stamina", "Stamina,Clan,Void"))[1] == ["Clan", "Void"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("Team", "Side"), 'no column called "Team"'),
        (CLEAN.replace("Stamina", "Stamnia"), 'should "Stamnia" be "Stamina"'),
        (CLEAN.replace("5,4", "five,4"), 'row 4, column Strength: "five" is not a whole number'),
        (CLEAN.replace("5,4", "5,"), "row 4, column Stamina: this cell is empty"),
        (CLEAN + "Made by Ren\n", "Made by Ren has no Members"),
        (CLEAN.replace(",8,", ",0,"), "a Count is 1 or more"),
        (CLEAN.replace(",8,", ",999999,"), "the limit is 2,000"),
        (CLEAN.replace("Ichi", "Ichi, the Bold"), "more cells than there are columns"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(Fault, match=message):
        read(text)


def test_a_misspelt_pick_is_named():
    text = 'Team,Agility,Drive,Upgrades\nAce,4,4,"Nitro Bost, Durable Engine, Rugged Suspension"\n'
    with pytest.raises(Fault, match=r'no Upgrade called "Nitro Bost" \(did you mean "Nitro Boost"'):
        read_roster(Source("teams.csv", text), load_game("rally"))


def test_a_table_pasted_from_markdown_loads():
    rows = [
        "| " + " | ".join(line.split(",")) + " |" for line in CLEAN.replace("Team", "**Team**").splitlines()
    ]
    assert read("\n".join([rows[0], "|---|:--|--:|---|---|", *rows[1:]])) == read(CLEAN)


def test_too_many_teams_are_refused():
    with pytest.raises(Fault, match="too many teams"):
        read(CLEAN + "".join(f"Team {number},A,,1,1\n" for number in range(300)))


def workbook(rows=None):
    book = Workbook()
    book.active.title = "Floats"
    for line in (rows or CLEAN).splitlines():
        book.active.append([float(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    return book


def opened(book, tmp_path, change=lambda xml: xml):
    """The workbook's roster, after a change to each sheet's XML that openpyxl itself cannot make."""
    book.save(saved := io.BytesIO())
    with ZipFile(saved) as parts, ZipFile(tmp_path / "teams.xlsx", "w", ZIP_DEFLATED) as changed:
        for name in parts.namelist():
            changed.writestr(name, change(parts.read(name)) if "worksheets/" in name else parts.read(name))
    return open_roster(tmp_path / "teams.xlsx", DANJIRI)


def test_a_workbook_as_people_lay_it_out(tmp_path):
    book = workbook("Our team sheet\n\n" + CLEAN.replace("Hand,8,3", "Hand,8,=1+2"))
    sheet = book.active
    sheet.merge_cells("A1:E1")
    sheet.merge_cells("A4:A5")
    sheet["B6"], sheet["H5"], sheet["D6"] = "Ni\u202e", "a note", 5.000000000000001
    book.create_sheet("Notes", 0).append(["Team", "Sponsor"])
    roster = opened(book, tmp_path, lambda xml: re.sub(rb"</f><v ?/?>(</v>)?", b"</f><v>3</v>", xml))
    assert (summary(roster), roster.unread) == (read(CLEAN), ["Notes"])


def test_a_cell_merged_down_a_column_speaks_for_each_row(tmp_path):
    book = workbook(CLEAN.replace("Ichi,", "Ichi,8"))
    book.active.merge_cells("C2:C3")
    assert [count for _, count, _ in summary(opened(book, tmp_path))[0]["Red"]] == [8, 8]


@pytest.mark.parametrize(
    ("cell", "value", "message"),
    [
        ("D4", 2.5, 'sheet "Floats", row 4, column Strength: "2.5" is not a whole number'),
        ("D4", date(2020, 3, 4), 'row 4, column Strength: "2020-03-04'),
        ("C3", "=4+4", "row 3, column Count: this formula was saved without its result"),
        ("A1", "Side", 'no column called "Team"'),
        ("A900000", "far away", "the limit is 200,000 cells"),
    ],
)
def test_a_mistake_in_a_workbook_is_named_with_its_place(tmp_path, cell, value, message):
    book = workbook()
    book.active[cell] = value
    with pytest.raises(Fault, match=message):
        opened(book, tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml + b" " * 20_000_000, "bytes unpacked"),
        (lambda xml: xml[:-200], "is damaged"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "is damaged"),
    ],
)
def test_a_hostile_workbook_is_refused(tmp_path, change, message):
    with pytest.raises(Fault, match=message):
        opened(workbook(), tmp_path, change)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xd0\xcf\x11\xe0", "in Excel, choose File > Save As"),
        (b"PK\x03\x04 application/vnd.oasis.opendocument.spreadsheet", "in Calc"),
        (b"PK\x03\x04 Index/Document.iwa", "in Numbers"),
        (b"", "is empty"),
    ],
)
def test_another_sort_of_file_is_told_how_to_become_a_roster(tmp_path, content, message):
    (tmp_path / "teams").write_bytes(content)
    with pytest.raises(Fault, match=message):
        open_roster(tmp_path / "teams", DANJIRI)
