"""The print kit as one zip file."""

import io
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from zipfile import ZIP_DEFLATED, ZipFile

from racedsl.locating import game_name
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl_print.job import Job
from racedsl_print.kit import documents
from racedsl_print.look import Look
from racedsl_print.markup import with_fonts_inside
from racedsl_print.paper import Paper
from racedsl_print.press import NoPango, Press

_ONE_AT_A_TIME = Lock()


def zipped_kit(ruleset: Ruleset, sheets: Sequence[Sheet], paper: Paper) -> bytes:
    """PDFs, or web pages on a computer that can't make those."""
    name, content = game_name(Path(ruleset.sources[0].name)), io.BytesIO()
    with _ONE_AT_A_TIME, ZipFile(content, "w", ZIP_DEFLATED) as kit:
        made = list(documents(Job(ruleset, sheets, Look(paper))))
        try:
            press = Press()
            files = {f"{name}-{each.reader}.pdf": press.print(each.html).pdf for each in made}
        except NoPango:
            files = {f"{name}-{each.reader}.html": with_fonts_inside(each.html).encode() for each in made}
        for file, written in files.items():
            kit.writestr(file, written)
    return content.getvalue()
