import io
import multiprocessing
import os
import sys
from functools import cache
from pathlib import Path

import pytest

from racedsl.check.texts import load_texts
from racedsl.files import loading, saves
from racedsl_app.cli import main


@pytest.fixture
def rules_read_once(monkeypatch):
    """Reading a save's rules, and those that it came from, is most of the time that opening it takes."""
    read_game = loading.read_game
    saved = cache(lambda texts, choices, language: load_texts(dict(texts), dict(choices), language))
    on_disk = cache(lambda game, _content: read_game(game))
    monkeypatch.setattr(
        saves,
        "load_texts",
        lambda texts, choices, language: saved(tuple(texts.items()), tuple(choices.items()), language),
    )
    monkeypatch.setattr(
        loading, "read_game", lambda game, *_: on_disk(game, Path(game).is_file() and Path(game).read_bytes())
    )


class Forked:
    """The command in a process of its own, with both its outputs in one unbuffered pipe."""

    def __init__(self, *arguments, typed="", first=lambda: None):
        reading, writing = os.pipe()

        def run():
            sys.argv = ["racedsl", *map(str, arguments)]
            sys.stdin = io.StringIO(typed) if isinstance(typed, str) else typed
            sys.stdout = sys.stderr = io.TextIOWrapper(io.FileIO(writing, "w"), "utf-8", write_through=True)
            first()
            main()

        self.process = multiprocessing.get_context("fork").Process(target=run, daemon=True)
        self.process.start()
        os.close(writing)
        self.output = os.fdopen(reading, encoding="utf-8", errors="replace")

    def read_until(self, words):
        shown = ""
        while words not in shown and (line := self.output.readline()):
            shown += line
        return shown

    def finish(self):
        """Its status, and all that has not been read."""
        with self.output:
            shown = self.output.read()
        self.process.join()
        return self.process.exitcode, shown


@pytest.fixture
def forked(racedsl):
    if not hasattr(os, "fork"):
        pytest.skip("forks")
    return Forked
