"""Invents games whose secrets bear only on other secrets, so that nothing in the open may depend on them.

Each comes as two texts that differ in a secret. Open rolls are of a d6, and no other is.
"""

import re

GAME = """\
game "Invented" for 3 players
setting Vault = <8642|17>
ladder Role: Loyal, Traitor
ladder Suspect: Butler, Maid, Colonel
features Trick
  Wary
    after Work
      roll d100 as Glance
      add Glance to Stash
  Calm
    after Rest: add 1 to Stash
kind Guard
  Nerve: number, starting at 3
team
  Role: Role, secret
  Stash: number, starting at 0, secret
  Curse: number, starting at 0, hidden
  Tricks: list of Trick, secret
  Guards: list of Guard, secret
  Chosen: yes or no, starting at no, secret
  Suspected: yes or no
  Score: number, starting at 0
  Wealth = Stash * 2
extend team whose Role is Traitor
  Bombs: track from 9 down to 0
shared
  Killer: Suspect, starting at <Colonel|Maid>, hidden
  Code: number, starting at 0, hidden
  Accomplice: Suspect, starting at Butler, hidden
  Mark: team, hidden
ready team Ann
  Role is Loyal
  Suspected is no
ready team Bob
  plays <Sly|Plain>
  Role is <Traitor|Loyal>
  Suspected is yes
  Guards
    | Name | Nerve |
    | <Ox|Elk> | <2|5> |
ready team Cy
  Role is <Loyal|Traitor>
  Suspected is yes
  Tricks is <Wary|Calm>
setup
  set Code to Vault
  set Accomplice to <Maid|Colonel>
  each team: set Stash to d100
each round
  [table]
  each team in turn
    [turn]
    choose Work or Rest
    [turn]
when the round is 3: end the game
action Work
  make Open Test against 3
  on success: add 1 to Score
action Rest: say "rests"
action Plot
  [own]
action Scheme
  only if Role is Traitor
  [own]
action Idle: say "Nothing." privately
rule Gain for Amount: add Amount to Stash
rule Boast for Amount: say "has {Amount}" privately
rule Try for Amount
  make Any Test against Amount
rule Skulk
  unless [own truth]: skip the rest
  roll d100 as Glance
  [own]
check Open Test against Need
  roll d6
  target Need
check Any Test against Need
  roll d100
  target Need
check Sneak
  roll d100 + Stash
  target 100
  allow Bribe
offer Bribe
  only if Stash is above 50
  gives +20 to the roll
  subtract 20 from Stash
table Loot, roll d100
  | Roll | Text | Effect |
  | 1-50 | Poor | add 1 to Stash |
  | 51-100 | Rich | add 9 to Stash |
rank the teams by the most Score
strategy Sly
  prefer Work
strategy Plain
  prefer Work
"""

HIDDEN = [
    "set Code to d100",
    "roll d100 as [new]\nadd [last] to Code",
    "pick [new] at random from Suspect\nset Killer to [last]",
    "roll d100 as [new]\nif [last] is above 50: set Accomplice to Maid",
    "the GM secretly chooses [new] from 1 to 9\nadd [last] to Code",
    'say "{Code} {Killer}" to the GM',
    "if [hidden truth]\n  [hidden]\notherwise\n  [hidden]",
    "repeat (1 if Killer is Maid, otherwise 2) times\n  [hidden]",
]
OWN = [
    "subtract d100 from Stash",
    "roll d100 as [new]\nlet [new] = [before] + 1\nset Stash to [last]",
    "Gain for d100",
    "Boast for Wealth",
    "Try for Stash",
    "roll on Loot",
    "make Sneak\non success\n  [own]",
    "choose [new] from 1 to 99\nset Stash to [last]",
    "secretly choose [new] as yes or no\nif [last]\n  [own]",
    "each Guard in Guards: add d100 to Nerve",
    "if [own truth]\n  [own]",
    "if Role is Traitor: subtract 1 from Bombs",
    "if Role is Traitor\n  roll d100 as [new]\n  choose [new] from the rivals",
    "if Role is Traitor\n  make Any Test against 50",
    "add d100 to Curse",
]
TURN = [*OWN, "Skulk", "secretly choose Plot or Idle", "secretly choose Scheme or nothing"]
TURN += ['if Role is Traitor: say "Psst." privately\nchoose Open Guess from Suspect']
TABLE = [
    *HIDDEN,
    "pick [new] at random from the teams whose Suspected is yes\nset Chosen of [last] to yes",
    "pick [new] at random from the teams whose Suspected is yes\nset Mark to [last]\nfor Mark\n  [own]",
    "each team whose Role is Traitor\n  [own]",
    "each team whose Role is Traitor, in turn\n  choose [new] from the rivals\n  set Mark to [last]",
    "each team whose Role is Traitor, at once\n  choose [new] from 1 to 9\n  add [last] to Stash",
    "vote among (the teams whose Role is Traitor) for [new] from the teams, ties going to the most Score",
]
OPEN = ["add d6 to Score", "choose Open Guess from Suspect", "make Open Test against 4", 'say "waits"']
LEAKS = [
    'let [new] = Stash\nsay "{[last]}"',
    "Shout for Stash",
    "Shout for Code",
    "Boast for Curse",
    'make Sneak\non success: say "by {the margin}"',
    'set Mark to the first of (the teams whose Role is Traitor)\nfor Mark: say "{this team} blinks"',
    "choose [new] from the teams whose Role is Traitor",
    "choose [new] from 1 to 9000, usually Code",
    "Ask for Code",
]
LEAKING_RULES = """\
rule Shout for Amount: say "{Amount}!"
rule Ask for Amount: choose Guess from 1 to 9, asking "Is it {Amount}?"
"""
FORMS = {
    "hidden": HIDDEN,
    "own": OWN,
    "turn": [*TURN, *OPEN * 3],
    "table": TABLE,
    "own truth": ["Role is Traitor", "Stash is above 50", "Chosen", "Wary is in Tricks"],
    "hidden truth": ["Killer is Maid", "Code is above 50", "Accomplice is Colonel"],
}


def invent(luck, form):
    """Two texts, of a game that has this form among its steps."""
    names, forced = 0, {"table" if form in TABLE else "turn": form}

    def expand(text, depth):
        def one(hole):
            nonlocal names
            sort, line = hole[1], text[: hole.start()].rpartition("\n")[2]
            if sort in ("new", "last", "before"):
                names += sort == "new"
                return f"Thing {names - (sort == 'before')}"
            forms = [each for each in FORMS[sort] if depth < 2 or "\n  [" not in each]
            chosen = forced.pop(sort, None) or luck.choice(forms)
            return expand(chosen, depth + 1).replace("\n", f"\n{line}")

        return re.sub(r"\[([a-z ]+)\]", one, text)

    text = expand(GAME, 0) + LEAKING_RULES
    # A name can be given only once in a block.
    guesses = iter(range(99))
    text = re.sub("Open Guess", lambda _: f"Open Guess {next(guesses)}", text)
    return [re.sub(r"<(\w+)\|(\w+)>", rf"\{world}", text) for world in (1, 2)]
