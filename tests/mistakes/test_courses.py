"""Mistakes with routes, maps and boards."""

import pytest

from mistakes.telling import as_a_rule, mistake_and_mend

STEPS = {
    "sum as a space": "go to space «→(»Wear * 2«→)»\n\nboard Track, 40 spaces",
    "no board": "go to space 3\n\n«→board Track, 40 spaces»",
    "stretch on a board": 'say "{the «stretch→space»}"\n\nboard Track, 40 spaces',
    "stat of no place": "if Icy«→ of the space» is yes: finish\n\nboard Track, 40 spaces\n"
    "extend space\n  Icy: yes or no, usually no",
}
DECLARATIONS = {
    "board of no spaces": "board Track, «0→40» spaces",
    "space off the board": "board Track, 40 spaces\n  | Space | Name |\n  | «41→40» | Camp |",
    "effect on a board": "board Track, 40 spaces\n  | Space | «Effect→Landing» |\n  | 7 | lose a turn |",
    "landing and passing alike": "board Track, 40 spaces\n  | Space | Landing | Passing |\n"
    "  | 7 | «Mend→» | Mend |",
    "route of one place": "route River, in yards\n  | Place | At |\n  | Coast | 0 |«→\n  | Finish | 300 |»",
    "place with no name": "route River, in yards\n  | Place | At |\n  | Coast | 0 |\n"
    "  | «→Old Bridge» | 300 |",
    "places out of order": "route River, in yards\n  | Place | At |\n  | Coast | 0 |\n"
    "  | Forks | 120 |\n  | Mine | «100→220» |",
    "route with no distances": "route River, in yards\n  | Place |«→ At |»\n  | Coast |«→ 0 |»\n"
    "  | Mine |«→ 90 |»",
    "turn to the north": "route River, in yards\n  | Place | At | Turn |\n"
    "  | Coast | 0 | «north→left» |\n  | Mine | 90 | |",
    "gap of nothing": "route River, in yards\n  | Place | At |\n  | Coast | 0 |\n"
    '  | Mine | 300 |\n  add a "Bend" every d6 - 1«→ + 1»',
    "too many scattered places": "route River, in yards\n  | Place | At |\n  | Coast | 0 |\n"
    '  | Mine | 90000 |\n  add a "Bend" every 2d4«→ * 20»',
    "race to the start": "map Hills, in yards\n  start at Depot\n  «→visit the Peak\n"
    "  »finish at Depot\n  places\n    | Place | East | North |\n    | Depot | 0 | 0 |\n"
    "    | Peak | 6 | 7 |\n  stretches\n    | Stretch | From | To | Length |\n"
    "    | Road | Depot | Peak | 90 |",
    "stretch to itself": "map Hills, in yards\n  start at Depot\n  finish at Peak\n  places\n"
    "    | Place | East | North |\n    | Depot | 0 | 0 |\n    | Peak | 6 | 7 |\n  stretches\n"
    "    | Stretch | From | To | Length |\n    | Road | Depot | «Depot→Peak» | 90 |",
    "place with no way": "map Hills, in yards\n  start at Depot\n  finish at Peak\n  places\n"
    "    | Place | East | North |\n    | Depot | 0 | 0 |\n    | Peak | 6 | 7 |\n    | Cave | 9 | 9 |\n"
    "  stretches\n    | Stretch | From | To | Length |\n    | Road | Depot | Peak | 90 |«→\n"
    "    | New Road | Depot | Cave | 50 |»",
}


@pytest.mark.parametrize("name", STEPS)
def test_step(name, snapshot):
    assert mistake_and_mend(as_a_rule(STEPS[name])) == snapshot


@pytest.mark.parametrize("name", DECLARATIONS)
def test_declaration(name, snapshot):
    assert mistake_and_mend(DECLARATIONS[name]) == snapshot
