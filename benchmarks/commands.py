"""Times whole commands as a user runs them, warm, beside importing their heaviest libraries."""

import os
import subprocess
import sys
import tempfile
import time

from racedsl.files.locating import bundled_games

RUNS = 5


def best_time(arguments: list[str], folder: str) -> float:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, check=True
        )
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    commands = ["--help", "odds 5k3 --tn 20"]
    for game in sys.argv[1:] or [path.stem for path in bundled_games()]:
        commands += [f"check {game}", f"play {game} --auto --seed 1", f"print {game}"]
    with tempfile.TemporaryDirectory() as folder:
        for library in ("lark", "weasyprint"):
            print(f"{best_time(['-c', f'import {library}'], folder):6.2f} s  import {library}")
        for command in commands:
            print(f"{best_time(['-m', 'racedsl_app', *command.split()], folder):6.2f} s  racedsl {command}")


if __name__ == "__main__":
    main()
