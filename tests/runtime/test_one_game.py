"""Menus, the log, the results and the book all tell of the game that is played."""

from fractions import Fraction

import pytest

from helpers import end_of, game, played, playtest, setup_for, silently, stat
from play.sessions import log, menu, say, started
from racedsl.english.rules.declarations import explain
from racedsl.english.rules.order import ranking_sentence
from racedsl.files.loading import load_game
from racedsl.model.kinds import Basic
from racedsl.model.values import shown
from racedsl.play.views.board_courses import whereabouts
from racedsl.playtest.findings import no_winner
from racedsl.playtest.matches import Match
from racedsl.playtest.workers import Run, play_runs
from racedsl.runtime import views
from racedsl.runtime.records.rulings import Adjust, SetStat
from racedsl.runtime.records.seats import EVERYONE

TRACK = """
board Track, 20 spaces, {laps} laps
  | Space | Name   |
  | 4     | Gate   |
  | 14-15 | Corner |
each round
  each team in turn
    move {move}
    say "{{the distance ahead}} to {{the next place}}, {{the distance left}} left"
  end the game
"""


@pytest.mark.parametrize(
    ("laps", "move", "said", "on_screen"),
    [
        (1, 6, "8 to space 14, Corner, 14 left", "on space 6; Corner in 8"),
        (1, 14, "6 to space 20, 6 left", "on space 14, Corner"),
        (2, 16, "8 to space 4, Gate, 24 left", "on space 16, lap 1; Gate in 8"),
    ],
)
def test_on_a_board_the_next_place_is_the_one_that_the_screen_names(laps, move, said, on_screen):
    session = started(game(TRACK.format(laps=laps, move=move)), ())
    assert said in log(session)
    assert whereabouts(session.game, session.game.teams[0]) == on_screen


PILE = """
kind Ticket
  Owner: team
deck Tickets, each a Ticket
  | Name | Count |
  | Bet  | 1     |
team
  Hand: zone of Ticket, starting with Tickets, secret
shared
  Pile: zone of Ticket, hidden
  Drawn: zone of Ticket
each round
  each team in turn
    set Owner of (the first of Hand) to this team
    put Hand in Pile
"""


@pytest.mark.parametrize(
    ("draw", "kept", "first_wins"),
    [
        ("let Won = the first of Pile", "in the order it is filled", pytest.approx(1)),
        ("deal 1 from Pile to Drawn as Won", "shuffled", pytest.approx(0.5, abs=0.1)),
    ],
)
def test_the_book_calls_a_pile_shuffled_only_if_it_is(draw, kept, first_wins):
    ruleset = game(f"{PILE}  {draw}\n  end the game, won by Owner of Won")
    assert kept in str(explain(ruleset.shared.fields["Pile"], ruleset))
    winners = [played(ruleset, setup_for(ruleset, seed))[1][-1].winners for seed in range(100)]
    assert winners.count(("Red",)) / 100 == first_wins


GREED = """
team
  Score: track from 0 up
  Greed: number
ready team Ann
  Greed is 10
ready team Bob
  Greed is 1
each round
  each team in turn
    add Greed to Score
    if Score is at least {limit}: drop out as "Disqualified"
when the round is 6: end the game
rank {teams} by the most Score
"""


@pytest.mark.parametrize(
    ("teams", "limit", "winner", "says_so"),
    [
        ("the teams", 20, "Bob", True),
        ("the teams", 1, "Ann", True),
        ("(the teams + the dropouts)", 20, "Ann", False),
    ],
)
def test_those_who_are_out_come_last_unless_the_ranking_names_them(teams, limit, winner, says_so):
    ruleset = game(GREED.format(teams=teams, limit=limit))
    assert played(ruleset)[1][-1].winners == (winner,)
    assert [each.name for each in playtest(ruleset, 5).teams if each.wins.share] == [winner]
    assert ("dropped out come last" in str(ranking_sentence(ruleset))) == says_so


def test_where_nobody_wins_nobody_is_placed():
    rules = GREED.format(teams="the teams", limit=999).replace("end the game", "end the game, won by none")
    journalled, happened = played(game(rules.replace("is 10", "is 0")))
    rows = views.standings(journalled.game, EVERYONE, final=True)
    assert (happened[-1].winners, [(row.name, row.place) for row in rows]) == (
        (),
        [("Bob", None), ("Ann", None)],
    )


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ("Wear of Quarry is not 3", "Wear of Quarry is 3"),
        ("Quarry of Quarry is none", "Quarry of Quarry is not none"),
        ("Quarry of Quarry is not in the teams", "Quarry of Quarry is in the teams"),
    ],
)
def test_is_not_is_the_opposite_of_is_for_a_stat_of_none(holds, fails):
    journalled, _ = played(
        game(f"""
team
  Wear: number, starting at 5
  Marks: number, starting at 0
  Quarry: team
each round
  each team
    if {holds}: add 1 to Marks
    unless {fails}: add 10 to Marks
  end the game""")
    )
    assert stat(journalled, "Red", "Marks") == 11


def test_compound_interest_plays_on_and_is_shown_as_a_decimal():
    rules = "team\n  Debt: fraction, starting at 100\neach round\n  each team: set Debt to Debt * 1.05\n"
    journalled, _ = played(game(rules + "when the round is 101: end the game"))
    debt = stat(journalled, "Red", "Debt")
    assert abs(debt - 100 * Fraction(21, 20) ** 100) < Fraction(1, 10**8)
    assert (shown(debt, Basic.FRACTION), shown(Fraction(1, 1296), Basic.FRACTION)) == (
        "13150.12578",
        "1/1296",
    )


def test_skipping_the_rest_of_a_pass_goes_on_with_the_next():
    rules = """
team
  Score: number, starting at 0
each round
  each Other in the teams
    if Other is the first of the teams: skip the rest
    add 1 to Score of Other
  end the game"""
    journalled, _ = played(game(rules))
    assert [stat(journalled, team, "Score") for team in ("Red", "Blue")] == [0, 1]


LEAP = """
team
  Bonus: number, starting at 0
  Hits: track from 0 up
  Tired: yes or no, starting at no
check Leap
  roll 2d6 + Bonus
  target 9
action Go
  make Leap
  on success: add 1 to Hits
each round
  each team in turn: choose Go or nothing
when the round is 2: end the game
"""


def chances(session, action):
    [option] = (each for each in menu(session).options if each.label == action)
    return [each.chance for each in option.odds]


@pytest.mark.parametrize(
    ("before", "shown_as"),
    [
        ("before Go: set Bonus to 3", []),
        ("before Go: add 1 to Hits", ["27.8%"]),
        ("before Go\n  if Tired: set Bonus to 3", ["27.8%"]),
        ("before Go\n  unless Tired: set Bonus to 3", []),
        ("before Go: set Tired to yes\nwhen Tired: set Bonus to 3", []),
    ],
)
def test_a_menu_gives_no_odds_that_a_step_before_the_roll_would_change(before, shown_as):
    assert chances(started(game(LEAP + before)), "Go") == shown_as


def test_a_menu_gives_no_odds_with_an_adjustment_that_another_roll_would_spend():
    session = started(game(LEAP + "before Go: add 1d6 to Hits"))
    assert chances(session, "Go") == ["27.8%"]
    session.rule(Adjust("Red", "roll", "+5"))
    assert chances(session, "Go") == []


def test_a_float_that_is_stopped_on_a_climb_is_promised_nothing():
    ruleset = load_game("danjiri", {"Terrain": "on"})
    session = started(ruleset, [each.name for each in ruleset.ready_teams])
    while session.open[0].question.name != "action":
        say(session, "")
    team, playing = session.open[0].question.team, session.game
    assert chances(session, "Increase Speed")
    stretch = next(name for name, piece in playing.gm.holders().items() if piece is team.stretch)
    session.rule(SetStat(stretch, "Ground", ruleset.stretch.fields["Ground"].type.rungs[2]))
    session.rule(Adjust(team.name, "roll", "+5"))
    assert chances(session, "Increase Speed") == []


@pytest.mark.parametrize("narrated", [True, False])
@pytest.mark.parametrize("last_words", ["", '  say "Alas."\n'])
def test_what_comes_after_a_rule_that_takes_its_team_out_is_done(narrated, last_words):
    rules = f"""
shared
  Bells: number, starting at 0
rule Die
  drop out as "Dead"
{last_words}after Die
  add 1 to Bells
  add 1 to Bells
each round
  each team
    Die
    add 100 to Bells"""
    ruleset = game(rules)
    ready = silently(ruleset, ruleset.usual_teams, [None, None], narrated=narrated)
    assert ("", "Bells", "4") in end_of(ready)[0]


def test_a_game_that_nobody_wins_is_blamed_on_the_line_that_ends_it():
    rules = (
        'each round\n  each team\n    if the round is 9: drop out as "Fainted"\n    drop out as "Disgraced"'
    )
    match = Match.of(game(rules), (), None)
    run = Run(match, 30)
    play_runs([run], 1)
    assert [each.span.text for each in no_winner(match, run.tally)] == ['drop out as "Disgraced"']
