"""A game that is killed, or whose disk fills, loses nothing that it has shown."""

import io
import re
import signal
import sys
import time
from collections import defaultdict
from functools import cache
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from racedsl.files.saves import read_save, whole_lines
from racedsl.play.views.chronicle import chronicle_of
from racedsl_app.cli import main
from racedsl_app.commands.play import resume

pytestmark = pytest.mark.usefixtures("rules_read_once")

SAVE = Path("game.save")
PEOPLE = {"danjiri": "1", "rally": "1", "fast-times": "1", "quadrigarium": "1, 2", "mass-battle": "1, 4"}
KILLS_A_GAME = 20
HABITS = ["", "", "", "/undo", "", "", "/note Rain", "", "", "/undo", "/redo", "", "", "/reroll", "", "", ""]


class Person(io.StringIO):
    """Notes what they type at each length of the save, and types the same whenever it is that long again."""

    def __init__(self, script=(), typed_at=None):
        super().__init__()
        self.script, self.typed_at = iter(script), defaultdict(list, typed_at or {})
        self.count_at = defaultdict(int)

    def readline(self):
        size = SAVE.stat().st_size if SAVE.exists() else 0
        if self.count_at[size] == len(self.typed_at[size]):
            self.typed_at[size].append(next(self.script, "/quit") + "\n")
        self.count_at[size] += 1
        return self.typed_at[size][self.count_at[size] - 1]


class Unbroken:
    def __init__(self, capsys, game):
        script = chain(["people", PEOPLE[game], ""], islice(cycle(HABITS), 2 * len(HABITS)), cycle([""]))
        person, arguments = Person(script), ["racedsl", "play", game, "--seed", "2", "--save", str(SAVE)]
        with patch.multiple(sys, stdin=person, argv=arguments), pytest.raises(SystemExit, match="0"):
            main()
        self.save, self.results, self.typed_at = (
            SAVE.read_bytes(),
            results(capsys.readouterr().out),
            person.typed_at,
        )
        # This leaves the rules read and compiled, for every child.
        resume(SAVE)
        self.opening = b"".join(self.save.splitlines(keepends=True)[:4])
        self.steps = steps_in(self.save)
        assert all(each in self.save for each in (b'"undo_to"', b'"ruling": "note"', b'"ruling": "reroll"'))

    def person(self):
        return Person(typed_at=self.typed_at)

    def require_saved(self, shown):
        """Gives the number of steps that were shown."""
        saved = SAVE.read_bytes()
        assert self.save.startswith(saved)
        steps = {each.strip() for each in re.split("\n| · ", shown)} & self.steps
        assert steps <= steps_in(saved)
        return len(steps)


def results(shown):
    return shown[shown.index("── Results") :]


def steps_in(save):
    """Every line of the log that this save can tell, with those that were later undone."""
    ends = [
        *(undo.start() for undo in re.finditer(b'{"(undo_to|rewrite_from|restore_from)"', save)),
        len(save),
    ]
    return set().union(*(_log_of(save[:end]) for end in ends))


@cache
def _log_of(save):
    told = chronicle_of(read_save(whole_lines(save), ""))
    lines = (line for chapter in told.chapters for passage in chapter.passages for line in passage.lines)
    # A line without a number may be on the board too.
    return {text for line in lines for text in (line.text, line.in_brief) if re.search(r"\d", text or "")}


@pytest.mark.parametrize("game", PEOPLE)
def test_a_game_that_is_killed_again_and_again_ends_as_an_unbroken_one(capsys, forked, game):
    unbroken, luck = Unbroken(capsys, game), Random(game)
    kills, steps_shown, sizes = 0, 0, set()
    SAVE.write_bytes(unbroken.opening)
    while kills < KILLS_A_GAME:
        if SAVE.read_bytes() == unbroken.save:
            SAVE.write_bytes(unbroken.opening)
        child = forked("resume", SAVE, typed=unbroken.person())
        # Nothing holds it up at a question, so it is at work whenever the signal comes.
        answers = luck.randint(1, 2 + len(unbroken.typed_at) // 10)
        shown = "".join(child.read_until("[Enter: ") for _ in range(answers))
        time.sleep(luck.uniform(0, 0.004))
        child.process.kill()
        status, rest = child.finish()
        assert status in (0, -signal.SIGKILL), rest
        steps_shown += unbroken.require_saved(shown + rest)
        kills += SAVE.read_bytes() != unbroken.save
        sizes.add(SAVE.stat().st_size)
    assert steps_shown > KILLS_A_GAME and len(sizes) > KILLS_A_GAME / 3
    assert results(forked("resume", SAVE, typed=unbroken.person()).finish()[1]) == unbroken.results
    assert SAVE.read_bytes() == unbroken.save


def room_for(size):
    resource = pytest.importorskip("resource")
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_stops_the_game_before_the_step_is_shown(capsys, forked):
    unbroken = Unbroken(capsys, "danjiri")
    SAVE.write_bytes(unbroken.opening)
    steps = (b'{"seat": ', b'{"dice"', b'{"undo_to"', b'{"ruling"', b'{"rewrite_from"', b'{"finished"')
    for start in sorted(unbroken.save.index(each, len(unbroken.opening)) for each in steps):
        status, shown = forked("resume", SAVE, typed=unbroken.person(), first=room_for(start + 5)).finish()
        assert status == 1
        assert 'I can\'t save to "game.save": file too large' in shown
        assert "racedsl resume game.save" in shown
        assert SAVE.read_bytes() == unbroken.save[:start]
        unbroken.require_saved(shown)
        assert shown.count("Undone") <= len(re.findall(b'"undo_to"|"restore_from"', SAVE.read_bytes()))
    assert results(forked("resume", SAVE).finish()[1]) == unbroken.results
    assert SAVE.read_bytes() == unbroken.save


def test_a_full_disk_leaves_no_half_made_save(forked):
    status, shown = forked("play", "fast-times", "--save", SAVE, typed="\n", first=room_for(100)).finish()
    assert status == 1
    assert 'I can\'t save to "game.save": file too large' in shown
    assert not SAVE.exists()
