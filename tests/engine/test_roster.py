import pytest

from racedsl.loading import load_game
from racedsl.problems import Fault
from racedsl.roster import read_roster
from racedsl.source import Source

DANJIRI = load_game("danjiri")
CLEAN = "Team,Name,Count,Strength,Stamina\nRed,Ichi,,6,7\nRed,Hand,8,3,3\nBlue,Ni,,5,4\n"


def read(text):
    roster = read_roster(Source("teams.csv", text), DANJIRI)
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
