"""The print kit as one zip file."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from racedsl_print.job import Job
from racedsl_print.kit_files import kit_files
from racedsl_print.pdf.renderer import NoPango


def zipped_kit(job: Job) -> bytes:
    """PDFs, or web pages on a computer that can't make those."""
    try:
        files = kit_files(job, pdf=True)
    except NoPango:
        files = kit_files(job, pdf=False)
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as kit:
        for name, written in files.items():
            kit.writestr(name, written.content)
    return content.getvalue()
