"""Workers that die, or are interrupted as they start."""

import json
import multiprocessing
import os
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest

from racedsl.playtest import processes
from racedsl_app.commands.progress import ProgressBar

ENDLESS = ["simulate", "pig", "-n", "99999999", "--jobs", "2", "--json", "--csv", "r.csv"]

SPAWNING = """
import multiprocessing, os, signal
from contextlib import suppress

if __name__ == "__main__":
    from racedsl_app.cli import main

    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method("spawn")
    main()
else:
    # The first worker to be half started does this.
    with suppress(FileExistsError), open("done", "x"):
        {}
"""


def test_a_dead_worker_gives_a_message_and_the_games_so_far(racedsl, monkeypatch, tmp_path):
    others, played = set(multiprocessing.active_children()), ProgressBar.played

    def kill_one(watch, games):
        if games and len(workers := set(multiprocessing.active_children()) - others) == 2:
            workers.pop().kill()
        return played(watch, games)

    monkeypatch.setattr(ProgressBar, "played", kill_one)
    run = racedsl(*ENDLESS)
    games = json.loads(run.out)["games"]
    assert run.status == 1 and f"has died, so the playtest stopped after {games:,} games" in run.err
    assert (tmp_path / "r.csv").exists() and set(multiprocessing.active_children()) <= others


@pytest.mark.skipif(os.name == "nt", reason="signals a process group")
@pytest.mark.parametrize(
    ("deed", "status", "message"),
    [("os.killpg(0, signal.SIGINT)", 130, "Stopped after"), ("os._exit(1)", 1, "has died")],
)
def test_trouble_while_workers_are_spawned(tmp_path, deed, status, message):
    (tmp_path / "start.py").write_text(SPAWNING.format(deed), "utf-8")
    command = [sys.executable, "start.py", *ENDLESS]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, start_new_session=True)
    assert (run.returncode, "Traceback" in run.stderr) == (status, False) and message in run.stderr
    assert json.loads(run.stdout)["games"] > 0


@pytest.mark.parametrize(("system", "started"), [("win32", 61), ("linux", 100)])
def test_windows_gets_at_most_61_workers(monkeypatch, system, started):
    made = Mock()
    monkeypatch.setattr(processes, "sys", Mock(platform=system))
    monkeypatch.setattr(multiprocessing, "Process", made)
    monkeypatch.setattr(multiprocessing, "Pipe", lambda: (Mock(), Mock()))
    with closing(processes.Workers(str)) as workers:
        workers.start(100)
    assert made.call_count == started
