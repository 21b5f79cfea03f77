"""A correct line for each way that a line can start, each in a place where it may stand.

Messages quote these lines, the first of a sort first. They must parse, but need not make a game.
"""

SPECIMEN = """\
game "Sled Race" for 2 to 6 teams
  "A dash down the hill."
library "Winter Rules"
use "l5r"
colour "teal"
color "teal"
ruling "A tie harms nobody."
setting Laps = 3
setting Laps = 3, at least 1, at most 9
define Par = Laps * 4
define Skill Roll using Skill and Trait = (Trait + Skill) keep Trait
ladder Speed: Slow, Medium, Fast
ladder Speed
  | Speed | Feet |
chart Battle Chart
  | | Attack | Hold |
rule Accident for Damage
  add 5 to Score
  subtract 5 from Wear
  set Wear to 10
  raise Pace by 1
  lower Pace by 1
  let Gap = Reach - 10
  roll 2d6 as Pips
  reroll Pips
  pick Victim at random from the teams
  roll on the Damage Table
  move 3
  move 30, stopping at any place
  move 4 toward Rival
  go to space 10
  stop moving
  clear the next place
  say "The sled tips over."
  reveal "{Hand}"
  Accident for 5
  make Control against 15
  on success: add 1 to Score
  on failure: subtract 1 from Wear
  hold Piloting among the teams as Order
  deal 2 from Draw Pile to Hand
  put Chosen in Discards
  take Rope from Bag
  gather Draw Pile
  play Chosen
  choose Sprint, Rest or Attack
  choose Rival from the rivals
  choose Bid from 0 to 5
  secretly choose Bid from 0 to 5
  the GM chooses Rolls Back as yes or no
  vote among the teams for General from the teams, ties going to the most Score
  share Damage among Members, taken from Stamina
    split Evenly by the most Stamina
  if Wear is 0: finish
  otherwise: move 3
  unless Pace is Slow: move 3
  otherwise if Wear is above 5: move 1
  each team in turn: Take Turn
  each team whose Role is Guard, in turn: Take Turn
  each Member in Members: add 1 to Stamina
  for Rival: subtract 1 from Wear
  repeat 3 times: move 1
  repeat until Score is above 20: Take Turn
  every 5 rounds: add 1 to Fatigue
  lose a turn
  skip the rest
  finish
  drop out as "Wrecked"
  end the game
  end the turn
team
  Score: number, starting at 0
  Wear: track from 10 down to 0
  Members: list of Member
  Upgrades: pick 3 of Upgrade
  Reach = Strength * 5
  require Hull is not Helm, because "One person cannot do both."
kind Member
  is a Character
shared
  Alarm: track from 0 up to 6
extend team
  replace Reach = 10
extend ladder Speed: Breakneck
extend deck Playing Cards
  | Name | Count |
action Sprint
  only if Pace is above Slow
  once per round
  offered beside Rest
  move 5
ready team Ronin
  only if Laps is at least 4
  played by the GM
  plays Bold
  Strength is 3
  Tricks are Feint and Shove
  Members
    | Name | Strength |
GM action Start A Storm: add 1 to Alarm
phase Racing
  each team in turn
    Take Turn
setup: set Alarm to 1
each round
  Racing
at the end: say "Well raced."
before Accident: add 1 to Accidents
after Accident: lower Pace by 1
when Wear is 0: drop out as "Wrecked"
check Control against Base
  roll 2d6
  target Base + 2
  success as Triumph if the roll is at least 12
  failure as Fumble if the roll is 2
  modifier "Ice": +5 to the target if Wear is below 10
  allow Push
contest Jostle
  roll 2d6
modifier "Ice": +5 to the target of Control if Wear is below 10
modifier "Ice": disadvantage on Control if Wear is below 10
allow Push on Control
on failure of Control: subtract 1 from Wear
offer Push
  up to 3
  gives +1 to the roll
table Mishaps, roll 2d6
  | Roll | Effect |
features Upgrade
  Good Brakes
    modifier "Brakes": +3 to the roll of Control
deck Playing Cards, each a Card
  one for every Rank and Suit
hands Poker Hand, up to 5 cards by Rank
  | Poker Hand | Pattern |
route Valley Run, in feet
  | Place | At |
  add a "Corner" every 2d4 * 50
map Old Town, in feet
  start at the Park
  visit the Temple and the Docks
  finish at the Park
  places
    | Place | East | North |
  stretches
    | Stretch | From | To | Length |
board Track, 40 spaces
die Weather: Sun, Rain, Storm
optional rule Thin Ice
  setting Cracks = 2
replace setting Laps = 5
remove Wear and Damage Table
usually Thin Ice is off
usually the teams are Ronin and "the sea cows"
rank the teams by the most Score, then the least Wear
title Iron Racers to the teams with the most Wear
standings show Pace and Wear
results show Score
rolls show Upgrades
strategy Bold
  prefer Sprint if Wear is above 10
example "A corner taken too fast"
  given team Ronin
  given Pace is Fast
  given Hand are Ace and King
  when Turn
    rolling 17 and 7
    showing 6 and 1
    answering "yes"
    refusing "Sprint"
    drawing "Ace of Spades"
  then Wear is 82
"""
