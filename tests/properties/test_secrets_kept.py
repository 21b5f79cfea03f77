"""Two games that differ only in secrets look the same to whoever may not know them, at every outlet."""

import re
from collections import Counter
from itertools import groupby
from random import Random
from unittest.mock import MagicMock

import pytest

from helpers import setup_for
from properties.secret_invention import LEAKS, TABLE, TURN, invent
from racedsl.check.texts import load_texts
from racedsl.diagnostics.problems import Fault
from racedsl.files.save_files import SaveFile
from racedsl.lookahead.search import Lookahead
from racedsl.play.gm.menu import choose_a_decision
from racedsl.play.views.chronicle import chronicle_of
from racedsl.play.views.rules_help import rulebook_for
from racedsl.runners.journalled import JournalledGame
from racedsl.runners.saving import SavedGame
from racedsl.runtime.records.seats import EVERYONE, Viewer
from racedsl_app.browser.host import Host
from racedsl_app.browser.keys import THE_SCREENS, Role
from racedsl_app.browser.pages import RolePage
from racedsl_app.terminal.shared_screen import SharedScreen
from racedsl_print.job import Job
from racedsl_print.kit import documents

ANN = Viewer(frozenset(["Ann"]))


class World:
    """Ann's luck and answers, and all that is open, are the same in every world. The rest differ."""

    def __init__(self, number):
        self.number, self.counts = number, Counter()

    def luck_for(self, question):
        team = question.team and question.team.name
        is_open = str(getattr(question, "dice", "")) == "1d6" or question.name.startswith("Open")
        is_open |= question.name == "action" and not question.secret
        key = (team, question.name, "open" if is_open else "own" if team == "Ann" else self.number)
        self.counts[key] += 1
        return Random(f"{key} {self.counts[key]}")


def without_repeats(states):
    return [state for state, _ in groupby(states)]


def seen_in(text, number, folder, monkeypatch, people):
    """All that Ann, or a passer-by, is shown in the course of a game."""
    ruleset, world = load_texts({"game.race": text}), World(number)
    monkeypatch.setattr(JournalledGame, "luck", lambda _, asked: asked.at_random(world.luck_for(asked)))
    setup, host = setup_for(ruleset, people=people), Host(None, None, None)
    host.open(SaveFile.create(folder / f"{number}.save", ruleset, setup), SavedGame(ruleset, setup))
    session, prompter = host.session, MagicMock()
    device, seen = SharedScreen(prompter, session, auto=False), {"pages": [], "hints": [], "history": []}
    while True:
        pages = (RolePage(host, role, "").regions() for role in (Role("seat", "Ann"), THE_SCREENS))
        # Tickets are signed, and so tell nothing.
        seen["pages"].append(re.sub(r'(ticket="|wording="|ticket" value=")[^"]*', "", str(list(pages))))
        if not session.open:
            break
        # Of those who answer at once, each is done before the next begins.
        asked = session.open[0]
        device.catch_up()
        device.hand_to_whoever_answers(asked)
        if asked.seat == "Ann" and not seen["hints"] and asked.question.name == "action":
            tried = Lookahead(ruleset, setup, 3000).weigh(session.history.journal, asked.question)
            # How many games fit in its time may differ.
            seen["hints"] += [
                (each.written, each.wins[:5]) for each in sorted(tried, key=lambda each: each.written)
            ]
        session.answer(asked, asked.question.at_random(world.luck_for(asked.question)))
    host.close()
    assert session.over, session.broken
    saved = SavedGame(ruleset, setup, session.history)
    asker = MagicMock(one=lambda _, told: seen["history"].extend(told.values()))
    monkeypatch.setattr("racedsl.play.gm.menu.MOST_STEPS_LISTED", 999)
    choose_a_decision(asker, session, EVERYONE)
    return seen | {
        "pages": without_repeats(seen["pages"]),
        "passing": [call.args[0] for call in prompter.pause.call_args_list if "Pass" in call.args[0]],
        "rules": [str(topic) for topic in map(_words, rulebook_for(session.game, ANN).values())],
        "replays": [_told(chronicle_of(saved, "Ann", viewer)) for viewer in (ANN, EVERYONE)],
    }


def lines_of(seen):
    return re.split(r"\\n|(?=Passage\()", str(seen))


def _words(topic):
    return str(topic.entry), topic.rows


def _told(chronicle):
    return chronicle.facts, chronicle.seats, chronicle.chapters, chronicle.ending, chronicle.results


@pytest.mark.parametrize("form", [*TURN, *TABLE])
def test_a_game_looks_the_same_whatever_its_secrets(form, tmp_path, monkeypatch):
    luck = Random(form)
    people = luck.choice([("Ann", "Bob", "Cy")] * 3 + [("Ann",)])
    texts = invent(luck, form)
    one, other = (seen_in(text, number, tmp_path, monkeypatch, people) for number, text in enumerate(texts))
    assert one["hints"]
    for outlet in one:
        assert lines_of(one[outlet]) == lines_of(other[outlet]), f"in the {outlet} of\n{texts[0]}"


@pytest.mark.parametrize("form", LEAKS)
def test_a_step_that_would_show_a_secret_is_refused(form):
    with pytest.raises(Fault, match="would show a secret"):
        load_texts({"game.race": invent(Random(form), form)[0]})


@pytest.mark.parametrize("seed", range(2))
def test_the_players_print_the_same_whatever_the_secrets(seed):
    def printed(text):
        ruleset = load_texts({"game.race": text})
        return dict(documents(Job(ruleset, tuple(ruleset.ready_teams))))

    one, other = map(printed, invent(Random(seed), TURN[seed]))
    assert one.pop("gm") != other.pop("gm")
    assert [reader for reader in one if one[reader] != other[reader]] == []
