"""Follows the docs as a reader would. tests/language/test_manual.py runs the language's own page."""

import re
import shlex
from pathlib import Path

import pytest

from helpers import RULESETS

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def blocks(page):
    return re.findall(r"^```([^\n]*)\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def words(text):
    return " ".join(text.split())


def run_session(racedsl, session, status=0):
    """Each command must show the lines that follow it, in order, among any others."""
    for command, shown in re.findall(r"^\$ racedsl (.*)\n((?:[^$\n].*\n|\n)*)", session, re.MULTILINE):
        run = racedsl(*shlex.split(command), typed="\n")
        assert run.status == status, run.err
        output = words(run.out + run.err)
        for line in map(words, shown.splitlines()):
            assert line in output, f"{command} does not show: {line}\n{run.out}{run.err}"
            output = output.partition(line)[2] if line else output
        assert "warning:" not in run.err


def test_the_tutorial_from_first_line_to_last(racedsl, tmp_path):
    declarations, mistake = {}, ""
    for sort, text in blocks("tutorial.md"):
        if sort == "race":
            # A declaration that is shown again takes the place of the first.
            declarations |= {each.split("\n")[0]: each for each in text.strip().split("\n\n")}
        elif sort == "race mistake":
            mistake = text
        else:
            (tmp_path / "geese.race").write_text("\n\n".join([*declarations.values(), mistake]), "utf-8")
            run_session(racedsl, text, status=1 if mistake else 0)
            mistake = ""
    run_session(racedsl, "$ racedsl check geese.race\nno problems\n$ racedsl new geese.race --roster\n")
    assert (tmp_path / "output/geese.pdf").stat().st_size > 10_000


@pytest.mark.parametrize("page", sorted(PAGES.keys() - {"tutorial.md", "language.md"}))
def test_other_pages_show_real_commands_and_real_rules(racedsl, page):
    bundled = "".join(path.read_text("utf-8") for path in RULESETS.rglob("*.race"))
    for sort, text in blocks(page):
        assert sort != "race" or text in bundled
        run_session(racedsl, text)


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text):
            path = (ROOT if page == "README.md" else ROOT / "docs") / (target or page)
            assert path.exists(), f"{page}: {target}"
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE) if anchor else []
            assert anchor in [
                "",
                *(re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings),
            ]
