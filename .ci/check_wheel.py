"""Holds that a wheel's packages have every file that git tracks in them, and no other.

python check_wheel.py WHEEL
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]


def tracked_files() -> set[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return {
        f"{package}/{name}"
        for package, folder in project["tool"]["setuptools"]["package-dir"].items()
        for name in subprocess.check_output(
            ["git", "ls-files", "-z"], cwd=ROOT / folder, encoding="utf-8"
        ).split("\0")[:-1]
    }


def main(wheel: str) -> None:
    tracked = tracked_files()
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    wrongs = [
        *(f"The wheel lacks {name}" for name in sorted(tracked - packed)),
        *(f"The wheel has {name}, which git does not track" for name in sorted(packed - tracked)),
    ]
    if wrongs:
        sys.exit("\n".join(wrongs))
    print(f"The wheel has all {len(tracked)} files")


if __name__ == "__main__":
    main(*sys.argv[1:])
