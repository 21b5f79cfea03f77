"""What the renderer says it had to leave out."""

import pytest

from helpers import game
from racedsl_print.kit import documents


@pytest.fixture
def warnings(renderer, job_for):
    ruleset = game("team\n  Wear: tally")
    return lambda css: (
        renderer.print(next(iter(documents(job_for(ruleset, css=css), ["sheets"]))).html).warnings
    )


def test_each_refused_file_and_unknown_property_is_told_once(warnings):
    imported, picture, misspelt = warnings(
        '@import "house rules.css";\nbody, h1 { background: url(crest.png); colr: red }'
    )
    assert imported.title == 'your styles ask for "house rules.css", which I left out'
    assert picture.title == 'your styles ask for "crest.png", which I left out'
    assert "colr" in misspelt.hint and misspelt.severity == "warning"
    assert warnings("h1 { color: var(--accent) }") == ()


def test_a_character_that_no_font_has_is_named_for_its_own_document(renderer):
    printed = renderer.print("<p>a\U0010fffd")
    assert (printed.missing, printed.warnings) == (("\U0010fffd",), ())
    assert renderer.print("<p>a").missing == ()
