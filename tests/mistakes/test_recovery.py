"""One run reports all of a file's problems, and one mistake gives one message."""

import random
import re

import pytest

from helpers import RULESETS, game
from mistakes.telling import LIBRARIES
from racedsl.check.texts import load_texts
from racedsl.diagnostics.problems import MOST_PROBLEMS, Fault, closest
from racedsl.diagnostics.source import Source
from racedsl.syntax.grammar import State, keywords, kinds_of
from racedsl.syntax.layout import line_in
from racedsl.syntax.mistakes import habits, line_habits
from racedsl.syntax.mistakes.forms import forms, home_of
from racedsl.syntax.parser import parse_file, read_file
from racedsl.syntax.specimen import SPECIMEN

JARGON = re.compile(r"token|dedent|_[A-Z]{2}|\$END|\(unread\)|[a-z]_[a-z]", re.IGNORECASE)
GAME = """\
team
  Wear: track from 10 down to 0
check Control against Need
  roll d20
  target Need
"""

# A line that ends in "#!" is faulty, and no other is.
FILES = {
    "each faulty line of a rule": """
rule Go
  add 1 Wear to  #!
  add 1 to Waer  #!
  if Wear == 0  #!
    subtract 1 from Were  #!
    set Wear 3 4  #!
  otherwise: add 1 to Wera  #!
""",
    "outcomes of a check that was left out": """
rule Go
  make Control against  #!
  on success: finish
  on failure: finish
  add 1 to Waer  #!
""",
    "otherwise, after a line that was left out": """
rule Go
  iff Wear is 0  #!
    finish
  otherwise: finish
  add 1 to Waer  #!
""",
    "a name given by a line that was left out": """
rule Go
  let Gap = 3 +  #!
  add Gap to Wear
  add Gpa to Wear  #!
""",
    "steps under a faulty loop": """
each round
  each teem in turn  #!
    add 1 to Wear
    add to Wear  #!
""",
    "the only step of a block": "rule Go\n  if Wear is 0\n    add to Wear  #!\n  add 1 to Waer  #!",
    "a check that lost its target": "check Luck\n  roll d6\n  targt 4  #!\nrule Go: make Luck",
    "a faulty heading": "rul Stop  #!\n  add to Wear  #!\n  finish\nrule Go\n  Stop\n  Stpo  #!",
    "colons after every heading": "rule Go:  #!\n  if Wear is 0:  #!\n    add 1 to Waer  #!",
    "a stat that was left out": "extend team\n  Luck: numbr  #!\nrule Go\n  add 1 to Luck\n  Stop  #!",
    "the rungs of a ladder that was left out": """
ladder Speed of  #!
  | Speed | TN |
  | Slow  | 5  |
rule Go
  add TN of Slow to Wear
  Stop  #!
""",
    "a course that was left out": "rout Hill, in feet  #!\n  | Place | At |\nrule Go\n  move 3\n  Stop  #!",
    "no indentation at all": "rule Go\nadd 1 to Wear  #!\nif Wear is 0\nfinish\nrule Stop: Halt  #!",
    "a faulty use hides names": "use l5r  #!\nrule Go\n  add Void to Wear\n  add to Wear  #!",
    "a missing file hides names": 'use "l6r"  #!\nrule Go\n  add Void to Wear\n  add to Wear  #!',
}


def problems_of(text):
    with pytest.raises(Fault) as found:
        load_texts({"game.race": text, **LIBRARIES})
    return found.value.problems


@pytest.mark.parametrize("name", FILES)
def test_exactly_the_faulty_lines_are_reported(name):
    text = f'game "Test" for 2 teams\n{GAME}{FILES[name]}'
    marked = [number for number, line in enumerate(text.splitlines(), 1) if line.endswith("#!")]
    assert [problem.span.line for problem in problems_of(text)] == marked


def damaged(line, chance):
    lead, words = line[: len(line) - len(line.lstrip())], line.split()
    place = chance.randrange(len(words))
    match chance.randrange(6):
        case 0:
            words.insert(place, chance.choice(["==", "{", "then", "blah", ";", "(", ",", '"']))
        case 1:
            words[-1] += chance.choice(":;.,")
        case 2:
            words[0] = chance.choice([words[0].capitalize(), f"- {words[0]}"])
        case 3:
            words[place] = chance.choice([words[place].lower(), words[place][:1] + words[place][2:]])
        case 4:
            lead = chance.choice([lead + " ", lead + "  ", lead[1:], lead[2:]])
        case _ if words[place].islower():
            del words[place]
    return lead + " ".join(words)


@pytest.mark.parametrize("path", sorted(RULESETS.glob("*.race")), ids=lambda path: path.stem)
def test_one_damaged_line_nearly_always_gives_one_message(path):
    lines, chance = path.read_text(encoding="utf-8").splitlines(), random.Random(4)
    places = [number for number, line in enumerate(lines) if line.strip()[:1] not in "#|"]
    counts = []
    while len(counts) < 10:
        place = chance.choice(places)
        text = "\n".join([*lines[:place], damaged(lines[place], chance), *lines[place + 1 :]])
        if unreadable := read_file(Source("game.race", text)).problems:
            counts.append(len(problems_of(text)))
            assert all(each.hint and not JARGON.search(each.title + each.hint) for each in unreadable)
    assert counts.count(1) >= 9


@pytest.mark.parametrize("line", ["?? {number}", "rule Go {number}: add 1 to Nothing {number}"])
def test_a_file_of_nonsense_stops_at_the_limit(line):
    with pytest.raises(Fault) as found:
        game("\n".join(line.format(number=number) for number in range(500)))
    *shown, last = found.value.problems
    assert len(shown) == MOST_PROBLEMS and last.title == f"I stopped after {MOST_PROBLEMS} problems"


def test_the_closest_name_is_found_among_thousands():
    known = [f"Stat {number}" for number in range(5000)]
    assert closest("Team Strenght", [*known, "Team Strength"]) == "Team Strength"


def test_every_form_in_a_hint_parses():
    assert parse_file(Source("specimen", SPECIMEN))
    every = [
        *habits.PUNCTUATION,
        *habits.VALUES,
        *habits.UNCLEAR,
        *line_habits.STEPS,
        *line_habits.DECLARATIONS,
    ]
    examples = [habit.example for habit in every if habit.example]
    assert [each for each in examples if not home_of(line_in(Source("hint", each).whole))] == []


def test_every_word_that_can_start_a_line_has_a_form():
    """A new step or declaration needs a line in the specimen."""
    states = {State.at_start(), *(form.state for form in forms())}
    starting = {word for state in states for word in state.expected() if word in keywords()}
    shown = {form.line.words[0] for form in forms() if form.state.after(kinds_of(form.line.words))}
    assert starting - shown == set()
