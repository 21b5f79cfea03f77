import io
import sys
from dataclasses import dataclass

import pytest

from racedsl_app.cli import main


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
