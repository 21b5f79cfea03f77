"""Each warning with a planted case, and a near case on which it stays silent."""

import sys

import pytest

from helpers import RULESETS, game, played, stat
from mistakes.telling import told, with_source
from racedsl.check.variants import every_variant
from racedsl.files.loading import read_game
from racedsl.files.locating import bundled_games
from racedsl.lint.warnings import warnings_about

GAME = """\
team
  Score: track from 0 up
each round
  each team in turn
    add 1 to Score
    Go
when Score is 3: finish
"""
GO = 'rule Go: say "On."\n'
LUCK = "table Luck, roll d2\n  | Roll | Says |\n  | 1-2 | Fine |\n"
BALANCE = "check Balance against Need\n  roll d6\n  target Need\n"
SPEED = "ladder Speed\n  | Speed | Feet |\n  | Slow | 5 |\n  | Fast | 9 |\n"
CLASH = (
    "ladder Side: Left, Right\nchart Clash\n  | | Left | Right |\n  | Left | 1 | 2 |\n  | Right | 3 | 4 |\n"
)
CARDS = "kind Card\n  Worth: number\ndeck Loot, each a Card\n  | Name | Worth |\n  | Gem | 1 |\n"
MENU = 'action Run: say "Run."\naction Walk: say "Walk."\naction Hop: add 1 to Score\n'
WEAR = "extend team\n  Wear: track from 9 down to 0\n"
ROUTE = "route The Hill, in yards\n  | Place | At |\n  | Top | 0 |\n  | Foot | 9 |\n"

# A mistake that is added to the game, and something much like it that is none.
CASES = {
    "setting": (GO + "setting Laps = 3", "setting Laps = 3\nrule Go: add Laps to Score"),
    "contest never held": (
        GO + "contest Shove\n  roll d6",
        "contest Shove\n  roll d6\nrule Go\n  choose Rival from the rivals\n  make Shove against Rival",
    ),
    "setting in a comment": (
        GO + 'setting Laps = 3  # Laps\n  "Race {Laps} times."',
        "setting Laps = 3\nsetting Legs = 1, at most Laps\nrule Go: add Legs to Score",
    ),
    "setting inside a longer name": (
        "setting Laps = 3\nsetting Extra Laps = 1\nrule Go: add Extra Laps to Score",
        "setting Top = 9\n" + SPEED.replace("| 9", "| Top") + "rule Go: add Feet of Fast to Score",
    ),
    "definition, and what only it uses": (
        GO + "setting Laps = 3\ndefine Par = Laps * 4",
        GO + "setting Laps = 3\ndefine Par = Laps * 4\nwhen Score is Par: finish",
    ),
    "ladder": (GO + SPEED, SPEED + "setting Pace = Feet of Slow\nrule Go: add Pace to Score"),
    "chart": (GO + CLASH, CLASH + "rule Go: add (Clash using Left and Right) to Score"),
    "kind": (
        GO + "kind Dog\n  Pull: number\n  Coat: text",
        GO + 'kind Dog\nextend team\n  Pack: zone of Dog\n    "Kept for show."',
    ),
    "stat": (GO + WEAR, WEAR + "rule Go: subtract 1 from Wear"),
    "stat that is not shown": (
        GO + WEAR + "standings show Score",
        GO + WEAR + "standings show Score and Wear",
    ),
    "stat on a sheet": (
        GO + "extend team\n  Luck: number, usually 1",
        GO
        + 'extend team\n  Motto: text, usually ""\n  Luck: number, usually 1\n    "For the GM to draw on."',
    ),
    "derived stat": (
        GO + "extend team\n  Double = Score * 2",
        GO + "extend team\n  Double = Score * 2\ntitle Best to the teams with the most Double",
    ),
    "rule": (GO + "rule Fall for Height: add Height to Score", GO + 'rule Fall\n  "The GM decides how far."'),
    "rules that only use each other": (
        GO + "rule Ping\n  if Score is 1: Pong\nrule Pong: Ping",
        "rule Go: Ping\nrule Ping\n  if Score is 0: Pong\nrule Pong: Ping",
    ),
    "rule above the one that uses it": (
        GO + LUCK + "rule Fall: roll on Luck\nrule Trip: Fall",
        GO + LUCK + "rule Fall: roll on Luck\noptional rule Ice\n  after Go: Fall",
    ),
    "rule with only a hook and an example": (
        GO
        + 'rule Fall: finish\nbefore Fall: add 1 to Score\nexample "Falls"\n  when Fall\n  then Score is 1',
        GO + "GM action Stop: end the game",
    ),
    "phase": (GO + 'phase Night: say "Dark."', GO + 'phase Night: say "Dark."\nsetup: Night'),
    "action": (MENU + "rule Go: choose Run or Walk", MENU + "rule Go: choose Run, Walk or Hop"),
    "check": (
        GO + BALANCE + 'modifier "Ice": +1 to the target of Balance',
        BALANCE + "rule Go: make Balance against 3",
    ),
    "offer": (
        BALANCE + "rule Go: make Balance against 3\noffer Grit\n  gives +1 to the roll",
        BALANCE + "  allow Grit\nrule Go: make Balance against 3\noffer Grit\n  gives +1 to the roll",
    ),
    "table": (GO + LUCK, GO + LUCK + 'rule Omens\n  "At dusk the GM rolls on Luck."'),
    "deck": (
        GO + CARDS,
        CARDS + "shared\n  Pile: zone of Card, starting with Loot\nrule Go: gather Pile",
    ),
    "in an optional rule": (GO + "optional rule Long\n  setting Laps = 3", GO + 'use "l5r"\nuse "poker"'),
    "let": ("rule Go: let Gap = 3 - Score", "rule Go\n  let Gap = 3 - Score\n  add Gap to Score"),
    "roll": ("rule Go\n  roll d6 as Pips\n  add 1 to Score", 'rule Go\n  roll d6 as Pips\n  say "{Pips}!"'),
    "answer": ("rule Go: choose Bid from 1 to 3", "rule Go: choose Boast as text"),
    "secret answer": (
        'rule Go\n  secretly choose Bid from 1 to 3\n  each Other in the rivals: say "Hm."',
        "rule Go\n  secretly choose Bid from 1 to 3\n  for the first of the rivals: add Bid to Score",
    ),
    "step after the end": (
        "rule Go\n  if Score is 2\n    end the game\n    add 1 to Score",
        "rule Go\n  if Score is 2\n    finish\n    end the game",
    ),
    "step after a skip": (
        "rule Go\n  repeat 2 times\n    skip the rest\n    add 1 to Score",
        "rule Go\n  for the first of the rivals: finish\n  add 1 to Score",
    ),
    "step after every branch has ended": (
        'rule Go\n  if Score is 2: finish\n  otherwise: drop out as "Lost"\n  add 1 to Score',
        'rule Go\n  if Score is 2: finish\n  otherwise if Score is 1: drop out as "Lost"\n  add 1 to Score',
    ),
    "trigger on a stat that never changes": (
        GO + WEAR + 'when Wear is 0: drop out as "Wrecked"',
        GO
        + WEAR
        + 'when Wear is 0: drop out as "Wrecked"\noptional rule Rough\n  after Go: subtract 1 from Wear',
    ),
    "trigger on a derived stat": (
        GO + WEAR + "  Harm = 9 - Wear\nwhen Harm is 9: finish",
        GO + WEAR + "  Harm = Score - Wear\nwhen Harm is 9: finish",
    ),
    "half of a trigger": (
        GO + WEAR + "when Wear is 0 and the round > 2: finish",
        GO + "extend team\n  Spy: yes or no, usually no\nwhen Spy is yes and the round > 2: finish",
    ),
    "trigger on a stat that is left to the GM": (
        GO + WEAR + 'when Wear is 0: finish\nrule Crash\n  "The GM describes it."',
        GO + WEAR + 'when Wear is 0: finish\nrule Crash\n  "The GM takes away some Wear."',
    ),
    "loop": (
        WEAR + "rule Go\n  repeat until Wear is 0: add 1 to Score",
        WEAR + "rule Go\n  repeat until Score is at least Wear: add 1 to Score",
    ),
    "preference": (
        MENU
        + "rule Go\n  Hop\n  choose Run or Walk\nstrategy Bold\n  prefer Run\n  prefer Hop if Score is 1",
        MENU + "rule Go: choose Run, Walk or Hop\nstrategy Bold\n  prefer Hop if Score is 1",
    ),
    "board": (
        GO + "board The Climb, 9 spaces\n  | Space | Landing |\n  | 2 | move 3 |",
        "board The Climb, 9 spaces\nrule Go: go to space Score",
    ),
    "die": (GO + "die Omen: Sun, Moon", 'die Omen: Sun, Moon\nrule Go\n  roll Omen as Sign\n  say "{Sign}"'),
    "roll whose faces are not read": (
        "rule Go\n  roll 2d6 as Pips\n  reroll Pips",
        "rule Go\n  roll 2d6 as Pips\n  add the highest face of Pips to Score",
    ),
    "table that a sentence does not name": (
        LUCK + 'rule Go\n  add 1 to Score\n  "The GM decides."',
        LUCK + 'rule Go\n  add 1 to Score\n  "The GM may roll on Luck."',
    ),
    "step after the end of a turn": (
        "rule Go\n  end the turn\n  add 1 to Score",
        "rule Go\n  lose a turn\n  add 1 to Score",
    ),
    "course": (GO + ROUTE, ROUTE + "rule Go: move 1"),
    "one ready team": (
        GO + 'extend team\n  Cry: text\nready team Red\n  Cry is "Go"',
        GO + "ready team Red",
    ),
    "no ready team": (
        "extend team\n  Pull: number\nrule Go: add Pull to Score",
        "extend team\n  Pull: number, usually 1\nrule Go: add Pull to Score",
    ),
}

PLAY = 'each round\n  each team in turn: say "On."\n'
WHOLE_GAMES = {
    "no round": ("rule Go: finish", PLAY + "  end the game"),
    "no ending on a course": (
        PLAY.replace('say "On."', "move 1") + ROUTE,
        PLAY.replace('say "On."', "move 1") + ROUTE + "when the distance left is at most 0: finish",
    ),
    "no ending": (PLAY, PLAY + "GM action Call Time: end the game"),
    "ending that nothing leads to": (
        PLAY + "rule Win: finish",
        PLAY + "rule Win: finish\nsetup\n  each team in turn: Win",
    ),
    "ending after the end": (PLAY + "at the end: end the game", PLAY + "when the round is 3: end the game"),
    "ending that an optional rule removes": (
        PLAY + "  Stop\nphase Stop: end the game\noptional rule Endless\n  remove Stop",
        PLAY + "  Stop\nphase Stop: end the game\noptional rule Brief\n  setup: Stop",
    ),
}
EVERY_CASE = [pytest.param(GAME, *pair, id=name) for name, pair in CASES.items()] + [
    pytest.param("", *pair, id=name) for name, pair in WHOLE_GAMES.items()
]


@pytest.mark.parametrize(("base", "planted", "near"), EVERY_CASE)
def test_warning(base, planted, near, snapshot):
    problems = told(base + planted)
    assert {each.severity for each in problems} == {"warning"}, problems[0].title
    assert with_source(planted, problems) == snapshot
    assert list(map(str, told(base + near))) == []


@pytest.mark.parametrize("path", bundled_games(), ids=lambda path: path.stem)
def test_a_bundled_game_has_no_warnings(path):
    variants = [variant for _, variant in every_variant(read_game(str(path)))]
    assert list(map(str, warnings_about(variants))) == []


@pytest.mark.parametrize("path", sorted(RULESETS.glob("lib/*.race")), ids=lambda path: path.stem)
def test_a_library_is_there_to_be_used_by_others(path):
    assert told(path.read_text(encoding="utf-8"), header="") == []


def test_what_a_used_game_leaves_unused_is_not_this_ones_fault():
    base = {"base.race": f'game "Base" for 2 teams\n{GAME}rule Go: Fall\nrule Fall: add 1 to Score\n'}
    assert told(f'use "base"\nreplace {GO}', others=base) == []


def test_the_steps_straight_below_finish_do_run():
    journalled, _ = played(game(GAME + GO + "when Score is 1\n  finish\n  add 5 to Score\n"))
    assert stat(journalled, "Red", "Score") == 6


def test_the_work_grows_with_the_ruleset_and_no_faster():
    def calls(size):
        rules = "".join(
            f"setting Bonus {n} = 1\nextend team\n  Heat {n}: tally\nwhen Heat {n} is 9: finish\n"
            f"table Luck {n}, roll d6 + Heat {n}\n  | Roll |\n  | 1-6 |\n"
            f'rule Leg {n}\n  "After Leg {n // 2}."\n  add Bonus {n} to Heat {n}\n  roll on Luck {n}\n'
            f"  Leg {n // 2}\n"
            for n in range(size)
        )
        ruleset, events = game(GAME + GO + rules), []
        sys.setprofile(lambda *_: events.append(None))
        try:
            warnings_about([ruleset])
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(100) < 11 * calls(10)
