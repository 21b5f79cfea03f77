"""Lines that would show a secret, each with the mend that its hint names."""

import pytest

from mistakes.telling import mistake_and_mend

SECRETS = """
ladder Role: Loyal, Traitor
extend team
  Role: Role, starting at Loyal, secret
  Stash: number, starting at 7, secret
extend shared
  Code: number, starting at 0, hidden"""
LEAKS = {
    "through a parameter": 'rule Pay for Amount: «say→reveal» "pays {Amount}"\nrule Go: Pay for Stash',
    "through a roll that is stored": "rule Go\n  roll 1d6 as Loss\n  subtract Loss from Stash\n"
    '  say "Loses {Loss}"«→ privately»',
    "through a margin": "rule Go\n  make Control against Code\n"
    '  on success: say "By {the margin}"«→ to the GM»',
    "through who is in view": "rule Go\n  each Other in the teams whose Role is Traitor\n"
    '    for Other: «say→reveal» "{this team} blinks"',
    "by naming the team": 'rule Go\n  if Role is Traitor: «say→reveal» "{this team}, open your eyes."',
    "to another team": 'rule Go\n  choose Foe from the rivals\n  «say→reveal» "{Role of Foe}" privately',
    "in a list of answers": "rule Go\n«→  let Seen = the teams whose Role is Loyal\n"
    '  reveal "{Seen}" privately\n»  choose Prey from «the teams whose Role is Loyal→Seen»',
    "in a vote": "rule Go\n  vote among the teams for Foe from the teams« whose Role is Loyal→», "
    "ties going to the most Wear",
    "by being on offer": "action Open Up\n  «only if Code is 3\n  →if Code is 3: »add 1 to Wear",
    "by being allowed": "offer Luck\n  gives +1 to the roll\n  «→if Code is 3: »subtract 1 from Wear\n"
    "allow Luck on Control« if Code is 3→»",
    "by being asked": 'when Stash is 0\n«→  reveal "{this team} is ruined."\n»'
    "  choose Loan from 1 to 5\n  add Loan to Stash",
    "a side's zone": "extend team« whose Role is Traitor→»\n  Bombs: zone of Card, secret",
    "a name": 'extend Member\n  «Name→True Name»: text, usually "", secret',
    "the top of a shuffled pile": "extend shared\n  Stock: zone of Card, starting with Pack, hidden\n"
    "rule Go: «put (the first of Stock) in Hand→deal 1 from Stock to Hand as Drawn»",
}


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak(name, snapshot):
    assert mistake_and_mend(LEAKS[name] + SECRETS) == snapshot
