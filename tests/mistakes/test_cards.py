"""Mistakes with decks, zones and hands."""

import pytest

from mistakes.telling import as_a_rule, mistake_and_mend

STEPS = {
    "card's name as a value": "let Held = Joker«→ is in Hand»\n\nextend deck Pack\n  | Name |\n  | Joker |",
    "named card from nowhere": "put Joker« → from Pile »in Hand\n\nextend deck Pack\n  | Name |\n  | Joker |",
    "named card from either zone": "put Joker« → from Hand »in Discards\n\nextend deck Pack\n  | Name |\n"
    "  | Joker |\nextend team\n  Sleeve: zone of Card",
    "chosen card from a zone": "choose Chosen from Hand\nput Chosen« from Hand→» in Discards",
    "misspelt card": "if «Jokker→Joker» is in Hand: Mend\n\nextend deck Pack\n  | Name |\n  | Joker |",
    "taking a card": "choose Chosen from Hand\n«take Chosen from Hand→put Chosen in Discards»",
    "gathering discards": "gather «Discards→Pile»",
    "playing a whole hand": "«play Hand→choose Chosen from Hand\nplay Chosen»",
    "card after another": "choose Chosen from Hand\nput Chosen« after Chosen→» in Discards",
    "card for a while": "put Hand in Discards« for 2 rounds→»",
    "setting a zone": "«set Hand to empty→put Hand in Discards»",
    "patterns of two lists": "choose Payment from Hand forming a Pair« or a Run→»\n\n"
    "hands Set, up to 3 cards by Rank\n  | Set | Pattern |\n  | Pair | 2 of one Rank |\n"
    "hands Row, up to 3 cards by Rank\n  | Row | Pattern |\n  | Run | 2 in a row |",
}
DECLARATIONS = {
    "column with no stat": "extend deck Pack\n  | Name | Cost |\n  | Joker | 2 |«→\n"
    "extend Card\n  Cost: number, usually 0»",
    "text of a member": "ready team Red\n  Members\n    | Name | Text |\n    | Ichi | Tall. |«→\n"
    'extend Member\n  Text: text, usually ""»',
    "extending no deck": "extend deck «Pak→Pack»\n  | Name |\n  | Joker |",
    "extending a ladder as a deck": "extend «deck→ladder» Rank\n  | Name |\n  | Top |",
    "rung without its column": "extend ladder Speed«: Wild→\n  | Speed | TN |\n  | Wild | +12 |»",
    "card preferred for no question": "rule Go: choose Chosen from Hand\n"
    "strategy Bold\n  prefer Low«→ as Chosen»",
    "deck with no cards": 'deck Spares, each a Card\n  "More."«→\n  one for every Rank»',
    "deck by a number": "kind Chip\n  Worth: «number→Worth\nladder Worth: Small, Large»\n"
    "deck Chips, each a Chip\n  one for every Worth",
    "hand too large": "hands Set, up to «30→20» cards by Rank\n  | Set | Pattern |\n"
    "  | Pair | 2 of one Rank |",
    "pattern too large": "hands Set, up to «3→4» cards by Rank\n  | Set | Pattern |\n"
    "  | Pair | 2 of one Rank and 2 of one Rank |",
    "hand by an unknown stat": "hands Set, up to 3 cards by Worth\n  | Set | Pattern |\n"
    "  | Pair | 2 of one Worth |«→\nkind Chip\n  Worth: Worth\nladder Worth: Small, Large»",
    "hands with no patterns": "hands Set, up to 3 cards by Rank\n  | Set |«→ Pattern |»\n"
    "  | Pair |«→ 2 of one Rank |»",
    "list that starts with a deck": "extend shared\n  Spares: «list→zone» of Card, starting with Pack",
    "unknown deck": "extend shared\n  Stock: zone of Card, starting with Extras«→\n"
    "deck Extras, each a Card\n  | Name |\n  | Joker |»",
    "unknown zone": "extend shared\n  Stock: zone of Card, refilled from Bin«→\n  Bin: zone of Card»",
    "refilled from a track": "extend shared\n  Stock: zone of Card, refilled from «Storm→Discards»",
    "zone of members": "extend team\n  Bench: zone of «Member→Card»",
    "cards on a sheet": "«ready team Red\n  Hand are Low and High→setup\n"
    "  each team: deal 1 from Pile to Hand»",
    "unknown card in an example": 'example "Test"\n  given Hand are Low and «Joker→High»\n  then Wear is 10',
}


@pytest.mark.parametrize("name", STEPS)
def test_step(name, snapshot):
    assert mistake_and_mend(as_a_rule(STEPS[name])) == snapshot


@pytest.mark.parametrize("name", DECLARATIONS)
def test_declaration(name, snapshot):
    assert mistake_and_mend(DECLARATIONS[name]) == snapshot
