"""Invents rulesets: random steps and values of every sort, mostly of the right type, on a fixed cast."""

import re

CAST = """\
game "Invented" for 2 to 4 teams
setting Size = 3
ladder Skill: Might, Wits
ladder Speed
  | Speed | Feet | Die |
  | Slow  | 1    | d4  |
  | Fast  | 3    | d8  |
die Omen
  | Omen | Count | Hits |
  | Sun  | 2     | 1    |
  | Moon | 1     | 0    |
kind Member
  Strength: track down to 0
kind Card
  Rank: Speed
deck Deck, each a Card
  | Name | Count | Rank | Effect         |
  | Gift | 5     | Slow | add 1 to Score |
  | Trap | 4     | Fast | lose a turn    |
hands Hand Type, up to 3 cards by Rank
  | Hand Type | Pattern       |
  | Junk      |               |
  | Pair      | 2 of one Rank |
features Perk
  Lucky
    modifier "Lucky": +1 to the roll of Test
  Tough
    on failure of Test: add 1 to Wear
team
  Members: list of Member
  Score: number, starting at 0
  Wear: track from 6 down to 0
  Might: number, usually 1
  Wits: number, usually 2
  Gold: number, starting at 2, secret
  Share: fraction, starting at 0.5
  Motto: text, starting at "Go"
  Keen: yes or no, starting at no
  Pace: Speed, starting at Slow
  Pool: dice, starting at 2d6
  Foe: team
  Perks: list of Perk, starting empty
  Hand: zone of Card, secret
  Power = total Strength of Members + Feet of Pace
shared
  Clock: track from 0 up to 8
  Order: list of team, starting empty
  Pile: zone of Card, starting with Deck, refilled from Discards, hidden
  Discards: zone of Card
ready team Red
  Members
    | Name | Count | Strength |
    | Ox   | 2     | 3        |
ready team Blue
  Members
    | Name | Strength |
    | Elk  | 2        |
ready team Green
when the round is 4: end the game
"""

COURSES = [
    "route Way, in feet\n  | Place | At |\n  | A | 0 |\n  | B | 5 |\n  | C | 20 |",
    "board Way, 12 spaces, 2 laps\n  | Space | Landing | Passing |\n  | 1-4 | <effect> | |\n"
    "  | 3-6 | | <effect> |\n  | 9 | go to space (<number>) | |",
    "map Way, in feet\n  start at A\n  finish at C\n  places\n    | Place | East | North |\n"
    "    | A | 0 | 0 |\n    | B | 1 | 0 |\n    | C | 1 | 1 |\n"
    "  stretches\n    | Stretch | From | To | Length |\n"
    "    | S | A | B | 4 |\n    | T | B | C | 4 |\n    | U | A | C | 9 |",
]

FORMS = {
    "number": """0 ; 1 ; 2 ; 3 ; -2 ; Size ; Score ; Wear ; Power ; Clock ; the round ; the standing ; Gold ;
        Feet of <speed> ; the distance left ; Score of <team> ; (<number> + <number>) ;
        (<number> * <number>) ; (<number> / <number> rounded down) ; (Share * <number> rounded up) ;
        (the larger of <number> and <number>) ; (<number> if <truth>, otherwise <number>) ;
        the number of <teams> ; the total of <numbers> ; the highest of <numbers> ; the rating in <skill> ;
        the position in <teams> ; the distance to <team> ; the number of Hand ; (Twice using <number>)""",
    "amount": "<number> ; <number> ; <dice>",
    "numbers": """Strength of Members ; (Score of <teams>) ; (Feet of Speed) ;
        (<numbers> that are above <number>) ; (<numbers> + <numbers>) ; the reverse of <numbers>""",
    "dice": """d6 ; 2d6 ; d20 ; 3k2 ; 4d6kh3 ; 2d[0,1,1] ; Pool ; Die of <speed> ; ((<number>)d6) ;
        (<dice> + <number>) ; (<dice> + <dice>) ; (<number> keep <number>) ; (<dice> * 2) ;
        (<dice> if <truth>, otherwise <dice>)""",
    "truth": """yes ; Keen ; (<number> is above <number>) ; (<number> is <number>) ; (<speed> is Fast) ;
        (not <truth>) ; (<truth> and <truth>) ; (<truth> or <truth>) ; (<team> is in <teams>) ;
        (Lucky is in Perks) ; (<team> is none) ; (<teams> is empty) ; (<numbers> show doubles) ;
        (Hand holds a Pair) ; (<number> is either 1, 2 or <number>)""",
    "speed": "Pace ; Pace ; (Pace of <team>) ; (the highest of Speed)",
    "skill": "the first of Skill ; the last of Skill",
    "team": """this team ; this team ; (the first of the teams) ; Foe ; the rival ahead ;
        (the next in <teams>) ; (the last of <teams>)""",
    "teams": """the teams ; the rivals ; the active teams ; the finishers ; Order ;
        (<teams> whose Wear is above 2) ; (<teams> with the most Score) ; (<teams> within <number>) ;
        (<teams> - <team>) ; (<teams> + <team>)""",
    "text": '"Plain" ; "{<number>} and {<teams>}" ; "{Motto}{Motto}" ; "{<dice>} {Share} {<truth>}"',
    "stat": "Score ; Wear ; Clock ; Gold ; Might ; Score of <team> ; the rating in <skill>",
    "lasting": " ; ; for <amount> rounds",
    "effect": """add <amount> to <stat> <lasting> ; subtract <amount> from <stat> <lasting> ; move <amount> ;
        set <stat> to <amount> <lasting> ; set Keen to <truth> <lasting> ; set Foe to <team> ;
        set Motto to <text> ; set Share to Share / <number> ; set Pool to <dice> ; add <dice> to Pool ;
        raise Pace by <amount> <lasting> ; move back <amount> ; clear the next place ;
        put Lucky in Perks <lasting> ; put Perk in Perks ; take Tough from Perks ; put <teams> in Order ;
        take <team> from Order ; deal <amount> from Pile to Hand ; put Hand in Discards ; gather Pile ;
        lose <amount> turns ; end the turn ; skip the rest ; finish ; drop out as <text> ; say <text> ;
        say <text> to the GM ; reveal <text> ; <text> ; <call>""",
    "call": """Helper for <amount> ; Try ; roll on Luck ; make Test against <number> ;
        make Duel against <team>""",
    "step": """<effect> ; <effect> ; <effect> ; <effect> ; <effect> ; <effect> ; if <truth><block> ;
        unless <truth><block>\\notherwise<block> ; for <team><block> ; repeat <amount> times<block> ;
        repeat until <truth><block> ; every <number> rounds<block> ;
        each Member in Members, by the most Strength<block> ; each <new> in <numbers><block> ;
        let <new> = <number>\\nadd <last> to Score ;
        roll <dice> as <new>\\nreroll <last>\\nmove the highest face of <last> ;
        roll (<number>) Omen as <new>\\nadd the total Hits of <last> to Score ;
        pick <new> at random from <teams>\\nfor <last><block> ;
        choose <new> from <teams>\\nmake Duel against <last> ;
        choose <new> from <number> to <number>\\nmake Test against <last> ; choose <new> as Might or Wits ;
        choose up to 2 <new> from <numbers> ; secretly choose <new> as yes or no\\nif <last><block> ;
        choose <new> from Hand forming a Pair\\nput <last> in Discards ; choose Try or Other ;
        deal 1 from Pile to Discards as <new>\\nplay <last> ;
        share <number> among Members, taken from Strength ;
        make Test against <number>\\non Great<block>\\non failure if the margin is above 1<block> ;
        hold Duel among <teams> as <new> ; end the game as <text>, won by <teams> ;
        vote among the teams for <new> from <teams>, ties going to the most Score""",
    "turns": """each team in turn ; each team in any order ; each team at once ; each team ;
        each team in turn, by the least Wear ; each team in the reverse of the teams, in turn""",
    "gives": """+1 to the roll ; -2 to the target ; +d6 to the roll, after a failure ; a reroll ;
        <number> to the roll, after any roll ; a reroll of the faces below 4, after any roll""",
    "target": "target Need ; target at most Need + <number>",
}

RULES = """\
define Twice using Some = Some * 2
setup
  each team: set Foe to the first of the rivals
  each team<block>
each round
  <turns>
    choose Try or Other
    <call>
  <turns><block>
at the end
  each team: <effect>
action Try
  make Test against <number>
  on success<block>
action Other
  only if <truth>
  add 0 to Score
  if yes<block>
rule Helper for Given<block>
check Test against Need
  roll <dice>
  <target>
  success as Great if 6 is in the faces and <truth>
  modifier "Mood": <number> to the roll if <truth>
  allow Boost
  on Great: <effect>
contest Duel
  roll <dice>
  allow Boost
  on a tie: <effect>
offer Boost
  up to 2
  gives <gives>
  subtract 1 from Wear
table Luck, roll <dice>
  | Roll      | Effect   |
  | 3 or less | <effect> |
  | 4+        | <effect> |
when Wear is below <number><block>
rank the teams by the most Score
strategy Keen One
  prefer Other if <truth>
  prefer Try if the chance of Try is above 50%
  prefer Boost if the chance is below 90%
"""

CHOICES = {
    sort: [each.strip() for each in re.sub(r"\n *", " ", forms).split(";")] for sort, forms in FORMS.items()
}


def invent(luck):
    names = 0

    def expand(text, depth, indent):
        def one(hole):
            nonlocal names
            if hole[1] in ("new", "last"):
                names += hole[1] == "new"
                return f"Thing {names}"
            if hole[1] == "block":
                line = text[: hole.start()].rpartition("\n")[2]
                inner = (
                    " " * (len(line) - len(line.lstrip())) if "\n" in text[: hole.start()] else indent
                ) + "  "
                sort = "<step>" if depth < 3 else "<effect>"
                return "".join(
                    f"\n{inner}{expand(sort, depth + 1, inner)}" for _ in range(luck.randint(1, 2))
                )
            forms = CHOICES[hole[1]]
            plain = [each for each in forms if "<" not in each]
            form = luck.choice(plain if plain and luck.random() < 0.35 + 0.1 * depth else forms)
            return expand(form.replace("\\n", f"\n{indent}"), depth + (hole[1] != "step"), indent)

        return re.sub(r"<(\w+)>", one, text)

    return CAST + expand(f"{luck.choice(COURSES)}\n{RULES}", 0, "")
