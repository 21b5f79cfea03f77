"""What a person sees of cards, and of a round that never begins."""

GAME = """game "Test" for 2 boats
kind Card
deck Pack, each a Card
  | Name    | Count | Effect         | Text        |
  | Gale    | 2     | add 3 to Kegs  | Hold tight! |
  | Grapnel | 1     | Steal          |             |
  | Ram     | 1     | Sink           |             |
boat
  Hand: zone of Card, starting with Pack, secret
  Kegs: tally
  Score = Kegs * 2
shared
  Discards: zone of Card
ready boat Gull
ready boat Eel
each round
  each boat in turn
    choose Chosen from Hand
    put Chosen in Discards
    play Chosen
rule Steal
  choose Victim from the rivals
  if Ram is in Hand of Victim: put Ram from Hand of Victim in Hand
  otherwise: deal up to 1 from Hand of Victim to Hand
  add 1 to Kegs
  subtract 1 from Kegs of Victim
rule Sink
  choose Wreck from the rivals whose Kegs is above 50
  for Wreck: drop out as "Sunk"
when the round is above 2: end the game
rank the boats by the most Score
"""


def test_a_game_of_cards(racedsl, tmp_path, snapshot):
    (tmp_path / "boats.race").write_text(GAME, encoding="utf-8")
    run = racedsl(
        "play",
        "boats.race",
        "--seed",
        1,
        "--strategy",
        "Eel=random",
        "--save",
        "game.jsonl",
        typed="\n?\n2\n2\n",
    )
    assert (run.status, run.err) == (0, "")
    assert run.out == snapshot
