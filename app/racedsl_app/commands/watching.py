"""Does a job again whenever one of the files that it read is saved."""

import time
from collections.abc import Callable
from pathlib import Path

from racedsl.files.locating import Notice
from racedsl_app.messages import INTERRUPTED, say

_PAUSE = 0.2
# Many editors save by taking the file away and putting a new one in its place.
_PAUSES_FOR_A_MISSING_FILE = 5

_Stamp = tuple[int, int, int] | None


def watch(job: Callable[[Notice], object]) -> None:
    """Until Ctrl-C. The job must tell of each path before it reads it, and show its own faults."""
    stamps: dict[Path, _Stamp] = {}

    def notice(path: Path) -> None:
        stamps[path] = _stamp(path)

    try:
        while True:
            # A file stays watched while it is missing. A folder is watched only while a file is wanted in it.
            stamps = {
                path: _stamp(path) for path, stamp in stamps.items() if stamp is None or not path.is_dir()
            }
            job(notice)
            say("Watching for changes. Ctrl-C stops.", err=True)
            _wait_for_a_save(stamps)
            say(f"\n── {time.strftime('%H:%M:%S')} ".ljust(60, "─"), err=True)
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


def _wait_for_a_save(before: dict[Path, _Stamp]) -> None:
    """Returns once the files differ from before and have stopped changing."""
    last, still = before, 0
    while True:
        time.sleep(_PAUSE)
        now = {path: _stamp(path) for path in before}
        last, still = now, still + 1 if now == last else 0
        gone = any(before[path] and not now[path] for path in before)
        if now != before and still >= (_PAUSES_FOR_A_MISSING_FILE if gone else 1):
            return


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
