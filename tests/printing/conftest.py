from pathlib import Path

import pypdfium2
import pytest

from racedsl.loading import load_game
from racedsl_print.job import Job
from racedsl_print.kit import kit_pdf
from racedsl_print.paper import PAPERS


class Roomy(dict):
    """A measurement by which everything fits, for tests that need no layout."""

    def __missing__(self, name):
        return (0, 0)


@pytest.fixture
def job_for():
    return lambda ruleset: Job(ruleset, ruleset.ready_teams, PAPERS["a4"], lambda html: Roomy())


@pytest.fixture
def page_texts():
    def texts(ruleset, aid, teams=(), paper="a4"):
        pages = pypdfium2.PdfDocument(kit_pdf(ruleset, teams, PAPERS[paper], [aid]).pdf)
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]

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
