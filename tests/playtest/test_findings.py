"""Each finding has a game with that flaw planted. All are one fair game with a line or two changed."""

import re

import pytest

from helpers import game, played
from racedsl.diagnostics.problems import Fault
from racedsl.playtest.matches import Match
from racedsl.playtest.studies import carry_out, plan_for

FAIR = """\
team
  Score: track from 0 up
  Skill: number, usually 0
ready team Red
ready team Blue
  Skill is 0
each round
  each team in turn: choose Walk, Run or Nap
  each team whose Score is at least 40: finish
  if the finishers is not empty: end the game
action Walk: add d10 + Skill to Score
action Run
  make Balance
  on success: add 11 + Skill to Score
  on failure: roll on Falls
action Nap
  if the round is 1: add 5 to Score
check Balance
  roll d6
  target 4
table Falls, roll d4
  | Roll | Effect         |
  | 1-3  |                |
  | 4    | add 1 to Score |
rank the finishers by the most Score
strategy Walker
  prefer Nap if the round is 1
  prefer Walk if the round is below 5
  prefer Run
strategy Runner
  prefer Run if the round is below 5
  prefer Walk
"""


def study(*changes, games=4000, seed=1):
    text = FAIR
    for old, new in changes:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return carry_out([plan_for(Match.of(game(text)), games)], seed)[0]


def told(found):
    return [(each.sort, each.span.line_text.strip()) for each in found.findings]


@pytest.mark.parametrize("seed", range(8))
def test_a_fair_game_has_no_findings(seed):
    assert study(seed=seed).findings == []


def test_unequal_teams_that_are_evenly_matched_have_none_either():
    found = study(("ready team Blue\n", "ready team Blue\n  plays Runner\n"))
    assert found.rotated and found.findings == []


def test_a_few_games_support_no_finding():
    assert study(("Skill is 0", "Skill is 1"), games=20).findings == []


RACE_TO_THE_LINE = (
    ("  each team whose Score is at least 40: finish\n", ""),
    (
        "rank the finishers by the most Score",
        "when Score is at least 40: end the game, won by this team",
    ),
)


def test_an_advantage_of_seat():
    found = study(*RACE_TO_THE_LINE)
    assert told(found)[0] == ("seat", "each team in turn: choose Walk, Run or Nap")
    assert found.findings[0].sentence.startswith("Seat 1 has the advantage: whichever team sits there")


def test_a_strong_team_is_not_taken_for_a_good_seat():
    assert told(study(("Skill is 0", "Skill is 2"))) == [("balance", "ready team Blue")]


def test_a_good_seat_is_found_behind_the_stronger_team_in_the_other():
    head_start = ("each round\n", "setup: add 5 to Score of the first of the teams\neach round\n")
    found = study(head_start, ("Skill is 0", "Skill is 1"))
    assert abs(found.summary.teams[0].win_rate - 0.5) < 0.05
    assert [sort for sort, _ in told(found)] == ["seat", "balance"]


def test_a_strategy_that_dominates():
    assert told(
        study(("  prefer Run\n", "  prefer Run if the round is 9\n  prefer Nap if the round is below 8\n"))
    )[0] == (
        "strategy",
        "strategy Runner",
    )


def test_choices_that_do_not_matter():
    assert "choices" in dict(
        told(study(("  if the round is 1: add 5 to Score", "  add d10 to Score"), games=12_000))
    )


@pytest.mark.parametrize(
    ("change", "line", "sentence"),
    [
        (("  prefer Nap if the round is 1\n", ""), "action Nap", "The action Nap was never taken."),
        (
            ("roll d4", "roll d3 + (the round / 99 rounded down)"),
            "| 4    | add 1 to Score |",
            "Row 4 of Falls never came",
        ),
        (
            ("rank the", "when Score is 999: finish\nrank the"),
            "when Score is 999: finish",
            "This never happened.",
        ),
        (
            ("target 4", 'target 4\n  modifier "Tired": -1 to the roll if Score is 999'),
            "modifier",
            'The modifier "Tired"',
        ),
        (
            ("  if the round is 1: add", "  if Score is 999: Rest\n  add"),
            "if Score is 999: Rest",
            "The steps under",
        ),
        (
            ("target 4", "target 4\n  success as Feat if the roll is 7"),
            "check Balance",
            "Balance never came to Feat.",
        ),
    ],
)
def test_what_never_fires_is_named_and_not_what_lies_inside_it(change, line, sentence):
    (finding,) = study(change, ("strategy Walker", "rule Rest: add 1 to Score\nstrategy Walker")).findings
    assert finding.span.line_text.strip().startswith(line) and finding.sentence.startswith(sentence)


def test_games_that_are_decided_early():
    found = study(
        ("each round\n", "setup\n  each team: set Skill to d100\neach round\n"),
        ("least 40", "least 900"),
        ("11 + Skill", "11"),
        ("choose Walk, Run or Nap", "Walk"),
    )
    assert ("early", "each round") in told(found)


def test_games_that_nobody_finishes():
    found = study(("rank the", 'when the round is 8: end the game as "Dusk"\nrank the'))
    assert told(found) == [("no winner", "each team whose Score is at least 40: finish")]
    assert found.summary.no_winner_rate == found.summary.endings["Dusk"]


def test_teams_that_play_against_the_game_may_lose_it():
    lost = 'when the round is 8: end the game as "Dusk", won by none\nrank the'
    assert study(("rank the", lost)).findings == []


def test_a_round_that_a_trigger_forestalls_is_not_counted():
    assert (
        study(("rank the", "when the round is 3: end the game\nrank the"), games=10).summary.rounds.most == 2
    )


def replayed(finding, ruleset):
    with pytest.raises(Fault) as stopped:
        played(ruleset, finding.recording.setup, finding.recording.journal)
    return stopped.value.problems[0]


def test_a_game_with_a_rule_error_is_counted_and_kept():
    found = study(("| add 1 to Score |", "| add 1 / (Score - 30) rounded down to Score |"))
    summary, finding = found.summary, found.findings[0]
    assert 0 < summary.errors < 200 and finding.sentence.startswith(f"{summary.errors} of 4,000 games")
    assert sum(team.win_rate for team in summary.teams) == pytest.approx(1 - summary.errors / 4000)
    problem = replayed(finding, found.match.ruleset)
    assert problem.title.startswith("this divides by zero") and problem.span == finding.span


def test_a_game_that_is_stuck_is_counted_and_kept():
    curse = "setup\n  roll d100 as Curse\n  if Curse is 1\n    each team: set Skill to -99\n"
    found = study(("each round\n", f"{curse}each round\n"), ("| add 1 to Score |", "| |"), games=300)
    assert 0 < found.summary.stuck < 10 and found.summary.rounds.most == 2000
    assert replayed(found.findings[0], found.match.ruleset).title.startswith("after 2,000 rounds")


def test_an_error_that_only_other_strategies_meet_is_found():
    found = study(("  if the round is 1: add 5 to Score", "  add 5 / (2 - the round) rounded down to Score"))
    assert found.summary.errors == 0
    assert "with other strategies stopped with an error" in found.findings[0].sentence


def test_an_error_in_a_text_that_only_people_read_is_found():
    found = study(("  make Balance\n", '  say "{Score of the first of the dropouts}"\n  make Balance\n'))
    assert told(found) == [("error", 'say "{Score of the first of the dropouts}"')]


def findings_of(text, games=1000):
    return carry_out([plan_for(Match.of(game(text)), games)], 1)[0]


def test_a_value_that_is_only_shown_breaks_no_game_and_its_line_is_named():
    found = findings_of("""
        team
          Hits: track from 0 up
          Misses: track from 0 up
          Ratio = Hits / Misses
        ready team Ann
        ready team Bob
        each round
          each team in turn
            roll d2 as Throw
            add Throw - 1 to Hits
            add 2 - Throw to Misses
        when the round is 3: end the game
        rank the teams by the most Hits
        results show Hits and Ratio
    """)
    assert (found.summary.errors, told(found)) == (0, [("no value", "Ratio = Hits / Misses")])
    # Either of two teams misses neither of two throws.
    share = float(re.search(r"([\d.]+)% of games", found.findings[0].sentence)[1])
    assert share == pytest.approx(100 * (1 - 0.75**2), abs=5)
    assert found.summary.teams[0].stats["Ratio"].games == pytest.approx(750, abs=50)


SCORES = """
    team
      Score: number
    ready team {}
      Score is {}
    ready team {}
      Score is 5
    ready team Cy
      Score is 0
    each round: end the game{}
    rank the teams by the most Score
"""


@pytest.mark.parametrize(
    ("ending", "sides"),
    [("", ["Ann", "Bob", "Cy"]), (", won by the teams whose Score is 5", ["Ann + Bob", "Cy"])],
)
def test_teams_are_a_side_if_the_rules_name_them_together_and_not_if_they_tie(ending, sides):
    found = findings_of(SCORES.format("Ann", 5, "Bob", ending))
    assert [side.name for side in found.summary.sides] == sides
    assert ("The sides" in found.findings[0].sentence) == bool(ending)


def test_a_finding_points_at_its_own_team_and_not_one_whose_name_begins_alike():
    assert told(findings_of(SCORES.format("Red", 1, "Red Dragon", ""))) == [
        ("balance", "ready team Red Dragon")
    ]
