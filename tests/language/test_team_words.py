"""The author's own word for a team."""

import pytest

from racedsl.check.texts import load_texts

GAME = """game "Test" for 2 to 4 {several}
{one}
  Score: number, starting at 0, in {unit}
  Foes: list of {one}, starting empty
ready {one} Red
each round
  each {one} in turn: say "{{this {one}}} of {{the number of active {several}}}"
rank the {several} by the most Score
"""
WORDS = "boat/boats witch/witches pony/ponies zombie/zombies thief/thieves knife/knives hero/heroes"
WORDS += " horseman/horsemen mouse/mice person/people child/children samurai/samurai boss/bosses"


@pytest.mark.parametrize("words", WORDS.split())
def test_it_stands_for_team(words):
    one, several = words.split("/")
    ruleset = load_texts({"game.race": GAME.format(one=one, several=several, unit=several)})
    assert ruleset.teams_are_called == ruleset.team.fields["Score"].unit == several


@pytest.mark.parametrize("word", ["rivals", "hands", "decks"])
def test_a_word_of_the_language_keeps_its_meaning(word):
    text = f"""game "Test" for 2 {word}
kind Card
deck Pack, each a Card
  | Name |
  | Ace  |
each round
  each team: say "{{the rivals}} {{the rival ahead}}"
board Track, 9 spaces
"""
    assert load_texts({"game.race": text}).teams_are_called == word
