"""Worker processes that can be stopped at once, and whose death is noticed.

`multiprocessing.Pool` waits for ever for a dead worker's task, and `ProcessPoolExecutor` can't stop one.
"""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

# Windows waits on at most 63 things at once. Python's own pools stop at 61 for that reason.
_MOST_ON_WINDOWS = 61
# With its next task in hand, a worker never waits for us.
_TASKS_EACH = 2


class WorkerDied(Exception):
    pass


def most_workers(wanted: int) -> int:
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


class Workers(Generic[Task, Result]):
    def __init__(self, work: Callable[[Task], Result]) -> None:
        self._work = work
        self._processes: list[multiprocessing.Process] = []
        self._under_way: dict[Connection, int] = {}

    def start(self, count: int) -> None:
        is_forked = multiprocessing.get_start_method() == "fork"
        with _ctrl_c_held(is_forked):
            for _ in range(most_workers(count)):
                ours, theirs = multiprocessing.Pipe()
                process = multiprocessing.Process(
                    target=_serve, args=(theirs, self._work if is_forked else None), daemon=True
                )
                process.start()
                theirs.close()
                self._processes.append(process)
                self._under_way[ours] = 0
        # As an argument, a large one would make `start` hang if its worker died before reading it.
        for line in () if is_forked else self._under_way:
            with _noticing_death():
                line.send(self._work)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        for process, line in zip(self._processes, self._under_way, strict=False):
            process.join()
            line.close()

    @property
    def have_room(self) -> bool:
        return min(self._under_way.values()) < _TASKS_EACH

    @property
    def are_busy(self) -> bool:
        return any(self._under_way.values())

    def give(self, task: Task) -> None:
        line = min(self._under_way, key=self._under_way.__getitem__)
        with _noticing_death():
            line.send(task)
        self._under_way[line] += 1

    def results(self, timeout: float) -> Iterator[Result]:
        """Those that are ready within so many seconds."""
        ready = wait(list(self._under_way), timeout)
        for line in (each for each in self._under_way if each in ready):
            with _noticing_death():
                result = line.recv()
            if isinstance(result, Exception):
                raise result
            self._under_way[line] -= 1
            yield result


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise WorkerDied from None


@contextmanager
def _ctrl_c_held(is_forked: bool) -> Iterator[None]:
    """A new process inherits this, so Ctrl-C can't break into its imports. We get ours afterwards."""
    if sys.platform == "win32":
        yield
        return
    if not is_forked:
        # It would be started with the first worker, and starting it lets Ctrl-C in again.
        resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(line: Connection, work: Callable[[Task], object] | None) -> None:
    # Ctrl-C is for the process that reports.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent
    with suppress(EOFError, OSError):
        do: Callable[[Task], object] = work or line.recv()
        while parent.sentinel not in wait([line, parent.sentinel]):
            task = line.recv()
            try:
                result = do(task)
            except Exception as error:
                result = error
            line.send(result)
