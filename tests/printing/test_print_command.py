import builtins
import re
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from racedsl_app.commands import watching
from racedsl_print.pdf import pool

BARE = 'game "{}" for 2 teams\n{}\neach round\n  each team in turn: finish\n'


def bare(title="X", more=""):
    Path("x.race").write_text(BARE.format(title, more), encoding="utf-8")
    return "x.race"


def written(folder="output"):
    return sorted(path.name for path in Path(folder).iterdir())


def test_it_writes_a_file_for_each_reader_and_says_so(racedsl):
    result = racedsl("print", "pig")
    assert written() == ["pig-gm.pdf", "pig-rulebook.pdf", "pig.pdf"] and (result.status, result.err) == (
        0,
        "",
    )
    for name, pages in re.findall(r"Wrote (\S+) \((\d+) page", result.out):
        assert len(pypdfium2.PdfDocument(name)) == int(pages)
    assert result.out.count("Wrote") == 3 and re.search(r"pig-gm.pdf .* for the GM alone", result.out)


def test_chosen_aids_have_files_of_their_own(racedsl):
    racedsl("print", "danjiri.race", "-o", "new/folder", "--only", "Tables,course", "--format", "html")
    racedsl("print", "danjiri.race", "-o", "new/folder", "--only", "rulebook", "--format", "html")
    assert written("new/folder") == [
        "danjiri-rulebook-gm.html",
        "danjiri-rulebook.html",
        "danjiri-tables-course.html",
    ]


def test_settings_and_teams_reach_the_pages(racedsl):
    Path("party.csv").write_text("Team,Name,Strength,Stamina\nHeroes,Ichi,6,7\n", encoding="utf-8")
    racedsl(
        "print",
        "danjiri",
        "--only",
        "sheets",
        "--format",
        "html",
        "--teams",
        "party.csv",
        "--set",
        "Starting Wear=137",
    )
    page = Path("output/danjiri-sheets.html").read_text("utf-8").partition("<body>")[2]
    assert "Heroes" in page and "Ichi" in page and ">137<" in page and "Ronin" not in page


def test_a_picture_for_each_page(racedsl):
    racedsl("print", bare(), "--only", "sheets", "--format", "png,pdf", "--paper", "Letter")
    pictures = sorted(Path("output").glob("*.png"))
    assert len(pictures) == len(pypdfium2.PdfDocument("output/x-sheets.pdf")) > 1
    assert Image.open(pictures[0]).size == pytest.approx((1700, 2200), abs=1)


def ink_of(path):
    picture = pypdfium2.PdfDocument(path)[0].render(scale=2).to_pil()
    return picture, 255 - picture.convert("L").resize((1, 1), Image.BOX).getpixel((0, 0))


def test_low_ink_uses_less(racedsl):
    inks = []
    for options in ([], ["--low-ink"]):
        racedsl("print", "danjiri", "--only", "tables", *options)
        inks.append(ink_of("output/danjiri-tables.pdf")[1])
    assert inks[1] < 0.7 * inks[0]


@pytest.mark.parametrize(
    ("line", "css"), [('colour "#0000c8"', ""), ("", "h1 { color: #0000c8 !important }")]
)
def test_the_colour_comes_from_the_ruleset_or_the_users_styles(racedsl, line, css):
    Path("mine.css").write_text(f"{css} </style><p>Stray", encoding="utf-8")
    racedsl("print", bare(more=line), "--only", "sheets", "--css", "mine.css")
    picture, _ = ink_of("output/x-sheets.pdf")
    assert (0, 0, 200) in {colour for _, colour in picture.getcolors(10**6)}
    assert "Stray" not in pypdfium2.PdfDocument("output/x-sheets.pdf")[0].get_textpage().get_text_range()


def test_watching_prints_again_after_a_save_and_outlives_a_mistake(racedsl, monkeypatch):
    saves = [BARE.format("Y", "nonsense"), BARE.format("Zed", "")]

    def save(stamps):
        assert "x.race" in map(str, stamps)
        if not saves:
            raise KeyboardInterrupt
        Path("x.race").write_text(saves.pop(0), encoding="utf-8")

    monkeypatch.setattr(watching, "_wait_for_a_save", save)
    result = racedsl("print", bare(), "--only", "sheets", "--format", "html", "--watch")
    assert result.out.count("Wrote") == 2 and "nonsense" in result.err
    assert "<title>Zed</title>" in Path("output/x-sheets.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--only", "card"], 2, 'did you mean "cards"'),
        (["--backs", "both"], 2, "choose from none, duplex or fold"),
        (["--only", "decks"], 1, "this game has no decks to print"),
        (["--css", "gone.css"], 1, 'I can\'t read "gone.css"'),
        (["-o", "x.race"], 1, "a file is in the way of that folder"),
    ],
)
def test_refusals(racedsl, options, status, message):
    result = racedsl("print", bare(), "--format", "html", *options)
    assert result.status == status and message in result.err


def test_a_missing_glyph_is_named(racedsl):
    # Unicode has not assigned this one, so no installed font will have it.
    result = racedsl("print", bare("Odd \U00050001"), "--only", "sheets")
    assert "U+50001" in result.err and written() == ["x-sheets.pdf"]


@pytest.mark.parametrize(
    ("system", "command"), [("linux", "apt install"), ("darwin", "brew"), ("win32", "pacman")]
)
def test_without_pango_it_says_what_to_install_and_writes_web_pages(racedsl, monkeypatch, system, command):
    from concurrent.futures import ThreadPoolExecutor

    real_import = builtins.__import__

    def without_pango(name, *rest):
        if name == "weasyprint":
            print("a banner")
            raise OSError("cannot load library")
        return real_import(name, *rest)

    # A thread shares these patches, where a new process might not.
    monkeypatch.setattr(pool, "ProcessPoolExecutor", lambda *_, **__: ThreadPoolExecutor(1))
    monkeypatch.setattr("racedsl_print.pdf.renderer._SYSTEM", system)
    monkeypatch.setattr(builtins, "__import__", without_pango)
    result = racedsl("print", "pig")
    assert result.status == 0 and re.search(f"(?s)Pango.*web pages.*{command}", result.err)
    assert written() == ["pig-gm.html", "pig-rulebook.html", "pig.html"] and "banner" not in result.out
    assert racedsl("print", "pig", "--format", "pdf").status == 1


def test_web_pages_need_no_weasyprint_and_no_other_file(tmp_path):
    code = "import sys; sys.modules['weasyprint'] = None; from racedsl_app.cli import main; main()"
    command = [sys.executable, "-c", code, "print", "mass-battle", "--format", "html", "-o", tmp_path]
    assert subprocess.run(command, capture_output=True, check=True).stdout.count(b"Wrote") == 5
    for page in tmp_path.glob("*.html"):
        addresses = re.findall(r'(?:url\(|href="|src=")([^#].{4})', page.read_text("utf-8"))
        assert set(addresses) == {"data:"}
