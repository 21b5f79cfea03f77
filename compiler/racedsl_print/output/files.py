"""Writes the files that a command makes afresh each time. Only our own unedited output is ever replaced."""

import os
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from racedsl.diagnostics.problems import Problem, WrongUsage, fault, listed
from racedsl.diagnostics.source import one_line
from racedsl_print.output.checksums import Form, is_intact

_MOST_NAMED = 6
_NOT_OURS = "may hold someone's own work"


class OutputFiles:
    def __init__(self, elsewhere: str, inputs: Iterable[Path | None] = ()) -> None:
        """`elsewhere` tells how to choose another place. `inputs` are the files that the command reads."""
        self._elsewhere, self._inputs = elsewhere, list(filter(None, inputs))

    def require_free(self, paths: Mapping[Path, Form]) -> None:
        """Names all that are in the way at once. It also makes their folders."""
        in_the_way: defaultdict[str, list[str]] = defaultdict(list)
        for path, form in paths.items():
            with self._explaining(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                if why := self._why_kept(path, form):
                    in_the_way[why].append(f'"{one_line(path)}"')
        if in_the_way:
            raise WrongUsage(*(self._refusal(names, why) for why, names in in_the_way.items()))

    def _refusal(self, names: list[str], why: str) -> Problem:
        more = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
        title = f"I won't write over {listed(names[:_MOST_NAMED] + more, 'or')}, which {why}"
        rule = f"I replace only my own output, unedited: move {'them' if names[1:] else 'it'} away, or "
        return Problem(title, hint=rule * (why == _NOT_OURS) + self._elsewhere)

    def write(self, path: Path, form: Form, content: bytes) -> None:
        """`content` is sealed already. A write that fails leaves the earlier file whole."""
        self.require_free({path: form})
        with self._explaining(path):
            target = path.resolve()
            draft = target.with_name(f".racedsl-{secrets.token_hex(4)}")
            try:
                draft.write_bytes(content)
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)

    def remove_if_ours(self, path: Path, form: Form, game: str) -> bool:
        with suppress(OSError):
            if not self._why_kept(path, form, game) and path.stat().st_size:
                path.unlink()
                return True
        return False

    def _why_kept(self, path: Path, form: Form, game: str | None = None) -> str:
        if not path.exists():
            return ""
        if any(each.exists() and path.samefile(each) for each in self._inputs):
            return "this command reads"
        if not path.is_file():
            return "I can't replace with an ordinary file"
        if not os.access(path, os.W_OK):
            return "I may only read"
        if not (content := path.read_bytes()) or is_intact(content, form, game):
            return ""
        return _NOT_OURS

    @contextmanager
    def _explaining(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (FileExistsError, NotADirectoryError):
            title = f'I can\'t write "{one_line(path)}": a file is in the way of that folder'
            raise fault(title, hint=self._elsewhere) from None
        except OSError as error:
            title = f'I can\'t write "{one_line(path)}": {(error.strerror or str(error)).lower()}'
            raise fault(title, hint=f"{self._elsewhere}, or close the file if it is open") from None
