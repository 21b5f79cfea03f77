"""A reroll keeps what the GM did after the roll, and every undo can be redone."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from helpers import game, setup_for
from play.sessions import any_reply, gm, log, menu, say, started, state, with_real_dice
from racedsl import load
from racedsl.files.loading import load_game
from racedsl.files.save_files import SaveFile
from racedsl.play.gm.menu import GmMenu
from racedsl.play.session import Session
from racedsl.play.views.menus import Cancelled, read_reply
from racedsl.runtime.records.rulings import Note

MULES = game("""
    team
      Miles: tally
      Hay: number, starting at 3
    action Walk: add 1d1000 to Miles
    action Rest: add 1 to Hay
    action Bolt
      roll d2 as Coin
      if Coin is 2: end the game
    GM action Cheer
      only if total Miles of the teams is above 500
      say "Hurrah!"
    each round
      each team in turn: choose Walk, Rest or Bolt
    rank the teams by the most Miles
""")


def stat(session, name):
    return int(state(session)["stats"][name])


def reroll(session, *lines, which="1"):
    """Gives the prompts that followed the choice of a roll."""
    left, prompts = ["reroll", which, *lines], []

    def ask(question):
        prompts.append(question.prompt)
        return read_reply(question, left.pop(0), question.usual())

    GmMenu(session, ask).run()
    assert left == []
    return prompts[2:]


def test_a_later_note_and_ruling_stay_and_undo_brings_the_old_roll_back():
    session = started(MULES)
    say(session, "walk")
    gm(session, "note", "Mud", "")
    gm(session, "stat", "blue", "hay", "9")
    before, miles = log(session), stat(session, "Miles of Red")
    assert reroll(session) == []
    assert "GM: Note: Mud" in log(session) and stat(session, "Hay of Blue") == 9
    assert stat(session, "Miles of Red") != miles
    session.undo_latest()
    assert log(session) == before


def test_a_change_to_a_stat_counts_from_the_new_roll():
    session = started(MULES)
    say(session, "walk")
    gm(session, "stat", "red", "miles", "+5")
    reroll(session)
    assert stat(session, "Miles of Red") == int(session.chances[0].reply) + 5


def test_a_judged_roll_stays_as_it_fell():
    session = started(MULES)
    say(session, "walk")
    gm(session, "judge", "blue", "A leap", "1d1000", "")
    judged = log(session)[-3:]
    reroll(session, which="2")
    assert log(session)[-3:] == judged


def test_real_dice_are_rolled_again_before_the_rulings_are_made_again():
    session = started(MULES, real=True)
    say(session, "walk", "100")
    gm(session, "stat", "red", "miles", "50")
    assert reroll(session, "300") == ["Red: Roll 1d1000."]
    assert (stat(session, "Miles of Red"), session.chances[0].reply) == (50, "300")


def test_what_cannot_stay_is_named_first_and_undo_restores_it():
    session = started(MULES, real=True)
    say(session, "walk", "900")
    gm(session, "cheer")
    say(session, "rest")
    before = log(session)
    assert reroll(session, "7", "leave")[-1] == "What came later and can't stay: GM: Cheer; Blue: Rest."
    assert log(session) == before
    reroll(session, "7", "reroll")
    assert "Hurrah!" not in log(session) and menu(session).whose == "Blue"
    session.undo_latest()
    assert log(session) == before


def test_a_note_stays_even_if_the_new_roll_ends_the_game():
    session = started(MULES, real=True)
    say(session, "bolt", "1")
    gm(session, "note", "Close", "")
    before = log(session)
    reroll(session, "2")
    assert session.over and "GM: Note: Close" in log(session)
    session.undo_latest()
    assert log(session) == before


def test_a_reroll_and_a_note_are_both_redone():
    session = started(MULES)
    say(session, "walk")
    reroll(session)
    gm(session, "note", "Mud", "")
    before = log(session)
    for step in (session.undo_latest, session.undo_latest, session.redo, session.redo):
        step()
    assert (log(session), session.can_redo) == (before, False)


def test_the_api_redoes_too():
    with load("pig").play(["First Player"], seed=1) as table:
        table.answer(table.questions[0])
        before = table.log()
        table.undo()
        assert table.log() != before
        table.redo()
        assert table.log() == before


def notes_in(session):
    return [entry for entry in session.history.journal if isinstance(entry, Note)]


def decide(session, luck):
    """An answer, a ruling or a reroll. False if it was given up half way."""
    ticket, notes, share = session.ticket(), notes_in(session), luck.random()
    items = {each.label: each for each in GmMenu(session, lambda asked: any_reply(asked, luck)).items()}
    with suppress(Cancelled):
        if share < 0.2 and "Reroll" in items:
            items["Reroll"].do()
            assert notes_in(session) == notes
        elif share < 0.3 and session.open:
            session.rule(Note(f"Note {share}", False))
        elif share < 0.55 and session.open:
            luck.choice(list(items.values())).do()
        elif session.open:
            asked = luck.choice(session.open)
            session.answer(asked, asked.question.at_random(luck))
    return session.ticket() != ticket


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["danjiri", "mass-battle", "quadrigarium", "rally", "clocks", "chutes"])
def test_undo_and_redo_move_along_the_very_states_that_the_table_saw(name, seed, tmp_path):
    ruleset, luck = load_game(name), Random(f"{name} {seed}")
    teams = ruleset.usual_teams
    setup = setup_for(ruleset, seed, [each.name for each in teams[: 1 + seed // 2]], "random", teams)
    setup = with_real_dice(setup) if seed % 2 else setup
    save = SaveFile.create(tmp_path / "a", ruleset, setup)
    session = started(ruleset, setup=setup, save=save)

    def now():
        return list(session.history.journal), state(session), log(session)

    past, future = [now()], []
    for _ in range(60):
        share, count = luck.random(), luck.choice([1, 1, 2, 4])
        if share < 0.15:
            session.undo_latest(count)
            future += [past.pop() for _ in range(min(count, len(past) - 1))]
        elif share < 0.18 and session.decisions:
            session.undo(luck.choice(session.decisions[-6:]))
            while past[-1] != now():
                future.append(past.pop())
        elif share < 0.35 and future:
            session.redo(count)
            past += [future.pop() for _ in range(min(count, len(future)))]
        elif 0.35 < share < 0.42:
            save.close()
            save, saved = SaveFile.open(tmp_path / "a")
            session = Session(replace(saved, ruleset=ruleset, setup=setup), save)
            session.start()
        elif decide(session, luck):
            past.append(now())
            # To do by hand what was undone is to redo it.
            future = future[:-1] if future and future[-1] == past[-1] else []
        assert now() == past[-1]
        assert session.can_redo == bool(future)
    save.close()
