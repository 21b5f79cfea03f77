from pathlib import Path

import pypdfium2
import pytest

from racedsl.files.loading import load_game
from racedsl_print.job import Job
from racedsl_print.kit import documents
from racedsl_print.pdf.renderer import Renderer
from racedsl_print.typesetting.look import Look
from racedsl_print.typesetting.paper import PAPERS


@pytest.fixture
def job_for():
    return lambda ruleset, **look: Job(ruleset, ruleset.ready_teams, Look(**look))


@pytest.fixture(scope="session")
def renderer():
    return Renderer()


@pytest.fixture
def pdf_of(renderer):
    def pdf(ruleset, aid, teams=(), paper="a4", reader=None, **look):
        """With no reader, the first document that the aid is in."""
        job = Job(ruleset, teams, Look(PAPERS[paper], **look))
        html = next(each.html for each in documents(job, [aid]) if reader in (None, each.reader))
        return pypdfium2.PdfDocument(renderer.print(html).pdf)

    return pdf


@pytest.fixture
def page_texts(pdf_of):
    def texts(*arguments, **options):
        return [
            " ".join(page.get_textpage().get_text_range().split()) for page in pdf_of(*arguments, **options)
        ]

    return texts


@pytest.fixture
def orchard_file():
    return str(Path(__file__).parents[1] / "english" / "orchard.race")


@pytest.fixture
def market(orchard_file):
    return load_game(str(Path(orchard_file).with_name("market.race")))


@pytest.fixture
def orchard(orchard_file):
    return load_game(orchard_file)
