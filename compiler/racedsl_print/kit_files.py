"""A kit as named files, and the folder that they are written to."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from racedsl.diagnostics.problems import pick_by_name
from racedsl.files.locating import game_name
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl_print.job import Job
from racedsl_print.kit import AIDS, CONTENTS, Document, Reader, documents
from racedsl_print.markup import with_fonts_inside
from racedsl_print.output.checksums import Form, sealed
from racedsl_print.output.files import OutputFiles
from racedsl_print.pdf.renderer import Renderer
from racedsl_print.typesetting.look import Look
from racedsl_print.typesetting.paper import PAPERS

_ONE_AT_A_TIME = Lock()
"""The server and the API's callers print from threads, and a Renderer swaps `sys.stdout` as it starts."""


class KitFile(NamedTuple):
    form: Form
    content: bytes


class Kit:
    """The files of one game's kit, or of the aids that were singled out of it."""

    def __init__(self, game: str, aids: Sequence[str] = ()) -> None:
        self.game, self.aids = game, aids
        self.stems = {
            reader: "-".join([game, *_name_parts(reader, aids)])
            for reader, contents in CONTENTS.items()
            if any(pages and name in (aids or AIDS) for name, pages in contents.items())
        }

    def file(self, reader: Reader, form: Form, content: bytes, page: str = "") -> dict[str, KitFile]:
        return {f"{self.stems[reader]}{page}.{form}": KitFile(form, sealed(content, form, self.game))}

    def web_page(self, document: Document) -> dict[str, KitFile]:
        return self.file(document.reader, "html", with_fonts_inside(document.html).encode())

    def may_have(self, name: str, form: Form) -> bool:
        page = r"-\d+" * (form == "png")
        return any(re.fullmatch(rf"{re.escape(stem)}{page}\.{form}", name) for stem in self.stems.values())


def _name_parts(reader: Reader, aids: Sequence[str]) -> list[str]:
    """An aid with a document of its own is in no other's name, so that no two documents get the same."""
    if reader == "players":
        return [name for name in aids if name not in CONTENTS]
    if reader == "gm":
        return [*(name for name in aids if name != "decks"), "gm"]
    return [reader]


class KitFolder:
    def __init__(self, folder: Path, kit: Kit, outputs: OutputFiles) -> None:
        self.folder, self.kit, self._outputs = folder, kit, outputs

    def write(self, files: Mapping[str, KitFile]) -> list[Path]:
        """Writes nothing if any is refused. Gives the stale files of this kit that it has removed."""
        self._outputs.require_free({self.folder / name: file.form for name, file in files.items()})
        for name, file in files.items():
            self._outputs.write(self.folder / name, *file)
        return [
            path
            for path in sorted(self.folder.iterdir())
            for form in {file.form for file in files.values()}
            if path.name not in files and self.kit.may_have(path.name, form)
            if self._outputs.remove_if_ours(path, form, self.kit.game)
        ]


def kit_of(ruleset: Ruleset, aids: Sequence[str] = ()) -> Kit:
    return Kit(game_name(Path(ruleset.sources[0].name)), aids)


def kit_files(job: Job, aids: Sequence[str] = (), *, pdf: bool) -> dict[str, KitFile]:
    """Made in this process."""
    kit, files = kit_of(job.ruleset, aids), dict[str, KitFile]()
    with _ONE_AT_A_TIME:
        renderer = Renderer() if pdf else None
        for each in documents(job, aids or AIDS):
            files |= (
                kit.file(each.reader, "pdf", renderer.print(each.html).pdf)
                if renderer
                else kit.web_page(each)
            )
    return files


def write_kit(
    ruleset: Ruleset, sheets: Sequence[Sheet], folder: Path, paper: str, only: Iterable[str], form: str
) -> list[Path]:
    named = {pick_by_name(name, AIDS, "aid") for name in ([only] if isinstance(only, str) else only)}
    job = Job(ruleset, sheets, Look(PAPERS[pick_by_name(paper, PAPERS, "paper")]))
    is_pdf = pick_by_name(form, ("pdf", "html"), "format") == "pdf"
    aids = [name for name in AIDS if name in named]
    files = kit_files(job, aids, pdf=is_pdf)
    KitFolder(folder, kit_of(ruleset, aids), OutputFiles("choose another folder")).write(files)
    return [folder / name for name in files]
