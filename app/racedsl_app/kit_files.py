"""Writes a kit's documents to a folder, and says what it wrote."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from racedsl.problems import Problem, counted, fault, listed
from racedsl.source import one_line
from racedsl_app.messages import say, show_problems
from racedsl_print.kit import Document
from racedsl_print.kit_files import file_stem
from racedsl_print.markup import with_fonts_inside
from racedsl_print.press import NoPango, pictures_of
from racedsl_print.pressroom import Pressroom

_MOST_NAMED = 8
_PURPOSES = {
    "players": "for the players",
    "rulebook": "for everyone",
    "gm": "for the GM alone",
    "decks": "the cards",
    "decks-gm": "the GM's cards",
}


@dataclass
class KitFiles:
    folder: Path
    name: Sequence[str]
    """The game's, then those of any aids that were singled out."""
    formats: Sequence[str]
    insist: bool
    """The formats were asked for, so that another will not do."""

    def write(self, documents: Iterable[Document], room: Pressroom) -> None:
        needs_pdf = self.formats != ["html"]
        under_way = [(each, room.print(each.html) if needs_pdf else None) for each in documents]
        try:
            printed = [(document, job.result() if job else None) for document, job in under_way]
        except NoPango as lacking:
            self._write_without_pango([document for document, _ in under_way], lacking.problems[0])
            return
        for document, pages in printed:
            if "html" in self.formats:
                self._write_html(document)
            if pages and "pdf" in self.formats:
                path = self._save(document, ".pdf", pages.pdf)
                self._say(f"{path} ({counted(pages.pages, 'page')})", document)
            if pages and "png" in self.formats:
                digits = len(str(pages.pages))
                pictures = enumerate(pictures_of(pages.pdf), 1)
                paths = [self._save(document, f"-{number:0{digits}}.png", png) for number, png in pictures]
                self._say(" to ".join(dict.fromkeys((paths[0], paths[-1]))), document)
        if missing := list(dict.fromkeys(each for _, pages in printed if pages for each in pages.missing)):
            say(_missing_note(missing), err=True)

    def _write_without_pango(self, documents: Sequence[Document], lack: Problem) -> None:
        for document in documents:
            self._write_html(document)
        title = f"{lack.title}. I wrote web pages instead: open each in a browser, and print it at 100%"
        if self.insist:
            raise fault(title, hint=lack.hint)
        show_problems([Problem(title, hint=lack.hint, severity="warning")])

    def _write_html(self, document: Document) -> None:
        self._say(self._save(document, ".html", with_fonts_inside(document.html).encode()), document)

    def _say(self, written: str, document: Document) -> None:
        say(f"Wrote {written}, {_PURPOSES[document.reader]}.")

    def _save(self, document: Document, ending: str, content: bytes) -> str:
        game, *aids = self.name
        path = self.folder / (file_stem(game, aids, document.reader) + ending)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
            reason = (
                "a file is in the way of that folder"
                if in_the_way
                else (error.strerror or "it failed").lower()
            )
            hint = "choose another folder with -o" + (
                "" if in_the_way else ", or close the file if it is open"
            )
            raise fault(f'I can\'t write "{path}": {reason}', hint=hint) from None
        return one_line(path)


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
