"""What each viewer is told of steps that rest on a secret, and that the rest stays in the open."""

from unittest.mock import MagicMock

import pytest

from helpers import game, playtest, setup_for
from play.sessions import gm, log, say, with_real_dice
from racedsl.english.rules.order import order_of_play
from racedsl.lookahead.search import Lookahead
from racedsl.play.session import Session
from racedsl.play.views.chronicle import chronicle_of
from racedsl.play.views.log import step_in_words
from racedsl.play.views.rules_help import look_up
from racedsl.runners.saving import SavedGame
from racedsl.runtime import views
from racedsl.runtime.records.seats import EVERYONE, THE_GM, Viewer
from racedsl_app.terminal.prompts import Prompter
from racedsl_app.terminal.shared_screen import SharedScreen
from racedsl_print.job import Job
from racedsl_print.kit import documents

CAST = """
ladder Role: Loyal, Traitor
team
  Role: Role, secret
  Stash: number, starting at 700, secret
  Score: number, starting at 0
extend team whose Role is Traitor
  Bombs: track from 2 down to 0
shared
  Trap: yes or no, starting at yes, hidden
  Code: number, starting at 0, hidden
ready team Ann
  Role is Loyal
ready team Bob
  Role is Traitor
ready team Cy
  Role is Loyal
check Dodge against Need
  roll 1d1
  target Need
when the round is 2: end the game
"""
ANN, BOB = (Viewer(frozenset([name])) for name in ("Ann", "Bob"))
ALL = ("Ann", "Bob", "Cy")


def begun(rules, people=(), *, real=False, choices=None):
    ruleset = game(CAST + rules, choices)
    setup = setup_for(ruleset, people=people, strategy="random")
    session = Session(SavedGame(ruleset, with_real_dice(setup) if real else setup), pauses=True)
    session.start()
    return session


def in_each_turn(*steps):
    return "each round\n  each team in turn\n" + "".join(f"    {step}\n" for step in steps)


def told(rules, viewer=EVERYONE):
    return log(begun(rules), viewer)[1:]


def test_a_roll_is_as_secret_as_the_stat_that_takes_it():
    rules = "each round\n  set Code to 1d1\n  each team whose Role is Loyal: set Stash to 2d1"
    assert told(rules) == []
    assert told(rules, ANN) == ["Ann", "2d1 rolls [1, 1] = 2", "Stash 700 → 2"]
    assert "1d1 rolls 1" in told(rules, THE_GM)


def test_a_pick_is_as_secret_as_what_is_done_with_it():
    picked = "each round\n  pick Mole at random from the teams\n  add 1 to {} of Mole"
    assert told(picked.format("Stash")) == []
    assert "at random" in told(picked.format("Score"))[0]


def test_a_rule_is_secret_only_when_it_is_handed_a_secret():
    rules = "rule Try for Need: make Dodge against Need\n" + in_each_turn("Try for Stash", "Try for 5")
    assert [line for line in told(rules) if "700" in line] == []
    assert sum(line.startswith("Dodge") for line in told(rules)) == 3
    assert sum(line.startswith("Dodge") for line in told(rules, ANN)) == 4


def test_what_is_done_under_a_secret_is_seen_but_not_who_did_it():
    steps = "if Role is Traitor", '  say "A bang!"', "  subtract 1d1 from Score of (the first of the teams)"
    assert told(in_each_turn(*steps)) == ["A bang!", "Ann", "Score 0 → -1"]
    assert "1d1 rolls 1" in told(in_each_turn(*steps), BOB)


def test_revealing_a_victim_does_not_name_the_culprit():
    steps = "if Role is Traitor", "  pick Prey at random from the rivals", '  reveal "{Prey} is eaten."'
    [line] = told(in_each_turn(*steps))
    assert line.endswith("is eaten.")


def test_revealing_the_team_brings_its_steps_into_the_open():
    steps = "if Role is Traitor", '  reveal "{this team} turns on you!"', "  add 1d1 to Score"
    assert told(in_each_turn(*steps)) == ["Bob", "Bob turns on you!", "1d1 rolls 1", "Score 0 → 1"]


@pytest.mark.parametrize(("otherwise", "is_open"), [("Nothing.", True), ("A click.", False)])
def test_saying_that_a_hidden_thing_has_happened_brings_it_into_the_open(otherwise, is_open):
    steps = "if Trap", '  say "A click."', "  make Dodge against 1", f'otherwise: say "{otherwise}"'
    lines = told(in_each_turn(*steps))
    assert lines[:2] == ["Ann", "A click."]
    assert any(line.startswith("Dodge") for line in lines) == is_open


@pytest.mark.parametrize("way_out", ["skip the rest", "end the turn"])
def test_the_steps_after_a_secret_way_out_are_as_secret(way_out):
    rules = in_each_turn(f"if Role is Loyal: {way_out}", "roll 1d1 as Pips") + "  roll 2d1 as Dusk"
    assert told(rules) == ["Dusk: 2d1 rolls [1, 1] = 2"]


def test_a_secret_is_revealed_to_one_team():
    rules = in_each_turn('if Role is Loyal: reveal "{the teams whose Role is Traitor} lies." privately')
    assert (told(rules), told(rules, BOB), told(rules, ANN)) == ([], [], ["Ann", "Bob lies."])


def test_a_side_that_is_dealt_in_play_shows_on_its_own_sheet_alone():
    playing = begun(
        "setup: set Role of (the first of the teams) to Traitor\n" + in_each_turn("add 1 to Score")
    )
    bombs = playing.ruleset.team.fields["Bombs"]
    rows = {
        viewer: [views.stat(playing.game, viewer, team, bombs) for team in playing.game.teams]
        for viewer in (EVERYONE, ANN, THE_GM)
    }
    assert rows == {EVERYONE: ["?", "?", "?"], ANN: ["2", "?", "?"], THE_GM: ["2", "2", ""]}


NIGHT = """each round
  each team whose Role is Traitor
    choose Prey from the rivals
    subtract 1 from Score of Prey
"""


def test_everyone_is_called_on_before_anything_shows():
    session, calls = begun(NIGHT, ALL), []
    while session.open:
        [asked] = session.open
        calls.append((asked.seat, asked.question.name, log(session, EVERYONE)))
        say(session, "")
    assert calls == [
        ("Ann", "pause", ["Round 1"]),
        ("Bob", "Prey", ["Round 1"]),
        ("Cy", "pause", ["Round 1"]),
    ]
    assert log(session, EVERYONE) == ["Round 1", "Ann", "Score 0 → -1"]


def test_a_lone_person_and_a_script_are_spared_the_pauses():
    assert begun(NIGHT, ["Ann"]).over
    ruleset = game(CAST + NIGHT)
    session = Session(SavedGame(ruleset, setup_for(ruleset, people=ALL)))
    session.start()
    assert [(each.seat, each.question.name) for each in session.open] == [("Bob", "Prey")]
    say(session, "")
    assert session.over
    assert session.undo_latest().seat == "Bob"


def test_a_ruling_at_a_pause_replays_and_leaves_hints_working():
    session = begun(NIGHT + "  each team in turn: choose Pace from 1 to 2", ALL)
    gm(session, "note", "Thunder", "Everyone")
    say(session, "", "", "")
    assert len(session.hint(session.open[0].question)) == 2
    saved = SavedGame(session.ruleset, session.seating, session.history)
    assert chronicle_of(saved).broken is None


def test_real_dice_are_not_asked_for_where_that_would_tell():
    rules = in_each_turn("if Role is Traitor: add 1d6 to Stash", "add 1d8 to Stash")
    session, rolls = begun(rules, ALL, real=True), []
    say(session, "Go on")
    while session.open[0].question.name == "roll":
        rolls.append(
            (session.open[0].seat, str(session.open[0].question.dice), session.open[0].question.secret)
        )
        say(session, "3")
    assert rolls == [(name, "1d8", True) for name in ALL]


WHODUNIT = """
setting Vault = 8642
ladder Suspect: Butler, Maid, Colonel
extend shared
  Killer: Suspect, starting at Colonel, hidden
setup: set Code to Vault
each round
  each team in turn
    choose Guess as Butler, Maid or Colonel
    if Guess is Killer: end the game, won by this team
"""


def test_the_players_rules_give_no_hidden_value():
    session = begun(WHODUNIT, ALL, choices={"Vault": "1357"})

    def read(viewer):
        topics = (*look_up(session.game, viewer, "Killer"), *look_up(session.game, viewer, "Setting Up"))
        facts = chronicle_of(SavedGame(session.ruleset, session.seating), "Ann", viewer).facts
        return " ".join([*(str(each.entry) for each in topics), str(facts)])

    assert [word in read(THE_GM) for word in ("Colonel", "1357")] == [True, True]
    assert [word in read(ANN) for word in ("Colonel", "1357")] == [False, False]


@pytest.mark.parametrize(
    "rules",
    [
        WHODUNIT,
        WHODUNIT.replace("each round\n  each team in turn", "rule Ask for Truth (a Suspect)").replace(
            "is Killer", "is Truth"
        )
        + in_each_turn("Ask for Killer"),
    ],
    ids=["a starting value", "a parameter"],
)
def test_a_bot_guesses_no_better_than_chance(rules):
    session = begun(rules, ALL)
    question, guesses = session.open[0].question, []
    for seed in range(30):
        setup = setup_for(session.ruleset, seed)
        guesses.append(question.shown(Lookahead(session.ruleset, setup, 3000).answer([], question)))
    assert 3 <= guesses.count("Colonel") <= 18


def test_the_device_goes_to_everyone_when_one_may_have_news():
    rules = in_each_turn('if Role is Traitor: say "Psst." privately', "choose Pace from 1 to 2")
    session, prompter = begun(rules, ALL), MagicMock()
    device = SharedScreen(prompter, session, auto=False)
    while session.open:
        device.hand_to_whoever_answers(session.open[0])
        say(session, "")
    passes = [call.args[0] for call in prompter.pause.call_args_list if "Pass" in call.args[0]]
    assert passes == [f"Pass the device to {name}." for name in ALL]


def test_the_terminal_tells_what_set_up_says(racedsl, tmp_path):
    rules = 'setup\n  say "All aboard."\n  each team whose Role is Loyal: say "Trust nobody." privately\n'
    text = f'game "Train" for 3 teams{CAST}{rules}{in_each_turn("choose Pace from 1 to 2")}'
    (tmp_path / "train.race").write_text(text, encoding="utf-8")
    assert "All aboard." in racedsl("play", "train.race", "--auto").out
    before_the_question = racedsl("play", "train.race", typed="\n").out.split("Choose Pace")[0]
    assert before_the_question.count("Trust nobody.") == 1


def test_only_enter_opens_the_next_persons_screen():
    prompter = MagicMock(_read=MagicMock(side_effect=["undo", "?", ""]))
    Prompter.pause(prompter, "Pass the device to Bob.", "only I can see it")
    assert prompter._read.call_count == 3


def test_a_stat_that_was_just_revealed_is_no_secret_until_it_changes():
    steps = 'reveal "{this team} has {Stash}."', "if Stash is 700: add 1d1 to Score"
    assert told(in_each_turn(*steps)).count("1d1 rolls 1") == 3
    assert "1d1 rolls 1" not in told(in_each_turn(steps[0], "add Code to Stash", steps[1]))


def test_a_choice_stays_open_when_only_what_it_brings_is_private():
    lines = told(in_each_turn("choose Witness from the rivals", 'reveal "{Role of Witness}" privately'))
    assert sum(line.startswith("Witness: ") for line in lines) == 3


def test_a_secret_few_vote_among_the_others_and_learn_the_result():
    voters, others = "(the teams whose Role is Loyal)", "the teams whose Role is Traitor"
    rules = f"each round: vote among {voters} for Prey from {others}, ties going to the most Score"
    assert (told(rules), told(rules, BOB), told(rules, ANN)) == ([], [], ["Ann", "The vote is for Bob."])


def test_the_book_says_which_rolls_are_secret():
    ruleset = game(
        CAST + in_each_turn("make Dodge against Stash", "make Dodge against Code", "make Dodge against 1")
    )
    book = str(order_of_play(ruleset)[0])
    assert [book.count(each) for each in ("In secret, ", "With only the GM seeing", "Dodge")] == [1, 1, 3]


def test_hidden_values_of_spaces_and_cards_are_printed_for_the_gm_alone():
    ruleset = game("""
extend space
  Lock: number, usually 7, hidden
board Train, 3 spaces
  | Space | Name | Lock |
  | 1     | Van  | 1717 |
kind Clue
  Worth: number, hidden
deck Clues, each a Clue
  | Name  | Worth |
  | Glove | 1313  |
shared
  Pile: zone of Clue, starting with Clues, hidden
each round
  each team: move 1
  end the game""")
    printed = dict(documents(Job(ruleset, tuple(ruleset.usual_teams))))
    readers = {
        value: [each for each, html in printed.items() if f">{value}" in html] for value in (1717, 1313)
    }
    assert readers == {1717: ["gm"], 1313: ["gm"]}


def test_a_playtest_counts_the_stats_of_a_side_that_is_dealt():
    rules = "setup: set Role of (the first of the teams) to Traitor\n" + in_each_turn("add 1 to Score")
    assert "Bombs" in playtest(game(CAST + rules), 3).teams[0].stats


def test_a_vote_is_unseen_in_the_history_until_all_have_voted():
    session = begun(
        "each round: vote among the teams for Foe from the teams, ties going to the most Score", ALL
    )
    say(session, "Cy", seat="Ann")
    assert step_in_words(session.decisions[0], BOB) == ("Ann", "Foe: unseen")
    say(session, "Cy", "Cy")
    assert step_in_words(session.decisions[0], BOB) == ("Ann", "Foe: Cy")


def test_a_victim_who_is_revealed_acts_in_the_open_and_the_culprit_stays_unknown():
    lines = told("""
rule Die
  reveal "{this team} goes overboard."
after Die
  say "A wake for {this team}."
  choose Heir from the teams whose Score is 0
each round
  each team whose Role is Traitor
    let Victim = the first of the rivals
    for Victim: Die
    roll 1d1 as Getaway""")
    assert lines[:3] == ["Ann", "Ann goes overboard.", "A wake for Ann."]
    assert [line.split(":")[0] for line in lines[3:]] == ["Heir"]
