"""Writes a kit's documents to a folder, and says what it wrote."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from typing import NamedTuple

from racedsl.diagnostics.problems import Problem, counted, fault, listed
from racedsl.diagnostics.source import one_line
from racedsl_app.messages import say, show_problems
from racedsl_print.kit import Document, Reader
from racedsl_print.kit_files import KitFile, KitFolder
from racedsl_print.output.checksums import Form
from racedsl_print.pdf.pool import PdfPool
from racedsl_print.pdf.renderer import NoPango, RenderedPdf, pictures_of

_MOST_NAMED = 8
_PURPOSES = {
    "players": "for the players",
    "rulebook": "for everyone",
    "gm": "for the GM alone",
    "decks": "the cards",
    "decks-gm": "the GM's cards",
}


class _Written(NamedTuple):
    """One document in one format."""

    reader: Reader
    files: dict[str, KitFile]
    note: str = ""


@dataclass
class KitWriter:
    place: KitFolder
    formats: Sequence[Form]
    insist: bool
    """The formats were asked for, so that another will not do."""

    def write(self, documents: Iterable[Document], pool: PdfPool) -> None:
        needs_pdf = self.formats != ["html"]
        try:
            under_way = [(each, pool.print(each.html) if needs_pdf else None) for each in documents]
            printed = [(document, job.result() if job else None) for document, job in under_way]
        except NoPango as lacking:
            self._write_without_pango([document for document, _ in under_way], lacking.problems[0])
            return
        except BrokenExecutor:
            hint = "the computer may be short of memory; try again, or print fewer aids at once with --only"
            raise fault("a process that was making the PDFs has died", hint=hint) from None
        self._save([each for document, pages in printed for each in self._in_each_format(document, pages)])
        if warnings := list(dict.fromkeys(each for _, pages in printed if pages for each in pages.warnings)):
            show_problems(warnings)
        if missing := list(dict.fromkeys(each for _, pages in printed if pages for each in pages.missing)):
            say(_missing_note(missing), err=True)

    def _in_each_format(self, document: Document, pages: RenderedPdf | None) -> Iterator[_Written]:
        kit, reader = self.place.kit, document.reader
        if "html" in self.formats:
            yield _Written(reader, kit.web_page(document))
        if pages and "pdf" in self.formats:
            yield _Written(reader, kit.file(reader, "pdf", pages.pdf), f" ({counted(pages.pages, 'page')})")
        if pages and "png" in self.formats:
            pictures: dict[str, KitFile] = {}
            for number, png in enumerate(pictures_of(pages.pdf), 1):
                pictures |= kit.file(reader, "png", png, f"-{number:0{len(str(pages.pages))}}")
            yield _Written(reader, pictures)

    def _write_without_pango(self, documents: Sequence[Document], lack: Problem) -> None:
        self._save([_Written(each.reader, self.place.kit.web_page(each)) for each in documents])
        title = f"{lack.title}. I wrote web pages instead: open each in a browser, and print it at 100%"
        if self.insist:
            raise fault(title, hint=lack.hint)
        show_problems([Problem(title, hint=lack.hint, severity="warning")])

    def _save(self, written: Sequence[_Written]) -> None:
        """All is written before anything is said, since whoever reads our output may have gone."""
        removed = self.place.write({name: file for each in written for name, file in each.files.items()})
        for reader, files, note in written:
            paths = [one_line(self.place.folder / name) for name in files]
            say(f"Wrote {' to '.join(dict.fromkeys((paths[0], paths[-1])))}{note}, {_PURPOSES[reader]}.")
        if removed:
            say(f"Removed {counted(len(removed), 'file')} that this kit no longer has.")


def _missing_note(characters: Sequence[str]) -> str:
    named = [f"{each} (U+{ord(each):04X})" for each in characters[:_MOST_NAMED]]
    if more := len(characters) - len(named):
        named.append(f"{more} more")
    script = unicodedata.name(characters[0], "?").split()[0]
    font = (
        "Noto Sans CJK" if script in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL") else "one of the Noto family"
    )
    them = "it" if len(characters) == 1 else "them"
    return (
        f"warning: no font on this computer has {listed(named, 'or')}, so the PDF lacks {them}.\n"
        f"  = install a font that does, such as {font}, and print again"
    )
