"""Runs racedsl from this checkout, first installing it into .venv if need be.

python3 run.py play danjiri.race    any racedsl command
python3 run.py --tests              the tests, on all cores; or with further arguments, pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    stamp = VENV / f"installed{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print(f"Setting up {VENV}. This happens once.", file=sys.stderr)
    for command in (
        [sys.executable, "-m", "venv", str(VENV)],
        [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f".{extras}"],
    ):
        if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            sys.exit("Set-up failed, for the reason above.")
    stamp.write_text(wanted, "utf-8")


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("racedsl needs Python 3.11 or later.")
    testing = sys.argv[1:2] == ["--tests"]
    try:
        install("[dev]" if testing else "")
    except KeyboardInterrupt:
        sys.exit("\nSet-up was stopped. Run this again to finish it.")
    # Ctrl-C is the game's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    if testing:
        return subprocess.call([str(PYTHON), "-m", "pytest", *(sys.argv[2:] or ["-n", "auto"])], cwd=ROOT)
    # With -P, no file in the user's folder is taken for a module.
    return subprocess.call([str(PYTHON), "-P", "-m", "racedsl_app", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
