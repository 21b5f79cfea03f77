"""Stats, ladders, sheets and optional rules that are declared wrongly."""

import pytest

from mistakes.telling import mistake_and_mend

DECLARATIONS = {
    "too few teams": 'game "Test" for «4 to 2→2 to 4» teams',
    "a colour": 'game "Test" for 2 teams\ncolour "«mauve→#A3F»"',
    "two games": 'game "One" for 2 teams«\ngame "Two" for 2 teams→»',
    "place that is a kind": "extend place\n  «is a Member→Strength: number, usually 1»",
    "kinds of each other": "kind Cat\n  is a Pet\nkind Pet«\n  is a Cat→»",
    "stat that is inherited": "kind Hero\n  is a Member«\n  Strength: number→»",
    "requirement about the game": "extend team\n"
    '  require «the round→Wear» is at most 10, because "Too late."',
    "side that is no rung": "«→ladder Side: Racer, Patrol\n»extend team\n  Side: «number→Side»\n"
    "extend team whose Side is Patrol\n  Warrants: tally",
    "side of a member": "extend Member« whose Pace is Slow→»\n  Naps: tally",
    "start from the round": "extend team\n  Luck: number, starting at «the round→0»«→\nsetup\n"
    "  each team: set Luck to the round»",
    "start from a later stat": "extend team\n«→  Grit: number, starting at 1\n"
    "»  Luck: number, starting at Grit«\n  Grit: number, starting at 1→»",
    "start from a sum": "extend team\n  Grit = Wear + 1\nextend Member\n  Luck: number, starting at «Grit→0»",
    "rows in a team": "extend «team→shared»\n  Camps: list of Camp\n    | Name |\n    | Coast |\nkind Camp",
    "track with a start": "extend team\n  Luck: track from 0 up to 6«, starting at 3→\nsetup\n"
    "  each team: set Luck to 3»",
    "sum with a start": "extend team\n  Luck = 3«, starting at 2→»",
    "number that starts empty": "extend team\n  Luck: number, starting «empty→at 0»",
    "shared stat with no start": "extend shared\n  Pot: number«→, starting at 0»",
    "teams as members": "extend team\n  Allies: list of team«→, starting empty»",
    "picking too many": "extend team\n  Gears: pick «3→1» of Speed",
    "unknown kind of stat": "extend team\n  Mood: Temper«→\nladder Temper: Low, High»",
    "unknown ladder to pick from": "extend team\n  Perks: pick 1 of Perk«→\nladder Perk: Low, High»",
    "unknown kind of roller": 'rule Fall by a Horse: say "Ouch."«→\nkind Horse»',
    "rung with no name": "ladder Gear\n  | Gear | Yards |\n  | «→First» | 10 |",
    "rung with no value": "ladder Gear\n  | Gear | Yards |\n  | First | «→10» |",
    "headings alone": "ladder Gear\n  | Gear | Yards |«→\n  | First | 10 |»",
    "row with too many cells": "ladder Gear\n  | Gear | Yards |«→ TN |»\n  | First | 10 | 5 |",
    "two columns alike": "ladder Gear\n  | Gear | Yards | «Yards→Feet» |\n  | First | 10 | 30 |",
    "two columns unnamed": "ladder Gear\n  | Gear | «→Yards» | «→Feet» | TN |\n  | First | 10 | 30 | 5 |",
    "face with no count": "die Sky\n  | Sky | Count |\n  | Clear | «0→1» |",
    "chart with no columns": "chart Clash\n  | Speed |«→ Slow | Fast |»\n  | Slow |«→ 1 | 2 |»\n"
    "  | Fast |«→ 3 | 4 |»",
    "chart with an empty cell": "chart Clash\n  | | Slow | Fast |\n  | Slow | 1 | «→2» |\n  | Fast | 3 | 4 |",
    "table row with no number": "table Luck, roll d6\n  | Roll | Says |\n  | «→1-6» | Fine |",
    "one value as a list": "ready team Red\n  Wear «are Slow and Fast→is 5»",
    "members as a value": "ready team Red\n  Members« is 3→\n    | Name |\n    | Ichi |»",
    "rungs as a number": "extend team\n  Gears: list of Speed\nready team Red\n"
    "  Gears «is 2→are Slow and Fast»",
    "teams on a sheet": "ready team Red«\n  Foes are Blue and Green→\nsetup\n"
    "  each team: put the rivals in Foes»",
    "sum on a sheet": "ready team Red\n  «Pull→Wear» is 5",
    "member with no name": "ready team Red\n  Members\n    | Name | Strength |\n    | «→Ichi» | 2 |",
    "members with no names": "ready team Red\n  Members\n    |«→ Name |» Strength |\n    |«→ Ichi |» 2 |",
    "count of none": "ready team Red\n  Members\n    | Name | Count |\n    | Ichi | 1 |«\n    | Ni | 0 |→»",
    "too many members": "ready team Red\n  Members\n    | Name | Count |\n    | Ichi | «5000→50» |",
    "link to two rows": "extend Member\n  Friend: «→list of »Member\nready team Red\n  Members\n"
    "    | Name | Friend |\n    | Ichi | Ichi, Ni |\n    | Ni | Ichi |",
    "team in a cell": "extend Member\n  Foe: team\nready team Red\n  Members\n"
    "    | Name | Foe |\n    | Ichi | «Blue→» |",
    "feature that replaces a track": "extend team\n  Perks: list of Perk\nfeatures Perk\n  Sturdy\n"
    "    «replace Wear = 20→before each turn: set Wear to 5»",
    "optional rule inside another": "optional rule Rain\n  setting Drops = 1\n«  optional rule Hail\n"
    "  →optional rule Hail\n»  setting Stones = 1",
    "extending nothing": "«extend→kind» Horse\n  Hooves: number",
    "replacing nothing": "«replace →»setting Goal = 5",
    "usual value of nothing": "setting Goal = 5\nusually «Gaol→Goal» is 6",
    "usual value past a limit": "setting Goal = 5, at most 9\nusually Goal is «10→9»",
    "usual value twice": "setting Goal = 5\nusually Goal is 6«\nusually Goal is 7→»",
    "usual rule that is a number": "optional rule Rain\n  setting Drops = 1\nusually Rain is «3→on»",
    "usual course that is not there": "board Lake, 9 spaces\nusually the Course is «Pond→Lake»",
    "team seated twice": "ready team Red\nusually the teams are Red« and Red→»",
    "team with empty quotes": 'ready team "«→the reds»"',
    "name outside its block": "rule Go\n  if Dazed\n    roll d6 as Pips\n«→  »  add Pips to Wear",
    "removing nothing": "setting Goal = 5\nremove «Xyzzy→Goal»",
}


@pytest.mark.parametrize("name", DECLARATIONS)
def test_declaration(name, snapshot):
    assert mistake_and_mend(DECLARATIONS[name]) == snapshot
