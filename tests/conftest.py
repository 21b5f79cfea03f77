import io
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from racedsl.files.grammar_cache import load_grammar
from racedsl_app.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
load_grammar()


@dataclass
class Run:
    status: int
    out: str
    err: str


@pytest.fixture
def racedsl(capsys, monkeypatch, tmp_path):
    """Run the command in an empty folder, with these lines piped to it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RACEDSL_DEBUG", "1")

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["racedsl", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """No test writes among the user's own saves."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: tmp_path / "data")
    return tmp_path / "data" / "saves"
